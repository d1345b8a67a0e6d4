//! Types whose constructors are hidden. They may have invariants, and their layout is nobody's
//! business, so they are built and read through the functions that their module exports.

use samewise_ghc::{Error, Expression, Handle};
use samewise_term::{Name, Sided, Signature, Type};

use crate::interface::{Operation, outside_builders};
use crate::library::{EITHER, MAYBE};
use crate::matching::{Matcher, arguments, opaque};
use crate::shape::{Form, Insides, Role, Shape, ShapeId, Way};
use crate::target::unless_rejected;
use crate::template::Template;

const MOST_WAYS: usize = 16;

/// The seed and the size.
const ARBITRARY: Template = Template {
    module: "Test.QuickCheck",
    text: "Test.QuickCheck.Gen.unGen #arbitrary (Test.QuickCheck.Random.mkQCGen _1) _2",
};
const SEEDS_AND_SIZES: [i128; 2] = [9999, 30];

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
        if !Sided::try_from_fn(|side| self.is_abstract(side, &types[side]))?.any(|&it| it) {
            return self.data(types, names);
        }
        let interface = Sided::try_from_fn(|side| self.interface(side, names[side]))?;
        let building = |_: &Signature| vec![Use::Result, Use::InsideResult];
        let mut builders = self.ways(types, &interface, building)?;
        let mut observers = self.ways(types, &interface, |it| {
            Vec::from_iter((0..it.body.split_function().0.len()).map(Use::Argument))
        })?;
        let own_ways = builders.len();
        let outside = Sided::from_fn(|side| outside_builders(self.loaded(side), names[side]));
        builders.extend(self.ways(types, &outside, building)?);
        builders.extend(self.arbitrary(types)?);
        let shared = match builders.len() > own_ways {
            true => Some(self.inside(types)?).filter(|&it| self.shapes.is_plain(it)),
            false => None,
        };
        if shared.is_none() {
            builders.truncate(own_ways);
        }
        // A derived `show` gives the layout away, so it is the last resort.
        let derived = Sided::from_fn(|side| self.show_is_derived(side, names[side])).both();
        if derived.is_some_and(|derived| observers.is_empty() || !derived.any(|&it| it)) {
            observers.extend(self.show_observer(types)?);
        }
        if builders.is_empty() && observers.is_empty() {
            return Ok(opaque(types, false));
        }
        let insides = Insides {
            structure: Sided::try_from_fn(|side| self.one_sided(side, &types[side]))?,
            own_ways,
            shared,
        };
        let form = self.observed_by(types, observers, Some(insides));
        Ok(Shape::new(types.clone(), form, builders))
    }

    pub(crate) fn observed_by(
        &mut self,
        types: &Sided<Type>,
        observers: Vec<Way>,
        insides: Option<Insides>,
    ) -> Form {
        let observers = Shape::new(types.clone(), Form::Choice, observers);
        Form::Abstract {
            observers: self.shapes.add(observers),
            insides,
        }
    }

    /// The operations that both sides have, in each of their uses that fits.
    fn ways(
        &mut self,
        types: &Sided<Type>,
        operations: &Sided<Vec<Operation>>,
        uses: impl Fn(&Signature) -> Vec<Use>,
    ) -> Result<Vec<Way>, Error> {
        let mut ways = vec![];
        for &new in &operations.new {
            let namesakes = operations.old.iter().rev();
            let namesakes = namesakes.filter(|it| it.name.text() == new.name.text());
            let Some(&old) = namesakes.max_by_key(|it| it.name == new.name) else {
                continue;
            };
            for place in uses(new.signature) {
                if ways.len() < MOST_WAYS {
                    ways.extend(self.way(types, Sided { old, new }, place)?);
                }
            }
        }
        Ok(ways)
    }

    /// The project's own generator, if the loaded modules hold one.
    fn arbitrary(&mut self, types: &Sided<Type>) -> Result<Option<Way>, Error> {
        let int = Type::named(Type::INT, []);
        let at = Sided::from_fn(|side| {
            let mut heads = self.loaded(side).program.instances().map(|it| &it.head);
            let is_generator = |head: &Type| {
                head.is("Test.QuickCheck.Arbitrary Arbitrary")
                    && arguments(head)[0].name() == types[side].name()
            };
            let ty = Type::function([int.clone(), int.clone()], types[side].clone());
            heads.any(is_generator).then_some(ty)
        });
        let Some(function) = self.template(ARBITRARY, 2, at)? else {
            return Ok(None);
        };
        let fields = SEEDS_AND_SIZES.map(|most| self.within(&int, 0, most));
        let fields = fields.into_iter().collect::<Result<_, _>>()?;
        let way = Way::from_template(ARBITRARY, fields, function, Role::Generator);
        Ok(Some(way))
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
            template: None,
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
            template: None,
        }))
    }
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
