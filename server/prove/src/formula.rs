//! Haskell's arithmetic in the solver's language.

use crate::float::{FloatOperation, Precision};
use crate::number::{Number, Operation};

pub(crate) fn bits(number: Number) -> Option<u32> {
    match number {
        Number::Signed(bits) | Number::Unsigned(bits) => Some(bits),
        Number::Integer | Number::Float(_) => None,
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
        (Operation::Equal | Operation::Less | Operation::Float(_), _) => return None,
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

pub(crate) fn float_sort(precision: Precision) -> String {
    let (exponent, significand) = precision.bits();
    format!("(_ FloatingPoint {exponent} {significand})")
}

pub(crate) fn float(number: f64, precision: Precision) -> String {
    match precision {
        Precision::Single => format!("((_ to_fp 8 24) #x{:08x})", (number as f32).to_bits()),
        Precision::Double => format!("((_ to_fp 11 53) #x{:016x})", number.to_bits()),
    }
}

pub(crate) fn real(number: f64) -> Option<String> {
    let sign = if number < 0.0 { "-" } else { "+" };
    (number.is_finite()).then(|| format!("({sign} 0.0 {})", number.abs()))
}

pub(crate) fn on_floats(
    operation: Operation,
    precision: Precision,
    operands: &[String],
) -> Option<String> {
    let operands = operands.join(" ");
    let symbol = match operation {
        Operation::Convert(_) => {
            let (exponent, significand) = precision.bits();
            let wide = on_bits(operation, Number::Signed(64), &[operands])?;
            return Some(format!("((_ to_fp {exponent} {significand}) RNE {wide})"));
        }
        Operation::Float(FloatOperation::Add) => "fp.add RNE",
        Operation::Float(FloatOperation::Subtract) => "fp.sub RNE",
        Operation::Float(FloatOperation::Multiply) => "fp.mul RNE",
        Operation::Float(FloatOperation::Divide) => "fp.div RNE",
        Operation::Float(FloatOperation::Sqrt) => "fp.sqrt RNE",
        Operation::Float(FloatOperation::Negate) => "fp.neg",
        Operation::Float(FloatOperation::Abs) => "fp.abs",
        Operation::Float(FloatOperation::Equal) => "fp.eq",
        Operation::Float(FloatOperation::Less) => "fp.lt",
        Operation::Float(FloatOperation::AtMost) => "fp.leq",
        _ => return None,
    };
    Some(format!("({symbol} {operands})"))
}

/// Whether `fromIntegral` does in every GHC. Some truncate what is beyond an `Int`, and some reach
/// `Float` by way of `Double`.
pub(crate) fn rounds_to_nearest(from: Number, precision: Precision) -> bool {
    (from, precision) == (Number::Signed(64), Precision::Double)
        || bits(from).is_some_and(|it| it <= 32)
}

pub(crate) fn on_reals(operation: Operation, operands: &[String]) -> Option<String> {
    let a = &operands[0];
    let symbol = match operation {
        Operation::Convert(_) => "to_real",
        Operation::Float(FloatOperation::Abs) => {
            return Some(format!("(ite (< {a} 0.0) (- {a}) {a})"));
        }
        Operation::Float(FloatOperation::Sqrt) => return Some(format!("(^ {a} 0.5)")),
        Operation::Float(FloatOperation::Negate) => "-",
        Operation::Float(FloatOperation::Equal) => "=",
        _ => operation.name(),
    };
    Some(format!("({symbol} {})", operands.join(" ")))
}
