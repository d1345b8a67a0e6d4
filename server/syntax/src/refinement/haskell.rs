//! Writes a term of the logic as Haskell that means the same. Names are qualified, since the
//! module may hide or redefine the Prelude's.

use super::logic::{COMPARISON, Sort, Term, precedence};
use super::scope::Unreadable;

type Code = Result<String, Unreadable>;

pub fn condition(term: &Term) -> Code {
    plain(term, Some(false))
}

/// The term at its own Haskell type. The logic gives `n / 0` no known value, so a comparison with
/// it cannot help a condition to hold: it is `unknown`, or fails where neither answer is safe.
fn plain(term: &Term, unknown: Option<bool>) -> Code {
    let opposite = unknown.map(|it| !it);
    Ok(match term {
        Term::Value(value) => value.code.clone(),
        Term::Literal("true") => "Prelude.True".into(),
        Term::Literal("false") => "Prelude.False".into(),
        Term::Literal(text) => (*text).into(),
        Term::Primitive("not", term) => format!("(Prelude.not {})", plain(term, opposite)?),
        Term::Primitive(name, term) => {
            let code = plain(term, None)?;
            match *name {
                "len" if sort(term) == Sort::List => format!("(Prelude.length {code})"),
                // Another type's `len` need not be its `length`, so that must not compile.
                "len" => format!("(Prelude.length ({code} Prelude.++ []))"),
                "isJust" => format!("(Prelude.maybe Prelude.False (\\_ -> Prelude.True) {code})"),
                "isLeft" => {
                    format!("(Prelude.either (\\_ -> Prelude.True) (\\_ -> Prelude.False) {code})")
                }
                "-" if matches!(**term, Term::Literal(_)) => format!("(-{code})"),
                "-" => return Err("arithmetic in a call".into()),
                _ => format!("(Prelude.{name} {code})"),
            }
        }
        Term::Call(name, arguments, _) => {
            let mut code = format!("({name}");
            for argument in arguments {
                if whole_number(argument).is_some_and(|it| i32::try_from(it).is_err()) {
                    return Err("so large a number in a call".into());
                }
                code = format!("{code} {}", plain(argument, None)?);
            }
            code + ")"
        }
        Term::If(terms) => choice(terms, |it| plain(it, unknown))?,
        Term::Binary(operator, terms) => {
            let [left, right] = &**terms;
            match *operator {
                "&&" | "||" => infix(&plain(left, unknown)?, operator, &plain(right, unknown)?),
                "=>" | "==>" => {
                    let premise = format!("Prelude.not {}", plain(left, opposite)?);
                    infix(&premise, "||", &plain(right, unknown)?)
                }
                "<=>" => infix(&plain(left, None)?, "==", &plain(right, None)?),
                "=" => comparison("==", terms, unknown)?,
                "!=" => comparison("/=", terms, unknown)?,
                _ if precedence(operator) == Some(COMPARISON) => {
                    comparison(operator, terms, unknown)?
                }
                // The result might not fit the function's parameter.
                _ => return Err("arithmetic in a call".into()),
            }
        }
    })
}

fn comparison(operator: &str, terms: &[Term; 2], unknown: Option<bool>) -> Code {
    let [left, right] = terms;
    // Matching needs no `Eq`, which the logic does not ask for.
    for (term, other) in [(left, right), (right, left)] {
        if let ("==" | "/=", Term::Call(name, arguments, _)) = (operator, other)
            && arguments.is_empty()
            && name.starts_with(|c: char| c.is_uppercase() || c == '[')
        {
            let (code, is_equality) = (plain(term, None)?, operator == "==");
            let [yes, no] = [is_equality, !is_equality].map(boolean);
            return Ok(format!("(case {code} of {{ {name} -> {yes}; _ -> {no} }})"));
        }
    }
    if !needs_exact(left, right) && !needs_exact(right, left) {
        return Ok(infix(&plain(left, None)?, operator, &plain(right, None)?));
    }
    let is_real = terms
        .iter()
        .any(|it| matches!(sort(it), Sort::Real | Sort::Variable));
    let mut code = infix(&exact(left, is_real)?, operator, &exact(right, is_real)?);
    if let Some(unknown) = unknown {
        for divisor in terms.iter().flat_map(divisors) {
            let is_zero = infix(&exact(divisor, is_real)?, "==", "0");
            code = format!("(if {is_zero} then {} else {code})", boolean(unknown));
        }
    }
    Ok(code)
}

