//! What a search is given: a function in two loaded versions.

use std::collections::HashSet;

use samewise_ghc::{Cancel, Error, Ghc, UnitId};
use samewise_term::{Function, Name, Program, Reference, Side, Sided, Signature, Type};

use crate::Obstacle;

#[derive(Debug, Clone)]
pub struct Target {
    /// A function, or a class method.
    pub name: Sided<Name>,
    /// For a method, its type in the instance.
    pub signature: Sided<Signature>,
    pub code: Sided<Reference>,
    pub assumptions: Vec<Assumption>,
    /// The branches that hold an edit. Unless one is reached, nothing was tested.
    pub edited: Sided<HashSet<u64>>,
    /// It can reach `unsafePerformIO` or the like, so one input may not have one outcome.
    pub is_impure: bool,
    pub is_too_large: bool,
    /// The branches that coverage is reported over.
    pub counted: Sided<HashSet<u64>>,
    /// Counterexamples that are given only if no other is found.
    pub seen_calls: Vec<String>,
    /// These are two functions and not two versions, so calls have [`EITHER`] for the name.
    pub is_comparison: bool,
}

/// Stands in a call for each of two functions that are compared.
pub const EITHER: &str = "samewise'either";

#[derive(Debug, Clone)]
pub struct Assumption {
    pub side: Side,
    pub condition: String,
    /// Source for a function of the first `arity` arguments.
    pub predicate: String,
    pub arity: usize,
}

/// One version, compiled.
#[derive(Debug, Clone)]
pub struct Loaded {
    pub unit: UnitId,
    /// The unit that a slice extends, which holds the types and instances; otherwise `unit`.
    pub base: UnitId,
    pub program: Program,
    /// The name of the module under check.
    pub module: String,
    /// The functions of that module which the slice, the program's last module, stands in for.
    pub replaced: HashSet<String>,
    /// The functions, of any module, that have an `assume`.
    pub assuming: HashSet<String>,
}

#[derive(Debug, Clone, Copy)]
pub struct Declared<'a> {
    pub name: &'a Name,
    pub function: &'a Function,
    pub exported: bool,
}

impl Loaded {
    /// A module's functions and record selectors, as if any slice were part of it.
    pub fn functions(&self, module: &str) -> Vec<Declared<'_>> {
        let declared_in = |wanted: &str| -> Vec<Declared> {
            let modules = self.program.modules().filter(|it| it.name == wanted);
            let bindings = modules.flat_map(|it| &it.bindings);
            // GHC wraps `main` in a function of that name from a module of its own.
            let bindings = bindings.filter(|it| it.name.module() == wanted);
            let functions = bindings.filter_map(|it| Some((&it.name, it.function.as_ref()?)));
            functions
                .map(|(name, function)| Declared {
                    name,
                    function,
                    exported: function.exported,
                })
                .collect()
        };
        let own = declared_in(module);
        let slice = self
            .program
            .modules()
            .next_back()
            .filter(|_| self.unit != self.base);
        let Some(slice) = slice.filter(|_| module == self.module) else {
            return own;
        };
        let (replaced, mut kept): (Vec<_>, Vec<_>) = own
            .into_iter()
            .partition(|it| self.replaced.contains(it.name.text()));
        let exported: HashSet<_> = replaced
            .iter()
            .filter(|it| it.exported)
            .map(|it| it.name.text())
            .collect();
        let exported = |it: &Declared| exported.contains(it.name.text());
        let sliced = declared_in(&slice.name);
        kept.extend(sliced.into_iter().map(|it| Declared {
            exported: exported(&it),
            ..it
        }));
        kept
    }

    /// The longest-lived unit that knows a type, so that what is resolved there is kept.
    pub(crate) fn unit_for(&self, ty: &Type) -> UnitId {
        let is_ours = |part: &Type| part.name().is_some_and(|name| self.program.defines(name));
        if ty.contains(&is_ours) {
            self.base
        } else {
            UnitId::LIBRARIES
        }
    }
}

pub struct Host<'a> {
    pub ghc: &'a mut Ghc,
    pub loaded: &'a Sided<Loaded>,
    pub cancel: &'a Cancel,
}

/// Why a search ends early.
#[derive(Debug)]
pub(crate) enum Halt {
    Obstacle(Obstacle),
    Ghc(Error),
}

impl From<Obstacle> for Halt {
    fn from(obstacle: Obstacle) -> Self {
        Self::Obstacle(obstacle)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        match error {
            Error::Rejected(_) => Obstacle::Ghc {
                message: error.to_string(),
            }
            .into(),
            other => Self::Ghc(other),
        }
    }
}

/// For a question that GHC may well answer with a type error.
pub(crate) fn unless_rejected<T>(answer: Result<T, Error>) -> Result<Option<T>, Error> {
    match answer {
        Err(Error::Rejected(errors)) => {
            tracing::debug!(?errors, "GHC rejected an attempt");
            Ok(None)
        }
        other => other.map(Some),
    }
}
