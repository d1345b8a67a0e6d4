//! Gathers a running check's findings, and decides when they are worth showing.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use samewise_check::{Finding, Progress};

use super::documents::{SharedDocuments, Snapshot};
use super::outbox::Outgoing;
use super::results::{Entry, Old, Results, State};
use crate::output::wording;

/// How long a finding waits for those of its callers, so that they appear together.
const GATHERING: Duration = Duration::from_millis(30);

/// A finding, and the text that it is against.
pub type Against = (Finding, Arc<Old>);

pub struct Publisher<'a> {
    documents: &'a SharedDocuments,
    snapshot: &'a Snapshot,
    results: Results,
    /// The functions that this check has spoken of. Other entries are left from an earlier one.
    named: HashSet<String>,
    /// Ends each report of progress.
    remark: &'a str,
    unpublished_since: Option<Instant>,
    started: Instant,
    quick_pass_done: bool,
}

impl<'a> Publisher<'a> {
    pub fn new(
        documents: &'a SharedDocuments,
        snapshot: &'a Snapshot,
        results: Results,
        remark: &'a str,
    ) -> Self {
        let mut publisher = Self {
            documents,
            snapshot,
            results: Results {
                state: State::Checking,
                ..results
            },
            named: HashSet::new(),
            remark,
            unpublished_since: None,
            started: Instant::now(),
            quick_pass_done: false,
        };
        publisher.publish();
        publisher.announce(&format!("checking {}", publisher.results.file));
        publisher
    }

    /// `is_last` says that no other baseline's check follows this one's.
    pub fn progress(&mut self, progress: &Progress, old: &Arc<Old>, is_last: bool) {
        if let Some(activity) = wording::activity(&self.results.file, progress) {
            self.announce(&activity);
        }
        match progress {
            Progress::Changed(functions) => {
                for &(function, place) in *functions {
                    self.named.insert(function.into());
                    if self
                        .results
                        .entry(function)
                        .is_none_or(|it| it.answer.is_none())
                    {
                        self.put(Entry::awaiting(function, place, &self.snapshot.text));
                    }
                }
                self.results
                    .entries
                    .retain(|it| !is_last || !it.is_judged() || self.named.contains(&it.function));
                (self.results.problem, self.quick_pass_done) = (None, false);
            }
            Progress::Found(finding) => self.add(finding, old),
            Progress::QuickPassDone => self.quick_pass_done = true,
            Progress::BuildingWorker
            | Progress::Compiling { .. }
            | Progress::Checking { .. }
            | Progress::Consulting(_) => {}
        }
        // Where the check has been slow so far, the next caller will be too.
        let is_slow = self.started.elapsed() >= 2 * GATHERING;
        let is_due =
            |since: &mut Instant| self.quick_pass_done || is_slow || since.elapsed() >= GATHERING;
        if self.unpublished_since.take_if(is_due).is_some() {
            self.publish();
        }
    }

    pub fn finish(mut self, findings: &[Against], problem: Option<String>) {
        let entries = findings
            .iter()
            .map(|(finding, old)| Entry::answered(finding, old, &self.snapshot.text));
        (
            self.results.entries,
            self.results.state,
            self.results.problem,
        ) = (entries.collect(), State::Done, problem);
        self.publish();
    }

    /// What was found so far stands.
    pub fn give_up(mut self, problem: Option<String>) {
        (self.results.state, self.results.problem) = (State::Blocked, problem);
        self.publish();
    }

    fn add(&mut self, finding: &Finding, old: &Arc<Old>) {
        self.named.insert(finding.function.clone());
        self.put(Entry::answered(finding, old, &self.snapshot.text));
    }

    fn put(&mut self, entry: Entry) {
        self.results
            .entries
            .retain(|it| it.function != entry.function);
        self.results.entries.push(entry);
        self.unpublished_since.get_or_insert_with(Instant::now);
    }

    fn announce(&self, activity: &str) {
        self.documents.lock().send(Outgoing::Activity(Some(format!(
            "{activity}{}",
            self.remark
        ))));
    }

    fn publish(&mut self) {
        self.results.sort();
        self.documents
            .lock()
            .publish(self.snapshot, self.results.clone());
    }
}
