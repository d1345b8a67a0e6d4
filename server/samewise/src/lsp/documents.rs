//! The documents, and what the editor shows for each.
//!
//! An edit cancels the running check under the same lock that publishing takes, which is why a
//! stale result cannot get out.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use samewise_check::{Cancel, Wish};
use tokio::sync::mpsc::UnboundedSender;
use tower_lsp_server::ls_types::{MessageType, TextDocumentContentChangeEvent, Uri};

use super::capabilities::Abilities;
use super::document::{Document, DocumentId, path_of};
use super::features::remarks;
use super::harvester::Errand;
use super::jobs::Job;
use super::outbox::Outgoing;
use super::results::{Results, State};
use super::settings::Settings;
use super::text::Text;
use super::worker::Event;
use crate::project::proofs;

const PAUSE_BEFORE_HARVEST: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct SharedDocuments(Arc<Mutex<Documents>>);

impl SharedDocuments {
    pub fn new(
        outbox: UnboundedSender<Outgoing>,
        events: Sender<Event>,
        errands: Sender<Errand>,
    ) -> Self {
        Self(Arc::new(Mutex::new(Documents {
            all: HashMap::new(),
            abilities: Abilities::default(),
            settings: Settings::default(),
            roots: vec![],
            covered: HashSet::new(),
            next_id: 0,
            check: Cancel::default(),
            job: Cancel::default(),
            harvest: Cancel::default(),
            interrupted: Instant::now(),
            stopped: false,
            shown_messages: HashSet::new(),
            outbox,
            events,
            errands,
        })))
    }

    pub fn lock(&self) -> MutexGuard<'_, Documents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Documents {
    pub all: HashMap<Uri, Document>,
    pub abilities: Abilities,
    pub settings: Settings,
    /// The workspace's folders.
    pub roots: Vec<PathBuf>,
    /// The repositories that have been checked as a whole.
    pub covered: HashSet<PathBuf>,
    next_id: DocumentId,
    /// Of the latest check, and the latest job. An edit cancels only the first.
    check: Cancel,
    job: Cancel,
    /// Whatever cancels a check cancels this too.
    harvest: Cancel,
    interrupted: Instant,
    stopped: bool,
    shown_messages: HashSet<String>,
    outbox: UnboundedSender<Outgoing>,
    events: Sender<Event>,
    errands: Sender<Errand>,
}

/// A document as it was when its check began.
pub struct Snapshot {
    pub id: DocumentId,
    pub uri: Uri,
    pub version: Option<i32>,
    pub text: Text,
    pub results: Results,
    pub wishes: BTreeMap<String, Wish>,
    pub buffers: Buffers,
    pub cancel: Cancel,
}

/// Every open file, by its absolute path.
pub type Buffers = HashMap<PathBuf, Text>;

impl Documents {
    /// With no version, it is a file that the editor has not opened.
    pub fn open(&mut self, uri: Uri, path: Option<PathBuf>, version: Option<i32>, text: Text) {
        let is_replaced =
            |it: &(&Uri, &Document)| *it.0 == uri || (it.1.version.is_none() && it.1.path == path);
        let replaced = Vec::from_iter(self.all.iter().filter(is_replaced).map(|it| it.0.clone()));
        // Its functions stay listed while they are checked again.
        let mut results = replaced
            .first()
            .map(|it| self.all[it].results.clone())
            .unwrap_or_default();
        results.withdraw(State::Checking);
        replaced.iter().for_each(|it| self.forget(it));
        let id = self.next_id;
        self.next_id += 1;
        self.notify(Event::Opened {
            id,
            path: path.clone(),
            text: text.clone(),
            is_open: version.is_some(),
        });
        let document = Document {
            results,
            ..Document::new(id, path, version, text)
        };
        self.all.insert(uri, document);
        // What the user is looking at comes before a long search elsewhere.
        self.yield_to_user();
    }

    pub fn edit(&mut self, uri: &Uri, version: i32, changes: &[TextDocumentContentChangeEvent]) {
        let Some(document) = self.all.get_mut(uri).filter(|it| it.version.is_some()) else {
            return;
        };
        changes.iter().for_each(|change| document.apply(change));
        document.version = Some(version);
        let (id, path) = (document.id, document.path.clone());
        // Another document's check goes too: it may import this one, and it is less urgent.
        self.interrupt(Event::Edited {
            id,
            due: Instant::now() + self.settings.debounce,
        });
        self.withdraw(|it| {
            it.id == id || path.as_ref().is_some_and(|path| it.imports.contains(path))
        });
    }

