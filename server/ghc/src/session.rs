//! One resident GHC, and the questions that it answers.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use samewise_term::{Name, Type};
use serde::de::DeserializeOwned;

use crate::protocol::{self, Request};
use crate::runner::Runner;
use crate::usage::Usage;
use crate::worker::Worker;
use crate::{
    Cancel, Codec, Declaration, Ending, Error, Expression, Handle, Job, Limits, Run, Toolchain,
    UnitId,
};

const MOST_IDLE_RUNNERS: usize = 4;
const COMPILE_SECONDS: u64 = 30;
const LINES_PER_EXTRA_SECOND: u64 = 100;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceFile {
    /// Relative, and spelling the module's name: `Data/Cart.hs`.
    pub path: PathBuf,
    pub text: String,
}

pub struct Ghc {
    worker: Worker,
    runner: Option<Runner>,
    idle: Vec<Runner>,
    last_unit: UnitId,
    /// A compile that was cancelled and is still going on. Typing cancels every check, and the
    /// old version would never finish loading if each of them started it again.
    abandoned: Option<Compile>,
    answers: HashMap<UnitId, HashMap<Vec<u8>, serde_json::Value>>,
}

struct Compile {
    unit: UnitId,
    base: UnitId,
    files: Vec<SourceFile>,
}

impl Ghc {
    /// GHC dies with the thread that calls this.
    pub fn start(toolchain: &Toolchain, worker: &std::path::Path) -> Result<Self, Error> {
        Ok(Self {
            worker: Worker::start(toolchain, worker)?,
            runner: None,
            idle: vec![],
            last_unit: UnitId::LIBRARIES,
            abandoned: None,
            answers: HashMap::new(),
        })
    }

    /// The Core of one of samewise's own modules, compiled once and kept beside the worker.
    pub fn own_module(
        toolchain: &Toolchain,
        worker: &std::path::Path,
        file: SourceFile,
        cancel: &Cancel,
    ) -> Result<Vec<samewise_term::Module>, Error> {
        let hash = blake3::hash(file.text.as_bytes()).to_hex();
        let path = worker.with_file_name(format!("{}.json", &hash[..16]));
        if let Some(modules) = fs::read(&path)
            .ok()
            .and_then(|it| protocol::parse(&it).ok())
        {
            return Ok(modules);
        }
        // A GHC of its own, which no user's code has touched.
        let (_, core): (_, serde_json::Value) =
            Ghc::start(toolchain, worker)?.compile(UnitId::LIBRARIES, vec![file], cancel)?;
        let line = protocol::line(&core);
        let keep = || {
            let file = tempfile::NamedTempFile::new_in(
                path.parent().ok_or(std::io::ErrorKind::NotFound)?,
            )?;
            fs::write(&file, &line).and_then(|()| Ok(file.persist(&path)?))
        };
        // Without the file, the next start is only slower.
        let _: std::io::Result<fs::File> = keep();
        Ok(protocol::parse(&line)?)
    }

    pub fn is_running(&mut self) -> bool {
        self.worker.is_running()
    }

    pub fn resident_bytes(&self) -> Option<u64> {
        Some(Usage::of(self.worker.group.pid())?.resident_bytes)
    }

    /// Compiles the first file, with those of the others that it imports, on top of `base`.
    pub fn compile<Modules: DeserializeOwned>(
        &mut self,
        base: UnitId,
        files: Vec<SourceFile>,
        cancel: &Cancel,
    ) -> Result<(UnitId, Modules), Error> {
        let lines: usize = files.iter().map(|file| file.text.lines().count()).sum();
        let seconds = COMPILE_SECONDS + lines as u64 / LINES_PER_EXTRA_SECOND;
        loop {
            let compile = match self
                .abandoned
                .take_if(|it| it.base == base && it.files == files)
            {
                Some(compile) => compile,
                None => self.start_compile(base, files.clone(), seconds)?,
            };
            match self
                .worker
                .receive(cancel, Duration::from_secs(seconds + 5))
            {
                Ok(Some(modules)) => return Ok((compile.unit, modules)),
                Ok(None) => self.forget(compile.unit),
                Err(Error::Cancelled) => {
                    self.abandoned = Some(compile);
                    return Err(Error::Cancelled);
                }
                Err(mut error) => {
                    if let Error::Rejected(diagnostics) = &mut error {
                        let folder = format!("{}/", self.folder(compile.unit).display());
                        for diagnostic in diagnostics {
                            // The preprocessor gives its reasons on standard error alone.
                            if diagnostic.message.contains("failed in phase") {
                                diagnostic.message += &format!("\n{}", self.worker.last_words());
                            }
                            diagnostic.message = diagnostic.message.replace(&folder, "");
                            if let Some((file, ..)) = &mut diagnostic.place {
                                *file = file.replace(&folder, "");
                            }
                        }
                    }
                    self.forget(compile.unit);
                    return Err(error);
                }
            }
        }
    }

    fn start_compile(
        &mut self,
        base: UnitId,
        files: Vec<SourceFile>,
        seconds: u64,
    ) -> Result<Compile, Error> {
        self.settle()?;
        // No code under check may be running while we write into its folder.
        self.rest();
        self.last_unit = UnitId(self.last_unit.0 + 1);
        let (unit, folder) = (self.last_unit, self.folder(self.last_unit));
        fs::create_dir(&folder)?;
        for file in &files {
            let path = folder.join(&file.path);
            fs::create_dir_all(path.parent().expect("it is inside the folder"))?;
            fs::write(path, &file.text)?;
        }
        self.worker.send(&Request::Compile(
            unit,
            base,
            &folder,
            &files[0].path,
            seconds,
        ))?;
        Ok(Compile { unit, base, files })
    }

    /// Stops an abandoned compile, whose reply would otherwise be taken for the next one.
    fn settle(&mut self) -> Result<(), Error> {
        if let Some(compile) = self.abandoned.take() {
            self.worker.interrupt()?;
            self.forget(compile.unit);
        }
        Ok(())
    }

    fn folder(&self, unit: UnitId) -> PathBuf {
        self.worker.scratch().join(unit.0.to_string())
    }

    /// Frees a unit and its handles.
    pub fn forget(&mut self, unit: UnitId) {
        if self.settle().is_ok() {
            self.worker.tell(&Request::Forget([unit]));
        }
        self.answers.remove(&unit);
        let _ = fs::remove_dir_all(self.folder(unit));
    }

    /// `None` for a type that is not plain data.
    pub fn declaration(&mut self, unit: UnitId, name: &Name) -> Result<Option<Declaration>, Error> {
        self.recall(unit, &Request::Declaration(unit, name))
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
