//! The owner of the resident GHC.

use samewise_ghc::{Cancel, Ghc, Toolchain, WorkerBuild};
use samewise_refute::Host;
use samewise_term::{Side, Sided};

use crate::judge::Judge;
use crate::load::Loader;
use crate::prover::Prover;
use crate::{Error, Progress, Report, Request};

/// GHC never frees the names and interfaces that it has seen, so past this it is started afresh.
const MOST_GHC_BYTES: u64 = 1500 << 20;

/// Owns one resident GHC, started on first use and again after it dies. GHC dies with the
/// thread that started it, so use a checker on one thread.
#[derive(Default)]
pub struct Checker {
    /// Kept only while its worker is being built.
    build: Option<WorkerBuild>,
    session: Option<(Loader, Prover)>,
}

impl Checker {
    pub fn check(
        &mut self,
        request: &Request,
        cancel: &Cancel,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Report, Error> {
        let running = self
            .session
            .take()
            .and_then(|mut it| it.0.ghc.is_running().then_some(it));
        let (mut loader, mut prover) = match running {
            Some(session) => session,
            None => {
                let toolchain = Toolchain::find()?;
                let mut build = self
                    .build
                    .take()
                    .map_or_else(|| WorkerBuild::new(&toolchain), Ok)?;
                match build.finish(cancel, || progress(Progress::BuildingWorker)) {
                    Err(samewise_ghc::Error::Cancelled) => {
                        self.build = Some(build);
                        return Err(Error::Cancelled);
                    }
                    built => built?,
                }
                (
                    Loader::new(Ghc::start(&toolchain, &build.worker)?),
                    Prover::new(toolchain, build.worker),
                )
            }
        };
        let report = check_with(&mut loader, &mut prover, request, cancel, progress);
        if !matches!(report, Err(Error::Lost(_)))
            && loader.ghc.resident_bytes() < Some(MOST_GHC_BYTES)
        {
            loader.end_check();
            self.session = Some((loader, prover));
        }
        report
    }
}

fn check_with(
    loader: &mut Loader,
    prover: &mut Prover,
    request: &Request,
    cancel: &Cancel,
    progress: &mut dyn FnMut(Progress),
) -> Result<Report, Error> {
    progress(Progress::Compiling);
    let compiled = Sided {
        old: loader.load(&request.old, Side::Old, request.purpose, cancel)?,
        new: loader.load(&request.new, Side::New, request.purpose, cancel)?,
    };
    let errors = [&compiled.old.errors[..], &compiled.new.errors].concat();
    let host = &mut Host {
        ghc: &mut loader.ghc,
        loaded: &compiled.map(|it| it.loaded.clone()),
        cancel,
    };
    match Judge::new(request, &compiled, prover).findings(host, progress) {
        // The error may be what hides the function.
        Err(Error::NoSuchFunction(_)) if !errors.is_empty() => Err(Error::Compile(errors)),
        findings => Ok(Report {
            findings: findings?,
            errors,
        }),
    }
}
