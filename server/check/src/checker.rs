//! The owner of the resident GHC.

use std::sync::Arc;

use samewise_ghc::{Cancel, Ghc, WorkerBuild};
use samewise_liquid::Referee;
use samewise_refute::{Host, Loaded};
use samewise_term::{Side, Sided};

use crate::consultation::{Consulting, Errand};
use crate::judge::Judge;
use crate::load::Loader;
use crate::prover::Prover;
use crate::recent::Recent;
use crate::verdicts::KeptReport;
use crate::{
    Change, Consultation, Counterexample, Error, Finding, Obstacle, Progress, Report, Request,
    Trial, Workplace, Writing, namesakes,
};

/// GHC never frees the names and interfaces that it has seen, so past this it is started afresh.
const MOST_GHC_BYTES: u64 = 800 << 20;
/// An editor may have files of a few projects open.
const MOST_SESSIONS: usize = 3;

/// Owns a resident GHC for each project, started on first use and again after it dies. GHC dies
/// with the thread that started it, so use a checker on one thread.
#[derive(Default)]
pub struct Checker {
    /// Kept only while it is going on.
    build: Option<WorkerBuild>,
    /// The most recently used is last.
    sessions: Vec<Session>,
    referee: Referee,
}

struct Session {
    workplace: Arc<Workplace>,
    loader: Loader,
    prover: Prover,
    recent: Recent,
}

