//! Gets a version compiled: from an earlier check, as a slice, or whole.

use std::collections::HashSet;
use std::rc::Rc;

use samewise_ghc::{Cancel, Compilation, Error as GhcError, Ghc, Part, SourceFile, UnitId};
use samewise_refute::Loaded;
use samewise_source::file_of;
use samewise_syntax::{Module as Syntax, flags_allow_slices, slice};
use samewise_term::{Head, Name, Program, Side};

use crate::build::{Build, Plain, Plains, combined, flags_of, member, program_of};
use crate::{CompileError, Error, Progress, Purpose, Request, Version};

const SLICE_MODULE: &str = "Samewise'Slice";
/// Whole modules kept while editing: a baseline and a later version for each of a few files.
const MOST_KEPT: usize = 8;
/// GHC stops at the first kind of error, so each round of setting aside can show more.
const MOST_SALVAGE_ROUNDS: usize = 8;

#[derive(Clone)]
pub(crate) struct Compiled {
    pub loaded: Loaded,
    /// Of the text that GHC compiled.
    pub syntax: Rc<Syntax>,
    /// Maps that text's lines to the file's.
    pub plain: Rc<Plain>,
    /// Holding them keeps them in the worker.
    parts: Vec<Part>,
    pub errors: Vec<CompileError>,
    /// Definitions that were set aside, or whose type may have depended on one that was.
    pub untrusted: HashSet<String>,
}

struct Kept {
    version: Version,
    side: Side,
    compiled: Result<Compiled, Vec<CompileError>>,
}

pub(crate) struct Loader {
    pub ghc: Ghc,
    plains: Plains,
    /// The most recently used is last.
    kept: Vec<Kept>,
    /// Units that serve the current check alone.
    passing: Vec<UnitId>,
}

impl Loader {
    pub fn new(ghc: Ghc) -> Self {
        Self {
            ghc,
            plains: Plains::new(),
            kept: vec![],
            passing: vec![],
        }
    }

    pub fn end_check(&mut self) {
        self.ghc.rest();
        for unit in self.passing.drain(..) {
            self.ghc.forget(unit);
        }
        self.ghc.evict();
    }

