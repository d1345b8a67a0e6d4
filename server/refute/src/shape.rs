//! A shape is an old type and a new type that hold the same values.

use std::collections::HashMap;
use std::ops::Index;

use samewise_ghc::Handle;
use samewise_term::{Name, Operator, Sided, Type, Value};

use crate::known::Known;
use crate::library::LARGEST;
use crate::template::Template;

pub(crate) type ShapeId = usize;

#[derive(Debug, Default)]
pub(crate) struct Shapes {
    all: Vec<Shape>,
    /// The least value of each shape, where it has a finite one.
    least: Vec<Option<Value>>,
    pub operators: Vec<(ShapeId, Operator, Handle)>,
    /// The modules that users get library types from.
    pub homes: HashMap<Name, String>,
}

#[derive(Debug)]
pub(crate) struct Shape {
    pub types: Sided<Type>,
    pub form: Form,
    /// What [`Value::Built`] chooses from.
    pub ways: Vec<Way>,
    /// Whether `show` reveals all of this level on both sides.
    pub shown_faithfully: bool,
    /// Set for a list whose order means nothing.
    pub is_unordered: bool,
}

#[derive(Debug)]
pub(crate) enum Form {
    Whole(Whole),
    Char,
    Float {
        single: bool,
    },
    List(ShapeId),
    /// Each side's view, and the way that each of its constructor numbers stands for.
    Data {
        view: Sided<Handle>,
        ways_by_tag: Sided<Vec<usize>>,
    },
    /// `kind` is absent for a ratio.
    Container {
        kind: Option<&'static Known>,
        view: Sided<Handle>,
        content: ShapeId,
    },
    Function {
        argument: ShapeId,
        result: ShapeId,
    },
    /// Built and read through functions. `insides` is absent if each way gives a valid value.
    Abstract {
        observers: ShapeId,
        insides: Option<Insides>,
    },
    /// Not a Haskell type: a whole input, or the choice of an observer.
    Choice,
    Opaque {
        mismatched: bool,
    },
}

/// Views past an abstract type's interface, which serve only to see that an input is valid.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Insides {
    /// For seeing that it is fully defined.
    pub structure: Sided<ShapeId>,
    /// How many ways are the type's own. What a later one builds must be alike on both sides, or a
    /// difference would be the builder's.
    pub own_ways: usize,
    /// For seeing that, where there are later ways.
    pub shared: Option<ShapeId>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Whole {
    pub least: i128,
    pub greatest: i128,
    pub carrier: Carrier,
    pub span: Span,
}

/// Which of its type's values a number takes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Span {
    All,
    Positive,
    /// Raw bytes, whose high values are no sign of overflow.
    Text,
    /// A few, such as the months, all equally ordinary.
    Range,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Carrier {
    Int,
    Integer,
    Converted {
        from_integer: Handle,
        to_integer: Handle,
    },
}

/// A constructor, a building function or an observer.
#[derive(Debug, Clone)]
pub(crate) struct Way {
    pub name: Sided<Name>,
    pub fields: Vec<ShapeId>,
    /// Absent on a side that lacks it.
    pub function: Sided<Option<Handle>>,
    pub role: Role,
    /// What is printed, if it is more than a name.
    pub template: Option<Template>,
}

#[derive(Debug, Clone)]
pub(crate) enum Role {
    Function,
    /// An `Arbitrary` instance, which only a type annotation picks out.
    Generator,
    /// `order` gives, for each of a side's own fields, its position in [`Way::fields`].
    Constructor {
        labels: Vec<String>,
        order: Sided<Vec<usize>>,
    },
    /// A builder that returns `Maybe` or `Either`, and the function that takes its result out.
    Checked {
        unwrap: Handle,
        is_maybe: bool,
    },
    /// Takes the observed value at position `hole` among its arguments.
    Observer {
        hole: usize,
        result: ShapeId,
    },
}

/// One place in a value.
#[derive(Debug, Clone)]
pub(crate) struct Part<'a> {
    pub path: Vec<usize>,
    pub shape: ShapeId,
    pub value: &'a Value,
    /// The parameters of the lambdas around it, the nearest last.
    pub scope: Vec<ShapeId>,
}

