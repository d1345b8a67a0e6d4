//! `samewise diff`: one file against another.

use std::path::Path;

use anyhow::Context;
use samewise_check::{Request, Scope, Workplace};
use samewise_source::{File, Layout, Tree};

use super::liquid::Liquid;
use super::reported_name;
use super::reporter::Reporter;
use crate::args::Options;
use crate::project::disk::Disk;
use crate::project::files;
use crate::tally::Status;
use crate::{interrupt, pool};

pub fn run(
    old: &Path,
    new: &Path,
    function: Option<&str>,
    options: &Options,
) -> anyhow::Result<Status> {
    let liquid = Liquid::new(&options.liquid, None)?;
    let mut reporter = Reporter::new(options)?;
    let read = |path| files::read(path).with_context(|| format!("cannot read {}", path.display()));
    let texts = [read(old)?, read(new)?];
    let mut paths = [old, new].map(Path::to_owned);
    let real = [old, new].map(|it| it.canonicalize().unwrap_or(it.into()));
    let root = samewise_setup::Setup::root_of(&real[1], Path::new("/"));
    let mut workplaces = root.as_deref().map(|it| options.workplaces(it));
    let (mut disk, mut manifests) = (Disk::new(None), vec![]);
    let workplace = match &mut workplaces {
        Some(workplaces) => {
            manifests = real
                .iter()
                .flat_map(|it| files::manifests_above(it))
                .collect();
            paths = real;
            let workplace = workplaces.at(&root, &interrupt::cancel()?)?;
            reporter.project(Path::new(""), &workplace.setup);
            workplace
        }
        None => Workplace::plain()?,
    };
    let layout = Layout::read(&manifests, &mut disk, &workplace.setup, Path::new(""));
    let mut sides = [0, 1].map(|side| File::new(&paths[side], &texts[side]));
    // A copy that lies outside the package is another version of the file inside it.
    if layout.holds(&sides[1]) && !layout.holds(&sides[0]) {
        sides[0] = File::new(&paths[1], &texts[0]);
    }
    let [old_version, new_version] = sides.map(|it| Tree::new(&layout).version(&it, &mut disk));
    let request = Request {
        scope: function.map_or(Scope::CHANGED, |it| Scope::One(reported_name(it))),
        ..Request::new(old_version, new_version, workplace, options.budget())
    };
    let file = new.to_string_lossy();
    pool::run(
        &[request],
        1,
        |worker, request| liquid.check(worker, &file, request),
        |_, result| reporter.file(&file, &texts[1], result),
    )?;
    reporter.finish(if function.is_some() {
        "compared"
    } else {
        "changed"
    })
}
