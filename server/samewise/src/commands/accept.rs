//! `samewise accept`: record that a change of behaviour is intended.

use std::collections::HashSet;

use anyhow::bail;
use samewise_check::{Change, Finding, Report};

use super::check::{check_file, current_repository};
use super::liquid::Liquid;
use super::reported_name;
use crate::args::Options;
use crate::harvest::Harvest;
use crate::output::wording::{Disagreement, Failure};
use crate::output::{print, printable, tell};
use crate::pool::Worker;
use crate::project::accepted::{Acceptance, AcceptedFile, BUDGET_FOR_ACCEPTING, FILE_NAME};
use crate::project::changes::{Changes, Query};
use crate::project::config::Config;
use crate::project::git::Repository;
use crate::tally::Status;
use crate::{interrupt, json_lines, pool};

pub fn run(names: &[String], base: &str, options: &Options) -> anyhow::Result<Status> {
    let repository = current_repository()?;
    // A damaged file should be reported before the slow part.
    AcceptedFile::read(&repository.root)?;
    let config = &Config::read(
        &repository.root,
        options.budget.or(Some(BUDGET_FOR_ACCEPTING)),
    )?;
    let mut workplaces = options.workplaces(&repository.root);
    let query = Query {
        base,
        staged: false,
        paths: &[],
        config,
    };
    let changes = Changes::find(&repository, &query, &mut workplaces, &interrupt::cancel()?)?;
    let findings = find(&changes, config, options)?;

    let names: Vec<String> = names.iter().map(|name| reported_name(name)).collect();
    let acceptances: Vec<Acceptance> = (findings.iter())
        .filter(|(_, finding)| names.iter().any(|name| is_named(&finding.function, name)))
        .filter_map(|(file, finding)| acceptance(file, finding))
        .collect();
    for name in &names {
        if !acceptances
            .iter()
            .any(|acceptance| is_named(&acceptance.function, name))
        {
            bail!("{}\nNothing was accepted.", why_not(name, base, &findings));
        }
    }

    let mut accepted = AcceptedFile::read(&repository.root)?;
    acceptances
        .iter()
        .for_each(|acceptance| accepted.add(acceptance));
    accepted.write()?;

    for acceptance in &acceptances {
        let Acceptance { function, file, .. } = acceptance;
        print(&if options.json() {
            json_lines::format(acceptance)
        } else {
            printable(&format!("accepted   {function}  {file}"))
        })?;
    }
    if !options.json() {
        print(&format!("\nCommit {FILE_NAME} with the change."))?;
    }
    if let Err(error) = harvest(&repository, &changes, &acceptances, options) {
        tell(&format!(
            "the change is accepted, but was not harvested: {error:#}"
        ));
    }
    Ok(Status::Fine)
}

fn harvest(
    repository: &Repository,
    changes: &Changes,
    acceptances: &[Acceptance],
    options: &Options,
) -> anyhow::Result<()> {
    let Some(harvest) = Harvest::open(repository, options.budget)? else {
        return Ok(());
    };
    harvest.notice()?.inspect(|it| tell(it));
    let work = |worker: &mut Worker, Acceptance { function, file, .. }: &Acceptance| {
        let changed = changes
            .files
            .iter()
            .find(|it| it.file.path.to_string_lossy() == *file);
        let changed = changed.expect("its finding came from one");
        worker.with_tools(file, |it| {
            harvest.accepted(it, [&changed.old, &changed.new], function)
        })
    };
    pool::run(acceptances, options.jobs(1), work, |_, it| {
        harvest.keep(&it?.batch).map(drop)
    })
}

/// Every changed function, with its file.
fn find(
    changes: &Changes,
    config: &Config,
    options: &Options,
) -> anyhow::Result<Vec<(String, Finding)>> {
    let mut all = Vec::new();
    let liquid = Liquid::new(&options.liquid, None)?;
    pool::run(
        &changes.files,
        options.jobs(changes.most_modules()),
        |worker, file| check_file(worker, &liquid, file, config, &HashSet::new()),
        |changed, result| {
            let file = changed.file.path.to_string_lossy().into_owned();
            let warn = |failure: Failure| tell(&format!("{file}: {}", failure.reason()));
            match result {
                Ok(Report { findings, errors }) => {
                    if !errors.is_empty() {
                        warn(Failure::Compile(&errors));
                    }
                    all.extend(findings.into_iter().map(|finding| (file.clone(), finding)));
                }
                Err(error) => warn(Failure::of(&error).ok_or(error.clone())?),
            }
            Ok(())
        },
    )?;
    Ok(all)
}

/// A method's bare name stands for all its instances.
fn is_named(function: &str, name: &str) -> bool {
    function
        .strip_prefix(name)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with(" @"))
}

fn acceptance(file: &str, finding: &Finding) -> Option<Acceptance> {
    let Change::Checked(checked) = &finding.change else {
        return None;
    };
    let call = Disagreement::of(&checked.verdict).map(|found| found.call);
    Some(Acceptance::new(&finding.function, file, &checked.id, call))
}

fn why_not(name: &str, base: &str, findings: &[(String, Finding)]) -> String {
    if findings
        .iter()
        .any(|(_, finding)| is_named(&finding.function, name))
    {
        return format!("`{name}` was only added, removed or renamed, which fails nothing.");
    }
    let changed: Vec<&str> = (findings.iter())
        .filter(|(_, finding)| matches!(finding.change, Change::Checked(_)))
        .map(|(_, finding)| finding.function.as_str())
        .collect();
    let unknown = format!("found no change to a function named `{name}` since {base}.");
    if changed.is_empty() {
        return unknown;
    }
    format!("{unknown}\nThese changed: {}.", changed.join(", "))
}
