//! Makes a stuck goal as general as samples allow, since induction needs a strong hypothesis.
//! Nothing here is trusted.

use std::cmp::Reverse;

use crate::operators::Operators;
use crate::statement::Statement;
use crate::store::{Head, Kind, Store, Term};
use crate::truth::Truth;
use crate::world::World;

const LARGEST_STATEMENT: usize = 150;
/// Of a part that occurs more often, only one, two or all occurrences are told apart.
const FEW_OCCURRENCES: u32 = 4;
const MOST_ACCUMULATORS: usize = 3;
const MOST_OCCURRENCES: u32 = 10;

impl World<'_> {
    /// The most general first.
    pub fn generalisations(&mut self, goal: &Statement, operators: &Operators) -> Vec<Statement> {
        let mut goal = goal.clone();
        goal.facts.retain(|it| self.store.is_literal(it[1]));
        if goal.size(&self.store) > LARGEST_STATEMENT {
            return vec![goal];
        }
        let identities = Vec::from_iter(goal.facts.iter().filter_map(|&it| self.identity(it)));
        let mut found = match self.truth(&goal) {
            Truth::False => vec![],
            Truth::Holds => self.widenings(goal, operators),
            Truth::Unknown | Truth::IllTyped => self.guesses(goal),
            Truth::Vacuous => {
                let contradictions = self.contradictions(goal).into_iter();
                contradictions
                    .flat_map(|it| self.widenings(it, operators))
                    .collect()
            }
        };
        found.dedup();
        [identities, found].concat()
    }

    /// That a test which has succeeded holds only between equal values, as a derived `==` does.
    fn identity(&mut self, [test, value]: [Term; 2]) -> Option<Statement> {
        let (head, arguments) = self.store.node(test);
        let (fixed, _) = arguments.split_last_chunk::<2>()?;
        let is_equality = self.as_boolean(value)?
            && self.store.is_recursive_call(test)
            && fixed.iter().all(|&it| self.store.is_fixed(it));
        let first = is_equality.then(|| self.store.next_number(&[test]))?;
        let sides = [first, first + 1].map(|it| self.store.numbered(it, Kind::Total));
        let facts = vec![[self.store.make(head, &[fixed, &sides].concat()), value]];
        Some(Statement { sides, facts }).filter(|it| self.truth(it) == Truth::Holds)
    }

    /// Where one variable may be partial, a lemma is seldom of use unless they all may.
    pub fn for_partial_values(&mut self, statement: &Statement) -> Option<Statement> {
        let (store, mut values) = (&mut self.store, vec![]);
        let variables = store.free_variables(&statement.terms());
        variables
            .iter()
            .find(|&&it| store.kind(it) == Some(Kind::Any))?;
        let first = store.next_number(&variables);
        for variable in variables {
            if store.kind(variable) == Some(Kind::Total) {
                values.push((variable, store.numbered(first + values.len(), Kind::Any)));
            }
        }
        Some(statement.at(store, &values))
            .filter(|it| it != statement && self.truth(it) == Truth::Holds)
    }

    fn widenings(&mut self, goal: Statement, operators: &Operators) -> Vec<Statement> {
        let plain = self.without_facts(goal.clone(), Truth::Holds);
        let abstracted = self.all_abstracted(plain.clone(), false);
        let apart = self.all_abstracted(abstracted.clone(), true);
        let mut found = vec![apart.clone(), abstracted, plain.clone()];
        // A fact that is not needed may be just what allows a part to become a variable.
        let (mut related, parts) = (goal, self.store.parts(&plain.sides));
        let is_shared = |it: &Term| !self.store.arguments(*it).is_empty() && parts.contains(it);
        related.facts.retain(|it| {
            plain.facts.contains(it) || self.store.parts(&it[..1]).iter().any(is_shared)
        });
        if related != plain {
            let abstracted = self.without_common_calls(related, |it| it == Truth::Holds);
            found.insert(1, self.without_facts(abstracted, Truth::Holds));
        }
        let mut general = apart;
        for _ in 0..MOST_ACCUMULATORS {
            let Some(next) = self.with_accumulator(&general, operators) else {
                break;
            };
            found.insert(0, next.clone());
            general = next;
        }
        found
    }

    /// The calls that are in more than one place become variables.
    fn without_common_calls(
        &mut self,
        goal: Statement,
        is_good: impl Fn(Truth) -> bool,
    ) -> Statement {
        let mut general = goal.clone();
        for part in self.store.parts(&goal.terms()) {
            let is_opaque = matches!(
                self.store.head(part),
                Head::Unknown(_) | Head::Method(_) | Head::Variable(_)
            );
            let is_call = (is_opaque && !self.store.arguments(part).is_empty())
                || self.store.is_recursive_call(part);
            if is_call && occurrences(&mut self.store, &general, part) > 1 {
                let variable = self.variable_for(&general, part);
                let wider = replaced(&mut self.store, &general, part, u32::MAX, variable);
                if is_good(self.truth(&wider)) {
                    general = wider;
                }
            }
        }
        general
    }

    /// For where samples tell nothing.
    fn guesses(&mut self, goal: Statement) -> Vec<Statement> {
        let general = self.without_common_calls(goal.clone(), |it| it != Truth::False);
        let mut found = vec![
            Statement::new(general.sides),
            general,
            Statement::new(goal.sides),
            goal,
        ];
        found.retain(|it| self.truth(it) != Truth::False);
        found
    }

    /// Says of one of the fewest facts that cannot all hold that it follows from the others not to.
    fn contradictions(&mut self, goal: Statement) -> Vec<Statement> {
        let sides = [true, false].map(|it| self.boolean(it));
        let mut facts = self
            .without_facts(Statement { sides, ..goal }, Truth::Vacuous)
            .facts;
        facts.sort_by_key(|it| Reverse(self.store.size_of(it[0])));
        let denial = |at: usize| {
            let mut facts = facts.clone();
            let [test, value] = facts.remove(at);
            let opposite = !self.as_boolean(value)?;
            let denial = Statement {
                sides: [test, self.boolean(opposite)],
                facts,
            };
            (self.truth(&denial) == Truth::Holds).then_some(denial)
        };
        (0..facts.len()).filter_map(denial).take(2).collect()
    }

    /// Drops each fact that it can, the largest first.
    fn without_facts(&mut self, mut statement: Statement, truth: Truth) -> Statement {
        let mut facts = statement.facts.clone();
        facts.sort_by_key(|it| Reverse(self.store.size_of(it[0])));
        for fact in facts {
            let mut fewer = statement.clone();
            fewer.facts.retain(|it| *it != fact);
            if self.truth(&fewer) == truth {
                statement = fewer;
            }
        }
        statement
    }

    /// The larger parts first, and either the variables or the rest.
    fn all_abstracted(&mut self, statement: Statement, of_variables: bool) -> Statement {
        let mut parts = self.store.parts(&statement.terms());
        parts.retain(|&it| self.store.kind(it).is_some() == of_variables);
        parts.sort_by_key(|&it| Reverse(self.store.size_of(it)));
        parts
            .into_iter()
            .fold(statement, |so_far, it| self.abstracted(so_far, it))
    }

    /// Puts a variable for each smallest group of the part's occurrences that can have its own.
    fn abstracted(&mut self, mut statement: Statement, part: Term) -> Statement {
        if self.store.is_fixed(part) {
            return statement;
        }
        loop {
            let count = occurrences(&mut self.store, &statement, part);
            let all = (1 << count.min(MOST_OCCURRENCES)) - 1_u32;
            let is_variable = self.store.kind(part).is_some();
            let is_tried = |&group: &u32| match group.count_ones() {
                _ if group == all => !is_variable,
                _ if count > MOST_OCCURRENCES => false,
                size => {
                    (size <= 2 || count <= FEW_OCCURRENCES) && (!is_variable || 2 * size <= count)
                }
            };
            let mut groups = Vec::from_iter((1..=all).filter(is_tried));
            groups.sort_by_key(|it| it.count_ones());
            let variable = self.variable_for(&statement, part);
            let wider = groups.into_iter().find_map(|group| {
                let group = if group == all { u32::MAX } else { group };
                let wider = replaced(&mut self.store, &statement, part, group, variable);
                (self.truth(&wider) == Truth::Holds).then_some(wider)
            });
            match wider {
                Some(wider) => statement = wider,
                None => return statement,
            }
        }
    }

    /// Puts a variable for the value that a recursive call starts from, and works it into the
    /// other side.
    fn with_accumulator(
        &mut self,
        statement: &Statement,
        operators: &Operators,
    ) -> Option<Statement> {
        for side in 0..2 {
            let (own, other) = (statement.sides[side], statement.sides[1 - side]);
            for call in self.store.parts(&[own]) {
                let Head::Function(id) = *self.store.head(call) else {
                    continue;
                };

                let mut starts = if self.store.is_looping(call) {
                    self.starts(statement, call)
                } else {
                    vec![]
                };
                starts.retain(|&(general, _)| {
                    let [old, new] = [call, general].map(|it| self.store.node(it).1);
                    (0..old.len()).any(|at| old[at] != new[at] && !self.store.is_static(id, at))
                });
                for (general, variable) in starts {
                    let sides = [self.store.replace(own, call, general), other];
                    let open = Statement {
                        sides,
                        facts: statement.facts.clone(),
                    };
                    if let Some(found) = self.balanced(&open, (id, variable), operators) {
                        return Some(found);
                    }
                }
            }
        }
        None
    }

    /// The term with a variable for a value among its arguments or in a tuple there, and that
    /// variable.
    fn starts(&mut self, statement: &Statement, term: Term) -> Vec<(Term, Term)> {
        let ((head, arguments), mut found) = (self.store.node(term), vec![]);
        let consumed = self.first_needed(term).filter(|&it| {
            self.store
                .constructor(it)
                .is_some_and(|it| it.recursive.contains(&true))
        });
        for (at, &argument) in arguments
            .iter()
            .enumerate()
            .filter(|it| Some(*it.1) != consumed)
        {
            let is_tuple = self
                .store
                .constructor(argument)
                .is_some_and(|it| it.family.len() == 1);
            let inner = match self.store.is_data(argument) {
                true if is_tuple => self.starts(statement, argument),
                true => {
                    let variable = self.variable_for(statement, argument);
                    vec![(variable, variable)]
                }
                false => vec![],
            };
            for (general, variable) in inner {
                let mut arguments = arguments.to_vec();
                arguments[at] = general;
                found.push((self.store.make(head.clone(), &arguments), variable));
            }
        }
        found
    }

    fn variable_for(&mut self, statement: &Statement, part: Term) -> Term {
        let number = self.store.next_number(&statement.terms());
        self.variable_like(part, number)
    }

    pub fn variable_like(&mut self, part: Term, number: usize) -> Term {
        let kind = if self.is_total(part) {
            Kind::Total
        } else {
            Kind::Any
        };
        self.store.numbered(number, kind)
    }
}

