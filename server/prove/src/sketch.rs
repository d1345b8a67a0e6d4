//! Inputs as the prover sees them, with no types.

use crate::model::Model;
use crate::store::{Head, Store, Term};

/// Newtypes leave no trace in it, and a container is the list of its elements.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Sketch {
    /// Any value will do.
    Free,
    /// A number, or a character's code.
    Whole(i128),
    /// The bits of an `f64`. It may be off by the rounding that the solver left out.
    Float(u64),
    Constructor(String, Vec<Sketch>),
}

impl Sketch {
    pub(crate) fn of(store: &Store, model: &Model, term: Term) -> Self {
        match *store.head(term) {
            Head::Whole(number) => Self::Whole(number),
            Head::Float(bits) => Self::Float(bits),
            Head::Constructor(id) => {
                let fields = store.arguments(term).iter();
                Self::Constructor(
                    store.constructors[id].text.to_string(),
                    fields.map(|&it| Self::of(store, model, it)).collect(),
                )
            }
            _ => model.get(&term).cloned().unwrap_or(Self::Free),
        }
    }
}
