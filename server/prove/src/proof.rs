//! From a claim to a checked proof, or to the reason why there is none.

use std::collections::{BTreeSet, HashSet};
use std::fmt;
use std::time::Instant;

use samewise_term::Name;
use serde::{Deserialize, Serialize};

use crate::claim::{self, Claim, Strength};
use crate::discovery::Discovery;
use crate::goal::Goal;
use crate::instances::MONAD_LAWS;
use crate::library::Library;
use crate::rules::{Checked, Rules};
use crate::solver::Solver;
use crate::statement::Statement;
use crate::store::Head;
use crate::truth::Truth;
use crate::world::{FAILURE, World};
use crate::{ambient, hiding};

const HIDING_STAGES: usize = 3;

/// Other crates cannot build one: it comes from the checker, or from `inherit.rs`.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Proof {
    pub method: Method,
    /// Equations that were proved on the way.
    pub lemmas: Vec<String>,
    pub assumes: Vec<String>,
}

/// The most that any part of a proof needed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Method {
    Evaluation,
    Normalisation,
    Arithmetic,
    Induction,
    /// Somebody else wrote it, and Liquid Haskell checked it.
    Supplied,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::Evaluation => "evaluation",
            Self::Normalisation => "normalisation",
            Self::Arithmetic => "arithmetic",
            Self::Induction => "induction",
            Self::Supplied => "supplied",
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Unproved {
    Impure,
    /// It uses this function, which sees what Core with its types erased does not show.
    Reflects(String),
    TypesDiffer,
    Redefined(String),
    /// An instance of this class, which constrains the function.
    ChangedInstance(String),
    Stuck {
        goal: String,
        unknown: Vec<String>,
    },
    OutOfSteps,
}

impl fmt::Display for Unproved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no proof was found")?;
        match self {
            Self::Impure => write!(f, ", as the code may have hidden state"),
            Self::Reflects(name) => write!(f, ", as the code uses `{name}`"),
            Self::TypesDiffer => write!(f, ", as the types differ"),
            Self::Redefined(name) => write!(f, ", as the definition of `{name}` changed"),
            Self::ChangedInstance(class) => write!(f, ", as an instance of `{class}` changed"),
            Self::OutOfSteps => write!(f, " within the limits"),
            Self::Stuck { goal, unknown } if unknown.is_empty() => write!(f, " of `{goal}`"),
            Self::Stuck { goal, unknown } => write!(
                f,
                " of `{goal}`; nothing is known about `{}`",
                unknown.join("`, `")
            ),
        }
    }
}

pub fn prove(
    claim: &Claim,
    library: &Library,
    solver: &mut Solver,
    deadline: Instant,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Proof, Unproved> {
    let (mut proof, ambient) = in_stages(
        claim,
        Strength::Same,
        library,
        solver,
        deadline,
        is_cancelled,
    )?;
    proof
        .assumes
        .extend(ambient.iter().map(ambient::assumption));
    Ok(proof)
}

/// Looks ever further into the code that did not change. Also gives the ambient constants.
pub(crate) fn in_stages(
    claim: &Claim,
    strength: Strength,
    library: &Library,
    solver: &mut Solver,
    end: Instant,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<(Proof, BTreeSet<Name>), Unproved> {
    let mut obstacle = Unproved::OutOfSteps;
    let stages = (0..HIDING_STAGES).map_while(|depth| hiding::hidden(claim, depth));
    for hidden in stages.chain([HashSet::new()]) {
        let share = if hidden.is_empty() { 1 } else { 3 };
        let deadline = Instant::now() + end.saturating_duration_since(Instant::now()) / share;
        let should_stop = || is_cancelled() || Instant::now() > deadline;
        solver.begin(deadline);
        let (world, goal) = claim::state(claim, strength, hidden, library, &should_stop)?;
        let ambient = world.ambient.clone();
        match attempt((world, goal), solver) {
            Ok(proof) => return Ok((proof, ambient)),
            Err(found) if matches!(obstacle, Unproved::OutOfSteps) => obstacle = found,
            Err(_) => {}
        }
        if is_cancelled() || Instant::now() > end {
            break;
        }
    }
    Err(obstacle)
}

/// Whether some sample makes the new version give a result.
pub fn can_answer(claim: &Claim, library: &Library) -> bool {
    claim::state(claim, Strength::Same, HashSet::new(), library, &|| false).is_ok_and(
        |(mut world, goal)| {
            let fails = Statement::new([goal.sides[1], world.store.atom(Head::Bottom)]);
            world.truth(&fails) == Truth::False
        },
    )
}

/// For testing the rules. Samples keep most false goals from ever reaching them, and here do not.
pub fn prove_credulously(
    claim: &Claim,
    library: &Library,
    solver: &mut Solver,
    deadline: Instant,
) -> Result<Proof, Unproved> {
    let should_stop = || Instant::now() > deadline;
    solver.begin(deadline);
    let (mut world, goal) =
        claim::state(claim, Strength::Same, HashSet::new(), library, &should_stop)?;
    world.is_credulous = true;
    attempt((world, goal), solver)
}

fn attempt((mut world, goal): (World, Goal), solver: &mut Solver) -> Result<Proof, Unproved> {
    let rules = &mut Rules {
        world: &mut world,
        solver,
    };
    let mut discovery = Discovery::new(rules);
    let (derivation, obstacle) = (discovery.run(&goal), discovery.obstacle);
    rules.world.forget_search();
    let mut checked = Checked::default();
    let verdict = derivation.map(|it| {
        rules.check(goal, &it, &mut checked).is_some()
            && !(checked.equates_forced
                && rules
                    .world
                    .assumed
                    .iter()
                    .any(|it| it.starts_with(MONAD_LAWS)))
    });
    tracing::debug!(?verdict, terms = world.store.size(), "checked");
    match (world.redefined.take(), obstacle) {
        (Some(name), _) => Err(Unproved::Redefined(name)),
        _ if verdict == Some(true) => Ok(describe(&mut world, &checked)),
        (_, Some(goal)) => Err(explain(&mut world, &goal)),
        (_, None) => Err(Unproved::OutOfSteps),
    }
}

fn describe(world: &mut World, checked: &Checked) -> Proof {
    // Only an induction can reach the end of a list that counts from a small number.
    if checked.uses_induction && world.lowered_helper("enumFromInt'").is_some() {
        world.assume_short_lists();
    }
    Proof {
        method: match (checked.uses_induction, checked.uses_solver) {
            (true, _) => Method::Induction,
            (_, true) => Method::Arithmetic,
            _ => Method::Normalisation,
        },
        lemmas: Vec::from_iter(checked.lemmas.iter().map(|it| world.show_lemma(it))),
        assumes: Vec::from_iter(world.assumed.union(&world.assumed_in_lowering).cloned()),
    }
}

fn explain(world: &mut World, goal: &Statement) -> Unproved {
    let name = |term| match world.store.head(term) {
        Head::Unknown(name) if !name.text().starts_with('$') && name.module() != FAILURE => {
            Some(name.text().to_owned())
        }
        _ => None,
    };
    let mut unknown = Vec::from_iter(world.store.parts(&goal.sides).into_iter().filter_map(name));
    unknown.sort();
    unknown.dedup();
    unknown.truncate(3);
    Unproved::Stuck {
        goal: world.show_statement(goal),
        unknown,
    }
}
