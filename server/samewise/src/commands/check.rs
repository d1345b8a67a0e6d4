//! `samewise check`: the work tree against a commit.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use samewise_check::{Error, Purpose, Report, Request};

use super::reporter::Reporter;
use crate::args::Options;
use crate::pool::{self, Worker};
use crate::project::accepted::AcceptedFile;
use crate::project::changes::{ChangedFile, Changes};
use crate::project::git::Repository;
use crate::tally::Status;

pub fn run(paths: &[PathBuf], base: &str, options: &Options) -> anyhow::Result<Status> {
    let mut reporter = Reporter::new(options);
    let repository = current_repository()?;
    let accepted = AcceptedFile::read(&repository.root)?.changes();
    let changes = Changes::find(&repository, base, paths)?;
    pool::run(
        &changes.files,
        options.jobs(),
        |worker, file| check_file(worker, &changes, file, options.budget(), &accepted),
        |file, result| reporter.file(&file.new.path.to_string_lossy(), &file.new.text, result),
    )?;
    reporter.finish(&format!("changed since {base}"))
}

pub(super) fn current_repository() -> anyhow::Result<Repository> {
    Repository::around(&std::env::current_dir().context("cannot find the current folder")?)
}

pub(super) fn check_file(
    worker: &mut Worker,
    changes: &Changes,
    file: &ChangedFile,
    budget: Duration,
    accepted: &HashSet<String>,
) -> Result<Report, Error> {
    let (old, new) = changes.versions(file);
    let accepted = accepted.clone();
    let request = Request {
        old,
        new,
        function: None,
        budget,
        accepted,
        purpose: Purpose::Report,
    };
    worker.check(&file.new.path.to_string_lossy(), &request)
}
