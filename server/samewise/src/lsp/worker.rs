//! The thread that owns the checker, and decides which document is checked next.

use std::collections::{BTreeMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use samewise_check::{Checker, Error, Request};
use tower_lsp_server::ls_types::MessageType;

use super::baseline::{Baseline, Folders};
use super::documents::{DocumentId, Event, SharedDocuments, Snapshot};
use super::publisher::Publisher;

pub struct Worker {
    checker: Checker,
    documents: SharedDocuments,
    events: Receiver<Event>,
    folders: Folders,
    tracked: BTreeMap<DocumentId, Tracked>,
    /// The documents that may be out of date, most urgent first.
    queue: VecDeque<DocumentId>,
    /// When typing will have paused for long enough.
    due: Instant,
}

struct Tracked {
    baseline: Baseline,
    /// The version and the request whose answer the editor is showing.
    answered: Option<(i32, Request)>,
}

impl Worker {
    pub fn new(
        documents: SharedDocuments,
        events: Receiver<Event>,
        budget: Option<Duration>,
    ) -> Self {
        Self {
            checker: Checker::default(),
            documents,
            events,
            folders: Folders::new(budget),
            tracked: BTreeMap::new(),
            queue: VecDeque::new(),
            due: Instant::now(),
        }
    }

    pub fn run(mut self) {
        loop {
            match self.next_event() {
                Some(Event::Stop) => return,
                Some(event) => self.note(event),
                None => self.check_next(),
            }
        }
    }

    /// `None` when it is time to check.
    fn next_event(&self) -> Option<Event> {
        if self.queue.is_empty() {
            return Some(self.events.recv().unwrap_or(Event::Stop));
        }
        let Some(pause) = self.due.checked_duration_since(Instant::now()) else {
            return self.events.try_recv().ok();
        };
        match self.events.recv_timeout(pause) {
            Err(RecvTimeoutError::Timeout) => None,
            event => Some(event.unwrap_or(Event::Stop)),
        }
    }

    fn note(&mut self, event: Event) {
        match event {
            Event::Opened { id, path, text } => {
                let baseline = Baseline::new(path, text.to_string(), &mut self.folders);
                self.tracked.insert(
                    id,
                    Tracked {
                        baseline,
                        answered: None,
                    },
                );
            }
            Event::Edited { id, due } => {
                self.due = due;
                self.queue.retain(|&queued| queued != id);
                self.queue.push_front(id);
            }
            Event::Saved => {
                for tracked in self.tracked.values_mut() {
                    tracked.baseline.look_around(&mut self.folders);
                }
            }
            Event::Closed { id } => drop(self.tracked.remove(&id)),
            Event::Stop => {}
        }
        // Any event can change what another document imports, or have cancelled its check.
        // Those that it did not are passed over, as their requests are already answered.
        for id in self.tracked.keys() {
            if !self.queue.contains(id) {
                self.queue.push_back(*id);
            }
        }
    }

    fn check_next(&mut self) {
        let Some(id) = self.queue.pop_front() else {
            return;
        };
        let Some(snapshot) = self.documents.lock().begin_check(id) else {
            return;
        };
        if catch_unwind(AssertUnwindSafe(|| self.check(id, &snapshot))).is_err() {
            // The checker may be halfway through a conversation with its GHC.
            self.checker = Checker::default();
            self.documents.lock().publish(&snapshot, Vec::new());
        }
    }

    fn check(&mut self, id: DocumentId, snapshot: &Snapshot) {
        let Some(tracked) = self.tracked.get_mut(&id) else {
            return;
        };
        let warn = |problem: &str| {
            self.documents
                .lock()
                .show_once(MessageType::WARNING, problem)
        };
        let request = match tracked.baseline.request(snapshot, &mut self.folders, &warn) {
            Ok(Some(request)) => request,
            Err(Error::Cancelled) => return,
            nothing => {
                let mut documents = self.documents.lock();
                if let Err(problem) = nothing {
                    documents.show_once(MessageType::ERROR, &problem.to_string());
                }
                tracked.answered = None;
                return documents.publish(snapshot, Vec::new());
            }
        };
        if tracked
            .answered
            .as_ref()
            .is_some_and(|it| it.0 == snapshot.version && it.1 == request)
        {
            return;
        }
        tracked.answered = None;

        let started = Instant::now();
        let file = tracked.baseline.name().to_string_lossy();
        let mut publisher = Publisher::new(&self.documents, snapshot, &file);
        let mut attempt = || {
            let mut progress = |progress: samewise_check::Progress| publisher.progress(&progress);
            let result = self
                .checker
                .check(&request, &snapshot.cancel, &mut progress);
            if let Err(Error::Lost(cause)) = &result {
                tracing::warn!("the check of {file} was lost: {cause}");
            }
            result
        };
        let result = match attempt() {
            Err(Error::Lost(_)) if !snapshot.cancel.is_cancelled() => attempt(),
            result => result,
        };
        tracing::debug!(
            "{file}, version {}, took {:?}",
            snapshot.version,
            started.elapsed()
        );

        match result {
            Ok(report) => publisher.finish(&report.findings),
            Err(Error::Cancelled) => return,
            Err(Error::Lost(_)) => publisher.finish_with_what_was_found(),
            Err(Error::Setup(problem)) => {
                self.documents
                    .lock()
                    .show_once(MessageType::ERROR, &problem);
                publisher.finish(&[]);
            }
            // Code that is being typed seldom compiles, and other tools say why.
            Err(Error::Compile(_) | Error::Unfit(_) | Error::NoSuchFunction(_)) => {
                publisher.finish(&[])
            }
        }
        if !snapshot.cancel.is_cancelled() {
            tracked.answered = Some((snapshot.version, request));
        }
    }
}
