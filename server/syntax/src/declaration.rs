//! What kind of thing a declaration is, and which names it is about.

use tree_sitter::Node;

use crate::lexer::{self, Kind, Token};
use crate::pattern;
use crate::tree::{self, Tree};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    pub role: Role,
    pub names: Vec<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Equation {
        has_arguments: bool,
    },
    Signature {
        is_partial: bool,
    },
    /// A fixity or a pragma, which GHC wants in the same module as the names it is about.
    Attribute,
    PatternBinding {
        has_wildcard: bool,
    },
    Import,
    Default,
    Class,
    Instance,
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    pub text: String,
    /// The offset in the item.
    pub start: usize,
}

impl Role {
    pub fn is_equation(self) -> bool {
        matches!(self, Role::Equation { .. })
    }

    pub fn is_signature(self) -> bool {
        matches!(self, Role::Signature { .. })
    }

    pub fn is_binding(self) -> bool {
        matches!(self, Role::Equation { .. } | Role::PatternBinding { .. })
    }
}

impl Declaration {
    /// Reads a declaration that parsed. The tokens are those of the whole item.
    pub fn from_node(tree: &Tree, node: Node, source: &str, tokens: &[Token]) -> Declaration {
        let name = |node| Name {
            text: tree.text(node).to_owned(),
            start: tree.range(node).start,
        };
        let range = tree.range(node);
        let tokens = &tokens[tokens.partition_point(|token| token.start < range.start)..];
        let tokens = &tokens[..tokens.partition_point(|token| token.start < range.end)];
        if let Some((head, arguments)) = tree::equation_head(node) {
            let role = Role::Equation {
                has_arguments: !arguments.is_empty(),
            };
            return Declaration {
                role,
                names: vec![name(head)],
            };
        }
        match (node.kind(), node.child_by_field_name("pattern")) {
            ("bind", Some(pattern)) => {
                let binders = pattern::binders(tree, pattern);
                Declaration {
                    role: Role::PatternBinding {
                        has_wildcard: !binders.wildcards.is_empty(),
                    },
                    names: binders.variables.into_iter().map(name).collect(),
                }
            }
            ("signature", _) => signature(source, tokens),
            _ => by_keyword(source, tokens).unwrap_or(Declaration::nameless(Role::Other)),
        }
    }

    /// Reads the start of a declaration, whatever state the rest is in.
    pub fn from_tokens(source: &str, tokens: &[Token]) -> Declaration {
        if let Some(declaration) = by_keyword(source, tokens) {
            return declaration;
        }
        let outer = outside_brackets(source, tokens);
        let stop = (outer.into_iter())
            .find(|&index| matches!(tokens[index].text(source), "=" | "|" | "::" | "∷"));
        if stop.is_some_and(|stop| is_double_colon(tokens[stop].text(source))) {
            return signature(source, tokens);
        }
        let left = &tokens[..stop.unwrap_or(tokens.len())];
        let Some(name) = defined_name(source, left) else {
            return Declaration::nameless(Role::Other);
        };
        let words = left
            .iter()
            .filter(|token| !matches!(token.text(source), "(" | ")"));
        Declaration {
            role: Role::Equation {
                has_arguments: words.count() > 1,
            },
            names: vec![Name::of(source, name)],
        }
    }

    pub fn is_about(&self, name: &str) -> bool {
        self.names.iter().any(|own| own.text == name)
    }

    fn nameless(role: Role) -> Declaration {
        Declaration {
            role,
            names: Vec::new(),
        }
    }
}

impl Name {
    fn of(source: &str, token: &Token) -> Name {
        Name {
            text: token.text(source).to_owned(),
            start: token.start,
        }
    }
}

fn by_keyword(source: &str, tokens: &[Token]) -> Option<Declaration> {
    let (first, rest) = tokens.split_first()?;
    let role = match first.text(source) {
        _ if first.kind == Kind::Pragma => return Some(pragma(first.text(source), first.start)),
        "infix" | "infixl" | "infixr" => {
            return Some(Declaration {
                role: Role::Attribute,
                names: names_in(source, rest),
            });
        }
        "import" => Role::Import,
        "default" => Role::Default,
        "class" => Role::Class,
        "instance" => Role::Instance,
        "pattern"
            if rest
                .iter()
                .take(2)
                .any(|token| is_constructor(source, token)) =>
        {
            Role::Other
        }
        "case" | "data" | "deriving" | "do" | "else" | "foreign" | "if" | "in" | "let"
        | "module" | "newtype" | "of" | "then" | "type" | "where" | "_" => Role::Other,
        _ => return None,
    };
    Some(Declaration::nameless(role))
}

