//! Terms as Haskell source, with no dictionaries, for explanations.

use samewise_term::Side;

use crate::induction::{Lemma, Measure};
use crate::rules::Step;
use crate::sorts::{Former, Typing};
use crate::statement::Statement;
use crate::store::{Body, ConstructorId, Function, FunctionId, Head, Kind, Term};
use crate::world::{FAILURE, World};

const DEEPEST: usize = 7;
/// A lambda or a `case` that would be longer is cut short.
const LONGEST_BODY: usize = 70;
const LONGEST_LIST: usize = 24;
/// By [`Flavour`].
const NAMES: [[&str; 3]; 4] = [
    ["xs", "ys", "zs"],
    ["f", "g", "h"],
    ["n", "m", "k"],
    ["x", "y", "z"],
];
const BOUND_NAMES: [&str; 5] = ["a", "b", "c", "d", "e"];

#[derive(Clone, Copy)]
pub(crate) enum Flavour {
    List,
    Function,
    Number,
    Other,
}

/// Names variables after their sorts.
#[derive(Clone, Default)]
pub(crate) struct Namer([usize; NAMES.len()]);

impl Namer {
    /// `suffix` is for each later round through the names.
    pub fn next(&mut self, flavour: Flavour, suffix: fn(usize) -> String) -> String {
        let (names, count) = (NAMES[flavour as usize], &mut self.0[flavour as usize]);
        let (round, name) = (*count / names.len(), names[*count % names.len()]);
        *count += 1;
        name.to_owned()
            + &if round > 0 {
                suffix(round)
            } else {
                String::new()
            }
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Lambda,
    Comparison,
    Operator,
    Application,
    Atom,
}

#[derive(Clone)]
struct Source(String, Binding);

struct Printer<'w, 'a> {
    world: &'w World<'a>,
    /// The variables met so far, to tell apart those that share a name.
    met: Vec<usize>,
    /// How many lambdas' and patterns' variables are in scope.
    bound: usize,
    depth: usize,
}

impl World<'_> {
    pub fn show(&self, term: Term) -> String {
        Printer::new(self).source(term, &[]).0
    }

    /// `None` unless both versions have a function of its name.
    pub fn version_of(&self, Function { name, side, .. }: &Function) -> Option<Side> {
        let is_namesake = |it: &Function| it.name == *name && it.side.is_some() && it.side != *side;
        side.filter(|_| self.store.functions.iter().any(is_namesake))
    }

    /// With what its induction is on, as a comment.
    pub fn show_lemma(
        &mut self,
        Lemma {
            statement,
            derivation,
        }: &Lemma,
    ) -> String {
        let (shown, names) = (self.show_statement(statement), self.names(statement));
        let Some(&(Step::Induct(measure), _)) = derivation.0.as_deref() else {
            return shown;
        };
        let (Measure::Structure(term) | Measure::Number(term, _)) = measure;
        let term = self.store.substitute_variables(term, &names);
        let variables = self
            .store
            .free_variables(&[term])
            .into_iter()
            .map(|it| self.show(it));
        format!(
            "{shown}  -- by induction on {}",
            Vec::from_iter(variables).join(" and ")
        )
    }

    /// Variables that the search made up are named after their sorts.
    fn names(&mut self, statement: &Statement) -> Vec<(Term, Term)> {
        let mut typing = Typing::of(self, &statement.equations());
        let (cons, mut values, mut namer) = (self.built_in(":"), vec![], Namer::default());
        for variable in self.store.free_variables(&statement.terms()) {
            let sort = typing.sort(self, variable);
            let flavour = match typing.former(sort) {
                _ if self.store.next_number(&[variable]) == 0 => continue,
                Some((Former::Data(id), _))
                    if self.store.constructors[id].family.contains(&cons) =>
                {
                    Flavour::List
                }
                Some((Former::Function, _)) => Flavour::Function,
                Some((Former::Number, _)) => Flavour::Number,
                _ => Flavour::Other,
            };
            let name = namer.next(flavour, |round| "'".repeat(round));
            values.push((variable, self.store.fresh(Kind::Any, &name)));
        }
        values
    }

    pub fn show_statement(&mut self, statement: &Statement) -> String {
        let names = self.names(statement);
        let equations = statement.at(&mut self.store, &names).equations();
        let truths = Vec::from_iter(equations.iter().map(|it| self.as_boolean(it[1])));
        let mut printer = Printer::new(self);
        let mut shown = equations.into_iter().zip(truths).map(|(equation, truth)| {
            let [left, right] = equation.map(|it| printer.source(it, &[]));
            match truth {
                _ if left.0 == right.0 => format!(
                    "{0} == {0}  -- but for a part that is not shown",
                    left.within(Binding::Operator)
                ),
                Some(true) if left.1 > Binding::Lambda && left.0 != "False" => left.0,
                Some(false) if left.0 != "True" => format!("not {}", left.within(Binding::Atom)),
                _ => format!(
                    "{} == {}",
                    left.within(Binding::Operator),
                    right.within(Binding::Operator)
                ),
            }
        });
        let (equation, facts) = (shown.next().unwrap_or_default(), Vec::from_iter(shown));
        match facts.is_empty() {
            true => equation,
            false => format!("{} ==> {equation}", facts.join(" && ")),
        }
    }
}

