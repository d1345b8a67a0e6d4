//! Enumerates small well-typed terms, with their values on samples.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::number::Number;
use crate::operators::{MOST_HOLES, Operators, operator};
use crate::sample::{Row, Sampler, Value};
use crate::sorts::{Former, Sort};
use crate::statement::Statement;
use crate::store::{Head, Term};
use crate::world::World;

const ROWS: usize = 12;
const MOST_SORTS: usize = 5;
const MOST_CANDIDATES: usize = 1500;

pub(crate) struct Operator {
    pub term: Term,
    holes: Vec<Term>,
    /// The sorts of the holes and then of the result, as positions in [`Bank::sorts`].
    signatures: Vec<Vec<usize>>,
    /// Its value depends on the row.
    is_open: bool,
}

pub(crate) struct Candidate {
    /// An operator and other candidates, or else an atom.
    recipe: Result<(usize, Vec<usize>), Term>,
    pub sort: usize,
    values: Vec<Value>,
}

/// An operator, the row if that matters to it, and its operands.
type Application = (usize, usize, [Option<Value>; MOST_HOLES]);

/// Terms in order of size, of which only the first with each behaviour is built on.
pub(crate) struct Bank<'w, 'a> {
    pub sampler: Sampler<'w, 'a>,
    rows: Vec<Row>,
    /// What the target is in each row.
    wanted: Vec<Value>,
    sorts: Vec<Sort>,
    pub operators: Vec<Operator>,
    pub candidates: Vec<Candidate>,
    /// For each size, the candidates to build on.
    pub by_size: Vec<Vec<usize>>,
    behaviours: FxHashSet<(usize, Vec<Value>)>,
    results: FxHashMap<Application, Option<Value>>,
}

impl<'w, 'a> Bank<'w, 'a> {
    /// The target is the statement's first side.
    pub fn new(
        world: &'w mut World<'a>,
        statement: &Statement,
        operators: &Operators,
    ) -> Option<Self> {
        let (variables, parts) = (
            world.store.free_variables(&statement.terms()),
            world.store.parts(&statement.sides),
        );
        let mut terms = Vec::from_iter(parts.iter().filter_map(|&it| operator(world, it)));
        terms.extend(&operators.all);
        let mut bank = Self {
            sampler: Sampler::new(world, &statement.equations()),
            rows: vec![],
            wanted: vec![],
            sorts: vec![],
            operators: vec![],
            candidates: vec![],
            by_size: vec![vec![]; 2],
            behaviours: FxHashSet::default(),
            results: FxHashMap::default(),
        };
        for number in 0..ROWS * 8 {
            if bank.rows.len() < ROWS
                && let Some(mut row) = bank.sampler.row(&variables, number)
                && bank.sampler.meets(&statement.facts, &mut row) == Some(true)
                && let Some(value) = bank.sampler.value(statement.sides[0], &row)
            {
                bank.rows.push(row);
                bank.wanted.push(value);
            }
        }
        (bank.rows.len() == ROWS).then_some(())?;
        bank.sampler.typing.fix();
        for part in parts {
            let Sampler { world, typing, .. } = &mut bank.sampler;
            let is_typed = !world.store.is_closed(part)
                && !world.store.is_data(part)
                && !world.store.is_fixed(part);
            let sort = typing.sort(world, part);
            if is_typed
                && !typing.is_function(sort)
                && bank.sorts.len() < MOST_SORTS
                && bank.position(sort).is_none()
            {
                bank.sorts.push(sort);
            }
        }
        for &sort in &bank.sorts {
            let Sampler { world, typing, .. } = &mut bank.sampler;
            match typing.former(sort) {
                Some((Former::Number, width))
                    if !matches!(
                        typing.former(width[0]),
                        Some((Former::Width(Number::Float(_)), _))
                    ) =>
                {
                    terms.extend([0, 1].map(|it| world.store.atom(Head::Whole(it))))
                }
                Some((Former::Data(first), _)) => {
                    for id in world.store.constructors[first].family.clone() {
                        let fields = 0..world.store.constructors[id].strict.len();
                        let holes =
                            Vec::from_iter(fields.map(|at| world.store.atom(Head::Parameter(at))));
                        let is_lazy = !world.store.constructors[id].strict.contains(&true);
                        terms.extend(
                            (holes.len() <= MOST_HOLES && is_lazy)
                                .then(|| world.store.make(Head::Constructor(id), &holes)),
                        );
                    }
                }
                _ => {}
            }
        }
        let mut seen = FxHashSet::default();
        terms
            .into_iter()
            .filter(|&it| seen.insert(it))
            .for_each(|it| bank.add_operator(it));
        Some(bank)
    }

    fn position(&mut self, sort: Sort) -> Option<usize> {
        let typing = &mut self.sampler.typing;
        self.sorts
            .iter()
            .position(|&it| typing.allows(|typing| typing.unify(it, sort)))
    }

    pub fn sort_of(&mut self, term: Term) -> Option<usize> {
        let sort = self.sampler.typing.sort(self.sampler.world, term);
        self.position(sort)
    }

