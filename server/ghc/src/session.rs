//! One resident GHC, and the questions that it answers.

mod compiling;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use samewise_term::{Name, Signature, Type};
use serde::de::DeserializeOwned;

pub use self::compiling::{Built, Compilation, Part, SourceFile};
use crate::protocol::{self, Member, Request};
use crate::runner::Runner;
use crate::store::Store;
use crate::usage::Usage;
use crate::worker::Worker;
use crate::{
    Cancel, Codec, Declaration, Ending, Environment, Error, Expression, Handle, Job, Limits, Run,
    UnitId,
};

const MOST_IDLE_RUNNERS: usize = 4;

pub struct Ghc {
    worker: Worker,
    runner: Option<Runner>,
    idle: Vec<Runner>,
    last_unit: UnitId,
    /// Units that the worker will hear of when they are first asked about, which most never are.
    planned: HashMap<UnitId, (Arc<[String]>, Vec<Member>)>,
    answers: HashMap<UnitId, HashMap<Vec<u8>, serde_json::Value>>,
    modules: compiling::Modules,
}

impl Ghc {
    /// Compiled modules are kept under `cache`. GHC dies with the thread that calls this.
    pub fn start(
        environment: &Environment,
        worker: &Path,
        cache: Option<&Path>,
    ) -> Result<Self, Error> {
        let store = cache.and_then(Store::open);
        Ok(Self {
            worker: Worker::start(environment, worker, store.as_ref().map(Store::folder))?,
            runner: None,
            idle: vec![],
            last_unit: UnitId::LIBRARIES,
            planned: HashMap::new(),
            answers: HashMap::new(),
            modules: compiling::Modules::new(environment, worker, store),
        })
    }

    pub fn is_running(&mut self) -> bool {
        self.worker.is_running()
    }

    pub fn resident_bytes(&self) -> Option<u64> {
        Some(Usage::of(self.worker.group.pid())?.resident_bytes)
    }

    /// A unit with the scope and the flags of its last part.
    pub fn unit(&mut self, flags: Arc<[String]>, parts: &[Part]) -> UnitId {
        self.last_unit = UnitId(self.last_unit.0 + 1);
        self.planned.insert(
            self.last_unit,
            (flags, parts.iter().map(Part::member).collect()),
        );
        self.last_unit
    }

    /// Has the worker read the unit's modules now, and not when it is first asked about them.
    pub fn assemble(&mut self, unit: UnitId) -> Result<(), Error> {
        if let Some((flags, members)) = self.planned.get(&unit).cloned() {
            self.settle()?;
            self.worker
                .ask::<()>(&Request::Assemble(unit, &flags, &members))?;
            self.planned.remove(&unit);
        }
        Ok(())
    }

    /// Frees a unit and its handles.
    pub fn forget(&mut self, unit: UnitId) {
        if self.planned.remove(&unit).is_none() && self.settle().is_ok() {
            self.worker.tell(&Request::Forget([unit]));
        }
        self.answers.remove(&unit);
    }

    /// `None` for a type that is not plain data.
    pub fn declaration(&mut self, unit: UnitId, name: &Name) -> Result<Option<Declaration>, Error> {
        self.recall(unit, &Request::Declaration(unit, name))
    }

    /// The name, type and field labels of each constructor, plain or not.
    pub fn constructors(
        &mut self,
        unit: UnitId,
        name: &Name,
    ) -> Result<Vec<(Name, Signature, Vec<String>)>, Error> {
        self.recall(unit, &Request::Constructors(unit, name))
    }

    /// The value of an expression, at a type with no variables.
    pub fn resolve(&mut self, unit: UnitId, what: &Expression, at: &Type) -> Result<Handle, Error> {
        let [handle] = self.recall(unit, &Request::Resolve(unit, (what, at)))?;
        Ok(handle)
    }

    /// As [`Ghc::resolve`], with copies of the code that report branches and comparisons.
    pub fn instrument(
        &mut self,
        unit: UnitId,
        subjects: &[(Expression, Type)],
    ) -> Result<Vec<Handle>, Error> {
        self.recall(unit, &Request::Instrument(unit, subjects))
    }

    pub fn has_instance(&mut self, unit: UnitId, constraint: &Type) -> Result<bool, Error> {
        self.recall(unit, &Request::Satisfiable(unit, constraint))
    }

    /// The qualifiers, `None` for none, with which the unit's module can write this name.
    pub fn qualifiers(
        &mut self,
        unit: UnitId,
        name: &Name,
        is_type: bool,
    ) -> Result<Vec<Option<String>>, Error> {
        self.recall(unit, &Request::Spellings(unit, is_type, name))
    }

    /// Asks only once, for a unit never changes.
    fn recall<T: DeserializeOwned>(&mut self, unit: UnitId, request: &Request) -> Result<T, Error> {
        let question = protocol::line(request);
        if !self
            .answers
            .get(&unit)
            .is_some_and(|known| known.contains_key(&question))
        {
            self.assemble(unit)?;
            self.settle()?;
            // The runner is a copy of the worker, and would lack any new handle.
            if !matches!(request, Request::Spellings(..) | Request::Satisfiable(..)) {
                self.end_runner();
            }
            let answer = self.worker.ask(request)?;
            self.answers
                .entry(unit)
                .or_default()
                .insert(question.clone(), answer);
        }
        Ok(T::deserialize(&self.answers[&unit][&question])?)
    }

    /// Gives a run for each job, in order, or fewer once the deadline has passed.
    pub fn run(
        &mut self,
        codecs: &Arc<[Codec]>,
        jobs: &[Job],
        limits: Limits,
        deadline: Instant,
        cancel: &Cancel,
    ) -> Result<Vec<Run>, Error> {
        self.settle()?;
        let mut runs = Vec::with_capacity(jobs.len());
        while runs.len() < jobs.len() && Instant::now() <= deadline {
            let mut runner = match self.runner.take() {
                Some(runner) => runner,
                None => Runner::fork(&mut self.worker)?,
            };
            let usable = runner.run(
                (codecs, &jobs[runs.len()..]),
                limits,
                deadline,
                cancel,
                &mut runs,
            );
            if matches!(usable, Ok(true)) {
                self.runner = Some(runner);
            } else {
                runner.end(&mut self.worker);
                usable?;
                // The crash may be no fault of the input's.
                if runs.last().is_some_and(|run| run.ending == Ending::Crashed)
                    && !self.is_running()
                {
                    return Err(self.worker.death());
                }
            }
        }
        Ok(runs)
    }

    /// Leaves no runner behind, not even a dead one.
    pub fn rest(&mut self) {
        self.end_runner();
        for runner in self.idle.drain(..) {
            runner.end(&mut self.worker);
        }
        // Runners are reaped before a compile starts, so an abandoned one leaves none.
        self.worker.reap();
    }

    /// The next run starts from untouched code, with no constant evaluated.
    pub fn end_runner(&mut self) {
        // Killing it now would slow the next fork, while the kernel frees its memory.
        self.idle.extend(self.runner.take());
        if self.idle.len() > MOST_IDLE_RUNNERS {
            self.idle.remove(0).end(&mut self.worker);
        }
    }
}
