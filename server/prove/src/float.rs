//! IEEE arithmetic, rounding to nearest. A `Float` is held as the `f64` of the same value.

use samewise_term::Name;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Precision {
    Single,
    Double,
}

/// None is an [`Operation`](crate::number::Operation) on whole numbers, whose laws do not hold here.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum FloatOperation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Negate,
    Abs,
    Sqrt,
    FromRational,
    Equal,
    Less,
    AtMost,
}

impl Precision {
    /// From the name of the type, or of the constructor that boxes its literals.
    pub(crate) fn of(name: &Name) -> Option<Self> {
        match (name.module(), name.text()) {
            ("GHC.Types", "Float" | "F#") => Some(Self::Single),
            ("GHC.Types", "Double" | "D#") => Some(Self::Double),
            _ => None,
        }
    }

    /// The bits of the exponent and of the significand.
    pub(crate) fn bits(self) -> (u32, u32) {
        match self {
            Self::Single => (8, f32::MANTISSA_DIGITS),
            Self::Double => (11, f64::MANTISSA_DIGITS),
        }
    }

    /// An `f64` is wide enough that rounding each operation's result twice changes nothing.
    fn round(self, number: f64) -> f64 {
        match self {
            Self::Single => (number as f32).into(),
            Self::Double => number,
        }
    }

    /// `None` where it would be rounded, which versions of GHC do differently.
    pub(crate) fn of_whole(self, number: i128) -> Option<f64> {
        (number.unsigned_abs() <= 1 << self.bits().1).then_some(number as f64)
    }

    /// The number nearest to a fraction in decimal digits, if a literal could spell that fraction.
    pub(crate) fn of_fraction(self, above: &str, below: &str) -> Option<f64> {
        let factor = below.trim_end_matches('0');
        let (mut places, factor) = (below.len() - factor.len(), factor.parse::<i128>().ok()?);
        let mut digits = above.to_owned();
        if factor != 1 {
            let mut powers = (0..).map_while(|it| Some((it, 10i128.checked_pow(it)?)));
            let (more, power) = powers.find(|it| factor > 0 && it.1 % factor == 0)?;
            digits = (above.parse::<i128>().ok()?)
                .checked_mul(power / factor)?
                .to_string();
            places += more as usize;
        }
        let text = format!("{digits}e-{places}");
        match self {
            Self::Single => text.parse::<f32>().ok().map(f64::from),
            Self::Double => text.parse().ok(),
        }
    }

    /// Only a power of two has one that is not rounded.
    pub(crate) fn exact_reciprocal(self, number: f64) -> Option<f64> {
        let has_no_fraction = number.to_bits().trailing_zeros() >= f64::MANTISSA_DIGITS - 1;
        let reciprocal = self.round(1.0 / number);
        (has_no_fraction && number.is_normal() && reciprocal * number == 1.0).then_some(reciprocal)
    }
}

impl FloatOperation {
    const NAMED: [(&str, Self); 11] = [
        ("+", Self::Add),
        ("-", Self::Subtract),
        ("*", Self::Multiply),
        ("/", Self::Divide),
        ("negate", Self::Negate),
        ("abs", Self::Abs),
        ("sqrt", Self::Sqrt),
        ("fromRational", Self::FromRational),
        ("==", Self::Equal),
        ("<", Self::Less),
        ("<=", Self::AtMost),
    ];

    pub fn of(method: &str) -> Option<Self> {
        Self::NAMED.iter().find(|it| it.0 == method).map(|it| it.1)
    }

    pub fn name(self) -> &'static str {
        let found = Self::NAMED.iter().find(|it| it.1 == self);
        found.expect("each has a name").0
    }

    pub fn is_unary(self) -> bool {
        matches!(
            self,
            Self::Negate | Self::Abs | Self::Sqrt | Self::FromRational
        )
    }

    pub fn is_test(self) -> bool {
        matches!(self, Self::Equal | Self::Less | Self::AtMost)
    }

    /// A test gives 0 or 1.
    pub fn compute(self, precision: Precision, operands: &[f64]) -> Option<f64> {
        let (a, b) = (operands[0], *operands.last()?);
        Some(precision.round(match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Negate => -a,
            Self::Abs => a.abs(),
            Self::Sqrt => a.sqrt(),
            Self::Equal => (a == b).into(),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::FromRational => return None,
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::Precision::{Double, Single};

    #[test]
    fn a_fraction_is_rounded_once() {
        assert_eq!(Double.of_fraction("-1", "10"), Some(-0.1));
        assert_eq!(Double.of_fraction("3", "800"), Some(0.00375));
        assert_eq!(Double.of_fraction("1", "3"), None);
        assert_eq!(Double.of_fraction("1", "0"), None);
        // Just above halfway between two of `Float`, and exactly halfway once it is a `Double`.
        let above_half = Single.of_fraction("167772170000000000001", "10000000000000");
        assert_eq!(above_half, Some(16777218.0));
    }

    #[test]
    fn a_reciprocal_must_be_exact() {
        assert_eq!(Double.exact_reciprocal(-4.0), Some(-0.25));
        for number in [0.0, 3.0, 10.0, f64::INFINITY, f64::NAN] {
            assert_eq!(Double.exact_reciprocal(number), None);
        }
        assert_eq!(Single.exact_reciprocal(2f64.powi(-140)), None);
    }
}
