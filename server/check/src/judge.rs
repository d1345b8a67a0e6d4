//! From two compiled versions to findings: pairs functions up, and searches those that changed.

mod inherit;
mod settle;

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use samewise_prove::Unproved;
use samewise_refute::{Assumption, Conclusion, Host, Search, Target};
use samewise_term::{Head, Program, Redefined, Reference, Side, Sided};

use crate::changes::{Causes, Changes, Pair};
use crate::fingerprint::change_id;
use crate::load::Compiled;
use crate::prover::Prover;
use crate::subject::{Origin, Subject, subjects, tell_namesakes_apart};
use crate::{Change, Checked, Error, Finding, Obstacle, Progress, Request, Verdict};

const LINKED_AT_ONCE: usize = 8;
const BINDINGS_LINKED_PER_SECOND: f64 = 600.0;
const LEAST_SECONDS_TO_LINK: f64 = 5.0;
/// More callers than this share as much time, or one edit could take an hour to check.
const CALLERS_WITH_FULL_BUDGET: f64 = 3.0;
const LEAST_SHARE_FOR_CALLER: f64 = 0.1;
/// What is proved is run as well, but a helper may have hundreds of callers.
const MOST_PROVED_CALLERS_RUN: usize = 16;

pub(crate) struct Judge<'a> {
    request: &'a Request,
    compiled: &'a Sided<Compiled>,
    programs: Sided<&'a Program>,
    changes: Changes<'a>,
    prover: &'a mut Prover,
}

/// A function that is in both versions and needs a verdict.
struct Candidate<'a> {
    subject: Sided<&'a Subject<'a>>,
    code: Pair,
    causes: Causes,
    edited: bool,
    is_derived: bool,
    has_redefined_type: bool,
}

impl<'a> Judge<'a> {
    pub fn new(
        request: &'a Request,
        compiled: &'a Sided<Compiled>,
        prover: &'a mut Prover,
    ) -> Self {
        let programs = compiled.map(|it| &it.loaded.program);
        Self {
            request,
            compiled,
            programs,
            prover,
            changes: Changes::new(programs),
        }
    }

    pub fn findings(
        mut self,
        host: &mut Host,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Vec<Finding>, Error> {
        let mut all = self.compiled.map(subjects);
        if let Some(wanted) = &self.request.function {
            Side::BOTH
                .into_iter()
                .for_each(|side| all[side].retain(|it| it.answers_to(wanted)));
        }
        tell_namesakes_apart(&mut all, self.programs);
        for side in Side::BOTH {
            all[side].retain(|it| !self.request.rules.ignores(self.module(), &it.label));
        }
        let by_key =
            all.map(|own| HashMap::<&str, _>::from_iter(own.iter().map(|it| (&*it.key, it))));
        let paired = all.new.iter().filter_map(|new| {
            Some(Sided {
                old: *by_key.old.get(&*new.key)?,
                new,
            })
        });
        let paired: Vec<_> = paired.collect();
        if let (Some(wanted), true) = (&self.request.function, paired.is_empty()) {
            return Err(Error::NoSuchFunction(wanted.clone()));
        }
        let alone = Sided::from_fn(|side| {
            let is_alone = |it: &&Subject| {
                it.origin == Origin::Written && !by_key[side.other()].contains_key(&*it.key)
            };
            Vec::from_iter(all[side].iter().filter(is_alone))
        });
        let mut findings = self.unpaired(alone);
        let candidates = self.candidates(paired);
        findings.extend(self.search(host, &candidates, progress)?);
        if self.request.function.is_none() {
            self.mark_internal(&all.new, &mut findings);
        }
        findings.sort_by_key(|it| {
            (
                matches!(it.change, Change::Removed),
                it.place.line,
                it.place.start,
            )
        });
        Ok(findings)
    }

    fn module(&self) -> &'a str {
        &self.compiled.new.loaded.module
    }

    fn budget(&self, candidate: &Candidate) -> Duration {
        let own = self
            .request
            .rules
            .budget(self.module(), &candidate.subject.new.label);
        own.unwrap_or(self.request.budget)
    }

