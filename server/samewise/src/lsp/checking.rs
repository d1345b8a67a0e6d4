//! The check of one document: against its baseline, and against the versions that were accepted.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::time::{Duration, Instant};

use samewise_check::{
    Cancel, Change, Checked, Checker, Error, Finding, Progress, Report, Request, Scope, Side,
};
use tower_lsp_server::ls_types::MessageType;

use super::baseline::{Baseline, Earlier, Plan};
use super::documents::{SharedDocuments, Snapshot};
use super::folder::Folders;
use super::publisher::{Against, Publisher};
use super::results::{Old, Results, State};
use crate::output::wording::Failure;

/// A change's id does not depend on the search, so any budget will find it.
const BUDGET_FOR_IDS: Duration = Duration::from_millis(100);

/// What the worker keeps for a document.
pub struct Tracked {
    pub baseline: Baseline,
    pub is_open: bool,
    /// The request that the document's results are about.
    latest: Option<Request>,
    /// Whether they are its whole answer.
    is_answered: bool,
    /// By function, the version in which its change was accepted, and which is now its baseline.
    pins: BTreeMap<String, Earlier>,
    /// The accepted changes that the pins go by.
    pinned_under: HashSet<String>,
}

pub struct Tools<'a> {
    pub checker: &'a mut Checker,
    pub folders: &'a mut Folders,
    pub documents: &'a SharedDocuments,
}

impl Tracked {
    pub fn new(baseline: Baseline, is_open: bool) -> Self {
        Self {
            baseline,
            is_open,
            latest: None,
            pins: BTreeMap::new(),
            pinned_under: HashSet::new(),
            is_answered: false,
        }
    }

    /// `remark` ends each report of progress.
    pub fn check(&mut self, tools: &mut Tools, snapshot: &Snapshot, remark: &str) {
        let (documents, file) = (
            tools.documents,
            self.baseline.name.to_string_lossy().into_owned(),
        );
        let warn = |problem: &str| documents.lock().show_once(MessageType::WARNING, problem);
        let plan = match self.baseline.plan(snapshot, tools.folders, &warn) {
            Ok(Some(plan)) => plan,
            Err(Error::Cancelled) => return,
            nothing => {
                let problem = nothing.err().map(|it| it.to_string());
                problem
                    .iter()
                    .for_each(|it| documents.lock().show_once(MessageType::ERROR, it));
                let state = if problem.is_some() {
                    State::Blocked
                } else {
                    State::Done
                };
                self.latest = None;
                return documents.lock().publish(
                    snapshot,
                    Results {
                        state,
                        problem,
                        file,
                        ..Results::default()
                    },
                );
            }
        };
        let (request, mut results) = (&plan.request, snapshot.results.clone());
        let latest = self.latest.replace(request.clone());
        let is_settled = matches!(results.state, State::Done | State::Blocked)
            && results.baseline == plan.baseline;
        if self.is_answered && is_settled && latest.as_ref() == Some(request) {
            return;
        }
        self.is_answered = false;
        let is_same_pair = |it: &Request| {
            (&it.old, &it.new, &it.rules) == (&request.old, &request.new, &request.rules)
        };
        if !latest.as_ref().is_some_and(is_same_pair) {
            results.withdraw(State::Checking);
            // It must not be taken for current if this check is overtaken before it publishes.
            documents.lock().withdraw(|it| it.id == snapshot.id);
        }
        if latest.is_some_and(|it| it.old != request.old) || request.old == request.new {
            self.pins.clear();
        }
        if let Some(document) = documents.lock().under_check(snapshot) {
            let imports = request.new.nodes[1..]
                .iter()
                .map(|it| self.baseline.top.join(&it.source.path));
            (document.imports, document.text) = (imports.collect(), snapshot.text.clone());
        }

        let results = Results {
            file: file.clone(),
            baseline: plan.baseline.clone(),
            ..results
        };
        let (started, mut publisher) = (
            Instant::now(),
            Publisher::new(documents, snapshot, results, remark),
        );
        let found = self.findings(tools.checker, snapshot, &plan, &mut publisher);
        tracing::debug!(
            "{file}, version {:?}, took {:?}",
            snapshot.version,
            started.elapsed()
        );
        match found {
            Ok((findings, report)) => {
                let problem =
                    (!report.errors.is_empty()).then(|| Failure::Compile(&report.errors).reason());
                publisher.finish(&findings, problem)
            }
            Err(Error::Cancelled) => {}
            Err(Error::Setup(problem)) => {
                documents.lock().show_once(MessageType::ERROR, &problem);
                publisher.give_up(Some(problem));
            }
            // Code that is being typed seldom compiles, and other tools say why.
            Err(Error::Compile(errors))
                if self.is_open
                    && errors
                        .iter()
                        .all(|it| it.side == Side::New && it.path == file) =>
            {
                publisher.give_up(None)
            }
            Err(error) => publisher
                .give_up(Failure::of(&error).map(|it| format!("{}\n{}", it.reason(), it.hint()))),
        }
        self.is_answered = !snapshot.cancel.is_cancelled();
    }

