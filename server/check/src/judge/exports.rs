//! A module may keep a name in its exports, and yet take it from somewhere else.

use std::collections::BTreeMap;
use std::time::Duration;

use samewise_term::{Name, Side, Sided};

use super::Judge;
use crate::subject::{Origin, Subject};
use crate::{Change, Checked, Finding, Obstacle, Outline, Verdict};

impl<'a> Judge<'a> {
    /// Adds such names to the subjects, or gives a finding where one side has a library's.
    pub(super) fn follow_exports(&self, all: &mut Sided<Vec<Subject<'a>>>) -> Vec<Finding> {
        let exports = Sided::from_fn(|side| {
            let loaded = &self.compiled[side].loaded;
            let module = self.programs[side]
                .modules()
                .filter(|it| it.name == loaded.module);
            let own = all[side].iter().filter(|it| {
                it.exported && it.origin == Origin::Written && it.code.method.is_none()
            });
            let names = module
                .flat_map(|it| &it.reexports)
                .chain(own.map(|it| it.name));
            BTreeMap::<&str, &'a Name>::from_iter(names.map(|it| (it.text(), it)))
        });
        let mut findings = vec![];
        for (&text, &new) in &exports.new {
            let Some(&old) = exports.old.get(text).filter(|it| **it != new) else {
                continue;
            };
            let names = Sided { old, new };
            let is_own = Sided::from_fn(|side| all[side].iter().any(|it| it.name == names[side]));
            if is_own.all(|it| *it) {
                continue;
            }
            if Side::BOTH
                .iter()
                .any(|&side| !self.programs[side].defines(names[side]))
            {
                Side::BOTH
                    .into_iter()
                    .for_each(|side| all[side].retain(|it| it.key != text));
                findings.extend(self.of_library(names));
                continue;
            }
            for side in Side::BOTH.into_iter().filter(|&it| !is_own[it]) {
                let function = self.programs[side]
                    .binding(names[side])
                    .and_then(|it| it.function.as_ref());
                let function = function.filter(|it| !it.is_selector);
                all[side].retain(|it| it.key != text);
                all[side].extend(
                    function.map(|it| Subject::reexported(names[side], Some(&it.signature))),
                );
            }
        }
        findings
    }

    fn of_library(&self, names: Sided<&'a Name>) -> Option<Finding> {
        let subject = Subject::reexported(names.new, None);
        let scope = &self.request.scope;
        let is_wanted = !scope.leaves_out(&subject.label)
            && scope
                .wanted(Side::New)
                .is_none_or(|it| subject.answers_to(it));
        (is_wanted && !self.request.rules.ignores(self.module(), &subject.label)).then_some(())?;
        let Sided { old, new } = names.map(|it| it.module().to_owned());
        let id = blake3::hash(format!("{} {old} {new}", subject.label).as_bytes()).to_hex()[..32]
            .to_owned();
        let checked = Checked {
            verdict: Verdict::Unchecked(Obstacle::Reexported { old, new }),
            unproved: None,
            notes: vec![],
            assumes: vec![],
            elapsed: Duration::ZERO,
            accepted: self.request.accepted.contains(&id),
            liquid: None,
            proof_path: None,
            internal: false,
            edited: true,
            causes: vec![subject.label.clone()],
            unreached: vec![],
            outline: Outline::default(),
            id,
        };
        Some(self.finding(&subject, Side::New, Change::Checked(checked.into())))
    }
}
