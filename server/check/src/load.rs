//! Gets a version compiled: from an earlier check, as a slice, or whole.

use std::collections::HashSet;
use std::rc::Rc;

use samewise_ghc::{Cancel, Diagnostic, Error as GhcError, Ghc, SourceFile, UnitId};
use samewise_refute::Loaded;
use samewise_syntax::{Module as Syntax, slice};
use samewise_term::{Head, Module, Name, Program, Side};

use crate::request::file_of;
use crate::{CompileError, Error, Purpose, Version};

const SLICE_MODULE: &str = "Samewise'Slice";
/// Whole modules kept while editing: a baseline and a later version for each of a few files.
const MOST_KEPT: usize = 8;
/// GHC stops at the first kind of error, so each round of setting aside can show more.
const MOST_SALVAGE_ROUNDS: usize = 8;

#[derive(Clone)]
pub(crate) struct Compiled {
    pub loaded: Loaded,
    pub syntax: Rc<Syntax>,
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
    /// The most recently used is last.
    kept: Vec<Kept>,
    /// Units that serve the current check alone.
    passing: Vec<UnitId>,
}

impl Loader {
    pub fn new(ghc: Ghc) -> Self {
        Self {
            ghc,
            kept: vec![],
            passing: vec![],
        }
    }

    pub fn end_check(&mut self) {
        self.ghc.rest();
        for unit in self.passing.drain(..) {
            self.ghc.forget(unit);
        }
    }

