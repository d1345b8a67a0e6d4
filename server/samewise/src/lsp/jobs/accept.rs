//! Records a change as intended. The next check sees that, and makes it the function's baseline.

use anyhow::Context;
use samewise_check::{Cancel, Change};

use crate::lsp::document::DocumentId;
use crate::lsp::harvester::Errand;
use crate::lsp::results::Entry;
use crate::lsp::worker::Worker;
use crate::output::wording::Disagreement;
use crate::project::accepted::{Acceptance, BUDGET_FOR_ACCEPTING};

pub fn run(
    worker: &mut Worker,
    document: DocumentId,
    entry: &Entry,
    cancel: &Cancel,
) -> anyhow::Result<()> {
    let tracked = worker
        .tracked
        .get(&document)
        .context("the file has been closed")?;
    let mut checked = entry.checked().context("it has no verdict yet")?.clone();
    // `samewise check` knows of no earlier acceptance, so the whole change since the baseline is named.
    if entry.answer.as_ref().is_some_and(|it| it.old.is_accepted) {
        let functions = [entry.function.clone()].into();
        let mut changes =
            tracked.changes(&mut worker.checker, cancel, functions, BUDGET_FOR_ACCEPTING)?;
        if let Some(Change::Checked(whole)) = changes.pop().map(|it| it.change) {
            checked = *whole;
        }
    }
    let baseline = &tracked.baseline;
    let call = Disagreement::of(&checked.verdict).map(|it| it.call);
    let acceptance = Acceptance::new(
        &entry.function,
        &baseline.name.to_string_lossy(),
        &checked.id,
        call,
    );
    let folder = worker.folders.at(&baseline.top);
    folder.accept(&acceptance, baseline.is_from_commit())?;
    if let Some(request) = tracked.latest().filter(|_| folder.repository().is_some()) {
        worker.documents.lock().harvest(Errand::Accepted {
            top: baseline.top.clone(),
            versions: [request.old.clone(), request.new.clone()].into(),
            function: entry.function.clone(),
        });
    }
    Ok(())
}
