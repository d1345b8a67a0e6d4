//! The language server.
//!
//! Handlers (`backend`) apply edits to the shared `documents` and send events to the one thread
//! that checks (`worker`). Whatever reaches the editor goes through `documents` and one queue, so
//! it arrives in order and never after a newer edit was seen.

mod backend;
mod baseline;
mod diagnostics;
mod documents;
mod folder;
mod head;
mod publisher;
mod text;
mod worker;

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::Context;
use tokio::sync::Notify;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tower_lsp_server::{Client, LspService, Server};

use self::backend::Backend;
use self::documents::{Outgoing, SharedDocuments};
use self::worker::Worker;
use crate::interrupt::on_interrupt;

/// How long a cancelled check may keep the process alive. GHC dies with it either way.
const GRACE: Duration = Duration::from_secs(3);

pub fn run(budget: Option<Duration>) -> anyhow::Result<ExitCode> {
    let interrupted = Arc::new(Notify::new());
    let on_signal = Arc::clone(&interrupted);
    on_interrupt(move || on_signal.notify_one())?;

    let (outbox, outgoing) = unbounded_channel();
    let (events, received) = mpsc::channel();
    let documents = SharedDocuments::new(outbox, events);
    let (finished, worker_finished) = mpsc::channel();
    let shared = documents.clone();
    std::thread::Builder::new()
        .name("checker".into())
        .stack_size(samewise_check::STACK_BYTES)
        .spawn(move || {
            Worker::new(shared, received, budget).run();
            let _ = finished.send(());
        })
        .context("cannot start the checking thread")?;

    let was_shut_down = Arc::new(AtomicBool::new(false));
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    runtime.block_on(async {
        let (service, socket) = LspService::new(|client| {
            tokio::spawn(deliver(outgoing, client));
            Backend::new(documents.clone(), Arc::clone(&was_shut_down))
        });
        // No handler waits, so running them one by one costs nothing and keeps edits in order.
        let server = Server::new(tokio::io::stdin(), tokio::io::stdout(), socket);
        tokio::select! {
            () = server.concurrency_level(1).serve(service) => {}
            () = interrupted.notified() => {}
        }
    });
    documents.lock().stop();
    // Dropping the runtime would wait for a read of standard input that may never end.
    runtime.shutdown_background();
    let _ = worker_finished.recv_timeout(GRACE);

    // The protocol asks for 1 when the client leaves without a shutdown request.
    Ok(ExitCode::from(u8::from(
        !was_shut_down.load(Ordering::Relaxed),
    )))
}

async fn deliver(mut outgoing: UnboundedReceiver<Outgoing>, client: Client) {
    while let Some(message) = outgoing.recv().await {
        match message {
            Outgoing::Diagnostics {
                uri,
                diagnostics,
                version,
            } => {
                client.publish_diagnostics(uri, diagnostics, version).await;
            }
            Outgoing::Message(kind, text) => client.show_message(kind, text).await,
        }
    }
}
