//! The project's data types as they are defined, which Core with its types erased does not show.

use crate::{DataType, Name, Program, Sided, Signature, Type};

impl Program {
    pub fn data_types(&self) -> impl Iterator<Item = &DataType> {
        self.modules().flat_map(|it| &it.data_types)
    }

    /// The project's types that these are, or hold.
    pub fn types_in(&self, types: &[Type]) -> Vec<&DataType> {
        let (mut found, mut pending) = (Vec::<&DataType>::new(), Vec::from_iter(types));
        while let Some(ty) = pending.pop() {
            pending.extend(ty.children());
            let is_new = |it: &&DataType| {
                Some(&it.name) == ty.name() && found.iter().all(|seen| seen.name != it.name)
            };
            if let Some(data) = self.data_types().find(is_new) {
                found.push(data);
                pending.extend(&data.fields);
            }
        }
        found
    }

    /// Drops the name of the module under check, which may differ between the versions.
    pub fn unqualified(&self, ty: &Type) -> Type {
        match ty {
            Type::Named(name, arguments) => Type::Named(
                if self.is_under_check(name) {
                    Name::new("", name.text())
                } else {
                    name.clone()
                },
                arguments.iter().map(|it| self.unqualified(it)).collect(),
            ),
            Type::Function(argument, result) => {
                Type::function([self.unqualified(argument)], self.unqualified(result))
            }
            Type::Apply(head, argument) => self.unqualified(head).apply(self.unqualified(argument)),
            other => other.clone(),
        }
    }
}

/// The types that the two versions define differently, by their names in the new one.
pub struct Redefined<'a> {
    program: &'a Program,
    types: Vec<&'a DataType>,
}

impl<'a> Redefined<'a> {
    pub fn between(programs: Sided<&'a Program>) -> Self {
        let definition = |program: &Program, it: &DataType| {
            (
                it.is_newtype,
                Vec::from_iter(it.fields.iter().map(|ty| program.unqualified(ty))),
            )
        };
        let differs = |new: &&DataType| {
            // Failing the same name, it may have moved, or its module been renamed.
            let namesakes = programs
                .old
                .data_types()
                .filter(|old| old.name.text() == new.name.text());
            namesakes
                .max_by_key(|old| old.name == new.name)
                .is_some_and(|old| {
                    !std::ptr::eq(old, *new)
                        && definition(programs.old, old) != definition(programs.new, new)
                })
        };
        Self {
            program: programs.new,
            types: programs.new.data_types().filter(differs).collect(),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &'a Name> {
        self.types.iter().map(|it| &it.name)
    }

    pub fn newtype(&self) -> Option<&'a Name> {
        Some(&self.types.iter().find(|it| it.is_newtype)?.name)
    }

    /// One that is in a new signature, or inside a type there.
    pub fn in_signature(&self, signature: &Signature) -> Option<&'a Name> {
        self.types.first()?;
        let inside = self.program.types_in(std::slice::from_ref(&signature.body));
        inside
            .into_iter()
            .map(|it| &it.name)
            .find(|it| self.names().any(|name| name == *it))
    }
}
