//! One item of a layout block, which is nearly always one declaration.
//!
//! An item is parsed apart from its neighbours and does not know where it is. So a syntax error
//! stays inside it, and an edit elsewhere leaves it valid.

use crate::block::Block;
use crate::declaration::{Declaration, Role};
use crate::lexer::{self, Kind, Token};
use crate::tree::Tree;

#[derive(Debug, PartialEq, Eq)]
pub struct Item {
    /// From the first token to the last.
    pub source: String,
    pub column: usize,
    /// Never empty. Semicolons can put several declarations in one item.
    pub declarations: Vec<Declaration>,
    /// Every variable and operator that it may refer to, without qualifiers, sorted.
    pub mentions: Vec<String>,
    /// The qualifier and name of each qualified mention.
    pub qualified_mentions: Vec<(String, String)>,
    /// The body of a class or an instance, placed relative to this item.
    pub members: Option<Block>,
    pub has_syntax_error: bool,
    /// Whether it is a single declaration, without Template Haskell, that the tokens and the
    /// tree describe alike.
    pub is_plain: bool,
    /// Whether it is a single declaration with a splice or a quotation.
    pub has_template_haskell: bool,
}

impl Item {
    /// The tokens are the item's own, at least one, with offsets into `text`.
    pub fn parse(text: &str, tokens: &[Token]) -> Item {
        let mut item = Item::parse_member(text, tokens);
        if matches!(item.role(), Role::Class | Role::Instance) {
            let tokens = rebased(tokens);
            let keyword = tokens
                .iter()
                .position(|token| token.text(&item.source) == "where");
            item.members = keyword.map(|keyword| {
                let (head, body) = tokens.split_at(keyword + 1);
                let parse = |tokens: &[Token]| Item::parse_member(&item.source, tokens).into();
                Block::parse(&item.source, head[keyword].end, body, parse)
            });
        }
        item
    }

    fn parse_member(text: &str, tokens: &[Token]) -> Item {
        let (source, column) = Item::key_of(text, tokens);
        let tokens = rebased(tokens);
        let tree = Tree::parse(source, column);
        let nodes = tree.top_level();
        let has_syntax_error = tree.root().has_error()
            || nodes.iter().any(|node| node.kind() == "top_splice")
            || tokens.iter().any(|token| token.kind == Kind::Unclosed);
        let has_template_haskell =
            nodes.len() == 1 && !tree.root().has_error() && tree.has_template_haskell();
        let guess = Declaration::from_tokens(source, &tokens);
        let mut declarations: Vec<_> = (nodes.iter())
            .filter(|node| !has_syntax_error && node.is_named())
            .map(|&node| Declaration::from_node(&tree, node, source, &tokens))
            .collect();
        let is_plain = match (&nodes[..], &declarations[..]) {
            ([_], [only]) => {
                let is_function = only.role.is_equation() || guess.role.is_equation();
                (*only == guess || !is_function)
                    && only.role != Role::PatternBinding { has_wildcard: true }
                    && !tokens.iter().any(|token| hides_layout(source, token))
                    && !tree.has_template_haskell()
            }
            _ => false,
        };
        if declarations.is_empty() {
            declarations.push(guess);
        }
        let (mentions, qualified_mentions) = mentions(source, &tokens, &declarations);
        Item {
            source: source.to_owned(),
            column,
            declarations,
            mentions,
            qualified_mentions,
            members: None,
            has_syntax_error,
            is_plain,
            has_template_haskell,
        }
    }

    /// All that an item made of these tokens depends on.
    pub fn key_of<'a>(text: &'a str, tokens: &[Token]) -> (&'a str, usize) {
        let (first, last) = (tokens[0], tokens[tokens.len() - 1]);
        (&text[first.start..last.end], first.column)
    }

    pub fn key(&self) -> (&str, usize) {
        (&self.source, self.column)
    }

    /// The role of the first declaration.
    pub fn role(&self) -> Role {
        self.declarations[0].role
    }

    /// The names that its declarations are about.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let names = self
            .declarations
            .iter()
            .flat_map(|declaration| &declaration.names);
        names.map(|name| name.text.as_str())
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.mentions
            .binary_search_by(|own| own.as_str().cmp(name))
            .is_ok()
    }
}

fn rebased(tokens: &[Token]) -> Vec<Token> {
    let origin = tokens[0].start;
    let rebase = |token: &Token| Token {
        start: token.start - origin,
        end: token.end - origin,
        ..*token
    };
    tokens.iter().map(rebase).collect()
}

/// Whether GHC may see lines and columns here that the lexer does not.
fn hides_layout(source: &str, token: &Token) -> bool {
    match token.kind {
        Kind::Pragma => matches!(
            lexer::pragma_parts(token.text(source)).0.as_str(),
            "LINE" | "COLUMN"
        ),
        Kind::Literal => source[token.start..].starts_with("\"\"\""),
        _ => false,
    }
}

fn mentions(
    source: &str,
    tokens: &[Token],
    declarations: &[Declaration],
) -> (Vec<String>, Vec<(String, String)>) {
    let mut names = Vec::new();
    let mut qualified = Vec::new();
    if let [
        Declaration {
            role: Role::Signature { .. },
            names: subjects,
        },
    ] = declarations
    {
        // A type variable `f` has nothing to do with a function `f`.
        names.extend(subjects.iter().map(|name| name.text.as_str()));
    } else {
        let mut found = Vec::new();
        for token in tokens {
            found.extend(token.name(source));
            if token.kind == Kind::Pragma {
                let (_, rest) = lexer::pragma_parts(token.text(source));
                found.extend(lexer::tokens(rest).filter_map(|token| token.name(rest)));
            }
        }
        for (qualifier, mut name) in found {
            qualified.extend(qualifier.map(|qualifier| (qualifier.to_owned(), name.to_owned())));
            names.push(name);
            // Under MagicHash, `x#+y` mentions `+`.
            while let Some(rest) = name.strip_prefix('#') {
                name = rest;
                names.push(name);
            }
        }
    }
    names.sort_unstable();
    names.dedup();
    (names.into_iter().map(str::to_owned).collect(), qualified)
}