    fn mark_internal(&self, subjects: &[Subject], findings: &mut [Finding]) {
        let is_proved = |it: &&Finding| matches!(&it.change, Change::Checked(it) if matches!(it.verdict, Verdict::Proved(_)));
        let proved = HashSet::<String>::from_iter(
            findings
                .iter()
                .filter(is_proved)
                .map(|it| it.function.clone()),
        );
        if proved.is_empty() {
            return;
        }
        // For each thing that exported code uses, whether all such code is proved.
        let mut is_covered = HashMap::new();
        for user in subjects.iter().filter(|it| it.exported) {
            for (used, _) in self.programs.new.reach(&user.code, |_| true) {
                *is_covered.entry(used).or_insert(true) &= proved.contains(&user.label);
            }
        }
        let private = subjects
            .iter()
            .filter(|it| !it.exported && is_covered.get(&it.code) == Some(&true));
        let private = HashSet::<&str>::from_iter(private.map(|it| &*it.label));
        for finding in findings {
            if let Change::Checked(checked) = &mut finding.change {
                checked.internal =
                    private.contains(&*finding.function) && !proved.contains(&finding.function);
            }
        }
    }

    fn unpaired(&mut self, mut alone: Sided<Vec<&Subject>>) -> Vec<Finding> {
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

    fn finding(&self, subject: &Subject, side: Side, change: Change) -> Finding {
        Finding {
            function: subject.label.clone(),
            place: subject.place(&self.compiled[side]),
            change,
        }
    }

    /// Edited functions come first: their callers mostly differ through them.
    fn candidates<'s>(&mut self, paired: Vec<Sided<&'s Subject<'s>>>) -> Vec<Candidate<'s>> {
        let is_asked_for = self.request.function.is_some();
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

    fn search(
        &mut self,
        host: &mut Host,
        candidates: &[Candidate],
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Vec<Finding>, Error> {
        let (mut findings, mut unfinished) = (vec![], vec![]);
        let (total, mut callers) = (candidates.len(), 0);
        // Reading a project's modules is no function's cost.
        for side in Side::BOTH.into_iter().filter(|_| total > 0) {
            host.ghc.assemble(host.loaded[side].unit)?;
        }
        // An edit's own verdict should not wait for many callers to be linked.
        let (first, rest) =
            candidates.split_at(candidates.partition_point(|it| it.edited && total > 2));
        for group in first
            .chunks(LINKED_AT_ONCE)
            .chain(rest.chunks(LINKED_AT_ONCE))
        {
            let mut linked = vec![];
            for candidate in group {
                callers += usize::from(!candidate.edited);
                if callers > MOST_PROVED_CALLERS_RUN
                    && !candidate.is_derived
                    && let Some(proof) = self.inherit(host, candidate)?
                {
                    let conclusion = Conclusion {
                        verdict: Verdict::Proved(proof),
                        notes: vec![],
                    };
                    findings.push(self.conclude(
                        candidate,
                        (conclusion, None),
                        Duration::ZERO,
                        progress,
                    ));
                    continue;
                }
                let mut search = self
                    .target(candidate)
                    .map(|it| Search::new(it, self.budget(candidate)));
                let conclusion = match &mut search {
                    Ok(search) => search.link(host)?,
                    Err(obstacle) => Some(Conclusion {
                        verdict: Verdict::Unchecked(obstacle.clone()),
                        notes: vec![],
                    }),
                };
                linked.push((candidate, search.ok(), conclusion));
            }
            for (candidate, mut search, mut conclusion) in linked {
                progress(Progress::Checking {
                    function: &candidate.subject.new.label,
                    done: findings.len(),
                    total,
                });
                if let (None, Some(search)) = (&conclusion, &mut search) {
                    conclusion = search.quick(host)?;
                }
                let is_derived = candidate.is_derived;
                match (conclusion, search) {
                    (Some(it), _) if is_derived && !is_worth_a_mention(&it.verdict) => {}
                    (Some(it), search)
                        if is_derived
                            || !matches!(&it.verdict, Verdict::Unchecked(it) if it.allows_proof()) =>
                    {
                        let spent = search.map_or(Duration::ZERO, |it| it.spent());
                        findings.push(self.conclude(candidate, (it, None), spent, progress));
                    }
                    // Only the long search finds that a field which it needs cannot be matched.
                    (unrunnable, Some(search)) if !is_derived || candidate.has_redefined_type => {
                        unfinished.push((candidate, search, unrunnable))
                    }
                    _ => {}
                }
            }
        }
        progress(Progress::QuickPassDone);
        let is_caller =
            |it: &&(&Candidate, Search, Option<Conclusion>)| !it.0.edited && !it.1.is_complete();
        let callers = unfinished.iter().filter(is_caller).count();
        let share = (CALLERS_WITH_FULL_BUDGET / callers as f64).clamp(LEAST_SHARE_FOR_CALLER, 1.0);
        for (candidate, mut search, unrunnable) in unfinished {
            if !candidate.edited {
                search.cut_budget(share);
            }
            progress(Progress::Checking {
                function: &candidate.subject.new.label,
                done: findings.len(),
                total,
            });
            let conclusion = self.settle(host, candidate, &mut search, unrunnable)?;
            if !candidate.is_derived || is_worth_a_mention(&conclusion.0.verdict) {
                findings.push(self.conclude(candidate, conclusion, search.spent(), progress));
            }
        }
        Ok(findings)
    }

    fn target(
        &self,
        candidate @ Candidate {
            subject,
            code,
            causes,
            ..
        }: &Candidate,
    ) -> Result<Target, Obstacle> {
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
                && self.request.function.is_none()
                && bindings() as f64 > seconds * BINDINGS_LINKED_PER_SECOND,
            signature: subject
                .map(|it| it.signature.cloned())
                .both()
                .ok_or(Obstacle::NotCallable)?,
            name: subject.map(|it| it.name.clone()),
            code: code.clone(),
            assumptions: self.assumptions(*subject),
            edited: causes.branches.clone(),
            is_impure: Side::BOTH
                .into_iter()
                .any(|side| self.programs[side].is_impure(&code[side])),
            counted: Sided::from_fn(|side| self.counted_branches(side, &code[side], causes)),
        })
    }

    fn written_assumptions(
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

    fn assumptions(&self, subject: Sided<&Subject>) -> Vec<Assumption> {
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

    fn conclude(
        &mut self,
        candidate: &Candidate,
        (conclusion, unproved): (Conclusion, Option<Unproved>),
        elapsed: Duration,
        progress: &mut dyn FnMut(Progress),
    ) -> Finding {
        let Candidate {
            subject,
            code,
            causes,
            edited,
            ..
        } = candidate;
        let (accepted, programs) = (&self.request.accepted, self.programs);
        let id = change_id(&subject.new.label, programs, code);
        let is_accepted =
            |pair: &Pair, label: &str| accepted.contains(&change_id(label, programs, pair));
        let is_excused = !accepted.is_empty()
            && !edited
            && !causes.labels.is_empty()
            && self
                .changes
                .causes(code, &subject.new.label, is_accepted)
                .labels
                .is_empty();
        let mut assumes = Vec::from_iter(
            self.assumptions(*subject)
                .into_iter()
                .map(|it| it.condition),
        );
        let mut seen = HashSet::new();
        assumes.retain(|condition| seen.insert(condition.clone()));
        let checked = Checked {
            verdict: conclusion.verdict,
            notes: conclusion.notes,
            unproved,
            assumes,
            accepted: is_excused || accepted.contains(&id),
            causes: causes.labels.clone(),
            edited: *edited,
            internal: false,
            elapsed,
            id,
        };
        let finding = self.finding(subject.new, Side::New, Change::Checked(checked.into()));
        progress(Progress::Found(&finding));
        finding
    }
}

/// For a method that GHC derived, and so nobody edited.
fn is_worth_a_mention(verdict: &Verdict) -> bool {
    use Obstacle::{CannotCompare, CannotGenerate, DefinitionsDiffer, TypesDiffer};
    matches!(
        verdict,
        Verdict::Differs(_)
            | Verdict::Unchecked(
                TypesDiffer { .. }
                    | DefinitionsDiffer { .. }
                    | CannotGenerate { .. }
                    | CannotCompare { .. }
            )
    )
}

fn has_new_type(subject: Sided<&Subject>) -> bool {
    let Some(Sided { old, new }) = subject.map(|it| it.signature).both() else {
        return false;
    };
    !std::ptr::eq(old, new) && old.canonical() != new.canonical()
}
