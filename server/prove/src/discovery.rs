//! Finds the lemmas that a proof needs. Each goal that the search gets stuck on suggests some, and
//! the smallest that is still wanted is always tried next. Nothing here is trusted.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::goal::{Goal, State};
use crate::induction::Lemma;
use crate::matching::{bears_on, can_help};
use crate::operators::Operators;
use crate::rules::{Derivation, Rules, Step};
use crate::search::{Effort, Known, Search, Stuck};
use crate::statement::Statement;
use crate::store::Term;
use crate::truth::{LARGEST_STATEMENT, Truth};

const FOR_THE_CLAIM: Effort = Effort {
    goals: 6000,
    unrollings: 3,
};
/// Each with what it adds to a lemma's cost.
const FOR_A_LEMMA: [(Effort, usize); 2] = [
    (
        Effort {
            goals: 60,
            unrollings: 4,
        },
        0,
    ),
    (
        Effort {
            goals: 400,
            unrollings: 8,
        },
        6,
    ),
];
/// What a lemma costs for being wanted by another.
const COST_OF_DEPTH: usize = 2;
const COST_OF_SPECIAL_CASE: usize = 6;
/// An explanation may be true and yet of no use.
const COST_OF_EXPLAINING: usize = 3;
/// For trying again with lemmas that were found for something else.
const COST_OF_RETRYING: usize = 2;
/// A task's own size counts for no more than this.
const LARGEST_SIZE: usize = 16;
const HIGHEST_COST: usize = 36;
const MOST_TASKS: usize = 1500;
const MOST_GUESSES_SHOWN: usize = 3;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Task {
    Claim,
    Prove(Statement),
    Generalise(Statement),
    /// Look for other terms that this one equals.
    Explain(Term),
}

struct Node {
    task: Task,
    size: usize,
    /// Other nodes, each with what it costs on top of its own size.
    wants: Vec<(usize, usize)>,
    /// How many lemmas were known at the last attempt.
    tried_with: Option<usize>,
    /// A lemma proved since then bears on a goal that it got stuck on.
    is_stale: bool,
    /// How many of [`FOR_A_LEMMA`] it has had with those.
    efforts: usize,
    /// Its position among the known lemmas.
    proved_as: Option<usize>,
}

pub(crate) struct Discovery<'r, 'w, 'a> {
    search: Search<'r, 'w, 'a>,
    /// The claim is the first.
    nodes: Vec<Node>,
    positions: FxHashMap<Task, usize>,
    operators: Operators,
    /// The goal that best shows why the claim has no proof.
    pub obstacle: Option<Statement>,
}

impl<'r, 'w, 'a> Discovery<'r, 'w, 'a> {
    pub fn new(rules: &'r mut Rules<'w, 'a>) -> Self {
        Self {
            search: Search::new(rules),
            nodes: vec![],
            positions: FxHashMap::default(),
            operators: Operators::default(),
            obstacle: None,
        }
    }