fn occurrences(store: &mut Store, statement: &Statement, part: Term) -> u32 {
    let mut count = 0;
    visit(store, statement, part, &mut || {
        count += 1;
        part
    });
    count
}

/// `group` has a bit for each occurrence.
fn replaced(
    store: &mut Store,
    statement: &Statement,
    part: Term,
    mut group: u32,
    variable: Term,
) -> Statement {
    visit(store, statement, part, &mut || {
        group = group.rotate_right(1);
        if group.leading_ones() > 0 {
            variable
        } else {
            part
        }
    })
}

/// Replaces each occurrence in turn, but never a whole fact or its value.
fn visit(
    store: &mut Store,
    statement: &Statement,
    part: Term,
    next: &mut impl FnMut() -> Term,
) -> Statement {
    fn inside(store: &mut Store, term: Term, part: Term, next: &mut impl FnMut() -> Term) -> Term {
        if store.size_of(term) <= store.size_of(part) {
            return term;
        }
        let (head, arguments) = store.node(term);
        let change = |&it: &Term| {
            if it == part {
                next()
            } else {
                inside(store, it, part, next)
            }
        };
        let arguments = Vec::from_iter(arguments.iter().map(change));
        store.make(head, &arguments)
    }
    Statement {
        sides: statement.sides.map(|it| {
            if it == part {
                next()
            } else {
                inside(store, it, part, next)
            }
        }),
        facts: statement
            .facts
            .iter()
            .map(|it| [inside(store, it[0], part, next), it[1]])
            .collect(),
    }
}
