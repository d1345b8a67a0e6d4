//! Phrases that the terminal, the JSON results and the editor share.

use std::time::Duration;

use samewise_check::{
    Change, Checked, CompileError, Finding, Hang, Method, Obstacle, Side, Unproved, Verdict,
};

pub const EXTREME: &str = "Only overflow, NaN, infinity or -0.0 showed the difference.";
pub const ACCEPTED: &str = "This change was accepted, so it fails nothing.";

/// Why a whole file, or part of it, has no verdicts.
#[derive(Debug, Clone, Copy)]
pub enum Failure<'a> {
    Compile(&'a [CompileError]),
    Lost(&'a str),
}

impl Failure<'_> {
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
                errors.iter().map(describe).collect::<Vec<_>>().join("\n")
            }
            Self::Lost(cause) => cause.to_owned(),
        }
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Compile(errors) if errors.iter().all(|error| error.side == Side::Old) => {
                "Compare with a version that compiles."
            }
            Self::Compile(_) => "Fix the compile error and check again.",
            Self::Lost(_) => "Check again. If it recurs, run `samewise doctor`.",
        }
    }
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

pub fn method(method: Method) -> &'static str {
    match method {
        Method::Normalisation => "normalisation",
        Method::Arithmetic => "arithmetic",
        Method::Induction => "induction",
    }
}

pub fn no_proof(checked: &Checked) -> String {
    checked
        .unproved
        .as_ref()
        .map_or("no proof was found".into(), Unproved::to_string)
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

/// `3s` or `1.8s`.
pub fn seconds(duration: Duration) -> String {
    let tenths = format!("{:.1}", duration.as_secs_f64());
    format!("{}s", tenths.trim_end_matches(".0"))
}

/// `1 file` or `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
