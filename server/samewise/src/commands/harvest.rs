//! `samewise harvest`: commits into the store.

use std::collections::BTreeMap;

use anyhow::Context;
use samewise_curate::Omission;
use samewise_store::Added;
use serde_json::json;

use super::check::current_repository;
use crate::args::Options;
use crate::harvest::Harvest;
use crate::output::wording::count;
use crate::output::{print, tell};
use crate::tally::Status;
use crate::{json_lines, pool};

/// With no range, it takes the commits that were made in this work tree.
pub fn run(range: Option<&str>, options: &Options) -> anyhow::Result<Status> {
    let repository = current_repository()?;
    let harvest = Harvest::open(&repository, options.budget)?.context(
        "harvesting is turned off here, by `samewise.harvest` in git's settings or `harvest` in samewise.toml",
    )?;
    let mut commits =
        range.map_or_else(|| repository.own_commits(), |it| repository.history(it))?;
    let (total, mut mined) = (commits.len(), harvest.store().mined(&harvest.name())?);
    commits.retain(|it| mined.insert(it.clone()));
    let (mut added, mut left_out) = (Added::default(), BTreeMap::<_, usize>::new());
    pool::run(
        &commits,
        options.jobs(1),
        |worker, commit| worker.with_tools(&commit[..12], |tools| harvest.commit(tools, commit)),
        |commit, gathered| {
            let gathered = gathered.with_context(|| format!("in commit {commit}"))?;
            added += harvest.keep(&gathered.batch)?;
            for (function, omission) in gathered.omissions {
                let remark = format!("`{function}` in {} is left out: {omission}", &commit[..12]);
                match omission {
                    Omission::Credential => tell(&remark),
                    _ => tracing::info!("{remark}"),
                }
                *left_out.entry(kind(&omission)).or_default() += 1;
            }
            Ok(())
        },
    )?;
    let earlier = total - commits.len();
    print(&if options.json() {
        json_lines::format(
            &json!({"commits": commits.len(), "earlier": earlier, "added": added, "left_out": left_out}),
        )
    } else {
        let earlier = (earlier > 0).then(|| format!(" ({earlier} harvested before)"));
        let left_out = left_out
            .iter()
            .map(|(kind, count)| format!("\n  left out as {kind}: {count}"));
        format!(
            "{}{}: {} and {} added{}",
            count(commits.len(), "commit"),
            earlier.unwrap_or_default(),
            count(added.pairs, "pair"),
            count(added.programs, "program"),
            left_out.collect::<String>()
        )
    })?;
    Ok(Status::Fine)
}

fn kind(omission: &Omission) -> &'static str {
    match omission {
        Omission::Credential => "secret",
        Omission::Ignored => "ignored",
        Omission::Alike => "unchanged",
        Omission::Unfit(_) => "not self-contained",
    }
}