/// Whether comparing at the machine's types could wrap, or would mix two of them.
fn needs_exact(term: &Term, other: &Term) -> bool {
    if let Some(number) = whole_number(term) {
        return match sort(other) {
            Sort::Int => i64::try_from(number).is_err(),
            Sort::Integer | Sort::Real => false,
            _ => i8::try_from(number).is_err() || number < 0,
        };
    }
    let is_whole = |it| matches!(sort(it), Sort::Int | Sort::Integer | Sort::Sized);
    match term {
        Term::Binary(operator, _) => precedence(operator) > Some(COMPARISON),
        Term::Primitive("-", term) => !matches!(**term, Term::Literal(_)),
        Term::If(terms) => terms[1..].iter().any(|it| needs_exact(it, other)),
        _ => {
            is_whole(term)
                && is_whole(other)
                && (sort(term) != sort(other) || sort(term) == Sort::Sized)
        }
    }
}

/// The term as an `Integer` or a `Rational`, for the logic's numbers neither wrap nor round.
fn exact(term: &Term, is_real: bool) -> Code {
    let ty = if is_real { "Rational" } else { "Integer" };
    Ok(match term {
        Term::Literal(text) => format!("({text} :: Prelude.{ty})"),
        Term::Primitive("-", term) => format!("(Prelude.negate {})", exact(term, is_real)?),
        Term::If(terms) => choice(terms, |it| exact(it, is_real))?,
        Term::Binary(operator, terms) => {
            let [left, right] = [exact(&terms[0], is_real)?, exact(&terms[1], is_real)?];
            let is_positive = whole_number(&terms[1]).is_some_and(|it| it > 0);
            match *operator {
                "+" | "-" | "*" => infix(&left, operator, &right),
                "/" if sort(term) == Sort::Real => infix(&left, operator, &right),
                _ if is_real => return Err("this division".into()),
                // The remainder is never negative, whatever the divisor's sign.
                "mod" if is_positive => format!("(Prelude.mod {left} {right})"),
                "mod" => format!("(Prelude.mod {left} (Prelude.abs {right}))"),
                "/" if is_positive => format!("(Prelude.div {left} {right})"),
                "/" => format!(
                    "((\\n d -> Prelude.signum d Prelude.* Prelude.div n (Prelude.abs d)) {left} {right})"
                ),
                _ => return Err("this refinement".into()),
            }
        }
        _ => format!("(Prelude.to{ty} {})", plain(term, None)?),
    })
}

/// Those that are always evaluated and may be zero, the outermost first.
fn divisors<'a>(term: &'a Term<'a>) -> Vec<&'a Term<'a>> {
    match term {
        Term::Primitive("-", term) => divisors(term),
        Term::Binary(operator, terms) => {
            let divides = matches!(*operator, "/" | "mod");
            let own =
                (divides && whole_number(&terms[1]).is_none_or(|it| it == 0)).then_some(&terms[1]);
            own.into_iter()
                .chain(terms.iter().flat_map(divisors))
                .collect()
        }
        _ => Vec::new(),
    }
}

fn sort(term: &Term) -> Sort {
    let widest = |terms: &[Term]| {
        let sorts = Vec::from_iter(terms.iter().map(sort));
        let wide = [Sort::Real, Sort::Variable]
            .into_iter()
            .find(|it| sorts.contains(it));
        wide.unwrap_or(Sort::Other)
    };
    match term {
        Term::Value(value) => value.sort,
        Term::Literal(text) if text.starts_with(char::is_numeric) && text.contains('.') => {
            Sort::Real
        }
        Term::Primitive("len", _) => Sort::Int,
        Term::Primitive("-", term) => sort(term),
        Term::Call(.., sort) => *sort,
        Term::Binary(operator, terms) if precedence(operator) > Some(COMPARISON) => {
            widest(&**terms)
        }
        Term::If(terms) => widest(&terms[1..]),
        _ => Sort::Other,
    }
}

/// One that is not plain decimal, or is too long to parse, counts as huge.
fn whole_number(term: &Term) -> Option<i128> {
    match term {
        Term::Literal(text) if text.starts_with(char::is_numeric) && !text.contains('.') => {
            Some(text.parse().unwrap_or(i128::MAX))
        }
        Term::Primitive("-", term) if matches!(**term, Term::Literal(_)) => {
            Some(-whole_number(term)?)
        }
        _ => None,
    }
}

fn choice([condition, yes, no]: &[Term; 3], branch: impl Fn(&Term) -> Code) -> Code {
    let condition = plain(condition, None)?;
    Ok(format!(
        "(if {condition} then {} else {})",
        branch(yes)?,
        branch(no)?
    ))
}

fn infix(left: &str, operator: &str, right: &str) -> String {
    format!("({left} Prelude.{operator} {right})")
}

fn boolean(truth: bool) -> &'static str {
    if truth {
        "Prelude.True"
    } else {
        "Prelude.False"
    }
}
