//! The pairs as training data, written one at a time.

mod card;
mod example;
mod split;
mod table;

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

pub use self::split::Split;
use self::split::Splits;
use self::table::Table;
use crate::{Error, Label, Pair, Sighting, Store};

const NO_LICENCE: &str = "unknown";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Pairs,
    Paper,
    Chat,
    Parquet,
}

pub struct Export {
    pub format: Format,
    /// The pairs that have no label, and only those.
    pub is_unlabelled: bool,
}

/// What an export holds.
#[derive(Debug, Default, Serialize)]
pub struct Balance {
    /// By split, and then by label.
    pub splits: BTreeMap<Split, BTreeMap<&'static str, u64>>,
    pub licences: BTreeMap<String, u64>,
}

/// A pair as every format sees it.
struct Row<'a> {
    pair: &'a Pair,
    split: Split,
    licence: &'a str,
}

enum Sink<W: Write + Send> {
    Lines(W),
    Table(Box<Table<W>>),
}

impl Format {
    pub fn extension(self) -> &'static str {
        if self == Self::Parquet {
            "parquet"
        } else {
            "jsonl"
        }
    }
}

impl Store {
    /// Each output takes the splits that are listed with it.
    pub fn export<W: Write + Send>(
        &self,
        export: &Export,
        outputs: Vec<(&[Split], W)>,
    ) -> Result<Balance, Error> {
        // Both passes must see the same pairs.
        let snapshot = self.connection.unchecked_transaction();
        let _snapshot = snapshot.map_err(|it| Error::of(&self.path, it))?;
        let (splits, mut balance) = (self.query(Splits::of)?, Balance::default());
        let sinks = outputs.into_iter().map(|(own, output)| {
            Ok((
                own,
                match export.format {
                    Format::Parquet => Sink::Table(Table::new(output)?.into()),
                    _ => Sink::Lines(output),
                },
            ))
        });
        let mut sinks = sinks
            .collect::<io::Result<Vec<_>>>()
            .map_err(Error::Output)?;
        let mut splits = splits.0.into_iter();
        self.each_pair(
            |Sighting {
                 item: pair,
                 origins,
             }| {
                let split = splits.next().expect("each pair has one");
                let sink = sinks.iter_mut().find(|it| it.0.contains(&split));
                let Some((_, sink)) = sink.filter(|_| pair.label.is_none() == export.is_unlabelled)
                else {
                    return Ok(());
                };
                let licence = origins.iter().find_map(|it| it.licence.as_deref());
                let row = Row {
                    pair: &pair,
                    licence: licence.unwrap_or(NO_LICENCE),
                    split,
                };
                balance.count(&row);
                match sink {
                    Sink::Lines(output) => example::write(output, export.format, &row),
                    Sink::Table(table) => table.push(&row),
                }
                .map_err(Error::Output)
            },
        )?;
        for (_, sink) in sinks {
            match sink {
                Sink::Lines(mut output) => output.flush(),
                Sink::Table(table) => table.finish(),
            }
            .map_err(Error::Output)?;
        }
        Ok(balance)
    }
}

impl Row<'_> {
    fn label(&self) -> &'static str {
        Label::name_of(self.pair.label)
    }
}

impl Balance {
    fn count(&mut self, row: &Row) {
        *self
            .splits
            .entry(row.split)
            .or_default()
            .entry(row.label())
            .or_default() += 1;
        match self.licences.get_mut(row.licence) {
            Some(count) => *count += 1,
            None => drop(self.licences.insert(row.licence.into(), 1)),
        }
    }

    /// `train: 5 differs, 7 same`, for each split that has any.
    pub fn lines(&self) -> Vec<String> {
        Vec::from_iter(self.splits.iter().map(|(split, labels)| {
            let counts = Vec::from_iter(
                labels
                    .iter()
                    .map(|(label, count)| format!("{count} {label}")),
            );
            format!("{}: {}", split.name(), counts.join(", "))
        }))
    }
}
