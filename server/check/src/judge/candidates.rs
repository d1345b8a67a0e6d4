//! Which functions need a verdict, and which only came, went or were renamed.

use std::collections::HashSet;

use samewise_term::{Redefined, Reference, Side, Sided};

use super::{Candidate, Judge};
use crate::subject::{Origin, Subject};
use crate::{Change, Finding};

impl Judge<'_> {
    /// Edited functions come first: their callers mostly differ through them.
    pub(super) fn candidates<'s>(
        &mut self,
        paired: Vec<Sided<&'s Subject<'s>>>,
    ) -> Vec<Candidate<'s>> {
        let is_asked_for = self.request.scope.is_by_name();
        let (mut candidates, redefined) = (vec![], Redefined::between(self.programs));
        for subject in paired {
            let code = subject.map(|it| it.code.clone());
            let is_broken = Side::BOTH
                .iter()
                .any(|&side| self.compiled[side].untrusted.contains(&subject[side].label));
            let is_implied = subject.all(|it| it.origin == Origin::Implied);
            // Core does not show the type of a field.
            let inside = subject
                .new
                .signature
                .and_then(|it| redefined.in_signature(it));
            let new_type = inside.filter(|_| subject.new.origin == Origin::Written);
            if is_asked_for
                || is_broken
                || (!is_implied
                    && (self.changes.has_changed(&code)
                        || has_new_type(subject)
                        || new_type.is_some()))
            {
                let mut causes = self.changes.causes(&code, &subject.new.label, |_, _| false);
                if causes.labels.is_empty() && has_new_type(subject) {
                    causes.labels.push(subject.new.label.clone());
                }
                if causes.labels.is_empty() {
                    causes
                        .labels
                        .extend(new_type.map(|it| it.text().to_owned()));
                }
                let edited = causes.labels.contains(&subject.new.label)
                    && subject.any(|it| it.origin != Origin::Derived);
                candidates.push(Candidate {
                    subject,
                    code,
                    causes,
                    edited,
                    is_derived: !is_asked_for && subject.all(|it| it.origin == Origin::Derived),
                    has_redefined_type: inside.is_some(),
                });
            }
        }
        let is_indirect = |it: &Candidate| it.subject.new.origin == Origin::Indirect;
        let direct = candidates.iter().filter(|it| !is_indirect(it));
        let covered: HashSet<Reference> = direct
            .flat_map(|it| it.causes.through.new.iter().cloned())
            .collect();
        // A pattern synonym's two directions share a label.
        let mut listed = HashSet::new();
        candidates.retain(|it| {
            !is_indirect(it)
                || (!covered.contains(&it.code.new) && listed.insert(&it.subject.new.label))
        });
        candidates.sort_by_key(|it| !it.edited);
        candidates
    }

    pub(super) fn unpaired(&mut self, mut alone: Sided<Vec<&Subject>>) -> Vec<Finding> {
        let mut findings = vec![];
        for new in alone.new {
            let is_same = |&old: &&Subject| {
                let subject = Sided { old, new };
                !has_new_type(subject)
                    && !self.changes.has_changed(&subject.map(|it| it.code.clone()))
            };
            let change = match alone.old.iter().position(is_same) {
                Some(position) => Change::Renamed {
                    from: alone.old.remove(position).label.clone(),
                },
                None => Change::Added,
            };
            findings.push(self.finding(new, Side::New, change));
        }
        findings.extend(
            alone
                .old
                .into_iter()
                .map(|old| self.finding(old, Side::Old, Change::Removed)),
        );
        findings
    }
}

pub(super) fn has_new_type(subject: Sided<&Subject>) -> bool {
    let Some(Sided { old, new }) = subject.map(|it| it.signature).both() else {
        return false;
    };
    !std::ptr::eq(old, new) && old.canonical() != new.canonical()
}
