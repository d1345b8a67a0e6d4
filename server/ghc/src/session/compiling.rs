//! Gets one module compiled, unless memory or the store already has it.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use blake3::{Hash, Hasher};
use samewise_term::Module;
use serde_json::value::RawValue;

use super::Ghc;
use crate::protocol::{self, Member, Request};
use crate::store::{Store, read_checked, write_checked};
use crate::{Cancel, Diagnostic, Environment, Error};

const COMPILE_SECONDS: u64 = 30;
const LINES_PER_EXTRA_SECOND: u64 = 100;
/// How many checks a stored module, or a compile error, stays in memory unused.
const MOST_IDLE_CHECKS: u64 = 64;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceFile {
    /// Relative, and spelling the module's name: `Data/Cart.hs`.
    pub path: PathBuf,
    pub text: String,
}

pub struct Compilation<'a> {
    /// Of all that the result depends on, the environment aside.
    pub digest: Hash,
    pub file: SourceFile,
    pub flags: &'a [String],
    /// Other files for its splices to read.
    pub data: &'a [(PathBuf, Arc<[u8]>)],
    pub is_boot: bool,
    pub is_worth_storing: bool,
}

#[derive(Debug)]
pub struct Built {
    key: String,
    /// A hash of all that a module which imports it can depend on, short of running it.
    pub surface: String,
    pub module: Arc<Module>,
    stored: Option<PathBuf>,
}

/// A module among others.
#[derive(Debug, Clone)]
pub struct Part {
    pub built: Arc<Built>,
    /// A hash of its code and that of all it imports.
    pub lineage: Hash,
    pub is_imported: bool,
    /// Its private names are imported too.
    pub is_opened: bool,
}

impl Part {
    pub(super) fn member(&self) -> Member {
        let (built, lineage) = (&self.built, self.lineage.to_hex()[..32].to_owned());
        Member(
            built.key.clone(),
            lineage,
            self.is_imported,
            self.is_opened,
            built.stored.clone(),
        )
    }
}

type Compiled = Result<Arc<Built>, Vec<Diagnostic>>;

pub(super) struct Modules {
    environment: Hash,
    store: Option<Store>,
    /// By key, with the last check that used each.
    known: HashMap<String, (Compiled, u64)>,
    checks: u64,
    /// A compile that was cancelled and is still going on. Typing cancels every check, and the
    /// old version would never finish loading if each of them started it again.
    abandoned: Option<Running>,
    last_folder: u64,
}

struct Running {
    key: String,
    folder: PathBuf,
    is_stored: bool,
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}

impl Modules {
    pub fn new(environment: &Environment, worker: &Path, store: Option<Store>) -> Self {
        // The worker's folder is named after its source and its GHC.
        let worker = worker.parent().and_then(Path::file_name);
        Self {
            environment: blake3::hash(format!("{worker:?}{}", environment.packages).as_bytes()),
            store,
            known: HashMap::new(),
            checks: 0,
            abandoned: None,
            last_folder: 0,
        }
    }

    fn key(&self, digest: Hash) -> String {
        let mut hasher = Hasher::new_keyed(self.environment.as_bytes());
        hasher.update(digest.as_bytes()).finalize().to_hex()[..32].to_owned()
    }
}

impl Ghc {
    /// What the C preprocessor makes of a file. `digest` covers the file and the flags.
    pub fn preprocess(
        &mut self,
        digest: Hash,
        file: &SourceFile,
        flags: &[String],
        is_worth_storing: bool,
    ) -> Result<String, Error> {
        let path = self
            .modules
            .store
            .as_ref()
            .map(|it| it.folder().join(self.modules.key(digest)));
        if let Some(text) = path.as_deref().and_then(read_checked) {
            return Ok(String::from_utf8_lossy(&text).into_owned());
        }
        let running = self.write(String::new(), file, &[])?;
        let text =
            self.worker
                .ask::<String>(&Request::Preprocess(flags, &running.folder, &file.path));
        let text = text.map_err(|error| self.explained(error, &running.folder))?;
        if let Some(path) = path.filter(|_| is_worth_storing) {
            write_checked(&path, text.as_bytes());
        }
        Ok(text)
    }

