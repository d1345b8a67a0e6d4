//! What the editor is told without having asked.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::sync::watch;
use tower_lsp_server::Client;
use tower_lsp_server::ls_types::{Diagnostic, MessageType, ShowDocumentParams, Uri};

use super::documents::SharedDocuments;
use super::features::summary::{ResultsChanged, Summary};
use super::progress::{self, Activity};

/// Each refresh makes the editor ask about every document that it shows.
const BETWEEN_REFRESHES: Duration = Duration::from_millis(50);

pub enum Outgoing {
    Diagnostics {
        uri: Uri,
        diagnostics: Vec<Diagnostic>,
        version: Option<i32>,
    },
    Message(MessageType, String),
    /// A file that was written for the user to look at.
    Open(PathBuf),
    /// This document's results are not what they were.
    Changed(Uri),
    /// `None` once the worker is idle.
    Activity(Option<Activity>),
}

/// Nothing here waits for the editor's reply, so an editor that never gives one holds nothing up.
pub async fn deliver(
    mut outgoing: UnboundedReceiver<Outgoing>,
    client: Client,
    documents: SharedDocuments,
) {
    let (changes, changed) = unbounded_channel();
    tokio::spawn(refresh(changed, client.clone(), documents.clone()));
    let (activity, watched) = watch::channel(None);
    tokio::spawn(progress::report(watched, client.clone()));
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
            Outgoing::Open(path) => open(&path, &client, &documents),
            Outgoing::Changed(uri) => drop(changes.send(uri)),
            Outgoing::Activity(now) if documents.lock().abilities.shows_progress => {
                drop(activity.send(now))
            }
            Outgoing::Activity(_) => {}
        }
    }
}

fn open(path: &Path, client: &Client, documents: &SharedDocuments) {
    let (client, documents) = (client.clone(), documents.lock());
    match Uri::from_file_path(path).filter(|_| documents.abilities.shows_documents) {
        Some(uri) => {
            let shown = ShowDocumentParams {
                uri,
                external: None,
                take_focus: Some(true),
                selection: None,
            };
            tokio::spawn(async move { client.show_document(shown).await });
        }
        None => documents.tell(MessageType::INFO, &format!("see {}.", path.display())),
    }
}

async fn refresh(mut changed: UnboundedReceiver<Uri>, client: Client, documents: SharedDocuments) {
    let mut uris = vec![];
    while changed.recv_many(&mut uris, usize::MAX).await > 0 && !documents.lock().is_stopped() {
        let abilities = documents.lock().abilities;
        for uri in HashSet::<Uri>::from_iter(uris.drain(..))
            .into_iter()
            .filter(|_| abilities.wants_results)
        {
            let summary = Summary::of(&uri, documents.lock().all.get(&uri));
            client.send_notification::<ResultsChanged>(summary).await;
        }
        let [for_diagnostics, for_lenses, for_hints] = [(); 3].map(|()| client.clone());
        if abilities.pulls_diagnostics {
            tokio::spawn(async move { for_diagnostics.workspace_diagnostic_refresh().await });
        }
        if abilities.refreshes_lenses {
            tokio::spawn(async move { for_lenses.code_lens_refresh().await });
        }
        if abilities.refreshes_hints {
            tokio::spawn(async move { for_hints.inlay_hint_refresh().await });
        }
        tokio::time::sleep(BETWEEN_REFRESHES).await;
    }
}
