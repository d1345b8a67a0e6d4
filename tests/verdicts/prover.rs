//! The prover by itself. The product runs inputs first, which would hide a false proof.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use samewise_ghc::{Cancel, Ghc, SourceFile, WorkerBuild};
use samewise_prove::{
    Claim, Library, Proof, REFERENCE_SOURCE, Solver, Unproved, prove, prove_credulously,
};
use samewise_refute::Loaded;
use samewise_setup::Setup;
use samewise_term::{Member, Name, Program, Reference, Sided, Signature};

pub struct Prover {
    pub ghc: Ghc,
    library: Library,
    solver: Solver,
}

impl Prover {
    pub fn start() -> Self {
        let cancel = Cancel::default();
        let environment = Setup::plain().unwrap().environment;
        let mut build = WorkerBuild::new(&environment.toolchain).unwrap();
        build.finish(&cancel, || {}).unwrap();
        let reference = SourceFile {
            path: "Reference.hs".into(),
            text: REFERENCE_SOURCE.into(),
        };
        Self {
            library: Library::new(Ghc::own_module(&environment, &build.worker, reference).unwrap()),
            ghc: Ghc::start(&environment, &build.worker, None).unwrap(),
            solver: Solver::default(),
        }
    }

    /// Compiles two versions of the module `M`.
    pub fn load(&mut self, [old, new]: &[String; 2]) -> Sided<Loaded> {
        Sided { old, new }.map(|text| {
            let file = SourceFile {
                path: "M.hs".into(),
                text: text.to_string(),
            };
            let part = self
                .ghc
                .compile_alone(file)
                .unwrap_or_else(|error| panic!("{error:?} in:\n{text}"));
            let (module, lineage) = (part.built.module.clone(), None);
            let unit = self.ghc.unit([].into(), &[part]);
            Loaded {
                unit,
                base: unit,
                program: Program::default().with([Member { module, lineage }]),
                module: "M".into(),
                replaced: HashSet::new(),
                assuming: HashSet::new(),
            }
        })
    }

    pub fn prove(
        &mut self,
        loaded: &Sided<Loaded>,
        function: &str,
        time: Duration,
    ) -> Result<Proof, Unproved> {
        self.with_claim(loaded, function, |claim, library, solver| {
            prove(claim, library, solver, Instant::now() + time, &|| false)
        })
    }

    /// Puts the goal to the rules even where samples refute it.
    pub fn prove_either_way(
        &mut self,
        loaded: &Sided<Loaded>,
        function: &str,
        time: Duration,
    ) -> Result<Proof, Unproved> {
        self.prove(loaded, function, time).or_else(|_| {
            self.with_claim(loaded, function, |claim, library, solver| {
                prove_credulously(claim, library, solver, Instant::now() + time / 2)
            })
        })
    }

    fn with_claim<T>(
        &mut self,
        loaded: &Sided<Loaded>,
        function: &str,
        attempt: impl FnOnce(&Claim, &Library, &mut Solver) -> T,
    ) -> T {
        let name = Name::new("M", function);
        let claim = Claim {
            programs: loaded.map(|it| &it.program),
            code: &Sided::from_fn(|_| Reference::from(name.clone())),
            signatures: loaded.map(|it| signature(it, &name)),
            unchanged: &HashMap::new(),
        };
        attempt(&claim, &self.library, &mut self.solver)
    }
}

pub fn signature<'a>(loaded: &'a Loaded, name: &Name) -> &'a Signature {
    let binding = loaded.program.binding(name).unwrap();
    &binding.function.as_ref().unwrap().signature
}
