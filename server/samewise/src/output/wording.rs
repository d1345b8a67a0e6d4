//! Phrases that the output formats and the editor share.

use std::path::Path;
use std::time::Duration;

use samewise_check::{
    Change, Checked, CompileError, Error, Finding, Hang, LiquidStanding, Obstacle, Opinion,
    Progress, Side, Verdict,
};
use samewise_setup::Setup;

pub const EXTREME: &str = "Only overflow, NaN, infinity or -0.0 showed the difference.";
pub const ACCEPTED: &str = "This change was accepted, so it fails nothing.";
pub const HANG_IS_GONE: &str = "A hang that is gone fails nothing.";
pub const INTERNAL: &str =
    "It is private, and every exported function that uses it is proved the same.";
pub const PROBLEM: &str = "problem with the project";
pub const UNFINISHED: &str = "The run did not finish, so results are missing. Its log says why.";

/// Why a whole file, or part of it, has no verdicts.
#[derive(Debug, Clone, Copy)]
pub enum Failure<'a> {
    Compile(&'a [CompileError]),
    /// A module that it imports has this error, which has been shown.
    Import(&'a CompileError),
    Unfit(&'a str),
    Lost(&'a str),
}

impl<'a> Failure<'a> {
    /// `None` for an error that is not one file's alone.
    pub fn of(error: &'a Error) -> Option<Self> {
        match error {
            Error::Compile(errors) => Some(Self::Compile(errors)),
            Error::Unfit(cause) => Some(Self::Unfit(cause)),
            Error::Lost(cause) => Some(Self::Lost(cause)),
            Error::Cancelled | Error::Setup(_) | Error::NoSuchFunction(_) => None,
        }
    }

    pub fn reason(self) -> String {
        match self {
            Self::Compile(errors) => {
                let describe = |error: &CompileError| {
                    let (side, place) = (side(error.side), place(error));
                    format!(
                        "the {side} version does not compile: {place}: {}",
                        error.message
                    )
                };
                errors
                    .iter()
                    .map(describe)
                    .chain(not_installed(errors))
                    .collect::<Vec<_>>()
                    .join("\n")
            }
            Self::Import(error) => format!(
                "it needs {}, whose {} version does not compile",
                error.path,
                side(error.side)
            ),
            Self::Unfit(cause) | Self::Lost(cause) => cause.to_owned(),
        }
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Compile(errors) if not_installed(errors).is_some() => {
                "Run `cabal build all --only-dependencies --enable-tests` or `stack build --only-dependencies --test`."
            }
            Self::Import(error) => Failure::Compile(std::slice::from_ref(error)).hint(),
            Self::Unfit(_) => "Mend that, or list the file under `ignore` in samewise.toml.",
            Self::Compile(errors) if errors.iter().all(|error| error.side == Side::Old) => {
                "Compare with a version that compiles."
            }
            Self::Compile(_) => "Fix the compile error and check again.",
            Self::Lost(_) => "Check again. If it recurs, run `samewise doctor`.",
        }
    }
}

pub fn not_installed(errors: &[CompileError]) -> Option<String> {
    let missing = errors
        .iter()
        .map(|it| &it.missing)
        .find(|it| !it.is_empty())?;
    Some(format!(
        "These dependencies are not installed: {}.",
        missing.join(", ")
    ))
}

pub fn setup(folder: &Path, setup: &Setup) -> String {
    let place = if folder == Path::new("") {
        String::new()
    } else {
        format!(" in {}", folder.display())
    };
    format!(
        "using GHC {} and {}{place}",
        setup.environment.toolchain.version, setup.source
    )
}

/// What a check of this file has gone on to, if it has.
pub fn activity(file: &str, progress: &Progress) -> Option<String> {
    Some(match progress {
        Progress::BuildingWorker => "building the GHC worker".to_owned(),
        Progress::Compiling { total: 1, .. } => format!("compiling {file}"),
        Progress::Compiling {
            module,
            done,
            total,
        } => {
            format!("compiling {module} for {file} ({done} of {total} modules done)")
        }
        Progress::Checking {
            function,
            done,
            total,
        } => {
            format!("checking {function} in {file} ({done} of {total} functions done)")
        }
        Progress::Consulting(function) => {
            format!("asking Liquid Haskell about {function} in {file}")
        }
        Progress::Changed(_) | Progress::Found(_) | Progress::QuickPassDone => return None,
    })
}

/// A call on which the versions disagree, with what each made of it.
pub struct Disagreement<'a> {
    pub call: &'a str,
    pub old: String,
    pub new: String,
}

impl<'a> Disagreement<'a> {
    pub fn of(verdict: &'a Verdict) -> Option<Self> {
        match verdict {
            Verdict::Differs(found) => Some(Self {
                call: &found.call,
                old: found.old.clone(),
                new: found.new.clone(),
            }),
            Verdict::Hangs(hang) => Some(Self::of_hang(hang)),
            Verdict::Proved(_) | Verdict::Tested(_) | Verdict::Unchecked(_) => None,
        }
    }

    pub fn of_hang(hang: &'a Hang) -> Self {
        let silence = format!("no answer after {}", seconds(hang.waited));
        let (old, new) = match hang.side {
            Side::Old => (silence, hang.answer.clone()),
            Side::New => (hang.answer.clone(), silence),
        };
        Self {
            call: &hang.call,
            old,
            new,
        }
    }
}

/// Whether the finding is unchecked because of its report's compile errors.
pub fn does_not_compile(finding: &Finding) -> bool {
    matches!(&finding.change, Change::Checked(checked)
        if matches!(checked.verdict, Verdict::Unchecked(Obstacle::DoesNotCompile { .. })))
}

pub fn liquid(standing: LiquidStanding) -> &'static str {
    match standing {
        LiquidStanding::Accepted => "accepted",
        LiquidStanding::Rejected => "rejected",
        LiquidStanding::Unsupported => "unsupported",
    }
}