    pub fn run(&mut self, claim: &Goal) -> Option<Derivation> {
        self.node(Task::Claim);
        for _ in 0..MOST_TASKS {
            let (at, effort) = self
                .next()
                .filter(|_| !self.search.rules.world.should_stop())?;
            let (task, mut wants) = (self.nodes[at].task.clone(), vec![]);
            (self.nodes[at].tried_with, self.nodes[at].efforts) =
                (Some(self.search.known.len()), effort + 1);
            self.nodes[at].is_stale = false;
            let world = &mut *self.search.rules.world;
            match task {
                Task::Claim => {
                    if let Some(derivation) =
                        self.search.attempt_claim(claim.clone(), FOR_THE_CLAIM)
                    {
                        return Some(derivation);
                    }
                    let store = &self.search.rules.world.store;
                    let is_readable = |it: &&Stuck| {
                        !it.statement
                            .sides
                            .iter()
                            .any(|&it| store.is_dictionary(store.head(it)))
                    };
                    let nearest = self
                        .search
                        .stuck
                        .iter()
                        .filter(is_readable)
                        .min_by_key(|it| it.detour);
                    self.obstacle = self
                        .obstacle
                        .take()
                        .or(nearest.map(|it| it.statement.clone()));
                    self.gather(&mut wants);
                    if !wants.is_empty()
                        && self.search.rules.world.truth(&claim.statement()) == Truth::False
                    {
                        return None;
                    }
                }
                Task::Prove(statement) => {
                    self.prove(at, statement, FOR_A_LEMMA[effort].0, &mut wants)
                }
                Task::Generalise(statement) => {
                    tracing::debug!("generalise {}", world.show_statement(&statement));
                    let general = world.generalisations(&statement, &self.operators);
                    self.want_proved(general, &mut wants);
                }
                Task::Explain(pattern) => {
                    tracing::debug!("explain {}", world.show(pattern));
                    let equations = world.explanations(pattern, &self.operators);
                    self.want_proved(equations, &mut wants);
                }
            }
            self.nodes[at].wants = wants;
        }
        None
    }

    /// The obstacle, and then the smallest of the guesses that were tried and not proved.
    pub fn unsolved(&self) -> Vec<Statement> {
        let is_open = |it: &&Node| it.tried_with.is_some() && it.proved_as.is_none();
        let mut open = Vec::from_iter(self.nodes.iter().filter(is_open));
        open.sort_by_key(|it| it.size);
        let guesses = open.into_iter().filter_map(|it| match &it.task {
            Task::Prove(statement) => Some(statement),
            _ => None,
        });
        let all = self.obstacle.iter().chain(guesses.take(MOST_GUESSES_SHOWN));
        all.cloned().collect()
    }

    fn node(&mut self, task: Task) -> usize {
        let store = &self.search.rules.world.store;
        let size = match &task {
            Task::Claim => 0,
            Task::Prove(statement) => statement.weight(store),
            // It is quick, and what comes of it is smaller.
            Task::Generalise(statement) => 1 + statement.weight(store) / 2,
            Task::Explain(pattern) => 2 * store.weight(*pattern) + COST_OF_EXPLAINING,
        };
        *self.positions.entry(task).or_insert_with_key(|task| {
            self.nodes.push(Node {
                task: task.clone(),
                size: size.min(LARGEST_SIZE),
                wants: vec![],
                tried_with: None,
                is_stale: false,
                efforts: 0,
                proved_as: None,
            });
            self.nodes.len() - 1
        })
    }

    /// The cheapest task that something unproved wants done, and the effort for it.
    fn next(&self) -> Option<(usize, usize)> {
        let mut pending = BinaryHeap::from([Reverse((0, 0))]);
        let (mut is_seen, mut best) = (vec![false; self.nodes.len()], None);
        while let Some(Reverse((distance, at))) = pending.pop() {
            let node = &self.nodes[at];
            if std::mem::replace(&mut is_seen[at], true) || node.proved_as.is_some() {
                continue;
            }
            if let Some((cost, effort)) = self.cost(node)
                && distance + cost <= HIGHEST_COST
            {
                best = best.max(Some(Reverse((distance + cost, at, effort))));
            }
            let depth = match node.task {
                Task::Prove(_) => COST_OF_DEPTH + node.size / 6,
                Task::Explain(_) => COST_OF_EXPLAINING,
                _ => 0,
            };
            pending.extend(
                node.wants
                    .iter()
                    .map(|&(it, cost)| Reverse((distance + depth + cost, it))),
            );
        }
        best.map(|Reverse((_, at, effort))| (at, effort))
    }

    fn cost(&self, node: &Node) -> Option<(usize, usize)> {
        let Some(known) = node.tried_with else {
            return Some((node.size, 0));
        };
        let is_new = |it: &(usize, usize)| self.nodes[it.0].proved_as >= Some(known);
        match node.task {
            Task::Generalise(_) | Task::Explain(_) => None,
            _ if node
                .wants
                .iter()
                .any(|it| self.nodes[it.0].wants.iter().any(is_new)) =>
            {
                Some((0, node.efforts - 1))
            }
            _ if node.is_stale => Some((node.size + COST_OF_RETRYING, 0)),
            Task::Claim => None,
            Task::Prove(_) => Some((node.size + FOR_A_LEMMA.get(node.efforts)?.1, node.efforts)),
        }
    }

