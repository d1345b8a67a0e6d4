//! The body of a module, a class or an instance, split into items by indentation.

use std::collections::HashMap;
use std::ops::{Deref, Range};
use std::sync::Arc;

use crate::declaration::Declaration;
use crate::item::Item;
use crate::lexer::Token;

#[derive(Debug, PartialEq, Eq)]
pub struct Block {
    pub items: Vec<Placed>,
    /// The indices, in order, of the items that are about each name.
    by_name: HashMap<String, Vec<usize>>,
}

/// An item and its offsets in the enclosing text.
#[derive(Debug, PartialEq, Eq)]
pub struct Placed {
    /// Where the comments above it start, which is where the code before it ends.
    pub comments_start: usize,
    pub start: usize,
    pub item: Arc<Item>,
}

impl Block {
    /// The block starts at the offset `start`, and `parse` is given the tokens of each item.
    pub fn parse(
        text: &str,
        start: usize,
        tokens: &[Token],
        mut parse: impl FnMut(&[Token]) -> Arc<Item>,
    ) -> Block {
        let mut block = Block {
            items: Vec::new(),
            by_name: HashMap::new(),
        };
        let mut bounds = item_starts(text, tokens);
        bounds.push(tokens.len());
        for (index, pair) in bounds.windows(2).enumerate() {
            let item = parse(&tokens[pair[0]..pair[1]]);
            for name in item.names() {
                let indices = block.by_name.entry(name.to_owned()).or_default();
                if indices.last() != Some(&index) {
                    indices.push(index);
                }
            }
            let comments_start = block.items.last().map_or(start, |last| last.range().end);
            block.items.push(Placed {
                comments_start,
                start: tokens[pair[0]].start,
                item,
            });
        }
        block
    }

    /// Every name that a declaration is about, in no particular order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().map(String::as_str)
    }

    pub fn indices_about(&self, name: &str) -> &[usize] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The name's bindings, signatures, fixity and pragmas, in order.
    pub fn items_about(&self, name: &str) -> impl Iterator<Item = &Placed> + Clone + use<'_> {
        self.indices_about(name)
            .iter()
            .map(|&index| &self.items[index])
    }

    pub fn declarations_about(&self, name: &str) -> impl Iterator<Item = (&Placed, &Declaration)> {
        self.items_about(name)
            .flat_map(|placed| placed.declarations.iter().map(move |own| (placed, own)))
            .filter(move |(_, declaration)| declaration.is_about(name))
    }

    /// Whether equations or a pattern bind the name.
    pub fn binds(&self, name: &str) -> bool {
        self.declarations_about(name)
            .any(|(_, declaration)| declaration.role.is_binding())
    }

    /// Whether equations bind the name.
    pub fn has_function(&self, name: &str) -> bool {
        self.declarations_about(name)
            .any(|(_, declaration)| declaration.role.is_equation())
    }
}

impl Placed {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.source.len()
    }
}

impl Deref for Placed {
    type Target = Item;

    fn deref(&self) -> &Item {
        &self.item
    }
}

fn item_starts(text: &str, tokens: &[Token]) -> Vec<usize> {
    let mut starts = Vec::new();
    // For each open brace, how many items had started.
    let mut open_braces = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if index == 0 || token.starts_line && token.column <= tokens[0].column {
            starts.push(index);
        }
        // Braces suspend the layout rule. Waiting for them to close keeps an unclosed one from
        // swallowing the rest of the file.
        match token.text(text) {
            "{" => open_braces.push(starts.len()),
            "}" => starts.truncate(open_braces.pop().unwrap_or(starts.len())),
            _ => {}
        }
    }
    starts
}
