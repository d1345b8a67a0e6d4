//! Prints what `check` and `diff` find, file by file, and keeps the tally.

use std::time::Instant;

use samewise_check::{Error, Report};

use crate::args::Options;
use crate::json_lines;
use crate::output::json::JsonResult;
use crate::output::wording::{self, Failure};
use crate::output::{print, printable, tell, terminal};
use crate::tally::{Standing, Status, Tally};

pub struct Reporter<'a> {
    options: &'a Options,
    tally: Tally,
    started: Instant,
}

impl<'a> Reporter<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self {
            options,
            tally: Tally::default(),
            started: Instant::now(),
        }
    }

    /// `source` is the new version's text. Fails if no later file could be checked either.
    pub fn file(
        &mut self,
        file: &str,
        source: &str,
        result: Result<Report, Error>,
    ) -> anyhow::Result<()> {
        let Report { findings, errors } = match result {
            Ok(report) => report,
            Err(Error::Compile(errors)) => Report {
                findings: Vec::new(),
                errors,
            },
            Err(Error::Lost(cause)) => return self.failure(file, Failure::Lost(&cause), false),
            Err(error) => return Err(error.into()),
        };
        if !errors.is_empty() {
            let carried = findings.iter().any(wording::does_not_compile);
            self.failure(file, Failure::Compile(&errors), carried)?;
        }
        for finding in &findings {
            self.tally.add(Standing::of(&finding.change));
            print(&if self.options.json {
                json_lines::format(&JsonResult::of_finding(file, finding, &errors))
            } else {
                terminal::finding(file, source, finding)
            })?;
        }
        Ok(())
    }

    /// `what` says what the functions did, such as `changed since HEAD`.
    pub fn finish(self, what: &str) -> anyhow::Result<Status> {
        if !self.options.json {
            let summary = printable(&self.tally.summary(what));
            print(&format!(
                "{summary} ({})",
                wording::seconds(self.started.elapsed())
            ))?;
        }
        Ok(self.tally.status(self.options))
    }

    /// A failure that is `carried` by a function's result needs no JSON result of its own.
    fn failure(&mut self, file: &str, failure: Failure, carried: bool) -> anyhow::Result<()> {
        self.tally.add_failed_file();
        if !self.options.json {
            return print(&terminal::failure(file, failure));
        }
        tell(&format!("{file}: {}", failure.reason()));
        if carried {
            return Ok(());
        }
        print(&json_lines::format(&JsonResult::of_failure(file, failure)))
    }
}
