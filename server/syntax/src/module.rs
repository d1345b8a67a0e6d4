//! A parsed module, and where its definitions are.

use std::collections::HashMap;
use std::sync::Arc;

use crate::assumption::{self, Assumption};
use crate::block::{Block, Placed};
use crate::declaration::Role;
use crate::header::Preamble;
use crate::item::Item;
use crate::lexer::{self, Kind, Token};
use crate::refinement::Annotations;

#[derive(Debug, PartialEq, Eq)]
pub struct Module {
    text: String,
    line_starts: Vec<usize>,
    pub(crate) preamble: Preamble,
    pub(crate) body: Block,
    pub(crate) has_directives: bool,
    pub(crate) annotations: Annotations,
    /// For each default method, the index of its class in the body.
    default_methods: HashMap<String, usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    /// The name in the signature when that comes first, or else in the first equation.
    pub place: Place,
    /// The first and last line of its equations.
    pub equations: (usize, usize),
    pub assumptions: Vec<Assumption>,
}

/// Where a name is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// Counted from 1.
    pub line: usize,
    /// Byte columns in that line, counted from 0.
    pub start: usize,
    pub end: usize,
}

impl Module {
    /// Accepts any text. A syntax error hides no declaration but the one it is in.
    pub fn parse(text: &str) -> Module {
        Module::parse_reusing(text, &[])
    }

    /// The same as [`Module::parse`], but parses only the declarations that `self` lacks.
    pub fn reparse(&self, text: &str) -> Module {
        Module::parse_reusing(text, &self.body.items)
    }

    // tree-sitter's own incremental parsing saves only a third of the time with this grammar,
    // so whole items are reused instead.
    fn parse_reusing(text: &str, known: &[Placed]) -> Module {
        let known: HashMap<_, _> = known
            .iter()
            .map(|placed| (placed.key(), &placed.item))
            .collect();
        let (mut has_directives, mut comments) = (false, Vec::new());
        let tokens: Vec<Token> = lexer::tokens(text)
            .inspect(|token| has_directives |= token.kind == Kind::Directive)
            .inspect(|token| comments.extend((token.kind == Kind::Comment).then_some(*token)))
            .filter(Token::is_code)
            .collect();
        let (preamble, length) = Preamble::read(text, &tokens);
        let start = tokens[..length].last().map_or(0, |token| token.end);
        let body = Block::parse(text, start, &tokens[length..], |tokens| {
            match known.get(&Item::key_of(text, tokens)) {
                Some(item) => Arc::clone(item),
                None => Arc::new(Item::parse(text, tokens)),
            }
        });
        let later_lines = text.match_indices('\n').map(|(at, _)| at + 1);
        Module {
            text: text.to_owned(),
            line_starts: std::iter::once(0).chain(later_lines).collect(),
            default_methods: default_methods(&body),
            annotations: Annotations::read(text, &comments, &body),
            preamble,
            body,
            has_directives,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text with one more function, `wrapper`, that takes `()` and then the function's own
    /// arguments. It fails unless they meet the assumptions, and otherwise pairs `()` with the
    /// result, so that a result which fails is not mistaken for that.
    pub fn with_assuming(
        &self,
        wrapper: &str,
        function: &str,
        assumptions: &[Assumption],
    ) -> String {
        let arguments =
            |count: usize| String::from_iter((0..count).map(|at| format!(" samewise'{at}")));
        let guards = assumptions
            .iter()
            .map(|it| format!("({}){}", it.predicate, arguments(it.arity)));
        let all = arguments(assumptions.iter().map(|it| it.arity).max().unwrap_or(0));
        format!(
            "{}\n{}{wrapper} (){all} | {} = ((), ({}.{function}){all})\n",
            self.text,
            " ".repeat(self.body.items.first().map_or(0, |it| it.column)),
            Vec::from_iter(guards).join(", "),
            self.preamble.module_name(),
        )
    }

    /// What its top-level equations define, once for each equation.
    pub fn functions(&self) -> impl Iterator<Item = &str> {
        let items = self.body.items.iter().map(|it| &it.item);
        items
            .filter(|it| matches!(it.role(), Role::Equation { .. }))
            .flat_map(|it| it.names())
    }

    /// A top-level function, operator (without parentheses), constant or pattern-bound variable,
    /// or a class's default method. `conditions` are assumed beside those written above it.
    pub fn definition(&self, name: &str, conditions: &[String]) -> Option<Definition> {
        self.definition_in(&self.body, 0, name, conditions)
            .or_else(|| {
                let class = &self.body.items[*self.default_methods.get(name)?];
                self.definition_in(class.members.as_ref()?, class.start, name, conditions)
            })
    }

    /// The method as written in the `instance` declaration that spans the line.
    pub fn method(
        &self,
        instance_line: usize,
        name: &str,
        conditions: &[String],
    ) -> Option<Definition> {
        let items = &self.body.items;
        let started = items.partition_point(|placed| self.line_of(placed.start) <= instance_line);
        let instance = items[..started].last().filter(|placed| {
            placed.role() == Role::Instance && instance_line <= self.line_of(placed.range().end)
        })?;
        self.definition_in(instance.members.as_ref()?, instance.start, name, conditions)
    }

    /// The block's offsets count from `origin`.
    fn definition_in(
        &self,
        block: &Block,
        origin: usize,
        name: &str,
        conditions: &[String],
    ) -> Option<Definition> {
        if !block.binds(name) {
            return None;
        }
        let (placed, first) = (block.declarations_about(name))
            .find(|(_, declaration)| declaration.role != Role::Attribute)?;
        let offset = origin + placed.start + first.names.iter().find(|own| own.text == name)?.start;
        let line = self.line_of(offset);
        let start = offset - self.line_starts[line - 1];
        let bindings = (block.declarations_about(name)).filter(|it| it.1.role.is_binding());
        let bindings = Vec::from_iter(bindings.map(|it| it.0.range()));
        let ends = [bindings.first()?.start, bindings.last()?.end];
        Some(Definition {
            equations: ends.map(|it| self.line_of(origin + it)).into(),
            place: Place {
                line,
                start,
                end: start + name.len(),
            },
            assumptions: assumption::assumptions(self, block, origin, name, conditions),
        })
    }

    /// The line, counted from 1, that holds the byte offset.
    pub(crate) fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// The line, counted from 1, and the byte column of an offset.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.line_of(offset);
        (line, offset - self.line_starts[line - 1])
    }
}

fn default_methods(body: &Block) -> HashMap<String, usize> {
    let mut methods = HashMap::new();
    for (index, placed) in body.items.iter().enumerate() {
        if let (Role::Class, Some(members)) = (placed.role(), &placed.members) {
            let names = members.names().filter(|name| members.binds(name));
            methods.extend(names.map(|name| (name.to_owned(), index)));
        }
    }
    methods
}
