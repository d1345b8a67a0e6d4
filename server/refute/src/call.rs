//! The expression that shows a difference. Where `show` would hide it, never finish or not
//! compile, the call is narrowed to the part of the result that matters.

use samewise_ghc::Error;
use samewise_term::{Observed, Side, Sided, Step, Type, Value};

use crate::harness::{Harness, Trial};
use crate::known::Known;
use crate::print::{Code, Printer};
use crate::shape::{Form, Role, ShapeId};
use crate::target::{EITHER, Target};
use crate::template::Template;

/// How much a call spells out.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Style {
    /// Annotates only what GHCi's defaults would get wrong.
    Brief,
    /// Gives the function's whole type.
    Typed,
    /// Also narrows the result all the way, so that it needs no `Show` instance.
    Narrow,
}

/// What a call must bring out.
pub(crate) struct Focus<'a> {
    pub path: &'a [Step],
    /// Whether these parts of the two results can be shown as they are.
    pub suffices: &'a dyn Fn(Sided<&Observed>) -> bool,
}

pub(crate) struct Caller<'a, 'b, 'c> {
    pub printer: &'a mut Printer<'b, 'c>,
    pub harness: &'a Harness,
    pub trial: &'a Trial,
    pub style: Style,
}

type Printed = Result<Code, Error>;

