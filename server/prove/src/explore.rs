//! Follows both versions' paths symbolically, to inputs on which they may differ. Nothing here is
//! trusted: an input counts only once GHC has run it.

use std::collections::HashSet;
use std::time::Instant;

use crate::claim::{self, Claim};
use crate::evaluate::{Blocker, Need};
use crate::goal::{Goal, Open, State, clash};
use crate::library::Library;
use crate::model;
use crate::number::Operation;
use crate::rules::{Place, Rules, Step};
use crate::sketch::Sketch;
use crate::solver::Solver;
use crate::store::{Head, Kind, Term};
use crate::world::World;

const SHORTEST_DIVE: usize = 32;
const LONGEST_PATH: usize = 600;
/// Much that is not known to be total never fails, and what does mostly ends both sides alike.
const HANDICAP_OF_FAILURE: usize = 12;
/// Heads a fact that lists the arguments, so that each split fills them in.
const ARGUMENTS: &str = "arguments";

pub struct Explorer<'a> {
    pub claim: &'a Claim<'a>,
    pub library: &'a Library,
    pub solver: &'a mut Solver,
}

#[derive(Debug, Clone, Copy)]
pub struct Effort {
    pub goals: usize,
    pub deadline: Instant,
}

struct Path {
    goal: Goal,
    length: usize,
}

struct Exploration<'w, 'a> {
    rules: Rules<'w, 'a>,
    random: fastrand::Rng,
    /// The paths that no dive is on.
    frontier: Vec<Path>,
    goals_left: usize,
    offered: HashSet<Vec<Sketch>>,
}

/// What became of a goal.
enum Progress {
    /// The one to try first is last.
    Cases(Vec<Goal>),
    Arguments(Vec<Sketch>),
}

impl Explorer<'_> {
    /// Offers lists of arguments to `judge`, until that has an answer or the effort is spent.
    pub fn find<T>(
        &mut self,
        effort: Effort,
        is_cancelled: &dyn Fn() -> bool,
        judge: &mut dyn FnMut(&[Sketch]) -> Option<T>,
    ) -> Option<T> {
        let should_stop = || is_cancelled() || Instant::now() > effort.deadline;
        let (mut world, goal) = claim::state(
            self.claim,
            claim::Strength::Same,
            self.library,
            &should_stop,
        )
        .ok()?;
        world.is_exploring = true;
        self.solver.begin(effort.deadline);
        let goal = with_arguments(&mut world, goal);
        let mut exploration = Exploration {
            rules: Rules {
                world: &mut world,
                solver: self.solver,
            },
            // Fixed, so that a check gives the same answer each time.
            random: fastrand::Rng::with_seed(0),
            frontier: vec![Path { goal, length: 0 }],
            goals_left: effort.goals,
            offered: HashSet::new(),
        };
        exploration.run(judge)
    }
}

/// Lists the arguments among the facts, and takes each type variable to be `Integer`.
fn with_arguments(world: &mut World, mut goal: Goal) -> Goal {
    let store = &mut world.store;
    let [arguments, instances] = [Kind::Total, Kind::Instance].map(|kind| {
        let given = store.arguments(goal.sides[0]).iter().copied();
        Vec::from_iter(given.filter(|&it| store.kind(it) == Some(kind)))
    });
    goal.facts.push([
        store.make(Head::Constant(ARGUMENTS.into()), &arguments),
        store.atom(Head::Constant("_".into())),
    ]);
    let integer = store.atom(Head::Instance(samewise_term::Type::INTEGER.into()));
    for instance in instances {
        goal.substitute(world, instance, integer);
    }
    goal
}

/// A field that does fail shows when its fact is worked out, so it needs no case of its own.
fn with_total_fields(world: &mut World, mut goal: Goal, known: &[Term]) -> Goal {
    for field in world.store.free_variables(&goal.terms()) {
        if world.store.kind(field) != Some(Kind::Total) && !known.contains(&field) {
            let total = world.store.fresh(Kind::Total, "y");
            goal.substitute(world, field, total);
        }
    }
    goal
}

