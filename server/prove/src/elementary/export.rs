//! From plain terms to the expressions, definitions and statements of a theory.

use samewise_term::{Side, Type};

use super::metric;
use super::names::{Names, Scope, flavour, function_stem};
use super::theory::{
    Alternative, DataType, Definition, Expr, Inexpressible, Operator, Proposition,
};
use super::types::Types;
use crate::number::Operation;
use crate::show::{Flavour, Namer};
use crate::sorts::Typing;
use crate::statement::Statement;
use crate::store::{Body, ConstructorId, FunctionId, Head, Kind, Term};
use crate::world::World;

/// Shared terms are written out each time.
const MOST_NODES: usize = 30_000;

pub(super) struct Exporter<'w, 'a> {
    pub world: &'w mut World<'a>,
    /// Names the variables of the definition or proposition at hand.
    pub namer: Namer,
    types: Types,
    names: Names,
    /// In the order in which they were met. Those from `written` on have no definition yet.
    functions: Vec<(FunctionId, String)>,
    written: usize,
    nodes_left: usize,
    /// A statement cannot hold a `case`, and calls a function instead.
    may_hold_cases: bool,
    /// What the definition at hand only forces, which is not written out.
    forced: Vec<Expr>,
}

impl<'w, 'a> Exporter<'w, 'a> {
    pub fn new(world: &'w mut World<'a>) -> Self {
        Self {
            world,
            namer: Namer::default(),
            types: Types::default(),
            names: Names::default(),
            functions: vec![],
            written: 0,
            nodes_left: MOST_NODES,
            may_hold_cases: false,
            forced: vec![],
        }
    }

    pub fn data_types(self) -> Vec<DataType> {
        self.types.into_declarations()
    }

    /// Parameters that are functions come first, so that the last can carry the facts.
    pub fn proposition(
        &mut self,
        name: &str,
        statement: &Statement,
    ) -> Result<(Proposition, Scope), Inexpressible> {
        let mut typing = Typing::of(self.world, &statement.equations());
        let mut variables = self.world.store.free_variables(&statement.terms());
        variables.sort_by_cached_key(|&it| {
            let sort = typing.sort(self.world, it);
            !typing.is_function(sort)
        });
        let sorts = Vec::from_iter(variables.iter().map(|&it| typing.sort(self.world, it)));
        let types = self.types.of(&self.world.store, &typing, &sorts)?;
        let (parameters, scope) = self.parameters(&variables, types);
        let mut equations = vec![];
        for [left, right] in statement.equations() {
            equations.push([self.expr(left, &scope)?, self.expr(right, &scope)?]);
        }
        let proposition = Proposition {
            name: name.into(),
            parameters,
            sides: equations.remove(0),
            facts: equations,
            metric: None,
        };
        Ok((proposition, scope))
    }

    /// For people to read, so it needs no further definitions.
    pub fn sketch(&mut self, statement: &Statement) -> Option<Proposition> {
        self.may_hold_cases = true;
        Some(self.proposition("goal", statement).ok()?.0)
    }

    /// Of the functions that were met since the last call, and of those that they use.
    pub fn definitions(&mut self) -> Result<Vec<Definition>, Inexpressible> {
        let mut definitions = vec![];
        self.may_hold_cases = true;
        while let Some((id, name)) = self.functions.get(self.written).cloned() {
            definitions.push(self.definition(id, name)?);
            self.written += 1;
        }
        self.may_hold_cases = false;
        Ok(definitions)
    }

    fn parameters(&mut self, variables: &[Term], types: Vec<Type>) -> (Vec<(String, Type)>, Scope) {
        let mut scope = Scope::default();
        self.namer = Namer::default();
        let typed = variables.iter().zip(types);
        let named = typed.map(|(&it, ty)| (scope.bind(&mut self.namer, it, flavour(&ty)), ty));
        (named.collect(), scope)
    }

