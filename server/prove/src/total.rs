//! Shows a term to be finite and fully defined. Inputs are; what is computed from them need not be.

use rustc_hash::{FxHashMap as HashMap, FxHashSet as HashSet};

use crate::evaluate::Evaluator;
use crate::number::Number;
use crate::store::{Body, FunctionId, Head, Kind, Term};
use crate::world::World;

/// Methods that cannot fail or loop on total arguments, at a type variable or one of these types.
const METHODS: [&str; 16] = [
    "==", "/=", "<", "<=", ">", ">=", "compare", "max", "min", "+", "*", "abs", "<>", "mappend",
    "mempty", "toList",
];
const METHOD_MODULES: [&str; 4] = ["GHC.Classes", "GHC.Num", "GHC.Base", "Data.Foldable"];
const TYPES: [&str; 24] = [
    "[]", "Maybe", "Either", "(,)", "(,,)", "Bool", "Ordering", "()", "Double", "Float", "Text",
    "Down", "NonEmpty", "Map", "Set", "IntMap", "IntSet", "Any", "All", "Sum", "Product", "First",
    "Last", "Endo",
];
/// Functions that cannot fail or loop on total arguments, by module.
const FUNCTIONS: [(&str, &str); 12] = [
    ("Data.Foldable", "any all"),
    ("Data.OldList", "sortBy sortOn isSuffixOf"),
    (
        "GHC.Unicode",
        "isSpace isAlpha isAlphaNum isUpper isLower toUpper toLower",
    ),
    ("Data.Text", "pack append"),
    ("Data.Text.Internal", "empty"),
    ("Data.Text.Show", "unpack"),
    ("Data.Map.Internal", MAP_FUNCTIONS),
    ("Data.Map.Strict.Internal", MAP_FUNCTIONS),
    ("Data.IntMap.Internal", MAP_FUNCTIONS),
    ("Data.IntMap.Strict.Internal", MAP_FUNCTIONS),
    ("Data.Set.Internal", SET_FUNCTIONS),
    ("Data.IntSet.Internal", SET_FUNCTIONS),
];
/// The laws take a total container to be valid, so nothing here may trust its caller to keep the
/// keys in order, as `fromAscList` does.
const MAP_FUNCTIONS: &str = "empty singleton fromList fromSet insert delete adjustWithKey union \
    unionWithKey difference intersection intersectionWithKey restrictKeys withoutKeys mapWithKey \
    mapMaybeWithKey filterWithKey lookup toAscList keysSet foldl' foldr' foldlWithKey' foldrWithKey'";
const SET_FUNCTIONS: &str = "empty singleton fromList insert delete union difference intersection \
    filter member toAscList foldl' foldr'";
const MOST_CALL_GRAPHS: usize = 3000;

/// A call from one function to another. Each edge says that an argument is no larger than a
/// parameter, or with the flag, smaller.
type Graph = (FunctionId, FunctionId, Vec<(usize, usize, bool)>);

