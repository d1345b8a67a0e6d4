//! Code that did not change is the same if each changed helper can stand in for its old self
//! anywhere: under `seq`, and on partial and infinite values.

use std::time::Instant;

use crate::claim::{self, Claim, Strength};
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
    /// Fails for a function of which nothing can be proved.
    pub fn of(claim: &Claim) -> Result<Self, Unproved> {
        let sees_messages = claim::screen(claim)?;
        // The same Core may then be about other values.
        match samewise_term::Redefined::between(claim.programs)
            .names()
            .next()
        {
            Some(name) => Err(Unproved::Redefined(name.text().to_owned())),
            None => Ok(Self { sees_messages }),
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
        let should_stop = || is_cancelled() || Instant::now() > deadline;
        solver.begin(deadline);
        let stated = claim::state(
            helper,
            Strength::Interchangeable(self),
            library,
            &should_stop,
        )
        .ok()?;
        proof::attempt(stated, solver)
            .ok()
            .filter(|it| it.assumes.is_empty())
            .map(Interchangeable)
    }
}

impl Proof {
    /// For a function that changed through these helpers alone.
    pub fn through(helpers: &[(String, Interchangeable)]) -> Self {
        let lemma = |name: &str| format!("Old.{name} == New.{name}  -- even on partial values");
        Self {
            method: helpers
                .iter()
                .map(|it| it.1.0.method)
                .max()
                .unwrap_or(Method::Normalisation),
            lemmas: helpers.iter().map(|it| lemma(&it.0)).collect(),
            assumes: vec![],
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
