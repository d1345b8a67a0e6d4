//! Matches an old type with a new one, by constructor and field name.

use std::collections::HashMap;

use samewise_ghc::{Declaration, DeclaredConstructor, Error, Expression, Handle, UnitId};
use samewise_term::{Name, Operator, Side, Sided, Type};

use crate::library::{self, Container};
use crate::shape::{Carrier, Form, Role, Shape, ShapeId, Shapes, Way, Whole};
use crate::target::{Host, Loaded, unless_rejected};

/// A nested data type unfolds into ever larger types.
const LARGEST_TYPE: usize = 60;
const MOST_SHAPES: usize = 2000;

pub(crate) struct Matcher<'a, 'b> {
    pub host: &'a mut Host<'b>,
    pub shapes: Shapes,
    known: HashMap<(Sided<Type>, Option<Side>), ShapeId>,
    /// Set while describing what one side alone has. Hidden constructors are then looked into.
    only: Option<Side>,
}

type Matched = Result<Shape, Error>;

impl<'a, 'b> Matcher<'a, 'b> {
    pub fn new(host: &'a mut Host<'b>) -> Self {
        Self {
            host,
            shapes: Shapes::default(),
            known: HashMap::new(),
            only: None,
        }
    }

    pub fn finish(mut self) -> Result<Shapes, Error> {
        let has_functions = self
            .shapes
            .ids()
            .any(|id| matches!(self.shapes[id].form, Form::Function { .. }));
        for id in self.shapes.ids().filter(|_| has_functions) {
            let (operators, ty): (&[_], _) = match self.shapes[id].form {
                Form::Whole(Whole {
                    carrier: Carrier::Int | Carrier::Integer,
                    ..
                }) => (
                    &[Operator::Add, Operator::Subtract, Operator::Multiply],
                    self.shapes[id].types.new.clone(),
                ),
                Form::List(_) => (&[Operator::Append], Type::string()),
                _ => continue,
            };
            for &operator in operators {
                let source = format!("(Prelude.{})", operator.symbol());
                let handle = self.library(&source, [ty.clone(), ty.clone()], ty.clone())?;
                self.shapes.operators.push((id, operator, handle));
            }
        }
        self.shapes.find_least_values();
        Ok(self.shapes)
    }

    pub fn shape(&mut self, types: Sided<Type>) -> Result<ShapeId, Error> {
        let key = (types, self.only);
        if let Some(&id) = self.known.get(&key) {
            return Ok(id);
        }
        let types = key.0.clone();
        let id = self.shapes.add(opaque(&types, false));
        self.known.insert(key, id);
        if id < MOST_SHAPES && types.all(|ty| ty.size() <= LARGEST_TYPE) {
            let shape = self.describe(&types)?;
            self.shapes.set(id, shape);
        }
        Ok(id)
    }

    pub fn same_on_both(&mut self, ty: &Type) -> Result<ShapeId, Error> {
        self.shape(Sided::from_fn(|_| ty.clone()))
    }

    pub fn one_sided(&mut self, side: Side, ty: &Type) -> Result<ShapeId, Error> {
        let outer = self.only;
        self.only = Some(outer.unwrap_or(side));
        let shape = self.same_on_both(ty);
        self.only = outer;
        shape
    }