impl World<'_> {
    pub fn is_total(&mut self, term: Term) -> bool {
        if self.is_elementary {
            return true;
        }
        if let Some(&known) = self.total_terms.get(&term) {
            return known;
        }
        let (head, arguments) = self.store.node(term);
        let is_total = arguments.iter().all(|&it| self.is_total(it))
            && (self.is_total_at_its_instances(term)
                || match head {
                    Head::Function(id) => !self.has_knots && self.is_total_function(id),
                    _ => self.is_total_head(term),
                });
        self.total_terms.insert(term, is_total);
        is_total
    }

    /// Whether the term is a library call that is total if its other arguments are.
    fn is_total_at_its_instances(&mut self, term: Term) -> bool {
        let Some(call) = self
            .on_variables(term, Kind::Total)
            .filter(|_| !self.has_knots)
        else {
            return false;
        };
        if let Some(&known) = self.total_calls.get(&call) {
            return known;
        }
        // Set first, for a function that stays a call of itself.
        self.total_calls.insert(call, false);
        let meaning = Evaluator::new(self).evaluate(call);
        let is_total = meaning.is_some_and(|it| self.is_total(it.term));
        self.total_calls.insert(call, is_total);
        is_total
    }

    pub fn is_total_head(&self, term: Term) -> bool {
        match self.store.head(term) {
            Head::Variable(id) => {
                matches!(self.store.variables[*id].0, Kind::Total | Kind::Instance)
            }
            // `Natural` has no negative numbers, which also rules out `-` and `negate`.
            Head::Method(name) if name.as_str() == "GHC.Num fromInteger" => {
                let literal = self.store.arguments(term).get(1);
                literal.is_some_and(|&it| matches!(self.store.head(it), Head::Whole(0..)))
            }
            Head::Method(name) => {
                METHODS.contains(&name.text()) && METHOD_MODULES.contains(&name.module())
            }
            Head::Instance(name) => Number::of(name).is_some() || TYPES.contains(&name.text()),
            Head::Unknown(name) => name.is_among(&FUNCTIONS),
            Head::Dictionary(_) | Head::Bottom => false,
            _ => true,
        }
    }

    fn is_total_function(&mut self, root: FunctionId) -> bool {
        if self.derived_orders.contains(&root) {
            return true;
        }
        if let Some(&known) = self.total_functions.get(&root) {
            return known;
        }
        let is_total = self
            .unfailing_code(root)
            .is_some_and(|it| self.terminates(&it));
        self.total_functions.insert(root, is_total);
        is_total
    }

    /// The functions that must terminate for this one to, if none of them can fail.
    fn unfailing_code(&mut self, root: FunctionId) -> Option<HashSet<FunctionId>> {
        let (mut all, mut pending) = (HashSet::from_iter([root]), vec![root]);
        while let Some(function) = pending.pop() {
            let terms =
                Some(self.store.functions[function].body.terms()).filter(|it| !it.is_empty())?;
            for part in self.store.parts(&terms) {
                match self.store.head(part).clone() {
                    _ if self.is_total_at_its_instances(part) => {}
                    Head::Function(id) if self.derived_orders.contains(&id) => {}
                    Head::Function(callee) => pending.extend(all.insert(callee).then_some(callee)),
                    _ => self.is_total_head(part).then_some(())?,
                }
            }
        }
        Some(all)
    }

    /// Size-change termination: every way to call on for ever makes some argument smaller for ever.
    pub fn terminates(&mut self, functions: &HashSet<FunctionId>) -> bool {
        let mut calls: HashMap<FunctionId, Vec<Graph>> = HashMap::default();
        for &caller in functions {
            let function = self.store.functions[caller].clone();
            let subject = matches!(function.body, Body::Case(..)).then(|| function.arity - 1);
            for call in self.store.parts(&function.body.terms()) {
                let Head::Function(callee) = *self.store.head(call) else {
                    continue;
                };
                if !self.store.cycle(caller).contains(&callee) {
                    continue;
                }
                let arguments = self
                    .store
                    .arguments(call)
                    .iter()
                    .take(self.store.functions[callee].arity);
                let edge = |(to, &argument): (usize, &Term)| match *self.store.head(argument) {
                    _ if !self.store.arguments(argument).is_empty() => None,
                    Head::Parameter(from) if from < function.arity => Some((from, to, false)),
                    Head::Parameter(_) => Some((subject?, to, true)),
                    _ => None,
                };
                calls.entry(caller).or_default().push((
                    caller,
                    callee,
                    arguments.enumerate().filter_map(edge).collect(),
                ));
            }
        }
        let mut pending = Vec::from_iter(calls.values().flatten().map(|it| normalised(it.clone())));
        let mut seen: HashSet<Graph> = pending.iter().cloned().collect();
        while let Some(graph) = pending.pop() {
            let is_loop = graph.0 == graph.1 && compose(&graph, &graph) == graph;
            if seen.len() > MOST_CALL_GRAPHS
                || (is_loop && !graph.2.iter().any(|it| it.0 == it.1 && it.2))
            {
                return false;
            }
            let longer = calls
                .get(&graph.1)
                .into_iter()
                .flatten()
                .map(|next| compose(&graph, next));
            pending.extend(longer.filter(|it| seen.insert(it.clone())));
        }
        true
    }
}

fn compose(first: &Graph, second: &Graph) -> Graph {
    let through = |a: &(usize, usize, bool)| {
        let a = *a;
        second
            .2
            .iter()
            .filter(move |b| a.1 == b.0)
            .map(move |b| (a.0, b.1, a.2 || b.2))
    };
    normalised((
        first.0,
        second.1,
        first.2.iter().flat_map(through).collect(),
    ))
}

fn normalised(mut graph: Graph) -> Graph {
    graph
        .2
        .sort_by_key(|&(from, to, smaller)| (from, to, !smaller));
    graph.2.dedup_by_key(|it| (it.0, it.1));
    graph
}
