//! Types whose constructors are hidden. They may have invariants, and their layout is nobody's
//! business, so they are built and read through the functions that their module exports.

use samewise_ghc::{Error, Expression, Handle};
use samewise_term::{Name, Side, Sided, Signature, Type};

use crate::library::{EITHER, MAYBE};
use crate::matching::{Matcher, arguments, opaque};
use crate::shape::{Form, Role, Shape, ShapeId, Way};
use crate::target::{Declared, Loaded, unless_rejected};

const MOST_WAYS: usize = 16;

/// The methods of library classes that are used; the rest follow from them.
const METHODS: [&str; 9] = [
    "mempty",
    "<>",
    "fromInteger",
    "+",
    "fromString",
    "pure",
    "toList",
    "==",
    "compare",
];

#[derive(Clone, Copy)]
struct Operation<'a> {
    name: &'a Name,
    signature: &'a Signature,
}

/// Where an exported function's type must hold the abstract type.
#[derive(Clone, Copy)]
enum Use {
    Result,
    InsideResult,
    Argument(usize),
}

impl Matcher<'_, '_> {
    pub(crate) fn hidden_or_data(
        &mut self,
        types: &Sided<Type>,
        names: Sided<&Name>,
    ) -> Result<Shape, Error> {
        if !Side::BOTH
            .into_iter()
            .any(|side| is_abstract(self.loaded(side), names[side]))
        {
            return self.data(types, names);
        }
        let exports = Sided::from_fn(|side| interface(self.loaded(side), names[side]));
        let (mut builders, mut observers) = (vec![], vec![]);
        for new in exports.new {
            let Some(&old) = exports
                .old
                .iter()
                .find(|it| it.name.text() == new.name.text())
            else {
                continue;
            };
            let arity = new.signature.body.split_function().0.len();
            let uses = [Use::Result, Use::InsideResult]
                .into_iter()
                .chain((0..arity).map(Use::Argument));
            for place in uses {
                let ways = if let Use::Argument(_) = place {
                    &mut observers
                } else {
                    &mut builders
                };
                if ways.len() < MOST_WAYS {
                    ways.extend(self.way(types, Sided { old, new }, place)?);
                }
            }
        }
        // A derived `show` gives the layout away, so it is the last resort.
        let derived = Sided::from_fn(|side| self.show_is_derived(side, names[side])).both();
        if derived.is_some_and(|derived| observers.is_empty() || !derived.any(|&it| it)) {
            observers.extend(self.show_observer(types)?);
        }
        if builders.is_empty() && observers.is_empty() {
            return Ok(opaque(types, false));
        }
        let observers = self
            .shapes
            .add(Shape::new(types.clone(), Form::Choice, observers));
        let structure = Sided::try_from_fn(|side| self.one_sided(side, &types[side]))?;
        Ok(Shape::new(
            types.clone(),
            Form::Abstract {
                observers,
                structure,
            },
            builders,
        ))
    }

    fn way(
        &mut self,
        types: &Sided<Type>,
        exported: Sided<Operation>,
        place: Use,
    ) -> Result<Option<Way>, Error> {
        let at = Sided::from_fn(|side| specialise(exported[side].signature, place, &types[side]));
        let Some(at) = at.both() else { return Ok(None) };
        let split = at.map(Type::split_function);
        let results = split.map(|it| it.1.clone());
        let only_rebuilds =
            matches!(place, Use::Argument(_)) && results.new.name() == types.new.name();
        if split.old.0.len() != split.new.0.len() || only_rebuilds {
            return Ok(None);
        }
        let name = exported.map(|it| it.name.clone());
        let Some(function) = self.handles(&name, &at)? else {
            return Ok(None);
        };
        let mut fields = vec![];
        for position in 0..split.new.0.len() {
            if !matches!(place, Use::Argument(hole) if hole == position) {
                fields.push(self.shape(split.map(|it| it.0[position].clone()))?);
            }
        }
        let role = match place {
            Use::Result => Role::Function,
            Use::InsideResult if results.old.name() != results.new.name() => return Ok(None),
            Use::InsideResult => self.checked(results.new.is(MAYBE))?,
            Use::Argument(hole) => match self.shape(results)? {
                result if self.is_unreadable(result) => return Ok(None),
                result => Role::Observer { hole, result },
            },
        };
        Ok(Some(Way {
            name,
            fields,
            function: function.map(|&it| Some(it)),
            role,
        }))
    }