impl Source {
    fn atom(text: impl Into<String>) -> Self {
        Self(text.into(), Binding::Atom)
    }

    fn within(&self, binding: Binding) -> String {
        if self.1 < binding {
            format!("({})", self.0)
        } else {
            self.0.clone()
        }
    }

    fn applied(self, arguments: &[Source]) -> Self {
        let operator = self
            .0
            .strip_prefix('(')
            .and_then(|it| it.strip_suffix(')'))
            .filter(|_| self.1 == Binding::Atom);
        match (operator, arguments) {
            (_, []) => self,
            (Some(commas), _) if commas == ",".repeat(arguments.len() - 1) => Self::atom(format!(
                "({})",
                Vec::from_iter(arguments.iter().map(|it| &*it.0)).join(", ")
            )),
            (Some(operator), [left, right]) => {
                let [left, right] = [left, right].map(|it| it.within(Binding::Application));
                let is_loose = ["==", "/=", "<", "<=", ">", ">=", "&&", "||", "$"]
                    .iter()
                    .any(|it| operator.starts_with(it) && !operator.starts_with("<>"));
                Self(
                    format!("{left} {operator} {right}"),
                    if is_loose {
                        Binding::Comparison
                    } else {
                        Binding::Operator
                    },
                )
            }
            _ => {
                let arguments = Vec::from_iter(arguments.iter().map(|it| it.within(Binding::Atom)));
                Self(
                    format!(
                        "{} {}",
                        self.within(Binding::Application),
                        arguments.join(" ")
                    ),
                    Binding::Application,
                )
            }
        }
    }

    fn named(name: &str) -> Self {
        let is_word = name.starts_with(|c: char| c.is_alphanumeric() || "_([".contains(c));
        Self::atom(if is_word {
            name.into()
        } else {
            format!("({name})")
        })
    }
}

impl<'w, 'a> Printer<'w, 'a> {
    fn new(world: &'w World<'a>) -> Self {
        Self {
            world,
            met: vec![],
            bound: 0,
            depth: 0,
        }
    }

    fn source(&mut self, term: Term, parameters: &[Source]) -> Source {
        if self.depth > DEEPEST {
            return Source::atom("…");
        }
        self.depth += 1;
        let source = self
            .list(term, parameters)
            .unwrap_or_else(|| self.call(term, parameters));
        self.depth -= 1;
        source
    }

    /// One that ends in `[]`.
    fn list(&mut self, mut term: Term, parameters: &[Source]) -> Option<Source> {
        let (store, mut items) = (&self.world.store, vec![]);
        let is = |term, text: &str| store.constructor(term).is_some_and(|it| *it.text == *text);
        while let (true, &[item, rest]) = (is(term, ":"), store.arguments(term)) {
            items.push(item);
            term = rest;
        }
        (is(term, "[]") && !items.is_empty()).then_some(())?;
        let more = if items.len() > LONGEST_LIST {
            "…"
        } else {
            ""
        };
        items.truncate(LONGEST_LIST);
        let text = items
            .iter()
            .map(|&it| self.character(it))
            .collect::<Option<String>>();
        Some(Source::atom(match text {
            Some(text) => format!("{:?}", text + more),
            None => format!(
                "[{}{more}]",
                Vec::from_iter(items.into_iter().map(|it| self.source(it, parameters).0))
                    .join(", ")
            ),
        }))
    }

    fn character(&self, term: Term) -> Option<char> {
        let Head::Whole(code) = *self.world.store.head(term) else {
            return None;
        };
        let character = char::from_u32(code.try_into().ok()?)?;
        (self.world.is_character.get(&term) == Some(&true) && character.is_ascii())
            .then_some(character)
    }