    fn definition(&mut self, id: FunctionId, name: String) -> Result<Definition, Inexpressible> {
        let function = self.world.store.functions[id].clone();
        let variables = self.fresh(function.arity);
        let call = self.world.store.make(Head::Function(id), &variables);
        let mut typing = Typing::default();
        let all = variables.iter().chain([&call]);
        let sorts = Vec::from_iter(all.map(|&it| typing.sort(self.world, it)));
        typing.has_clash |= self.world.ill_sorted.contains(&id);
        let mut types = self.types.of(&self.world.store, &typing, &sorts)?;
        let result = types.pop().expect("the call has a type");
        let (parameters, scope) = self.parameters(&variables, types);
        let body = match function.body {
            Body::Term(body) => self.world.store.instantiate(body, &variables),
            _ => call,
        };
        self.forced.clear();
        let mut definition = Definition {
            body: self.expr(body, &scope)?,
            name,
            parameters,
            result,
            metric: None,
            is_natural: self.world.is_length(call),
        };
        let cycle = self.world.store.cycle(id);
        if let Some(own) = function.name.filter(|_| !cycle.is_empty()) {
            let store = &self.world.store;
            let is_alone = (cycle.iter()).all(|&it| it == id || store.functions[it].name.is_none());
            if !(is_alone && self.world.terminates(&cycle)) {
                // The checker would not see such a call, so a metric would not cover it.
                let hides_call = self.forced.iter().any(|it| it.calls(&definition.name));
                let found = metric::of(&definition).filter(|_| is_alone && !hides_call);
                definition.metric = Some(found.ok_or(Inexpressible::Endless(own.to_string()))?);
            }
        }
        Ok(definition)
    }

    pub fn exprs(&mut self, terms: &[Term], scope: &Scope) -> Result<Vec<Expr>, Inexpressible> {
        terms.iter().map(|&it| self.expr(it, scope)).collect()
    }

    pub fn spend(&mut self, nodes: usize) -> Result<(), Inexpressible> {
        self.nodes_left = (self.nodes_left.checked_sub(nodes)).ok_or(Inexpressible::TooLarge)?;
        Ok(())
    }

    pub fn expr(&mut self, term: Term, scope: &Scope) -> Result<Expr, Inexpressible> {
        self.spend(1)?;
        let (head, arguments) = self.world.store.node(term);
        let name = match head {
            Head::Whole(number) => return Ok(Expr::Number(number)),
            Head::Primitive(Operation::Convert(_), _) => return self.expr(arguments[0], scope),
            Head::Primitive(operation, _) if arguments.len() == 2 => {
                let operator = operator(operation).ok_or(Inexpressible::Types)?;
                return Ok(Expr::Operation(operator, self.exprs(&arguments, scope)?));
            }
            Head::Variable(_) => {
                let bound = scope.get(self.world.store.atom(head)).cloned();
                return match (bound, self.exprs(&arguments, scope)?) {
                    (Some(Expr::Call(name, own)), more) => {
                        Ok(Expr::Call(name, [own, more].concat()))
                    }
                    (Some(other), more) if more.is_empty() => Ok(other),
                    _ => Err(Inexpressible::Types),
                };
            }
            Head::Constructor(id) => self.constructor(id)?,
            Head::Function(id) => match self.case(id, &arguments, scope)? {
                Some(case) => return Ok(case),
                None => self.function(id),
            },
            _ => return Err(Inexpressible::Types),
        };
        Ok(Expr::Call(name, self.exprs(&arguments, scope)?))
    }

    fn constructor(&mut self, id: ConstructorId) -> Result<String, Inexpressible> {
        (self.types.constructor(&self.world.store, id)).ok_or(Inexpressible::Types)
    }

    fn function(&mut self, id: FunctionId) -> String {
        if let Some(known) = self.functions.iter().find(|it| it.0 == id) {
            return known.1.clone();
        }
        let function = &self.world.store.functions[id];
        let own = function.name.as_deref();
        let suffix = match self.world.version_of(function) {
            Some(Side::Old) => "Old",
            Some(Side::New) => "New",
            None => "'",
        };
        let name = (self.names).claim(&own.map_or("match".into(), function_stem), suffix);
        self.functions.push((id, name.clone()));
        name
    }

