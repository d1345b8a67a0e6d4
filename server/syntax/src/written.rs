//! Where a function's text is, for edits that add to it or replace it.

use std::ops::Range;

use crate::assumption;
use crate::block::{Block, Placed};
use crate::declaration::Role;
use crate::lexer::{self, Kind};
use crate::module::Module;

/// Offsets are into the module's text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Written {
    pub name: String,
    /// `None` also for one that it shares with another name.
    pub signature: Option<Range<usize>>,
    /// The `::` and the type, from its signature, shared or not.
    pub declared_type: Option<Range<usize>>,
    /// Such as `infixl 6`.
    pub fixity: Option<String>,
    pub equations: Range<usize>,
    /// Where its signature, shared or not, or else its first equation starts.
    pub start: usize,
    pub is_top_level: bool,
    pub parameters: Vec<Option<String>>,
    /// Every variable and operator that its equations may refer to.
    pub mentions: Vec<String>,
}

impl Module {
    /// The function or method whose name is first declared on that line. `None` where its equations
    /// cannot be cut out alone: they bind other names too, or CPP chooses among them.
    pub fn written_at(&self, name: &str, line: usize) -> Option<Written> {
        let holds_line =
            |it: &&Placed| (self.line_of(it.start)..=self.line_of(it.range().end)).contains(&line);
        let holder = self.body.items.iter().find(holds_line);
        match holder.and_then(|it| Some((it.members.as_ref()?, it.start))) {
            Some((members, origin)) => self.written_in(members, origin, name),
            None => self.written(name),
        }
    }

    /// As [`Module::written_at`], for a top-level function.
    pub fn written(&self, name: &str) -> Option<Written> {
        self.written_in(&self.body, 0, name)
    }

    /// Its import declarations, in order.
    pub fn imports(&self) -> impl Iterator<Item = Range<usize>> {
        let imports = self
            .body
            .items
            .iter()
            .filter(|it| it.role() == Role::Import);
        imports.map(Placed::range)
    }

    /// Where its first import or declaration is.
    pub fn start_of_body(&self) -> Option<usize> {
        self.body.items.first().map(|it| it.start)
    }

    /// Whether it seems to define the name: as a function, or within a type's declaration.
    pub fn declares(&self, name: &str) -> bool {
        let in_type = |it: &Placed| {
            let words = Vec::from_iter(
                lexer::code_tokens(&it.source)
                    .iter()
                    .map(|token| token.text(&it.source)),
            );
            let introduces = |pair: &[&str]| {
                pair[1] == name && ["data", "newtype", "=", "|", "{", ","].contains(&pair[0])
            };
            matches!(words[0], "data" | "newtype") && words.windows(2).any(introduces)
        };
        self.body.binds(name) || self.body.items.iter().any(in_type)
    }

    fn written_in(&self, block: &Block, origin: usize, name: &str) -> Option<Written> {
        let items = block.items_about(name);
        let is_own = |it: &Placed| it.names().all(|it| it == name);
        let range = |it: &Placed| origin + it.start..origin + it.range().end;
        let bindings = Vec::from_iter(items.clone().filter(|it| it.role().is_binding()));
        let equations = range(bindings.first()?).start..range(bindings.last()?).end;
        let has_directive =
            lexer::tokens(&self.text()[equations.clone()]).any(|it| it.kind == Kind::Directive);
        if has_directive || !bindings.iter().all(|it| is_own(it)) {
            return None;
        }
        let signature = items.clone().find(|it| it.role().is_signature());
        let mut mentions = Vec::from_iter(bindings.iter().flat_map(|it| it.item.mentions.clone()));
        mentions.sort();
        mentions.dedup();
        Some(Written {
            name: name.into(),
            start: signature.map_or(equations.start, |it| range(it).start.min(equations.start)),
            signature: signature.filter(|it| is_own(it)).map(range),
            declared_type: signature.and_then(|it| {
                let colons = it.source.find("::").or_else(|| it.source.find('∷'))?;
                Some(range(it).start + colons..range(it).end)
            }),
            fixity: items
                .clone()
                .find(|it| it.role() == Role::Attribute && it.source.starts_with("infix"))
                .map(|it| {
                    let tokens = lexer::code_tokens(&it.source);
                    let has_level = tokens.get(1).is_some_and(|it| it.kind == Kind::Literal);
                    lexer::on_one_line(&it.source, &tokens[..1 + usize::from(has_level)])
                }),
            equations,
            is_top_level: std::ptr::eq(block, &self.body),
            parameters: assumption::parameters(self, block, name),
            mentions,
        })
    }
}
