//! Small changes to an input that reached something new.

use samewise_term::Value;

use crate::generate::{Generator, LONGEST_LIST};
use crate::shape::{Form, Part, ShapeId, Span};

/// An input, and the operands that comparisons had when it was run.
#[derive(Debug, Clone)]
pub(crate) struct Seed {
    pub input: Value,
    pub operands: Vec<(i128, i128)>,
}

impl Generator<'_> {
    pub(crate) fn mutate(&mut self, root: ShapeId, seed: &Seed, donor: &Value) -> Value {
        let mut input = seed.input.clone();
        for _ in 0..[1, 1, 1, 2, 2, 3][self.random.usize(..6)] {
            let parts = self.shapes.parts(root, &input);
            let changed = match self.random.choice(&seed.operands) {
                Some(&operands) if self.chance(0.35) => self.satisfy(&parts, operands),
                _ => self
                    .random
                    .choice(&parts)
                    .map(|part| (part, self.change(part, root, &parts, donor))),
            };
            if let Some((part, value)) = changed {
                input = input.replaced(&part.path, value);
            }
        }
        input
    }

    /// Moves a number, character or length by the gap that a comparison had, to close it.
    fn satisfy<'p>(
        &mut self,
        parts: &'p [Part<'p>],
        (a, b): (i128, i128),
    ) -> Option<(&'p Part<'p>, Value)> {
        let (from, to) = if self.random.bool() { (a, b) } else { (b, a) };
        let measure = |part: &Part| match part.value {
            Value::Whole(number) => Some(*number),
            Value::Char(character) => Some(*character as i128),
            Value::List(items) => Some(items.len() as i128),
            _ => None,
        };
        let exact = Vec::from_iter(parts.iter().filter(|part| measure(part) == Some(from)));
        let any = Vec::from_iter(parts.iter().filter(|part| measure(part).is_some()));
        let candidates = if exact.is_empty() || self.chance(0.2) {
            any
        } else {
            exact
        };
        let part = self.random.choice(candidates)?;
        let wanted = measure(part)? + to - from + [0, 0, 1, -1][self.random.usize(..4)];
        let value = match (part.value, &self.shapes[part.shape].form) {
            (_, Form::Whole(whole)) => whole.clamp(wanted),
            (Value::List(items), &Form::List(element)) => {
                let length = usize::try_from(wanted)
                    .ok()
                    .filter(|&it| it <= LONGEST_LIST)?;
                let filler = items.last().or(self.shapes.least(element))?.clone();
                let mut items = items.clone();
                items.resize(length, filler);
                Value::List(items)
            }
            _ => Value::Char(char::from_u32(u32::try_from(wanted).ok()?)?),
        };
        Some((part, value))
    }

    fn change(&mut self, part: &Part, root: ShapeId, own: &[Part], donor: &Value) -> Value {
        let shapes = self.shapes;
        let step = [1, -1, 1, -1, 2, -2, 10, -10][self.random.usize(..8)];
        let changed = match (self.random.u8(..10), part.value, &shapes[part.shape].form) {
            (0, ..) => self.transplant(part, own),
            (1, ..) => self.transplant(part, &shapes.parts(root, donor)),
            (2..6, &Value::Whole(number), Form::Whole(whole)) => Some(whole.clamp(number + step)),
            (6, &Value::Whole(number), Form::Whole(whole)) => {
                Some(whole.clamp([-number, number * 2, number / 2][self.random.usize(..3)]))
            }
            (2..6, &Value::Char(character), _) => u32::try_from(character as i128 + step)
                .ok()
                .and_then(char::from_u32)
                .map(Value::Char),
            (2..6, &Value::Float(bits), &Form::Float { single }) => {
                Some(self.fit_float(f64::from_bits(bits) + step as f64 / 2.0, single))
            }
            (2..9, Value::List(items), &Form::List(element)) if shapes.least(element).is_some() => {
                Some(Value::List(self.edit(items.clone(), element, &part.scope)))
            }
            (2..6, Value::Built(..), _) => self.rebuild(part),
            _ => None,
        };
        let size = self.random.usize(1..6);
        changed.unwrap_or_else(|| self.value(part.shape, size, &part.scope))
    }

    fn transplant(&mut self, part: &Part, from: &[Part]) -> Option<Value> {
        let alike = from
            .iter()
            .filter(|it| it.shape == part.shape && it.scope.is_empty());
        Some(self.random.choice(Vec::from_iter(alike))?.value.clone())
    }

    /// Another constructor, around the value itself or around its fields.
    fn rebuild(&mut self, part: &Part) -> Option<Value> {
        let shapes = self.shapes;
        let (number, way) = self.way(shapes.usable_ways(part.shape).collect())?;
        let mut spare = match self.random.bool() {
            true => vec![(part.shape, part.value)],
            false => {
                let fields = shapes.of_children(part.shape, part.value, &part.scope);
                fields.into_iter().zip(part.value.children()).collect()
            }
        };
        let field = |&field: &ShapeId| match spare.iter().position(|it| it.0 == field) {
            Some(at) if self.chance(0.7) => spare.remove(at).1.clone(),
            _ => self.value(field, 1, &[]),
        };
        Some(Value::Built(number, way.fields.iter().map(field).collect()))
    }

    fn edit(&mut self, mut items: Vec<Value>, element: ShapeId, scope: &[ShapeId]) -> Vec<Value> {
        let length = items.len();
        let place = [0, length, self.random.usize(..=length)][self.random.usize(..3)];
        let (one, other) = (
            self.random.usize(..length.max(1)),
            self.random.usize(..length.max(1)),
        );
        let is_text = match self.shapes[element].form {
            Form::Char => true,
            Form::Whole(whole) => whole.span == Span::Text,
            _ => false,
        };
        match self.random.u8(..10) {
            0..2 if length > 0 => drop(items.remove(one)),
            2 if length > 0 => items.swap(one, other),
            3 if length > 0 => items.insert(place, items[one].clone()),
            4 if length > 0 => items.truncate(one),
            5 if length > 0 && length < 40 => items.extend_from_within(..),
            5 | 6 if is_text && length > 0 && self.chance(0.6) => {
                let word = word_around(&items, one);
                items.splice(word, self.word(element));
            }
            5..8 if is_text => drop(items.splice(place..place, self.text(element, 2, length > 0))),
            _ => items.insert(place, self.value(element, 2, scope)),
        }
        items
    }
}

/// The letters and digits on either side of a position in a text.
fn word_around(text: &[Value], position: usize) -> std::ops::Range<usize> {
    let is_in_word = |item: &&Value| match **item {
        Value::Char(character) => character.is_alphanumeric(),
        Value::Whole(byte) => (byte as u8).is_ascii_alphanumeric(),
        _ => false,
    };
    let (before, after) = text.split_at(position);
    position - before.iter().rev().take_while(is_in_word).count()
        ..position + after.iter().take_while(is_in_word).count()
}