impl Whole {
    pub fn is_bounded(&self) -> bool {
        self.greatest != LARGEST
    }

    pub fn clamp(&self, number: i128) -> Value {
        Value::Whole(number.clamp(self.least, self.greatest))
    }
}

impl Way {
    pub fn from_template(
        template: Template,
        fields: Vec<ShapeId>,
        function: Sided<Handle>,
        role: Role,
    ) -> Self {
        Self {
            name: Sided::from_fn(|_| Name::new(template.module, template.text)),
            fields,
            function: function.map(|&it| Some(it)),
            role,
            template: Some(template),
        }
    }
}

impl Shape {
    pub fn new(types: Sided<Type>, form: Form, ways: Vec<Way>) -> Self {
        let shown_faithfully = !matches!(
            form,
            Form::Function { .. } | Form::Abstract { .. } | Form::Opaque { .. }
        );
        Self {
            types,
            form,
            ways,
            shown_faithfully,
            is_unordered: false,
        }
    }

    /// The shapes that reading a value of this one goes on to.
    fn read_next(&self, shapes: &Shapes) -> Vec<ShapeId> {
        match &self.form {
            Form::List(inner) | Form::Container { content: inner, .. } => vec![*inner],
            Form::Function { result, .. } => vec![*result],
            Form::Data { .. } => self
                .ways
                .iter()
                .flat_map(|way| way.fields.clone())
                .collect(),
            Form::Abstract { observers, .. } => {
                let result = |way: &Way| match way.role {
                    Role::Observer { result, .. } => Some(result),
                    _ => None,
                };
                shapes[*observers].ways.iter().filter_map(result).collect()
            }
            _ => vec![],
        }
    }
}

impl Index<ShapeId> for Shapes {
    type Output = Shape;

    fn index(&self, id: ShapeId) -> &Shape {
        &self.all[id]
    }
}

impl Shapes {
    pub fn has_abstract(&self) -> bool {
        self.all
            .iter()
            .any(|it| matches!(it.form, Form::Abstract { .. }))
    }

    pub fn add(&mut self, shape: Shape) -> ShapeId {
        self.all.push(shape);
        self.all.len() - 1
    }

    pub fn set(&mut self, id: ShapeId, shape: Shape) {
        self.all[id] = shape;
    }

    pub fn ids(&self) -> std::ops::Range<ShapeId> {
        0..self.all.len()
    }

    /// Call once all shapes are in. Recursive shapes take several rounds.
    pub fn find_least_values(&mut self) {
        self.least = vec![None; self.all.len()];
        self.improve_least_values();
        // Where each builder needs such a value already, code that never reads it can still run.
        for id in self.ids() {
            if matches!(
                self[id].form,
                Form::Abstract { .. } | Form::Container { .. }
            ) {
                self.least[id].get_or_insert(Value::Missing);
            }
        }
        self.improve_least_values();
    }

    fn improve_least_values(&mut self) {
        let mut improved = true;
        while std::mem::take(&mut improved) {
            for id in self.ids() {
                let nodes = |value: &Option<Value>| value.as_ref().map_or(usize::MAX, Value::nodes);
                let found = self.least_so_far(id);
                if nodes(&found) < nodes(&self.least[id]) {
                    self.least[id] = found;
                    improved = true;
                }
            }
        }
    }

    fn least_so_far(&self, id: ShapeId) -> Option<Value> {
        match &self[id].form {
            Form::Whole(whole) => Some(whole.clamp(0)),
            Form::Char => Some(Value::Char('a')),
            Form::Float { .. } => Some(Value::float(0.0)),
            Form::List(_) => Some(Value::List(vec![])),
            Form::Function { result, .. } => {
                Some(Value::Lambda(self.least[*result].clone()?.into()))
            }
            Form::Opaque { .. } => Some(Value::Missing),
            Form::Abstract { .. } | Form::Container { .. } if self[id].ways.is_empty() => {
                Some(Value::Missing)
            }
            _ => self
                .usable_ways(id)
                .map(|(way, _)| self.least_by(id, way))
                .min_by_key(Value::nodes),
        }
    }

    pub fn least(&self, id: ShapeId) -> Option<&Value> {
        self.least[id].as_ref()
    }

