//! The files that `--sarif` and `--summary` name.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::entry::Run;
use super::{markdown, sarif};
use crate::args::Options;
use crate::tally::Status;

/// Opened before the checks, so that a bad path costs no time and no stale SARIF survives.
#[derive(Default)]
pub struct ReportFiles {
    sarif: Option<Opened>,
    summary: Option<Opened>,
}

impl ReportFiles {
    pub fn open(options: &Options) -> anyhow::Result<Self> {
        let (sarif, summary) = (options.sarif.as_deref(), options.summary.as_deref());
        let opened_summary = summary.map(|path| Opened::new(path, true)).transpose()?;
        let resolved = |path: Option<&Path>| path?.canonicalize().ok();
        ensure!(
            resolved(sarif).is_none() || resolved(sarif) != resolved(summary),
            "--sarif and --summary name the same file"
        );
        Ok(Self {
            sarif: sarif.map(|path| Opened::new(path, false)).transpose()?,
            summary: opened_summary,
        })
    }

    pub fn write(self, run: &Run, what: &str, status: Status) -> anyhow::Result<()> {
        let sarif = self.sarif.map(|file| file.append(&sarif::log(run, status)));
        let summary = self
            .summary
            .map(|file| file.append(&markdown::summary(run, what, status)));
        sarif.into_iter().chain(summary).collect()
    }
}

struct Opened {
    path: PathBuf,
    file: File,
}

impl Opened {
    fn new(path: &Path, keep_contents: bool) -> anyhow::Result<Self> {
        // `check --summary Cart.hs` is an easy slip, and would damage the file to be checked.
        ensure!(
            path.extension()
                .is_none_or(|extension| extension != "hs" && extension != "lhs"),
            "{}: it is a Haskell file",
            cannot_write(path)
        );
        ensure!(
            path != Path::new("-"),
            "to print a report on standard output, use --format"
        );
        let mut how = File::options();
        how.create(true)
            .write(true)
            .append(keep_contents)
            .truncate(!keep_contents);
        let file = how.open(path).with_context(|| cannot_write(path))?;
        Ok(Self {
            path: path.to_owned(),
            file,
        })
    }

    fn append(mut self, text: &str) -> anyhow::Result<()> {
        // What is already there may not have ended its last paragraph.
        let has_text = self.file.metadata().is_ok_and(|file| file.len() > 0);
        let gap = if has_text { "\n\n" } else { "" };
        writeln!(self.file, "{gap}{text}").with_context(|| cannot_write(&self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the report to {}", path.display())
}
