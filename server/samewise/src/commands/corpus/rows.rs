//! What there is to import, one row at a time.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, anyhow, bail};
use parquet::file::reader::SerializedFileReader;
use parquet::record::Field;
use samewise_source::is_haskell;
use serde::Deserialize;
use walkdir::WalkDir;

use crate::json_lines;
use crate::project::files;

pub enum Content {
    Program {
        code: String,
        name: Option<String>,
        /// Otherwise the name is only that of its file.
        is_named: bool,
    },
    Pair {
        entry: String,
        old: String,
        new: String,
    },
}

pub struct Row {
    /// Such as `line 3 of programs.jsonl`.
    pub place: String,
    pub content: anyhow::Result<Content>,
    pub licence: Option<String>,
}

pub type Rows = Box<dyn Iterator<Item = Row>>;

#[derive(Default, Deserialize)]
struct Fields {
    code: Option<String>,
    entry: Option<String>,
    old: Option<String>,
    new: Option<String>,
    license: Option<String>,
}

/// `name` is what messages call it.
pub fn of(path: &Path, name: &str) -> anyhow::Result<Rows> {
    let (name, unreadable) = (name.to_owned(), || format!("cannot read {name}"));
    if path.is_dir() || is_haskell(path) {
        return Ok(modules(path));
    }
    let file = File::open(path).with_context(unreadable)?;
    if name.ends_with(".parquet") {
        let table = SerializedFileReader::new(file).with_context(unreadable)?;
        return Ok(numbered(
            "row",
            name,
            until_error(table.into_iter()).map(|row| {
                let (mut fields, row) = (Fields::default(), row?);
                for (column, value) in row.into_columns() {
                    let Field::Str(value) = value else { continue };
                    *match column.as_str() {
                        "code" => &mut fields.code,
                        "entry" => &mut fields.entry,
                        "old" => &mut fields.old,
                        "new" => &mut fields.new,
                        "license" => &mut fields.license,
                        _ => continue,
                    } = Some(value);
                }
                Ok(Some(fields))
            }),
        ));
    }
    Ok(numbered(
        "line",
        name,
        until_error(BufReader::new(file).split(b'\n')).map(|line| {
            let line = String::from_utf8(line?).context("it is not UTF-8")?;
            json_lines::numbered(&line)
                .next()
                .map(|it| json_lines::parse(it.1))
                .transpose()
        }),
    ))
}

/// A reader that has failed may do so for ever.
fn until_error<T, E>(
    items: impl Iterator<Item = Result<T, E>>,
) -> impl Iterator<Item = Result<T, E>> {
    let mut has_failed = false;
    items.take_while(move |it| !std::mem::replace(&mut has_failed, it.is_err()))
}

/// `None` is a blank line.
fn numbered(
    unit: &'static str,
    name: String,
    all: impl Iterator<Item = anyhow::Result<Option<Fields>>> + 'static,
) -> Rows {
    Box::new((1..).zip(all).filter_map(move |(number, fields)| {
        let fields = fields.transpose()?;
        Some(Row {
            place: format!("{unit} {number} of {name}"),
            licence: fields.as_ref().ok().and_then(|it| it.license.clone()),
            content: fields.and_then(Fields::content),
        })
    }))
}

impl Fields {
    fn content(self) -> anyhow::Result<Content> {
        Ok(match (self.code, self.entry, self.old, self.new) {
            (Some(code), name, ..) => Content::Program {
                is_named: name.is_some(),
                code,
                name,
            },
            (None, Some(entry), Some(old), Some(new)) => Content::Pair { entry, old, new },
            _ => bail!("expected the string `code`, or `entry`, `old` and `new`"),
        })
    }
}

fn modules(top: &Path) -> Rows {
    let is_shown = |it: &walkdir::DirEntry| {
        let name = it.file_name().to_string_lossy();
        it.depth() == 0 || !(name.starts_with('.') || name == "dist-newstyle")
    };
    let entries = WalkDir::new(top)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_shown);
    let base = if top.is_dir() {
        top
    } else {
        top.parent().unwrap_or(top)
    }
    .to_owned();
    Box::new(entries.filter_map(move |entry| {
        let path = match &entry {
            Ok(it) if it.file_type().is_dir() || !is_haskell(it.path()) => return None,
            Ok(it) => it.path(),
            Err(error) => error.path()?,
        };
        let text = entry
            .as_ref()
            .map_err(|it| anyhow!("{it}"))
            .and_then(|_| Ok(files::read(path)?));
        Some(Row {
            place: path
                .strip_prefix(&base)
                .unwrap_or(path)
                .display()
                .to_string(),
            content: text.map(|text| Content::Program {
                code: samewise_syntax::clean(path, &text),
                name: path.file_stem().map(|it| it.to_string_lossy().into()),
                is_named: false,
            }),
            licence: None,
        })
    }))
}
