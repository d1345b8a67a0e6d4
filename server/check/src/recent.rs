//! The verdicts of earlier edits, so that typing in one function does not search the others again.

use std::collections::HashMap;
use std::time::Duration;

use samewise_ghc::UnitId;

use crate::{Checked, Wish};

const MOST_KEPT: usize = 2000;

/// All that a verdict depends on.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Key {
    /// Covers the Core of both versions.
    pub change: String,
    /// Each side's whole module, which has the types, instances and imports that Core does not show.
    pub modules: [UnitId; 2],
    pub budget: Duration,
    pub wish: Wish,
}

#[derive(Default)]
pub(crate) struct Recent(HashMap<Key, (Checked, usize)>);

impl Recent {
    /// `line` is where the function is now, to which the lines in its verdict are moved.
    pub fn get(&self, key: &Key, line: usize) -> Option<Checked> {
        let (mut checked, former_line) = self.0.get(key)?.clone();
        for it in &mut checked.unreached {
            it.line = (it.line + line).checked_sub(former_line)?;
        }
        Some(checked)
    }

    pub fn insert(&mut self, key: Key, checked: Checked, line: usize) {
        if self.0.len() >= MOST_KEPT {
            self.0.clear();
        }
        self.0.insert(key, (checked, line));
    }
}