    /// `None` unless the call is a `case` that is written in place.
    fn case(
        &mut self,
        id: FunctionId,
        arguments: &[Term],
        scope: &Scope,
    ) -> Result<Option<Expr>, Inexpressible> {
        let function = self.world.store.functions[id].clone();
        let (Body::Case(cases, otherwise), Some((own, rest))) =
            (&function.body, arguments.split_at_checked(function.arity))
        else {
            return Ok(None);
        };
        let mut branches = vec![];
        let tests = cases.iter().map(|it| Some(it.0)).chain([None]);
        for (test, body) in tests.zip(function.body.terms()) {
            let constructors = &self.world.store.constructors;
            let fields = self.fresh(test.map_or(0, |it| constructors[it].strict.len()));
            let body = self.world.store.instantiate(body, &[own, &fields].concat());
            branches.push((test, fields, self.world.store.apply(body, rest)));
        }
        let subject = own[own.len() - 1];
        if let (true, Some(_)) = (cases.is_empty(), otherwise) {
            // Total code need not force anything, but what it would force must be seen to end.
            let forced = self.expr(subject, scope)?;
            self.forced.push(forced);
            return self.expr(branches[0].2, scope).map(Some);
        }
        if let Some((operator, operands)) = self.connective(subject, &branches) {
            return Ok(Some(Expr::Operation(
                operator,
                self.exprs(&operands, scope)?,
            )));
        }
        if !self.may_hold_cases {
            return Ok(None);
        }
        let (subject, mut alternatives) = (self.expr(subject, scope)?, vec![]);
        for (test, fields, body) in branches {
            let mut scope = scope.clone();
            let pattern = match test {
                Some(id) => self.pattern(id, &fields, &mut scope)?,
                None => vec!["_".into()],
            };
            let body = self.expr(body, &scope)?;
            alternatives.push(Alternative { pattern, body });
        }
        Ok(Some(match (subject, &mut alternatives[..]) {
            (Expr::Operation(Operator::Not, mut test), [first, second]) => {
                std::mem::swap(&mut first.body, &mut second.body);
                Expr::Case(test.remove(0).into(), alternatives)
            }
            (subject, _) => Expr::Case(subject.into(), alternatives),
        }))
    }

    /// A checker evaluates both operands, so neither may hold a call that the other guards.
    fn connective(
        &mut self,
        subject: Term,
        branches: &[(Option<ConstructorId>, Vec<Term>, Term)],
    ) -> Option<(Operator, Vec<Term>)> {
        let [(Some(first), _, no), (_, _, yes)] = *branches else {
            return None;
        };
        (first == self.world.built_in("False")).then_some(())?;
        let store = &mut self.world.store;
        let parts = store.parts_within_lambdas(&[no, yes]);
        let is_guarding = self.may_hold_cases && parts.into_iter().any(|it| store.is_looping(it));
        match [no, yes].map(|it| self.world.as_boolean(it)) {
            _ if is_guarding => None,
            [Some(true), Some(false)] => Some((Operator::Not, vec![subject])),
            [Some(false), _] => Some((Operator::And, vec![subject, yes])),
            [_, Some(true)] => Some((Operator::Or, vec![subject, no])),
            _ => None,
        }
    }

    pub fn pattern(
        &mut self,
        id: ConstructorId,
        fields: &[Term],
        scope: &mut Scope,
    ) -> Result<Vec<String>, Inexpressible> {
        let (mut pattern, cons) = (vec![self.constructor(id)?], self.world.built_in(":"));
        for (at, &field) in fields.iter().enumerate() {
            let is_tail = id == cons && at == 1;
            let flavour = if is_tail {
                Flavour::List
            } else {
                Flavour::Other
            };
            pattern.push(scope.bind(&mut self.namer, field, flavour));
        }
        Ok(pattern)
    }

    fn fresh(&mut self, count: usize) -> Vec<Term> {
        Vec::from_iter((0..count).map(|_| self.world.store.fresh(Kind::Total, "x")))
    }
}

fn operator(operation: Operation) -> Option<Operator> {
    Some(match operation {
        Operation::Add => Operator::Add,
        Operation::Subtract => Operator::Subtract,
        Operation::Multiply => Operator::Multiply,
        Operation::Quot => Operator::Quot,
        Operation::Rem => Operator::Rem,
        Operation::Div => Operator::Div,
        Operation::Mod => Operator::Mod,
        Operation::Equal => Operator::Equal,
        Operation::Less => Operator::Less,
        _ => return None,
    })
}