    /// `imports` gives all that it imports, directly or not. It is called only if GHC is needed.
    pub fn compile(
        &mut self,
        job: &Compilation,
        imports: impl FnOnce() -> Vec<Part>,
        cancel: &Cancel,
    ) -> Result<Arc<Built>, Error> {
        let key = self.modules.key(job.digest);
        let result = match self.modules.known.remove(&key) {
            Some((known, _)) => known,
            None => match self.fetch(&key, job, imports, cancel) {
                Err(Error::Rejected(errors)) => Err(errors),
                other => Ok(other?.into()),
            },
        };
        self.modules
            .known
            .insert(key, (result.clone(), self.modules.checks));
        result.map_err(Error::Rejected)
    }

    fn fetch(
        &mut self,
        key: &str,
        job: &Compilation,
        imports: impl FnOnce() -> Vec<Part>,
        cancel: &Cancel,
    ) -> Result<Built, Error> {
        let store = self.modules.store.clone();
        let built = |reply: &[u8], stored| {
            let (surface, module) = protocol::parse(reply)?;
            Ok(Built {
                key: key.into(),
                surface,
                module,
                stored,
            })
        };
        let find = || store.as_ref()?.find(key);
        let claim = match (find(), store.as_ref().filter(|_| job.is_worth_storing)) {
            (Some((reply, folder)), _) => return built(&reply, Some(folder)),
            (None, Some(store)) => store.claim(key)?,
            (None, None) => None,
        };
        // Whoever held the claim may have just finished.
        if let Some((reply, folder)) = claim.as_ref().and_then(|_| find()) {
            return built(&reply, Some(folder));
        }
        let imports = Vec::from_iter(imports().iter().map(Part::member));
        let (reply, running) = self.run_compile(key, job, &imports, claim.is_some(), cancel)?;
        let store = store.filter(|_| running.is_stored);
        let stored = store
            .map(|it| it.put(key, reply.get().as_bytes(), &running.folder))
            .transpose();
        let stored = stored.map_err(|error| {
            Error::Setup(format!(
                "could not write to the cache: {error}. Make room, or set SAMEWISE_HOME."
            ))
        })?;
        built(reply.get().as_bytes(), stored)
    }

    fn run_compile(
        &mut self,
        key: &str,
        job: &Compilation,
        imports: &[Member],
        is_stored: bool,
        cancel: &Cancel,
    ) -> Result<(Box<RawValue>, Running), Error> {
        let seconds =
            COMPILE_SECONDS + job.file.text.lines().count() as u64 / LINES_PER_EXTRA_SECOND;
        loop {
            let running = match self.modules.abandoned.take_if(|it| it.key == key) {
                Some(running) => running,
                None => {
                    tracing::debug!("compiling {}", job.file.path.display());
                    let mut running = self.write(key.into(), &job.file, job.data)?;
                    running.is_stored = is_stored;
                    let (folder, path) = (&running.folder, &job.file.path);
                    self.worker.send(&Request::Compile(
                        key,
                        job.flags,
                        imports,
                        folder,
                        path,
                        job.is_boot,
                        first_branch(path),
                        is_stored,
                        seconds,
                    ))?;
                    running
                }
            };
            match self
                .worker
                .receive(cancel, Duration::from_secs(seconds + 5))
            {
                Ok(Some(reply)) => return Ok((reply, running)),
                Ok(None) => {}
                Err(Error::Cancelled) => {
                    self.modules.abandoned = Some(running);
                    return Err(Error::Cancelled);
                }
                Err(error) => return Err(self.explained(error, &running.folder)),
            }
        }
    }

