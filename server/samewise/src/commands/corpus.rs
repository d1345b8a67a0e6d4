//! `samewise corpus`: what is in the store, and what goes in and out of it.

mod args;
mod export;
mod hub;
mod import;
mod inspect;
mod rows;
mod verify;

use std::path::Path;

use anyhow::{Context, bail, ensure};
use samewise_check::store_folder;
use samewise_store::{FILE_NAME, Item, Store};
use serde::Serialize;

pub use self::args::CorpusCommand;
use crate::args::Options;
use crate::output::wording::count;
use crate::output::{print, printable, tell};
use crate::project::files;
use crate::project::git::Repository;
use crate::tally::Status;
use crate::{harvest, json_lines};

/// A shorter prefix would too easily name something else.
const SHORTEST_ID: usize = 4;

pub fn run(command: &CorpusCommand, options: &Options) -> anyhow::Result<Status> {
    let store = &mut Store::open(&store_folder()?)?;
    match command {
        CorpusCommand::Import { source } => import::run(store, source, options)?,
        CorpusCommand::Stats => inspect::stats(store, options)?,
        CorpusCommand::List(listing) => inspect::list(store, listing, options)?,
        CorpusCommand::Show { id } => inspect::show(&find(store, id)?, options)?,
        CorpusCommand::Verify { ids } => return verify::run(store, ids, options),
        CorpusCommand::Export(exporting) => export::run(store, exporting, options)?,
        CorpusCommand::Forget { ids, repository } => {
            let forgotten = match repository {
                Some(name) => store.forget_repository(&stored_names(store, name)?)?,
                None => {
                    let found = ids.iter().map(|it| Ok(find(store, it)?.id().to_owned()));
                    store.forget(&found.collect::<anyhow::Result<Vec<_>>>()?)?
                }
            };
            report(
                options,
                &forgotten,
                [forgotten.pairs, forgotten.programs],
                "erased",
            )?;
            if !forgotten.sharing.is_empty() {
                tell(&format!(
                    "these pairs stay, and hold a version that was erased: {}",
                    forgotten.sharing.join(" ")
                ));
            }
        }
        CorpusCommand::Merge { other } => {
            let places = [
                other.clone(),
                other.join(FILE_NAME),
                other.join("store").join(FILE_NAME),
            ];
            let file = places.iter().find(|it| it.is_file());
            let added = store.merge(
                file.with_context(|| format!("there is no store at {}", other.display()))?,
            )?;
            report(options, &added, [added.pairs, added.programs], "added")?;
        }
    }
    Ok(Status::Fine)
}

fn report(
    options: &Options,
    json: &impl Serialize,
    [pairs, programs]: [usize; 2],
    what: &str,
) -> anyhow::Result<()> {
    say(options, json, || {
        vec![format!(
            "{} and {} {what}",
            count(pairs, "pair"),
            count(programs, "program")
        )]
    })
}

fn say(
    options: &Options,
    json: &impl Serialize,
    lines: impl FnOnce() -> Vec<String>,
) -> anyhow::Result<()> {
    print(&match options.json() {
        true => json_lines::format(json),
        false => Vec::from_iter(lines().iter().map(|it| printable(it))).join("\n"),
    })
}

fn find(store: &Store, id: &str) -> anyhow::Result<Item> {
    ensure!(
        id.len() >= SHORTEST_ID,
        "give at least {SHORTEST_ID} characters of an id, not `{id}`"
    );
    match <[_; 1]>::try_from(store.find(id)?) {
        Ok([only]) => Ok(only),
        Err(found) if found.is_empty() => bail!("nothing in the store has the id `{id}`"),
        Err(_) => bail!("several ids start with `{id}`. Give more of it"),
    }
}

/// Given as `corpus stats` prints it, or as any path into one of the repository's work trees.
fn stored_names(store: &Store, given: &str) -> anyhow::Result<Vec<String>> {
    let known = store.statistics()?.repositories;
    let path = files::resolve(&std::path::absolute(Path::new(given))?);
    let repository = Repository::around(&path).ok();
    let mut own = [given.to_owned(), harvest::name_of(&path)].into_iter();
    // What was imported from inside a repository is a source of its own.
    let is_root = repository.as_ref().is_some_and(|it| it.root == path);
    let mut names = match own.find(|it| known.contains_key(it)).filter(|_| !is_root) {
        Some(name) => vec![name],
        None => {
            let trees = repository.map_or(Ok(vec![]), |it| it.work_trees())?;
            Vec::from_iter(trees.iter().map(|it| harvest::name_of(&files::resolve(it))))
        }
    };
    names.retain(|it| known.contains_key(it));
    ensure!(
        !names.is_empty(),
        "nothing in the store is from {given}. `samewise corpus stats` lists the sources"
    );
    Ok(names)
}
