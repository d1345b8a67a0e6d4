//! Makes functions of terms, so that no term needs a binder.

use samewise_term::Reference;

use crate::lower::Lowering;
use crate::number::{Number, Operation};
use crate::store::{Body, Function, FunctionId, Head, Kind, Term};
use crate::world::{Origin, World};

impl World<'_> {
    /// Lowers a top-level function once. It has its number first, so that it can call itself.
    pub fn define(
        &mut self,
        origin: Origin,
        reference: &Reference,
        name: &str,
        lower: impl FnOnce(&mut Lowering) -> Option<(Vec<Term>, Term)>,
    ) -> FunctionId {
        if let Some(&id) = self.lowered.get(&(origin, reference.clone())) {
            return id;
        }
        let id = self.declare(origin, name, 0);
        self.lowered.insert((origin, reference.clone()), id);
        if let Some((parameters, body)) = lower(&mut Lowering {
            world: self,
            origin,
            place: reference.name.text(),
            failures: 0,
            locals: vec![],
        }) {
            self.complete(id, &parameters, body);
        }
        id
    }

    pub fn declare(&mut self, origin: Origin, name: &str, captured: usize) -> FunctionId {
        self.store.add_function(Function {
            name: Some(name.into()),
            side: if let Origin::Version(side) = origin {
                Some(side)
            } else {
                None
            },
            arity: captured,
            captured,
            body: Body::Opaque,
        })
    }

    pub fn complete(&mut self, id: FunctionId, parameters: &[Term], body: Term) {
        let body = Body::Term(self.close(body, parameters));
        (
            self.store.functions[id].arity,
            self.store.functions[id].body,
        ) = (parameters.len(), body);
    }

    pub fn close(&mut self, term: Term, parameters: &[Term]) -> Term {
        self.store.substitute(term, &|store, head| {
            let position = parameters.iter().position(|&it| store.head(it) == head)?;
            Some(store.atom(Head::Parameter(position)))
        })
    }

    /// A function of `own`, applied to the variables that it captures. `fields` are those that
    /// each of the body's terms binds besides.
    pub fn lift(&mut self, own: &[Term], body: Body, fields: &[Vec<Term>]) -> Term {
        let mut captured = self.store.free_variables(&body.terms());
        captured
            .retain(|it| !own.contains(it) && !fields.iter().flatten().any(|field| field == it));
        let (parameters, mut fields) = ([&captured, own].concat(), fields.iter());
        let body = body.map(|term| {
            self.close(
                term,
                &[&parameters[..], fields.next().map_or(&[], |it| it)].concat(),
            )
        });
        let function = Function {
            name: None,
            side: None,
            arity: parameters.len(),
            captured: captured.len(),
            body,
        };
        let id = self.store.add_function(function);
        self.store.make(Head::Function(id), &captured)
    }

    pub fn lambda(&mut self, parameters: &[Term], body: Term) -> Term {
        self.lift(parameters, Body::Term(body), &[])
    }

    pub fn conditional(&mut self, condition: Term, yes: Term, no: Term) -> Term {
        let cases = [(self.built_in("False"), no), (self.built_in("True"), yes)];
        let subject = self.store.fresh(Kind::Any, "c");
        let case = self.lift(&[subject], Body::Case(cases.into(), None), &[]);
        self.store.apply(case, &[condition])
    }

    pub fn equals(&mut self, number: Number, term: Term, constant: i128) -> Term {
        let constant = self.store.atom(Head::Whole(constant));
        self.store
            .make(Head::Primitive(Operation::Equal, number), &[term, constant])
    }

    /// `seq`.
    pub fn after(&mut self, forced: Term, result: Term) -> Term {
        let subject = self.store.fresh(Kind::Any, "x");
        let case = self.lift(&[subject], Body::Case([].into(), Some(result)), &[]);
        self.store.apply(case, &[forced])
    }
}
