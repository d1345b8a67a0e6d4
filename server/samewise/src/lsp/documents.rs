//! The open documents and what the editor shows for each.
//!
//! An edit cancels the running check under the same lock that publishing takes, which is why a
//! stale result cannot get out.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use samewise_check::Cancel;
use tokio::sync::mpsc::UnboundedSender;
use tower_lsp_server::ls_types::{Diagnostic, MessageType, TextDocumentContentChangeEvent, Uri};

use super::text::Text;

/// A document from its opening to its closing. Reopening a file makes another.
pub type DocumentId = u64;

/// What the checking thread is told.
pub enum Event {
    /// `path` is absolute and free of links. A buffer that is no file has none.
    Opened {
        id: DocumentId,
        path: Option<PathBuf>,
        text: Text,
    },
    Edited {
        id: DocumentId,
        due: Instant,
    },
    Saved,
    Closed {
        id: DocumentId,
    },
    Stop,
}

/// What the editor is told.
pub enum Outgoing {
    Diagnostics {
        uri: Uri,
        diagnostics: Vec<Diagnostic>,
        version: Option<i32>,
    },
    Message(MessageType, String),
}

#[derive(Clone)]
pub struct SharedDocuments(Arc<Mutex<Documents>>);

impl SharedDocuments {
    pub fn new(outbox: UnboundedSender<Outgoing>, events: Sender<Event>) -> Self {
        Self(Arc::new(Mutex::new(Documents {
            open: HashMap::new(),
            next_id: 0,
            running: None,
            stopped: false,
            shown_messages: HashSet::new(),
            outbox,
            events,
        })))
    }

    pub fn lock(&self) -> MutexGuard<'_, Documents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Documents {
    open: HashMap<Uri, Document>,
    next_id: DocumentId,
    /// Belongs to the latest check that began.
    running: Option<Cancel>,
    stopped: bool,
    shown_messages: HashSet<String>,
    outbox: UnboundedSender<Outgoing>,
    events: Sender<Event>,
}

struct Document {
    id: DocumentId,
    path: Option<PathBuf>,
    version: i32,
    text: Text,
    /// The last thing published, with its version.
    shown: Option<(i32, Vec<Diagnostic>)>,
}

/// A document as it was when its check began.
pub struct Snapshot {
    pub uri: Uri,
    pub version: i32,
    pub text: Text,
    /// Every open file, by its absolute path.
    pub buffers: HashMap<PathBuf, Text>,
    pub cancel: Cancel,
}

impl Documents {
    pub fn open(&mut self, uri: Uri, path: Option<PathBuf>, version: i32, text: Text) {
        self.close(&uri);
        let id = self.next_id;
        self.next_id += 1;
        self.notify(Event::Opened {
            id,
            path: path.clone(),
            text: text.clone(),
        });
        self.open.insert(
            uri,
            Document {
                id,
                path,
                version,
                text,
                shown: None,
            },
        );
    }

    pub fn edit(
        &mut self,
        uri: &Uri,
        version: i32,
        changes: &[TextDocumentContentChangeEvent],
        due: Instant,
    ) {
        let Some(document) = self.open.get_mut(uri) else {
            return;
        };
        changes
            .iter()
            .for_each(|change| document.text.apply(change));
        document.version = version;
        let id = document.id;
        let shows_any = document
            .shown
            .as_ref()
            .is_some_and(|(_, shown)| !shown.is_empty());
        // Another document's check goes too: it may import this one, and it is less urgent.
        self.cancel();
        self.notify(Event::Edited { id, due });
        if shows_any {
            self.show(uri, Vec::new());
        }
    }

    pub fn save(&self) {
        self.notify(Event::Saved);
    }

    pub fn close(&mut self, uri: &Uri) {
        let Some(document) = self.open.remove(uri) else {
            return;
        };
        self.cancel();
        self.notify(Event::Closed { id: document.id });
        self.send(Outgoing::Diagnostics {
            uri: uri.clone(),
            diagnostics: Vec::new(),
            version: None,
        });
    }

    pub fn stop(&mut self) {
        self.stopped = true;
        self.cancel();
        self.notify(Event::Stop);
    }

    /// `None` if the document has been closed.
    pub fn begin_check(&mut self, id: DocumentId) -> Option<Snapshot> {
        let (uri, document) = self.open.iter().find(|(_, document)| document.id == id)?;
        if self.stopped {
            return None;
        }
        let buffer = |document: &Document| Some((document.path.clone()?, document.text.clone()));
        Some(Snapshot {
            uri: uri.clone(),
            version: document.version,
            text: document.text.clone(),
            buffers: self.open.values().filter_map(buffer).collect(),
            cancel: self.running.insert(Cancel::default()).clone(),
        })
    }

    /// Does nothing if the check was overtaken.
    pub fn publish(&mut self, snapshot: &Snapshot, diagnostics: Vec<Diagnostic>) {
        if !snapshot.cancel.is_cancelled() {
            self.show(&snapshot.uri, diagnostics);
        }
    }

    /// A lasting problem would otherwise interrupt the user on every keystroke.
    pub fn show_once(&mut self, kind: MessageType, message: &str) {
        if self.shown_messages.insert(message.to_owned()) {
            self.send(Outgoing::Message(kind, format!("samewise: {message}")));
        }
    }

    fn show(&mut self, uri: &Uri, diagnostics: Vec<Diagnostic>) {
        let Some(document) = self.open.get_mut(uri) else {
            return;
        };
        let version = document.version;
        let shown = Some((version, diagnostics.clone()));
        if document.shown != shown {
            document.shown = shown;
            self.send(Outgoing::Diagnostics {
                uri: uri.clone(),
                diagnostics,
                version: Some(version),
            });
        }
    }

    fn cancel(&mut self) {
        if let Some(running) = self.running.take() {
            running.cancel();
        }
    }

    /// This and [`Self::send`] fail only while the server is ending.
    fn notify(&self, event: Event) {
        let _ = self.events.send(event);
    }

    fn send(&self, message: Outgoing) {
        let _ = self.outbox.send(message);
    }
}
