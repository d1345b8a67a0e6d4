//! `corpus export`. A file appears only once it is whole.

use std::fs;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use samewise_store::{Balance, Error, Export, Format, Split, Store};
use tempfile::NamedTempFile;

use super::args::Exporting;
use super::say;
use crate::args::Options;
use crate::output::{ClosedPipe, tell};
use crate::project::files;

pub fn run(store: &Store, exporting: &Exporting, options: &Options) -> anyhow::Result<()> {
    let export = Export {
        format: options.data_format(),
        is_unlabelled: exporting.unlabelled,
    };
    ensure!(
        !export.is_unlabelled || matches!(export.format, Format::Pairs | Format::Parquet),
        "a pair with no label has no answer to train on. Give --format pairs or parquet"
    );
    let is_wanted = |it: &Split| {
        exporting
            .split
            .as_ref()
            .is_none_or(|name| name == it.name())
    };
    let splits = Vec::from_iter(Split::ALL.into_iter().filter(is_wanted));
    let output = exporting
        .output
        .as_deref()
        .filter(|it| *it != Path::new("-"));
    let folder =
        output.filter(|it| it.is_dir() || it.as_os_str().as_encoded_bytes().ends_with(b"/"));
    let beside = folder
        .map(|it| it.join("README.md"))
        .or(output.map(|it| it.with_extension("card.md")));
    let card = exporting.card.clone().or(beside);
    let own_folder = files::resolve(&samewise_check::store_folder()?);
    for path in output.into_iter().chain(card.as_deref()) {
        let is_inside = target_of(path)?.starts_with(&own_folder);
        ensure!(
            !is_inside,
            "{} is in the store's own folder. Export to another",
            path.display()
        );
    }
    if let Some(card) = &card {
        let is_ours = files::read(card).map_or(true, |it| it.contains(Export::CARD_MARK));
        ensure!(
            is_ours,
            "{} is no dataset card of samewise's. Name another with --card",
            card.display()
        );
    }
    let places = match (folder, output) {
        (Some(folder), _) => {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make {}", folder.display()))?;
            let file = |split: Split| {
                folder
                    .join(split.name())
                    .with_extension(export.format.extension())
            };
            Vec::from_iter(splits.chunks(1).map(|it| (it, file(it[0]))))
        }
        (_, file) => Vec::from_iter(file.map(|it| (&splits[..], it.to_owned()))),
    };
    let (balance, written) = match output {
        Some(_) => to_files(store, &export, &places, folder.is_some())?,
        None => (to_standard_output(store, &export, &splits)?, vec![]),
    };
    if let Some(card) = card {
        let mut draft = draft_for(&card)?;
        draft.write_all(export.card(&balance, &written).as_bytes())?;
        draft
            .persist(target_of(&card)?)
            .with_context(|| format!("cannot write {}", card.display()))?;
    }
    let lines = Some(balance.lines()).filter(|it| !it.is_empty());
    let lines = lines.unwrap_or(vec!["there are no such pairs to export".into()]);
    match output {
        Some(_) => say(options, &balance, || lines),
        None => {
            lines.iter().for_each(|it| tell(it));
            Ok(())
        }
    }
}

fn to_standard_output(store: &Store, export: &Export, splits: &[Split]) -> anyhow::Result<Balance> {
    ensure!(
        export.format != Format::Parquet || !io::stdout().is_terminal(),
        "Parquet is not for a terminal. Give --output"
    );
    match store.export(export, vec![(splits, BufWriter::new(io::stdout()))]) {
        Err(Error::Output(error)) if error.kind() == ErrorKind::BrokenPipe => bail!(ClosedPipe),
        balance => Ok(balance?),
    }
}

/// Also gives the name of each file, after the split that it is to be loaded as.
fn to_files(
    store: &Store,
    export: &Export,
    places: &[(&[Split], PathBuf)],
    is_folder: bool,
) -> anyhow::Result<(Balance, Vec<(&'static str, String)>)> {
    let drafts = places
        .iter()
        .map(|it| draft_for(&it.1))
        .collect::<anyhow::Result<Vec<_>>>()?;
    let outputs = places
        .iter()
        .zip(&drafts)
        .map(|(place, draft)| (place.0, BufWriter::new(draft.as_file())));
    let (balance, mut written) = (store.export(export, outputs.collect())?, vec![]);
    for ((splits, path), draft) in places.iter().zip(drafts) {
        // `datasets` refuses an empty split.
        if is_folder && !balance.splits.contains_key(&splits[0]) {
            fs::remove_file(path).or_else(|it| {
                if it.kind() == ErrorKind::NotFound {
                    Ok(())
                } else {
                    Err(it)
                }
            })?;
            continue;
        }
        draft
            .persist(target_of(path)?)
            .with_context(|| format!("cannot write {}", path.display()))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        written.push((
            if let [only] = splits {
                only.name()
            } else {
                "whole"
            },
            name.into(),
        ));
    }
    Ok((balance, written))
}

/// Private, as the store is.
fn draft_for(path: &Path) -> anyhow::Result<NamedTempFile> {
    let is_special = path.metadata().is_ok_and(|it| !it.is_file());
    ensure!(
        !is_special,
        "{} is no plain file. Leave out --output to write to standard output",
        path.display()
    );
    let folder = target_of(path)?.with_file_name("");
    NamedTempFile::new_in(folder).with_context(|| format!("cannot write {}", path.display()))
}

/// A link is written through.
fn target_of(path: &Path) -> io::Result<PathBuf> {
    Ok(files::resolve(&std::path::absolute(path)?))
}
