//! One function at one type, ready to be run on both sides.

mod validity;

use std::sync::Arc;
use std::time::Instant;

use samewise_ghc::{Codec, Error, Expression, Handle, Job, Limits, Run, Term};
use samewise_term::{Comparison, Outcome, Side, Sided, Type, Value};

use crate::Obstacle;
use crate::decode::Decoder;
use crate::encode::{self, Encoder, apply};
use crate::instantiate::Instantiation;
use crate::library::IO;
use crate::matching::Matcher;
use crate::shape::{Form, Role, Shape, ShapeId, Shapes, Way};
use crate::target::{Assumption, Halt, Host, Target, unless_rejected};

/// An input is a [`Value::Built`] of the shape `input`: the arguments, and then a value for each
/// probed shape, which says how functions and abstract values in the result are read.
pub(crate) struct Harness {
    pub instantiation: Instantiation,
    pub shapes: Shapes,
    pub input: ShapeId,
    pub arity: usize,
    pub result: ShapeId,
    pub instrumented: Option<Sided<Handle>>,
    plain: Option<Sided<Handle>>,
    probed: Vec<ShapeId>,
    /// Each `assume`: its side, its predicate, and how many arguments that takes.
    guards: Vec<(Side, Handle, usize)>,
    boolean: ShapeId,
    string: ShapeId,
    codecs: Arc<[Codec]>,
}

/// How to run some inputs.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub limits: Limits,
    pub deadline: Instant,
}

pub(crate) struct Trial {
    pub input: Value,
    pub runs: Sided<Run>,
    pub outcomes: Sided<Outcome>,
    pub comparison: Comparison,
}

impl Harness {
    /// `None` if GHC does not accept the function at this type.
    pub fn new(
        host: &mut Host,
        target: &Target,
        instantiation: Instantiation,
    ) -> Result<Option<Self>, Halt> {
        let is_higher_rank = |ty: &Type| matches!(ty, Type::Unsupported(_));
        let (mut places, result) = instantiation.types.new.split_function();
        places.push(result);
        if let Some(ty) = places.into_iter().find(|ty| ty.contains(&is_higher_rank)) {
            return Err(Obstacle::CannotGenerate {
                type_name: ty.display(0, &[]),
            }
            .into());
        }
        let link = |host: &mut Host| {
            let handles = Sided::try_from_fn(|side| {
                let name = Expression::Name(target.name[side].clone());
                unless_rejected(host.ghc.resolve(
                    host.loaded[side].unit,
                    &name,
                    &instantiation.types[side],
                ))
            });
            handles.map(Sided::both)
        };
        // Linking can take seconds, so it waits where the type is sure to be accepted.
        let is_guess = target.signature.any(|it| !it.variables.is_empty());
        if is_guess && !target.is_too_large && link(host)?.is_none() {
            return Ok(None);
        }
        let mut matcher = Matcher::new(host);
        let (mut fields, mut rest) = (vec![], instantiation.types.clone());
        while rest.all(|ty| matches!(ty, Type::Function(..))) {
            fields.push(matcher.shape(rest.map(|ty| ty.children()[0].clone()))?);
            rest = rest.map(|ty| ty.children()[1].clone());
        }
        let result = matcher.shape(rest)?;
        let arity = fields.len();
        let boolean = matcher.same_on_both(&Type::named(Type::BOOL, []))?;
        let string = matcher.same_on_both(&Type::string())?;
        let mut shapes = matcher.finish()?;
        let mut probed = vec![];
        for id in shapes.read_from(result) {
            if let Form::Function {
                argument: choice, ..
            }
            | Form::Abstract {
                observers: choice, ..
            } = shapes[id].form
                && shapes.least(choice).is_some()
            {
                probed.push(id);
                fields.push(choice);
            }
        }
        let way = Way {
            name: target.name.clone(),
            fields,
            function: Sided::default(),
            role: Role::Function,
            template: None,
        };
        let input = shapes.add(Shape::new(
            instantiation.types.clone(),
            Form::Choice,
            vec![way],
        ));
        shapes.find_least_values();
        let mut harness = Self {
            guards: guards(host, target, &instantiation.types)?,
            codecs: encode::codecs(&shapes).into(),
            instrumented: None,
            instantiation: instantiation.clone(),
            shapes,
            input,
            arity,
            result,
            plain: None,
            probed,
            boolean,
            string,
        };
        harness.check_runnable(target)?;
        if target.is_too_large {
            return Err(Obstacle::TooLarge.into());
        }
        harness.plain = link(host)?;
        Ok(harness.plain.is_some().then_some(harness))
    }

