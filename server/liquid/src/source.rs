//! Expressions as Haskell, and as Liquid Haskell's logic.

use std::collections::BTreeSet;

use samewise_prove::theory::{Alternative, Expr, Operator};

/// An operator's symbol, or the function that stands for it, with that function's type and body.
struct Spelling {
    symbol: Option<&'static str>,
    function: Option<(&'static str, &'static str, &'static str)>,
}

const ARITHMETIC: &str = "Int -> Int -> Int";
const COMPARISON: &str = "Int -> Int -> Bool";
const CONNECTIVE: &str = "Bool -> Bool -> Bool";

/// Releases disagree about division by a negative number, so none is done.
fn spelling(operator: Operator) -> Spelling {
    let (symbol, function) = match operator {
        Operator::Add => (Some("+"), None),
        Operator::Subtract => (Some("-"), None),
        Operator::Multiply => (Some("*"), None),
        Operator::Equal => (Some("=="), Some(("isEqual", COMPARISON, "x y = x == y"))),
        Operator::Less => (Some("<"), Some(("isLess", COMPARISON, "x y = x < y"))),
        Operator::And => (Some("&&"), Some(("isBoth", CONNECTIVE, "x y = x && y"))),
        Operator::Or => (Some("||"), Some(("isEither", CONNECTIVE, "x y = x || y"))),
        Operator::Not => (Some("not"), Some(("isNot", "Bool -> Bool", "x = not x"))),
        Operator::Div => (None, Some(("floorDiv", ARITHMETIC, FLOOR_DIV))),
        Operator::Mod => (None, Some(("floorMod", ARITHMETIC, FLOOR_MOD))),
        Operator::Quot => (None, Some(("truncDiv", ARITHMETIC, TRUNC_DIV))),
        Operator::Rem => (None, Some(("truncMod", ARITHMETIC, TRUNC_MOD))),
    };
    Spelling { symbol, function }
}

const FLOOR_DIV: &str = "x y
  | 0 < y = div x y
  | y < 0 = div (0 - x) (0 - y)
  | True = 0";
const FLOOR_MOD: &str = "x y
  | 0 < y = mod x y
  | y < 0 = 0 - mod (0 - x) (0 - y)
  | True = 0";
const TRUNC_DIV: &str = "x y
  | 0 < y = if x < 0 then 0 - div (0 - x) y else div x y
  | y < 0 = if x < 0 then div (0 - x) (0 - y) else 0 - div x (0 - y)
  | True = 0";
const TRUNC_MOD: &str = "x y
  | 0 < y = if x < 0 then 0 - mod (0 - x) y else mod x y
  | y < 0 = if x < 0 then 0 - mod (0 - x) (0 - y) else mod x (0 - y)
  | True = 0";

#[derive(Default)]
pub(crate) struct Writer {
    /// The operators that were written as functions, and have no definition yet.
    wanted: BTreeSet<Operator>,
    defined: BTreeSet<Operator>,
    is_logic: bool,
}

impl Writer {
    /// The name, type and equation of each function that the text so far still lacks.
    pub fn missing(&mut self) -> Vec<(&'static str, &'static str, &'static str)> {
        let wanted = std::mem::take(&mut self.wanted).into_iter();
        let missing = wanted.filter(|&it| self.defined.insert(it));
        missing.filter_map(|it| spelling(it).function).collect()
    }

    /// A right-hand side, with its `=`. Outer cases are laid out over several lines.
    pub fn body(&mut self, expr: &Expr) -> String {
        format!("= {}", self.block(expr, 1))
    }

    fn block(&mut self, expr: &Expr, depth: usize) -> String {
        let indent = "  ".repeat(depth);
        match expr {
            Expr::Case(subject, alternatives) => {
                let mut text = format!("case {} of", self.subject(subject));
                for Alternative { pattern, body } in alternatives {
                    let body = self.block(body, depth + 1);
                    text += &format!("\n{indent}{} -> {body}", pattern.join(" "));
                }
                text
            }
            Expr::Evident(known) if known.len() > 1 => {
                let lines = known
                    .iter()
                    .map(|it| format!("\n{indent}? {}", self.operand(it)));
                format!("(){}", lines.collect::<String>())
            }
            other => self.code(other),
        }
    }

    fn subject(&mut self, expr: &Expr) -> String {
        match expr {
            Expr::Case(..) => self.argument(expr),
            other => self.code(other),
        }
    }

