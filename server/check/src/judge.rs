//! From two compiled versions to findings: pairs functions up, and searches those that changed.

mod candidates;
mod conclude;
mod exports;
mod inherit;
mod restate;
mod search;
mod settle;
mod target;
mod trial;

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use samewise_refute::Host;
use samewise_term::{Program, Side, Sided};

pub use self::trial::Trial;
use crate::changes::{Causes, Changes, Pair};
use crate::load::Compiled;
use crate::prover::Prover;
use crate::recent::Recent;
use crate::subject::{Origin, Subject, subjects, tell_namesakes_apart};
use crate::{
    Change, CompileError, Error, Finding, Progress, Report, Request, Scope, Verdict, Wish,
};

pub(crate) struct Judge<'a> {
    request: &'a Request,
    compiled: &'a Sided<Compiled>,
    programs: Sided<&'a Program>,
    changes: Changes<'a>,
    prover: &'a mut Prover,
    recent: &'a mut Recent,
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
        recent: &'a mut Recent,
    ) -> Self {
        let programs = compiled.map(|it| &it.loaded.program);
        Self {
            request,
            compiled,
            programs,
            prover,
            recent,
            changes: Changes::new(programs),
        }
    }

    pub fn report(
        self,
        host: &mut Host,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Report, Error> {
        let errors = self.errors();
        match self.findings(host, progress) {
            // The error may be what hides the function.
            Err(Error::NoSuchFunction(_)) if !errors.is_empty() => Err(Error::Compile(errors)),
            findings => Ok(Report {
                findings: findings?,
                errors,
            }),
        }
    }

    fn findings(
        mut self,
        host: &mut Host,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Vec<Finding>, Error> {
        let ((all, mut findings), scope) = (self.subjects(), &self.request.scope);
        let keys = all.map(|own| HashSet::<&str>::from_iter(own.iter().map(|it| &*it.key)));
        let mut paired = paired(&all);
        paired.retain(|it| !scope.leaves_out(&it.new.label));
        let lacking = if all.old.is_empty() {
            Side::Old
        } else {
            Side::New
        };
        if let Some(wanted) = scope.wanted(lacking)
            && paired.is_empty()
            && findings.is_empty()
        {
            return Err(Error::NoSuchFunction(wanted.into()));
        }
        let alone = Sided::from_fn(|side| {
            let is_alone = |it: &&Subject| {
                it.origin == Origin::Written
                    && !keys[side.other()].contains(&*it.key)
                    && !scope.leaves_out(&it.label)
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
        if matches!(scope, Scope::Except(_)) && !may_quote {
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

    /// Those that are in scope, and the findings about what is exported from elsewhere.
    fn subjects(&mut self) -> (Sided<Vec<Subject<'a>>>, Vec<Finding>) {
        let mut all = self.compiled.map(subjects);
        let scope = &self.request.scope;
        let findings = match scope {
            Scope::Two { old, new } => {
                for (side, wanted) in [(Side::Old, old), (Side::New, new)] {
                    all[side].retain(|it| it.label == *wanted && it.origin == Origin::Written);
                    all[side].iter_mut().for_each(|it| it.key.clear());
                }
                vec![]
            }
            _ => self.follow_exports(&mut all),
        };
        if let Scope::One(wanted) = scope {
            Side::BOTH
                .into_iter()
                .for_each(|side| all[side].retain(|it| it.answers_to(wanted)));
        }
        tell_namesakes_apart(&mut all, self.programs);
        for side in Side::BOTH {
            all[side].retain(|it| !self.request.rules.ignores(self.module(), &it.label));
        }
        (all, findings)
    }

    fn errors(&self) -> Vec<CompileError> {
        Side::BOTH
            .map(|side| &self.compiled[side].errors[..])
            .concat()
    }

    fn module(&self) -> &'a str {
        &self.compiled.new.loaded.module
    }

    fn budget(&self, candidate: &Candidate) -> Duration {
        let own = self
            .request
            .rules
            .budget(self.module(), &candidate.subject.new.label);
        own.unwrap_or(self.request.budget) * Wish::LONGER.pow(self.wish(candidate).lengthenings)
    }

    fn wish(&self, candidate: &Candidate) -> Wish {
        let wish = self.request.wishes.get(&candidate.subject.new.label);
        wish.cloned().unwrap_or_default()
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
}

fn paired<'s>(all: &'s Sided<Vec<Subject<'s>>>) -> Vec<Sided<&'s Subject<'s>>> {
    let old = HashMap::<&str, _>::from_iter(all.old.iter().map(|it| (&*it.key, it)));
    let pair = |new: &'s Subject| {
        Some(Sided {
            old: *old.get(&*new.key)?,
            new,
        })
    };
    all.new.iter().filter_map(pair).collect()
}
