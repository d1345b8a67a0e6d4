//! Matches an old type with a new one, and finds the shape that they share.

use std::collections::HashMap;

use samewise_ghc::{Error, Expression, Handle, UnitId};
use samewise_term::{Name, Operator, Side, Sided, Type};

use crate::known::Known;
use crate::library;
use crate::shape::{Carrier, Form, Role, Shape, ShapeId, Shapes, Span, Way, Whole};
use crate::target::{Host, Loaded};

/// A nested data type unfolds into ever larger types.
const LARGEST_TYPE: usize = 60;
const MOST_SHAPES: usize = 2000;

pub(crate) struct Matcher<'a, 'b> {
    pub host: &'a mut Host<'b>,
    pub shapes: Shapes,
    known: HashMap<(Sided<Type>, Sight), ShapeId>,
    sight: Sight,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sight {
    /// Both sides, as the users of their types see them.
    Public,
    /// Both sides, hidden constructors included.
    Inside,
    /// What one side alone has, hidden constructors included.
    Only(Side),
}

type Matched = Result<Shape, Error>;

impl<'a, 'b> Matcher<'a, 'b> {
    pub fn new(host: &'a mut Host<'b>) -> Self {
        Self {
            host,
            shapes: Shapes::default(),
            known: HashMap::new(),
            sight: Sight::Public,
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
                    span: Span::All,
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
        let key = (types, self.sight);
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
        let sight = match self.sight {
            only @ Sight::Only(_) => only,
            _ => Sight::Only(side),
        };
        self.seen(sight, Sided::from_fn(|_| ty.clone()))
    }

    pub fn inside(&mut self, types: &Sided<Type>) -> Result<ShapeId, Error> {
        self.seen(Sight::Inside, types.clone())
    }

    fn seen(&mut self, sight: Sight, types: Sided<Type>) -> Result<ShapeId, Error> {
        let outer = std::mem::replace(&mut self.sight, sight);
        let shape = self.shape(types);
        self.sight = outer;
        shape
    }

    pub fn loaded(&self, side: Side) -> &'b Loaded {
        match self.sight {
            Sight::Only(only) => &self.host.loaded[only],
            _ => &self.host.loaded[side],
        }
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
                    match self.sight {
                        Sight::Public => self.hidden_or_data(types, names),
                        _ => self.data(types, names),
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
            _ => match (self.whole(&types.new)?, &Known::named(name)[..]) {
                (Some(whole), _) => Form::Whole(whole),
                (_, []) => return self.data(types, Sided::from_fn(|_| name)),
                (_, entries) => return self.known_type(types, entries),
            },
        };
        Ok(Shape::new(types.clone(), form, vec![]))
    }

    pub fn whole(&mut self, ty: &Type) -> Result<Option<Whole>, Error> {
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
            span: Span::All,
        }))
    }

    /// A shape of its own for some of a type's values.
    pub fn restricted(&mut self, ty: &Type, whole: Whole) -> ShapeId {
        self.shapes.add(Shape::new(
            Sided::from_fn(|_| ty.clone()),
            Form::Whole(whole),
            vec![],
        ))
    }

    pub fn within(&mut self, ty: &Type, least: i128, greatest: i128) -> Result<ShapeId, Error> {
        let whole = Whole {
            least,
            greatest,
            span: Span::Range,
            ..self.whole(ty)?.expect("only numbers have a range")
        };
        Ok(self.restricted(ty, whole))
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
                self.restricted(
                    &part,
                    Whole {
                        least: 1,
                        span: Span::Positive,
                        ..whole
                    },
                ),
            ],
            function: Sided::from_fn(|_| Some(build)),
            role: Role::Function,
            template: None,
        };
        let content = self.same_on_both(&pair)?;
        let form = Form::Container {
            kind: None,
            view: Sided::from_fn(|_| view),
            content,
        };
        Ok(Shape::new(types.clone(), form, vec![way]))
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