    /// Takes in a file that is not open. Its text is read for each check, and if the baseline lacks
    /// it, all of it is new.
    pub fn take_in(&mut self, uri: Uri, path: PathBuf) {
        self.open(
            uri,
            Some(path),
            None,
            Text::new("", self.abilities.encoding),
        );
    }

    /// Once the workspace has been checked, looking at a changed file does not take it off the list.
    pub fn close(&mut self, uri: &Uri) {
        let kept = self
            .all
            .get(uri)
            .filter(|it| !it.results.entries.is_empty());
        let is_in_workspace = |path: &PathBuf| self.covered.iter().any(|it| path.starts_with(it));
        match kept.and_then(|it| it.path.clone()).filter(is_in_workspace) {
            Some(path) => self.take_in(uri.clone(), path),
            None => self.forget(uri),
        }
    }

    pub fn forget(&mut self, uri: &Uri) {
        let Some(document) = self.all.remove(uri) else {
            return;
        };
        self.interrupt(Event::Closed { id: document.id });
        if !self.abilities.pulls_diagnostics || document.version.is_none() {
            self.send(Outgoing::Diagnostics {
                uri: uri.clone(),
                diagnostics: vec![],
                version: None,
            });
        }
        self.send(Outgoing::Changed(uri.clone()));
    }

    /// Takes back the verdicts of these documents.
    pub fn withdraw(&mut self, is_affected: impl Fn(&Document) -> bool) {
        let affected = self.all.iter().filter(|it| is_affected(it.1));
        for uri in Vec::from_iter(affected.map(|it| it.0.clone())) {
            let document = self.all.get_mut(&uri).expect("it was just listed");
            let results = &document.results;
            let is_news = results.state != State::Checking
                || results.entries.iter().any(|it| it.checked().is_some());
            document.withdraw();
            if is_news {
                self.show(&uri, false);
            }
        }
    }

    /// Checks a function again, with more asked of it.
    pub fn wish(&mut self, uri: &Uri, function: &str, change: impl FnOnce(&mut Wish)) {
        let Some(document) = self.all.get_mut(uri) else {
            return;
        };
        change(document.wishes.entry(function.into()).or_default());
        document.results.state = State::Checking;
        let entries = document.results.entries.iter_mut();
        entries
            .filter(|it| it.function == function)
            .for_each(|it| it.answer = None);
        let id = document.id;
        self.interrupt(Event::Edited {
            id,
            due: Instant::now(),
        });
        self.show(uri, false);
    }

    /// For a file on disk that has changed, which matters unless its buffer stands in for it.
    pub fn disturb(&mut self, top: &Path, path: &Path) {
        let is_own = |it: &Document| it.path.as_deref() == Some(path);
        if !self
            .all
            .values()
            .any(|it| it.version.is_some() && is_own(it))
        {
            self.interrupt(Event::Disturbed { top: top.into() });
            self.withdraw(|it| is_own(it) || it.imports.contains(path));
        }
    }

    pub fn submit(&mut self, job: Job) {
        self.interrupt(Event::Job(job));
    }

    /// The running check starts again once the worker has heard of the event.
    pub fn interrupt(&mut self, event: Event) {
        self.yield_to_user();
        self.notify(event);
    }

    fn yield_to_user(&mut self) {
        self.check.cancel();
        self.harvest.cancel();
        self.interrupted = Instant::now();
    }

    /// Drops all work in hand, until something changes.
    pub fn abandon(&mut self) {
        self.job.cancel();
        self.interrupt(Event::Abandoned);
        for (uri, document) in self
            .all
            .iter_mut()
            .filter(|it| it.1.results.state == State::Checking)
        {
            document.results.state = State::Paused;
            let _ = self.outbox.send(Outgoing::Changed(uri.clone()));
        }
    }

