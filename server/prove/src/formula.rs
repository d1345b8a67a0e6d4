//! Haskell's arithmetic in the solver's language.

use crate::number::{Number, Operation};

pub(crate) fn bits(number: Number) -> Option<u32> {
    match number {
        Number::Signed(bits) | Number::Unsigned(bits) => Some(bits),
        Number::Integer => None,
    }
}

pub(crate) fn integer(constant: i128) -> String {
    if constant < 0 {
        format!("(- {})", constant.unsigned_abs())
    } else {
        constant.to_string()
    }
}

pub(crate) fn on_bits(operation: Operation, number: Number, operands: &[String]) -> Option<String> {
    let (a, b) = (&operands[0], operands.last()?);
    let symbol = match (operation, matches!(number, Number::Signed(_))) {
        (Operation::Convert(from), _) => {
            return Some(match (bits(number)?.checked_sub(bits(from)?), from) {
                (Some(more), Number::Signed(_)) => format!("((_ sign_extend {more}) {a})"),
                (Some(more), _) => format!("((_ zero_extend {more}) {a})"),
                (None, _) => format!("((_ extract {} 0) {a})", bits(number)? - 1),
            });
        }
        (Operation::Div, true) => {
            let one = format!("(_ bv1 {})", bits(number)?);
            return Some(format!(
                "(ite (= (bvsrem {a} {b}) (bvsmod {a} {b})) (bvsdiv {a} {b}) (bvsub (bvsdiv {a} {b}) {one}))"
            ));
        }
        (Operation::Add, _) => "bvadd",
        (Operation::Subtract, _) => "bvsub",
        (Operation::Multiply, _) => "bvmul",
        (Operation::Quot, true) => "bvsdiv",
        (Operation::Rem, true) => "bvsrem",
        (Operation::Mod, true) => "bvsmod",
        (Operation::Quot | Operation::Div, false) => "bvudiv",
        (Operation::Rem | Operation::Mod, false) => "bvurem",
        (Operation::And, _) => "bvand",
        (Operation::Or, _) => "bvor",
        (Operation::Xor, _) => "bvxor",
        (Operation::Equal | Operation::Less, _) => return None,
    };
    Some(format!("({symbol} {a} {b})"))
}

/// The solver's own division is Euclidean, which none of Haskell's four is.
pub(crate) fn on_integers(operation: Operation, operands: &[String]) -> Option<String> {
    let (a, b) = (&operands[0], operands.last()?);
    Some(match operation {
        Operation::Add | Operation::Subtract | Operation::Multiply => {
            format!("({} {a} {b})", operation.name())
        }
        Operation::Div => format!("(ite (< {b} 0) (div (- {a}) (- {b})) (div {a} {b}))"),
        Operation::Mod => format!("(ite (< {b} 0) (- (mod (- {a}) (- {b}))) (mod {a} {b}))"),
        Operation::Quot => format!("(ite (< {a} 0) (- (div (- {a}) {b})) (div {a} {b}))"),
        Operation::Rem => format!("(ite (< {a} 0) (- (mod (- {a}) {b})) (mod {a} {b}))"),
        Operation::Convert(_) => a.clone(),
        _ => return None,
    })
}

pub(crate) fn wrapped(value: String, number: Number) -> String {
    let Some((least, greatest)) = number.range() else {
        return value;
    };
    format!(
        "(+ (mod (- {value} {0}) {1}) {0})",
        integer(least),
        greatest - least + 1
    )
}
