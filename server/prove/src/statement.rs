//! An equation that is claimed for all values of its variables that meet some facts.

use crate::goal::Goal;
use crate::store::{Kind, Store, Term};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Statement {
    pub sides: [Term; 2],
    pub facts: Vec<[Term; 2]>,
}

impl Statement {
    pub fn new(sides: [Term; 2]) -> Self {
        Self {
            sides,
            facts: vec![],
        }
    }

    pub fn equations(&self) -> Vec<[Term; 2]> {
        [&[self.sides], &self.facts[..]].concat()
    }

    pub fn terms(&self) -> Vec<Term> {
        self.equations().concat()
    }

    pub fn size(&self, store: &Store) -> usize {
        self.terms().into_iter().map(|it| store.size_of(it)).sum()
    }

    pub fn weight(&self, store: &Store) -> usize {
        let tests = self.facts.iter().map(|it| &it[0]);
        self.sides
            .iter()
            .chain(tests)
            .map(|&it| store.weight(it))
            .sum()
    }

    /// Visits the terms in the order of [`Self::terms`].
    pub fn map(&self, mut change: impl FnMut(Term) -> Term) -> Self {
        Self {
            sides: self.sides.map(&mut change),
            facts: self.facts.iter().map(|it| it.map(&mut change)).collect(),
        }
    }

    pub fn at(&self, store: &mut Store, values: &[(Term, Term)]) -> Self {
        self.map(|it| store.substitute_variables(it, values))
    }

    /// With the larger side first and the variables numbered in order, so that it is met again.
    pub fn canonical(&self, store: &mut Store) -> Self {
        let mut ordered = self.clone();
        ordered
            .sides
            .sort_by_key(|&it| std::cmp::Reverse(store.size_of(it)));
        let mut values = vec![];
        for variable in store.free_variables(&ordered.terms()) {
            let kind = match store.kind(variable) {
                Some(Kind::Instance) => continue,
                Some(Kind::Total) => Kind::Total,
                _ => Kind::Any,
            };
            values.push((variable, store.numbered(values.len(), kind)));
        }
        ordered.at(store, &values)
    }

    pub fn goal(&self, store: &Store) -> Goal {
        Goal {
            sides: self.sides,
            facts: self.facts.clone(),
            hypothesis: None,
            is_outcome: false,
            has_failed: store
                .parts(&self.terms())
                .into_iter()
                .any(|it| store.is_failure(it)),
        }
    }
}