    /// The later ones cost more.
    fn want_proved(&mut self, statements: Vec<Statement>, wants: &mut Vec<(usize, usize)>) {
        let world = &mut *self.search.rules.world;
        let lazier = statements
            .first()
            .and_then(|it| world.for_partial_values(it));
        for statement in lazier.into_iter().chain(statements) {
            let world = &mut *self.search.rules.world;
            if let Some(State::Open(open)) = statement.goal(&world.store).simplify(world) {
                let task = Task::Prove(open.goal.statement().canonical(&mut world.store));
                wants.push((self.node(task), wants.len()));
            }
        }
    }

    fn gather(&mut self, wants: &mut Vec<(usize, usize)>) {
        for stuck in std::mem::take(&mut self.search.stuck) {
            let world = &mut *self.search.rules.world;
            let terms = stuck.statement.terms();
            let is_too_large = stuck.statement.size(&world.store) > LARGEST_STATEMENT;
            if is_too_large || world.should_stop() || !world.store.has_recursion(&terms) {
                continue;
            }
            self.operators.gather(world, &stuck.statement.terms());
            let statement = stuck.statement.canonical(&mut world.store);
            let patterns = world.stuck_tops(&statement).into_iter().map(Task::Explain);
            wants.extend(patterns.map(|it| (self.node(it), stuck.detour)));
            let cost = stuck.detour
                + if stuck.is_unrolled {
                    COST_OF_SPECIAL_CASE
                } else {
                    0
                };
            wants.push((self.node(Task::Generalise(statement)), cost));
        }
        wants.sort_unstable();
        wants.dedup_by_key(|it| it.0);
    }

    fn prove(
        &mut self,
        at: usize,
        statement: Statement,
        effort: Effort,
        wants: &mut Vec<(usize, usize)>,
    ) {
        let world = &mut *self.search.rules.world;
        tracing::debug!("prove {}", world.show_statement(&statement));
        let Some(State::Open(open)) = statement.goal(&world.store).simplify(world) else {
            return;
        };
        let direct = self.search.attempt(
            open.goal.clone(),
            Effort {
                unrollings: 1,
                ..effort
            },
        );
        let is_redundant = direct
            .as_ref()
            .is_some_and(|it| matches!(it.0.as_deref(), Some((Step::Rewrite { .. }, _))));
        let derivation = direct.or_else(|| {
            self.gather(wants);
            self.search
                .rules
                .world
                .measures(&open)
                .into_iter()
                .find_map(|measure| {
                    let goal = self.search.rules.induct(&open.goal, measure)?;
                    let below = self.search.attempt(goal, effort);
                    self.gather(wants);
                    Some(Derivation::by(Step::Induct(measure), vec![below?]))
                })
        });
        if let Some(derivation) = derivation {
            tracing::debug!("proved");
            self.nodes[at].proved_as = Some(self.search.known.len());
            let lemma = Rc::new(Lemma {
                statement,
                derivation,
            });
            let (store, [left, right]) =
                (&mut self.search.rules.world.store, lemma.statement.sides);
            let directions = [can_help(store, left, right), can_help(store, right, left)];
            let known = Known {
                lemma,
                is_redundant,
                directions,
            };
            let is_helped = |it: &Node| match &it.task {
                Task::Generalise(goal) => bears_on(store, &known, goal),
                _ => false,
            };
            let helped = Vec::from_iter(self.nodes.iter().map(is_helped));
            for node in &mut self.nodes {
                node.is_stale |= node.wants.iter().any(|it| helped[it.0]);
            }
            self.search.known.push(known);
        }
    }
}
