//! Gets a version's modules compiled, each after those that it imports. A module is compiled again
//! only if its own text changed, or the types and names that it can see did.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use blake3::{Hash, Hasher};
use samewise_ghc::{Cancel, Compilation, Diagnostic, Error as GhcError, Ghc, Part, SourceFile};
use samewise_source::{Source, Version, file_of};
use samewise_syntax::{Expanded, Header, header};
use samewise_term::{Member, Program, Side};

use crate::{CompileError, Error, Progress};

const MOST_EXPANDED: usize = 2000;

/// A source as GHC is given it.
pub(crate) struct Plain {
    pub expanded: Expanded,
    header: Header,
    digest: Hash,
}

impl Plain {
    fn new(expanded: Expanded) -> Rc<Self> {
        Rc::new(Self {
            header: header(&expanded.text),
            digest: blake3::hash(expanded.text.as_bytes()),
            expanded,
        })
    }
}

/// By the digest of their source.
pub(crate) type Plains = HashMap<Hash, Rc<Plain>>;

pub(crate) struct Build<'a> {
    pub ghc: &'a mut Ghc,
    pub plains: &'a mut Plains,
    pub version: &'a Version,
    pub side: Side,
    /// False for the main module of a version that is being typed.
    pub is_settled: bool,
    pub cancel: &'a Cancel,
    pub progress: &'a mut dyn FnMut(Progress),
}

#[derive(Clone)]
struct Done {
    part: Part,
    /// Covers the surfaces of all that it imports too.
    surface: Hash,
}

struct Graph {
    plains: Vec<Option<Rc<Plain>>>,
    /// The nodes that each really imports.
    imports: Vec<Vec<usize>>,
    /// Those that the program needs, each after its imports.
    order: Vec<usize>,
}

