//! Finds Liquid Haskell, and runs it in the sandbox.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use samewise_ghc::{Cancel, Confinement, Environment, Error};

use crate::answer::{self, Answer};
use crate::module::preamble;

const VARIABLE: &str = "SAMEWISE_LIQUID";
/// What an installation may need to find itself. `LIQUIDHASKELL_OPTS` could switch checks off.
const PASSED_ON: [&str; 7] = [
    "HOME",
    "XDG_DATA_HOME",
    "GHC_ENVIRONMENT",
    "GHC_PACKAGE_PATH",
    "LD_LIBRARY_PATH",
    "NIX_GHC_LIBDIR",
    "liquidhaskell_datadir",
];
const MOST_OUTPUT_BYTES: u64 = 1 << 20;
const ABSENT: &str = "cannot satisfy -package liquid";

/// One that was seen to pass a true lemma, and to fail a false one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Installation {
    pub description: String,
    program: PathBuf,
    arguments: Vec<OsString>,
    /// `None` for what the user installed, whose files could be anywhere. A project's packages are
    /// no more trusted than its code.
    readable: Option<Vec<PathBuf>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unusable {
    Absent,
    /// With a sentence that names the cause.
    Faulty(String),
    Cancelled,
}

impl std::fmt::Display for Unusable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Absent => write!(
                f,
                "Liquid Haskell was not found. Run `cabal install --lib liquidhaskell`, put \
                 `liquid` on PATH, or set {VARIABLE} to a command that takes a module's path"
            ),
            Self::Faulty(cause) => write!(f, "{cause}"),
            Self::Cancelled => write!(f, "cancelled"),
        }
    }
}

impl Installation {
    /// The search is made once for each environment.
    pub fn find(
        environment: &Environment,
        patience: Duration,
        cancel: &Cancel,
    ) -> Result<Self, Unusable> {
        type Found = (Environment, Result<Installation, Unusable>);
        static FOUND: Mutex<Vec<Found>> = Mutex::new(vec![]);
        let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = found.iter().find(|it| it.0 == *environment) {
            return known.1.clone();
        }
        let result = Self::candidates(environment).and_then(|candidates| {
            let mut failure = Unusable::Absent;
            for candidate in candidates {
                match candidate.probe(patience, cancel) {
                    Ok(()) => return Ok(candidate),
                    Err(cause) if failure == Unusable::Absent => failure = cause,
                    Err(_) => {}
                }
            }
            Err(failure)
        });
        if cancel.is_cancelled() {
            return Err(Unusable::Cancelled);
        }
        found.push((environment.clone(), result.clone()));
        result
    }

    fn candidates(environment: &Environment) -> Result<Vec<Self>, Unusable> {
        let command = |program: PathBuf| Self {
            description: program.display().to_string(),
            program,
            arguments: vec![],
            readable: None,
        };
        if let Some(name) = std::env::var_os(VARIABLE).filter(|it| !it.is_empty()) {
            let program = which::which(&name).map_err(|_| {
                let name = name.display();
                Unusable::Faulty(format!("{VARIABLE} is `{name}`, which is no program"))
            })?;
            return Ok(vec![command(program)]);
        }
        let toolchain = &environment.toolchain;
        // Until GHC 9.2, the plugin's knowledge of `base` came in a package that stood in for it.
        let base = match toolchain.version.starts_with("9.0.") {
            true => "-hide-package base -package liquid-base",
            false => "-package base",
        };
        let plugin = |place: &str, mut arguments: Vec<OsString>, readable| {
            let flags =
                "-v0 -fno-code -fforce-recomp -package liquidhaskell -fplugin=LiquidHaskell";
            arguments.extend(flags.split(' ').chain(base.split(' ')).map(OsString::from));
            Self {
                description: format!("the plugin of GHC {}, in {place}", toolchain.version),
                program: toolchain.program.clone(),
                arguments,
                readable,
            }
        };
        let of_project = (!environment.databases.is_empty()).then(|| {
            let databases = (environment.databases.iter())
                .flat_map(|it| ["-package-db".into(), it.into()])
                .chain(["-hide-all-packages".into()]);
            let z3 = which::which("z3").and_then(|it| it.canonicalize().or(Ok(it)));
            let readable = [
                &environment.readable,
                &environment.databases,
                &toolchain.readable(),
            ];
            let readable = readable.into_iter().flatten().cloned().chain(z3);
            plugin(
                "the project's packages",
                databases.collect(),
                Some(readable.collect()),
            )
        });
        let all = [
            of_project,
            which::which("liquid").ok().map(command),
            Some(plugin("your package environment", vec![], None)),
        ];
        Ok(all.into_iter().flatten().collect())
    }

    fn probe(&self, patience: Duration, cancel: &Cancel) -> Result<(), Unusable> {
        let run = |claim: &str| {
            let text = format!(
                "{}\n\n{{-@ reflect double @-}}\ndouble :: Int -> Int\ndouble x = x + x\n\n\
                 {{-@ lemma :: x:Int -> {{ {claim} }} @-}}\n\
                 lemma :: Int -> ()\nlemma x = ()\n",
                preamble("Probe")
            );
            self.run("Probe", &text, patience, cancel)
        };
        // A certificate's `Int` stands for `Integer` too, so the false lemma says that it has a bound.
        let fault = match run("double x == 2 * x").and_then(|it| match it {
            Answer::Safe(_) => Ok((it, run(&format!("double x <= 2 * {}", i64::MAX))?)),
            other => Ok((other, Answer::Empty)),
        }) {
            Ok((Answer::Safe(_), Answer::Unsafe(_))) => return Ok(()),
            Ok((Answer::Crashed(words), _)) if words.contains(ABSENT) => {
                return Err(Unusable::Absent);
            }
            Ok((Answer::Crashed(words), _) | (_, Answer::Crashed(words))) => {
                format!("crashed on a trial lemma: {words}")
            }
            Ok((Answer::Safe(_), _)) => "did not find a false lemma unsafe".into(),
            Ok((Answer::Empty, _)) => "did not say that it had checked a trial lemma".into(),
            Ok((Answer::Unsafe(remarks) | Answer::Unreadable(remarks), _)) => {
                let words = remarks.first().map(|it| format!(": {}", it.message));
                format!("did not pass a true lemma{}", words.unwrap_or_default())
            }
            Err(Error::Late(_)) => format!("timed out on a trial lemma, after {patience:?}"),
            Err(error) => format!("could not be run: {error}"),
        };
        Err(Unusable::Faulty(format!(
            "Liquid Haskell ({}) {fault}",
            self.description
        )))
    }

    /// In a folder of its own, since it skips what it has seen before.
    pub(crate) fn run(
        &self,
        module: &str,
        text: &str,
        patience: Duration,
        cancel: &Cancel,
    ) -> Result<Answer, Error> {
        let (folder, file) = (tempfile::tempdir()?, format!("{module}.hs"));
        let path = folder.path().join(&file);
        std::fs::write(&path, text)?;
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).arg(&path);
        let passed_on = PASSED_ON.iter().filter(|_| self.readable.is_none());
        command.envs(passed_on.filter_map(|name| Some((name, std::env::var_os(name)?))));
        let everything = [PathBuf::from("/")];
        let confinement = Confinement {
            readable: self.readable.as_deref().unwrap_or(&everything),
            scratch: folder.path(),
            patience,
            most_output_bytes: MOST_OUTPUT_BYTES,
        };
        let finished = confinement.run(&command, cancel)?;
        Ok(answer::read(finished.succeeded, &finished.output, &file))
    }
}
