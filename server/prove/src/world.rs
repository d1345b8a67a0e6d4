//! Everything that one proof refers to: both versions' code, and the library's.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use samewise_term::{Constructor as CoreConstructor, Name, Program, Reference, Side, Sided};

use crate::library::Library;
use crate::sharing::Reading;
use crate::sorts::Scheme;
use crate::statement::Statement;
use crate::store::{Constructor, ConstructorId, FunctionId, Head, Kind, Store, Term};
use crate::truth::Truth;

/// Terms are never freed during a proof, and the server must stay small.
const MOST_TERMS: usize = 300_000;

/// The module of the names that stand for failures with their own messages.
pub(crate) const FAILURE: &str = "failure";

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
    pub ambient: BTreeSet<Name>,
    /// The old side's functions that are left unknown.
    pub hidden: HashSet<Reference>,
    pub lowered: HashMap<(Origin, Reference), FunctionId>,
    pub loops: FxHashMap<Reading, Vec<FunctionId>>,
    pub forced: FxHashMap<(FunctionId, usize), bool>,
    pub total_functions: HashMap<FunctionId, bool>,
    pub total_calls: FxHashMap<Term, bool>,
    pub total_terms: FxHashMap<Term, bool>,
    /// Of functions, and of library calls on variables.
    pub schemes: FxHashMap<Term, Rc<Scheme>>,
    pub truths: FxHashMap<Statement, Truth>,
    /// What library calls on variables evaluate to.
    pub meanings: FxHashMap<Term, Term>,
    /// For each literal, whether it was only ever written as a character.
    pub is_character: FxHashMap<Term, bool>,
    pub openings: FxHashMap<(FunctionId, usize), FunctionId>,
    booleans: [Option<Term>; 2],
    constructors: HashMap<(String, String), ConstructorId>,
    /// A type that the two versions define differently, which rules a proof out.
    pub redefined: Option<String>,
    pub redefined_types: Vec<Name>,
    /// Set where code can catch an exception, and so tell one failure from another.
    pub keeps_messages: bool,
    /// Models that may meet two failures in another order than the real function does.
    pub unordered: HashSet<FunctionId>,
    /// The project's dictionaries that are known to be lawful.
    pub derived_orders: HashSet<FunctionId>,
    /// A primitive that reads a constructor's number at a type that is not known.
    pub reflector: Option<String>,
    /// Set where the sign or payload of a NaN could show in an outcome.
    pub tells_nans_apart: bool,
    /// Set where a type holds functions of itself or has no finite values, so that no code is known
    /// to end.
    pub has_knots: bool,
    /// Type variables that `Double` could stand for, where arithmetic can make a NaN.
    pub floating: Vec<Term>,
    /// Set while looking for inputs, where nothing that evaluation does has to be exact.
    pub is_exploring: bool,
    is_late: &'a dyn Fn() -> bool,
    most_terms: usize,
    /// What the monad laws have turned a bind into.
    pub actions: HashSet<Term>,
    pub assumed: BTreeSet<String>,
    /// Lowering is done once, and so is not part of checking.
    pub assumed_in_lowering: BTreeSet<String>,
    /// Set where samples may not call a statement false.
    pub is_credulous: bool,
    /// Set while a proof is sought for another checker, whose rules are fewer and whose terms are
    /// all total.
    pub is_elementary: bool,
    /// The functions whose bodies have no sort.
    pub ill_sorted: HashSet<FunctionId>,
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
            ambient: BTreeSet::new(),
            hidden: HashSet::new(),
            lowered: HashMap::new(),
            loops: FxHashMap::default(),
            forced: FxHashMap::default(),
            total_functions: HashMap::new(),
            total_calls: FxHashMap::default(),
            total_terms: FxHashMap::default(),
            schemes: FxHashMap::default(),
            truths: FxHashMap::default(),
            meanings: FxHashMap::default(),
            is_character: FxHashMap::default(),
            openings: FxHashMap::default(),
            booleans: [None; 2],
            constructors: HashMap::new(),
            redefined: None,
            redefined_types: vec![],
            is_late,
            most_terms: MOST_TERMS,
            keeps_messages: false,
            reflector: None,
            derived_orders: HashSet::new(),
            unordered: HashSet::new(),
            tells_nans_apart: true,
            actions: HashSet::new(),
            has_knots: false,
            is_exploring: false,
            floating: vec![],
            assumed: BTreeSet::new(),
            assumed_in_lowering: BTreeSet::new(),
            is_credulous: false,
            is_elementary: false,
            ill_sorted: HashSet::new(),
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
        if self.redefined_types.contains(&core.data_type) {
            self.redefined = Some(core.data_type.text().to_owned());
        }
        let next = self.store.constructors.len();
        let id = *self
            .constructors
            .entry((text(&core.data_type), text(&core.name)))
            .or_insert(next);
        let (strict, labels) = (core.strict.clone(), core.labels.clone());
        match self.store.constructors.get(id) {
            None => self.store.constructors.push(Constructor {
                text: core.name.text().into(),
                data_type: core.data_type.clone(),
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

    /// All failures are one, unless they can be caught: then each place has a message of its own.
    pub fn failure(&mut self, place: &str) -> Term {
        if !self.keeps_messages {
            return self.store.atom(Head::Bottom);
        }
        let name = Name::new(FAILURE, place);
        self.store.atom(Head::Unknown(name))
    }

    /// A constructor of `Bool`, `Ordering`, `()` or lists.
    pub fn built_in(&mut self, text: &str) -> ConstructorId {
        let library = self.library;
        let all = library
            .program
            .modules()
            .flat_map(|module| &module.families)
            .flatten();
        let found = all.into_iter().find(|it| {
            matches!(it.name.module(), "GHC.Types" | "GHC.Tuple") && it.name.text() == text
        });
        self.constructor(Origin::Library, found.expect("the library uses it"))
    }

    pub fn literal(&mut self, number: i128, is_character: bool) -> Term {
        let term = self.store.atom(Head::Whole(number));
        *self.is_character.entry(term).or_insert(true) &= is_character;
        term
    }

    pub fn is_fold(&self, id: FunctionId) -> bool {
        self.store.functions[id].name.as_deref() == Some("foldr")
            && self.lowered_helper("listFoldr'") == Some(id)
    }

    pub fn is_length(&self, term: Term) -> bool {
        self.lowered_helper("listLength'")
            .is_some_and(|id| *self.store.head(term) == Head::Function(id))
    }

    pub fn assume_short_lists(&mut self) {
        self.assumed
            .insert("no list is long enough for its length to overflow".into());
    }

    /// Makes room for the checker, which will note again whatever the proof itself assumes.
    pub fn forget_search(&mut self) {
        self.most_terms += MOST_TERMS / 4;
        self.assumed.clear();
        self.total_terms.clear();
        self.total_calls.clear();
        self.total_functions.clear();
    }

    /// A call of a library function at known instances, with variables for its other arguments.
    /// Evaluating that says more than the function's general definition does.
    pub fn on_variables(&mut self, term: Term, kind: Kind) -> Option<Term> {
        let (head, arguments) = self.store.node(term);
        let is_instance = |store: &Store, it: Term| {
            matches!(store.head(it), Head::Instance(_)) && store.is_closed(it)
        };
        let is_library = match head {
            Head::Function(id) => {
                self.store.functions[id].side.is_none() && self.store.functions[id].name.is_some()
            }
            _ => matches!(head, Head::Method(_) | Head::Unknown(_)),
        };
        (is_library && is_instance(&self.store, *arguments.first()?)).then_some(())?;
        let count = arguments.len().max(self.store.arity(&head));
        let parameters = Vec::from_iter((0..count).map(|at| match arguments.get(at) {
            Some(&it) if is_instance(&self.store, it) => it,
            _ => self.store.numbered(at, kind),
        }));
        Some(self.store.make(head, &parameters))
    }

    pub fn boolean(&mut self, value: bool) -> Term {
        if let Some(known) = self.booleans[usize::from(value)] {
            return known;
        }
        let id = self.built_in(if value { "True" } else { "False" });
        *self.booleans[usize::from(value)].insert(self.store.atom(Head::Constructor(id)))
    }

    pub fn as_boolean(&mut self, term: Term) -> Option<bool> {
        [false, true]
            .into_iter()
            .find(|&value| self.boolean(value) == term)
    }
}