impl Build<'_> {
    /// The main module after the C preprocessor.
    pub fn main_text(&mut self) -> Result<Rc<Plain>, Error> {
        self.plain(0)
    }

    /// Every module of the program, with this text for the main one, which comes last.
    pub fn parts(&mut self, main_text: &str) -> Result<Vec<Part>, Error> {
        let graph = self.graph(main_text)?;
        let mut done: Vec<Option<Done>> = vec![None; self.version.nodes.len()];
        while graph.order.iter().any(|&at| done[at].is_none()) {
            let mut has_advanced = false;
            for &at in &graph.order {
                if done[at].is_none() && graph.imports[at].iter().all(|&it| done[it].is_some()) {
                    done[at] = self.compile(at, &graph, &done)?;
                    has_advanced |= done[at].is_some();
                }
            }
            if !has_advanced {
                self.cancel.proceed()?;
                std::thread::sleep(Duration::from_millis(5));
            }
        }
        let real = graph
            .order
            .iter()
            .filter(|&&at| at != 0 && !self.source(at).is_boot);
        let mut parts = Vec::from_iter(real.chain(&[0]).map(|&at| {
            let name = &self.source(at).module;
            let is_imported = at == 0
                || graph.imports[0]
                    .iter()
                    .any(|&it| self.source(it).module == *name);
            Part {
                is_imported,
                ..done[at].as_ref().expect("all are done").part.clone()
            }
        }));
        // Through a boot file, a module runs code that it was not compiled against.
        if parts.len() < graph.order.len() {
            let whole = combined(parts.iter().map(|it| it.lineage));
            parts
                .iter_mut()
                .for_each(|it| it.lineage = combined([whole, it.lineage]));
        }
        Ok(parts)
    }

    fn source(&self, at: usize) -> &Source {
        &self.version.nodes[at].source
    }

    fn plain(&mut self, at: usize) -> Result<Rc<Plain>, Error> {
        let source = &*self.version.nodes[at].source;
        if let Some(obstacle) = &source.obstacle {
            return Err(Error::Unfit(obstacle.clone()));
        }
        if let Some(plain) = self.plains.get(&source.digest) {
            return Ok(plain.clone());
        }
        let file = SourceFile {
            path: file_of(&source.module),
            text: source.text.to_string(),
        };
        let plain = Plain::new(match &source.macros {
            None => Expanded::unchanged(file.text),
            Some(macros) => {
                let flags = [&source.flags[..], macros, &["-XCPP".into()]].concat();
                let output =
                    self.ghc
                        .preprocess(source.digest, &file, &flags, at != 0 || self.is_settled);
                let output =
                    output.map_err(|error| self.located(error, at, &Expanded::default()))?;
                Expanded::from_output(&output, &file.path.to_string_lossy())
            }
        });
        if self.plains.len() >= MOST_EXPANDED {
            self.plains.clear();
        }
        // Each keystroke's text is wanted once.
        if at != 0 || source.macros.is_some() && self.is_settled {
            self.plains.insert(source.digest, plain.clone());
        }
        Ok(plain)
    }

    fn graph(&mut self, main_text: &str) -> Result<Graph, Error> {
        let count = self.version.nodes.len();
        let mut graph = Graph {
            plains: vec![None; count],
            imports: vec![vec![]; count],
            order: vec![],
        };
        self.visit(
            0,
            Plain::new(Expanded::unchanged(main_text.into())),
            &mut graph,
        )?;
        let mut next = 0;
        while let Some(&at) = graph.order.get(next) {
            next += 1;
            let own = self
                .source(at)
                .is_boot
                .then(|| self.import(at, &self.source(at).module, false));
            if let Some(own) = own.flatten().filter(|&it| graph.plains[it].is_none()) {
                let plain = self.plain(own)?;
                self.visit(own, plain, &mut graph)?;
            }
        }
        let mut named = HashMap::new();
        for source in graph.order.iter().map(|&at| self.source(at)) {
            if let Some(other) = named.insert((&source.module, source.is_boot), &source.path) {
                let (name, [one, other]) =
                    (&source.module, [other, &source.path].map(|it| it.display()));
                return Err(Error::Unfit(format!(
                    "it needs two modules called {name}, from {one} and {other}"
                )));
            }
        }
        Ok(graph)
    }

    fn visit(&mut self, at: usize, plain: Rc<Plain>, graph: &mut Graph) -> Result<(), Error> {
        graph.plains[at] = Some(plain.clone());
        let imports = plain.header.all_imports(&self.source(at).flags);
        for import in imports.iter().filter(|it| it.package.is_none()) {
            let Some(imported) = self.import(at, &import.module, import.is_boot) else {
                continue;
            };
            graph.imports[at].push(imported);
            if graph.plains[imported].is_none() {
                let plain = self.plain(imported)?;
                self.visit(imported, plain, graph)?;
            } else if !graph.order.contains(&imported) {
                let [one, other] = [at, imported].map(|it| &self.source(it).module);
                return Err(Error::Unfit(format!(
                    "{one} and {other} import each other, with no boot file"
                )));
            }
        }
        graph.order.push(at);
        Ok(())
    }

    fn import(&self, at: usize, module: &str, is_boot: bool) -> Option<usize> {
        let mut imports = self.version.nodes[at].imports.iter().copied();
        imports.find(|&it| self.source(it).module == module && self.source(it).is_boot == is_boot)
    }

    /// `None` if another job is at it.
    fn compile(
        &mut self,
        at: usize,
        graph: &Graph,
        done: &[Option<Done>],
    ) -> Result<Option<Done>, Error> {
        let version = self.version;
        let (source, plain) = (
            &*version.nodes[at].source,
            graph.plains[at].as_ref().expect("it was visited"),
        );
        let imported = || graph.imports[at].iter().filter_map(|&it| done[it].as_ref());
        let [surfaces, lineages] = [
            combined(imported().map(|it| it.surface)),
            combined(imported().map(|it| it.part.lineage)),
        ];
        let flags = flags_of(source);
        let mut hasher = Hasher::new();
        let data = Vec::from_iter(source.data.iter().map(|it| (&it.0, blake3::hash(&it.1))));
        hasher.update(format!("{:?}", (&flags, &source.module, source.is_boot, data)).as_bytes());
        let digest = combined([
            hasher.finalize(),
            plain.digest,
            if source.runs_imports() {
                lineages
            } else {
                surfaces
            },
        ]);
        let job = Compilation {
            digest,
            file: SourceFile {
                path: file_of(&source.module),
                text: plain.expanded.text.clone(),
            },
            flags: &flags,
            data: &source.data,
            is_boot: source.is_boot,
            is_worth_storing: at != 0 || self.is_settled,
        };
        let imports = || {
            (self.progress)(Progress::Compiling {
                module: &source.module,
                done: done.iter().flatten().count(),
                total: graph.order.len(),
            });
            graph.below(at, version, done)
        };
        let built = match self.ghc.compile(&job, imports, self.cancel) {
            Err(GhcError::Busy) => return Ok(None),
            built => built.map_err(|error| self.located(error, at, &plain.expanded))?,
        };
        Ok(Some(Done {
            surface: combined([blake3::hash(built.surface.as_bytes()), surfaces]),
            part: Part {
                built,
                lineage: combined([digest, lineages]),
                is_imported: false,
                is_opened: false,
            },
        }))
    }

    fn located(&self, error: GhcError, at: usize, expanded: &Expanded) -> Error {
        let (GhcError::Rejected(found), source) = (error.clone(), self.source(at)) else {
            return error.into();
        };
        let locate = |Diagnostic { place, message }| {
            let place =
                place.filter(|it: &(String, _, _)| file_of(&source.module).as_os_str() == &*it.0);
            let lacks_module = message.contains("Could not find module")
                || message.contains("Could not load module");
            CompileError {
                side: self.side,
                path: source.path.to_string_lossy().into_owned(),
                position: place.map(|(_, line, column)| (expanded.origin(line), column)),
                missing: if lacks_module {
                    source.missing.clone()
                } else {
                    vec![]
                },
                message,
            }
        };
        Error::Compile(found.into_iter().map(locate).collect())
    }
}

