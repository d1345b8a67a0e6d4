//! GADTs and existentials. Their constructors are used as functions, so that GHC checks each
//! index and picks each dictionary.

use samewise_ghc::{DeclaredConstructor, Error, Expression};
use samewise_term::{Side, Signature, Type};

use crate::data_type::Layout;
use crate::matching::{Matcher, arguments};
use crate::target::unless_rejected;
use crate::template::qualified;

/// A constructor such as `Fst :: Expr (a, b) -> Expr a` leads to ever larger types.
const LARGEST_HIDDEN_FIELD: usize = 5;

impl Matcher<'_, '_> {
    /// The constructors that can give this type. `None` if it has none, as a data family has not.
    pub(crate) fn gadt_layout(&mut self, side: Side, ty: &Type) -> Result<Option<Layout>, Error> {
        let (unit, name) = (self.loaded(side).base, ty.name().expect("it is data"));
        let declared = unless_rejected(self.host.ghc.constructors(unit, name))?;
        let mut layout = Layout::default();
        let mut hides_a_type = false;
        for (name, signature, labels) in declared.unwrap_or_default() {
            let mut solution = vec![None; signature.variables.len()];
            if !signature.body.split_function().1.unify(ty, &mut solution) {
                continue;
            }
            let body = signature.body.solved(&solution);
            if body.contains(&is_unsupported) {
                return Ok(None);
            }
            let hides = body.contains(&|it| matches!(it, Type::Variable(_)));
            hides_a_type |= hides;
            let source = Expression::Library(qualified(name.module(), &name));
            let (mut at, mut builder) = (ty.clone(), None);
            for witness in self.witnesses(side, &signature) {
                let tried = body.substitute(&|_| witness.clone());
                let is_large = |it: &&Type| it.size() > LARGEST_HIDDEN_FIELD;
                if !(hides && tried.split_function().0.iter().any(is_large)) {
                    builder = unless_rejected(self.host.ghc.resolve(unit, &source, &tried))?;
                }
                if builder.is_some() || !hides {
                    at = tried;
                    break;
                }
            }
            let fields = at.split_function().0.into_iter().cloned().collect();
            layout.builders.push(builder);
            layout.constructors.push(DeclaredConstructor {
                name,
                fields,
                labels,
            });
        }
        if layout.constructors.is_empty() {
            return Ok(None);
        }
        // A result may hide any type, and not only the one that inputs are given.
        if !hides_a_type {
            let any = Type::list(Type::named(Type::INT, []));
            let pair = Type::named(Type::PAIR, [Type::named(Type::INT, []), any]);
            let (source, ty) = (
                view(&layout.constructors),
                Type::function([ty.clone()], pair),
            );
            layout.view = unless_rejected(self.host.ghc.resolve(unit, &source, &ty))?;
        }
        Ok(Some(layout))
    }

    /// Types to try for a hidden one: instances of the project's classes, or else a number.
    fn witnesses(&self, side: Side, signature: &Signature) -> Vec<Type> {
        let program = &self.loaded(side).program;
        let classes = signature.constraints.iter().filter_map(Type::name);
        let classes = Vec::from_iter(classes.filter(|it| program.defines(it)));
        let heads = program.instances().map(|it| &it.head);
        let heads = heads.filter(|head| head.name().is_some_and(|it| classes.contains(&it)));
        let integer = Type::named(Type::INTEGER, []);
        let subjects = heads.filter_map(|head| arguments(head).last());
        let mut found = Vec::from_iter(subjects.map(|ty| ty.substitute(&|_| integer.clone())));
        found.sort_by_cached_key(|it| (it.size(), it.display(0, &[])));
        found.extend([integer, Type::string()]);
        found
    }
}

fn is_unsupported(ty: &Type) -> bool {
    matches!(ty, Type::Unsupported(_)) || ty.name().is_some_and(|it| it.text().ends_with('#'))
}

/// Gives a constructor's number and fields. It is in the module's language, which allows the match.
fn view(constructors: &[DeclaredConstructor]) -> Expression {
    let alternatives = constructors.iter().enumerate().map(|(tag, it)| {
        let variables = Vec::from_iter((0..it.fields.len()).map(|at| format!("x{at}")));
        let fields = variables.iter();
        let fields = fields.map(|it| format!("Unsafe.Coerce.unsafeCoerce {it} : "));
        let (pattern, fields) = (variables.join(" "), String::from_iter(fields));
        let name = qualified(it.name.module(), &it.name);
        format!("{name} {pattern} -> ({tag}, {fields}[]);")
    });
    let alternatives = String::from_iter(alternatives);
    Expression::InModule(format!("\\x -> case x of {{ {alternatives} }}"))
}
