//! From a verdict, fresh or recalled, to a finding.

use std::collections::HashSet;
use std::time::Duration;

use samewise_prove::Unproved;
use samewise_refute::{Conclusion, Search};
use samewise_term::{Name, Side, Type};

use super::{Candidate, Judge};
use crate::changes::Pair;
use crate::fingerprint::change_id;
use crate::load::Compiled;
use crate::recent::Key;
use crate::{Change, Checked, Finding, Obstacle, Outline, Purpose, SourceLine, Verdict};

const PLAIN_TYPES: [&str; 7] = [
    Type::LIST,
    Type::BOOL,
    Type::CHAR,
    Type::INT,
    Type::INTEGER,
    "GHC.Maybe Maybe",
    "Data.Either Either",
];

impl Judge<'_> {
    pub(super) fn conclude(
        &mut self,
        candidate: &Candidate,
        (conclusion, unproved): (Conclusion, Option<Unproved>),
        search: Option<&Search>,
    ) -> Finding {
        let assumptions = self.assumptions(candidate.subject).into_iter();
        let mut seen = HashSet::new();
        let assumes = assumptions
            .map(|it| it.condition)
            .filter(|it| seen.insert(it.clone()));
        let checked = Checked {
            unreached: match &conclusion.verdict {
                Verdict::Tested(tests) => self.lines_of(&tests.unreached),
                _ => vec![],
            },
            verdict: conclusion.verdict,
            notes: conclusion.notes,
            assumes: assumes.collect(),
            id: change_id(&candidate.subject.new.label, self.programs, &candidate.code),
            unproved,
            elapsed: search.map_or(Duration::ZERO, Search::spent),
            accepted: false,
            internal: false,
            edited: false,
            causes: vec![],
            outline: Outline::default(),
            liquid: None,
            proof_path: None,
        };
        if self.may_recall(candidate)
            && !search.is_some_and(Search::uses_other_functions)
            && self.is_lasting(candidate, &checked.verdict)
        {
            let line = candidate.subject.new.place(&self.compiled.new).line;
            let key = self.key(candidate, checked.id.clone());
            self.recent.insert(key, checked.clone(), line);
        }
        self.in_context(candidate, checked)
    }

    /// The verdict of an earlier edit, if nothing that it depends on has changed since.
    pub(super) fn recall(&mut self, candidate: &Candidate) -> Option<Finding> {
        self.may_recall(candidate).then_some(())?;
        let change = change_id(&candidate.subject.new.label, self.programs, &candidate.code);
        let line = candidate.subject.new.place(&self.compiled.new).line;
        let checked = self.recent.get(&self.key(candidate, change), line)?;
        let is_in_place = (checked.unreached.iter())
            .all(|it| self.source_lines().any(|own| own == (it.line, &it.text)));
        is_in_place.then(|| self.in_context(candidate, checked))
    }

    /// An `assume` may call functions that the change's id does not cover.
    fn may_recall(&self, candidate: &Candidate) -> bool {
        self.request.purpose == Purpose::Editing
            && !self.request.scope.is_by_name()
            && !self.budget(candidate).is_zero()
            && Side::BOTH
                .iter()
                .all(|&side| self.compiled[side].untrusted.is_empty())
            && self.assumptions(candidate.subject).is_empty()
    }

    /// A type of the project's that could not be built or read may gain the functions for that.
    fn is_lasting(&self, candidate: &Candidate, verdict: &Verdict) -> bool {
        let is_ours = |it: &Type| it.name().is_some_and(|it| self.programs.new.defines(it));
        match verdict {
            Verdict::Unchecked(Obstacle::Io) => true,
            Verdict::Unchecked(Obstacle::Ghc { .. } | Obstacle::NeverAnswers) => false,
            Verdict::Unchecked(_) => candidate.subject.new.signature.is_some_and(|it| {
                !it.constraints
                    .iter()
                    .chain([&it.body])
                    .any(|it| it.contains(&is_ours))
            }),
            _ => true,
        }
    }

    fn key(&self, candidate: &Candidate, change: String) -> Key {
        Key {
            change,
            modules: Side::BOTH.map(|side| self.compiled[side].loaded.base),
            budget: self.budget(candidate),
            wish: self.wish(candidate),
        }
    }

    /// Fills in what can change while the verdict does not.
    fn in_context(&mut self, candidate: &Candidate, checked: Checked) -> Finding {
        let Candidate {
            subject,
            code,
            causes,
            edited,
            ..
        } = candidate;
        let (accepted, programs) = (&self.request.accepted, self.programs);
        let is_accepted =
            |pair: &Pair, label: &str| accepted.contains(&change_id(label, programs, pair));
        let is_excused = !accepted.is_empty()
            && !edited
            && !causes.labels.is_empty()
            && (self
                .changes
                .causes(code, &subject.new.label, is_accepted)
                .labels)
                .is_empty();
        let signature = subject.new.signature;
        let checked = Checked {
            accepted: is_excused || accepted.contains(&checked.id),
            causes: causes.labels.clone(),
            edited: *edited,
            outline: Outline {
                old_line: subject.old.place(&self.compiled.old).line,
                equations: subject.new.equation_lines(&self.compiled.new),
                exported: subject.new.exported,
                arity: signature.map_or(0, |it| it.body.split_function().0.len()),
                returns_plain_data: signature
                    .is_some_and(|it| is_plain(it.body.split_function().1)),
                is_polymorphic: signature.is_some_and(|it| !it.variables.is_empty()),
                has_refinement: self
                    .written_assumptions(*subject)
                    .any(|it| it.1.is_refinement),
            },
            ..checked
        };
        self.finding(subject.new, Side::New, Change::Checked(checked.into()))
    }

    /// Leaves out a branch that lies within another of them, or in another module.
    fn lines_of(&self, branches: &[u64]) -> Vec<SourceLine> {
        if branches.is_empty() {
            return vec![];
        }
        // Only changed code is counted, and that is all in the last module: the slice, if any.
        let own = self.programs.new.modules().next_back();
        let mut spans = own.map_or(vec![], |it| it.branch_lines());
        spans.retain(|it| branches.contains(&it.0));
        let is_outermost = |line: usize| !spans.iter().any(|it| it.1 < line && line <= it.2);
        let starts = |line: usize| spans.iter().any(|it| it.1 == line) && is_outermost(line);
        let lines = self.source_lines().zip(1..).filter(|it| starts(it.1));
        Vec::from_iter(lines.map(|((line, text), _)| SourceLine {
            line,
            text: text.into(),
        }))
    }

    /// The lines that GHC compiled, each with its number in the file.
    fn source_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let Compiled { syntax, plain, .. } = &self.compiled.new;
        let lines = syntax.text().lines().zip(1..);
        lines.map(|(text, number)| (plain.expanded.origin(number), text.trim()))
    }
}

fn is_plain(ty: &Type) -> bool {
    let is_known = |it: &Name| it.is_tuple() || PLAIN_TYPES.contains(&it.as_str());
    ty.name().is_some_and(is_known) && ty.children().into_iter().all(is_plain)
}
