//! Sends what `check` and `diff` find to standard output and to the report files.

use std::mem::take;
use std::path::Path;
use std::time::Instant;

use samewise_check::{CompileError, Error, Report};
use samewise_setup::{Problem, Setup};

use crate::args::{Format, Options};
use crate::json_lines;
use crate::output::entry::{Entry, Run};
use crate::output::files::ReportFiles;
use crate::output::json::JsonResult;
use crate::output::wording::{self, Failure};
use crate::output::{github, markdown, print, printable, sarif, tell, terminal};
use crate::tally::{Standing, Status};

pub struct Reporter<'a> {
    options: &'a Options,
    files: ReportFiles,
    run: Run,
    shown: Vec<CompileError>,
    started: Instant,
}

impl<'a> Reporter<'a> {
    /// Fails if a report file cannot be written, so call it before the checks.
    pub fn new(options: &'a Options) -> anyhow::Result<Self> {
        Ok(Self {
            options,
            files: ReportFiles::open(options)?,
            run: Run::default(),
            shown: vec![],
            started: Instant::now(),
        })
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
            Err(Error::Compile(errors)) if !self.is_repeated(file, &errors) => Report {
                findings: Vec::new(),
                errors,
            },
            Err(Error::Compile(errors)) => {
                return self.failure(file, source, Failure::Import(&errors[0]), false);
            }
            Err(error) => {
                return self.failure(
                    file,
                    source,
                    Failure::of(&error).ok_or(error.clone())?,
                    false,
                );
            }
        };
        if !errors.is_empty() {
            let carried = findings.iter().any(wording::does_not_compile);
            self.failure(file, source, Failure::Compile(&errors), carried)?;
            self.shown.extend(errors.iter().cloned());
        }
        for finding in &findings {
            self.run.tally.add(Standing::of(&finding.change));
            self.record(
                Entry::of_finding(file, source, finding, self.options),
                || terminal::finding(file, source, finding),
                || Some(JsonResult::of_finding(file, finding, &errors)),
            )?;
        }
        Ok(())
    }

    /// Whether the errors are another file's, and have been shown.
    fn is_repeated(&self, file: &str, errors: &[CompileError]) -> bool {
        errors
            .iter()
            .all(|it| it.path != file && self.shown.contains(it))
    }

    /// Says how a project's compiler and packages were found.
    pub fn project(&mut self, folder: &Path, setup: &Setup) {
        tell(&wording::setup(folder, setup));
        for Problem {
            summary,
            command,
            output,
        } in &setup.problems
        {
            self.problem(summary, command.as_deref(), output);
        }
    }

    /// Reports a problem with the whole project, such as a missing dependency, with the command
    /// that failed and its output. It changes no exit status, and a repeat is ignored.
    fn problem(&mut self, summary: &str, command: Option<&str>, output: &str) {
        let problem = wording::problem(summary, command, output);
        if self.run.problems.contains(&problem) {
            return;
        }
        tell(&problem);
        if self.options.format() == Format::Github {
            // If standard output is broken, the summary line will fail too.
            let _ = print(&github::problem(&problem));
        }
        self.run.problems.push(problem);
    }

    /// `what` says what the functions did, such as `changed since HEAD`.
    pub fn finish(mut self, what: &str) -> anyhow::Result<Status> {
        let status = self.run.tally.status(self.options);
        take(&mut self.files).write(&self.run, what, status)?;
        match self.options.format() {
            Format::Text | Format::Github => {
                let summary = printable(&self.run.tally.summary(what));
                let time = wording::seconds(self.started.elapsed());
                print(&format!("{summary} ({time})"))?;
            }
            Format::Sarif => print(&sarif::log(&self.run, status))?,
            Format::Markdown => print(&markdown::summary(&self.run, what, status))?,
            _ => {}
        }
        Ok(status)
    }

    /// A failure that is `carried` by a function's result needs no JSON result of its own.
    fn failure(
        &mut self,
        file: &str,
        source: &str,
        failure: Failure,
        carried: bool,
    ) -> anyhow::Result<()> {
        self.run.tally.add_failed_file();
        if !matches!(self.options.format(), Format::Text | Format::Github) {
            tell(&format!("{file}: {}", failure.reason()));
        }
        self.record(
            Entry::of_failure(file, source, failure, self.options),
            || terminal::failure(file, failure),
            || (!carried).then(|| JsonResult::of_failure(file, failure)),
        )
    }

    fn record(
        &mut self,
        entry: Entry,
        text: impl FnOnce() -> String,
        json: impl FnOnce() -> Option<JsonResult>,
    ) -> anyhow::Result<()> {
        let shown_now = match self.options.format() {
            Format::Text => Some(text()),
            Format::Json => json().map(|result| json_lines::format(&result)),
            Format::Github => Some(github::annotation(&entry).unwrap_or_else(text)),
            _ => None,
        };
        self.run.entries.push(entry);
        shown_now.map_or(Ok(()), |shown| print(&shown))
    }
}

/// A run that ends early says so in its files, where emptiness could be taken for success.
impl Drop for Reporter<'_> {
    fn drop(&mut self) {
        // The error that ended the run is the one to report.
        let _ = take(&mut self.files).write(&self.run, "", Status::CouldNotRun);
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use clap::Parser;
    use serde_json::{Value, json};

    use super::*;
    use crate::args::Args;

    #[test]
    fn a_problem_is_reported_once_and_fails_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let [sarif, summary] = ["out.sarif", "out.md"].map(|name| folder.path().join(name));
        let mut options = Args::parse_from(["samewise", "check", "--json"]).options;
        (options.sarif, options.summary) = (Some(sarif.clone()), Some(summary.clone()));
        let mut reporter = Reporter::new(&options).unwrap();
        for _ in 0..2 {
            reporter.problem("aeson is not built", Some("cabal build"), "no aeson\n");
        }
        assert_eq!(reporter.finish("changed").unwrap(), Status::Fine);

        let log: Value = serde_json::from_slice(&fs::read(sarif).unwrap()).unwrap();
        let text = "aeson is not built\n  $ cabal build\n  no aeson";
        assert_eq!(
            log["runs"][0]["invocations"][0]["toolExecutionNotifications"],
            json!([{"level": "warning", "message": {"text": text}}])
        );
        insta::assert_snapshot!(fs::read_to_string(summary).unwrap(), @r"
        ### samewise: passed

        No function changed.

        **problem with the project**

            aeson is not built
              $ cabal build
              no aeson
        ");
    }
}
