//! Guesses the other side of a lemma, by building small terms from the code's own functions and
//! keeping those that agree on samples. Nothing here is trusted.

use crate::bank::Bank;
use crate::operators::Operators;
use crate::sorts::Typing;
use crate::statement::Statement;
use crate::store::{FunctionId, Head, Kind, Store, Term};
use crate::truth::Truth;
use crate::world::World;

const MOST_EXPLANATIONS: usize = 3;
/// In calls and constructors.
const LARGEST_PATTERN: usize = 3;

impl World<'_> {
    /// The tops of the statement's stuck calls, with variables for what is below.
    pub fn stuck_tops(&mut self, statement: &Statement) -> Vec<Term> {
        let (parts, mut found) = (self.store.parts(&statement.terms()), vec![]);
        let first = self.store.next_number(&statement.terms());
        for &call in &parts {
            if !self.store.is_looping(call) {
                continue;
            }
            let mut variable = |world: &mut Self, part: Term| match world.store.kind(part) {
                Some(_) => part,
                None => world.variable_like(
                    part,
                    first + parts.iter().take_while(|&&it| it != part).count(),
                ),
            };
            for (top, _) in self.tops(call, LARGEST_PATTERN, &mut variable) {
                let apart = linear(&mut self.store, top, &mut (first + parts.len()));
                found.extend(
                    [apart, top]
                        .map(|it| Statement::new([it; 2]).canonical(&mut self.store).sides[0]),
                );
            }
        }
        found
    }

    /// Each with how many calls and constructors it keeps.
    fn tops(
        &mut self,
        term: Term,
        most: usize,
        variable: &mut impl FnMut(&mut Self, Term) -> Term,
    ) -> Vec<(Term, usize)> {
        let ((head, arguments), mut found) = (self.store.node(term), vec![(vec![], 1)]);
        // With a constructor there, the call waits for a split and not for a lemma.
        let first = self
            .store
            .is_looping(term)
            .then(|| self.first_needed(term))
            .flatten();
        for &argument in arguments.iter() {
            let mut choices = vec![(
                if self.store.is_fixed(argument) {
                    argument
                } else {
                    variable(self, argument)
                },
                0,
            )];
            if most > 1
                && (self.store.is_looping(argument)
                    || (self.store.is_data(argument) && Some(argument) != first))
            {
                choices.extend(self.tops(argument, most - 1, variable));
            }
            let longer = |(earlier, used): &(Vec<Term>, usize)| {
                Vec::from_iter(
                    choices
                        .iter()
                        .map(|it| ([&earlier[..], &[it.0]].concat(), used + it.1)),
                )
            };
            found = found
                .iter()
                .flat_map(longer)
                .filter(|it| it.1 <= most)
                .collect();
        }
        Vec::from_iter(
            found
                .into_iter()
                .map(|(arguments, used)| (self.store.make(head.clone(), &arguments), used)),
        )
    }

    /// Equations between the pattern and other terms, the smallest first.
    pub fn explanations(&mut self, pattern: Term, operators: &Operators) -> Vec<Statement> {
        let mut atoms = self.store.free_variables(&[pattern]);
        // A lemma mostly moves something out of a call, and leaves the call on what was inside.
        for part in self.store.parts(&[pattern]).split_off(1) {
            for &inner in self.store.node(part).1.iter() {
                let skeleton = self.store.replace(pattern, part, inner);
                let mut typing = Typing::of(self, &[[pattern; 2]]);
                typing.fix();
                if !self.store.is_fixed(part)
                    && typing.allows(|it| it.equate(self, &[[part, inner], [skeleton; 2]]))
                {
                    atoms.push(skeleton);
                }
            }
        }
        let Some(mut bank) = Bank::new(self, &Statement::new([pattern; 2]), operators) else {
            return vec![];
        };
        let (mut found, mut looked_at, target) =
            (Vec::<Statement>::new(), 0, bank.sort_of(pattern));
        bank.add_atoms(&atoms);
        for size in 1..=5 {
            bank.grow(size, |_, sort, _| size < 5 || Some(sort) == target);
            for candidate in looked_at..bank.candidates.len() {
                if Some(bank.candidates[candidate].sort) != target
                    || !bank.is_hit(candidate, pattern, pattern)
                {
                    continue;
                }
                // Nothing is gained by a term that contains the answer.
                bank.by_size[size].retain(|&it| it != candidate);
                let equation = Statement::new([pattern, bank.term(candidate)]);
                let world = &mut *bank.sampler.world;
                let normal = equation
                    .goal(&world.store)
                    .evaluator(world)
                    .deeply(equation.sides[1]);
                if let Some(equation) = normal.map(|it| Statement::new([pattern, it.term]))
                    && found.len() < MOST_EXPLANATIONS
                    && !world.store.parts(&equation.sides[1..]).contains(&pattern)
                    && !found.contains(&equation)
                    && world.truth(&equation) == Truth::Holds
                {
                    found.push(equation);
                }
            }
            looked_at = bank.candidates.len();
            if !found.is_empty() {
                break;
            }
        }
        found
    }

    /// The first side passes a function a variable that the second lacks. Works it into a part of
    /// the second, without that function.
    pub fn balanced(
        &mut self,
        statement: &Statement,
        (function, variable): (FunctionId, Term),
        operators: &Operators,
    ) -> Option<Statement> {
        let other = statement.sides[1];
        let mut parts = self.store.parts(&[other]);
        parts.retain(|&it| !self.store.is_fixed(it));
        parts.truncate(10);
        let mut bank = Bank::new(self, statement, operators)?;
        let store = &bank.sampler.world.store;
        bank.operators
            .retain(|it| *store.head(it.term) != Head::Function(function));
        bank.add_atoms(&[variable]);
        bank.add_atoms(&parts);
        let places = Vec::from_iter(parts.into_iter().map(|it| (it, bank.sort_of(it))));
        let mut looked_at = 0;
        for size in 1..=4 {
            bank.grow(size, |bank, _, operands| {
                operands.is_empty() || operands.iter().any(|&it| bank.mentions(it, variable))
            });
            for &(part, sort) in &places {
                for candidate in looked_at..bank.candidates.len() {
                    if Some(bank.candidates[candidate].sort) == sort
                        && bank.mentions(candidate, variable)
                        && bank.is_hit(candidate, other, part)
                    {
                        let (term, mut balanced) = (bank.term(candidate), statement.clone());
                        let world = &mut *bank.sampler.world;
                        balanced.sides[1] = world.store.replace(other, part, term);
                        let is_new = !world
                            .store
                            .parts(&balanced.sides[1..])
                            .contains(&balanced.sides[0]);
                        if is_new && world.truth(&balanced) == Truth::Holds {
                            return Some(balanced);
                        }
                    }
                }
            }
            looked_at = bank.candidates.len();
        }
        None
    }
}

/// With a variable of its own at each place.
fn linear(store: &mut Store, term: Term, next: &mut usize) -> Term {
    let (head, arguments) = store.node(term);
    match store.kind(term) {
        _ if store.is_fixed(term) => term,
        Some(kind @ (Kind::Total | Kind::Any)) => {
            *next += 1;
            store.numbered(*next, kind)
        }
        _ => {
            let arguments = Vec::from_iter(arguments.iter().map(|&it| linear(store, it, next)));
            store.make(head, &arguments)
        }
    }
}