    /// The report is the one against the baseline.
    fn findings(
        &mut self,
        checker: &mut Checker,
        snapshot: &Snapshot,
        plan: &Plan,
        publisher: &mut Publisher,
    ) -> Result<(Vec<Against>, Report), Error> {
        let request = &plan.request;
        let mut present = None;
        let mut present = || {
            let old = || Old::new(plan.old.path.clone(), snapshot.text.to_string(), true);
            Earlier {
                version: request.new.clone(),
                old: present.get_or_insert_with(old).clone(),
            }
        };
        if self.pinned_under != request.accepted {
            let is_revoked = !self.pinned_under.is_subset(&request.accepted);
            let changes = self.changes(
                checker,
                &snapshot.cancel,
                self.pins.keys().cloned().collect(),
            )?;
            self.pins
                .retain(|function, _| !is_revoked && changes.contains_key(function));
            let renewed = changes.into_iter().filter(|it| it.1.accepted);
            self.pins.extend(renewed.map(|it| (it.0, present())));
            self.pinned_under = request.accepted.clone();
        }

        let (mut findings, mut pins) = (vec![], Vec::from_iter(&self.pins));
        pins.retain(|it| it.1.version != request.new);
        pins.sort_by_key(|it| *it.1.version.digest.as_bytes());
        for alike in pins.chunk_by(|a, b| a.1.version == b.1.version) {
            let Earlier { version, old } = alike[0].1;
            let scope = Scope::Among(alike.iter().map(|it| it.0.clone()).collect());
            let request = Request {
                old: version.clone(),
                scope,
                ..request.clone()
            };
            let report = twice(checker, &request, &snapshot.cancel, &mut |it| {
                publisher.progress(&it, old, false)
            })?;
            let judged = report
                .findings
                .into_iter()
                .filter(|it| matches!(it.change, Change::Checked(_)));
            findings.extend(judged.map(|it| (it, old.clone())));
        }

        let scope = Scope::Except(findings.iter().map(|it| it.0.function.clone()).collect());
        let report = twice(
            checker,
            &Request {
                scope,
                ..request.clone()
            },
            &snapshot.cancel,
            &mut |progress| {
                if let Progress::Found(Finding {
                    function,
                    change: Change::Checked(checked),
                    ..
                }) = progress
                    && checked.accepted
                {
                    self.pins
                        .entry(function.clone())
                        .or_insert_with(&mut present);
                }
                publisher.progress(&progress, &plan.old, true);
            },
        )?;
        findings.extend(
            report
                .findings
                .iter()
                .map(|it| (it.clone(), plan.old.clone())),
        );
        Ok((findings, report))
    }

    /// The next check compares it with the file's baseline.
    pub fn unpin(&mut self, function: &str) {
        self.is_answered &= self.pins.remove(function).is_none();
    }

    /// How those of these functions that changed since the file's baseline did, in the latest check.
    pub fn changes(
        &self,
        checker: &mut Checker,
        cancel: &Cancel,
        functions: BTreeSet<String>,
    ) -> Result<BTreeMap<String, Box<Checked>>, Error> {
        let Some(latest) = self.latest.as_ref().filter(|_| !functions.is_empty()) else {
            return Ok(BTreeMap::new());
        };
        let request = Request {
            scope: Scope::Among(functions),
            budget: BUDGET_FOR_IDS,
            wishes: BTreeMap::new(),
            ..latest.clone()
        };
        let findings = twice(checker, &request, cancel, &mut |_| {})?
            .findings
            .into_iter();
        Ok(BTreeMap::from_iter(findings.filter_map(
            |it| match it.change {
                Change::Checked(checked) => Some((it.function, checked)),
                _ => None,
            },
        )))
    }
}

/// If GHC dies, tries once more with a new one.
pub fn twice(
    checker: &mut Checker,
    request: &Request,
    cancel: &Cancel,
    progress: &mut dyn FnMut(Progress),
) -> Result<Report, Error> {
    match checker.check(request, cancel, progress) {
        Err(Error::Lost(cause)) if !cancel.is_cancelled() => {
            tracing::warn!(
                "the check of {} was lost: {cause}",
                request.new.main().path.display()
            );
            checker.check(request, cancel, progress)
        }
        result => result,
    }
}