/// Why a function's supplied proof did not make it `proved`.
fn uncounted(opinion: &Opinion) -> String {
    let reason = &opinion.reason;
    match opinion.standing {
        LiquidStanding::Accepted => {
            format!("the supplied proof does not carry over to GHC, since {reason}")
        }
        _ => format!("the supplied proof does not count, since {reason}"),
    }
}

pub fn no_proof(checked: &Checked) -> String {
    match (&checked.liquid, &checked.unproved) {
        (Some(opinion), _) => uncounted(opinion),
        (_, Some(unproved)) => unproved.to_string(),
        _ => "no proof was found".into(),
    }
}

pub fn verdict(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Differs(_) => "differs",
        Verdict::Hangs(_) => "hangs",
        Verdict::Proved(_) => "proved",
        Verdict::Tested(_) => "tested",
        Verdict::Unchecked(_) => "unchecked",
    }
}

pub fn side(side: Side) -> &'static str {
    match side {
        Side::Old => "old",
        Side::New => "new",
    }
}

pub fn place(error: &CompileError) -> String {
    match error.position {
        Some((line, column)) => format!("{}:{line}:{column}", error.path),
        None => error.path.clone(),
    }
}

pub fn formerly(name: &str) -> String {
    format!("(was {name})")
}

/// A problem with the whole project, such as a missing dependency, as on a terminal.
pub fn problem(summary: &str, command: Option<&str>, output: &str) -> String {
    let command = command.map(|command| format!("$ {command}"));
    let transcript = command
        .as_deref()
        .into_iter()
        .chain(output.trim_end().lines());
    transcript.fold(summary.to_owned(), |text, line| format!("{text}\n  {line}"))
}

/// `omitted` says what, such as `3 proved`.
pub fn left_out(omitted: &str) -> String {
    format!(
        "Left out for lack of room: {omitted}. `--format text` and `--format json` show everything."
    )
}

/// `3s` or `1.8s`.
pub fn seconds(duration: Duration) -> String {
    let tenths = format!("{:.1}", duration.as_secs_f64());
    format!("{}s", tenths.trim_end_matches(".0"))
}

/// `1 file` or `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
