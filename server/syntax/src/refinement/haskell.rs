//! Writes a term of the logic as Haskell that means the same. Names are qualified, since the
//! module may hide or redefine the Prelude's.

use std::slice;

use super::domain::{Domain, Sort};
use super::logic::{COMPARISON, Term, Value, precedence};
use super::scope::Unreadable;

type Code = Result<String, Unreadable>;

pub fn condition(term: &Term) -> Code {
    plain(term, Some(false))
}

/// The term at its own Haskell type. The logic gives `n / 0` no known value, so a comparison with
/// it cannot help a condition to hold: it is `unknown`, or fails where neither answer is safe. So
/// it is with NaN and the infinities, which are not among the logic's numbers.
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
    let is_exact = needs_exact(left, right) || needs_exact(right, left);
    let code = if is_exact {
        exact_comparison(operator, terms, unknown)?
    } else {
        infix(&plain(left, None)?, operator, &plain(right, None)?)
    };
    let is_equality = matches!(operator, "==" | "/=");
    // Unless they are converted, both sides have one type, so either may tell which.
    let tells = |term| {
        let Domain {
            sort, has_identity, ..
        } = domain(term);
        sort == Sort::Char || sort.is_whole() || is_equality && has_identity
    };
    // Settling a polymorphic argument's type would leave its other types out of a proof.
    let is_open = |term: &Term| matches!(term, Term::Value(it) if it.domain == Domain::default());
    let is_told = !is_exact && terms.iter().any(tells) && !terms.iter().any(is_open);
    if !is_told && !terms.iter().all(is_number) {
        let relation = if is_equality { "equality" } else { "order" };
        return Err(format!("{relation} at this type"));
    }
    Ok(match all_finite(&terms[..])? {
        Some(finite) => {
            let otherwise = unknown.map_or("Prelude.undefined", boolean);
            format!("(if {finite} then {code} else {otherwise})")
        }
        None => code,
    })
}

fn exact_comparison(operator: &str, terms: &[Term; 2], unknown: Option<bool>) -> Code {
    let [left, right] = terms;
    let is_real = terms.iter().any(|it| sort(it) == Sort::Real);
    let mut code = infix(&exact(left, is_real)?, operator, &exact(right, is_real)?);
    if let Some(unknown) = unknown {
        for divisor in terms.iter().flat_map(divisors) {
            let is_zero = infix(&exact(divisor, is_real)?, "==", "0");
            code = format!("(if {is_zero} then {} else {code})", boolean(unknown));
        }
    }
    Ok(code)
}

/// Whether it is made of literals and of values whose types are known to be numbers.
fn is_number(term: &Term) -> bool {
    match term {
        Term::Literal(text) => text.starts_with(char::is_numeric),
        Term::Primitive("-", term) => is_number(term),
        Term::Binary(operator, terms) if precedence(operator) > Some(COMPARISON) => {
            terms.iter().all(is_number)
        }
        Term::If(terms) => terms[1..].iter().all(is_number),
        _ => sort(term).is_number(),
    }
}

/// Tests that no number in the terms is NaN or infinite. `None` where none can be.
fn all_finite(terms: &[Term]) -> Result<Option<String>, Unreadable> {
    let mut tests = Vec::new();
    for term in terms.iter().filter(|it| sort(it) == Sort::Real) {
        tests.extend(match term {
            Term::Literal(_) => None,
            Term::Primitive("-", term) => all_finite(slice::from_ref(term))?,
            Term::Binary(_, terms) => all_finite(&**terms)?,
            Term::If(terms) => Some(choice(terms, |it| {
                Ok(all_finite(slice::from_ref(it))?.unwrap_or(boolean(true).into()))
            })?),
            // Unlike `isNaN`, this compiles for a `Rational` too.
            _ => {
                let code = plain(term, None)?;
                Some(infix(&infix(&code, "-", &code), "==", "0"))
            }
        });
    }
    Ok(tests.into_iter().reduce(|a, b| infix(&a, "&&", &b)))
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
    let is_whole = |it| sort(it).is_whole();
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
    domain(term).sort
}

/// A literal that could be overloaded tells nothing of the type that it is compared at.
fn domain(term: &Term) -> Domain {
    let real = || Domain {
        sort: Sort::Real,
        ..Domain::default()
    };
    let widest = |terms: &[Term]| {
        let is_real = terms.iter().any(|it| sort(it) == Sort::Real);
        if is_real { real() } else { Domain::default() }
    };
    let field = |term, at| domain(term).fields.into_iter().nth(at).unwrap_or_default();
    match term {
        Term::Value(Value { domain, .. }) | Term::Call(.., domain) => domain.clone(),
        Term::Literal(text) if text.starts_with(char::is_numeric) && text.contains('.') => real(),
        Term::Literal(text) if text.starts_with('\'') => Domain::with_identity(Sort::Char),
        Term::Primitive("len", _) => Domain::with_identity(Sort::Int),
        Term::Primitive("-", term) => domain(term),
        Term::Primitive("fst", term) => field(term, 0),
        Term::Primitive("snd", term) => field(term, 1),
        Term::Binary(operator, terms) if precedence(operator) > Some(COMPARISON) => {
            widest(&**terms)
        }
        Term::If(terms) => widest(&terms[1..]),
        // What is left of these is a `Bool`.
        Term::Literal("true" | "false") | Term::Primitive(..) | Term::Binary(..) => {
            Domain::with_identity(Sort::Other)
        }
        Term::Literal(_) => Domain::default(),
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
