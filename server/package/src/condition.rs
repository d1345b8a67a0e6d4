//! What follows `if`, and the version ranges inside it.

use std::collections::BTreeMap;

use crate::{DEEPEST, Entry, ParseError, Platform};

/// Replaces each `if` of a `cabal.project` with the entries of the branch that is taken.
/// With no platform, all branches are.
pub fn settle_conditionals(
    entries: &[Entry],
    platform: Option<&Platform>,
) -> Result<Vec<Entry>, ParseError> {
    let (mut settled, mut from_branches) = (vec![], vec![]);
    let mut is_decided = false;
    for entry in entries {
        let condition = match entry.name.as_str() {
            "if" | "elif" => Condition::parse(&entry.value).map_err(|it| entry.error(it))?,
            "else" => Condition::Constant(true),
            _ => {
                settled.push(entry.clone());
                continue;
            }
        };
        is_decided &= entry.name != "if";
        if platform.is_none_or(|it| !is_decided && condition.holds(it, &BTreeMap::new())) {
            is_decided = true;
            from_branches.extend(settle_conditionals(entry.inside(), platform)?);
        }
    }
    Ok([settled, from_branches].concat())
}

#[derive(Debug, Clone)]
pub(crate) enum Condition {
    Constant(bool),
    Flag(String),
    Os(String),
    Arch(String),
    GhcAtLeast(Vec<u32>),
    GhcAtMost(Vec<u32>),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl Condition {
    pub fn parse(text: &str) -> Result<Self, String> {
        Parser::whole(text, Parser::test).ok_or_else(|| format!("`{text}` is not a condition"))
    }

    pub fn holds(&self, platform: &Platform, flags: &BTreeMap<String, bool>) -> bool {
        match self {
            Self::Constant(value) => *value,
            Self::Flag(name) => flags.get(name) == Some(&true),
            Self::Os(name) => cabal_os(name) == cabal_os(&platform.os),
            // Cabal takes no other spellings here: `arch(amd64)` is never true.
            Self::Arch(name) => name == cabal_arch(&platform.arch),
            Self::GhcAtLeast(version) => platform.ghc >= *version,
            Self::GhcAtMost(version) => platform.ghc <= *version,
            Self::Not(inner) => !inner.holds(platform, flags),
            Self::All(parts) => parts.iter().all(|it| it.holds(platform, flags)),
            Self::Any(parts) => parts.iter().any(|it| it.holds(platform, flags)),
        }
    }

    pub fn flags(&self) -> Vec<&String> {
        match self {
            Self::Flag(name) => vec![name],
            Self::Not(inner) => inner.flags(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::flags).collect(),
            _ => vec![],
        }
    }

    fn not(self) -> Self {
        Self::Not(Box::new(self))
    }

    fn exactly(version: Vec<u32>) -> Self {
        Self::All(vec![
            Self::GhcAtLeast(version.clone()),
            Self::GhcAtMost(version),
        ])
    }

    /// From `version` until one of its first `fixed` numbers changes.
    fn series(version: Vec<u32>, fixed: usize) -> Self {
        let mut next = version.clone();
        next.resize(fixed, 0);
        next[fixed - 1] = next[fixed - 1].saturating_add(1);
        Self::All(vec![
            Self::GhcAtLeast(version),
            Self::GhcAtLeast(next).not(),
        ])
    }
}

pub(crate) fn is_version_range(text: &str) -> bool {
    Parser::whole(text, Parser::bound).is_some()
}

fn cabal_os(name: &str) -> &str {
    match name {
        "darwin" | "macos" => "osx",
        "mingw32" | "win32" => "windows",
        "solaris2" => "solaris",
        other => other,
    }
}

fn cabal_arch(name: &str) -> &str {
    match name {
        "x86" => "i386",
        "powerpc" => "ppc",
        "powerpc64" => "ppc64",
        other => other,
    }
}

struct Parser {
    text: String,
    read: usize,
    depth: usize,
}

type Atom = fn(&mut Parser) -> Option<Condition>;

impl Parser {
    fn whole(text: &str, atom: Atom) -> Option<Condition> {
        let mut parser = Self {
            text: text.to_lowercase(),
            read: 0,
            depth: 0,
        };
        parser.formula(atom).filter(|_| parser.rest().is_empty())
    }