impl Caller<'_, '_, '_> {
    pub fn write(&mut self, target: &Target, focus: &Focus) -> Result<String, Error> {
        let call = self.application(target)?;
        let results = self.trial.outcomes.map(|outcome| &outcome.value);
        Ok(self.narrow(call, self.harness.result, results, focus)?.text)
    }

    pub fn application(&mut self, target: &Target) -> Printed {
        let Harness {
            shapes,
            instantiation,
            result,
            ..
        } = self.harness;
        let mut arguments = vec![];
        let values = &self.trial.input.children()[..self.harness.arity];
        for (position, (&id, value)) in self.harness.arguments().iter().zip(values).enumerate() {
            let code = self.printer.value(id, value)?;
            let is_ambiguous =
                self.style == Style::Brief && instantiation.ambiguous.contains(&position);
            arguments.push(if is_ambiguous {
                self.printer.annotate(&code, &shapes[id].types.new)?
            } else {
                code
            });
        }
        // Without a constructor to go by, GHCi's defaults could pick another instance.
        let is_vague_method = target.code.new.method.is_some()
            && !values.iter().any(|value| matches!(value, Value::Built(..)));
        if self.style != Style::Brief || is_vague_method {
            let function = self.call_of(target, vec![])?;
            return Ok(self
                .printer
                .annotate(&function, &instantiation.types.new)?
                .apply(arguments));
        }
        let call = self.call_of(target, arguments)?;
        match instantiation
            .ambiguous
            .iter()
            .any(|&position| position >= values.len())
        {
            true => self.printer.annotate(&call, &shapes[*result].types.new),
            false => Ok(call),
        }
    }

    fn call_of(&mut self, target: &Target, arguments: Vec<Code>) -> Printed {
        match target.is_comparison {
            true => Ok(Code::atom(EITHER).apply(arguments)),
            false => self.printer.call(&target.name, arguments),
        }
    }

    fn can_show(&self, id: ShapeId) -> bool {
        let shapes = &self.harness.shapes;
        match shapes[id].form {
            Form::Whole(_) | Form::Char | Form::Float { .. } => true,
            _ => self.style != Style::Narrow && shapes.is_shown_faithfully(id),
        }
    }

    fn narrow(
        &mut self,
        code: Code,
        id: ShapeId,
        parts: Sided<&Observed>,
        focus: &Focus,
    ) -> Printed {
        let shapes = &self.harness.shapes;
        let is_leaf = matches!(
            shapes[id].form,
            Form::Whole(_) | Form::Char | Form::Float { .. }
        );
        if is_leaf || (self.can_show(id) && (focus.suffices)(parts)) {
            return Ok(code);
        }
        if let Form::Container { kind, content, .. } = shapes[id].form {
            let Some(view) = kind.and_then(Known::view) else {
                return Ok(code);
            };
            let code = self.printer.template(view, &[code])?;
            return self.narrow(code, content, parts, focus);
        }
        // The path is into the sorted list, and Haskell's order may be another.
        let code = match shapes[id].form {
            Form::List(_) if shapes[id].is_unordered && self.can_show(id) => return Ok(code),
            Form::List(element) if shapes[id].is_unordered => {
                let is_keyed = shapes[element].types.new.is(Type::PAIR);
                let text = ["#sort _1", "#sortOn fst _1"][usize::from(is_keyed)];
                let module = "Data.List";
                self.printer.template(Template { module, text }, &[code])?
            }
            _ => code,
        };
        let Some((&step, path)) = focus.path.split_first() else {
            return self.outermost(code, id, parts);
        };
        let (code, inner) = match (&shapes[id].form, step) {
            (&Form::List(element), Step::Element(at) | Step::Tail(at)) => {
                let prefix = self.printer.library(
                    "Prelude take",
                    vec![Code::atom((at + 1).to_string()), code.clone()],
                )?;
                if self.can_show(id)
                    && (focus.suffices)(parts.map(|it| take(at + 1, it)).map(|it| it))
                {
                    return Ok(prefix);
                }
                if step == Step::Tail(at) {
                    return self.printer.library("Prelude length", vec![prefix]);
                }
                (
                    self.printer
                        .library("Prelude !!", vec![code, Code::atom(at.to_string())])?,
                    element,
                )
            }
            (Form::Data { .. }, Step::Field(at)) => {
                let way = constructors(parts)
                    .next()
                    .expect("a path leads through constructors");
                (
                    self.field(code, id, way, at)?,
                    shapes[id].ways[way].fields[at],
                )
            }
            _ => self.probe(code, id)?,
        };
        self.narrow(
            code,
            inner,
            parts.map(|it| it.at(step)),
            &Focus { path, ..*focus },
        )
    }

    fn field(&mut self, code: Code, id: ShapeId, way: usize, at: usize) -> Printed {
        let way = &self.harness.shapes[id].ways[way];
        if way.name.new.is_tuple() && way.fields.len() == 2 {
            return self
                .printer
                .library(["Prelude fst", "Prelude snd"][at], vec![code]);
        }
        if let Some(mut selectors) = self.printer.selectors(way)? {
            return Ok(selectors.swap_remove(at).apply([code]));
        }
        // Transformers are mostly imported without their selectors, but GHCi can reach those.
        let constructor = &way.name.new;
        if constructor.module().starts_with("Control.Monad.Trans.") {
            let key = format!("{} run{}", constructor.module(), constructor.text());
            return self.printer.library(&key, vec![code]);
        }
        let fields = (0..way.fields.len()).map(|it| Code::atom(if it == at { "x" } else { "_" }));
        let pattern = self.printer.constructor(way, fields.collect())?.text;
        Ok(Code::loose(format!(
            "case {} of {{ {pattern} -> x }}",
            code.text
        )))
    }

    fn probe(&mut self, code: Code, id: ShapeId) -> Result<(Code, ShapeId), Error> {
        let shapes = &self.harness.shapes;
        let choice = self
            .harness
            .probe_for(id, &self.trial.input)
            .expect("a path leads through probes");
        let code = match (&shapes[id].form, choice) {
            (&Form::Abstract { observers, .. }, Value::Built(way, values)) => {
                let way = &shapes[observers].ways[*way];
                let arguments = way
                    .fields
                    .iter()
                    .zip(values)
                    .map(|(&id, value)| self.printer.value(id, value));
                let mut arguments = arguments.collect::<Result<Vec<_>, _>>()?;
                let Role::Observer { hole, .. } = way.role else {
                    unreachable!("it is an observer")
                };
                arguments.insert(hole, code);
                self.printer.way(way, arguments)?
            }
            (&Form::Function { argument, .. }, _) => {
                code.apply([self.printer.value(argument, choice)?])
            }
            _ => unreachable!("nothing else is probed"),
        };
        Ok((code, self.harness.probe_result(id, choice)))
    }

    /// Names the constructor that a value has, or at least shows whether it has one.
    fn outermost(&mut self, code: Code, id: ShapeId, parts: Sided<&Observed>) -> Printed {
        let shape = &self.harness.shapes[id];
        let is_data = matches!(shape.form, Form::Data { .. });
        let mut alternatives = vec![];
        for way in constructors(parts)
            .filter(|_| is_data)
            .map(|way| &shape.ways[way])
        {
            if way.function.all(Option::is_some) && !way.name.new.is_tuple() {
                let pattern = self.printer.call(&way.name, vec![])?.text;
                let fields = if way.fields.is_empty() { "" } else { " {}" };
                let name = way.name.new.text().replace('\\', "\\\\");
                alternatives.push(format!("{pattern}{fields} -> \"{name}\""));
            }
        }
        alternatives.dedup();
        if alternatives.is_empty() {
            return self
                .printer
                .library("Prelude seq", vec![code, Code::atom("()")]);
        }
        if alternatives.len() == 1 && shape.ways.len() > 1 {
            alternatives.push("_ -> \"another\"".into());
        }
        Ok(Code::loose(format!(
            "case {} of {{ {} }}",
            code.text,
            alternatives.join("; ")
        )))
    }
}

fn constructors(parts: Sided<&Observed>) -> impl Iterator<Item = usize> {
    Side::BOTH
        .into_iter()
        .filter_map(move |side| match parts[side] {
            Observed::Node(way, _) => Some(*way),
            _ => None,
        })
}

fn take(count: usize, list: &Observed) -> Observed {
    match list {
        Observed::List(items, _) if items.len() >= count => {
            Observed::List(items[..count].to_vec(), Observed::NIL.into())
        }
        other => other.clone(),
    }
}
