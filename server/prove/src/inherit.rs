//! Code that did not change is the same if each changed helper can stand in for its old self
//! anywhere: under `seq`, and on partial and infinite values.

use std::time::Instant;

use crate::ambient;
use crate::claim::{self, Claim, Screened, Strength};
use crate::library::Library;
use crate::proof::{self, Method, Proof, Unproved};
use crate::solver::Solver;

/// What a caller could notice about its helpers, beyond their values.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Caller {
    pub(crate) sees_messages: bool,
}

/// A proof that two versions of a helper are interchangeable in some [`Caller`].
#[derive(Debug, Clone)]
pub struct Interchangeable(Proof);

impl Caller {
    /// With what its proof will assume. Fails for a function of which nothing can be proved.
    pub fn of(claim: &Claim) -> Result<(Self, Vec<String>), Unproved> {
        let Screened {
            sees_messages,
            ambient,
        } = claim::screen(claim)?;
        // The same Core may then be about other values.
        match samewise_term::Redefined::between(claim.programs)
            .names()
            .next()
        {
            Some(name) => Err(Unproved::Redefined(name.text().to_owned())),
            None => Ok((
                Self { sees_messages },
                ambient.iter().map(ambient::assumption).collect(),
            )),
        }
    }

    /// It may assume nothing, since the caller chooses the instances and can force an action.
    pub fn accepts(
        self,
        helper: &Claim,
        library: &Library,
        solver: &mut Solver,
        deadline: Instant,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<Interchangeable> {
        let types = helper.signatures.map(|it| (it.canonical(), &it.stacks));
        let constraints = samewise_term::Sided::from_fn(|side| {
            Vec::from_iter(
                helper.signatures[side]
                    .constraints
                    .iter()
                    .map(|it| helper.programs[side].unqualified(it)),
            )
        });
        (types.old == types.new && constraints.old == constraints.new).then_some(())?;
        let (proof, _) = proof::in_stages(
            helper,
            Strength::Interchangeable(self),
            library,
            solver,
            deadline,
            is_cancelled,
        )
        .ok()?;
        proof.assumes.is_empty().then_some(Interchangeable(proof))
    }
}

impl Proof {
    /// For a function that changed through these helpers alone.
    pub fn through(helpers: &[(String, Interchangeable)], assumes: Vec<String>) -> Self {
        let lemma = |name: &str| format!("Old.{name} == New.{name}  -- even on partial values");
        Self {
            method: helpers
                .iter()
                .map(|it| it.1.0.method)
                .max()
                .unwrap_or(Method::Normalisation),
            lemmas: helpers.iter().map(|it| lemma(&it.0)).collect(),
            assumes,
        }
    }

    /// For a theory with no gaps, whose theorem another checker has accepted.
    pub fn supplied(assumes: Vec<String>) -> Self {
        Self {
            method: Method::Supplied,
            lemmas: vec![],
            assumes,
        }
    }

    /// For a constant whose two values GHC has computed in full, and found equal.
    pub fn by_evaluation() -> Self {
        Self {
            method: Method::Evaluation,
            lemmas: vec![],
            assumes: vec![],
        }
    }
}