    fn add_operator(&mut self, term: Term) {
        let Sampler { world, typing, .. } = &mut self.sampler;
        let is_hole = |&&it: &&Term| matches!(world.store.head(it), Head::Parameter(_));
        let holes = Vec::from_iter(world.store.arguments(term).iter().filter(is_hole).copied());
        typing.forget(&[&holes[..], &[term]].concat());
        let places = Vec::from_iter(
            holes
                .iter()
                .chain([&term])
                .map(|&it| typing.sort(world, it)),
        );
        let mut signatures = vec![vec![]];
        for _ in &places {
            let longer = |known: &Vec<usize>| {
                (0..self.sorts.len())
                    .map(|it| [&known[..], &[it]].concat())
                    .collect::<Vec<_>>()
            };
            signatures = signatures.iter().flat_map(longer).collect();
            signatures.retain(|signature| {
                typing.allows(|typing| {
                    places
                        .iter()
                        .zip(signature)
                        .for_each(|(&place, &it)| typing.unify(place, self.sorts[it]))
                })
            });
        }
        let is_open = !world.store.free_variables(&[term]).is_empty();
        self.operators.push(Operator {
            term,
            holes,
            signatures,
            is_open,
        });
    }

    pub fn add_atoms(&mut self, terms: &[Term]) {
        for &term in terms {
            let values = self
                .rows
                .iter()
                .map(|row| self.sampler.value(term, row))
                .collect();
            if let (Some(values), Some(sort)) = (values, self.sort_of(term)) {
                self.add(
                    Candidate {
                        recipe: Err(term),
                        sort,
                        values,
                    },
                    1,
                );
            }
        }
    }

    fn add(&mut self, candidate: Candidate, size: usize) {
        if self
            .behaviours
            .insert((candidate.sort, candidate.values.clone()))
        {
            self.by_size[size].push(self.candidates.len());
        }
        self.candidates.push(candidate);
    }

    /// Adds the terms of the next size whose sort and operands are allowed.
    pub fn grow(&mut self, size: usize, is_allowed: impl Fn(&Self, usize, &[usize]) -> bool) {
        self.by_size.resize(size + 1, vec![]);
        for operator in 0..self.operators.len() {
            for signature in self.operators[operator].signatures.clone() {
                let (&sort, holes) = signature.split_last().expect("it has a result");
                for operands in self.operands(holes, size - 1) {
                    if self.candidates.len() < MOST_CANDIDATES
                        && is_allowed(self, sort, &operands)
                        && let Some(values) = (0..ROWS)
                            .map(|row| self.apply(operator, &operands, row))
                            .collect()
                    {
                        self.add(
                            Candidate {
                                recipe: Ok((operator, operands)),
                                sort,
                                values,
                            },
                            size,
                        );
                    }
                }
            }
        }
    }

    fn operands(&self, sorts: &[usize], size: usize) -> Vec<Vec<usize>> {
        let Some((&sort, others)) = sorts.split_last() else {
            return vec![vec![]; usize::from(size == 0)];
        };
        let mut found = vec![];
        for own in 1..=size {
            let lasts = self.by_size[own]
                .iter()
                .filter(|&&it| self.candidates[it].sort == sort);
            for earlier in self
                .operands(others, size - own)
                .into_iter()
                .take(MOST_CANDIDATES / 8)
            {
                found.extend(lasts.clone().map(|&last| [&earlier[..], &[last]].concat()));
            }
        }
        found
    }

    fn apply(&mut self, position: usize, operands: &[usize], row: usize) -> Option<Value> {
        let operator = &self.operators[position];
        let values =
            std::array::from_fn(|at| Some(self.candidates[*operands.get(at)?].values[row]));
        let key = (position, if operator.is_open { row } else { 0 }, values);
        *self.results.entry(key).or_insert_with(|| {
            let parameters = Vec::from_iter(values.into_iter().flatten());
            self.sampler
                .value_at(operator.term, &self.rows[row], &parameters)
        })
    }

    pub fn term(&mut self, candidate: usize) -> Term {
        match self.candidates[candidate].recipe.clone() {
            Err(atom) => atom,
            Ok((operator, operands)) => {
                let operands = Vec::from_iter(operands.into_iter().map(|it| self.term(it)));
                let Operator { term, holes, .. } = &self.operators[operator];
                let values = Vec::from_iter(holes.iter().copied().zip(operands));
                self.sampler
                    .world
                    .store
                    .substitute_variables(*term, &values)
            }
        }
    }

    pub fn mentions(&self, candidate: usize, atom: Term) -> bool {
        match &self.candidates[candidate].recipe {
            Err(own) => *own == atom,
            Ok((_, operands)) => operands.iter().any(|&it| self.mentions(it, atom)),
        }
    }

    /// Whether `context` is the target once the candidate stands for its part.
    pub fn is_hit(&mut self, candidate: usize, context: Term, part: Term) -> bool {
        (0..ROWS).all(|at| {
            let value = self.candidates[candidate].values[at];
            let found = match context == part {
                true => Some(value),
                false => self
                    .sampler
                    .value(context, &[&[(part, value)], &self.rows[at][..]].concat()),
            };
            found.and_then(|it| self.sampler.agree(it, self.wanted[at])) == Some(true)
        })
    }
}
