//! What the search for a counterexample is told about a function.

use std::collections::HashSet;

use samewise_refute::{Assumption, Target};
use samewise_term::{Head, Reference, Side, Sided};

use super::{Candidate, Judge};
use crate::changes::Causes;
use crate::subject::Subject;
use crate::{Obstacle, Scope};

const BINDINGS_LINKED_PER_SECOND: f64 = 600.0;
const LEAST_SECONDS_TO_LINK: f64 = 5.0;

impl Judge<'_> {
    pub(super) fn target(
        &self,
        candidate @ Candidate {
            subject,
            code,
            causes,
            ..
        }: &Candidate,
    ) -> Result<Target, Obstacle> {
        if self.budget(candidate).is_zero() {
            return Err(Obstacle::NoBudget);
        }
        for side in Side::BOTH
            .into_iter()
            .filter(|&side| !self.compiled[side].untrusted.is_empty())
        {
            for (reference, _) in self.programs[side].reach(&code[side], |_| true) {
                // A method's own code is in a binding of its name with this prefix.
                let name = reference.name.text().trim_start_matches("$c");
                if self.compiled[side].untrusted.contains(name) {
                    return Err(Obstacle::DoesNotCompile {
                        definition: name.to_owned(),
                    });
                }
            }
        }
        let seconds = self
            .budget(candidate)
            .as_secs_f64()
            .max(LEAST_SECONDS_TO_LINK);
        let bindings = || self.programs.new.reach(&code.new, |_| true).len();
        Ok(Target {
            is_too_large: !candidate.edited
                && !self.request.scope.is_by_name()
                && bindings() as f64 > seconds * BINDINGS_LINKED_PER_SECOND,
            signature: subject
                .map(|it| it.signature.cloned())
                .both()
                .ok_or(Obstacle::NotCallable)?,
            name: subject.map(|it| it.name.clone()),
            code: code.clone(),
            seen_calls: self.wish(candidate).seen_calls,
            is_comparison: matches!(self.request.scope, Scope::Two { .. }),
            assumptions: self.assumptions(*subject),
            edited: causes.branches.clone(),
            is_impure: Side::BOTH
                .into_iter()
                .any(|side| self.programs[side].is_impure(&code[side])),
            counted: Sided::from_fn(|side| self.counted_branches(side, &code[side], causes)),
        })
    }

    pub(super) fn written_assumptions(
        &self,
        subject: Sided<&Subject>,
    ) -> impl Iterator<Item = (Side, samewise_syntax::Assumption)> {
        [Side::New, Side::Old].into_iter().flat_map(move |side| {
            let more = self
                .request
                .rules
                .conditions(self.module(), &subject.new.label);
            let definition = subject[side].definition(&self.compiled[side], &more);
            definition
                .into_iter()
                .flat_map(move |it| it.assumptions.into_iter().map(move |it| (side, it)))
        })
    }

    pub(super) fn assumptions(&self, subject: Sided<&Subject>) -> Vec<Assumption> {
        let written = self.written_assumptions(subject);
        Vec::from_iter(written.map(|(side, it)| Assumption {
            side,
            condition: it.condition,
            predicate: it.predicate,
            arity: it.arity,
        }))
    }

    /// The function's own branches, and those of each helper that changed or is on this side alone.
    fn counted_branches(&self, side: Side, root: &Reference, causes: &Causes) -> HashSet<u64> {
        let (program, other) = (self.programs[side], &self.compiled[side.other()]);
        let counts = |it: &Reference| {
            let is_function = program
                .binding(&it.name)
                .is_some_and(|it| it.function.as_ref().is_some_and(|it| !it.is_selector));
            let is_own = it.name.module() == self.compiled[side].loaded.module
                || program
                    .modules()
                    .next_back()
                    .is_some_and(|m| m.name == it.name.module());
            let is_derived = program
                .instance(&it.name)
                .is_some_and(|instance| instance.derived);
            let is_alone =
                is_function && is_own && other.syntax.definition(it.name.text(), &[]).is_none();
            !is_derived && (is_alone || it.name.is_generated() || causes.through[side].contains(it))
        };
        let mut branches = HashSet::new();
        let reached = program.reach(root, counts);
        for code in reached.iter().filter_map(|it| program.code(&it.0)) {
            code.walk(|head, _| {
                branches.extend(if let Head::Branch(number) = head {
                    Some(number)
                } else {
                    None
                })
            });
        }
        branches
    }
}
