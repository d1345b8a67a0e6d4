//! The language server.
//!
//! Handlers (`backend`) apply edits to the shared `documents`, answer from the results kept there
//! (`features`), and send events to the one thread that checks (`worker`). Whatever reaches the
//! editor unasked goes through `documents` and one queue (`outbox`), so it arrives in order and
//! never after a newer edit was seen.

mod backend;
mod baseline;
mod capabilities;
mod checking;
mod commands;
mod consulting;
mod document;
mod documents;
mod features;
mod folder;
mod folders;
mod head;
mod jobs;
mod outbox;
mod pins;
mod progress;
mod publisher;
mod results;
mod settings;
mod text;
mod watcher;
mod worker;
mod workspace;

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::Context;
use tokio::sync::Notify;
use tokio::sync::mpsc::unbounded_channel;
use tower_lsp_server::{LspService, Server};

use self::backend::Backend;
use self::documents::SharedDocuments;
use self::worker::Worker;
use crate::interrupt::on_interrupt;

/// How long a cancelled check may keep the process alive. GHC dies with it either way.
const GRACE: Duration = Duration::from_secs(3);
/// Handlers start in order, and those that change anything do so before they wait.
const MOST_HANDLERS: usize = 64;
/// The editor and haskell-language-server come first. Much lower, and a long build elsewhere would
/// starve the checks.
const NICENESS: i32 = 5;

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
            // On Linux this is the thread's own, and passes to the programs that it starts.
            if let Err(error) = rustix::process::nice(NICENESS) {
                tracing::warn!("cannot lower the priority of checks: {error}");
            }
            Worker::new(shared, received, budget).run();
            let _ = finished.send(());
        })
        .context("cannot start the checking thread")?;

    let was_shut_down = Arc::new(AtomicBool::new(false));
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .build()?;
    runtime.block_on(async {
        let (service, socket) = LspService::build(|client| {
            tokio::spawn(outbox::deliver(outgoing, client.clone(), documents.clone()));
            Backend::new(client, documents.clone(), Arc::clone(&was_shut_down))
        })
        .custom_method("window/workDoneProgress/cancel", Backend::cancel_work)
        .custom_method("samewise/versions", Backend::versions)
        .custom_method("samewise/baselines", Backend::baselines)
        .custom_method("samewise/functions", Backend::functions)
        .finish();
        let server = Server::new(tokio::io::stdin(), tokio::io::stdout(), socket);
        tokio::select! {
            () = server.concurrency_level(MOST_HANDLERS).serve(service) => {}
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
