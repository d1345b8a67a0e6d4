//! Tells a difference that needs overflow, NaN, infinity or `-0.0` from an ordinary one.

use samewise_term::{Comparison, Observed, Side, Value};

use crate::harness::{Harness, Trial};
use crate::literals::Literals;
use crate::shape::{Form, Span};

/// From here on, a product of two 64-bit numbers can overflow.
const LARGE: u128 = 1 << 31;
const WRAPPED: u128 = 1 << 58;

/// Overflow inside a library leaves no trace, so this goes by the size of the numbers involved.
pub(crate) fn is_extreme(harness: &Harness, literals: &Literals, trial: &Trial) -> bool {
    let parts = harness.shapes.parts(harness.input, &trial.input);
    let in_input = parts.iter().any(
        |part| match (part.value, &harness.shapes[part.shape].form) {
            (&Value::Whole(number), Form::Whole(whole))
                if whole.is_bounded() && matches!(whole.span, Span::All | Span::Positive) =>
            {
                let large = LARGE.min(whole.greatest.unsigned_abs() / 2);
                number.unsigned_abs() >= large && !literals.is_near(number)
            }
            (&Value::Float(bits), &Form::Float { single }) => {
                let number = f64::from_bits(bits);
                is_special(number) || number.abs() > if single { 1e19 } else { 1e154 }
            }
            _ => false,
        },
    );
    let Comparison::Different(path) = &trial.comparison else {
        return in_input;
    };
    let at = |side: Side| {
        path.iter()
            .fold(&trial.outcomes[side].value, |value, &step| value.at(step))
    };
    in_input
        || match (at(Side::Old), at(Side::New)) {
            (Observed::Float(old), Observed::Float(new)) => {
                old == new || !old.is_finite() || !new.is_finite()
            }
            // From a small input, a number this close to the limit has mostly wrapped.
            (Observed::Whole(old), Observed::Whole(new)) => {
                [old, new].iter().any(|&&it| {
                    (WRAPPED..=u64::MAX.into()).contains(&it.unsigned_abs())
                        && !literals.is_near(it)
                }) && harness.shapes.read_from(harness.result).iter().any(
                    |&id| matches!(harness.shapes[id].form, Form::Whole(it) if it.is_bounded()),
                )
            }
            _ => false,
        }
}

fn is_special(number: f64) -> bool {
    !number.is_finite() || (number == 0.0 && number.is_sign_negative())
}
