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
mod harvester;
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
const NICENESS_OF_HARVEST: i32 = 10;

pub fn run(budget: Option<Duration>) -> anyhow::Result<ExitCode> {
    let interrupted = Arc::new(Notify::new());
    let on_signal = Arc::clone(&interrupted);
    on_interrupt(move || on_signal.notify_one())?;

    let (outbox, outgoing) = unbounded_channel();
    let (events, received) = mpsc::channel();
    let (errands, given) = mpsc::channel();
    let documents = SharedDocuments::new(outbox, events, errands);
    let (running, all_finished) = mpsc::channel();
    let [for_checks, for_harvest] = [(); 2].map(|()| documents.clone());
    start("checker", NICENESS, running.clone(), move || {
        Worker::new(for_checks, received, budget).run()
    })?;
    start("harvester", NICENESS_OF_HARVEST, running, move || {
        harvester::run(for_harvest, given)
    })?;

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
    // It returns once both threads have dropped their senders.
    let _ = all_finished.recv_timeout(GRACE);

    // The protocol asks for 1 when the client leaves without a shutdown request.
    Ok(ExitCode::from(u8::from(
        !was_shut_down.load(Ordering::Relaxed),
    )))
}

fn start(
    name: &'static str,
    niceness: i32,
    running: mpsc::Sender<()>,
    work: impl FnOnce() + Send + 'static,
) -> anyhow::Result<()> {
    let thread = std::thread::Builder::new().name(name.into());
    let started = thread
        .stack_size(samewise_check::STACK_BYTES)
        .spawn(move || {
            // On Linux this is the thread's own, and passes to the programs that it starts.
            if let Err(error) = rustix::process::nice(niceness) {
                tracing::warn!("cannot lower the priority of the {name}: {error}");
            }
            work();
            drop(running);
        });
    started
        .map(drop)
        .with_context(|| format!("cannot start the {name}"))
}
