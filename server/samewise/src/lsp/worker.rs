//! The thread that owns the checker, and decides what it does next.

use std::collections::{BTreeMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use samewise_check::Checker;
use tower_lsp_server::ls_types::MessageType;

use super::baseline::Baseline;
use super::checking::{Tools, Tracked};
use super::document::DocumentId;
use super::documents::SharedDocuments;
use super::folders::Folders;
use super::jobs::{self, Job};
use super::outbox::Outgoing;
use super::results::{Results, State};
use super::text::Text;
use crate::output::wording::count;
use crate::project::files;

/// git changes several files in turn, and the editor then reloads its buffers.
const PAUSE_AFTER_GIT: Duration = Duration::from_millis(200);
const FAILED: &str = "samewise failed internally. Its log says how.";

pub enum Event {
    Opened {
        id: DocumentId,
        path: Option<PathBuf>,
        text: Text,
        is_open: bool,
    },
    Edited {
        id: DocumentId,
        due: Instant,
    },
    Saved,
    Closed {
        id: DocumentId,
    },
    /// A repository's branches or files have changed on disk.
    Disturbed {
        top: PathBuf,
    },
    Configured,
    Job(Job),
    Abandoned,
    Stop,
}

pub struct Worker {
    pub checker: Checker,
    pub documents: SharedDocuments,
    pub folders: Folders,
    pub tracked: BTreeMap<DocumentId, Tracked>,
    /// The user is waiting to hear how the whole workspace stands.
    pub owes_summary: bool,
    events: Receiver<Event>,
    /// The documents that may be out of date, most urgent first.
    queue: VecDeque<DocumentId>,
    /// Those about which Liquid Haskell may have to be asked, once the queue is empty.
    unconsulted: Vec<DocumentId>,
    /// When typing will have paused for long enough.
    due: Instant,
    last_edited: Option<DocumentId>,
}

impl Worker {
    pub fn new(
        documents: SharedDocuments,
        events: Receiver<Event>,
        budget: Option<Duration>,
    ) -> Self {
        Self {
            checker: Checker::default(),
            folders: Folders::new(documents.clone(), budget),
            documents,
            events,
            tracked: BTreeMap::new(),
            owes_summary: false,
            queue: VecDeque::new(),
            unconsulted: vec![],
            due: Instant::now(),
            last_edited: None,
        }
    }

    pub fn run(mut self) {
        loop {
            match self.next_event() {
                Some(Event::Stop) => return,
                Some(event) => self.note(event),
                None if self.queue.is_empty() => self.consult_next(),
                None => self.check_next(),
            }
        }
    }

    /// `None` when it is time to check.
    fn next_event(&mut self) -> Option<Event> {
        if let Ok(event) = self.events.try_recv() {
            return Some(event);
        }
        let pause = self.due.saturating_duration_since(Instant::now());
        if self.queue.is_empty() || !pause.is_zero() {
            self.documents.lock().send(Outgoing::Activity(None));
        }
        if self.queue.is_empty() && self.unconsulted.is_empty() {
            if std::mem::take(&mut self.owes_summary) {
                jobs::workspace::sum_up(&self.documents.lock());
            }
            return Some(self.events.recv().unwrap_or(Event::Stop));
        }
        match self.events.recv_timeout(pause) {
            Err(RecvTimeoutError::Timeout) => None,
            event => Some(event.unwrap_or(Event::Stop)),
        }
    }

    fn note(&mut self, event: Event) {
        // Files that are not open can be many, so they are not checked again at every pause in typing.
        let is_for_all = !matches!(event, Event::Edited { .. });
        match event {
            Event::Opened {
                id,
                path,
                text,
                is_open,
            } => {
                let baseline = Baseline::new(path, text.to_string(), &mut self.folders);
                self.tracked.insert(id, Tracked::new(baseline, is_open));
                self.queue
                    .insert(if is_open { 0 } else { self.queue.len() }, id);
            }
            Event::Edited { id, due } => {
                self.due = due;
                self.queue.retain(|&queued| queued != id);
                self.queue.push_front(id);
                self.last_edited = Some(id);
            }
            Event::Saved => {
                for tracked in self.tracked.values_mut().filter(|it| it.is_open) {
                    tracked.baseline.look_around(&mut self.folders);
                }
            }
            Event::Closed { id } => drop(self.tracked.remove(&id)),
            Event::Disturbed { top } => {
                self.folders.at(&top).look_again();
                self.withdraw_outdated(&top);
                self.due = self.due.max(Instant::now() + PAUSE_AFTER_GIT);
            }
            Event::Configured => {
                let settings = self.documents.lock().settings.clone();
                self.due = self.due.min(Instant::now() + settings.debounce);
                self.folders.configure(settings);
            }
            Event::Job(job) => {
                if catch_unwind(AssertUnwindSafe(|| job.run(self))).is_err() {
                    self.checker = Checker::default();
                    self.documents.lock().tell(MessageType::ERROR, FAILED);
                }
            }
            Event::Abandoned => {
                self.owes_summary = false;
                self.unconsulted.clear();
                return self.queue.clear();
            }
            Event::Stop => {}
        }
        self.requeue(is_for_all);
    }

    /// Any event can change what another document imports. Those that it did not are passed over,
    /// as their requests are already answered.
    fn requeue(&mut self, is_for_all: bool) {
        for (id, tracked) in &self.tracked {
            if (tracked.is_open || is_for_all) && !self.queue.contains(id) {
                self.queue.push_back(*id);
            }
        }
        let is_open = |id: &DocumentId| self.tracked.get(id).is_some_and(|it| it.is_open);
        self.queue.make_contiguous().sort_by_key(|id| !is_open(id));
        self.unconsulted = self.tracked.keys().copied().collect();
    }

    /// Takes back at once the verdicts against a baseline that this folder no longer has.
    pub fn withdraw_outdated(&mut self, top: &Path) {
        let (past, _) = self.folders.at(top).past(&|_| {});
        let is_outdated = |it: &Tracked| it.baseline.top == top && it.baseline.is_behind(&past);
        self.documents
            .lock()
            .withdraw(|it| self.tracked.get(&it.id).is_some_and(is_outdated));
    }

    fn consult_next(&mut self) {
        let mut documents = self.documents.lock();
        // An edit that came since the last look for events had no check to cancel.
        let id = self.unconsulted.pop().filter(|_| documents.is_idle());
        let snapshot =
            id.and_then(|it| Some((documents.begin_check(it)?, self.tracked.get_mut(&it)?)));
        drop(documents);
        let Some((snapshot, tracked)) = snapshot else {
            return;
        };
        let mut tools = Tools {
            checker: &mut self.checker,
            folders: &mut self.folders,
            documents: &self.documents,
        };
        let consult = AssertUnwindSafe(|| tracked.consult(&mut tools, &snapshot));
        let result = catch_unwind(consult).unwrap_or_else(|_| {
            self.checker = Checker::default();
            Err(anyhow::anyhow!(FAILED))
        });
        let mut documents = self.documents.lock();
        match result {
            Err(error) => documents.show_once(MessageType::WARNING, &format!("{error:#}")),
            _ if self.unconsulted.is_empty() && !snapshot.cancel.is_cancelled() => {
                documents.show_remarks()
            }
            _ => {}
        }
    }

    fn check_next(&mut self) {
        let Some(id) = self.queue.pop_front() else {
            return;
        };
        let snapshot = self.documents.lock().begin_check(id);
        let waiting = self
            .queue
            .iter()
            .filter(|it| self.tracked.get(it).is_some_and(|it| !it.is_open))
            .count();
        let (Some(mut snapshot), Some(tracked)) = (snapshot, self.tracked.get_mut(&id)) else {
            return;
        };
        let path = tracked.baseline.top.join(&tracked.baseline.name);
        if !tracked.is_open {
            let Ok(text) = files::read(&path) else {
                return self.documents.lock().forget(&snapshot.uri);
            };
            snapshot.text = Text::new(&text, self.documents.lock().abilities.encoding);
        }
        let remark = if waiting > 0 {
            format!(", then {}", count(waiting, "more file"))
        } else {
            String::new()
        };
        let mut tools = Tools {
            checker: &mut self.checker,
            folders: &mut self.folders,
            documents: &self.documents,
        };
        if catch_unwind(AssertUnwindSafe(|| {
            tracked.check(&mut tools, &snapshot, &remark)
        }))
        .is_err()
        {
            // The checker may be halfway through a conversation with its GHC.
            self.checker = Checker::default();
            let results = Results {
                state: State::Blocked,
                problem: Some(FAILED.into()),
                ..Results::default()
            };
            self.documents.lock().publish(&snapshot, results);
        }
        if snapshot.cancel.is_cancelled() {
            self.queue.push_front(id);
        } else if self.last_edited.take_if(|it| *it == id).is_some()
            && self.tracked.values().any(|it| !it.is_open)
            && files::read(&path).is_ok_and(|it| it == snapshot.text.to_string())
        {
            // A buffer that was reloaded, or undone all the way, will not be saved.
            self.requeue(true);
        }
    }
}
