//! Builds the small module that stands for an edited one.
//!
//! A slice that means something other than the whole module leads to a false verdict, whereas
//! refusing to slice only costs time. So every doubt ends in `None`.

mod closure;
mod obstacles;

use std::collections::BTreeSet;

use crate::block::{Block, Placed};
use crate::declaration::Role;
use crate::lexer;
use crate::module::Module;

pub use obstacles::flags_allow_slices;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slice {
    pub text: String,
    /// The top-level names that the slice defines or the edit removed, sorted.
    pub replaced: Vec<String>,
    /// The slice stands for the module only if these have the types that they had.
    pub same_types: Vec<String>,
    /// What is left behind and has a splice, which may use functions that it does not spell out.
    pub spliced: Vec<String>,
}

/// The declarations of `new` that must be recompiled, each at its own line and column, as a
/// module that imports the rest from `base`. `None` where only the whole module will do.
///
/// `base` must have compiled, and be loaded under its own name with all of its top-level names
/// exported and nothing else. The flags it was given must pass [`flags_allow_slices`].
pub fn slice(base: &Module, new: &Module, slice_module: &str) -> Option<Slice> {
    if !obstacles::allows_slices(base) || !obstacles::allows_slices(new) {
        return None;
    }
    let (base_parts, new_parts) = (Parts::of(&base.body), Parts::of(&new.body));
    if base.preamble != new.preamble || base_parts.fixed_keys() != new_parts.fixed_keys() {
        return None;
    }
    let (replaced, same_types) = closure::replaced(&base_parts, &new_parts)?;
    let spliced = new_parts
        .fixed
        .iter()
        .filter(|it| it.has_template_haskell)
        .flat_map(|it| it.names());
    if !obstacles::allows_replacing(base, new, &replaced) {
        return None;
    }
    Some(Slice {
        text: render(&base.body, new, &replaced, slice_module),
        replaced: replaced.into_iter().map(str::to_owned).collect(),
        same_types: same_types.into_iter().map(str::to_owned).collect(),
        spliced: spliced.map(str::to_owned).collect(),
    })
}

/// A module's items, split by whether a slice can redefine them.
struct Parts<'a> {
    body: &'a Block,
    /// The equations, signatures, fixities and pragmas of functions.
    movable: Vec<&'a Placed>,
    fixed: Vec<&'a Placed>,
}

impl<'a> Parts<'a> {
    fn of(body: &'a Block) -> Parts<'a> {
        let (movable, fixed) = body.items.iter().partition(|placed| match placed.role() {
            _ if placed.has_template_haskell => false,
            Role::Equation { .. } => true,
            // One that is about a constructor, a method or nothing at all must stay as it is.
            Role::Signature { .. } | Role::Attribute => {
                placed.names().next().is_some()
                    && placed.names().all(|name| body.has_function(name))
            }
            _ => false,
        });
        Parts {
            body,
            movable,
            fixed,
        }
    }

    fn fixed_keys(&self) -> Vec<(&'a str, usize)> {
        let mut keys: Vec<_> = self.fixed.iter().map(|placed| placed.key()).collect();
        keys.sort_unstable();
        keys
    }
}

fn render(base: &Block, new: &Module, replaced: &BTreeSet<&str>, slice_module: &str) -> String {
    let items = &new.body.items;
    let indent = " ".repeat(items.first().map_or(0, |first| first.column));
    let hidden: Vec<_> = (replaced.iter())
        .filter(|name| base.has_function(name))
        .map(|name| lexer::prefix_form(name))
        .collect();
    let mut lines = new.preamble.pragmas.clone();
    // Most of the imports go unused, which the module's own `-Werror` must not make fatal.
    lines.push("{-# OPTIONS_GHC -w -Wwarn #-}".to_owned());
    lines.push(format!("module {slice_module} where"));
    lines.push(format!(
        "{indent}import {} hiding ({})",
        new.preamble.module_name(),
        hidden.join(", ")
    ));
    let mut next_line = 0;
    for placed in items {
        let is_context = matches!(placed.role(), Role::Import | Role::Default);
        if is_context || placed.names().any(|name| replaced.contains(name)) {
            let line = new.line_of(placed.start);
            if line != next_line {
                lines.push(format!("{{-# LINE {line} \"slice\" #-}}"));
            }
            lines.push(format!("{indent}{}", placed.source));
            next_line = new.line_of(placed.range().end) + 1;
        }
    }
    lines.join("\n") + "\n"
}