    /// The least value built in this usable way.
    pub fn least_by(&self, id: ShapeId, way: usize) -> Value {
        let fields = self[id].ways[way].fields.iter();
        Value::Built(
            way,
            fields
                .filter_map(|&field| self.least[field].clone())
                .collect(),
        )
    }

    /// The ways that both sides have, and whose fields all have a finite value.
    pub fn usable_ways(&self, id: ShapeId) -> impl Iterator<Item = (usize, &Way)> {
        self[id].ways.iter().enumerate().filter(move |(_, way)| {
            (matches!(self[id].form, Form::Choice) || way.function.all(Option::is_some))
                && self.least[id] != Some(Value::Missing)
                && way.fields.iter().all(|&field| self.least[field].is_some())
        })
    }

    /// Every shape that reading a result can meet, itself first.
    pub fn read_from(&self, root: ShapeId) -> Vec<ShapeId> {
        let (mut found, mut next) = (vec![root], 0);
        while let Some(&id) = found.get(next) {
            for inner in self[id].read_next(self) {
                if !found.contains(&inner) {
                    found.push(inner);
                }
            }
            next += 1;
        }
        found
    }

    pub fn is_shown_faithfully(&self, id: ShapeId) -> bool {
        self.read_from(id)
            .into_iter()
            .all(|inner| self[inner].shown_faithfully)
    }

    /// Whether all of a value can be read without running it.
    pub fn is_plain(&self, id: ShapeId) -> bool {
        self.read_from(id).into_iter().all(|inner| {
            !matches!(
                self[inner].form,
                Form::Function { .. } | Form::Abstract { .. } | Form::Opaque { .. }
            )
        })
    }

    /// The parameters of a curried function, and its result.
    pub fn uncurry(&self, mut id: ShapeId) -> (Vec<ShapeId>, ShapeId) {
        let mut parameters = vec![];
        while let Form::Function { argument, result } = self[id].form {
            parameters.push(argument);
            id = result;
        }
        (parameters, id)
    }

    /// The shape of each of a value's children.
    pub fn of_children(&self, id: ShapeId, value: &Value, scope: &[ShapeId]) -> Vec<ShapeId> {
        match (value, &self[id].form) {
            (Value::List(items) | Value::Cycle(items), Form::List(element)) => {
                vec![*element; items.len()]
            }
            (Value::Built(way, _), _) => self[id].ways[*way].fields.clone(),
            (Value::Lambda(_), Form::Function { result, .. }) => vec![*result],
            (Value::Parameter(position, arguments), _) => {
                self.uncurry(parameter(scope, *position)).0[..arguments.len()].to_vec()
            }
            (Value::Operation(..) | Value::Match(..), _) => vec![id; 2],
            _ => vec![],
        }
    }

    /// The scope of a value's children.
    pub fn scope_within(&self, id: ShapeId, value: &Value, scope: &[ShapeId]) -> Vec<ShapeId> {
        match (value, &self[id].form) {
            (Value::Lambda(_), Form::Function { argument, .. }) => [scope, &[*argument]].concat(),
            _ => scope.to_vec(),
        }
    }

    /// Every place in a value, outer ones first.
    pub fn parts<'a>(&self, shape: ShapeId, value: &'a Value) -> Vec<Part<'a>> {
        let (mut parts, mut next) = (
            vec![Part {
                path: vec![],
                shape,
                value,
                scope: vec![],
            }],
            0,
        );
        while let Some(outer) = parts.get(next) {
            next += 1;
            if outer.value.children().is_empty() {
                continue;
            }
            let outer = outer.clone();
            let scope = self.scope_within(outer.shape, outer.value, &outer.scope);
            let shapes = self.of_children(outer.shape, outer.value, &outer.scope);
            for (position, (value, shape)) in outer.value.children().iter().zip(shapes).enumerate()
            {
                let path = [&outer.path[..], &[position]].concat();
                parts.push(Part {
                    path,
                    shape,
                    value,
                    scope: scope.clone(),
                });
            }
        }
        parts
    }
}

pub(crate) fn parameter<T: Clone>(scope: &[T], position: usize) -> T {
    scope[scope.len() - 1 - position].clone()
}
