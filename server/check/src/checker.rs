//! The owner of the resident GHC.

use std::sync::Arc;

use samewise_ghc::{Cancel, Ghc, WorkerBuild};
use samewise_refute::{Host, Loaded};
use samewise_term::{Side, Sided};

use crate::judge::Judge;
use crate::load::Loader;
use crate::prover::Prover;
use crate::recent::Recent;
use crate::verdicts::KeptReport;
use crate::{Error, Progress, Report, Request, Workplace, namesakes};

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
        let report = self.check_afresh(request, cancel, progress)?;
        kept.inspect(|it| it.write(&report));
        Ok(report)
    }

    fn check_afresh(
        &mut self,
        request: &Request,
        cancel: &Cancel,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Report, Error> {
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
        let report = session.check(request, cancel, progress);
        if !matches!(report, Err(Error::Lost(_)))
            && session.loader.ghc.resident_bytes() < Some(MOST_GHC_BYTES)
        {
            session.loader.end_check();
            self.sessions.push(session);
        }
        report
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
    fn check(
        &mut self,
        request: &Request,
        cancel: &Cancel,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Report, Error> {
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
        let errors = Side::BOTH.map(|side| &compiled[side].errors[..]).concat();
        let host = &mut Host {
            ghc: &mut self.loader.ghc,
            loaded: &compiled.map(|it| it.loaded.clone()),
            cancel,
        };
        match Judge::new(request, &compiled, &mut self.prover, &mut self.recent)
            .findings(host, progress)
        {
            // The error may be what hides the function.
            Err(Error::NoSuchFunction(_)) if !errors.is_empty() => Err(Error::Compile(errors)),
            findings => Ok(Report {
                findings: findings?,
                errors,
            }),
        }
    }
}
