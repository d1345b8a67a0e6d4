//! A local loop that reads alike in both versions is lowered once, so that it is one function.

use samewise_term::{Expr, Head as CoreHead, Side};

use crate::lower::Lowering;
use crate::store::Term;
use crate::world::Origin;

/// All that decides what a recursive `let` means.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Reading {
    code: Vec<String>,
    /// What each use of an outer variable stands for, with the captured ones made parameters.
    outer: Vec<Term>,
}

impl Lowering<'_, '_> {
    pub fn reading(&mut self, definitions: &[(Box<str>, Expr)], captured: &[Term]) -> Reading {
        let depth = self.locals.len();
        // A missing case is told apart by its place, and a model's `undefined` by its number.
        let mut code = vec![format!(
            "{} {} {}",
            self.place,
            self.failures,
            self.origin == Origin::Library
        )];
        let (mut outer, mut pending) = (vec![], Vec::from_iter(definitions.iter().map(|it| &it.1)));
        while let Some(expr) = pending.pop() {
            let (head, children) = expr.parts();
            let count = children.len();
            pending.extend(children);
            let text = match (head, expr) {
                (CoreHead::Branch(_), _) => continue,
                (CoreHead::Local(level), _) => match (level as usize).checked_sub(depth) {
                    Some(inner) => inner.to_string(),
                    None => {
                        outer.push(self.world.close(self.locals[level as usize], captured));
                        "outer".into()
                    }
                },
                (CoreHead::Reference(used), _) => {
                    let is_own = self.world.program(self.origin).defines(&used.name);
                    let old = self.world.unchanged.get(&used);
                    match old.filter(|_| self.origin == Origin::Version(Side::New)) {
                        Some(old) => format!("{:?}", (Some(Origin::Version(Side::Old)), old)),
                        None => format!("{:?}", (is_own.then_some(self.origin), used)),
                    }
                }
                (_, Expr::Method(name)) => format!("{name:?}"),
                (head, _) => {
                    let types = expr.constructors().into_iter().map(|it| &it.data_type);
                    format!("{:?}", (head, Vec::from_iter(types)))
                }
            };
            code.push(format!("{text} {count}"));
        }
        Reading { code, outer }
    }
}
