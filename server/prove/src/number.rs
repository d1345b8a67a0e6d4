//! The types of numbers, and machine arithmetic on whole numbers and characters.

use samewise_term::Name;

use crate::float::{FloatOperation, Precision};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Number {
    Integer,
    Signed(u32),
    Unsigned(u32),
    Float(Precision),
}

/// All are strict and cannot fail: what can fail is guarded where it is lowered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Add,
    Subtract,
    Multiply,
    Quot,
    Rem,
    Div,
    Mod,
    And,
    Or,
    Xor,
    Equal,
    Less,
    /// From this type of whole numbers, wrapping round or rounding.
    Convert(Number),
    Float(FloatOperation),
}

impl Number {
    pub const INT: Self = Self::Signed(isize::BITS);
    pub const CHAR: Self = Self::Unsigned(32);

    /// Only whole numbers and characters.
    pub fn of(type_name: &Name) -> Option<Self> {
        match (type_name.module(), type_name.text()) {
            ("GHC.Num.Integer", "Integer") => Some(Self::Integer),
            ("GHC.Types", "Int") => Some(Self::INT),
            ("GHC.Types", "Word") => Some(Self::Unsigned(usize::BITS)),
            ("GHC.Types", "Char") => Some(Self::CHAR),
            ("GHC.Int", text) => text.strip_prefix("Int")?.parse().ok().map(Self::Signed),
            ("GHC.Word", text) => text.strip_prefix("Word")?.parse().ok().map(Self::Unsigned),
            _ => None,
        }
    }

    pub fn range(self) -> Option<(i128, i128)> {
        match self {
            Self::Integer | Self::Float(_) => None,
            Self::Signed(bits) => Some((-(1 << (bits - 1)), (1 << (bits - 1)) - 1)),
            Self::Unsigned(bits) => Some((0, (1 << bits) - 1)),
        }
    }

    pub(crate) fn wrap(self, number: i128) -> Option<i128> {
        let Some((least, greatest)) = self.range() else {
            return Some(number);
        };
        Some(number.checked_sub(least)?.rem_euclid(greatest - least + 1) + least)
    }
}

impl Operation {
    pub fn of(method: &str) -> Option<Self> {
        Self::NAMED.iter().find(|it| it.0 == method).map(|it| it.1)
    }

    const NAMED: [(&str, Self); 12] = [
        ("+", Self::Add),
        ("-", Self::Subtract),
        ("*", Self::Multiply),
        ("quot", Self::Quot),
        ("rem", Self::Rem),
        ("div", Self::Div),
        ("mod", Self::Mod),
        (".&.", Self::And),
        (".|.", Self::Or),
        ("xor", Self::Xor),
        ("==", Self::Equal),
        ("<", Self::Less),
    ];

    pub fn name(self) -> &'static str {
        if let Self::Float(operation) = self {
            return operation.name();
        }
        Self::NAMED
            .iter()
            .find(|it| it.1 == self)
            .map_or("fromIntegral", |it| it.0)
    }

    pub fn arity(self) -> usize {
        match self {
            Self::Convert(_) => 1,
            Self::Float(operation) if operation.is_unary() => 1,
            _ => 2,
        }
    }

    pub fn is_division(self) -> bool {
        matches!(self, Self::Quot | Self::Rem | Self::Div | Self::Mod)
    }

    pub fn commutes(self) -> bool {
        matches!(self, Self::Equal | Self::Add | Self::Multiply)
    }

    pub fn is_test(self) -> bool {
        match self {
            Self::Float(operation) => operation.is_test(),
            _ => matches!(self, Self::Equal | Self::Less),
        }
    }

    /// A test gives 0 or 1. `None` if the result is a float, or too large to hold here.
    pub fn compute(self, number: Number, operands: &[i128]) -> Option<i128> {
        let (a, b) = (operands[0], *operands.last()?);
        let rounds_down = || Some(a.checked_rem(b)? != 0 && (a < 0) != (b < 0));
        number.wrap(match self {
            Self::Add => a.checked_add(b)?,
            Self::Subtract => a.checked_sub(b)?,
            Self::Multiply => a.checked_mul(b)?,
            Self::Quot => a.checked_div(b)?,
            Self::Rem => a.checked_rem(b)?,
            Self::Div => a.checked_div(b)? - i128::from(rounds_down()?),
            Self::Mod => a.checked_rem(b)? + if rounds_down()? { b } else { 0 },
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::Equal => (a == b).into(),
            Self::Less => (a < b).into(),
            Self::Convert(_) if !matches!(number, Number::Float(_)) => a,
            Self::Convert(_) | Self::Float(_) => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn division_rounds_as_in_haskell() {
        let operations = [
            Operation::Quot,
            Operation::Rem,
            Operation::Div,
            Operation::Mod,
        ];
        let results = |a, b| operations.map(|it| it.compute(Number::INT, &[a, b]).unwrap());
        assert_eq!(results(-7, 2), [-3, -1, -4, 1]);
        assert_eq!(results(7, -2), [-3, 1, -4, -1]);
        assert_eq!(results(-7, -2), [3, -1, 3, -1]);
    }

    #[test]
    fn bounded_numbers_wrap() {
        assert_eq!(
            Operation::Add.compute(Number::Signed(8), &[127, 1]),
            Some(-128)
        );
        assert_eq!(
            Operation::Subtract.compute(Number::Unsigned(8), &[0, 1]),
            Some(255)
        );
    }
}
