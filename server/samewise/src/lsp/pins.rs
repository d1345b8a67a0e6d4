//! The versions in which changes were accepted, each of which is then its function's baseline.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use samewise_check::{Change, Checked, Finding, Version};

use super::baseline::Earlier;

#[derive(Default)]
pub struct Pins {
    by_function: BTreeMap<String, Pin>,
    /// The accepted changes that they go by.
    accepted: HashSet<String>,
}

struct Pin {
    earlier: Earlier,
    /// What the function had changed through.
    causes: Vec<String>,
}

impl Pins {
    pub fn functions(&self) -> BTreeSet<String> {
        self.by_function.keys().cloned().collect()
    }

    pub fn pin(&mut self, function: &str, change: &Checked, earlier: Earlier) {
        let causes = change.causes.clone();
        self.by_function
            .insert(function.into(), Pin { earlier, causes });
    }

    /// `changes` are those of the pinned functions from the file's own baseline. A pin goes once any of
    /// what was accepted with it is undone, and one that has been accepted anew moves to the `present`.
    pub fn review(
        &mut self,
        changes: &[Finding],
        accepted: &HashSet<String>,
        present: &mut dyn FnMut() -> Earlier,
    ) {
        let is_revoked = !self.accepted.is_subset(accepted);
        self.accepted = accepted.clone();
        let holds = |change: &Change, pin: &Pin| match change {
            Change::Checked(now) => pin.causes.iter().all(|it| now.causes.contains(it)),
            _ => true,
        };
        self.by_function.retain(|function, pin| {
            !is_revoked
                && changes
                    .iter()
                    .any(|it| it.function == *function && holds(&it.change, pin))
        });
        for Finding {
            function, change, ..
        } in changes
        {
            if let Change::Checked(checked) = change
                && checked.accepted
            {
                self.pin(function, checked, present());
            }
        }
    }

    /// Each version but the present one, with the functions that are pinned to it.
    pub fn outdated(&self, present: &Version) -> Vec<(Earlier, BTreeSet<String>)> {
        let mut by_version = BTreeMap::new();
        for (function, pin) in self
            .by_function
            .iter()
            .filter(|it| it.1.earlier.version != *present)
        {
            let entry = by_version.entry(*pin.earlier.version.digest.as_bytes());
            entry
                .or_insert_with(|| (pin.earlier.clone(), BTreeSet::new()))
                .1
                .insert(function.clone());
        }
        by_version.into_values().collect()
    }
}