impl Graph {
    /// All that a node imports, directly or not. A module stands in for its boot file.
    fn below(&self, at: usize, version: &Version, done: &[Option<Done>]) -> Vec<Part> {
        let (mut is_below, mut pending) = (vec![false; done.len()], self.imports[at].clone());
        while let Some(next) = pending.pop() {
            if !std::mem::replace(&mut is_below[next], true) {
                pending.extend(&self.imports[next]);
            }
        }
        let source = |at: usize| &version.nodes[at].source;
        let below = Vec::from_iter(self.order.iter().copied().filter(|&it| is_below[it]));
        let is_replaced = |boot: usize| {
            source(boot).is_boot
                && below
                    .iter()
                    .any(|&it| it != boot && source(it).module == source(boot).module)
        };
        let parts = below
            .iter()
            .filter(|&&it| !is_replaced(it))
            .filter_map(|&it| {
                let is_imported = self.imports[at]
                    .iter()
                    .any(|&direct| source(direct).module == source(it).module);
                Some(Part {
                    is_imported,
                    ..done[it].as_ref()?.part.clone()
                })
            });
        parts.collect()
    }
}

/// Its text has been through the preprocessor already.
pub(crate) fn flags_of(source: &Source) -> Vec<String> {
    let is_for_cpp = |it: &&String| matches!(it.as_str(), "-XCPP" | "-cpp");
    source
        .flags
        .iter()
        .filter(|it| !is_for_cpp(it))
        .cloned()
        .collect()
}

pub(crate) fn program_of(parts: &[Part]) -> Program {
    Program::default().with(parts.iter().map(member))
}

pub(crate) fn member(part: &Part) -> Member {
    Member {
        module: part.built.module.clone(),
        lineage: Some(part.lineage.into()),
    }
}

pub(crate) fn combined(hashes: impl IntoIterator<Item = Hash>) -> Hash {
    let mut hasher = Hasher::new();
    for hash in hashes {
        hasher.update(hash.as_bytes());
    }
    hasher.finalize()
}
