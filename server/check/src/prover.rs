//! What proofs need from outside: the reference library, compiled on first use, and z3.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use samewise_ghc::{Cancel, Environment, Ghc, SourceFile};
use samewise_prove::{
    Claim, Explorer, Library, Proof, REFERENCE_SOURCE, Solver, Unproved, can_answer, prove,
};

use crate::Error;

pub(crate) struct Prover {
    environment: Environment,
    worker: PathBuf,
    library: Option<Library>,
    solver: Solver,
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
