//! `samewise doctor`: what was found, what is missing and how to get it.

use std::path::Path;

use samewise_check::{Examination, Health, examine};
use serde::Serialize;

use crate::args::Options;
use crate::output::{print, printable};
use crate::project::git;
use crate::tally::Status;
use crate::{interrupt, json_lines, pool};

#[derive(Serialize)]
struct JsonExamination<'a> {
    subject: &'a str,
    health: &'a str,
    detail: &'a str,
}

pub fn run(options: &Options) -> anyhow::Result<Status> {
    let mut examinations = Vec::new();
    let here = std::env::current_dir().unwrap_or_default().join("any");
    let root = samewise_setup::Setup::root_of(&here, Path::new("/"));
    let cancel = interrupt::cancel()?;
    let project = (root.as_ref()).and_then(|it| options.workplaces(it).at(&root, &cancel).ok());
    // The pool gives the trial check its stack and its progress line.
    pool::run(
        &["a trial module"],
        1,
        |worker, label| {
            examine(project.as_deref(), worker.cancel, &mut |progress| {
                worker.meter().show(label, &progress)
            })
        },
        |_, found| {
            examinations = found;
            Ok(())
        },
    )?;
    examinations.push(examine_git());

    let width = examinations
        .iter()
        .map(|found| found.subject.len())
        .max()
        .unwrap_or(0);
    for Examination {
        subject,
        health,
        detail,
    } in &examinations
    {
        let health = match health {
            Health::Good => "good",
            Health::Limited => "limited",
            Health::Broken => "broken",
        };
        print(&if options.json() {
            json_lines::format(&JsonExamination {
                subject,
                health,
                detail,
            })
        } else {
            let heading = format!("{health:8} {subject:width$}  ");
            let lines: Vec<String> = detail.lines().map(printable).collect();
            format!(
                "{heading}{}",
                lines.join(&format!("\n{}", " ".repeat(heading.len())))
            )
        })?;
    }
    let broken = examinations
        .iter()
        .any(|found| found.health == Health::Broken);
    Ok(if broken {
        Status::CouldNotRun
    } else {
        Status::Fine
    })
}

fn examine_git() -> Examination {
    let (health, detail) = match git::version() {
        Ok(version) => (Health::Good, version),
        Err(error) => (
            Health::Limited,
            format!("{error}\nWithout it, check and accept cannot run."),
        ),
    };
    Examination {
        subject: "git",
        health,
        detail,
    }
}