    fn is_unreadable(&self, id: ShapeId) -> bool {
        matches!(self.shapes[id].form, Form::Opaque { .. })
    }

    fn handles(
        &mut self,
        name: &Sided<Name>,
        at: &Sided<Type>,
    ) -> Result<Option<Sided<Handle>>, Error> {
        let handles = Sided::try_from_fn(|side| {
            let (unit, name) = (self.loaded(side).unit, Expression::Name(name[side].clone()));
            unless_rejected(self.host.ghc.resolve(unit, &name, &at[side]))
        });
        Ok(handles?.both())
    }

    /// The runner is untyped, so one unwrapping function serves every type.
    fn checked(&mut self, is_maybe: bool) -> Result<Role, Error> {
        let any = Type::string();
        let (source, wrapper) = match is_maybe {
            true => ("Data.Maybe.fromJust", Type::named(MAYBE, [any.clone()])),
            false => (
                "Data.Either.fromRight Prelude.undefined",
                Type::named(EITHER, [any.clone(), any.clone()]),
            ),
        };
        Ok(Role::Checked {
            unwrap: self.library(source, [wrapper], any)?,
            is_maybe,
        })
    }

    fn show_observer(&mut self, types: &Sided<Type>) -> Result<Option<Way>, Error> {
        let name = Sided::from_fn(|_| Name::from("GHC.Show show"));
        let at = types.map(|ty| Type::function([ty.clone()], Type::string()));
        let Some(function) = self.handles(&name, &at)? else {
            return Ok(None);
        };
        let role = Role::Observer {
            hole: 0,
            result: self.same_on_both(&Type::string())?,
        };
        Ok(Some(Way {
            name,
            fields: vec![],
            function: function.map(|&it| Some(it)),
            role,
        }))
    }
}

/// A type that never leaves its module is as open as the private functions that use it.
fn is_abstract(loaded: &Loaded, name: &Name) -> bool {
    let mut declared = loaded
        .program
        .modules()
        .flat_map(|module| &module.data_types);
    let escapes = || {
        exports(loaded, name).iter().any(|it| {
            it.function
                .signature
                .body
                .split_function()
                .1
                .contains(&|ty| ty.name() == Some(name))
        })
    };
    declared.any(|it| it.name == *name && !it.constructors_exported && (it.exported || escapes()))
}

fn exports<'a>(loaded: &'a Loaded, type_name: &Name) -> Vec<Declared<'a>> {
    let mut functions = loaded.functions(type_name.module());
    functions.retain(|it| it.exported);
    functions.sort_by_key(|it| it.function.line);
    functions
}

/// All that a user of the type can call, but for functions whose `assume` could be broken.
fn interface<'a>(loaded: &'a Loaded, type_name: &Name) -> Vec<Operation<'a>> {
    let functions = exports(loaded, type_name)
        .into_iter()
        .map(|it| (it.name, &it.function.signature));
    let functions = functions.filter(|(name, _)| !loaded.assuming.contains(name.text()));
    let instances = loaded.program.instances();
    let instances =
        instances.filter(|it| arguments(&it.head).last().and_then(Type::name) == Some(type_name));
    let methods = instances
        .flat_map(|it| &it.methods)
        .map(|(name, signature)| (name, signature));
    let methods =
        methods.filter(|(name, _)| METHODS.contains(&name.text()) || loaded.program.defines(name));
    functions
        .chain(methods)
        .map(|(name, signature)| Operation { name, signature })
        .collect()
}

/// The signature's type with `wanted` at `place`, if it fits there.
fn specialise(signature: &Signature, place: Use, wanted: &Type) -> Option<Type> {
    let (parameters, result) = signature.body.split_function();
    let found = match place {
        Use::Result => result,
        Use::InsideResult if result.is(MAYBE) || result.is(EITHER) => arguments(result).last()?,
        Use::InsideResult => return None,
        Use::Argument(position) => parameters.get(position)?,
    };
    let mut solution = vec![None; signature.variables.len()];
    let fits = found.name() == wanted.name() && found.unify(wanted, &mut solution);
    let solved = signature.body.solved(&solution);
    let is_simple = |at: usize| signature.variables[at].arity == 0 || !solved.mentions(at);
    (fits && (0..solution.len()).all(is_simple))
        .then(|| solved.substitute(&|_| Type::named(Type::INTEGER, [])))
}