    /// That the two are equal, in the logic, where a test is no value.
    pub fn equation(&mut self, [left, right]: &[Expr; 2]) -> String {
        let truth = |it: &Expr| {
            ["False", "True"]
                .iter()
                .position(|name| *it == Expr::atom(name))
        };
        match (truth(left), truth(right)) {
            (_, Some(1)) => self.test(left),
            (_, Some(_)) => format!("not ({})", self.test(left)),
            (Some(_), _) => self.equation(&[right.clone(), left.clone()]),
            _ if is_test(left) || is_test(right) => {
                format!("({}) <=> ({})", self.test(left), self.test(right))
            }
            _ => format!("{} == {}", self.value(left), self.value(right)),
        }
    }

    fn test(&mut self, expr: &Expr) -> String {
        let Expr::Operation(operator, operands) = expr else {
            return self.value(expr);
        };
        let symbol = spelling(*operator).symbol.unwrap_or_default();
        match (operator, &operands[..]) {
            (Operator::Not, [only]) => format!("not ({})", self.test(only)),
            (Operator::And | Operator::Or, [left, right]) => {
                format!("({}) {symbol} ({})", self.test(left), self.test(right))
            }
            (Operator::Equal | Operator::Less, [left, right]) => {
                format!("{} {symbol} {}", self.value(left), self.value(right))
            }
            _ => self.value(expr),
        }
    }

    pub fn value(&mut self, expr: &Expr) -> String {
        self.is_logic = true;
        let text = self.code(expr);
        self.is_logic = false;
        text
    }

    fn code(&mut self, expr: &Expr) -> String {
        match expr {
            Expr::Call(name, arguments) => self.call(name, arguments),
            // GHC would wrap a larger literal, before Liquid Haskell saw it.
            &Expr::Number(number) if number.unsigned_abs() > i64::MAX as u128 => {
                let high = self.code(&Expr::Number(number >> 32));
                format!("({high} * {} + {})", 1_i64 << 32, number & 0xffff_ffff)
            }
            Expr::Number(number @ 0..) => number.to_string(),
            // A minus sign would be a call of `negate`.
            Expr::Number(number) => format!("(0 - {})", number.unsigned_abs()),
            Expr::Operation(operator, operands) => match (self.symbol(*operator), &operands[..]) {
                (Some(symbol), [left, right]) => {
                    format!("{} {symbol} {}", self.operand(left), self.operand(right))
                }
                (Some(name), _) => self.call(name, operands),
                (None, _) => {
                    self.wanted.insert(*operator);
                    let function = spelling(*operator).function;
                    self.call(function.expect("it has no symbol").0, operands)
                }
            },
            Expr::Case(subject, alternatives) => {
                let subject = self.subject(subject);
                let written = alternatives.iter().map(|Alternative { pattern, body }| {
                    format!("{} -> {}", pattern.join(" "), self.code(body))
                });
                let written = Vec::from_iter(written).join("; ");
                format!("case {subject} of {{ {written} }}")
            }
            Expr::Evident(known) => {
                let all = known.iter().map(|it| format!(" ? {}", self.operand(it)));
                format!("(){}", all.collect::<String>())
            }
        }
    }

    fn symbol(&self, operator: Operator) -> Option<&'static str> {
        let Spelling { symbol, function } = spelling(operator);
        symbol.filter(|_| !self.is_logic || function.is_none())
    }

    fn call(&mut self, name: &str, arguments: &[Expr]) -> String {
        let arguments = arguments.iter().map(|it| format!(" {}", self.argument(it)));
        name.to_owned() + &arguments.collect::<String>()
    }

    fn operand(&mut self, expr: &Expr) -> String {
        match expr {
            Expr::Call(..) => self.code(expr),
            Expr::Operation(operator, _) if self.symbol(*operator).is_none() => self.code(expr),
            other => self.argument(other),
        }
    }

    fn argument(&mut self, expr: &Expr) -> String {
        let text = self.code(expr);
        match expr {
            Expr::Number(_) => text,
            Expr::Call(_, arguments) if arguments.is_empty() => text,
            _ => format!("({text})"),
        }
    }
}

fn is_test(expr: &Expr) -> bool {
    let is_both = |it: Spelling| it.symbol.is_some() && it.function.is_some();
    matches!(expr, Expr::Operation(operator, _) if is_both(spelling(*operator)))
}
