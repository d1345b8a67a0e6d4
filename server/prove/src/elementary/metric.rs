//! Guesses why a loop on whole numbers ends. The checker decides whether it does.

use super::theory::{Definition, Expr, Operator};

/// The distance from a parameter that the loop changes to a bound that it is compared with.
pub(super) fn of(definition: &Definition) -> Option<Expr> {
    let parts = definition.body.parts();
    let names = Vec::from_iter(definition.parameters.iter().map(|it| Expr::atom(&it.0)));
    let calls = Vec::from_iter(parts.iter().filter_map(|it| match it {
        Expr::Call(name, arguments) if *name == definition.name => Some(arguments),
        _ => None,
    }));
    let is_fixed = |bound: &Expr| {
        bound.parts().into_iter().all(|part| match part {
            Expr::Call(..) => (names.iter().position(|it| it == part))
                .is_some_and(|at| calls.iter().all(|it| it.get(at) == Some(part))),
            other => !matches!(other, Expr::Case(..)),
        })
    };
    parts.iter().find_map(|part| {
        let Expr::Operation(Operator::Less, operands) = part else {
            return None;
        };
        [[0, 1], [1, 0]].into_iter().find_map(|order| {
            let [counter, bound] = order.map(|at| operands[at].clone());
            let at = (names.iter().position(|it| *it == counter)).filter(|_| is_fixed(&bound))?;
            let is_rising = match calls.first()?.get(at)? {
                Expr::Operation(Operator::Add, steps) => {
                    !steps.iter().any(|it| matches!(it, Expr::Number(..0)))
                }
                Expr::Operation(..) => false,
                _ => return None,
            };
            let ends = if is_rising {
                [bound, counter]
            } else {
                [counter, bound]
            };
            Some(match ends {
                [high, Expr::Number(0)] => high,
                ends => Expr::Operation(Operator::Subtract, ends.into()),
            })
        })
    })
}
