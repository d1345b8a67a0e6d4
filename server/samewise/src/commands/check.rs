//! `samewise check`: the work tree, or the index, against a commit.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Context;
use samewise_check::{Error, Report, Request};

use super::liquid::Liquid;
use super::reporter::Reporter;
use crate::args::Options;
use crate::interrupt;
use crate::pool::{self, Worker};
use crate::project::accepted::AcceptedFile;
use crate::project::changes::{ChangedFile, Changes, Query};
use crate::project::config::Config;
use crate::project::git::Repository;
use crate::tally::Status;

pub fn run(
    paths: &[PathBuf],
    base: &str,
    staged: bool,
    options: &Options,
) -> anyhow::Result<Status> {
    let mut reporter = Reporter::new(options)?;
    let repository = current_repository()?;
    let liquid = &Liquid::new(&options.liquid, Some(&repository.root))?;
    let accepted = AcceptedFile::read(&repository.root)?.changes();
    let config = &Config::read(&repository.root, options.budget)?;
    let mut workplaces = options.workplaces(&repository.root);
    let query = Query {
        base,
        staged,
        paths,
        config,
    };
    let changes = Changes::find(&repository, &query, &mut workplaces, &interrupt::cancel()?)?;
    for (folder, workplace) in &changes.projects {
        reporter.project(folder, &workplace.setup);
    }
    for (path, reason) in &changes.unread {
        reporter.file(
            &path.to_string_lossy(),
            "",
            Err(Error::Unfit(reason.to_string())),
        )?;
    }
    pool::run(
        &changes.files,
        options.jobs(changes.most_modules()),
        |worker, file| check_file(worker, liquid, file, config, &accepted),
        |ChangedFile { file, .. }, result| {
            reporter.file(&file.path.to_string_lossy(), &file.text(), result)
        },
    )?;
    reporter.finish(&format!("changed since {base}"))
}

pub(super) fn current_repository() -> anyhow::Result<Repository> {
    Repository::around(&std::env::current_dir().context("cannot find the current folder")?)
}

pub(super) fn check_file(
    worker: &mut Worker,
    liquid: &Liquid,
    changed: &ChangedFile,
    config: &Config,
    accepted: &HashSet<String>,
) -> Result<Report, Error> {
    let (old, new) = (changed.old.clone(), changed.new.clone());
    let mut request = Request {
        rules: config.rules.clone(),
        accepted: accepted.clone(),
        ..Request::new(old, new, changed.workplace.clone(), config.budget)
    };
    let label = changed.file.path.to_string_lossy();
    let mut report = liquid.check(worker, &label, &request)?;
    report
        .findings
        .retain(|it| !changed.moves.departed.contains(&it.function));
    for arrival in &changed.moves.arrivals {
        request.old = arrival.from.clone();
        arrival.explain(&mut report, liquid.check(worker, &label, &request)?);
    }
    Ok(report)
}
