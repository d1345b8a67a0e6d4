//! Runs terms on made-up values, to tell likely lemmas from false ones. It is strict, and many
//! times quicker than the evaluator. Nothing here is trusted.

use std::hash::{BuildHasher, Hash};

use fastrand::Rng;
use rustc_hash::FxBuildHasher;
use samewise_term::Name;

use crate::containers::is_container_module;
use crate::evaluate::Evaluator;
use crate::interner::{Few, Interner, joined};
use crate::number::{Number, Operation};
use crate::sorts::{Former, Sort, Typing};
use crate::store::{Body, ConstructorId, Head, Kind, Term};
use crate::world::World;

const CALLS_PER_TERM: usize = 1500;
const DEEPEST_CALL: usize = 48;
/// Exact as a `Float` too, and far enough apart for sums to round.
const FLOATS: [f64; 8] = [
    0.0,
    -0.0,
    1.0,
    -1.5,
    3.0,
    0.1f32 as f64,
    1e20f32 as f64,
    f64::NAN,
];
const DEEPEST_VALUE: usize = 12;
/// Few, so that equal ones are common.
const DISTINCT_LEAVES: u64 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Value(u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Shape {
    Built(ConstructorId),
    Whole(i128),
    Float(u64),
    Failure,
    /// What was too deep to compute, such as the rest of an infinite list. It may not be needed.
    Unfinished,
    /// A head that waits for more arguments.
    Closure(Term),
    Dictionary(Term),
    /// A head with no definition. Like a leaf, it turns out to be whatever it is taken for.
    Call(Term),
    Leaf(u64),
    /// A made-up function to this sort.
    Function(u64, Sort),
}

/// A value for each variable, or for any other part.
pub(crate) type Row = Vec<(Term, Value)>;

/// `None` throughout means that this sample tells nothing.
pub(crate) struct Sampler<'w, 'a> {
    pub world: &'w mut World<'a>,
    pub typing: Typing,
    values: Interner<Shape, Value>,
    calls_left: usize,
    depth: usize,
}

fn mix(parts: impl Hash) -> u64 {
    Rng::with_seed(FxBuildHasher.hash_one(parts)).u64(..)
}

impl<'w, 'a> Sampler<'w, 'a> {
    pub fn new(world: &'w mut World<'a>, equations: &[[Term; 2]]) -> Self {
        Self {
            typing: Typing::of(world, equations),
            world,
            values: Interner::default(),
            calls_left: 0,
            depth: 0,
        }
    }

    /// The same for the same number.
    pub fn row(&mut self, variables: &[Term], number: usize) -> Option<Row> {
        let random = &mut Rng::with_seed(mix(number));
        let mut row = vec![];
        for &variable in variables {
            let sort = self.typing.sort(self.world, variable);
            let value = match self.world.store.kind(variable)? {
                Kind::Instance => self.make(Shape::Dictionary(variable), &[]),
                Kind::Any if random.u8(..8) == 0 => self.make(Shape::Failure, &[]),
                kind => {
                    let size = random.usize(..[4, 3, 5][number % 3]);
                    self.generate(sort, kind == Kind::Total, (size, 0), random)?
                }
            };
            row.push((variable, value));
        }
        Some(row)
    }

    fn generate(
        &mut self,
        sort: Sort,
        is_total: bool,
        (size, depth): (usize, usize),
        random: &mut Rng,
    ) -> Option<Value> {
        let shape = match self.typing.former(sort) {
            _ if depth > DEEPEST_VALUE => return None,
            _ if !is_total && depth > 0 && random.u8(..10) == 0 => Shape::Failure,
            Some((Former::Function, parts)) => Shape::Function(random.u64(..), parts[1]),
            Some((Former::Number, width))
                if matches!(
                    self.typing.former(width[0]),
                    Some((Former::Width(Number::Float(_)), _))
                ) =>
            {
                Shape::Float(random.choice(FLOATS)?.to_bits())
            }
            Some((Former::Number, width)) => {
                let least = match self.typing.former(width[0]) {
                    Some((Former::Width(number), _)) => {
                        number.range().map_or(-2, |it| it.0.max(-2))
                    }
                    // Literals alone do not tell whether it is a float.
                    _ => return Some(self.make(Shape::Leaf(random.u64(..DISTINCT_LEAVES)), &[])),
                };
                let numbers = if random.u8(..4) == 0 {
                    least..130
                } else {
                    least..5
                };
                Shape::Whole(random.i128(numbers))
            }
            Some((Former::Data(first), _)) => {
                let all = &self.world.store.constructors;
                let fits = |&&id: &&ConstructorId| all[id].recursive.contains(&true) == (size > 0);
                let fitting = Vec::from_iter(all[first].family.iter().filter(fits));
                let id = *random
                    .choice(fitting)
                    .or_else(|| random.choice(&all[first].family))?;
                let recursive = all[id].recursive.clone();
                let is_chain = recursive.iter().filter(|it| **it).count() == 1;
                let mut fields = vec![];
                for (sort, is_recursive) in self
                    .typing
                    .fields(&self.world.store, id, sort)
                    .into_iter()
                    .zip(recursive)
                {
                    let size = match (is_recursive, is_chain) {
                        (true, true) => size.saturating_sub(1),
                        (true, false) => random.usize(..size.max(1)),
                        (false, _) => random.usize(..if depth < 5 { 4 } else { 1 }),
                    };
                    let depth = depth + if is_recursive { 1 } else { 2 };
                    fields.push(self.generate(sort, is_total, (size, depth), random)?);
                }
                return Some(self.make(Shape::Built(id), &fields));
            }
            _ => Shape::Leaf(random.u64(..DISTINCT_LEAVES)),
        };
        Some(self.make(shape, &[]))
    }

    fn make(&mut self, shape: Shape, children: &[Value]) -> Value {
        Value(self.values.intern(shape, children))
    }

    pub fn value(&mut self, term: Term, row: &[(Term, Value)]) -> Option<Value> {
        self.calls_left = CALLS_PER_TERM;
        self.evaluate(term, row, &[])
    }

    /// Of a term with parameters.
    pub fn value_at(
        &mut self,
        term: Term,
        row: &[(Term, Value)],
        parameters: &[Value],
    ) -> Option<Value> {
        self.calls_left = CALLS_PER_TERM;
        self.evaluate(term, row, parameters)
    }

    /// Gives the pattern's variables the parts of the value that they stand for.
    pub fn bind(&mut self, pattern: Term, value: Value, row: &mut Row) -> Option<()> {
        if let Some(entry) = row.iter_mut().find(|it| it.0 == pattern) {
            entry.1 = value;
        } else if let (Head::Constructor(id), patterns) = self.world.store.node(pattern) {
            let value = self.as_data(value, id)?;
            for (&pattern, &field) in patterns.iter().zip(self.values[value.0].1.clone().iter()) {
                self.bind(pattern, field, row)?;
            }
        }
        Some(())
    }

    fn evaluate(
        &mut self,
        term: Term,
        row: &[(Term, Value)],
        parameters: &[Value],
    ) -> Option<Value> {
        let given = |term| row.iter().find(|it| it.0 == term).map(|it| it.1);
        if let Some(value) = given(term) {
            return Some(value);
        }
        self.calls_left = self.calls_left.checked_sub(1)?;
        let (head, arguments) = self.world.store.node(term);
        let values = arguments
            .iter()
            .map(|&it| self.evaluate(it, row, parameters));
        let values = values.collect::<Option<Few<_>>>()?;
        match head {
            Head::Parameter(position) => self.apply(*parameters.get(position)?, &values),
            Head::Variable(id) if self.world.store.variables[id].0 != Kind::Instance => {
                let function = given(self.world.store.atom(head))?;
                self.apply(function, &values)
            }
            _ => self.call(head, &values),
        }
    }

    fn apply(&mut self, function: Value, more: &[Value]) -> Option<Value> {
        let (Some((&next, rest)), (shape, given)) = (more.split_first(), &self.values[function.0])
        else {
            return Some(function);
        };
        let result = match *shape {
            Shape::Failure | Shape::Unfinished => return Some(function),
            Shape::Closure(head) | Shape::Call(head) => {
                return self.call(self.world.store.head(head).clone(), &joined(given, more));
            }
            _ if matches!(self.values[next.0].0, Shape::Call(_)) && self.seed(next).is_none() => {
                return None;
            }
            Shape::Function(seed, sort) => {
                let random = &mut Rng::with_seed(mix((seed, next)));
                self.generate(sort, true, (random.usize(..3), 2), random)?
            }
            Shape::Leaf(seed) => self.make(Shape::Leaf(mix((seed, next))), &[]),
            _ => return None,
        };
        self.apply(result, rest)
    }

    fn call(&mut self, head: Head, arguments: &[Value]) -> Option<Value> {
        let Some((own, rest)) = arguments.split_at_checked(self.world.store.arity(&head)) else {
            let head = self.world.store.atom(head);
            return Some(self.make(Shape::Closure(head), arguments));
        };
        let result = match head {
            _ if self.world.store.is_dictionary(&head) => {
                let parts = arguments.iter().map(|&it| self.as_dictionary(it));
                let parts = parts.collect::<Option<Vec<_>>>()?;
                let term = self.world.store.make(head, &parts);
                return Some(self.make(Shape::Dictionary(term), &[]));
            }
            Head::Function(id) => match &self.world.store.functions[id].body {
                Body::Term(_) if self.depth == DEEPEST_CALL => self.make(Shape::Unfinished, &[]),
                &Body::Term(body) => {
                    self.depth += 1;
                    let result = self.evaluate(body, &[], own);
                    self.depth -= 1;
                    result?
                }
                Body::Case(cases, otherwise) => self.case(&cases.clone(), *otherwise, own)?,
                Body::Opaque => return self.library_call(head, arguments),
            },
            Head::Constructor(id) => self.make(Shape::Built(id), own),
            Head::Whole(number) => self.make(Shape::Whole(number), &[]),
            Head::Bottom => self.make(Shape::Failure, &[]),
            Head::Float(bits) => self.make(Shape::Float(bits), &[]),
            Head::Primitive(operation, number) => self.compute(operation, number, own)?,
            Head::Dictionary(_) => return None,
            _ => return self.library_call(head, arguments),
        };
        self.apply(result, rest)
    }

    fn compute(
        &mut self,
        operation: Operation,
        number: Number,
        operands: &[Value],
    ) -> Option<Value> {
        if let Some(&failure) = operands.iter().find(|&&it| self.is_contagious(it)) {
            return Some(failure);
        }
        let (shape, is_true) = match (operation, number) {
            (Operation::Float(operation), Number::Float(precision)) => {
                let operands = operands.iter().map(|&it| self.as_float(it));
                let result =
                    operation.compute(precision, &operands.collect::<Option<Few<_>>>()?)?;
                (
                    Shape::Float(if result.is_nan() { f64::NAN } else { result }.to_bits()),
                    result == 1.0,
                )
            }
            (_, Number::Float(precision)) => (
                Shape::Float(precision.of_whole(self.as_number(operands[0])?)?.to_bits()),
                false,
            ),
            _ => {
                let operands = operands
                    .iter()
                    .map(|&it| self.as_number(it))
                    .collect::<Option<Few<_>>>()?;
                match operation.compute(number, &operands) {
                    Some(result) => (Shape::Whole(result), result == 1),
                    // A division whose guard a guess has lost must not pass for a result.
                    None => (
                        operands.contains(&0).then_some(Shape::Leaf(u64::MAX))?,
                        false,
                    ),
                }
            }
        };
        if !operation.is_test() {
            return Some(self.make(shape, &[]));
        }
        let truth = self.world.boolean(is_true);
        self.evaluate(truth, &[], &[])
    }

    fn case(
        &mut self,
        cases: &[(ConstructorId, Term)],
        otherwise: Option<Term>,
        own: &[Value],
    ) -> Option<Value> {
        let subject = *own.last()?;
        if self.is_contagious(subject) {
            return Some(subject);
        }
        let Some(&(like, _)) = cases.first() else {
            return self.evaluate(otherwise?, &[], own);
        };
        let subject = self.as_data(subject, like)?;
        let (shape, fields) = &self.values[subject.0];
        let chosen = cases.iter().find(|it| Shape::Built(it.0) == *shape);
        self.evaluate(
            chosen.map(|it| it.1).or(otherwise)?,
            &[],
            &joined(own, fields),
        )
    }

    /// The evaluator knows which definition the dictionaries lead to.
    fn library_call(&mut self, head: Head, arguments: &[Value]) -> Option<Value> {
        let mut parameters = vec![];
        for (position, &argument) in arguments.iter().enumerate() {
            let dictionary = self.as_dictionary(argument);
            parameters.push(
                dictionary.unwrap_or_else(|| self.world.store.numbered(position, Kind::Total)),
            );
        }
        let call = self.world.store.make(head.clone(), &parameters);
        let meaning = match self.world.meanings.get(&call) {
            Some(&known) => known,
            None => Evaluator::new(self.world).evaluate(call)?.term,
        };
        self.world.meanings.insert(call, meaning);
        if *self.world.store.head(meaning) == head {
            let head = self.world.store.atom(head);
            return Some(self.make(Shape::Call(head), arguments));
        }
        let row = Vec::from_iter(parameters.into_iter().zip(arguments.iter().copied()));
        self.evaluate(meaning, &row, &[])
    }

    fn is_contagious(&self, value: Value) -> bool {
        matches!(self.values[value.0].0, Shape::Failure | Shape::Unfinished)
    }

    fn as_dictionary(&self, value: Value) -> Option<Term> {
        match self.values[value.0].0 {
            Shape::Dictionary(term) => Some(term),
            _ => None,
        }
    }

    /// What an unknown value's choices follow from; `None` if a law may say better.
    fn seed(&self, value: Value) -> Option<u64> {
        let (shape, arguments) = &self.values[value.0];
        let is_plain =
            |it: &Value| !matches!(self.values[it.0].0, Shape::Call(_) | Shape::Closure(_));
        match *shape {
            Shape::Leaf(seed) => Some(mix(seed)),
            Shape::Call(head) => {
                let has_laws = matches!(self.world.store.head(head), Head::Method(it) if it.module() == "GHC.Base");
                let is_rank = matches!(self.world.store.head(head), Head::Constant(_));
                (is_rank || (!has_laws && arguments.iter().all(is_plain))).then(|| mix(value))
            }
            _ => None,
        }
    }

    /// Whether a call may equal another that reads differently.
    fn has_laws(&self, shape: Shape) -> bool {
        let Shape::Call(head) = shape else {
            return false;
        };
        let is_known =
            |name: &Name| is_container_module(name.module()) || self.world.library.has_laws(name);
        matches!(self.world.store.head(head), Head::Unknown(name) if is_known(name))
    }

    fn as_number(&self, value: Value) -> Option<i128> {
        match self.values[value.0].0 {
            Shape::Whole(number) => Some(number),
            _ => Some((self.seed(value)? % 5).into()),
        }
    }

    fn as_float(&self, value: Value) -> Option<f64> {
        match self.values[value.0].0 {
            Shape::Float(bits) => Some(f64::from_bits(bits)),
            _ => Rng::with_seed(self.seed(value)?).choice(FLOATS),
        }
    }

    /// As one of this constructor's family.
    fn as_data(&mut self, value: Value, like: ConstructorId) -> Option<Value> {
        let family = &self.world.store.constructors[like].family;
        if let Shape::Built(id) = self.values[value.0].0 {
            return family.contains(&id).then_some(value);
        }
        let seed = self.seed(value)?;
        let id = *Rng::with_seed(seed).choice(family)?;
        let fields = 0..self.world.store.constructors[id].strict.len();
        let fields = Vec::from_iter(fields.map(|at| self.make(Shape::Leaf(mix((seed, at))), &[])));
        Some(self.make(Shape::Built(id), &fields))
    }

    pub fn agree(&mut self, left: Value, right: Value) -> Option<bool> {
        let shapes = [left, right].map(|it| self.values[it.0].0);
        if shapes.contains(&Shape::Unfinished) {
            return None;
        } else if left == right {
            return Some(true);
        }
        self.calls_left = self.calls_left.checked_sub(1)?;
        match shapes {
            [Shape::Failure, other] | [other, Shape::Failure] => {
                (!matches!(other, Shape::Call(_))).then_some(false)
            }
            [Shape::Built(id), _] | [_, Shape::Built(id)] => {
                let [left, right] = [self.as_data(left, id)?, self.as_data(right, id)?]
                    .map(|it| self.values[it.0].clone());
                let mut fields = left.1.iter().zip(right.1.iter());
                fields.try_fold(left.0 == right.0, |so_far, (&a, &b)| {
                    Some(so_far && self.agree(a, b)?)
                })
            }
            [Shape::Float(_), _] | [_, Shape::Float(_)] => {
                Some(self.as_float(left)?.to_bits() == self.as_float(right)?.to_bits())
            }
            [Shape::Whole(_), _] | [_, Shape::Whole(_)] => {
                Some(self.as_number(left)? == self.as_number(right)?)
            }
            [Shape::Closure(_) | Shape::Function(..), _]
            | [_, Shape::Closure(_) | Shape::Function(..)] => {
                let argument = self.make(Shape::Leaf(mix(left)), &[]);
                let [left, right] = [
                    self.apply(left, &[argument])?,
                    self.apply(right, &[argument])?,
                ];
                self.agree(left, right)
            }
            _ if shapes.iter().any(|&it| self.has_laws(it)) => None,
            _ => Some(self.seed(left)? == self.seed(right)?),
        }
    }
}