    pub fn load(
        &mut self,
        version: &Version,
        side: Side,
        purpose: Purpose,
        cancel: &Cancel,
    ) -> Result<Compiled, Error> {
        if purpose == Purpose::Report {
            let compiled = self.whole(
                version,
                side,
                Syntax::parse(&version.main.text),
                true,
                cancel,
            )?;
            self.passing.push(compiled.loaded.unit);
            return Ok(compiled);
        }
        if let Some(position) = self.kept.iter().position(|it| it.version == *version) {
            let mut kept = self.kept.remove(position);
            // Once the version is a baseline, later edits must not displace it.
            kept.side = if side == Side::Old { side } else { kept.side };
            return self.keep(kept);
        }
        let syntax = match self.bases(version).last() {
            Some(earlier) => earlier.syntax.reparse(&version.main.text),
            None => Syntax::parse(&version.main.text),
        };
        let syntax = Rc::new(syntax);
        if side == Side::New
            && let Some(loaded) = self.sliced(version, &syntax, cancel)?
        {
            return Ok(Compiled {
                loaded,
                syntax,
                errors: vec![],
                untrusted: HashSet::new(),
            });
        }
        // Half-typed code is not worth checking around, but a baseline stays as it is.
        let compiled = match self.whole(version, side, syntax, side == Side::Old, cancel) {
            Ok(compiled) => Ok(compiled),
            Err(Error::Compile(errors)) if side == Side::Old => Err(errors),
            Err(other) => return Err(other),
        };
        let is_superseded =
            |it: &Kept| it.side == side && it.version.main.path == version.main.path;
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

    fn bases<'a>(&'a self, version: &'a Version) -> impl Iterator<Item = &'a Compiled> {
        let is_alike = |it: &&Kept| {
            it.version.main.path == version.main.path && it.version.imports == version.imports
        };
        self.kept
            .iter()
            .filter(is_alike)
            .filter_map(|it| it.compiled.as_ref().ok())
    }

    /// `None` where only the whole module will do, or will give the right errors.
    fn sliced(
        &mut self,
        version: &Version,
        syntax: &Syntax,
        cancel: &Cancel,
    ) -> Result<Option<Loaded>, Error> {
        let slices = self
            .bases(version)
            .filter_map(|base| Some((slice(&base.syntax, syntax, SLICE_MODULE)?, &base.loaded)));
        let Some((slice, base)) = slices.min_by_key(|(slice, _)| slice.replaced.len()) else {
            return Ok(None);
        };
        let (base, replaced) = (base.clone(), HashSet::from_iter(slice.replaced));
        if is_still_used(&base, &replaced) {
            return Ok(None);
        }
        let file = SourceFile {
            path: file_of(SLICE_MODULE),
            text: slice.text,
        };
        match self.ghc.compile(base.unit, vec![file], cancel) {
            Ok((unit, modules)) => {
                self.passing.push(unit);
                tracing::debug!(replaced = replaced.len(), "compiled a slice");
                let program = base.program.with(modules);
                let assuming = assuming(&program, version, syntax);
                Ok(Some(Loaded {
                    unit,
                    program,
                    replaced,
                    assuming,
                    ..base
                }))
            }
            Err(GhcError::Rejected(_)) => Ok(None),
            Err(other) => Err(other.into()),
        }
    }

    fn whole(
        &mut self,
        version: &Version,
        side: Side,
        syntax: impl Into<Rc<Syntax>>,
        may_salvage: bool,
        cancel: &Cancel,
    ) -> Result<Compiled, Error> {
        let (mut syntax, mut errors, mut untrusted) = (syntax.into(), vec![], HashSet::new());
        for _ in 0..MOST_SALVAGE_ROUNDS {
            let found: Vec<_> =
                match compile_whole(&mut self.ghc, version, syntax.text().to_owned(), cancel) {
                    Ok((unit, program)) => {
                        let module = program
                            .modules()
                            .next_back()
                            .map_or_else(String::new, |it| it.name.clone());
                        let assuming = assuming(&program, version, &syntax);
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
                            errors,
                            untrusted,
                        });
                    }
                    Err(GhcError::Rejected(found)) => found
                        .into_iter()
                        .map(|it| locate(version, side, it))
                        .collect(),
                    Err(other) => return Err(other.into()),
                };
            let in_main = |it: &CompileError| {
                it.position
                    .filter(|_| version.main.path.to_string_lossy() == it.path)
            };
            let positions = found.iter().map(in_main).collect::<Option<Vec<_>>>();
            let salvage = positions
                .filter(|_| may_salvage)
                .and_then(|it| syntax.set_aside(&it));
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
}

/// With this text for the main module.
pub(crate) fn compile_whole(
    ghc: &mut Ghc,
    version: &Version,
    text: String,
    cancel: &Cancel,
) -> Result<(UnitId, Program), GhcError> {
    let files = version.sources().map(|it| SourceFile {
        path: file_of(&it.module),
        text: it.text.clone(),
    });
    let mut files = Vec::from_iter(files);
    files[0].text = text;
    let (unit, modules) = ghc.compile::<Vec<Module>>(UnitId::LIBRARIES, files, cancel)?;
    Ok((unit, Program::default().with(modules)))
}

fn assuming(program: &Program, version: &Version, main: &Syntax) -> HashSet<String> {
    let is_annotated = |text: &str| text.contains("samewise");
    let imports = version.imports.iter().filter(|it| is_annotated(&it.text));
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
                .definition(name)
                .is_some_and(|it| !it.assumptions.is_empty())
        };
        found.extend(names.filter(assumes).map(str::to_owned));
    }
    found
}

fn locate(
    version: &Version,
    side: Side,
    Diagnostic { place, message }: Diagnostic,
) -> CompileError {
    let is_there = |module: &str| {
        place
            .as_ref()
            .is_some_and(|it| file_of(module).as_os_str() == &*it.0)
    };
    let source = version.sources().find(|source| is_there(&source.module));
    let path = source
        .unwrap_or(&version.main)
        .path
        .to_string_lossy()
        .into_owned();
    let position = place
        .filter(|_| source.is_some())
        .map(|(_, line, column)| (line, column));
    CompileError {
        side,
        path,
        position,
        message,
    }
}

/// Slices are cut by the names in the source. This asks Core whether anything left behind, an
/// instance perhaps, would go on calling the old code.
fn is_still_used(base: &Loaded, replaced: &HashSet<String>) -> bool {
    let is_replaced = |name: &Name| name.module() == base.module && replaced.contains(name.text());
    let module = base
        .program
        .modules()
        .next_back()
        .into_iter()
        .flat_map(|it| &it.bindings);
    let mut pending = Vec::from_iter(
        module.filter(|it| it.name.module() == base.module && !is_replaced(&it.name)),
    );
    let (mut seen, mut found) = (HashSet::new(), false);
    while let Some(binding) = pending.pop() {
        binding.body.walk(|head, _| {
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
