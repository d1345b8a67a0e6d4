//! A proof that holds where a function's `assume` does. The prover sees only Core, so each version
//! is compiled again with a wrapper that tests the conditions.

use samewise_ghc::{Cancel, Ghc};
use samewise_prove::Claim;
use samewise_syntax::Assumption;
use samewise_term::{Name, Reference, Sided};

use crate::build::{Build, Plains, program_of};
use crate::changes::Changes;
use crate::load::Compiled;
use crate::{Error, Progress, Request};

const WRAPPER: &str = "samewise'assuming";

pub(crate) struct Assuming<'a> {
    pub request: &'a Request,
    pub compiled: &'a Sided<Compiled>,
    pub function: Sided<&'a Name>,
    pub assumptions: Vec<Assumption>,
}

impl Assuming<'_> {
    /// `None` if the wrappers do not compile.
    pub fn with_claim<T>(
        &self,
        ghc: &mut Ghc,
        cancel: &Cancel,
        work: impl FnOnce(&Claim) -> Result<Option<T>, Error>,
    ) -> Result<Option<T>, Error> {
        let programs = Sided::try_from_fn(|side| {
            let text = self.compiled[side].syntax.with_assuming(
                WRAPPER,
                self.function[side].text(),
                &self.assumptions,
            );
            let (version, plains, progress) = (
                self.request.version(side),
                &mut Plains::new(),
                &mut |_: Progress| {},
            );
            let mut build = Build {
                ghc,
                plains,
                version,
                side,
                is_settled: false,
                cancel,
                progress,
            };
            Ok(program_of(&build.parts(&text)?))
        });
        let programs = match programs {
            Err(Error::Compile(_)) => return Ok(None),
            programs => programs?,
        };
        let programs = programs.map(|it| it);
        let code = self
            .compiled
            .map(|it| Reference::from(Name::new(&it.loaded.module, WRAPPER)));
        let signatures = Sided::from_fn(|side| {
            Some(
                &programs[side]
                    .binding(&code[side].name)?
                    .function
                    .as_ref()?
                    .signature,
            )
        });
        let Some(signatures) = signatures.both() else {
            return Ok(None);
        };
        let claim = Claim {
            programs,
            code: &code,
            signatures,
            unchanged: &Changes::new(programs).unchanged(&code),
        };
        work(&claim)
    }
}
