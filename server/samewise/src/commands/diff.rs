//! `samewise diff`: one file against another.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Context;
use samewise_check::{Purpose, Request, Version};

use super::reported_name;
use super::reporter::Reporter;
use crate::args::Options;
use crate::pool;
use crate::project::files;
use crate::tally::Status;

pub fn run(
    old: &Path,
    new: &Path,
    function: Option<&str>,
    options: &Options,
) -> anyhow::Result<Status> {
    let mut reporter = Reporter::new(options);
    let read = |path| files::read(path).with_context(|| format!("cannot read {}", path.display()));
    let (old_text, new_text) = (read(old)?, read(new)?);
    let request = Request {
        old: Version::gather(old, &old_text, &mut files::read_regular),
        new: Version::gather(new, &new_text, &mut files::read_regular),
        function: function.map(reported_name),
        budget: options.budget(),
        accepted: HashSet::new(),
        purpose: Purpose::Report,
    };
    let file = new.to_string_lossy();
    pool::run(
        &[request],
        1,
        |worker, request| worker.check(&file, request),
        |_, result| reporter.file(&file, &new_text, result),
    )?;
    reporter.finish(if function.is_some() {
        "compared"
    } else {
        "changed"
    })
}
