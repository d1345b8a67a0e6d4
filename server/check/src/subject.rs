//! The things in a module that get a verdict: functions, operators and instance methods.

use std::collections::HashSet;

use samewise_syntax::Definition;
use samewise_term::{Instance, Name, Program, Reference, Side, Sided, Signature, Type};

use crate::Place;
use crate::load::Compiled;

/// A derived instance stands or falls with these methods.
const TELLING_METHODS: [&str; 9] = [
    "GHC.Classes ==",
    "GHC.Classes compare",
    "GHC.Show show",
    "GHC.Enum fromEnum",
    "GHC.Enum minBound",
    "GHC.Enum maxBound",
    "Data.Foldable toList",
    "GHC.Base fmap",
    "GHC.Read readsPrec",
];

/// What GHC calls the code of a default method, and of a pattern synonym's two directions.
const INDIRECT_PREFIXES: [&str; 3] = ["$dm", "$m", "$b"];

pub(crate) struct Subject<'a> {
    /// Pairs it with its other version.
    pub key: String,
    /// For a method, the class applied to its types.
    instance: Option<&'a Type>,
    pub label: String,
    pub name: &'a Name,
    pub code: Reference,
    pub signature: Option<&'a Signature>,
    pub origin: Origin,
    pub exported: bool,
    line: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    Written,
    /// Nobody edited it, so it is worth a mention only if it differs, or its types no longer match.
    Derived,
    /// A library's default for a method, which follows from the written ones.
    Implied,
    /// Has no name that a call could use.
    Indirect,
}

pub(crate) fn subjects(compiled: &Compiled) -> Vec<Subject<'_>> {
    let (loaded, program) = (&compiled.loaded, &compiled.loaded.program);
    let functions = loaded
        .functions(&loaded.module)
        .into_iter()
        .filter(|it| !it.function.is_selector);
    let mut subjects = Vec::from_iter(functions.map(|it| Subject {
        key: it.name.text().into(),
        instance: None,
        label: it.name.text().into(),
        name: it.name,
        code: it.name.clone().into(),
        signature: Some(&it.function.signature),
        origin: Origin::Written,
        exported: it.exported,
        line: it.function.line,
    }));
    for module in program
        .modules()
        .filter(|module| module.name == loaded.module)
    {
        for instance in &module.instances {
            for (name, signature) in &instance.methods {
                let code = Reference {
                    name: instance.dictionary.clone(),
                    method: Some(name.clone()),
                };
                subjects.push(Subject {
                    key: format!("{} {}", instance.head.display(0, &[]), name.text()),
                    instance: Some(&instance.head),
                    label: method_label(instance, name),
                    origin: origin(instance, &code),
                    signature: Some(signature),
                    line: instance.line,
                    exported: true,
                    name,
                    code,
                });
            }
        }
        for name in module
            .bindings
            .iter()
            .map(|it| &it.name)
            .filter(|it| !it.is_generated())
        {
            let label = INDIRECT_PREFIXES
                .iter()
                .find_map(|prefix| name.text().strip_prefix(prefix));
            subjects.extend(label.map(|label| Subject {
                key: name.text().into(),
                instance: None,
                label: label.into(),
                name,
                code: name.clone().into(),
                signature: None,
                origin: Origin::Indirect,
                exported: true,
                line: 1,
            }));
        }
    }
    subjects
}

/// Instances pair up by short names, so that a type may move. That will not do for two `Text`s.
pub(crate) fn tell_namesakes_apart(all: &mut Sided<Vec<Subject>>, programs: Sided<&Program>) {
    let mut shared = HashSet::new();
    for side in Side::BOTH {
        let mut seen = HashSet::new();
        shared.extend(
            all[side]
                .iter()
                .map(|it| it.key.clone())
                .filter(|it| !seen.insert(it.clone())),
        );
    }
    for side in Side::BOTH {
        for subject in all[side].iter_mut().filter(|it| shared.contains(&it.key)) {
            subject.key += &format!(
                "{:?}",
                subject.instance.map(|it| programs[side].unqualified(it))
            );
        }
    }
}

pub(crate) fn method_label(instance: &Instance, method: &Name) -> String {
    let types = instance
        .head
        .children()
        .into_iter()
        .map(|ty| format!(" @{}", ty.display(2, &[])));
    format!("{}{}", method.text(), types.collect::<String>())
}

fn origin(instance: &Instance, code: &Reference) -> Origin {
    if instance.derived {
        let is_telling = code
            .method
            .as_ref()
            .is_some_and(|it| TELLING_METHODS.contains(&it.as_str()));
        return if is_telling {
            Origin::Derived
        } else {
            Origin::Implied
        };
    }
    match &code.method {
        Some(method) if instance.inherited.contains(method) => Origin::Implied,
        _ => Origin::Written,
    }
}

impl<'a> Subject<'a> {
    pub fn reexported(name: &'a Name, signature: Option<&'a Signature>) -> Self {
        Self {
            key: name.text().into(),
            instance: None,
            label: name.text().into(),
            name,
            code: name.clone().into(),
            signature,
            origin: Origin::Written,
            exported: true,
            line: 1,
        }
    }

    /// `wanted` may leave out an instance's type, and may bracket an operator.
    pub fn answers_to(&self, wanted: &str) -> bool {
        let bare = wanted
            .strip_prefix('(')
            .and_then(|it| it.strip_suffix(')'))
            .unwrap_or(wanted);
        self.label == wanted || self.name.text() == bare
    }

    pub fn definition(&self, compiled: &Compiled, conditions: &[String]) -> Option<Definition> {
        match self.code.method {
            Some(_) => compiled
                .syntax
                .method(self.line, self.name.text(), conditions),
            None => compiled.syntax.definition(&self.label, conditions),
        }
    }

    pub fn equation_lines(&self, compiled: &Compiled) -> Option<(usize, usize)> {
        let (first, last) = self.definition(compiled, &[])?.equations;
        let expanded = &compiled.plain.expanded;
        Some((expanded.origin(first), expanded.origin(last)))
    }

    /// Falls back on GHC's line for what no equation spells out, such as a derived method.
    pub fn place(&self, compiled: &Compiled) -> Place {
        match self.definition(compiled, &[]) {
            Some(Definition { place, .. }) => Place {
                line: compiled.plain.expanded.origin(place.line),
                start: place.start,
                end: place.end,
            },
            None => {
                let text = compiled
                    .syntax
                    .text()
                    .lines()
                    .nth(self.line - 1)
                    .unwrap_or("");
                Place {
                    line: compiled.plain.expanded.origin(self.line),
                    start: text.len() - text.trim_start().len(),
                    end: text.len(),
                }
            }
        }
    }
}
