//! The names that a declaration defines and uses, types and constructors included.

use crate::block::Placed;
use crate::declaration::Role;
use crate::lexer::{self, Kind, Token};

const STANDARD_CLASSES: &str = "Alternative Applicative Bifunctor Bounded Enum Eq Floating Foldable \
    Fractional Functor Integral IsString Ix Monad MonadFail MonadPlus Monoid Num Ord Read Real \
    RealFrac Semigroup Show Traversable";

/// With its qualifier.
pub(super) type Use<'a> = (Option<&'a str>, &'a str);

#[derive(Default, Clone, Copy, PartialEq)]
pub(super) enum Sort {
    /// An equation or a signature.
    Function,
    Synonym,
    Default,
    #[default]
    Other,
}

#[derive(Default)]
pub(super) struct Named<'a> {
    pub sort: Sort,
    pub defines: Vec<&'a str>,
    pub uses: Vec<Use<'a>>,
    /// For an instance: its class, and then its types.
    pub head: Vec<Use<'a>>,
    pub methods: Vec<&'a str>,
}

pub(super) fn is_standard_class(name: &str) -> bool {
    STANDARD_CLASSES.split(' ').any(|it| it == name)
}

pub(super) fn qualified<'a>(token: &Token, text: &'a str) -> Option<Use<'a>> {
    match (token.kind, token.text(text).rsplit_once('.')) {
        (Kind::Constructor, Some((qualifier, name))) => Some((Some(qualifier), name)),
        (Kind::Constructor, None) => Some((None, token.text(text))),
        _ => token.name(text),
    }
}

impl<'a> Named<'a> {
    pub fn of(placed: &'a Placed) -> Self {
        let (text, tokens) = (&*placed.source, lexer::code_tokens(&placed.source));
        let words = Vec::from_iter(tokens.iter().map(|it| it.text(text)));
        let members = placed
            .members
            .iter()
            .flat_map(|it| &it.items)
            .flat_map(|it| it.names());
        let named =
            |tokens: &[Token]| Vec::from_iter(tokens.iter().filter_map(|it| qualified(it, text)));
        let end = words
            .iter()
            .position(|it| ["where", "=", "|"].contains(it))
            .unwrap_or(words.len());
        let start = words[..end].iter().rposition(|it| *it == "=>").unwrap_or(0);
        let mut head = named(&tokens[start..end]);
        head.retain(|it| it.1.starts_with(char::is_uppercase));
        let mut own = Self {
            uses: named(&tokens),
            sort: match (placed.role(), words[0]) {
                (Role::Equation { .. } | Role::Signature { .. }, _) => Sort::Function,
                (_, "type") => Sort::Synonym,
                (_, "default") => Sort::Default,
                _ => Sort::Other,
            },
            ..Self::default()
        };
        match (placed.role(), words[0]) {
            (Role::Import, _) => own.uses.clear(),
            (Role::Instance, _) | (_, "deriving") => {
                (own.head, own.methods) = (head, members.collect())
            }
            (Role::Class, _) => {
                own.defines = head.iter().take(1).map(|it| it.1).chain(members).collect()
            }
            (Role::Other, "type" | "pattern") => own.defines.extend(head.first().map(|it| it.1)),
            (Role::Other, "data" | "newtype") => {
                own.defines.extend(head.first().map(|it| it.1));
                let introduces = |&at: &usize| match tokens[at].kind {
                    Kind::Constructor => {
                        ["=", "|", "=>", "."].contains(&words[at - 1])
                            || words.get(at + 1) == Some(&"::")
                    }
                    Kind::Variable => ["{", ","].contains(&words[at - 1]),
                    Kind::Operator => words[at].starts_with(':') && words[at] != "::",
                    _ => false,
                };
                own.defines
                    .extend((end..words.len()).filter(introduces).map(|at| words[at]));
            }
            // A signature's variables are types, and what it names must all be defined.
            (Role::Signature { .. }, _) => {
                own.defines = placed.names().collect();
                own.uses.retain(|it| {
                    !it.1.starts_with(char::is_lowercase) || own.defines.contains(&it.1)
                });
            }
            _ => own.defines = placed.names().collect(),
        }
        own
    }
}
