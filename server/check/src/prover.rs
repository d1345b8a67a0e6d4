//! What proofs need from outside: the reference library, compiled on first use, and z3.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use samewise_ghc::{Cancel, Environment, Ghc, SourceFile};
use samewise_prove::theory::{Inexpressible, Theory};
use samewise_prove::{
    Caller, Claim, Explorer, Interchangeable, Library, Proof, REFERENCE_SOURCE, Restatement,
    Solver, Unproved, can_answer, prove,
};
use samewise_term::{Program, Reference, Sided, Signature};

use crate::Error;
use crate::changes::Pair;

const MOST_HELPERS: usize = 1000;

type Question = (Sided<Option<[u8; 32]>>, Pair, Caller, Duration);

pub(crate) struct Prover {
    environment: Environment,
    worker: PathBuf,
    library: Option<Library>,
    solver: Solver,
    /// A helper has many callers, in many files. By its two versions' lineages.
    helpers: HashMap<Question, Option<Interchangeable>>,
}

pub(crate) struct Attempt {
    pub result: Result<Proof, Unproved>,
    /// Loading the library is not counted.
    pub spent: Duration,
}

impl Prover {
    pub fn new(environment: Environment, worker: PathBuf) -> Self {
        Self {
            environment,
            worker,
            library: None,
            solver: Solver::default(),
            helpers: HashMap::new(),
        }
    }

    pub fn explorer<'a>(&'a mut self, claim: &'a Claim<'a>) -> Result<Explorer<'a>, Error> {
        let (library, solver) = self.tools()?;
        Ok(Explorer {
            claim,
            library,
            solver,
        })
    }

    pub fn can_answer(&mut self, claim: &Claim) -> Result<bool, Error> {
        Ok(can_answer(claim, self.tools()?.0))
    }

    pub fn attempt(
        &mut self,
        claim: &Claim,
        time: Duration,
        cancel: &Cancel,
    ) -> Result<Attempt, Error> {
        let (library, solver) = self.tools()?;
        let started = Instant::now();
        let result = prove(claim, library, solver, started + time, &|| {
            cancel.is_cancelled()
        });
        cancel.proceed()?;
        Ok(Attempt {
            result,
            spent: started.elapsed(),
        })
    }

    /// With a time, a proof is sought for that long.
    pub fn restate(
        &mut self,
        claim: &Claim,
        is_guarded: bool,
        time: Option<Duration>,
        cancel: &Cancel,
    ) -> Result<Result<Theory, Inexpressible>, Error> {
        let (library, solver) = self.tools()?;
        let restatement = Restatement {
            claim,
            is_guarded,
            library,
            is_cancelled: &|| cancel.is_cancelled(),
        };
        let theory = restatement.theory(time.map(|it| (solver, Instant::now() + it)));
        cancel.proceed()?;
        Ok(theory)
    }

    pub fn interchangeable(
        &mut self,
        caller: Caller,
        (programs, code, signatures): (Sided<&Program>, &Pair, Sided<&Signature>),
        unchanged: impl FnOnce() -> HashMap<Reference, Reference>,
        time: Duration,
        cancel: &Cancel,
    ) -> Result<Option<Interchangeable>, Error> {
        let lineages = Sided::from_fn(|side| programs[side].lineage(&code[side].name));
        let key = (lineages, code.clone(), caller, time);
        if let Some(known) = self.helpers.get(&key) {
            return Ok(known.clone());
        }
        let (library, solver) = self.tools()?;
        let claim = Claim {
            programs,
            code,
            signatures,
            unchanged: &unchanged(),
        };
        let proof = caller.accepts(&claim, library, solver, Instant::now() + time, &|| {
            cancel.is_cancelled()
        });
        cancel.proceed()?;
        if self.helpers.len() >= MOST_HELPERS {
            self.helpers.clear();
        }
        Ok(self.helpers.entry(key).or_insert(proof).clone())
    }

    fn tools(&mut self) -> Result<(&Library, &mut Solver), Error> {
        let library = match &mut self.library {
            Some(library) => library,
            empty => {
                let file = SourceFile {
                    path: "Reference.hs".into(),
                    text: REFERENCE_SOURCE.into(),
                };
                empty.insert(Library::new(Ghc::own_module(
                    &self.environment,
                    &self.worker,
                    file,
                )?))
            }
        };
        Ok((library, &mut self.solver))
    }
}
