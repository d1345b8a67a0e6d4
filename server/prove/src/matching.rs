//! Finds values for a statement's variables that make it speak of a goal. Nothing here is trusted.

use std::rc::Rc;

use crate::goal::Goal;
use crate::induction::{Hypothesis, Instance, Lemma, Measure};
use crate::search::Known;
use crate::statement::Statement;
use crate::store::{Head, Store, Term};

type Values = Vec<(Term, Term)>;

/// The hypothesis or a lemma.
pub(crate) struct Source {
    pub lemma: Option<Rc<Lemma>>,
    pub statement: Statement,
    pub is_redundant: bool,
    pub directions: [bool; 2],
}

/// Whether rewriting the first term to the second can do more than add to it.
pub(crate) fn can_help(store: &Store, from: Term, to: Term) -> bool {
    fn is_embedded(store: &Store, small: Term, large: Term) -> bool {
        let [these, those] = [small, large].map(|it| store.arguments(it));
        let are_alike = store.head(small) == store.head(large) && these.len() == those.len();
        store.size_of(small) <= store.size_of(large)
            && ((are_alike
                && these
                    .iter()
                    .zip(those)
                    .all(|(&a, &b)| is_embedded(store, a, b)))
                || those.iter().any(|&it| is_embedded(store, small, it)))
    }
    store.size_of(to) > 60 || !is_embedded(store, from, to)
}

/// Whether a side of the lemma occurs in the goal.
pub(crate) fn bears_on(store: &mut Store, known: &Known, goal: &Statement) -> bool {
    let (sides, parts) = (known.lemma.statement.sides, store.parts(&goal.terms()));
    if known.is_redundant {
        return [sides, [sides[1], sides[0]]]
            .iter()
            .any(|it| match_all(store, it, &goal.sides, &mut vec![]).is_some());
    }
    let patterns =
        Vec::from_iter((0..2).filter(|&it| known.directions[it] && !store.is_data(sides[it])));
    patterns.into_iter().any(|from| {
        parts
            .iter()
            .any(|&it| matches(store, sides[from], it, &mut vec![]).is_some())
    })
}

/// The hypothesis at each smaller part of its subject, with the other variables as they are now.
pub(crate) fn usual_instances(store: &Store, hypothesis: &Hypothesis) -> Vec<Instance> {
    let mut current = hypothesis.current.iter();
    let Some(at) = current.position(|it| hypothesis.measure == Measure::Structure(it.0)) else {
        return vec![];
    };
    let instance = |part| {
        let mut values = hypothesis.current.clone();
        values[at].1 = part;
        Instance {
            lemma: None,
            values,
        }
    };
    store
        .recursive_parts(hypothesis.current[at].1)
        .into_iter()
        .map(instance)
        .collect()
}

/// Takes the variables that are still open from the goal's facts, or leaves them as they are now.
pub(crate) fn complete(
    store: &mut Store,
    goal: &Goal,
    source: &Source,
    mut values: Values,
) -> Option<Instance> {
    let is_bound = |values: &Values, variable: &Term| values.iter().any(|it| it.0 == *variable);
    for pattern in &source.statement.facts {
        for fact in &goal.facts {
            let mut more = values.clone();
            if !store
                .free_variables(pattern)
                .iter()
                .all(|it| is_bound(&values, it))
                && match_all(store, pattern, fact, &mut more).is_some()
            {
                values = more;
            }
        }
    }
    let current = goal
        .hypothesis
        .iter()
        .filter(|_| source.lemma.is_none())
        .flat_map(|it| &it.current);
    values.extend(Vec::from_iter(
        current.filter(|it| !is_bound(&values, &it.0)),
    ));
    let variables = store.free_variables(&source.statement.terms());
    let is_settled = |it: &Term| is_bound(&values, it) || store.is_dictionary(store.head(*it));
    variables.iter().all(is_settled).then(|| Instance {
        lemma: source.lemma.clone(),
        values,
    })
}

pub(crate) fn match_all(
    store: &mut Store,
    patterns: &[Term],
    targets: &[Term],
    values: &mut Values,
) -> Option<()> {
    let mut pairs = patterns.iter().zip(targets);
    pairs.try_for_each(|(&pattern, &target)| matches(store, pattern, target, values))
}

pub(crate) fn matches(
    store: &mut Store,
    pattern: Term,
    target: Term,
    values: &mut Values,
) -> Option<()> {
    let is_variable = matches!(store.head(pattern), Head::Variable(_));
    if !is_variable && store.head(pattern) != store.head(target) {
        return None;
    }
    let ((wanted, patterns), (found, arguments)) = (store.node(pattern), store.node(target));
    let (prefix, rest) = arguments.split_at(arguments.len().checked_sub(patterns.len())?);
    if is_variable {
        let (variable, value) = (store.atom(wanted.clone()), store.make(found, prefix));
        match values.iter().find(|it| it.0 == variable) {
            Some(earlier) => (earlier.1 == value).then_some(())?,
            None => values.push((variable, value)),
        }
    } else if !prefix.is_empty() {
        return None;
    }
    let bound = values.len();
    match_all(store, &patterns, rest, values).or_else(|| {
        values.truncate(bound);
        let commutes = matches!(wanted, Head::Primitive(it, _) if it.commutes()) && rest.len() == 2;
        commutes.then(|| match_all(store, &patterns, &[rest[1], rest[0]], values))?
    })
}
