//! `corpus import`.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::ensure;
use samewise_check::{Workplace, sandbox_warning};
use samewise_curate::{Curator, Omission, Texts};
use samewise_store::{Added, Batch, Label, Origin, Sighting, Store};
use serde::Serialize;

use super::rows::{self, Content, Row, Rows};
use super::{hub, say};
use crate::args::Options;
use crate::commands::reported_name;
use crate::output::tell;
use crate::output::wording::count;
use crate::project::files;
use crate::{harvest, pool};

/// Each transaction waits for the disk.
const ROWS_PER_TRANSACTION: usize = 100;

#[derive(Default, Serialize)]
struct Totals {
    /// The rows that were read, by tier or label, or as `malformed` or `withheld`.
    rows: BTreeMap<&'static str, usize>,
    added: Added,
}

pub fn run(store: &mut Store, source: &str, options: &Options) -> anyhow::Result<()> {
    ensure!(
        sandbox_warning().is_none(),
        "importing runs other people's code, so it needs the sandbox"
    );
    let (path, mut totals) = (Path::new(source), Totals::default());
    match hub::name(source).filter(|_| !path.exists()) {
        Some(name) => {
            let folder = tempfile::tempdir()?;
            let dataset = hub::download(name, folder.path())?;
            let origin = Origin {
                repository: format!("hf:{name}"),
                commit: Some(dataset.revision),
                licence: dataset.licence,
                ..Origin::default()
            };
            for (file, path) in &dataset.files {
                import(store, rows::of(path, file)?, &origin, &mut totals, options)?;
            }
        }
        None => {
            ensure!(
                path.exists(),
                "{source}: no such file or folder. For a dataset on Hugging Face, write hf:OWNER/NAME"
            );
            let origin = Origin {
                repository: harvest::name_of(&files::resolve(&std::path::absolute(path)?)),
                ..Origin::default()
            };
            let name = path
                .file_name()
                .unwrap_or(path.as_os_str())
                .to_string_lossy();
            import(store, rows::of(path, &name)?, &origin, &mut totals, options)?;
        }
    }
    let Totals { rows, added } = &totals;
    ensure!(
        rows.keys().any(|it| *it != "malformed"),
        "{source} has no program or pair to import"
    );
    say(options, &totals, || {
        let parts = Vec::from_iter(rows.iter().map(|(kind, count)| format!("{count} {kind}")));
        vec![
            format!(
                "{} read: {}",
                rows.values().sum::<usize>(),
                parts.join(", ")
            ),
            format!(
                "{} and {} added",
                count(added.pairs, "pair"),
                count(added.programs, "program")
            ),
        ]
    })
}

fn import(
    store: &mut Store,
    mut rows: Rows,
    source: &Origin,
    totals: &mut Totals,
    options: &Options,
) -> anyhow::Result<()> {
    let (workplace, mut waiting) = (Workplace::plain()?, Batch::default());
    loop {
        let some = Vec::from_iter(rows.by_ref().take(pool::MOST_ITEMS));
        if some.is_empty() {
            return Ok(());
        }
        let result = pool::run(
            &some,
            options.jobs(1),
            |worker, row| {
                worker.with_tools(&row.place, |it| {
                    curate(it.curator(&workplace, options.budget()), row, source)
                })
            },
            |Row { place, .. }, outcome| {
                let (kind, remark) = match outcome? {
                    Ok(batch) => {
                        let program = batch.programs.first().map(|it| &it.item);
                        let summary = match batch.pairs.first() {
                            Some(pair) => Some((Label::name_of(pair.item.label), None)),
                            None => program.map(|it| (it.tier.name(), it.reason.clone())),
                        };
                        waiting.append(batch);
                        summary.expect("a row gives a pair or a program")
                    }
                    Err((kind, reason)) => (kind, Some(reason)),
                };
                remark.inspect(|it| tell(&format!("{place} is {kind}: {it}")));
                *totals.rows.entry(kind).or_default() += 1;
                if waiting.size() >= ROWS_PER_TRANSACTION {
                    totals.added += store.add(&std::mem::take(&mut waiting))?;
                }
                Ok(())
            },
        );
        // Even when interrupted, what was done is kept.
        totals.added += store.add(&std::mem::take(&mut waiting))?;
        result?;
    }
}

/// `Err` has a word for what became of the row, and why.
fn curate(
    mut curator: Curator,
    row: &Row,
    source: &Origin,
) -> anyhow::Result<Result<Batch, (&'static str, String)>> {
    let origin = Origin {
        path: row.place.clone(),
        licence: row.licence.clone().or(source.licence.clone()),
        ..source.clone()
    };
    let curated = match &row.content {
        Err(cause) => return Ok(Err(("malformed", format!("{cause:#}")))),
        Ok(Content::Program {
            code,
            name,
            is_named,
        }) => {
            let name = name.as_deref().map(reported_name);
            curator
                .filter(code, name.as_deref(), *is_named)?
                .map(|item| Batch {
                    programs: vec![Sighting {
                        item,
                        origins: vec![origin],
                    }],
                    ..Batch::default()
                })
        }
        Ok(Content::Pair { entry, old, new }) => {
            // Unrelated rows may share an entry's name, so only their text relates them.
            let texts = Texts {
                entry: &reported_name(entry),
                old,
                new,
                place: old,
                origin: &origin,
            };
            curator.label(&texts, &|_| false)?
        }
    };
    Ok(curated.map_err(|it| {
        (
            if it == Omission::Credential {
                "withheld"
            } else {
                "left out"
            },
            it.to_string(),
        )
    }))
}
