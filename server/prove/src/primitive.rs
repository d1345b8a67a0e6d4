//! What the reference library cannot say in Haskell: arithmetic, failure, and `seq`.

use samewise_term::Name;

use crate::float::{FloatOperation, Precision};
use crate::number::{Number, Operation};
use crate::store::{Head, Kind, Term};
use crate::world::World;

const FAILURES: [&str; 3] = [
    "GHC.Err error",
    "GHC.Err errorWithoutStackTrace",
    "GHC.Err undefined",
];
const NUMERIC_MODULES: [&str; 6] = [
    "GHC.Num",
    "GHC.Float",
    "GHC.Real",
    "GHC.Classes",
    "GHC.Enum",
    "Data.Bits",
];

impl World<'_> {
    pub fn primitive(&mut self, name: &Name, arguments: &[Term]) -> Option<Term> {
        if FAILURES.contains(&name.as_str()) && !self.keeps_messages {
            // Only `undefined` fails without a message; the others are functions until they get it.
            let needed = if name.text() == "error" { 2 } else { 1 };
            return (arguments.len() >= needed).then(|| self.store.atom(Head::Bottom));
        }
        let (function, rest) = match name.as_str() {
            "GHC.Prim void#" => (self.store.atom(Head::Constant("_".into())), arguments),
            "GHC.Base ord" => (self.convert(Number::CHAR, Number::INT), arguments),
            _ if name.module() == "GHC.Prim" => (self.unboxed(name.text())?, arguments),
            _ if NUMERIC_MODULES.contains(&name.module()) => {
                let (&instance, rest) = arguments.split_first()?;
                if let Head::Instance(it) = self.store.head(instance)
                    && let Some(precision) = Precision::of(it)
                {
                    // The other methods reorder their operands.
                    let is_direct =
                        FloatOperation::of(name.text()).is_some() || name.text() == "fromInteger";
                    let method = self
                        .float_method(name.text(), precision)
                        .filter(|_| is_direct || !self.keeps_messages)?;
                    return Some(self.store.apply(method, rest));
                }
                let number = self.number_of(instance)?;
                // By a positive constant even division cannot fail, and so needs no guard.
                if let (Some(operation), &[_, divisor]) = (Operation::of(name.text()), rest)
                    && matches!(self.store.head(divisor), Head::Whole(1..))
                {
                    return Some(self.store.make(Head::Primitive(operation, number), rest));
                }
                (self.numeric(name.text(), number)?, rest)
            }
            _ => return None,
        };
        Some(self.store.apply(function, rest))
    }

    pub fn convert(&mut self, from: Number, to: Number) -> Term {
        self.store
            .atom(Head::Primitive(Operation::Convert(from), to))
    }

    fn binary(&mut self, body: impl FnOnce(&mut Self, Term, Term) -> Term) -> Term {
        let [a, b] = ["a", "b"].map(|name| self.store.fresh(Kind::Any, name));
        let body = body(self, a, b);
        self.lambda(&[a, b], body)
    }

    /// Comparisons of constructor numbers, which give 0 or 1.
    fn unboxed(&mut self, text: &str) -> Option<Term> {
        let (operation, is_flipped, is_negated) = match text {
            "==#" => (Operation::Equal, false, false),
            "/=#" => (Operation::Equal, false, true),
            "<#" => (Operation::Less, false, false),
            ">#" => (Operation::Less, true, false),
            ">=#" => (Operation::Less, false, true),
            "<=#" => (Operation::Less, true, true),
            _ => return None,
        };
        Some(self.binary(|world, a, b| {
            let test = world.store.make(
                Head::Primitive(operation, Number::INT),
                &if is_flipped { [b, a] } else { [a, b] },
            );
            let [yes, no] =
                [!is_negated, is_negated].map(|it| world.store.atom(Head::Whole(it.into())));
            world.conditional(test, yes, no)
        }))
    }

    fn numeric(&mut self, method: &str, number: Number) -> Option<Term> {
        Some(match (method, Operation::of(method)) {
            ("fromInteger", _) => self.convert(Number::Integer, number),
            ("toInteger", _) => self.convert(number, Number::Integer),
            ("fromEnum", _) if matches!(number, Number::INT | Number::CHAR) => {
                self.convert(number, Number::INT)
            }
            ("minBound", _) => self.store.atom(Head::Whole(number.range()?.0)),
            // `Char` shares its representation with `Word32`, but not its bound.
            ("maxBound", _) if number != Number::CHAR => {
                self.store.atom(Head::Whole(number.range()?.1))
            }
            (_, Some(it)) if it.is_division() => {
                (!self.keeps_messages).then(|| self.division(it, number))?
            }
            (_, operation) => self.store.atom(Head::Primitive(operation?, number)),
        })
    }

    /// Fails on zero, and where the quotient would overflow. It does not say with what message.
    fn division(&mut self, operation: Operation, number: Number) -> Term {
        self.binary(|world, a, b| {
            let failure = world.store.atom(Head::Bottom);
            let mut result = world
                .store
                .make(Head::Primitive(operation, number), &[a, b]);
            if let (Number::Signed(_), Some((least, _))) = (number, number.range()) {
                let is_least = world.equals(number, a, least);
                let by_minus_one = match operation {
                    Operation::Quot | Operation::Div => {
                        world.conditional(is_least, failure, result)
                    }
                    _ => result,
                };
                let is_minus_one = world.equals(number, b, -1);
                result = world.conditional(is_minus_one, by_minus_one, result);
            }
            let is_zero = world.equals(number, b, 0);
            world.conditional(is_zero, failure, result)
        })
    }
}