    pub fn loaded(&self, side: Side) -> &'b Loaded {
        &self.host.loaded[self.only.unwrap_or(side)]
    }

    pub fn library(
        &mut self,
        source: &str,
        arguments: impl IntoIterator<Item = Type>,
        result: Type,
    ) -> Result<Handle, Error> {
        let (source, ty) = (
            Expression::Library(source.into()),
            Type::function(arguments, result),
        );
        self.host.ghc.resolve(UnitId::LIBRARIES, &source, &ty)
    }

    fn describe(&mut self, types: &Sided<Type>) -> Matched {
        let plain = |form| Ok(Shape::new(types.clone(), form, vec![]));
        match (&types.old, &types.new) {
            (Type::Function(..), Type::Function(..)) => {
                let mut child = |at: usize| self.shape(types.map(|ty| ty.children()[at].clone()));
                plain(Form::Function {
                    argument: child(0)?,
                    result: child(1)?,
                })
            }
            (Type::Named(old, _), Type::Named(new, _)) => {
                let names = Sided { old, new };
                let ours = Sided::from_fn(|side| self.loaded(side).program.defines(names[side]));
                if ours.old && ours.new {
                    match self.only {
                        None => self.hidden_or_data(types, names),
                        Some(_) => self.data(types, names),
                    }
                } else if old == new && ours.old == ours.new {
                    self.library_type(types, new)
                } else {
                    Ok(opaque(types, true))
                }
            }
            (old, new) => Ok(opaque(types, old != new)),
        }
    }

    fn library_type(&mut self, types: &Sided<Type>, name: &Name) -> Matched {
        let form = match name.as_str() {
            Type::CHAR => Form::Char,
            Type::DOUBLE => Form::Float { single: false },
            library::FLOAT => Form::Float { single: true },
            Type::LIST => Form::List(self.shape(types.map(|ty| ty.children()[0].clone()))?),
            library::RATIO => return self.ratio(types),
            _ => match (self.whole(&types.new)?, library::container_named(name)) {
                (Some(whole), _) => Form::Whole(whole),
                (_, Some(kind)) => return self.container(types, kind),
                _ => {
                    return self.data(
                        types,
                        Sided {
                            old: name,
                            new: name,
                        },
                    );
                }
            },
        };
        Ok(Shape::new(types.clone(), form, vec![]))
    }

    fn whole(&mut self, ty: &Type) -> Result<Option<Whole>, Error> {
        let Some((least, greatest)) = ty.name().and_then(library::whole_range) else {
            return Ok(None);
        };
        let integer = Type::named(Type::INTEGER, []);
        let carrier = match ty {
            _ if ty.is(Type::INT) => Carrier::Int,
            _ if *ty == integer => Carrier::Integer,
            _ => Carrier::Converted {
                from_integer: self.library("Prelude.fromInteger", [integer.clone()], ty.clone())?,
                to_integer: self.library("Prelude.toInteger", [ty.clone()], integer)?,
            },
        };
        Ok(Some(Whole {
            least,
            greatest,
            carrier,
            is_text: false,
        }))
    }

    /// A shape of its own for some of a type's values.
    fn restricted(&mut self, ty: &Type, whole: Whole) -> ShapeId {
        self.shapes.add(Shape::new(
            Sided::from_fn(|_| ty.clone()),
            Form::Whole(whole),
            vec![],
        ))
    }

    fn ratio(&mut self, types: &Sided<Type>) -> Matched {
        let part = types.new.children()[0].clone();
        let Some(whole) = self.whole(&part)?.filter(|_| types.old == types.new) else {
            return Ok(opaque(types, types.old != types.new));
        };
        let pair = Type::named(Type::PAIR, [part.clone(), part.clone()]);
        let build = self.library(
            "(Data.Ratio.%)",
            [part.clone(), part.clone()],
            types.new.clone(),
        )?;
        let view = "\\r -> (Data.Ratio.numerator r, Data.Ratio.denominator r)";
        let view = self.library(view, [types.new.clone()], pair.clone())?;
        let way = Way {
            name: Sided::from_fn(|_| "Data.Ratio %".into()),
            fields: vec![
                self.same_on_both(&part)?,
                self.restricted(&part, Whole { least: 1, ..whole }),
            ],
            function: Sided::from_fn(|_| Some(build)),
            role: Role::Function,
        };
        let content = self.same_on_both(&pair)?;
        let form = Form::Container {
            kind: None,
            view: Sided::from_fn(|_| view),
            content,
        };
        Ok(Shape::new(types.clone(), form, vec![way]))
    }

    fn container(&mut self, types: &Sided<Type>, kind: &'static Container) -> Matched {
        let elements = types.map(|ty| (kind.element)(arguments(ty)));
        let lists = elements.map(|element| Type::list(element.clone()));
        let content = match self.whole(&elements.new)? {
            Some(byte) if arguments(&types.new).is_empty() && elements.new.is(library::BYTE) => {
                let byte = self.restricted(
                    &elements.new,
                    Whole {
                        is_text: true,
                        ..byte
                    },
                );
                self.shapes
                    .add(Shape::new(lists.clone(), Form::List(byte), vec![]))
            }
            _ => self.shape(lists.clone())?,
        };
        let builder = Name::new(kind.modules[0], kind.build);
        let mut resolve = |name: &Name, from: &Sided<Type>, to: &Sided<Type>| {
            Sided::try_from_fn(|side| {
                let ty = Type::function([from[side].clone()], to[side].clone());
                let unit = self.loaded(side).unit_for(&ty);
                unless_rejected(
                    self.host
                        .ghc
                        .resolve(unit, &Expression::Name(name.clone()), &ty),
                )
            })
        };
        // Building fails where keys have no `Ord`; such a result can still be read.
        let function = resolve(&builder, &lists, types)?;
        let Some(view) = resolve(&kind.view.into(), types, &lists)?.both() else {
            return Ok(opaque(types, false));
        };
        let name = Sided::from_fn(|_| builder.clone());
        let way = Way {
            name,
            fields: vec![content],
            function,
            role: Role::Function,
        };
        Ok(Shape::new(
            types.clone(),
            Form::Container {
                kind: Some(kind),
                view,
                content,
            },
            vec![way],
        ))
    }

    pub fn data(&mut self, types: &Sided<Type>, names: Sided<&Name>) -> Matched {
        let declarations = Sided::try_from_fn(|side| {
            let unit = self
                .loaded(side)
                .unit_for(&Type::Named(names[side].clone(), vec![]));
            unless_rejected(self.host.ghc.declaration(unit, names[side])).map(Option::flatten)
        })?;
        let Some(declared) = declarations.both() else {
            return Ok(opaque(types, false));
        };
        let ours = self.loaded(Side::New).program.defines(names.new);
        let is_enumeration = declared
            .new
            .constructors
            .iter()
            .all(|it| it.fields.is_empty());
        if !(ours || is_enumeration || library::has_free_constructors(names.new)) {
            return Ok(opaque(types, false));
        }
        let Some(pairs) = pair_constructors(&declared) else {
            return Ok(opaque(types, true));
        };
        let mut ways = vec![];
        let mut ways_by_tag = declared.map(|it| vec![0; it.constructors.len()]);
        for tags in pairs {
            let Some(way) = self.constructor(types, &declared, tags)? else {
                return Ok(opaque(types, true));
            };
            for side in Side::BOTH {
                if let Some(tag) = tags[side] {
                    ways_by_tag[side][tag] = ways.len();
                }
            }
            ways.push(way);
        }
        let form = Form::Data {
            view: declared.map(Declaration::view),
            ways_by_tag,
        };
        let derived = |side| self.show_is_derived(side, names[side]) == Some(true);
        let shown_faithfully = !ours || Side::BOTH.into_iter().all(derived);
        Ok(Shape {
            shown_faithfully,
            ..Shape::new(types.clone(), form, ways)
        })
    }

    /// `None` if the type has no `Show` instance.
    pub fn show_is_derived(&self, side: Side, name: &Name) -> Option<bool> {
        let mut instances = self.loaded(side).program.instances();
        let shows =
            |head: &Type| head.is("GHC.Show Show") && arguments(head)[0].name() == Some(name);
        instances
            .find(|instance| shows(&instance.head))
            .map(|instance| instance.derived)
    }

    fn constructor(
        &mut self,
        types: &Sided<Type>,
        declared: &Sided<Declaration>,
        tags: Sided<Option<usize>>,
    ) -> Result<Option<Way>, Error> {
        let present = |side: Side| {
            if tags[side].is_some() {
                side
            } else {
                side.other()
            }
        };
        let constructors = Sided::from_fn(|side| {
            &declared[present(side)].constructors[tags[present(side)].expect("one side has it")]
        });
        let Some(order) = field_order(constructors) else {
            return Ok(None);
        };
        let mut fields = vec![];
        for position in 0..order.new.len() {
            let field = Sided::from_fn(|side| {
                let own = order[side]
                    .iter()
                    .position(|&it| it == position)
                    .expect("it permutes");
                let arguments = arguments(&types[present(side)]);
                constructors[side].fields[own].substitute(&|variable| arguments[variable].clone())
            });
            fields.push(
                match Side::BOTH
                    .into_iter()
                    .find(|&side| tags[side.other()].is_none())
                {
                    Some(side) => self.one_sided(side, &field[side])?,
                    None => self.shape(field)?,
                },
            );
        }
        Ok(Some(Way {
            name: constructors.map(|it| it.name.clone()),
            fields,
            function: Sided::from_fn(|side| tags[side].map(|tag| declared[side].builder(tag))),
            role: Role::Constructor {
                labels: constructors.new.labels.clone(),
                order,
            },
        }))
    }
}

