//! From the solver's untyped sketches to values of a shape.

use samewise_prove::Sketch;
use samewise_term::Value;

use crate::harness::Harness;
use crate::shape::{Form, ShapeId, Shapes};

/// A recursive newtype could be wrapped round a sketch for ever.
const MOST_WRAPPERS: usize = 8;
const NUDGES: [i32; 6] = [1, -1, 2, -2, 16, -16];

/// Empty if the arguments do not fit these types. Each float comes with its neighbours, as the
/// solver picks the very edge of a range, and rounding can put that outside it.
pub(crate) fn inputs_for(harness: &Harness, arguments: &[Sketch]) -> Vec<Value> {
    let sketches = arguments.iter().chain(std::iter::repeat(&Sketch::Free));
    let Some(input) = fields(&harness.shapes, harness.input, 0, sketches) else {
        return vec![];
    };
    let mut inputs = vec![input.clone()];
    for part in harness.shapes.parts(harness.input, &input) {
        if let (&Value::Float(bits), &Form::Float { single }) =
            (part.value, &harness.shapes[part.shape].form)
        {
            let near = NUDGES.map(|steps| nudged(f64::from_bits(bits), single, steps));
            let near = near.into_iter().filter(|it| it.is_finite());
            inputs.extend(near.map(|it| input.replaced(&part.path, Value::float(it))));
        }
    }
    inputs
}

/// The float that is this many steps further from zero.
fn nudged(number: f64, single: bool, steps: i32) -> f64 {
    match single {
        true => f32::from_bits((number as f32).to_bits().wrapping_add_signed(steps)).into(),
        false => f64::from_bits(number.to_bits().wrapping_add_signed(steps.into())),
    }
}

fn fields<'s>(
    shapes: &Shapes,
    id: ShapeId,
    way: usize,
    sketches: impl IntoIterator<Item = &'s Sketch>,
) -> Option<Value> {
    let pairs = shapes[id].ways[way].fields.iter().zip(sketches);
    let values = pairs.map(|(&field, sketch)| fill(shapes, field, sketch, MOST_WRAPPERS));
    Some(Value::Built(way, values.collect::<Option<_>>()?))
}

fn fill(shapes: &Shapes, id: ShapeId, sketch: &Sketch, wrappers: usize) -> Option<Value> {
    match (sketch, &shapes[id].form) {
        (Sketch::Free, _) | (_, Form::Function { .. } | Form::Opaque { .. }) => {
            shapes.least(id).cloned()
        }
        (&Sketch::Whole(number), Form::Whole(whole)) => Some(whole.clamp(number)),
        (&Sketch::Float(bits), &Form::Float { single }) => {
            Some(Value::float(nudged(f64::from_bits(bits), single, 0)))
        }
        (&Sketch::Whole(code), Form::Char) => {
            char::from_u32(code.try_into().ok()?).map(Value::Char)
        }
        (Sketch::Constructor(..), &Form::List(element)) => {
            let (mut items, mut rest) = (vec![], sketch);
            while let Sketch::Constructor(_, parts) = rest
                && let [first, others] = &parts[..]
            {
                items.push(fill(shapes, element, first, MOST_WRAPPERS)?);
                rest = others;
            }
            Some(Value::List(items))
        }
        _ => built(shapes, id, sketch).or_else(|| wrapped(shapes, id, sketch, wrappers)),
    }
}

/// A hidden constructor is often exported as a function of the same fields.
fn built(shapes: &Shapes, id: ShapeId, sketch: &Sketch) -> Option<Value> {
    let Sketch::Constructor(name, parts) = sketch else {
        return None;
    };
    let is_hidden = !matches!(shapes[id].form, Form::Data { .. });
    shapes
        .usable_ways(id)
        .filter(|(_, way)| way.fields.len() == parts.len())
        .filter(|(_, way)| is_hidden || way.name.new.text() == name)
        .find_map(|(way, _)| fields(shapes, id, way, parts))
}

/// As the one field of a newtype, of a container, or of a function that builds an abstract type.
fn wrapped(shapes: &Shapes, id: ShapeId, sketch: &Sketch, wrappers: usize) -> Option<Value> {
    shapes
        .usable_ways(id)
        .find_map(|(number, way)| match way.fields[..] {
            [field] if field != id => {
                let inner = fill(shapes, field, sketch, wrappers.checked_sub(1)?)?;
                Some(Value::Built(number, vec![inner]))
            }
            _ => None,
        })
}
