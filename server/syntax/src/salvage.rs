//! Stubs out the functions that do not compile, so that the rest of a file can be checked.

use std::collections::{BTreeMap, BTreeSet};

use crate::block::{Block, Placed};
use crate::lexer;
use crate::module::Module;
use crate::taint;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Salvage {
    /// The module with every line at its old number.
    pub text: String,
    /// The functions and methods that became stubs, sorted.
    pub broken: Vec<String>,
    /// The definitions whose types may have changed for losing a use, sorted.
    pub doubtful: Vec<String>,
}

/// A block, and the offset in the module that its own offsets count from.
#[derive(Clone, Copy)]
struct Scope<'a> {
    block: &'a Block,
    origin: usize,
}

/// The items to take out, by their offset in the module, each with the stubs to put in its place.
type Edits<'a> = BTreeMap<usize, (&'a Placed, BTreeSet<String>)>;

impl Module {
    /// Replaces each function or method that holds an error by `f = f`. The errors are GHC's lines
    /// and columns, counted from 1. `None` where one is anywhere else, or nothing would change.
    pub fn set_aside(&self, errors: &[(usize, usize)]) -> Option<Salvage> {
        let mut edits = Edits::new();
        for &error in errors {
            let mut scope = Scope {
                block: &self.body,
                origin: 0,
            };
            let mut culprit = self.culprit(scope, error)?;
            if let Some(block) = &culprit.members {
                scope = Scope {
                    block,
                    origin: culprit.start,
                };
                culprit = self.culprit(scope, error)?;
            }
            let is_in_signature = culprit.role().is_signature();
            if !is_in_signature && !culprit.role().is_equation() {
                return None;
            }
            self.stub(scope, culprit.names().next()?, is_in_signature, &mut edits)?;
        }
        let text = apply(self.text(), &edits);
        let broken = edits
            .values()
            .flat_map(|(placed, _)| placed.names())
            .collect();
        (text != self.text()).then(|| Salvage {
            text,
            doubtful: doubtful(&self.body, &edits, &broken),
            broken: broken.into_iter().map(str::to_owned).collect(),
        })
    }

    fn culprit<'a>(&self, scope: Scope<'a>, error: (usize, usize)) -> Option<&'a Placed> {
        let position =
            |placed: &Placed| (self.line_of(scope.origin + placed.start), placed.column + 1);
        if scope.block.has_braces {
            return None;
        }
        let items = &scope.block.items;
        match &items[..items.partition_point(|placed| position(placed) <= error)] {
            // GHC notices that a declaration is unfinished only when the next one starts.
            [.., previous, next] if position(next) == error && previous.has_syntax_error => {
                Some(previous)
            }
            started => started.last(),
        }
    }

    fn stub<'a>(
        &self,
        scope: Scope<'a>,
        name: &'a str,
        is_in_signature: bool,
        edits: &mut Edits<'a>,
    ) -> Option<()> {
        let Scope { block, origin } = scope;
        let is_stub = block
            .items_about(name)
            .any(|placed| placed.source == stub(name));
        let drops_signature = is_in_signature || is_stub;
        // A method's signature is part of its class.
        if drops_signature && !std::ptr::eq(block, &self.body) {
            return None;
        }
        let signatures = |name| {
            block
                .items_about(name)
                .filter(move |placed| drops_signature && placed.role().is_signature())
        };
        // Names that shared the signature would be left with types of GHC's choosing.
        let sharers = signatures(name).flat_map(|placed| placed.names());
        for name in sharers.chain([name]) {
            let mut equations = block
                .items_about(name)
                .filter(|placed| placed.role().is_equation());
            let removed: Vec<_> = equations.clone().chain(signatures(name)).collect();
            let start = removed.iter().map(|placed| origin + placed.start).min()?;
            let end = removed
                .iter()
                .map(|placed| origin + placed.range().end)
                .max()?;
            // The stub might land in a CPP branch that is not taken, or take a neighbour with it.
            if self.text()[start..end].contains("\n#")
                || block
                    .items_about(name)
                    .any(|placed| placed.declarations.len() > 1)
                || block.binds(name) && !block.has_function(name)
            {
                return None;
            }
            let home = equations.next().unwrap_or(removed[0]);
            for placed in removed {
                let (_, stubs) = edits
                    .entry(origin + placed.start)
                    .or_insert((placed, BTreeSet::new()));
                if placed.start == home.start {
                    stubs.insert(stub(name));
                }
            }
        }
        Some(())
    }
}

fn stub(name: &str) -> String {
    let name = lexer::prefix_form(name);
    format!("{name} = {name}")
}

fn apply(text: &str, edits: &Edits) -> String {
    let mut edited = String::with_capacity(text.len());
    let mut copied = 0;
    for (&start, (placed, stubs)) in edits {
        edited += &text[copied..start];
        edited += &stubs
            .iter()
            .map(String::as_str)
            .collect::<Vec<_>>()
            .join("; ");
        edited.extend(placed.source.matches('\n'));
        copied = start + placed.source.len();
    }
    edited + &text[copied..]
}

fn doubtful(body: &Block, edits: &Edits, broken: &BTreeSet<&str>) -> Vec<String> {
    let tainted = taint::tainted(body);
    let mut reached = BTreeSet::new();
    let mut pending: Vec<_> = edits.values().map(|&(placed, _)| placed).collect();
    while let Some(placed) = pending.pop() {
        for name in placed.mentions.iter().map(String::as_str) {
            if tainted.contains(name) && reached.insert(name) {
                pending.extend(body.items_about(name));
            }
        }
    }
    reached
        .difference(broken)
        .map(|&name| name.to_owned())
        .collect()
}
