//! Writes a function's certificate, or the start of a proof for it, and opens that.

use anyhow::{Context, anyhow};
use samewise_check::{Cancel, Consultation};

use crate::lsp::document::DocumentId;
use crate::lsp::outbox::Outgoing;
use crate::lsp::worker::Worker;
use crate::project::proofs;

pub fn run(
    worker: &mut Worker,
    document: DocumentId,
    function: &str,
    cancel: &Cancel,
) -> anyhow::Result<()> {
    let tracked = (worker.tracked.get(&document)).context("the file has been closed")?;
    let (request, against) = tracked
        .answer()
        .context("the file is still being checked")?;
    let own = against.iter().filter(|it| it.0.function == function);
    let mut findings = Vec::from_iter(own.map(|it| it.0.clone()));
    let wanted = Consultation {
        writes_certificates: true,
        writes_skeletons: true,
        ..Consultation::default()
    };
    let mut writings =
        (worker.checker).consult(request, &wanted, &mut findings, cancel, &mut |_| {})?;
    let writing = (writings.pop()).with_context(|| format!("`{function}` has nothing to prove"))?;
    let text =
        (writing.text).map_err(|it| anyhow!("nothing was written for `{function}`: {it}"))?;
    let path = proofs::write(&tracked.proof_folder(), &writing.file, &text)?;
    worker.documents.lock().send(Outgoing::Open(path));
    Ok(())
}