    fn formula(&mut self, atom: Atom) -> Option<Condition> {
        let conjunction = |it: &mut Self| it.list("&&", |it| it.operand(atom)).map(Condition::All);
        self.list("||", conjunction).map(Condition::Any)
    }

    fn operand(&mut self, atom: Atom) -> Option<Condition> {
        self.depth += 1;
        let operand = if self.depth > DEEPEST {
            None
        } else if self.eat("!") {
            self.operand(atom).map(Condition::not)
        } else if self.eat("(") {
            self.formula(atom).filter(|_| self.eat(")"))
        } else {
            atom(self)
        };
        self.depth -= 1;
        operand
    }

    fn test(&mut self) -> Option<Condition> {
        let test = self.name()?;
        if let Ok(value) = test.parse() {
            return Some(Condition::Constant(value));
        }
        let name = self.eat("(").then(|| self.name())??;
        let condition = match test.as_str() {
            "flag" => Condition::Flag(name),
            "os" => Condition::Os(name),
            "arch" => Condition::Arch(name),
            "impl" if self.rest().starts_with(')') => Condition::Constant(name == "ghc"),
            "impl" => Condition::All(vec![
                Condition::Constant(name == "ghc"),
                self.formula(Self::bound)?,
            ]),
            _ => return None,
        };
        self.eat(")").then_some(condition)
    }

    fn bound(&mut self) -> Option<Condition> {
        let operators = ["-any", "-none", "^>=", "==", ">=", "<=", ">", "<"];
        let operator = operators.into_iter().find(|it| self.eat(it))?;
        if operator.starts_with('-') {
            return Some(Condition::Constant(operator == "-any"));
        }
        let one = |parser: &mut Self| {
            let word = parser.word(".*-")?;
            // Old files tag versions, as in `1.0-beta`, and cabal ignores the tags.
            let numbers = word.split('-').next()?.trim_end_matches(".*").split('.');
            let version: Vec<u32> = numbers.map(|it| it.parse().ok()).collect::<Option<_>>()?;
            let length = version.len();
            Some(match (operator, word.ends_with(".*")) {
                ("==", true) => Condition::series(version, length),
                (_, true) => return None,
                ("==", _) => Condition::exactly(version),
                ("^>=", _) => Condition::series(version, 2),
                (">=", _) => Condition::GhcAtLeast(version),
                ("<=", _) => Condition::GhcAtMost(version),
                (">", _) => Condition::GhcAtMost(version).not(),
                _ => Condition::GhcAtLeast(version).not(),
            })
        };
        if self.eat("{") {
            return self
                .list(",", one)
                .filter(|_| self.eat("}"))
                .map(Condition::Any);
        }
        one(self)
    }

    fn list(
        &mut self,
        separator: &str,
        one: impl Fn(&mut Self) -> Option<Condition>,
    ) -> Option<Vec<Condition>> {
        let mut all = vec![one(self)?];
        while self.eat(separator) {
            all.push(one(self)?);
        }
        Some(all)
    }

    fn name(&mut self) -> Option<String> {
        self.word("_-")
    }

    fn word(&mut self, symbols: &str) -> Option<String> {
        let is_inside = |it: &char| it.is_alphanumeric() || symbols.contains(*it);
        let word: String = self.rest().chars().take_while(is_inside).collect();
        (!word.is_empty() && self.eat(&word)).then_some(word)
    }

    fn eat(&mut self, token: &str) -> bool {
        let left = self.rest().strip_prefix(token).map(str::len);
        self.read = left.map_or(self.read, |left| self.text.len() - left);
        left.is_some()
    }

    fn rest(&self) -> &str {
        self.text[self.read..].trim_start()
    }
}