fn pragma(text: &str, start: usize) -> Declaration {
    let (keyword, rest) = lexer::pragma_parts(text);
    let tokens = lexer::code_tokens(rest);
    let mut names = names_in(rest, &tokens);
    match keyword.as_str() {
        "INLINE" | "NOINLINE" | "NOTINLINE" | "INLINABLE" | "INLINEABLE" | "OPAQUE" | "SCC"
        | "SPECIALISE" | "SPECIALIZE" => {
            // These may come between the keyword and the name.
            names.retain(|name| {
                !matches!(name.text.as_str(), "~" | "INLINE" | "NOINLINE" | "CONLIKE")
            });
            names.truncate(1);
        }
        "DEPRECATED" | "WARNING" => {}
        // Any other annotation is code that GHC runs.
        "ANN" if names.len() == 1 => {}
        _ => return Declaration::nameless(Role::Other),
    }
    for name in &mut names {
        name.start = start;
    }
    Declaration {
        role: Role::Attribute,
        names,
    }
}

fn signature(source: &str, tokens: &[Token]) -> Declaration {
    let colon = tokens
        .iter()
        .position(|token| is_double_colon(token.text(source)));
    let (left, right) = tokens.split_at(colon.unwrap_or(tokens.len()));
    let is_partial = right
        .iter()
        .any(|token| token.text(source).starts_with('_'));
    Declaration {
        role: Role::Signature { is_partial },
        names: names_in(source, left),
    }
}

fn names_in(source: &str, tokens: &[Token]) -> Vec<Name> {
    (tokens.iter())
        .filter(|token| {
            matches!(
                token.kind,
                Kind::Variable | Kind::Constructor | Kind::Operator
            )
        })
        .map(|token| Name::of(source, token))
        .collect()
}

/// The function that a left-hand side defines. `None` for a pattern.
fn defined_name<'a>(source: &str, mut left: &'a [Token]) -> Option<&'a Token> {
    loop {
        let outer = outside_brackets(source, left);
        let mut operators = outer.iter().filter(|&&index| is_infix(source, left, index));
        let is_function = |token| !is_constructor(source, token);
        if let Some(&index) = operators.clone().find(|&&index| is_function(&left[index])) {
            return Some(&left[index]);
        }
        if operators.next().is_some() {
            return None;
        }
        match left {
            [_, at, ..] if at.text(source) == "@" && left[0].end == at.start => return None,
            [name, ..] if name.kind == Kind::Variable => return Some(name),
            [open, ..] if open.text(source) != "(" => return None,
            [_, name, close, ..] if name.kind == Kind::Operator && close.text(source) == ")" => {
                return is_function(name).then_some(name);
            }
            _ => left = left.get(1..outer.get(1)? - 1)?,
        }
    }
}

fn is_infix(source: &str, tokens: &[Token], index: usize) -> bool {
    let Some(before) = index.checked_sub(1).map(|index| &tokens[index]) else {
        return false;
    };
    let (token, after) = (&tokens[index], tokens.get(index + 1));
    let is_backtick = |token: &Token| token.text(source) == "`";
    match token.text(source) {
        "@" => false,
        "!" | "~" => before.end == token.start || after.is_none_or(|after| token.end < after.start),
        _ => token.kind == Kind::Operator || is_backtick(before) && after.is_some_and(is_backtick),
    }
}

/// The indices of the tokens that no bracket encloses. A bracketed group shows as its opener.
fn outside_brackets(source: &str, tokens: &[Token]) -> Vec<usize> {
    let mut depth = 0_usize;
    let mut indices = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if depth == 0 {
            indices.push(index);
        }
        match token.text(source) {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    indices
}

fn is_constructor(source: &str, token: &Token) -> bool {
    let text = token.text(source);
    token.kind == Kind::Constructor || text.starts_with(':') && !is_double_colon(text)
}

fn is_double_colon(text: &str) -> bool {
    matches!(text, "::" | "∷")
}