    fn write(
        &mut self,
        key: String,
        file: &SourceFile,
        data: &[(PathBuf, Arc<[u8]>)],
    ) -> Result<Running, Error> {
        self.settle()?;
        // No code under check may be running while we write into its folder.
        self.rest();
        self.modules.last_folder += 1;
        let folder = self
            .worker
            .scratch()
            .join(self.modules.last_folder.to_string());
        fs::create_dir(&folder)?;
        let files = data.iter().map(|it| (&it.0, &*it.1));
        for (path, bytes) in files.chain([(&file.path, file.text.as_bytes())]) {
            let path = folder.join("source").join(path);
            fs::create_dir_all(path.parent().expect("it is inside the folder"))?;
            fs::write(path, bytes)?;
        }
        Ok(Running {
            key,
            folder,
            is_stored: false,
        })
    }

    fn explained(&mut self, mut error: Error, folder: &Path) -> Error {
        if let Error::Rejected(diagnostics) = &mut error {
            let folder = format!("{}/source/", folder.display());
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
        error
    }

    /// Stops an abandoned compile, whose reply would otherwise be taken for the next one.
    pub(super) fn settle(&mut self) -> Result<(), Error> {
        if let Some(running) = self.modules.abandoned.take() {
            self.worker.interrupt()?;
            self.worker
                .tell(&Request::Evict(std::slice::from_ref(&running.key)));
        }
        Ok(())
    }

    /// Ends a check: frees the modules that nobody holds, but for those likely to be wanted again.
    pub fn evict(&mut self) {
        self.modules.checks += 1;
        let now = self.modules.checks;
        let unwanted = self
            .modules
            .known
            .extract_if(|_, (known, used)| match known {
                Ok(built) if Arc::strong_count(built) > 1 => false,
                Ok(built) if built.stored.is_none() => true,
                _ => now - *used > MOST_IDLE_CHECKS,
            });
        let keys = Vec::from_iter(unwanted.map(|it| it.0));
        if !keys.is_empty() && self.settle().is_ok() {
            self.worker.tell(&Request::Evict(&keys));
        }
    }

    /// A module that imports nothing but libraries.
    pub fn compile_alone(&mut self, file: SourceFile) -> Result<Part, Error> {
        let job = Compilation::alone(file);
        let built = self.compile(&job, Vec::new, &Cancel::default())?;
        Ok(Part {
            built,
            lineage: job.digest,
            is_imported: true,
            is_opened: false,
        })
    }

    /// The Core of one of samewise's own modules, compiled once and kept beside the worker.
    pub fn own_module(
        environment: &Environment,
        worker: &Path,
        file: SourceFile,
    ) -> Result<Module, Error> {
        let job = Compilation::alone(file);
        let identity = format!(
            "{}{:?}{}",
            job.digest, environment.preferred, environment.packages
        );
        let path = worker.with_file_name(format!(
            "{}.json",
            &blake3::hash(identity.as_bytes()).to_hex()[..16]
        ));
        let parse = |reply: &[u8]| protocol::parse::<(String, Module)>(reply).map(|it| it.1);
        if let Some(module) = read_checked(&path).and_then(|it| parse(&it).ok()) {
            return Ok(module);
        }
        // A GHC of its own, which no user's code has touched. It cannot be cancelled, or typing
        // could keep the result from ever being kept.
        let (reply, _) = Self::start(environment, worker, None)?.run_compile(
            "",
            &job,
            &[],
            false,
            &Cancel::default(),
        )?;
        write_checked(&path, reply.get().as_bytes());
        Ok(parse(reply.get().as_bytes())?)
    }
}

impl Compilation<'_> {
    fn alone(file: SourceFile) -> Self {
        Self {
            digest: blake3::hash(file.text.as_bytes()),
            file,
            flags: &[],
            data: &[],
            is_boot: false,
            is_worth_storing: false,
        }
    }
}

/// Modules are compiled apart, yet their branches need numbers of their own.
fn first_branch(path: &Path) -> u64 {
    let hash = blake3::hash(path.as_os_str().as_encoded_bytes());
    u64::from(u32::from_le_bytes(
        *hash.as_bytes().first_chunk().expect("it has 32 bytes"),
    )) << 22
}
