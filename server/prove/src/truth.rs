//! Whether a statement looks true on samples.

use rustc_hash::FxHashSet;

use crate::sample::{Row, Sampler};
use crate::statement::Statement;
use crate::store::{Head, Term};
use crate::world::World;

const SAMPLES: usize = 60;
/// Most samples may fail to meet the facts.
const MOST_TRIES: usize = 600;
/// After this many samples that told nothing, the rest are not tried.
const MOST_INCONCLUSIVE: usize = 24;
pub(crate) const LARGEST_STATEMENT: usize = 2000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Truth {
    Holds,
    False,
    /// No sample met the facts.
    Vacuous,
    /// Or else its types are beyond sorts.
    IllTyped,
    Unknown,
}

impl World<'_> {
    pub fn truth(&mut self, statement: &Statement) -> Truth {
        if let Some(&known) = self.truths.get(statement) {
            return known;
        }
        if statement.size(&self.store) > LARGEST_STATEMENT || self.should_stop() {
            return Truth::Unknown;
        }
        let mut sampler = Sampler::new(self, &statement.equations());
        let truth = match sampler.typing.has_clash {
            true => Truth::IllTyped,
            false => sampler.test(statement),
        };
        let truth = if self.is_credulous && truth == Truth::False {
            Truth::Unknown
        } else {
            truth
        };
        self.truths.insert(statement.clone(), truth);
        truth
    }

    /// Whether the statement still looks true when all but its arithmetic is forgotten. The
    /// solver takes far longer to say no.
    pub fn may_be_arithmetic(&mut self, statement: &Statement) -> bool {
        let (mut general, mut pending) = (statement.clone(), statement.terms());
        let mut seen = FxHashSet::default();
        let mut next = self.store.next_number(&pending);
        general
            .facts
            .retain(|it| matches!(self.store.head(it[0]), Head::Primitive(..)));
        while let Some(part) = pending.pop() {
            if let (Head::Primitive(..), operands) = self.store.node(part) {
                pending.extend(operands.iter().filter(|&&it| seen.insert(it)));
            } else if !self.store.arguments(part).is_empty() && !self.is_length(part) {
                let variable = self.variable_like(part, next);
                general = general.map(|it| self.store.replace(it, part, variable));
                next += 1;
            }
        }
        let has_numbers = |it: &Term| matches!(self.store.head(*it), Head::Primitive(..));
        general.terms().iter().any(has_numbers) && self.truth(&general) != Truth::False
    }
}

impl Sampler<'_, '_> {
    fn test(&mut self, statement: &Statement) -> Truth {
        let variables = self.world.store.free_variables(&statement.terms());
        let (mut agreed, mut inconclusive) = (0, 0);
        for number in 0..MOST_TRIES {
            let outcome = self.row(&variables, number).and_then(|mut row| {
                if !self.meets(&statement.facts, &mut row)? {
                    return Some(None);
                }
                let [left, right] = statement.sides;
                let [left, right] = [self.value(left, &row)?, self.value(right, &row)?];
                self.agree(left, right).map(Some)
            });
            match outcome {
                Some(Some(false)) => return Truth::False,
                Some(Some(true)) => agreed += 1,
                Some(None) => {}
                None => inconclusive += 1,
            }
            if agreed == SAMPLES || inconclusive == MOST_INCONCLUSIVE {
                break;
            }
        }
        match (agreed, inconclusive) {
            (0, 0) => Truth::Vacuous,
            _ if agreed > inconclusive => Truth::Holds,
            _ => Truth::Unknown,
        }
    }

    /// A fact such as `f x == y : ys` is what gives `y` and `ys` their values.
    pub fn meets(&mut self, facts: &[[Term; 2]], row: &mut Row) -> Option<bool> {
        for &[stuck, pattern] in facts.iter().rev() {
            let found = self.value(stuck, row)?;
            if !self.world.store.is_closed(pattern) {
                // A failure fits no pattern, which the comparison finds.
                self.bind(pattern, found, row);
            }
            let wanted = self.value(pattern, row)?;
            if !self.agree(found, wanted)? {
                return Some(false);
            }
        }
        Some(true)
    }
}
