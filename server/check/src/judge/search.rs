//! The order of work: every function has its small inputs, then a brief proof, and only then the
//! long search. So no quick answer waits for a slow one.

use samewise_refute::{Conclusion, Host, Search};
use samewise_term::Side;

use super::settle::Open;
use super::{Candidate, Judge};
use crate::{Error, Finding, Obstacle, Progress, Verdict};

const LINKED_AT_ONCE: usize = 8;
/// More callers than this share as much time, or one edit could take an hour to check.
const CALLERS_WITH_FULL_BUDGET: f64 = 3.0;
const LEAST_SHARE_FOR_CALLER: f64 = 0.1;
/// What is proved is run as well, but a helper may have hundreds of callers.
const MOST_PROVED_CALLERS_RUN: usize = 16;

/// The findings so far, each of which is announced.
struct Results<'a> {
    findings: Vec<Finding>,
    total: usize,
    progress: &'a mut dyn FnMut(Progress),
}

impl Results<'_> {
    fn begin(&mut self, candidate: &Candidate) {
        (self.progress)(Progress::Checking {
            function: &candidate.subject.new.label,
            done: self.findings.len(),
            total: self.total,
        });
    }

    fn add(&mut self, finding: Finding) {
        (self.progress)(Progress::Found(&finding));
        self.findings.push(finding);
    }
}

impl Judge<'_> {
    pub(super) fn search(
        &mut self,
        host: &mut Host,
        candidates: &[Candidate],
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Vec<Finding>, Error> {
        let written = candidates
            .iter()
            .filter(|it| !it.is_derived)
            .map(|it| it.subject.new);
        let written = written.map(|it| (&*it.label, it.place(&self.compiled.new)));
        progress(Progress::Changed(&Vec::from_iter(written)));
        let mut results = Results {
            findings: vec![],
            total: candidates.len(),
            progress,
        };
        let mut unknown = vec![];
        for candidate in candidates {
            match self.recall(candidate) {
                Some(finding) => results.add(finding),
                None => unknown.push(candidate),
            }
        }
        let mut open = self.quick_pass(host, &unknown, &mut results)?;
        (results.progress)(Progress::QuickPassDone);

        let callers = open
            .iter()
            .filter(|it| !it.candidate.edited && !it.search.is_complete());
        let share =
            (CALLERS_WITH_FULL_BUDGET / callers.count() as f64).clamp(LEAST_SHARE_FOR_CALLER, 1.0);
        let is_sharing = |it: &Candidate| !it.edited && self.wish(it).lengthenings == 0;
        for it in open.iter_mut().filter(|it| is_sharing(it.candidate)) {
            it.search.cut_budget(share);
        }
        let mut hard = vec![];
        for mut it in open {
            results.begin(it.candidate);
            match self.prove_briefly(host, &mut it)? {
                Some(conclusion) => self.finish(&it, (conclusion, None), &mut results),
                None => hard.push(it),
            }
        }
        for mut it in hard {
            results.begin(it.candidate);
            let conclusion = self.settle(host, &mut it)?;
            self.finish(&it, conclusion, &mut results);
        }
        Ok(results.findings)
    }

    fn finish(
        &mut self,
        open: &Open,
        conclusion: (Conclusion, Option<crate::Unproved>),
        results: &mut Results,
    ) {
        if !open.candidate.is_derived || is_worth_a_mention(&conclusion.0.verdict) {
            results.add(self.conclude(open.candidate, conclusion, Some(&open.search)));
        }
    }

    fn quick_pass<'c>(
        &mut self,
        host: &mut Host,
        candidates: &[&'c Candidate<'c>],
        results: &mut Results,
    ) -> Result<Vec<Open<'c>>, Error> {
        let (mut open, mut callers, total) = (vec![], 0, candidates.len());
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
            for &candidate in group {
                callers += usize::from(!candidate.edited);
                if callers > MOST_PROVED_CALLERS_RUN
                    && !candidate.is_derived
                    && !self.budget(candidate).is_zero()
                    && let Some(proof) = self.inherit(host, candidate)?
                {
                    let conclusion = Conclusion {
                        verdict: Verdict::Proved(proof),
                        notes: vec![],
                    };
                    results.add(self.conclude(candidate, (conclusion, None), None));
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
                results.begin(candidate);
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
                        results.add(self.conclude(candidate, (it, None), search.as_ref()));
                    }
                    // Only the long search finds that a field which it needs cannot be matched.
                    (unrunnable, Some(search)) if !is_derived || candidate.has_redefined_type => {
                        open.push(Open {
                            candidate,
                            search,
                            unrunnable,
                            unproved: None,
                        })
                    }
                    _ => {}
                }
            }
        }
        Ok(open)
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
