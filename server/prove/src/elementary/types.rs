//! Sorts as Haskell types, with a declaration for each family of constructors.

use samewise_term::{Name, Type};

use super::names::{Names, constructor_stem};
use super::theory::{DataType, Inexpressible};
use crate::sorts::{Former, Sort, Typing};
use crate::store::{ConstructorId, Store};

/// A cyclic sort has no end, and a shared one can double at each level.
const LARGEST_TYPE: usize = 400;

#[derive(Default)]
pub(super) struct Types {
    /// By the first constructor of the family.
    declared: Vec<(ConstructorId, DataType)>,
    type_names: Names,
    constructor_names: Names,
}

impl Types {
    /// The types of several sorts, with their variables numbered together.
    pub fn of(
        &mut self,
        store: &Store,
        typing: &Typing,
        sorts: &[Sort],
    ) -> Result<Vec<Type>, Inexpressible> {
        let mut variables = vec![];
        let mut convert = |&sort: &Sort| {
            let mut room = LARGEST_TYPE;
            self.convert(store, typing, sort, &mut variables, &mut room)
        };
        let types = sorts.iter().map(&mut convert).collect::<Option<_>>();
        (types.filter(|_| !typing.has_clash)).ok_or(Inexpressible::Types)
    }

    fn convert(
        &mut self,
        store: &Store,
        typing: &Typing,
        sort: Sort,
        variables: &mut Vec<Sort>,
        room: &mut usize,
    ) -> Option<Type> {
        *room = room.checked_sub(1)?;
        let Some((former, parts)) = typing.former(sort) else {
            let root = typing.root(sort);
            variables.extend((!variables.contains(&root)).then_some(root));
            return variables
                .iter()
                .position(|&it| it == root)
                .map(Type::Variable);
        };
        if former == Former::Number {
            return Some(Type::named(Type::INT, []));
        }
        let parts = (parts.iter()).map(|&it| self.convert(store, typing, it, variables, room));
        let mut parts = parts.collect::<Option<Vec<_>>>()?;
        Some(match former {
            Former::Data(id) => Type::Named(self.declare(store, id)?.head.name()?.clone(), parts),
            _ => {
                let result = parts.pop()?;
                Type::function(parts, result)
            }
        })
    }

    pub fn constructor(&mut self, store: &Store, id: ConstructorId) -> Option<String> {
        let family = &store.constructors[id].family;
        let position = family.iter().position(|&it| it == id)?;
        Some(self.declare(store, id)?.constructors[position].0.clone())
    }

    /// `None` for a type with no finite values, about which anything could be proved.
    fn declare(&mut self, store: &Store, id: ConstructorId) -> Option<&DataType> {
        let family = &store.constructors[id].family;
        let first = *family.first()?;
        if !self.declared.iter().any(|it| it.0 == first) {
            let members = Vec::from_iter(family.iter().map(|&it| &store.constructors[it]));
            (members.iter()).find(|it| !it.recursive.contains(&true))?;
            let (own, is_bool) = (
                &members[0].data_type,
                members[0].data_type.as_str() == Type::BOOL,
            );
            let fields = members.iter().flat_map(|it| &it.recursive);
            let mut parameters = (0..fields.filter(|it| !**it).count()).map(Type::Variable);
            let name = match is_bool {
                true => own.clone(),
                false => Name::new(
                    "",
                    &(self.type_names).claim(&constructor_stem(own.text(), true), "'"),
                ),
            };
            let head = Type::Named(name, parameters.clone().collect());
            let constructors = members.iter().map(|member| {
                let name = match is_bool {
                    true => member.text.to_string(),
                    false => {
                        (self.constructor_names).claim(&constructor_stem(&member.text, false), "'")
                    }
                };
                let field = |&is_own: &bool| {
                    if is_own {
                        Some(head.clone())
                    } else {
                        parameters.next()
                    }
                };
                (name, member.recursive.iter().filter_map(field).collect())
            });
            let constructors = constructors.collect();
            self.declared.push((first, DataType { head, constructors }));
        }
        self.declared
            .iter()
            .find(|it| it.0 == first)
            .map(|it| &it.1)
    }

    pub fn into_declarations(self) -> Vec<DataType> {
        let all = self.declared.into_iter().map(|it| it.1);
        all.filter(|it| !it.head.is(Type::BOOL)).collect()
    }
}
