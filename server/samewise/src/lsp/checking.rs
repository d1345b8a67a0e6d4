//! The check of one document: against its baseline, and against the versions that were accepted.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use samewise_check::{
    Cancel, Change, Checker, Consultation, Error, Finding, Progress, Report, Request, Scope, Side,
};
use tower_lsp_server::ls_types::MessageType;

use super::baseline::{Baseline, Earlier, Plan};
use super::documents::{SharedDocuments, Snapshot};
use super::folders::Folders;
use super::pins::Pins;
use super::publisher::{Against, Publisher};
use super::results::{Old, Results, State};
use crate::output::wording::Failure;

/// What the worker keeps for a document.
pub struct Tracked {
    pub baseline: Baseline,
    pub is_open: bool,
    /// The request that the document's results are about.
    latest: Option<Request>,
    /// Whether they are its whole answer.
    is_answered: bool,
    /// That answer, as it was before Liquid Haskell's turn. It is empty if the check failed.
    found: Vec<Against>,
    /// What Liquid Haskell has since been asked.
    pub consulted: Option<Consultation>,
    pins: Pins,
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
            pins: Pins::default(),
            is_answered: false,
            found: vec![],
            consulted: None,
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
        (self.is_answered, self.found, self.consulted) = (false, vec![], None);
        let is_same_pair = |it: &Request| {
            (&it.old, &it.new, &it.rules) == (&request.old, &request.new, &request.rules)
        };
        if !latest.as_ref().is_some_and(is_same_pair) {
            results.withdraw(State::Checking);
            // It must not be taken for current if this check is overtaken before it publishes.
            documents.lock().withdraw(|it| it.id == snapshot.id);
        }
        if latest.is_some_and(|it| it.old != request.old) {
            self.pins = Pins::default();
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
                publisher.finish(&findings, problem);
                self.found = findings;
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

    pub fn latest(&self) -> Option<&Request> {
        self.latest.as_ref()
    }

    /// The latest request and its findings, once they are all there.
    pub fn answer(&self) -> Option<(&Request, &[Against])> {
        let request = self
            .latest
            .as_ref()
            .filter(|_| self.is_answered && !self.found.is_empty());
        Some((request?, &self.found))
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
        let pinned = self.pins.functions();
        let changes = self.changes(checker, &snapshot.cancel, pinned, Duration::ZERO)?;
        self.pins.review(&changes, &request.accepted, &mut present);

        let mut findings = vec![];
        for (Earlier { version, old }, functions) in self.pins.outdated(&request.new) {
            let scope = Scope::Among(functions);
            let request = Request {
                old: version.clone(),
                scope,
                ..request.clone()
            };
            let report = twice(checker, &request, &snapshot.cancel, &mut |it| {
                publisher.progress(&it, &old, false)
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
                    self.pins.pin(function, checked, present());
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

    /// How these functions have changed from the file's baseline, in the latest check's text.
    pub fn changes(
        &self,
        checker: &mut Checker,
        cancel: &Cancel,
        functions: BTreeSet<String>,
        budget: Duration,
    ) -> Result<Vec<Finding>, Error> {
        let Some(latest) = self.latest.as_ref().filter(|_| !functions.is_empty()) else {
            return Ok(vec![]);
        };
        let request = Request {
            scope: Scope::Among(functions),
            budget,
            rules: Arc::default(),
            wishes: BTreeMap::new(),
            ..latest.clone()
        };
        Ok(twice(checker, &request, cancel, &mut |_| {})?.findings)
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