    fn call(&mut self, term: Term, parameters: &[Source]) -> Source {
        let store = &self.world.store;
        let arguments =
            store
                .arguments(term)
                .iter()
                .map(|&it| match store.is_dictionary(store.head(it)) {
                    true => Source::atom(""),
                    false => self.source(it, parameters),
                });
        let mut arguments = Vec::from_iter(arguments);
        let function = match store.head(term) {
            &Head::Variable(id) => self.variable(id),
            &Head::Parameter(position) => parameters
                .get(position)
                .cloned()
                .unwrap_or(Source::atom("_")),
            &Head::Function(id) => match &store.functions[id].name {
                Some(name) => {
                    arguments.drain(..store.functions[id].captured.min(arguments.len()));
                    self.function(name, &store.functions[id])
                }
                None => {
                    let rest = arguments.split_off(store.functions[id].arity.min(arguments.len()));
                    self.anonymous(id, std::mem::replace(&mut arguments, rest))
                }
            },
            &Head::Constructor(id) => Source::named(&store.constructors[id].text),
            Head::Whole(number) => match self.character(term) {
                Some(character) => Source::atom(format!("{character:?}")),
                None => Source(
                    number.to_string(),
                    if *number < 0 {
                        Binding::Lambda
                    } else {
                        Binding::Atom
                    },
                ),
            },
            &Head::Float(bits) => {
                let number = f64::from_bits(bits);
                Source(
                    format!("{number:?}"),
                    if number.is_sign_negative() {
                        Binding::Lambda
                    } else {
                        Binding::Atom
                    },
                )
            }
            Head::Primitive(operation, _) => Source::named(operation.name()),
            Head::Unknown(name) if name.module() == FAILURE => Source::atom("undefined"),
            // A library's dictionary, or a superclass of one.
            Head::Unknown(name) | Head::Method(name)
                if ["$f", "$p"].iter().any(|it| name.text().starts_with(it)) =>
            {
                return Source::atom("");
            }
            Head::Unknown(name) | Head::Method(name) | Head::Instance(name) => {
                Source::named(name.text().trim_start_matches("$dm"))
            }
            head if *head == Head::rank() => {
                return arguments.pop().unwrap_or(Source::atom("_"));
            }
            Head::Bottom => Source::atom("undefined"),
            _ => return Source::atom("…"),
        };
        arguments.retain(|it| !it.0.is_empty());
        function.applied(&arguments)
    }

    fn function(&self, name: &str, function: &Function) -> Source {
        // The desugarer's name for the loop of a comprehension.
        let bare = Source::named(if name == "ds" { "comprehension" } else { name });
        let qualifier = match self.world.version_of(function) {
            Some(Side::Old) => "Old.",
            Some(Side::New) => "New.",
            None => return bare,
        };
        match bare.0.strip_prefix('(') {
            Some(rest) => Source::atom(format!("({qualifier}{rest}")),
            None => Source::atom(format!("{qualifier}{name}")),
        }
    }

    fn variable(&mut self, id: usize) -> Source {
        if !self.met.contains(&id) {
            self.met.push(id);
        }
        let name = |id: usize| &self.world.store.variables[id].1;
        let earlier = self.met.iter().take_while(|&&it| it != id);
        Source::atom(format!(
            "{}{}",
            name(id),
            "'".repeat(earlier.filter(|&&it| name(it) == name(id)).count())
        ))
    }

    fn bind(&mut self, count: usize) -> Vec<Source> {
        self.bound += count;
        let name = |at: usize| {
            format!(
                "{}{}",
                BOUND_NAMES[at % BOUND_NAMES.len()],
                1 + at / BOUND_NAMES.len()
            )
        };
        (self.bound - count..self.bound)
            .map(|at| Source::atom(name(at)))
            .collect()
    }

    fn anonymous(&mut self, id: FunctionId, mut parameters: Vec<Source>) -> Source {
        let (function, outer) = (&self.world.store.functions[id], self.bound);
        let own = self.bind(function.arity - parameters.len());
        parameters.extend(own.clone());
        let body = match &function.body {
            &Body::Term(body) => self.source(body, &parameters),
            Body::Case(cases, otherwise) => self.case(cases, *otherwise, &parameters),
            Body::Opaque => Source::atom("…"),
        };
        self.bound = outer;
        let text = if body.0.len() > LONGEST_BODY {
            "…"
        } else {
            &body.0
        };
        match Vec::from_iter(own.iter().map(|it| &*it.0)).join(" ") {
            names if names.is_empty() => body,
            names => Source(format!("\\{names} -> {text}"), Binding::Lambda),
        }
    }

    fn case(
        &mut self,
        cases: &[(ConstructorId, Term)],
        otherwise: Option<Term>,
        parameters: &[Source],
    ) -> Source {
        let (constructors, subject) = (
            &self.world.store.constructors,
            &parameters[parameters.len() - 1],
        );
        let mut alternatives = vec![];
        for &(id, body) in cases {
            let fields = self.bind(constructors[id].strict.len());
            let pattern = Source::named(&constructors[id].text).applied(&fields).0;
            alternatives.push((pattern, self.source(body, &[parameters, &fields].concat())));
        }
        alternatives.extend(otherwise.map(|it| ("_".into(), self.source(it, parameters))));
        let is_long = alternatives.iter().map(|it| it.1.0.len()).sum::<usize>() > LONGEST_BODY;
        let text = match &alternatives[..] {
            [(_, body)] if cases.is_empty() => {
                return Source::atom("seq").applied(&[subject.clone(), body.clone()]);
            }
            _ if is_long => format!("case {} of …", subject.0),
            [(first, no), (_, yes)] if first == "False" => {
                format!("if {} then {} else {}", subject.0, yes.0, no.0)
            }
            _ => {
                let alternatives = Vec::from_iter(
                    alternatives
                        .iter()
                        .map(|(pattern, body)| format!("{pattern} -> {}", body.0)),
                );
                format!("case {} of {{ {} }}", subject.0, alternatives.join("; "))
            }
        };
        Source(text, Binding::Lambda)
    }
}
