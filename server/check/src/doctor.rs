//! Whether this machine has what a check needs.

use std::time::{Duration, Instant};

use samewise_ghc::{Cancel, Toolchain, WorkerBuild, sandbox_warning};
use samewise_liquid::Installation;

use crate::consultation::patience;
use crate::{Change, Checker, Progress, Request, Verdict, Version, Workplace};

const TRIAL_BUDGET: Duration = Duration::from_secs(5);

/// One thing that samewise needs, and whether it is there.
#[derive(Debug)]
pub struct Examination {
    pub subject: &'static str,
    pub health: Health,
    /// What was found; or what is missing and how to get it.
    pub detail: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Health {
    Good,
    Limited,
    Broken,
}

/// Examines GHC, the worker and the sandbox, and runs one real check. Liquid Haskell may be among
/// the project's packages. Needs [`STACK_BYTES`](crate::STACK_BYTES).
pub fn examine(
    project: Option<&Workplace>,
    cancel: &Cancel,
    progress: &mut dyn FnMut(Progress),
) -> Vec<Examination> {
    let mut found = vec![];
    let mut add = |subject, outcome: Result<String, String>, otherwise| {
        let health = if outcome.is_ok() {
            Health::Good
        } else {
            otherwise
        };
        found.push(Examination {
            subject,
            health,
            detail: outcome.unwrap_or_else(|it| it),
        });
        health == Health::Good
    };
    match Toolchain::find() {
        Err(error) => drop(add("ghc", Err(error.to_string()), Health::Broken)),
        Ok(ghc) => {
            add(
                "ghc",
                Ok(format!("{} at {}", ghc.version, ghc.program.display())),
                Health::Broken,
            );
            let built = WorkerBuild::new(&ghc).and_then(|mut build| {
                build.finish(cancel, || progress(Progress::BuildingWorker))?;
                Ok(build.worker.display().to_string())
            });
            let built = built.map_err(|it| it.to_string());
            if add("worker", built, Health::Broken) {
                add("check", trial_check(cancel, progress), Health::Broken);
            }
            add("liquid", trial_lemmas(project, cancel), Health::Limited);
        }
    }
    let z3 = samewise_prove::Solver::default()
        .program
        .map(|it| it.display().to_string());
    let lost = "not found on PATH, so nothing that needs arithmetic can be proved, and rare inputs \
        are missed. On Debian, run `sudo apt-get install z3`";
    add("z3", z3.ok_or(lost.into()), Health::Limited);
    let confined = "Landlock and seccomp: no network, and no files but GHC's and a scratch folder";
    add(
        "sandbox",
        sandbox_warning().map_or(Ok(confined.into()), Err),
        Health::Limited,
    );
    found
}

fn trial_lemmas(project: Option<&Workplace>, cancel: &Cancel) -> Result<String, String> {
    let plain = Workplace::plain().map_err(|it| it.to_string())?;
    let environment = &project.unwrap_or(&plain).setup.environment;
    match Installation::find(environment, patience(TRIAL_BUDGET), cancel) {
        Ok(found) => Ok(format!(
            "{} passed a true lemma and failed a false one",
            found.description
        )),
        Err(cause) => Err(format!(
            "{cause}\nOnly certificates and supplied proofs need it."
        )),
    }
}

fn trial_check(cancel: &Cancel, progress: &mut dyn FnMut(Progress)) -> Result<String, String> {
    let version = |operator| {
        let text = format!("half :: Int -> Int\nhalf n = n `{operator}` 2\n");
        Version::alone("Half.hs", &text)
    };
    let workplace = Workplace::plain().map_err(|it| it.to_string())?;
    let request = Request::new(version("div"), version("quot"), workplace, TRIAL_BUDGET);
    let started = Instant::now();
    let report = Checker::default()
        .check(&request, cancel, progress)
        .map_err(|it| it.to_string())?;
    match report.findings.first().map(|finding| &finding.change) {
        Some(Change::Checked(checked)) if matches!(checked.verdict, Verdict::Differs(_)) => {
            Ok(format!(
                "told `div` from `quot` in {} ms",
                started.elapsed().as_millis()
            ))
        }
        other => Err(format!("could not tell `div` from `quot`: {other:?}")),
    }
}
