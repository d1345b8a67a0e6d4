//! From two compiled versions to findings: pairs functions up, and searches those that changed.

mod candidates;
mod exports;
mod inherit;
mod settle;
mod target;

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use samewise_prove::Unproved;
use samewise_refute::{Conclusion, Host, Search};
use samewise_term::{Program, Side, Sided};

use crate::changes::{Causes, Changes, Pair};
use crate::fingerprint::change_id;
use crate::load::Compiled;
use crate::prover::Prover;
use crate::subject::{Origin, Subject, subjects, tell_namesakes_apart};
use crate::{Change, Checked, Error, Finding, Obstacle, Progress, Request, Verdict};

const LINKED_AT_ONCE: usize = 8;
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
        let mut findings = self.follow_exports(&mut all);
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
        if let (Some(wanted), true) = (
            &self.request.function,
            paired.is_empty() && findings.is_empty(),
        ) {
            return Err(Error::NoSuchFunction(wanted.clone()));
        }
        let alone = Sided::from_fn(|side| {
            let is_alone = |it: &&Subject| {
                it.origin == Origin::Written && !by_key[side.other()].contains_key(&*it.key)
            };
            Vec::from_iter(all[side].iter().filter(is_alone))
        });
        findings.extend(self.unpaired(alone));
        let candidates = self.candidates(paired);
        findings.extend(self.search(host, &candidates, progress)?);
        // A quotation hands a private function to other modules, which Core does not show.
        let source = self.request.new.main();
        let may_quote = source
            .flags
            .iter()
            .chain(&source.header.flags)
            .any(|it| it.starts_with("-XTemplateHaskell"));
        if self.request.function.is_none() && !may_quote {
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

    fn finding(&self, subject: &Subject, side: Side, change: Change) -> Finding {
        Finding {
            function: subject.label.clone(),
            place: subject.place(&self.compiled[side]),
            change,
        }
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
