//! Guesses the other side of a lemma, by building small terms from the code's own functions and
//! keeping those that agree on samples. Nothing here is trusted.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::number::Number;
use crate::sample::{Row, Sampler, Value};
use crate::sorts::{Former, Sort, Typing};
use crate::statement::Statement;
use crate::store::{FunctionId, Head, Kind, Store, Term};
use crate::truth::Truth;
use crate::world::World;

const ROWS: usize = 12;
const MOST_OPERATORS: usize = 16;
const MOST_HOLES: usize = 3;
const MOST_SORTS: usize = 5;
const MOST_CANDIDATES: usize = 1500;
const MOST_EXPLANATIONS: usize = 3;
/// In calls and constructors.
const LARGEST_PATTERN: usize = 3;

/// Calls with holes for their plain arguments. Functions and dictionaries stay as they were found.
#[derive(Default, Clone)]
pub(crate) struct Operators {
    all: Vec<Term>,
    searched: FxHashSet<FunctionId>,
}

impl Operators {
    /// From the terms and the code that they reach, where no variable is among what stays.
    pub fn gather(&mut self, world: &mut World, terms: &[Term]) {
        let mut calls = world.store.parts(terms);
        for part in calls.clone() {
            if let Head::Function(id) = *world.store.head(part)
                && self.all.len() < MOST_OPERATORS
            {
                let mut functions =
                    Vec::from_iter(world.store.reachable(id).iter().copied().chain([id]));
                functions.sort_unstable();
                for function in functions.into_iter().filter(|&it| self.searched.insert(it)) {
                    calls.extend(
                        world
                            .store
                            .parts(&world.store.functions[function].body.terms()),
                    );
                }
            }
        }
        for call in calls {
            if self.all.len() < MOST_OPERATORS
                && let Some(operator) = operator(world, call)
                && world
                    .store
                    .free_variables(&[operator])
                    .iter()
                    .all(|&it| world.store.is_fixed(it))
                && !self.all.contains(&operator)
            {
                self.all.push(operator);
            }
        }
    }
}

/// The holes are parameters.
fn operator(world: &mut World, call: Term) -> Option<Term> {
    let (head, arguments) = world.store.node(call);
    let is_named = match head {
        Head::Function(id) => world.store.functions[id].name.is_some(),
        _ => matches!(head, Head::Primitive(..)),
    };
    if !is_named || world.store.is_fixed(call) || arguments.is_empty() {
        return None;
    }
    let (mut typing, function) = (Typing::default(), world.store.atom(head.clone()));
    let (mut sort, mut holes, mut parts) = (typing.sort(world, function), 0, vec![]);
    for &argument in arguments.iter() {
        let [parameter, result] = typing.as_function(sort);
        sort = result;
        let store = &mut world.store;
        if typing.is_function(parameter) || store.is_fixed(argument) {
            let is_local = |&it: &Term| matches!(store.head(it), Head::Parameter(_));
            (!store.parts(&[argument]).iter().any(is_local)).then(|| parts.push(argument))?;
        } else {
            parts.push(store.atom(Head::Parameter(holes)));
            holes += 1;
        }
    }
    (1..=MOST_HOLES)
        .contains(&holes)
        .then(|| world.store.make(head, &parts))
}

struct Operator {
    term: Term,
    holes: Vec<Term>,
    /// The sorts of the holes and then of the result, as positions in [`Bank::sorts`].
    signatures: Vec<Vec<usize>>,
    /// Its value depends on the row.
    is_open: bool,
}

struct Candidate {
    /// An operator and other candidates, or else an atom.
    recipe: Result<(usize, Vec<usize>), Term>,
    sort: usize,
    values: Vec<Value>,
}

/// Terms in order of size, of which only the first with each behaviour is built on.
struct Bank<'w, 'a> {
    sampler: Sampler<'w, 'a>,
    rows: Vec<Row>,
    /// What the target is in each row.
    wanted: Vec<Value>,
    sorts: Vec<Sort>,
    operators: Vec<Operator>,
    candidates: Vec<Candidate>,
    /// For each size, the candidates to build on.
    by_size: Vec<Vec<usize>>,
    behaviours: FxHashSet<(usize, Vec<Value>)>,
    results: FxHashMap<(usize, usize, [Option<Value>; MOST_HOLES]), Option<Value>>,
}

