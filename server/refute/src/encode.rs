//! Values and shapes as one side's runner needs them.

use samewise_ghc::{Codec, Pattern, Term};
use samewise_term::{Side, Value};

use crate::shape::{Carrier, Form, Role, ShapeId, Shapes, Way, parameter};

#[derive(Clone, Copy)]
pub(crate) struct Encoder<'a> {
    pub shapes: &'a Shapes,
    pub side: Side,
}

/// Both sides share one table: a codec for `Integer`, then the old shapes', then the new ones'.
pub(crate) fn codecs(shapes: &Shapes) -> Vec<Codec> {
    let of_side = |side| {
        shapes
            .ids()
            .map(move |id| Encoder { shapes, side }.codec(id))
    };
    [Codec::Integer]
        .into_iter()
        .chain(Side::BOTH.into_iter().flat_map(of_side))
        .collect()
}

const INTEGER_CODEC: usize = 0;

impl Encoder<'_> {
    pub fn codec_number(self, id: ShapeId) -> usize {
        1 + id
            + if self.side == Side::New {
                self.shapes.ids().len()
            } else {
                0
            }
    }

    fn codec(self, id: ShapeId) -> Codec {
        let shape = &self.shapes[id];
        match &shape.form {
            Form::Whole(whole) => match whole.carrier {
                Carrier::Int => Codec::Int,
                Carrier::Integer => Codec::Integer,
                Carrier::Converted { to_integer, .. } => Codec::Via(to_integer, INTEGER_CODEC),
            },
            Form::Char => Codec::Char,
            Form::Float { single: false } => Codec::Double,
            Form::Float { single: true } => Codec::Float,
            Form::List(element) => Codec::List(self.codec_number(*element)),
            Form::Data { view, ways_by_tag } => {
                let fields = |&way: &usize| {
                    let way = &shape.ways[way];
                    self.in_own_order(way, |at| self.codec_number(way.fields[at]))
                };
                Codec::Data(
                    view[self.side],
                    ways_by_tag[self.side].iter().map(fields).collect(),
                )
            }
            Form::Container { view, content, .. } => {
                Codec::Via(view[self.side], self.codec_number(*content))
            }
            Form::Function {
                argument: choice, ..
            }
            | Form::Abstract {
                observers: choice, ..
            } if self.shapes.least(*choice).is_some() => Codec::Probed,
            Form::Function { .. } | Form::Abstract { .. } | Form::Choice | Form::Opaque { .. } => {
                Codec::Opaque
            }
        }
    }

    fn in_own_order<T>(self, way: &Way, field: impl FnMut(usize) -> T) -> Vec<T> {
        match &way.role {
            Role::Constructor { order, .. } => {
                order[self.side].iter().copied().map(field).collect()
            }
            _ => (0..way.fields.len()).map(field).collect(),
        }
    }

    pub fn term(self, id: ShapeId, value: &Value, scope: &[ShapeId]) -> Term {
        let inner = self.shapes.scope_within(id, value, scope);
        let shapes = self.shapes.of_children(id, value, scope);
        let child = |at: usize| self.term(shapes[at], &value.children()[at], &inner);
        let children = || (0..shapes.len()).map(child);
        match (value, &self.shapes[id].form) {
            (&Value::Whole(number), Form::Whole(whole)) => match whole.carrier {
                Carrier::Int => Term::Int(number as i64),
                Carrier::Integer => Term::Integer(number),
                Carrier::Converted { from_integer, .. } => {
                    Term::Apply(vec![Term::Handle(from_integer), Term::Integer(number)])
                }
            },
            (&Value::Char(character), _) => Term::Char(character.into()),
            (&Value::Float(bits), Form::Float { single: true }) => {
                Term::Float((f64::from_bits(bits) as f32).to_bits())
            }
            (&Value::Float(bits), _) => Term::Double(bits),
            (Value::List(_), _) => Term::List(children().collect()),
            (Value::Cycle(_), _) => Term::Cycle(children().collect()),
            (&Value::Built(way, _), _) => {
                let way = &self.shapes[id].ways[way];
                let built = apply(self.function(way), self.in_own_order(way, child));
                match way.role {
                    Role::Checked { unwrap, .. } => apply(Term::Handle(unwrap), [built]),
                    _ => built,
                }
            }
            (Value::Lambda(_), _) => Term::Lambda(child(0).into()),
            (&Value::Parameter(position, _), _) => apply(Term::Variable(position), children()),
            (&Value::Operation(operator, _), _) => {
                let found = self
                    .shapes
                    .operators
                    .iter()
                    .find(|it| (it.0, it.1) == (id, operator));
                apply(
                    Term::Handle(found.expect("only these are generated").2),
                    children(),
                )
            }
            (Value::Match(position, pattern, _), _) => {
                let subject = parameter(scope, *position);
                Term::Match(
                    Term::Variable(*position).into(),
                    self.codec_number(subject),
                    self.pattern(subject, pattern),
                    child(0).into(),
                    child(1).into(),
                )
            }
            (Value::Undefined, _) => Term::Undefined,
            (Value::Missing, _) => Term::Missing,
            (Value::Whole(_), _) => unreachable!("a value fits its shape"),
        }
    }

    fn function(self, way: &Way) -> Term {
        Term::Handle(way.function[self.side].expect("only ways that both sides have are used"))
    }

    fn pattern(self, id: ShapeId, pattern: &Value) -> Pattern {
        let node = |token: i128, fields: Vec<Pattern>| {
            Pattern::Node([Pattern::Token(token)].into_iter().chain(fields).collect())
        };
        match (pattern, &self.shapes[id].form) {
            (&Value::Whole(number), _) => node(number, vec![]),
            (&Value::Char(character), _) => node(u32::from(character).into(), vec![]),
            (Value::List(items), Form::List(element)) => {
                let cons = |rest, item| node(1, vec![self.pattern(*element, item), rest]);
                items.iter().rfold(node(0, vec![]), cons)
            }
            (Value::Built(way, fields), Form::Data { ways_by_tag, .. }) => {
                let tag = ways_by_tag[self.side].iter().position(|it| it == way);
                let way = &self.shapes[id].ways[*way];
                let fields = self.in_own_order(way, |at| self.pattern(way.fields[at], &fields[at]));
                node(tag.expect("both sides have it") as i128, fields)
            }
            _ => Pattern::Anything,
        }
    }

    /// How to read a function or an abstract value, given what the input holds for its shape.
    pub fn probe(self, probed: ShapeId, choice: &Value) -> (usize, Term, usize) {
        let (body, result) = match (&self.shapes[probed].form, choice) {
            (&Form::Function { argument, result }, _) => (
                apply(Term::Variable(0), [self.term(argument, choice, &[])]),
                result,
            ),
            (&Form::Abstract { observers, .. }, Value::Built(way, fields)) => {
                let way = &self.shapes[observers].ways[*way];
                let Role::Observer { hole, result } = way.role else {
                    unreachable!()
                };
                let mut arguments =
                    self.in_own_order(way, |at| self.term(way.fields[at], &fields[at], &[]));
                arguments.insert(hole, Term::Variable(0));
                (apply(self.function(way), arguments), result)
            }
            _ => unreachable!("nothing else is probed"),
        };
        (
            self.codec_number(probed),
            Term::Lambda(body.into()),
            self.codec_number(result),
        )
    }
}

pub(crate) fn apply(function: Term, arguments: impl IntoIterator<Item = Term>) -> Term {
    Term::Apply([function].into_iter().chain(arguments).collect())
}
