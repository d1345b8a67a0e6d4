//! A runner's tokens as a tree that can be compared with the other side's.

use std::cmp::Ordering;

use samewise_ghc::{Ending, Run};
use samewise_term::{Observed, Outcome, Side};
use serde_json::Value as Token;

use crate::shape::{Form, Role, ShapeId, Shapes};

pub(crate) struct Decoder<'a> {
    pub shapes: &'a Shapes,
    pub side: Side,
    /// Each probed shape, and the shape of what its probe gives.
    pub probes: &'a [(ShapeId, ShapeId)],
}

type Tokens<'a> = std::slice::Iter<'a, Token>;

impl Decoder<'_> {
    pub fn outcome(&self, id: ShapeId, run: &Run) -> Outcome {
        Outcome {
            value: self.read(id, &mut run.tokens.iter()),
            void: matches!(run.ending, Ending::NeedsValue | Ending::Crashed),
            allocated: run.allocated,
        }
    }

    fn read(&self, id: ShapeId, tokens: &mut Tokens) -> Observed {
        match tokens.next() {
            Some(Token::Number(number)) => match number.as_i128() {
                Some(number) => self.node(id, number, tokens).unwrap_or(Observed::Stopped),
                None => Observed::Stopped,
            },
            Some(Token::String(digits)) => digits
                .parse()
                .map_or_else(|_| Observed::Large(digits.clone()), Observed::Whole),
            Some(Token::Array(message)) => Observed::Failure(
                message
                    .first()
                    .and_then(Token::as_str)
                    .unwrap_or("")
                    .to_owned(),
            ),
            Some(Token::Null) => Observed::Unread,
            Some(Token::Bool(true)) => Observed::Missing,
            Some(Token::Bool(false)) => Observed::Opaque,
            Some(Token::Object(_)) | None => Observed::Stopped,
        }
    }

    /// An unordered list is sorted. A part of one says nothing, for the sides may give other parts.
    fn list(&self, id: ShapeId, mut items: Vec<Observed>, end: Observed) -> Observed {
        if !self.shapes[id].is_unordered {
            return Observed::List(items, end.into());
        }
        items.sort_by(order);
        let list = Observed::List(items, end.into());
        let gaps: [fn(&Observed) -> bool; 3] = [
            |it| matches!(it, Observed::Failure(_)),
            |it| *it == Observed::Stopped,
            |it| *it == Observed::Unread,
        ];
        let gap = gaps.iter().find_map(|it| list.find(it).cloned());
        gap.unwrap_or(list)
    }

    /// `None` for a token that the shape cannot have, as after an `unsafeCoerce`.
    fn node(&self, id: ShapeId, token: i128, tokens: &mut Tokens) -> Option<Observed> {
        Some(match &self.shapes[id].form {
            Form::Whole(_) | Form::Char => Observed::Whole(token),
            Form::Float { .. } => Observed::Float(f64::from_bits(token as u64)),
            Form::List(element) => {
                let (mut items, mut more) = (vec![], token == 1);
                while more {
                    items.push(self.read(*element, tokens));
                    match tokens.as_slice().first().and_then(Token::as_u64) {
                        Some(tag) => more = tokens.next().is_some() && tag == 1,
                        None => return Some(self.list(id, items, self.read(id, tokens))),
                    }
                }
                self.list(id, items, Observed::NIL)
            }
            Form::Data { ways_by_tag, .. } => {
                let number = *ways_by_tag[self.side].get(usize::try_from(token).ok()?)?;
                let way = &self.shapes[id].ways[number];
                let Role::Constructor { order, .. } = &way.role else {
                    return None;
                };
                let mut fields = vec![Observed::Stopped; way.fields.len()];
                for &position in &order[self.side] {
                    fields[position] = self.read(way.fields[position], tokens);
                }
                Observed::Node(number, fields)
            }
            Form::Container { content, .. } => self.node(*content, token, tokens)?,
            Form::Function { .. } | Form::Abstract { .. } => {
                let (_, result) = self.probes.iter().find(|(probed, _)| *probed == id)?;
                Observed::Node(0, vec![self.read(*result, tokens)])
            }
            Form::Choice | Form::Opaque { .. } => return None,
        })
    }
}

/// A total order in which parts that never differ are equal, and numbers go by size.
fn order(left: &Observed, right: &Observed) -> Ordering {
    fn split(it: &Observed) -> ((u8, i128, &str), &[Observed]) {
        match it {
            Observed::Whole(number) => ((1, *number, ""), &[]),
            Observed::Large(digits) => ((2, 0, digits), &[]),
            Observed::Float(number) if number.is_nan() => ((3, i128::MAX, ""), &[]),
            Observed::Float(number) => {
                let size = i128::from(number.abs().to_bits());
                let rank = if number.is_sign_negative() {
                    !size
                } else {
                    size
                };
                ((3, rank, ""), &[])
            }
            Observed::List(items, _) => ((4, 0, ""), items),
            Observed::Node(way, fields) => ((5, *way as i128, ""), fields),
            _ => ((0, 0, ""), &[]),
        }
    }
    let (left, right) = (split(left), split(right));
    left.0.cmp(&right.0).then_with(|| {
        let mut parts = left.1.iter().zip(right.1).map(|(a, b)| order(a, b));
        let lengths = left.1.len().cmp(&right.1.len());
        parts.find(|it| it.is_ne()).unwrap_or(lengths)
    })
}
