//! Pairs a function that left one file with its namesake that came into another.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use samewise_check::{Change, Report, Version};
use samewise_syntax::Module;

use super::changes::ChangedFile;

#[derive(Default)]
pub struct Moves {
    pub departed: BTreeSet<String>,
    pub arrivals: Vec<Arrival>,
}

/// The functions that came from one file.
pub struct Arrival {
    /// That file's old version.
    pub from: Version,
    functions: BTreeSet<String>,
}

/// A name that left two files, or came into two, is not paired. Nor is one that came into a file
/// that was not `asked` about, since it would then be listed nowhere.
pub fn find(files: &mut [ChangedFile], asked: &BTreeSet<PathBuf>) {
    let is_edited = |at: &usize| files[*at].old.main().text != files[*at].new.main().text;
    let edited = Vec::from_iter((0..files.len()).filter(is_edited));
    if edited.len() < 2 {
        return;
    }
    let mut places = HashMap::<String, [Vec<usize>; 2]>::new();
    for at in edited {
        let old = Module::parse(&files[at].old.main().text);
        let new = old.reparse(&files[at].new.main().text);
        let names = [&old, &new].map(|it| BTreeSet::from_iter(it.functions()));
        for side in 0..2 {
            for &name in names[side].difference(&names[1 - side]) {
                places.entry(name.into()).or_default()[side].push(at);
            }
        }
    }
    // One program's `main` is not another's.
    places.remove("main");
    let mut routes = BTreeMap::<_, BTreeSet<_>>::new();
    for (name, [left, entered]) in places {
        if let (&[from], &[to]) = (&left[..], &entered[..])
            && asked.contains(&files[to].file.path)
            && Arc::ptr_eq(&files[from].workplace, &files[to].workplace)
        {
            routes.entry((from, to)).or_default().insert(name);
        }
    }
    for ((from, to), functions) in routes {
        files[from].moves.departed.extend(functions.clone());
        let from = files[from].old.clone();
        files[to].moves.arrivals.push(Arrival { from, functions });
    }
}

impl Arrival {
    /// Replaces what `report` calls added by what comparing with the other file has found.
    pub fn explain(&self, report: &mut Report, comparison: Report) {
        let is_arrival = |it: &String| self.functions.contains(it);
        let mut verdicts = HashMap::<_, _>::from_iter(
            (comparison.findings.into_iter()).map(|it| (it.function, it.change)),
        );
        for finding in &mut report.findings {
            if matches!(finding.change, Change::Added) && is_arrival(&finding.function) {
                let from = format!("{}.{}", self.from.main().module, finding.function);
                finding.change = verdicts
                    .remove(&finding.function)
                    .unwrap_or(Change::Renamed { from });
            }
        }
    }
}
