//! Everything that one proof refers to: both versions' code, and the library's.

use std::collections::{BTreeSet, HashMap, HashSet};

use samewise_term::{Constructor as CoreConstructor, Name, Program, Reference, Side, Sided};

use crate::library::Library;
use crate::store::{Constructor, ConstructorId, FunctionId, Head, Store, Term};

/// Terms are never freed during a proof, and the server must stay small.
pub(crate) const MOST_TERMS: usize = 100_000;

/// Whose Core is being lowered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    Version(Side),
    Library,
}

pub(crate) struct World<'a> {
    pub store: Store,
    pub programs: Sided<&'a Program>,
    pub library: &'a Library,
    /// The old code that a piece of new code is known to be.
    pub unchanged: &'a HashMap<Reference, Reference>,
    pub lowered: HashMap<(Origin, Reference), FunctionId>,
    pub total_functions: HashMap<FunctionId, bool>,
    constructors: HashMap<(String, String), ConstructorId>,
    /// A type that the two versions define differently, which rules a proof out.
    pub redefined: Option<String>,
    /// Set where code can catch an exception, and so tell one failure from another.
    pub keeps_messages: bool,
    /// Set where the sign or payload of a NaN could show in an outcome.
    pub tells_nans_apart: bool,
    /// Set where a type holds functions of itself, so that code can loop without recursion.
    pub has_knots: bool,
    /// Type variables that `Double` could stand for, where arithmetic can make a NaN.
    pub floating: Vec<Term>,
    /// Set while looking for inputs, where nothing that evaluation does has to be exact.
    pub is_exploring: bool,
    is_late: &'a dyn Fn() -> bool,
    pub most_terms: usize,
    /// What the monad laws have turned a bind into.
    pub actions: HashSet<Term>,
    pub assumed: BTreeSet<String>,
}

impl<'a> World<'a> {
    pub fn new(
        programs: Sided<&'a Program>,
        library: &'a Library,
        unchanged: &'a HashMap<Reference, Reference>,
        is_late: &'a dyn Fn() -> bool,
    ) -> Self {
        Self {
            store: Store::default(),
            programs,
            library,
            unchanged,
            lowered: HashMap::new(),
            total_functions: HashMap::new(),
            constructors: HashMap::new(),
            redefined: None,
            is_late,
            most_terms: MOST_TERMS,
            keeps_messages: false,
            tells_nans_apart: true,
            actions: HashSet::new(),
            has_knots: false,
            is_exploring: false,
            floating: vec![],
            assumed: BTreeSet::new(),
        }
    }

    pub fn should_stop(&self) -> bool {
        self.store.size() > self.most_terms || (self.is_late)()
    }

    pub fn program(&self, origin: Origin) -> &'a Program {
        match origin {
            Origin::Version(side) => self.programs[side],
            Origin::Library => &self.library.program,
        }
    }

    /// Constructors of the module under check are matched by name, even if it was renamed.
    pub fn constructor(&mut self, origin: Origin, core: &CoreConstructor) -> ConstructorId {
        let program = self.program(origin);
        let families = program.modules().flat_map(|module| &module.families);
        let family = families
            .into_iter()
            .find(|it| it.first().is_some_and(|it| it.data_type == core.data_type));
        let family = Vec::from_iter(
            family
                .into_iter()
                .flatten()
                .map(|it| self.single_constructor(program, it)),
        );
        let id = self.single_constructor(program, core);
        let mut sorted = family.clone();
        sorted.sort_unstable();
        for &member in &family {
            let known = &mut self.store.constructors[member].family;
            if !known.is_empty() && *known != sorted {
                self.redefined = Some(core.data_type.text().to_owned());
            }
            known.clone_from(&sorted);
        }
        id
    }

    fn single_constructor(&mut self, program: &Program, core: &CoreConstructor) -> ConstructorId {
        let text = |name: &Name| {
            if program.is_under_check(name) {
                name.text()
            } else {
                name.as_str()
            }
            .to_owned()
        };
        let next = self.store.constructors.len();
        let id = *self
            .constructors
            .entry((text(&core.data_type), text(&core.name)))
            .or_insert(next);
        let (strict, labels) = (core.strict.clone(), core.labels.clone());
        match self.store.constructors.get(id) {
            None => self.store.constructors.push(Constructor {
                text: core.name.text().into(),
                strict,
                labels,
                recursive: core.recursive.clone(),
                family: vec![],
            }),
            Some(known) if known.strict == strict && known.labels == labels => {}
            Some(_) => self.redefined = Some(core.data_type.text().to_owned()),
        }
        id
    }

    /// Whether the selector leads to a dictionary for the same type.
    pub fn is_plain_superclass(&self, origin: Origin, selector: &Name) -> bool {
        self.program(origin)
            .modules()
            .any(|module| module.superclasses.contains(selector))
    }

    /// All failures are one, unless they can be caught: then each kind is equal to itself alone.
    pub fn failure(&mut self, kind: &str) -> Term {
        self.store.atom(if self.keeps_messages {
            Head::Unknown(Name::new("failure", &format!("$failure {kind}")))
        } else {
            Head::Bottom
        })
    }

    /// A constructor of `Bool`, `Ordering` or lists.
    pub fn built_in(&mut self, text: &str) -> ConstructorId {
        let library = self.library;
        let all = library
            .program
            .modules()
            .flat_map(|module| &module.families)
            .flatten();
        let found = all
            .into_iter()
            .find(|it| it.name.module() == "GHC.Types" && it.name.text() == text);
        self.constructor(Origin::Library, found.expect("the library uses it"))
    }

    pub fn boolean(&mut self, value: bool) -> Term {
        let id = self.built_in(if value { "True" } else { "False" });
        self.store.atom(Head::Constructor(id))
    }

    pub fn as_boolean(&mut self, term: Term) -> Option<bool> {
        [false, true]
            .into_iter()
            .find(|&value| self.boolean(value) == term)
    }
}
