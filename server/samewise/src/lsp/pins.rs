//! The versions in which changes were accepted, each of which is then its function's baseline.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use samewise_check::{Change, Finding, Version};

use super::baseline::Earlier;

#[derive(Default)]
pub struct Pins {
    by_function: BTreeMap<String, Earlier>,
    /// The accepted changes that they go by.
    accepted: HashSet<String>,
}

impl Pins {
    pub fn functions(&self) -> BTreeSet<String> {
        self.by_function.keys().cloned().collect()
    }

    pub fn pin(&mut self, function: &str, version: Earlier) {
        self.by_function.insert(function.into(), version);
    }

    /// `changes` are those of the pinned functions from the file's own baseline. One that is back as
    /// it was there needs no pin, and one that has been accepted anew moves to the `present`.
    pub fn review(
        &mut self,
        changes: &[Finding],
        accepted: &HashSet<String>,
        present: &mut dyn FnMut() -> Earlier,
    ) {
        let is_revoked = !self.accepted.is_subset(accepted);
        self.accepted = accepted.clone();
        self.by_function
            .retain(|function, _| !is_revoked && changes.iter().any(|it| it.function == *function));
        for Finding {
            function, change, ..
        } in changes
        {
            if matches!(change, Change::Checked(it) if it.accepted) {
                self.by_function.insert(function.clone(), present());
            }
        }
    }

    /// Each version but the present one, with the functions that are pinned to it.
    pub fn outdated(&self, present: &Version) -> Vec<(Earlier, BTreeSet<String>)> {
        let mut by_version = BTreeMap::new();
        for (function, pin) in self
            .by_function
            .iter()
            .filter(|it| it.1.version != *present)
        {
            let entry = by_version.entry(*pin.version.digest.as_bytes());
            entry
                .or_insert_with(|| (pin.clone(), BTreeSet::new()))
                .1
                .insert(function.clone());
        }
        by_version.into_values().collect()
    }
}