    fn check_runnable(&self, target: &Target) -> Result<(), Obstacle> {
        let shapes = &self.shapes;
        let tells_something = |id: ShapeId| match shapes[id].form {
            Form::Opaque { .. } | Form::Function { .. } | Form::Abstract { .. } => false,
            Form::Data { .. } => shapes[id].ways.len() != 1 || shapes[id].ways[0].fields.is_empty(),
            _ => true,
        };
        let is_mismatched =
            |&id: &ShapeId| matches!(shapes[id].form, Form::Opaque { mismatched: true });
        if let Some(id) = self.arguments().iter().copied().find(is_mismatched) {
            return Err(mismatch(target, &shapes[id]));
        }
        if !shapes
            .read_from(self.result)
            .into_iter()
            .any(tells_something)
        {
            return Err(self.why_unreadable(target));
        }
        match self
            .arguments()
            .iter()
            .find(|&&id| shapes.least(id).is_none())
        {
            Some(&id) => Err(Obstacle::CannotGenerate {
                type_name: shapes[id].types.new.display(0, &[]),
            }),
            None => Ok(()),
        }
    }

    /// Why some part of the result cannot be looked into.
    pub fn why_unreadable(&self, target: &Target) -> Obstacle {
        let read = self.shapes.read_from(self.result);
        let is_closed = |id: &ShapeId| match self.shapes[*id].form {
            Form::Opaque { .. } => true,
            Form::Abstract { .. } | Form::Function { .. } => !self.probed.contains(id),
            _ => false,
        };
        let id = read.into_iter().find(is_closed).unwrap_or(self.result);
        match &self.shapes[id] {
            shape if shape.types.new.is(IO) => Obstacle::Io,
            shape @ Shape {
                form: Form::Opaque { mismatched: true },
                ..
            } => mismatch(target, shape),
            shape => Obstacle::CannotCompare {
                type_name: shape.types.new.display(0, &[]),
            },
        }
    }

    /// Why an input that was read could not be generated.
    pub fn why_missing(&self, target: &Target, input: &Value) -> Option<Obstacle> {
        let parts = self.shapes.parts(self.input, input);
        Some(
            match &self.shapes[parts.iter().find(|it| *it.value == Value::Missing)?.shape] {
                shape if shape.types.new.is(IO) => Obstacle::Io,
                shape @ Shape {
                    form: Form::Opaque { mismatched: true },
                    ..
                } => mismatch(target, shape),
                shape => Obstacle::CannotGenerate {
                    type_name: shape.types.new.display(0, &[]),
                },
            },
        )
    }

    /// Why no input was valid, if no `assume` is to blame.
    pub fn why_invalid(&self) -> Option<Obstacle> {
        let is_checked = |&id: &ShapeId| {
            matches!(
                self.shapes[id].form,
                Form::Abstract {
                    insides: Some(_),
                    ..
                }
            )
        };
        let id = self.shapes.ids().find(is_checked)?;
        let type_name = self.shapes[id].types.new.display(0, &[]);
        self.guards
            .is_empty()
            .then_some(Obstacle::CannotGenerate { type_name })
    }

    /// Whether it takes no argument, and reading its result misses nothing.
    pub fn is_plain_constant(&self) -> bool {
        let is_read_whole = |id: ShapeId| match self.shapes[id].form {
            Form::Whole(_)
            | Form::Char
            | Form::Float { .. }
            | Form::List(_)
            | Form::Data { .. } => true,
            Form::Container { .. } => self.shapes[id]
                .types
                .new
                .name()
                .is_some_and(|it| ["Text", "ByteString", "Map", "Set"].contains(&it.text())),
            _ => false,
        };
        self.arity == 0
            && self
                .shapes
                .read_from(self.result)
                .into_iter()
                .all(is_read_whole)
    }

    pub fn arguments(&self) -> &[ShapeId] {
        &self.shapes[self.input].ways[0].fields[..self.arity]
    }

