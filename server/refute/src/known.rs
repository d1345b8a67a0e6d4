//! Library types that are built by known functions, and read by their content.

mod containers;
mod parsers;
mod values;

use samewise_ghc::{Error, Handle};
use samewise_term::{Name, Sided, Type, Value};

use crate::library::BYTE;
use crate::matching::{Matcher, arguments, opaque};
use crate::shape::{Form, Role, Shape, ShapeId, Span, Way, Whole};
use crate::target::unless_rejected;
use crate::template::Template;

/// One entry of the tables. Each text in it is a [`Template`].
#[derive(Debug)]
pub(crate) struct Known {
    /// How the defining module's name starts, since types move between versions, and the type.
    key: &'static str,
    /// Where the user gets it from.
    module: &'static str,
    /// Each gives a valid value for any arguments. Those that do not fit the type are left out.
    builders: &'static [(&'static str, &'static [Slot])],
    reading: Reading,
}

#[derive(Debug)]
enum Reading {
    /// What `show` displays, less any layout.
    Content(&'static str, Slot),
    /// As `Content`, where there is no `Show` that would display it.
    Rendering(&'static str, Slot),
    /// Ways to run it: it is the first hole, and then come these arguments and this result.
    Runs(&'static [(&'static str, &'static [Slot], Slot)]),
}

/// A type, in terms of the known type's arguments. The last three count only at the top.
#[derive(Debug)]
enum Slot {
    Argument(usize),
    /// An argument that is a monad, around a result.
    In(usize, &'static Slot),
    Named(&'static str, &'static [Slot]),
    List(&'static Slot),
    Pair(&'static Slot, &'static Slot),
    /// A list whose order means nothing.
    Bag(&'static Slot),
    Within(&'static str, i128, i128),
    Bytes,
}

const FIRST: Slot = Slot::Argument(0);
const SECOND: Slot = Slot::Argument(1);
const INT: Slot = Slot::Named(Type::INT, &[]);
const INTEGER: Slot = Slot::Named(Type::INTEGER, &[]);
const STRING: Slot = Slot::List(&Slot::Named(Type::CHAR, &[]));

impl Slot {
    fn at(&self, arguments: &[Type]) -> Option<Type> {
        Some(match *self {
            Self::Argument(position) => arguments.get(position)?.clone(),
            Self::In(position, result) => Self::Argument(position)
                .at(arguments)?
                .apply(result.at(arguments)?),
            Self::Named(key, slots) => Type::named(key, Self::all_at(slots, arguments)?),
            Self::List(element) | Self::Bag(element) => Type::list(element.at(arguments)?),
            Self::Pair(left, right) => {
                Type::named(Type::PAIR, [left.at(arguments)?, right.at(arguments)?])
            }
            Self::Within(key, ..) => Type::named(key, []),
            Self::Bytes => Type::list(Type::named(BYTE, [])),
        })
    }

    fn all_at(slots: &[Self], arguments: &[Type]) -> Option<Vec<Type>> {
        slots.iter().map(|it| it.at(arguments)).collect()
    }
}

impl Known {
    /// The entries that may be for this type. The first whose reading GHC accepts is used.
    pub fn named(name: &Name) -> Vec<&'static Self> {
        let all = [containers::TABLE, values::TABLE, parsers::TABLE].into_iter();
        let fits = |known: &&Self| {
            let key = Name::from(known.key);
            name.text() == key.text() && name.module().starts_with(key.module())
        };
        all.flatten().filter(fits).collect()
    }

    fn template(&self, text: &'static str) -> Template {
        Template {
            module: self.module,
            text,
        }
    }

    pub fn view(&self) -> Option<Template> {
        match self.reading {
            Reading::Content(text, _) | Reading::Rendering(text, _) => Some(self.template(text)),
            Reading::Runs(_) => None,
        }
    }

    /// The part of an element that it is looked up by, if it is.
    pub fn key_of<'a>(&self, element: &'a Value) -> Option<&'a Value> {
        match Name::from(self.key).text() {
            "Map" | "HashMap" => element.children().first(),
            "Set" | "HashSet" => Some(element),
            _ => None,
        }
    }
}

impl Matcher<'_, '_> {
    pub(crate) fn known_type(
        &mut self,
        types: &Sided<Type>,
        entries: &[&'static Known],
    ) -> Result<Shape, Error> {
        for known in entries {
            let Some(form) = self.reading(types, known)? else {
                continue;
            };
            let mut ways = vec![];
            for &(text, slots) in known.builders {
                let ty = |own: &Type| {
                    let parameters = Slot::all_at(slots, arguments(own))?;
                    Some(Type::function(parameters, own.clone()))
                };
                // Building fails where keys have no `Ord`; such a result can still be read.
                let template = known.template(text);
                if let Some(function) = self.template(template, slots.len(), types.map(ty))? {
                    let fields = self.slots(types, slots)?;
                    ways.push(Way::from_template(
                        template,
                        fields,
                        function,
                        Role::Function,
                    ));
                }
            }
            let name = types.new.name().expect("it was looked up by name");
            self.shapes.homes.insert(name.clone(), known.module.into());
            return Ok(Shape {
                shown_faithfully: matches!(known.reading, Reading::Content(..)),
                ..Shape::new(types.clone(), form, ways)
            });
        }
        Ok(opaque(types, false))
    }

    fn reading(
        &mut self,
        types: &Sided<Type>,
        known: &'static Known,
    ) -> Result<Option<Form>, Error> {
        let reader = |slots: &[Slot], result: &Slot| {
            types.map(|own| {
                let rest = Slot::all_at(slots, arguments(own))?;
                let parameters = [own.clone()].into_iter().chain(rest);
                Some(Type::function(parameters, result.at(arguments(own))?))
            })
        };
        let runs = match &known.reading {
            Reading::Runs(runs) => runs,
            Reading::Content(text, slot) | Reading::Rendering(text, slot) => {
                // `Centi` and `Milli` are read alike, but do not hold the same values.
                let contents = types.map(|ty| slot.at(arguments(ty)));
                if types.old != types.new && contents.old == contents.new {
                    return Ok(None);
                }
                let Some(view) = self.template(known.template(text), 1, reader(&[], slot))? else {
                    return Ok(None);
                };
                return Ok(Some(Form::Container {
                    kind: Some(known),
                    view,
                    content: self.slot(types, slot)?,
                }));
            }
        };
        let mut ways = vec![];
        for (text, slots, result) in *runs {
            let (template, ty) = (known.template(text), reader(slots, result));
            let Some(function) = self.template(template, 1 + slots.len(), ty)? else {
                return Ok(None);
            };
            let (fields, result) = (self.slots(types, slots)?, self.slot(types, result)?);
            let role = Role::Observer { hole: 0, result };
            ways.push(Way::from_template(template, fields, function, role));
        }
        Ok(Some(self.observed_by(types, ways, None)))
    }

    /// `None` unless both sides accept it at their type.
    pub(crate) fn template(
        &mut self,
        template: Template,
        holes: usize,
        types: Sided<Option<Type>>,
    ) -> Result<Option<Sided<Handle>>, Error> {
        let Some(types) = types.both() else {
            return Ok(None);
        };
        let source = template.function(holes);
        let handles = Sided::try_from_fn(|side| {
            let (loaded, ty) = (self.loaded(side), &types[side]);
            let mut resolve = |unit| unless_rejected(self.host.ghc.resolve(unit, &source, ty));
            match resolve(loaded.unit_for(ty))? {
                // An orphan instance, such as `Ord Text`, is seen only through the module's imports.
                None if loaded.unit_for(ty) != loaded.base => resolve(loaded.base),
                found => Ok(found),
            }
        });
        Ok(handles?.both())
    }

    fn slots(&mut self, types: &Sided<Type>, slots: &[Slot]) -> Result<Vec<ShapeId>, Error> {
        slots.iter().map(|slot| self.slot(types, slot)).collect()
    }

    fn slot(&mut self, types: &Sided<Type>, slot: &Slot) -> Result<ShapeId, Error> {
        let own = types.map(|ty| slot.at(arguments(ty)).expect("GHC accepted it"));
        let (element, is_unordered) = match *slot {
            Slot::Within(_, least, greatest) => return self.within(&own.new, least, greatest),
            Slot::Bag(element) => (self.slot(types, element)?, true),
            Slot::Bytes => {
                let ty = Type::named(BYTE, []);
                let byte = self.whole(&ty)?.expect("a byte is a number");
                let span = Span::Text;
                (self.restricted(&ty, Whole { span, ..byte }), false)
            }
            _ => return self.shape(own),
        };
        Ok(self.shapes.add(Shape {
            is_unordered,
            ..Shape::new(own, Form::List(element), vec![])
        }))
    }
}
