//! All small values of a shape, smallest first.

use std::collections::HashMap;
use std::rc::Rc;

use samewise_term::Value;

use crate::shape::{Form, ShapeId, Shapes};

/// Of one shape and size. Random inputs take over where there are more.
const MOST: usize = 600;
/// A wide record of records has that many at every size of every field, so past this many parts
/// in all, a few of each must do, and soon none.
const MOST_PARTS: usize = 100_000;
const FEW: usize = 4;
const LARGEST_SIZE: usize = 40;

const CHARACTERS: [char; 8] = ['a', 'b', ' ', 'A', '0', '\n', '1', ','];
const FLOATS: [f64; 10] = [0.0, 1.0, -1.0, 0.5, 2.0, 0.1, -0.5, 1.5, 2.5, 0.3];

type Rows = Rc<[Vec<Value>]>;

#[derive(Default)]
pub(crate) struct Enumeration {
    values: HashMap<(ShapeId, usize), Rc<[Value]>>,
    rows: HashMap<(Vec<ShapeId>, usize), Rows>,
    size: usize,
    taken: usize,
    parts: usize,
}

impl Enumeration {
    /// Goes on from the last call, which must have been for the same shape.
    pub fn next(&mut self, shapes: &Shapes, id: ShapeId) -> Option<Value> {
        while self.size <= LARGEST_SIZE {
            if let Some(value) = self.of_size(shapes, id, self.size).get(self.taken) {
                self.taken += 1;
                return Some(value.clone());
            }
            (self.size, self.taken) = (self.size + 1, 0);
        }
        None
    }

    fn most(&self) -> usize {
        match self.parts / MOST_PARTS {
            0 => MOST,
            1..4 => FEW,
            _ => 0,
        }
    }

    fn of_size(&mut self, shapes: &Shapes, id: ShapeId, size: usize) -> Rc<[Value]> {
        if let Some(values) = self.values.get(&(id, size)) {
            return values.clone();
        }
        let values: Rc<[Value]> = self.compute(shapes, id, size).into();
        self.values.insert((id, size), values.clone());
        values
    }

    fn compute(&mut self, shapes: &Shapes, id: ShapeId, size: usize) -> Vec<Value> {
        match shapes[id].form {
            Form::Whole(whole) => {
                let half = size.div_ceil(2) as i128;
                let number = match whole.least {
                    ..0 if size % 2 == 1 => half,
                    ..0 => -half,
                    least => least + size as i128,
                };
                vec![whole.clamp(number)]
            }
            Form::Char => Vec::from_iter(CHARACTERS.get(size).copied().map(Value::Char)),
            Form::Float { .. } => Vec::from_iter(FLOATS.get(size).copied().map(Value::float)),
            Form::List(element) => {
                let mut lists = vec![];
                for length in 0..=size {
                    let rows = self.rows(shapes, &vec![element; length], size - length);
                    lists.extend(
                        rows.iter()
                            .take(self.most().saturating_sub(lists.len()))
                            .cloned()
                            .map(Value::List),
                    );
                }
                lists
            }
            Form::Function { .. } => self.functions(shapes, id, size),
            _ if shapes.least(id) == Some(&Value::Missing) => {
                Vec::from_iter((size == 0).then_some(Value::Missing))
            }
            _ => {
                let ways: Vec<_> = shapes.usable_ways(id).collect();
                let mut values = vec![];
                for &(number, way) in &ways {
                    // Charging for fields is what makes a recursive shape's sizes well founded.
                    let Some(left) = size.checked_sub(way.fields.len().min(1)) else {
                        continue;
                    };
                    let rows = self.rows(shapes, &way.fields, left);
                    let share = rows.iter().take(self.most().div_ceil(ways.len()));
                    values.extend(share.map(|fields| Value::Built(number, fields.clone())));
                }
                values
            }
        }
    }

    /// Constant functions, and those that hand an argument back.
    fn functions(&mut self, shapes: &Shapes, id: ShapeId, size: usize) -> Vec<Value> {
        let (parameters, result) = shapes.uncurry(id);
        let mut bodies = self.of_size(shapes, result, size).to_vec();
        let handed_back = parameters
            .iter()
            .rev()
            .enumerate()
            .filter(|it| *it.1 == result && size == 1);
        bodies.extend(handed_back.map(|(position, _)| Value::Parameter(position, vec![])));
        let close = |body| {
            parameters
                .iter()
                .fold(body, |body, _| Value::Lambda(Box::new(body)))
        };
        bodies.into_iter().map(close).collect()
    }

    /// Values for these fields whose sizes add up to `size`.
    fn rows(&mut self, shapes: &Shapes, fields: &[ShapeId], size: usize) -> Rows {
        let Some((&last, earlier)) = fields.split_last() else {
            return Vec::from_iter((size == 0).then(Vec::new)).into();
        };
        if let Some(rows) = self.rows.get(&(fields.to_vec(), size)) {
            return rows.clone();
        }
        let mut rows = vec![];
        for own in (0..=size).rev() {
            let starts = self.rows(shapes, earlier, size - own);
            if starts.is_empty() {
                continue;
            }
            let ends = self.of_size(shapes, last, own);
            let joined = starts.iter().flat_map(|start| {
                ends.iter()
                    .map(move |end| [&start[..], std::slice::from_ref(end)].concat())
            });
            rows.extend(joined.take(self.most().saturating_sub(rows.len())));
        }
        self.parts += rows.iter().flatten().map(Value::nodes).sum::<usize>();
        let rows: Rows = rows.into();
        self.rows.insert((fields.to_vec(), size), rows.clone());
        rows
    }
}
