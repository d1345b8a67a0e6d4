//! What an import declaration may bring into scope.

use super::names::Use;
use crate::lexer::{self, Kind};

/// Modules that come with GHC, and those below them.
const STANDARD: &str = "Prelude Numeric GHC Foreign System.IO System.Exit Text.Read Text.Printf Text.Show \
    Text.ParserCombinators.ReadP Control.Applicative Control.Arrow Control.Category Control.DeepSeq \
    Control.Exception Control.Monad Data.Array Data.Bifunctor Data.Bits Data.Bool Data.ByteString Data.Char \
    Data.Coerce Data.Complex Data.Data Data.Either Data.Foldable Data.Function Data.Functor Data.Graph Data.Int \
    Data.IntMap Data.IntSet Data.IORef Data.Ix Data.Kind Data.List Data.Map Data.Maybe Data.Monoid Data.Ord \
    Data.Proxy Data.Ratio Data.Semigroup Data.Sequence Data.Set Data.STRef Data.String Data.Text \
    Data.Traversable Data.Tree Data.Tuple Data.Typeable Data.Void Data.Word";
/// Other packages have modules of these names below those.
const LOOKALIKES: [&str; 9] = [
    "Extra", "Split", "Utils", "Compat", "Lens", "Logger", "Loops", "Random", "Ordered",
];

pub(super) struct Import<'a> {
    /// On one line, with no package.
    pub text: String,
    /// The project's module that it names, if it names one.
    pub member: Option<usize>,
    module: &'a str,
    alias: &'a str,
    is_qualified: bool,
    /// `None` if it takes everything that it does not hide.
    listed: Option<Vec<&'a str>>,
}

impl<'a> Import<'a> {
    pub fn read(source: &'a str, members: &[&str]) -> Option<Self> {
        let mut tokens = lexer::code_tokens(source);
        tokens.retain(|it| !matches!(it.kind, Kind::Literal | Kind::Pragma));
        let words = Vec::from_iter(tokens.iter().map(|it| it.text(source)));
        let (head, list) = words.split_at(
            words
                .iter()
                .position(|it| *it == "(")
                .unwrap_or(words.len()),
        );
        let mut names = head.iter().filter(|it| it.starts_with(char::is_uppercase));
        let module = *names.next()?;
        Some(Self {
            text: lexer::on_one_line(source, &tokens),
            member: members.iter().position(|it| *it == module),
            alias: names.next().unwrap_or(&module),
            is_qualified: head.contains(&"qualified"),
            listed: (!list.is_empty() && !head.contains(&"hiding")).then(|| list.to_vec()),
            module,
        })
    }

    pub fn may_give(&self, qualifier: Option<&str>, name: &str) -> bool {
        qualifier.map_or(!self.is_qualified, |it| it == self.alias)
            && (self.listed.as_ref()).is_none_or(|it| it.contains(&name) || it.contains(&".."))
    }

    /// `None` where names cannot tell, and the module may not be installed.
    pub fn is_needed<'u>(&self, uses: impl Iterator<Item = &'u Use<'u>> + Clone) -> Option<bool> {
        let is_named = uses
            .clone()
            .any(|&(qualifier, name)| match (qualifier, &self.listed) {
                (Some(_), _) => self.may_give(qualifier, name),
                (None, Some(listed)) => !self.is_qualified && listed.contains(&name),
                (None, None) => false,
            });
        let is_open =
            !self.is_qualified && self.listed.as_ref().is_none_or(|it| it.contains(&".."));
        let is_below = |root: &str| {
            (self.module.strip_prefix(root)).is_some_and(|it| it.is_empty() || it.starts_with('.'))
        };
        let is_standard = STANDARD.split(' ').any(is_below)
            && !LOOKALIKES.iter().any(|it| self.module.ends_with(it));
        match (is_named || self.module == "Prelude", is_open) {
            (false, true) => is_standard.then_some(true),
            (is_needed, _) => Some(is_needed),
        }
    }
}