impl Checker {
    pub fn check(
        &mut self,
        request: &Request,
        cancel: &Cancel,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Report, Error> {
        let kept = KeptReport::of(request);
        if let Some(report) = kept.as_ref().and_then(KeptReport::read) {
            return Ok(report);
        }
        let report = self.in_session(request, cancel, progress, |judge, host, progress| {
            judge.report(host, progress)
        })?;
        kept.inspect(|it| it.write(&report));
        Ok(report)
    }

    /// Adds Liquid Haskell's opinions to findings of this request. One that is `tested` becomes
    /// `proved` if its supplied proof counts.
    pub fn consult(
        &mut self,
        request: &Request,
        wanted: &Consultation,
        findings: &mut [Finding],
        cancel: &Cancel,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Vec<Writing>, Error> {
        let consulting = Consulting {
            request,
            wanted,
            cancel,
        };
        let errands = Vec::from_iter(findings.iter_mut().filter_map(|finding| {
            let Change::Checked(checked) = &mut finding.change else {
                return None;
            };
            let errand = consulting.errand(&finding.function, checked)?;
            Some((&*finding.function, &mut **checked, errand))
        }));
        cancel.proceed()?;
        if errands.is_empty() {
            return Ok(vec![]);
        }
        let asked = Vec::from_iter(errands.iter().map(|(function, checked, errand)| {
            (
                *function,
                &*checked.id,
                !matches!(errand, Errand::Review(_)),
            )
        }));
        let modules = self.in_session(request, cancel, progress, |judge, host, _| {
            judge.restate(host, &asked)
        })?;
        let mut writings = vec![];
        for ((function, checked, errand), module) in errands.into_iter().zip(modules) {
            progress(Progress::Consulting(function));
            writings.extend(consulting.run(
                &mut self.referee,
                (function, checked),
                errand,
                module,
            )?);
        }
        Ok(writings)
    }

    /// Compiles the request's new version, and runs each function in its scope. Give the same
    /// module as the old version.
    pub fn try_out(
        &mut self,
        request: &Request,
        cancel: &Cancel,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Vec<Trial>, Error> {
        self.in_session(request, cancel, progress, |judge, host, _| {
            judge.trials(host)
        })
    }

    /// The [`Trial::id`] of the old and the new version of each changed function that is wanted.
    pub fn program_ids(
        &mut self,
        request: &Request,
        is_wanted: impl Fn(&str) -> bool,
        cancel: &Cancel,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<std::collections::HashMap<String, [String; 2]>, Error> {
        self.in_session(request, cancel, progress, |judge, _, _| {
            judge.program_ids(is_wanted)
        })
    }

    /// Runs a call of the one function in the request's scope. `None` unless the versions differ on it.
    pub fn replay(
        &mut self,
        request: &Request,
        call: &str,
        cancel: &Cancel,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Result<Option<Counterexample>, Obstacle>, Error> {
        let mut all = self.in_session(request, cancel, progress, |judge, host, _| {
            judge.replays(host, call)
        })?;
        Ok(all.pop().unwrap_or(Ok(None)))
    }

    fn in_session<T>(
        &mut self,
        request: &Request,
        cancel: &Cancel,
        progress: &mut dyn FnMut(Progress),
        work: impl FnOnce(Judge, &mut Host, &mut dyn FnMut(Progress)) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let wanted = &request.workplace;
        let is_alike = |it: &Session| {
            (&it.workplace.setup.environment, &it.workplace.cache)
                == (&wanted.setup.environment, &wanted.cache)
        };
        let kept = self
            .sessions
            .iter()
            .position(is_alike)
            .map(|at| self.sessions.remove(at));
        let running = kept.and_then(|mut it| it.loader.ghc.is_running().then_some(it));
        let mut session = running.map_or_else(|| self.start(wanted, cancel, progress), Ok)?;
        let result = session.run(request, cancel, progress, work);
        if !matches!(result, Err(Error::Lost(_)))
            && session.loader.ghc.resident_bytes() < Some(MOST_GHC_BYTES)
        {
            session.loader.end_check();
            self.sessions.push(session);
        }
        result
    }

    fn start(
        &mut self,
        workplace: &Arc<Workplace>,
        cancel: &Cancel,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Session, Error> {
        self.sessions
            .drain(..self.sessions.len().saturating_sub(MOST_SESSIONS - 1));
        let environment = &workplace.setup.environment;
        let fresh = WorkerBuild::new(&environment.toolchain)?;
        let mut build = self
            .build
            .take()
            .filter(|it| it.worker == fresh.worker)
            .unwrap_or(fresh);
        match build.finish(cancel, || progress(Progress::BuildingWorker)) {
            Err(samewise_ghc::Error::Cancelled) => {
                self.build = Some(build);
                return Err(Error::Cancelled);
            }
            built => built?,
        }
        Ok(Session {
            loader: Loader::new(Ghc::start(
                environment,
                &build.worker,
                workplace.cache.as_deref(),
            )?),
            prover: Prover::new(environment.clone(), build.worker),
            workplace: workplace.clone(),
            recent: Recent::default(),
        })
    }
}

impl Session {
    fn run<T>(
        &mut self,
        request: &Request,
        cancel: &Cancel,
        progress: &mut dyn FnMut(Progress),
        work: impl FnOnce(Judge, &mut Host, &mut dyn FnMut(Progress)) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut compiled =
            Sided::try_from_fn(|side| self.loader.load(request, side, cancel, progress))?;
        for side in Side::BOTH
            .into_iter()
            .filter(|_| !request.rules.assumptions.is_empty())
        {
            let Loaded {
                program, assuming, ..
            } = &mut compiled[side].loaded;
            let names = program
                .modules()
                .flat_map(|it| &it.bindings)
                .map(|it| &it.name);
            let restricted =
                names.filter(|it| !request.rules.conditions(it.module(), it.text()).is_empty());
            assuming.extend(restricted.map(|it| it.text().to_owned()));
        }
        namesakes::refuse(compiled.map(|it| &it.loaded.program))?;
        let host = &mut Host {
            ghc: &mut self.loader.ghc,
            loaded: &compiled.map(|it| it.loaded.clone()),
            cancel,
        };
        let judge = Judge::new(request, &compiled, &mut self.prover, &mut self.recent);
        work(judge, host, progress)
    }
}