    pub fn stop(&mut self) {
        self.stopped = true;
        self.job.cancel();
        self.interrupt(Event::Stop);
        self.harvest(Errand::Stop);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    pub fn buffers(&self) -> Buffers {
        let open = self.all.values().filter(|it| it.version.is_some());
        open.filter_map(|it| Some((it.path.clone()?, it.text.clone())))
            .collect()
    }

    pub fn begin_job(&mut self) -> Option<Cancel> {
        self.job = Cancel::default();
        (!self.stopped).then(|| self.job.clone())
    }

    /// `None` until the user has paused, and every check is done.
    pub fn begin_harvest(&mut self) -> Option<Cancel> {
        self.harvest = Cancel::default();
        (self.is_idle() && self.interrupted.elapsed() >= PAUSE_BEFORE_HARVEST)
            .then(|| self.harvest.clone())
    }

    pub fn is_idle(&self) -> bool {
        !self.stopped
            && self
                .all
                .values()
                .all(|it| it.results.state != State::Checking)
    }

    /// `None` if the document has been closed.
    pub fn begin_check(&mut self, id: DocumentId) -> Option<Snapshot> {
        let (uri, document) = self.all.iter().find(|it| it.1.id == id && !self.stopped)?;
        self.check = Cancel::default();
        Some(Snapshot {
            id,
            uri: uri.clone(),
            version: document.version,
            text: document.text.clone(),
            results: document.results.clone(),
            wishes: document.wishes.clone(),
            buffers: self.buffers(),
            cancel: self.check.clone(),
        })
    }

    /// `None` if the check was overtaken.
    pub fn under_check(&mut self, snapshot: &Snapshot) -> Option<&mut Document> {
        self.all
            .get_mut(&snapshot.uri)
            .filter(|_| !snapshot.cancel.is_cancelled())
    }

    pub fn publish(&mut self, snapshot: &Snapshot, results: Results) {
        let Some(document) = self.under_check(snapshot) else {
            return;
        };
        let is_final = results.state != State::Checking;
        document.results = results;
        for function in document.take_exhausted() {
            self.tell(
                MessageType::INFO,
                &format!("found no other counterexample for `{function}`."),
            );
        }
        self.show(&snapshot.uri, is_final);
    }

    /// On each open proof, from the result that it was read for.
    pub fn show_remarks(&mut self) {
        let is_proof = |it: &(&Uri, &Document)| it.1.path.as_deref().is_some_and(proofs::is_proof);
        let remarked = Vec::from_iter(self.all.iter().filter(is_proof).map(|(uri, proof)| {
            let mut entries = self.all.values().flat_map(|it| &it.results.entries);
            let remarks = entries.find_map(|entry| {
                let checked = entry.checked()?;
                (checked.proof_path.as_deref().map(Path::new) == proof.path.as_deref())
                    .then(|| remarks::of(&entry.function, checked, &proof.text))
            });
            (uri.clone(), remarks.unwrap_or_default())
        }));
        for (uri, remarks) in remarked {
            if let Some(proof) = self.all.get_mut(&uri).filter(|it| it.remarks != remarks) {
                proof.remarks = remarks;
                self.show(&uri, true);
            }
        }
    }

    /// Editors spell one file's URI in several ways.
    pub fn find(&self, uri: &Uri) -> Option<(&Uri, &Document)> {
        self.all.get_key_value(uri).or_else(|| {
            let path = Some(path_of(uri)?);
            self.all.iter().find(|it| it.1.path == path)
        })
    }

    /// A lasting problem would otherwise interrupt the user on every keystroke.
    pub fn show_once(&mut self, kind: MessageType, message: &str) {
        if self.shown_messages.insert(message.to_owned()) {
            self.tell(kind, message);
        }
    }

    pub fn tell(&self, kind: MessageType, message: &str) {
        self.send(Outgoing::Message(kind, format!("samewise: {message}")));
    }

    /// Until the check is over, an empty list is published only to take back what is shown.
    fn show(&mut self, uri: &Uri, is_final: bool) {
        self.send(Outgoing::Changed(uri.clone()));
        let is_pulled = |it: &Document| self.abilities.pulls_diagnostics && it.version.is_some();
        let Some(document) = self.all.get_mut(uri).filter(|it| !is_pulled(it)) else {
            return;
        };
        let (version, diagnostics) = (document.version, document.diagnostics(uri));
        let shows_any = document.shown.as_ref().is_some_and(|it| !it.1.is_empty());
        let shown = Some((version, diagnostics.clone()));
        if document.shown != shown && (is_final || shows_any || !diagnostics.is_empty()) {
            document.shown = shown;
            self.send(Outgoing::Diagnostics {
                uri: uri.clone(),
                diagnostics,
                version,
            });
        }
    }

    /// This and the next two fail only while the server is ending.
    pub fn notify(&self, event: Event) {
        let _ = self.events.send(event);
    }

    pub fn harvest(&self, errand: Errand) {
        let _ = self.errands.send(errand);
    }

    pub fn send(&self, message: Outgoing) {
        let _ = self.outbox.send(message);
    }
}
