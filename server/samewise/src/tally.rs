//! What a run's findings add up to: its last line and its exit status.

use std::collections::BTreeMap;
use std::process::ExitCode;

use samewise_check::{Change, Side, Verdict};

use crate::args::Options;
use crate::output::wording::count;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Fine = 0,
    Changed = 1,
    CouldNotRun = 2,
    Undecided = 3,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// How much attention a change needs, most first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// It fails the run.
    Error,
    /// It would fail the run without `--allow-unchecked`.
    Warning,
    /// Behaviour may have changed, in a way that fails nothing.
    Note,
    Quiet,
}

/// How a change counts, worst first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Differs,
    Hangs,
    NoLongerHangs,
    Unchecked,
    Tested,
    Proved,
    Internal,
    Accepted,
    Added,
    Removed,
    Renamed,
}

impl Standing {
    pub fn of(change: &Change) -> Self {
        match change {
            Change::Added => Self::Added,
            Change::Removed => Self::Removed,
            Change::Renamed { .. } => Self::Renamed,
            Change::Checked(checked) if checked.accepted => Self::Accepted,
            Change::Checked(checked) if checked.internal => Self::Internal,
            Change::Checked(checked) => match &checked.verdict {
                Verdict::Differs(_) => Self::Differs,
                Verdict::Hangs(hang) if hang.side == Side::Old => Self::NoLongerHangs,
                Verdict::Hangs(_) => Self::Hangs,
                Verdict::Tested(_) => Self::Tested,
                Verdict::Proved(_) => Self::Proved,
                Verdict::Unchecked(_) => Self::Unchecked,
            },
        }
    }

    /// Whether it is a change of behaviour that nobody asked for.
    pub fn fails(self) -> bool {
        matches!(self, Self::Differs | Self::Hangs)
    }

    pub fn level(self, options: &Options) -> Level {
        match self {
            Self::Differs | Self::Hangs => Level::Error,
            Self::Unchecked if options.allow_unchecked => Level::Warning,
            Self::Unchecked => Level::Error,
            Self::Tested if options.require_proof => Level::Error,
            Self::NoLongerHangs | Self::Internal | Self::Accepted => Level::Note,
            Self::Tested | Self::Proved | Self::Added | Self::Removed | Self::Renamed => {
                Level::Quiet
            }
        }
    }

    pub fn word(self, functions: usize) -> &'static str {
        match (self, functions) {
            (Self::Differs, 1) => "differs",
            (Self::Differs, _) => "differ",
            (Self::Hangs, 1) => "hangs",
            (Self::Hangs, _) => "hang",
            (Self::NoLongerHangs, 1) => "no longer hangs",
            (Self::NoLongerHangs, _) => "no longer hang",
            (Self::Unchecked, _) => "unchecked",
            (Self::Tested, _) => "tested",
            (Self::Proved, _) => "proved",
            (Self::Internal, _) => "internal",
            (Self::Accepted, _) => "accepted",
            (Self::Added, _) => "added",
            (Self::Removed, _) => "removed",
            (Self::Renamed, _) => "renamed",
        }
    }
}

#[derive(Debug, Default)]
pub struct Tally {
    functions: BTreeMap<Standing, usize>,
    failed_files: usize,
}

impl Tally {
    pub fn add(&mut self, standing: Standing) {
        *self.functions.entry(standing).or_default() += 1;
    }

    /// A file that does not compile, or whose check was lost.
    pub fn add_failed_file(&mut self) {
        self.failed_files += 1;
    }

    pub fn status(&self, options: &Options) -> Status {
        let files = (self.failed_files > 0).then_some(&Standing::Unchecked);
        let mut standings = self.functions.keys().chain(files);
        if self.functions.keys().any(|standing| standing.fails()) {
            Status::Changed
        } else if standings.any(|standing| standing.level(options) == Level::Error) {
            Status::Undecided
        } else {
            Status::Fine
        }
    }

    /// `what` says what the functions did, such as `changed since HEAD`.
    pub fn summary(&self, what: &str) -> String {
        let mut clauses = Vec::new();
        if !self.functions.is_empty() {
            let total = count(self.functions.values().sum(), "function");
            let parts: Vec<String> = (self.functions.iter())
                .map(|(standing, &n)| format!("{n} {}", standing.word(n)))
                .collect();
            clauses.push(format!("{total} {what}: {}", parts.join(", ")));
        }
        if self.failed_files > 0 {
            let files = count(self.failed_files, "file");
            clauses.push(format!("{files} could not be checked in full"));
        }
        if clauses.is_empty() {
            format!("No function {what}")
        } else {
            clauses.join("; ")
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::Standing::*;
    use super::*;
    use crate::args::Args;

    fn tally(standings: &[Standing]) -> Tally {
        let mut tally = Tally::default();
        standings.iter().for_each(|&standing| tally.add(standing));
        tally
    }

    fn status(tally: &Tally, flags: &[&str]) -> u8 {
        let args = Args::parse_from([&["samewise", "check"], flags].concat());
        tally.status(&args.options) as u8
    }

    #[test]
    fn exit_statuses() {
        let (allow, require) = ("--allow-unchecked", "--require-proof");
        let harmless = [NoLongerHangs, Accepted, Added, Removed, Renamed];
        let cases: [(&[Standing], &[&str], u8); 9] = [
            (&[], &[require], 0),
            (&harmless, &[require], 0),
            (&[Tested], &[], 0),
            (&[Tested], &[require], 3),
            (&[Tested], &[require, allow], 3),
            (&[Tested, Unchecked], &[], 3),
            (&[Tested, Unchecked], &[allow], 0),
            (&[Unchecked, Differs], &[], 1),
            (&[Unchecked, Hangs], &[allow], 1),
        ];
        for (standings, flags, expected) in cases {
            assert_eq!(
                status(&tally(standings), flags),
                expected,
                "{standings:?} {flags:?}"
            );
        }
    }

    #[test]
    fn a_failed_file_counts_as_unchecked() {
        let mut tally = Tally::default();
        tally.add_failed_file();
        assert_eq!(status(&tally, &[]), 3);
        assert_eq!(status(&tally, &["--allow-unchecked"]), 0);
        assert_eq!(
            tally.summary("changed"),
            "1 file could not be checked in full"
        );
    }

    #[test]
    fn summaries() {
        assert_eq!(
            tally(&[]).summary("changed since HEAD"),
            "No function changed since HEAD"
        );
        assert_eq!(
            tally(&[Added, Tested, Differs, Hangs, Differs]).summary("changed"),
            "5 functions changed: 2 differ, 1 hangs, 1 tested, 1 added"
        );
    }
}