impl Exploration<'_, '_> {
    /// Each dive starts from the shortest open path, so none is starved. Most dives are short, and
    /// every so often one is twice as long as any before. The longer ones go where the sides clash.
    fn run<T>(&mut self, judge: &mut dyn FnMut(&[Sketch]) -> Option<T>) -> Option<T> {
        for dive in 1usize.. {
            let mut rank = |path: &Path| {
                let is_promising = dive % 2 == 0 && clash(self.rules.world, path.goal.sides);
                (!is_promising, path.length)
            };
            let shortest = (0..self.frontier.len()).min_by_key(|&at| rank(&self.frontier[at]))?;
            let mut pending = vec![self.frontier.remove(shortest)];
            for _ in 0..SHORTEST_DIVE << dive.trailing_zeros() {
                let Some(Path { goal, length }) = pending.pop() else {
                    break;
                };
                self.goals_left =
                    (self.goals_left.checked_sub(1)).filter(|_| !self.rules.world.should_stop())?;
                let had_failed = goal.has_failed;
                match self.advance(goal) {
                    Some(Progress::Cases(goals)) if length < LONGEST_PATH => {
                        for goal in goals {
                            let (paths, length) = match goal.has_failed && !had_failed {
                                true => (&mut self.frontier, length + HANDICAP_OF_FAILURE),
                                false => (&mut pending, length + 1),
                            };
                            paths.push(Path { goal, length });
                        }
                    }
                    Some(Progress::Arguments(arguments))
                        if self.offered.insert(arguments.clone()) =>
                    {
                        tracing::trace!(?arguments, "offered");
                        if let Some(answer) = judge(&arguments) {
                            return Some(answer);
                        }
                    }
                    _ => {}
                }
            }
            self.frontier.append(&mut pending);
        }
        None
    }

    /// `None` if the versions agree here, no input comes here, or evaluation does not end.
    fn advance(&mut self, goal: Goal) -> Option<Progress> {
        let Rules { world, solver, .. } = &mut self.rules;
        let State::Open(open) = goal.simplify(world)? else {
            return None;
        };
        tracing::trace!(
            self.goals_left,
            "{}",
            world.show_statement(&open.goal.statement())
        );
        if model::is_infeasible(world, solver, &open.goal) {
            return None;
        }
        if self.differs_only_inside(&open) {
            let mut goals = self.rules.apply(&open, Step::Congruence)?;
            if let Some(at) = goals
                .iter()
                .position(|it| clash(self.rules.world, it.sides))
            {
                goals = vec![goals.swap_remove(at)];
            }
            goals.reverse();
            return Some(Progress::Cases(goals));
        }
        if let Some(place) = next_split(&open) {
            return self.split(&open, place).map(Progress::Cases);
        }
        let Rules { world, solver, .. } = &mut self.rules;
        let (model, store) = (model::find(world, solver, &open.goal)?, &world.store);
        let listed = (open.goal.facts.iter())
            .find(|it| *store.head(it[0]) == Head::Constant(ARGUMENTS.into()))?;
        let arguments = store.arguments(listed[0]).iter();
        Some(Progress::Arguments(
            arguments.map(|&it| Sketch::of(store, &model, it)).collect(),
        ))
    }

    /// A library function is taken to give other results for other arguments.
    fn differs_only_inside(&self, open: &Open) -> bool {
        let [left, right] = open.goal.sides.map(|it| self.rules.world.store.head(it));
        left == right
            && matches!(
                left,
                Head::Constructor(_) | Head::Unknown(_) | Head::Method(_)
            )
    }

    fn split(&mut self, open: &Open, place: Place) -> Option<Vec<Goal>> {
        let (subject, world) = (open.blockers[place.0][place.1].term, &mut *self.rules.world);
        let is_constant = |&it: &Term| matches!(world.store.head(it), Head::Whole(_));
        let is_relation = matches!(
            world.store.head(subject),
            Head::Primitive(Operation::Equal, _)
        ) && !world.store.arguments(subject).iter().any(is_constant);
        let mut goals: Vec<Goal> = if is_relation && world.is_total(subject) {
            // The rule would put one operand for the other, and hide an argument from the solver.
            let case = |holds| {
                let mut goal = open.goal.clone();
                goal.facts.insert(0, [subject, world.boolean(holds)]);
                goal
            };
            [false, true].map(case).into()
        } else {
            let known = world.store.free_variables(&open.goal.terms());
            let goals = self.rules.apply(open, Step::Split(place))?.into_iter();
            goals
                .map(|it| with_total_fields(self.rules.world, it, &known))
                .collect()
        };
        self.random.shuffle(&mut goals);

        Some(goals)
    }
}

/// First the outermost case on either side: that drops at once all the paths on which the sides
/// agree, and leaves a fact to steer by. Then whatever the facts wait for, the simplest first as it
/// narrows the others, and then the sides.
fn next_split(open: &Open) -> Option<Place> {
    let first = |lists: &[usize], wanted: fn(&Blocker) -> bool| {
        let place = |&list: &usize| Some((list, open.blockers[list].iter().position(wanted)?));
        lists.iter().find_map(place)
    };
    let mut all = Vec::from_iter((2..open.blockers.len()).rev());
    all.sort_by_key(|&list| open.blockers[list].len());
    all.extend([0, 1]);
    first(&[0, 1], |it| {
        matches!(it.need, Need::Constructor(_)) && !it.in_recursion
    })
    .or_else(|| first(&all, |it| it.is_innermost))
}