    pub fn load(
        &mut self,
        request: &Request,
        side: Side,
        cancel: &Cancel,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Compiled, Error> {
        let (version, is_report) = (request.version(side), request.purpose == Purpose::Report);
        if let Some(position) = self
            .kept
            .iter()
            .position(|it| !is_report && it.version == *version)
        {
            let mut kept = self.kept.remove(position);
            // Once the version is a baseline, later edits must not displace it.
            kept.side = if side == Side::Old { side } else { kept.side };
            return self.keep(kept);
        }
        let is_settled = is_report || side == Side::Old;
        let mut build = Build {
            ghc: &mut self.ghc,
            plains: &mut self.plains,
            version,
            side,
            is_settled,
            cancel,
            progress,
        };
        let plain = build.main_text()?;
        let is_alike = |it: &&Kept| it.version.has_surroundings_of(version);
        let bases = self
            .kept
            .iter()
            .filter(is_alike)
            .filter_map(|it| it.compiled.as_ref().ok());
        let bases = Vec::from_iter(bases);
        let syntax = Rc::new(match bases.last() {
            Some(earlier) => earlier.syntax.reparse(&plain.expanded.text),
            None => Syntax::parse(&plain.expanded.text),
        });
        if !is_settled && let Some((loaded, parts)) = sliced(&mut build, &bases, &syntax)? {
            self.passing.push(loaded.unit);
            return Ok(Compiled {
                loaded,
                syntax,
                plain,
                parts,
                errors: vec![],
                untrusted: HashSet::new(),
            });
        }
        let compiled = match whole(&mut build, syntax, plain) {
            Ok(compiled) if is_report => {
                self.passing.push(compiled.loaded.unit);
                return Ok(compiled);
            }
            Ok(compiled) => Ok(compiled),
            Err(Error::Compile(errors)) if !is_report && side == Side::Old => Err(errors),
            Err(other) => return Err(other),
        };
        // A file may have several baselines, since an accepted change has its own.
        let is_superseded = |it: &Kept| {
            (it.side, side) == (Side::New, Side::New)
                && it.version.main().path == version.main().path
        };
        let oldest = (self.kept.len() >= MOST_KEPT).then_some(0);
        if let Some(position) = self.kept.iter().position(is_superseded).or(oldest) {
            self.passing
                .extend(self.kept.remove(position).compiled.map(|it| it.loaded.unit));
        }
        self.keep(Kept {
            version: version.clone(),
            side,
            compiled,
        })
    }

    fn keep(&mut self, kept: Kept) -> Result<Compiled, Error> {
        let compiled = kept.compiled.clone().map_err(Error::Compile);
        self.kept.push(kept);
        compiled
    }
}

/// `None` where only the whole module will do, or will give the right errors.
fn sliced(
    build: &mut Build,
    bases: &[&Compiled],
    syntax: &Syntax,
) -> Result<Option<(Loaded, Vec<Part>)>, Error> {
    let flags = flags_of(build.version.main());
    let slices = bases
        .iter()
        .filter_map(|base| Some((slice(&base.syntax, syntax, SLICE_MODULE)?, base)));
    let smallest = slices.min_by_key(|(slice, _)| slice.replaced.len());
    let Some((slice, base)) = smallest.filter(|_| flags_allow_slices(&flags)) else {
        return Ok(None);
    };
    let replaced = HashSet::from_iter(slice.replaced);
    let signature = |program: &Program, module: &str, name: &str| {
        let function = program
            .binding(&Name::new(module, name))?
            .function
            .as_ref()?;
        Some(function.signature.clone())
    };
    let in_base = |name: &str| signature(&base.loaded.program, &base.loaded.module, name);
    // A splice that runs the module's tests would go on testing the old code, but is never run.
    let is_action = |name: &String| in_base(name).is_some_and(|it| it.body.is("GHC.Types IO"));
    let stale = HashSet::from_iter(slice.spliced.into_iter().filter(is_action));
    if uses_any(&base.loaded, &base.loaded.module, &(&replaced | &stale)) {
        return Ok(None);
    }
    let mut parts = base.parts.clone();
    let origin = parts.last_mut().expect("the main module is there");
    origin.is_opened = true;
    let job = Compilation {
        digest: combined([origin.lineage, blake3::hash(slice.text.as_bytes())]),
        file: SourceFile {
            path: file_of(SLICE_MODULE),
            text: slice.text,
        },
        flags: &flags,
        data: &[],
        is_boot: false,
        is_worth_storing: false,
    };
    let built = match build.ghc.compile(&job, || parts.clone(), build.cancel) {
        Err(GhcError::Rejected(_)) => return Ok(None),
        built => built?,
    };
    tracing::debug!(replaced = replaced.len(), "compiled a slice");
    parts.push(Part {
        built,
        lineage: job.digest,
        is_imported: true,
        is_opened: false,
    });
    let program = base.loaded.program.with(parts.last().map(member));
    let keeps_type = |name: &String| {
        let types = in_base(name).zip(signature(&program, SLICE_MODULE, name));
        types.is_none_or(|(old, new)| old.canonical() == new.canonical())
    };
    let sliced = Loaded {
        program: program.clone(),
        ..base.loaded.clone()
    };
    if !slice.same_types.iter().all(keeps_type) || uses_any(&sliced, SLICE_MODULE, &stale) {
        return Ok(None);
    }
    let loaded = Loaded {
        unit: build.ghc.unit(flags.into(), &parts),
        assuming: assuming(&program, build.version, syntax),
        program,
        replaced,
        ..base.loaded.clone()
    };
    Ok(Some((loaded, parts)))
}

/// Half-typed code is not worth checking around, but in a settled version broken definitions are
/// set aside.
fn whole(build: &mut Build, mut syntax: Rc<Syntax>, plain: Rc<Plain>) -> Result<Compiled, Error> {
    let (main, mut errors, mut untrusted) = (build.version.main(), vec![], HashSet::new());
    for _ in 0..MOST_SALVAGE_ROUNDS {
        let mut found = match build.parts(syntax.text()) {
            Ok(parts) => {
                let (unit, program) = (
                    build.ghc.unit(flags_of(main).into(), &parts),
                    program_of(&parts),
                );
                let module = program
                    .modules()
                    .next_back()
                    .map_or_else(String::new, |it| it.name.clone());
                let assuming = assuming(&program, build.version, &syntax);
                let loaded = Loaded {
                    unit,
                    base: unit,
                    assuming,
                    program,
                    module,
                    replaced: HashSet::new(),
                };
                return Ok(Compiled {
                    loaded,
                    syntax,
                    plain,
                    parts,
                    errors,
                    untrusted,
                });
            }
            Err(Error::Compile(found)) => found,
            Err(other) => return Err(other),
        };
        let is_in_main = |it: &CompileError| main.path.to_string_lossy() == it.path;
        let positions = found
            .iter()
            .map(|it| it.position.filter(|_| is_in_main(it)));
        let positions = positions
            .collect::<Option<Vec<_>>>()
            .filter(|_| build.is_settled);
        let salvage = positions.and_then(|it| syntax.set_aside(&it));
        for error in found.iter_mut().filter(|it| is_in_main(it)) {
            error.position = error
                .position
                .map(|(line, column)| (plain.expanded.origin(line), column));
        }
        // An error that a stub causes is none of the user's.
        if salvage.is_some() || errors.is_empty() {
            errors.extend(found);
        }
        let Some(salvage) = salvage else { break };
        untrusted.extend(salvage.broken.into_iter().chain(salvage.doubtful));
        syntax = syntax.reparse(&salvage.text).into();
    }
    errors.sort_by_key(|error| error.position);
    Err(Error::Compile(errors))
}

fn assuming(program: &Program, version: &Version, main: &Syntax) -> HashSet<String> {
    let is_annotated = |text: &str| text.contains("samewise:") || text.contains("{-@");
    let imports = version.nodes[1..]
        .iter()
        .map(|it| &it.source)
        .filter(|it| is_annotated(&it.text));
    let imports = Vec::from_iter(imports.map(|it| Syntax::parse(&it.text)));
    let mut found = HashSet::new();
    for syntax in imports
        .iter()
        .chain([main])
        .filter(|it| is_annotated(it.text()))
    {
        let names = program
            .modules()
            .flat_map(|it| &it.bindings)
            .map(|it| it.name.text());
        let assumes = |name: &&str| {
            syntax
                .definition(name, &[])
                .is_some_and(|it| !it.assumptions.is_empty())
        };
        found.extend(names.filter(assumes).map(str::to_owned));
    }
    found
}

/// Slices are cut by the names in the source. This asks Core whether anything else in `module`, an
/// instance perhaps, would go on calling these functions of the module under check.
fn uses_any(base: &Loaded, module: &str, names: &HashSet<String>) -> bool {
    let is_replaced = |name: &Name| name.module() == base.module && names.contains(name.text());
    let bindings = base
        .program
        .modules()
        .filter(|it| it.name == module)
        .flat_map(|it| &it.bindings);
    let mut pending =
        Vec::from_iter(bindings.filter(|it| it.name.module() == module && !is_replaced(&it.name)));
    let (mut seen, mut found) = (HashSet::new(), false);
    while let Some(binding) = pending.pop() {
        binding.body().walk(|head, _| {
            let Head::Reference(reference) = head else {
                return;
            };
            found |= is_replaced(&reference.name);
            if reference.name.is_generated() && seen.insert(reference.name.clone()) {
                pending.extend(base.program.binding(&reference.name));
            }
        });
    }
    found
}