pub(crate) fn opaque(types: &Sided<Type>, mismatched: bool) -> Shape {
    Shape::new(types.clone(), Form::Opaque { mismatched }, vec![])
}

pub(crate) fn arguments(ty: &Type) -> &[Type] {
    match ty {
        Type::Named(_, arguments) => arguments,
        _ => &[],
    }
}

/// Each constructor's number on either side. `None` if each side has one that the other lacks:
/// that may be a renaming, and then no difference between them would be a real one.
fn pair_constructors(declared: &Sided<Declaration>) -> Option<Vec<Sided<Option<usize>>>> {
    let names = declared.map(|it| Vec::from_iter(it.constructors.iter().map(|c| c.name.text())));
    let more = if names.old.len() > names.new.len() {
        Side::Old
    } else {
        Side::New
    };
    let tags = |name| names.map(|own| own.iter().position(|it| it == name));
    let is_subset = names[more.other()]
        .iter()
        .all(|name| names[more].contains(name));
    is_subset.then(|| names[more].iter().map(tags).collect())
}

/// Fields go by label, in the new side's order; or by position, if no label has moved.
fn field_order(constructors: Sided<&DeclaredConstructor>) -> Option<Sided<Vec<usize>>> {
    let Sided { old, new } = constructors;
    if old.fields.len() != new.fields.len() {
        return None;
    }
    let in_place = Vec::from_iter(0..new.fields.len());
    // Two renamed fields of one type may have changed places as well.
    let is_renamed = |&at: &usize| {
        !new.labels.is_empty()
            && old
                .labels
                .get(at)
                .is_some_and(|it| !new.labels.contains(it))
    };
    let renamed = Vec::from_iter(
        in_place
            .iter()
            .copied()
            .filter(is_renamed)
            .map(|at| &old.fields[at]),
    );
    if (1..renamed.len()).any(|at| renamed[..at].contains(&renamed[at])) {
        return None;
    }
    let moved_to: Vec<_> = old
        .labels
        .iter()
        .map(|label| new.labels.iter().position(|it| it == label))
        .collect();
    if moved_to
        .iter()
        .enumerate()
        .all(|(from, to)| to.is_none_or(|to| to == from))
    {
        return Some(Sided {
            old: in_place.clone(),
            new: in_place,
        });
    }
    Some(Sided {
        old: moved_to.into_iter().collect::<Option<_>>()?,
        new: in_place,
    })
}
