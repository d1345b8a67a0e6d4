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
    /// Whether it is written with explicit braces, in which case the split is approximate.
    pub has_braces: bool,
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
        let has_braces = tokens.first().is_some_and(|first| first.text(text) == "{");
        let groups = if has_braces {
            split_by_semicolons(text, &tokens[1..])
        } else {
            split_by_layout(text, tokens)
        };
        let mut block = Block {
            items: Vec::new(),
            has_braces,
            by_name: HashMap::new(),
        };
        for (index, tokens) in groups.into_iter().enumerate() {
            let item = parse(tokens);
            for name in item.names() {
                let indices = block.by_name.entry(name.to_owned()).or_default();
                if indices.last() != Some(&index) {
                    indices.push(index);
                }
            }
            let comments_start = block.items.last().map_or(start, |last| last.range().end);
            block.items.push(Placed {
                comments_start,
                start: tokens[0].start,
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

fn split_by_layout<'a>(text: &str, tokens: &'a [Token]) -> Vec<&'a [Token]> {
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
    starts.push(tokens.len());
    starts
        .windows(2)
        .map(|pair| &tokens[pair[0]..pair[1]])
        .collect()
}

/// The tokens follow the opening brace. Only a parser could tell that the semicolon in
/// `let a = 1; b = 2` is not the block's.
fn split_by_semicolons<'a>(text: &str, tokens: &'a [Token]) -> Vec<&'a [Token]> {
    let mut depth = 0;
    let groups = tokens.split(|token| {
        match token.text(text) {
            "{" | "(" | "[" => depth += 1,
            "}" | ")" | "]" => depth -= 1,
            _ => {}
        }
        depth < 0 || depth == 0 && token.text(text) == ";"
    });
    groups.filter(|group| !group.is_empty()).collect()
}