    /// What the input holds for a function or abstract shape in the result.
    pub fn probe_for<'a>(&self, probed: ShapeId, input: &'a Value) -> Option<&'a Value> {
        Some(&input.children()[self.arity + self.probed.iter().position(|&it| it == probed)?])
    }

    /// Runs both sides on each input that is valid, until the deadline.
    pub fn run(
        &self,
        host: &mut Host,
        inputs: Vec<Value>,
        instrumented: bool,
        allowance: Allowance,
    ) -> Result<Vec<Trial>, Error> {
        let inputs = self.valid(host, inputs, allowance)?;
        let functions = self
            .instrumented
            .filter(|_| instrumented)
            .or(self.plain)
            .expect("it was linked when it was made");
        let job = |input: &Value, side| {
            let encoder = Encoder {
                shapes: &self.shapes,
                side,
            };
            let choices = self.probed.iter().zip(&input.children()[self.arity..]);
            let probes = choices
                .map(|(&probed, choice)| encoder.probe(probed, choice))
                .collect();
            let call = self.call(side, functions[side], input, self.arity);
            Job(call, encoder.codec_number(self.result), probes)
        };
        let jobs = Vec::from_iter(
            inputs
                .iter()
                .flat_map(|it| Side::BOTH.map(|side| job(it, side))),
        );
        let mut runs = self.execute(host, &jobs, allowance)?.into_iter();
        let trial = |input: Value| {
            let runs = Sided::from_fn(|_| runs.next()).both()?;
            let probes = self.probe_results(&input);
            let outcomes = Sided::from_fn(|side| {
                Decoder {
                    shapes: &self.shapes,
                    side,
                    probes: &probes,
                }
                .outcome(self.result, &runs[side])
            });
            Some(Trial {
                comparison: Comparison::of(outcomes.map(|it| it)),
                input,
                runs,
                outcomes,
            })
        };
        Ok(inputs.into_iter().map_while(trial).collect())
    }

    pub fn read_string(
        &self,
        host: &mut Host,
        string: Handle,
        allowance: Allowance,
    ) -> Result<Option<Outcome>, Error> {
        let job = self.reading(Side::New, Term::Handle(string), self.string);
        let runs = self.execute(host, &[job], allowance)?;
        Ok(runs
            .first()
            .map(|run| self.read(Side::New, self.string, run)))
    }

    fn call(&self, side: Side, function: Handle, input: &Value, arity: usize) -> Term {
        let encoder = Encoder {
            shapes: &self.shapes,
            side,
        };
        let arguments = self.arguments().iter().zip(input.children()).take(arity);
        apply(
            Term::Handle(function),
            arguments.map(|(&id, value)| encoder.term(id, value, &[])),
        )
    }

    fn reading(&self, side: Side, term: Term, id: ShapeId) -> Job {
        Job(
            term,
            Encoder {
                shapes: &self.shapes,
                side,
            }
            .codec_number(id),
            vec![],
        )
    }

    fn read(&self, side: Side, id: ShapeId, run: &Run) -> Outcome {
        Decoder {
            shapes: &self.shapes,
            side,
            probes: &[],
        }
        .outcome(id, run)
    }

    fn execute(
        &self,
        host: &mut Host,
        jobs: &[Job],
        allowance: Allowance,
    ) -> Result<Vec<Run>, Error> {
        host.ghc.run(
            &self.codecs,
            jobs,
            allowance.limits,
            allowance.deadline,
            host.cancel,
        )
    }

    fn probe_results(&self, input: &Value) -> Vec<(ShapeId, ShapeId)> {
        let choices = self.probed.iter().zip(&input.children()[self.arity..]);
        choices
            .map(|(&probed, choice)| (probed, self.probe_result(probed, choice)))
            .collect()
    }

    pub fn probe_result(&self, probed: ShapeId, choice: &Value) -> ShapeId {
        match (&self.shapes[probed].form, choice) {
            (&Form::Abstract { observers, .. }, &Value::Built(way, _)) => {
                let Role::Observer { result, .. } = self.shapes[observers].ways[way].role else {
                    unreachable!("a choice of observers holds observers")
                };
                result
            }
            (&Form::Function { result, .. }, _) => result,
            _ => unreachable!("nothing else is probed"),
        }
    }
}

fn guards(
    host: &mut Host,
    target: &Target,
    types: &Sided<Type>,
) -> Result<Vec<(Side, Handle, usize)>, Halt> {
    let mut resolve = |side: Side,
                       Assumption {
                           predicate, arity, ..
                       }: &Assumption| {
        let arguments = types[side].split_function().0.into_iter().take(*arity);
        let ty = Type::function(arguments.cloned(), Type::named(Type::BOOL, []));
        let predicate = Expression::InModule(predicate.clone());
        match host.ghc.resolve(host.loaded[side].unit, &predicate, &ty) {
            Err(error @ Error::Rejected(_)) => Ok(Err(error.to_string())),
            handle => handle.map(|it| Ok((side, it, *arity))),
        }
    };
    let (mut guards, mut met, mut rejected) = (vec![], vec![], vec![]);
    // The same words may mean something else in the other version, so each side tests its own.
    for assumption in &target.assumptions {
        match resolve(assumption.side, assumption)? {
            Ok(guard) => {
                guards.push(guard);
                met.push(assumption);
            }
            Err(message) => rejected.push((assumption, message)),
        }
    }
    for (assumption, mut message) in rejected {
        // A point-free version has no names for the arguments, so it borrows the other's.
        if let Some(other) = met.iter().find(|it| it.condition == assumption.condition) {
            guards.extend(resolve(assumption.side, other)?);
            continue;
        }
        // GHC breaks the line before a long name, such as one that carries a refusal.
        if !assumption.predicate.contains(' ') {
            message = Vec::from_iter(message.split_whitespace()).join(" ");
        }
        let condition = assumption.condition.clone();
        return Err(Obstacle::BadAssumption { condition, message }.into());
    }
    Ok(guards)
}

/// Names the part that changed where the signatures read the same.
fn mismatch(target: &Target, shape: &Shape) -> Obstacle {
    let signatures = target.signature.map(|signature| signature.display());
    let parts = shape.types.map(|ty| ty.display(0, &[]));
    match if signatures.old == signatures.new {
        parts
    } else {
        signatures
    } {
        Sided { old, new } if old == new => Obstacle::DefinitionsDiffer { type_name: new },
        Sided { old, new } => Obstacle::TypesDiffer { old, new },
    }
}
