//! When a running check's findings are worth showing.

use std::time::{Duration, Instant};

use samewise_check::{Finding, Progress};

use super::diagnostics::{self, Difference};
use super::documents::{SharedDocuments, Snapshot};

/// How long a finding waits for those of its callers, so that they appear together.
const GATHERING: Duration = Duration::from_millis(30);

pub struct Publisher<'a> {
    documents: &'a SharedDocuments,
    snapshot: &'a Snapshot,
    file: &'a str,
    found: Vec<Difference>,
    unpublished_since: Option<Instant>,
    started: Instant,
    quick_pass_done: bool,
}

impl<'a> Publisher<'a> {
    pub fn new(documents: &'a SharedDocuments, snapshot: &'a Snapshot, file: &'a str) -> Self {
        let found = Vec::new();
        Self {
            documents,
            snapshot,
            file,
            found,
            unpublished_since: None,
            started: Instant::now(),
            quick_pass_done: false,
        }
    }

    pub fn progress(&mut self, progress: &Progress) {
        match progress {
            Progress::Found(finding) => {
                if let Some(difference) = self.difference(finding) {
                    // A check that is tried again finds the same functions again.
                    self.found
                        .retain(|known| known.function != difference.function);
                    self.found.push(difference);
                    self.unpublished_since.get_or_insert_with(Instant::now);
                }
            }
            Progress::QuickPassDone => self.quick_pass_done = true,
            Progress::BuildingWorker => tracing::info!("building the GHC worker"),
            Progress::Compiling { .. } | Progress::Checking { .. } => {}
        }
        // Where the check has been slow so far, the next caller will be too.
        let is_slow = self.started.elapsed() >= 2 * GATHERING;
        let is_due =
            |since: &mut Instant| self.quick_pass_done || is_slow || since.elapsed() >= GATHERING;
        if self.unpublished_since.take_if(is_due).is_some() {
            self.publish();
        }
    }

    pub fn finish(mut self, findings: &[Finding]) {
        self.found = findings
            .iter()
            .filter_map(|finding| self.difference(finding))
            .collect();
        self.publish();
    }

    pub fn finish_with_what_was_found(mut self) {
        self.publish();
    }

    fn difference(&self, finding: &Finding) -> Option<Difference> {
        Difference::of(self.file, finding, &self.snapshot.text)
    }

    fn publish(&mut self) {
        // The order of discovery must not make the final list look new.
        self.found
            .sort_by(|a, b| (a.range.start, &a.function).cmp(&(b.range.start, &b.function)));
        let diagnostics = diagnostics::by_root_cause(&self.snapshot.uri, &self.found);
        self.documents.lock().publish(self.snapshot, diagnostics);
    }
}