impl<'w, 'a> Bank<'w, 'a> {
    /// The target is the statement's first side.
    fn new(world: &'w mut World<'a>, statement: &Statement, operators: &Operators) -> Option<Self> {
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

    fn sort_of(&mut self, term: Term) -> Option<usize> {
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

    fn add_atoms(&mut self, terms: &[Term]) {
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
    fn grow(&mut self, size: usize, is_allowed: impl Fn(&Self, usize, &[usize]) -> bool) {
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

    fn term(&mut self, candidate: usize) -> Term {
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

    fn mentions(&self, candidate: usize, atom: Term) -> bool {
        match &self.candidates[candidate].recipe {
            Err(own) => *own == atom,
            Ok((_, operands)) => operands.iter().any(|&it| self.mentions(it, atom)),
        }
    }

    /// Whether `context` is the target once the candidate stands for its part.
    fn is_hit(&mut self, candidate: usize, context: Term, part: Term) -> bool {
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

impl World<'_> {
    /// The tops of the statement's stuck calls, with variables for what is below.
    pub fn stuck_tops(&mut self, statement: &Statement) -> Vec<Term> {
        let (parts, mut found) = (self.store.parts(&statement.terms()), vec![]);
        let first = self.store.next_number(&statement.terms());
        for &call in &parts {
            if !self.store.is_looping(call) {
                continue;
            }
            let mut variable = |world: &mut Self, part: Term| match world.store.kind(part) {
                Some(_) => part,
                None => world.variable_like(
                    part,
                    first + parts.iter().take_while(|&&it| it != part).count(),
                ),
            };
            for (top, _) in self.tops(call, LARGEST_PATTERN, &mut variable) {
                let apart = linear(&mut self.store, top, &mut (first + parts.len()));
                found.extend(
                    [apart, top]
                        .map(|it| Statement::new([it; 2]).canonical(&mut self.store).sides[0]),
                );
            }
        }
        found
    }

    /// Each with how many calls and constructors it keeps.
    fn tops(
        &mut self,
        term: Term,
        most: usize,
        variable: &mut impl FnMut(&mut Self, Term) -> Term,
    ) -> Vec<(Term, usize)> {
        let ((head, arguments), mut found) = (self.store.node(term), vec![(vec![], 1)]);
        // With a constructor there, the call waits for a split and not for a lemma.
        let first = self
            .store
            .is_looping(term)
            .then(|| self.first_needed(term))
            .flatten();
        for &argument in arguments.iter() {
            let mut choices = vec![(
                if self.store.is_fixed(argument) {
                    argument
                } else {
                    variable(self, argument)
                },
                0,
            )];
            if most > 1
                && (self.store.is_looping(argument)
                    || (self.store.is_data(argument) && Some(argument) != first))
            {
                choices.extend(self.tops(argument, most - 1, variable));
            }
            let longer = |(earlier, used): &(Vec<Term>, usize)| {
                Vec::from_iter(
                    choices
                        .iter()
                        .map(|it| ([&earlier[..], &[it.0]].concat(), used + it.1)),
                )
            };
            found = found
                .iter()
                .flat_map(longer)
                .filter(|it| it.1 <= most)
                .collect();
        }
        Vec::from_iter(
            found
                .into_iter()
                .map(|(arguments, used)| (self.store.make(head.clone(), &arguments), used)),
        )
    }

    /// Equations between the pattern and other terms, the smallest first.
    pub fn explanations(&mut self, pattern: Term, operators: &Operators) -> Vec<Statement> {
        let mut atoms = self.store.free_variables(&[pattern]);
        // A lemma mostly moves something out of a call, and leaves the call on what was inside.
        for part in self.store.parts(&[pattern]).split_off(1) {
            for &inner in self.store.node(part).1.iter() {
                let skeleton = self.store.replace(pattern, part, inner);
                let mut typing = Typing::of(self, &[[pattern; 2]]);
                typing.fix();
                if !self.store.is_fixed(part)
                    && typing.allows(|it| it.equate(self, &[[part, inner], [skeleton; 2]]))
                {
                    atoms.push(skeleton);
                }
            }
        }
        let Some(mut bank) = Bank::new(self, &Statement::new([pattern; 2]), operators) else {
            return vec![];
        };
        let (mut found, mut looked_at, target) =
            (Vec::<Statement>::new(), 0, bank.sort_of(pattern));
        bank.add_atoms(&atoms);
        for size in 1..=5 {
            bank.grow(size, |_, sort, _| size < 5 || Some(sort) == target);
            for candidate in looked_at..bank.candidates.len() {
                if Some(bank.candidates[candidate].sort) != target
                    || !bank.is_hit(candidate, pattern, pattern)
                {
                    continue;
                }
                // Nothing is gained by a term that contains the answer.
                bank.by_size[size].retain(|&it| it != candidate);
                let equation = Statement::new([pattern, bank.term(candidate)]);
                let world = &mut *bank.sampler.world;
                let normal = equation
                    .goal(&world.store)
                    .evaluator(world)
                    .deeply(equation.sides[1]);
                if let Some(equation) = normal.map(|it| Statement::new([pattern, it.term]))
                    && found.len() < MOST_EXPLANATIONS
                    && !world.store.parts(&equation.sides[1..]).contains(&pattern)
                    && !found.contains(&equation)
                    && world.truth(&equation) == Truth::Holds
                {
                    found.push(equation);
                }
            }
            looked_at = bank.candidates.len();
            if !found.is_empty() {
                break;
            }
        }
        found
    }

    /// The first side passes a function a variable that the second lacks. Works it into a part of
    /// the second, without that function.
    pub fn balanced(
        &mut self,
        statement: &Statement,
        (function, variable): (FunctionId, Term),
        operators: &Operators,
    ) -> Option<Statement> {
        let other = statement.sides[1];
        let mut parts = self.store.parts(&[other]);
        parts.retain(|&it| !self.store.is_fixed(it));
        parts.truncate(10);
        let mut bank = Bank::new(self, statement, operators)?;
        let store = &bank.sampler.world.store;
        bank.operators
            .retain(|it| *store.head(it.term) != Head::Function(function));
        bank.add_atoms(&[variable]);
        bank.add_atoms(&parts);
        let places = Vec::from_iter(parts.into_iter().map(|it| (it, bank.sort_of(it))));
        let mut looked_at = 0;
        for size in 1..=4 {
            bank.grow(size, |bank, _, operands| {
                operands.is_empty() || operands.iter().any(|&it| bank.mentions(it, variable))
            });
            for &(part, sort) in &places {
                for candidate in looked_at..bank.candidates.len() {
                    if Some(bank.candidates[candidate].sort) == sort
                        && bank.mentions(candidate, variable)
                        && bank.is_hit(candidate, other, part)
                    {
                        let (term, mut balanced) = (bank.term(candidate), statement.clone());
                        let world = &mut *bank.sampler.world;
                        balanced.sides[1] = world.store.replace(other, part, term);
                        let is_new = !world
                            .store
                            .parts(&balanced.sides[1..])
                            .contains(&balanced.sides[0]);
                        if is_new && world.truth(&balanced) == Truth::Holds {
                            return Some(balanced);
                        }
                    }
                }
            }
            looked_at = bank.candidates.len();
        }
        None
    }
}

/// With a variable of its own at each place.
fn linear(store: &mut Store, term: Term, next: &mut usize) -> Term {
    let (head, arguments) = store.node(term);
    match store.kind(term) {
        _ if store.is_fixed(term) => term,
        Some(kind @ (Kind::Total | Kind::Any)) => {
            *next += 1;
            store.numbered(*next, kind)
        }
        _ => {
            let arguments = Vec::from_iter(arguments.iter().map(|&it| linear(store, it, next)));
            store.make(head, &arguments)
        }
    }
}
