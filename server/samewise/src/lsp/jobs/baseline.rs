//! Changes what edits are compared with.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::ensure;
use tower_lsp_server::ls_types::MessageType;

use crate::lsp::folder::NOW;
use crate::lsp::worker::Worker;

pub fn run(worker: &mut Worker, baseline: &str, paths: &[PathBuf]) -> anyhow::Result<()> {
    let mut tops = BTreeSet::from_iter(
        paths
            .iter()
            .map(|it| worker.folders.around(it).0.top.clone()),
    );
    if tops.is_empty() {
        tops.insert(worker.folders.outside().top.clone());
    }
    tops.retain(|it| baseline == NOW || worker.folders.at(it).repository().is_some());
    ensure!(
        !tops.is_empty(),
        "outside a git repository the only baseline is `{NOW}`."
    );
    let buffers = worker.documents.lock().buffers();
    for top in &tops {
        worker.folders.at(top).choose(baseline, &buffers)?;
        for document in worker
            .documents
            .lock()
            .all
            .values()
            .filter(|_| baseline == NOW)
        {
            if let Some(tracked) = worker
                .tracked
                .get_mut(&document.id)
                .filter(|it| it.baseline.top == *top)
            {
                tracked.baseline.start_from(document.text.to_string());
            }
        }
        worker.withdraw_outdated(top);
    }
    let name = if baseline == NOW {
        "the files as they are now"
    } else {
        baseline
    };
    worker.documents.lock().tell(
        MessageType::INFO,
        &format!("edits are compared with {name}"),
    );
    Ok(())
}
