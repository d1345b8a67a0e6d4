//! Whether a statement looks true on samples.

use crate::sample::{Row, Sampler};
use crate::statement::Statement;
use crate::store::Term;
use crate::world::World;

const SAMPLES: usize = 60;
/// Most samples may fail to meet the facts.
const MOST_TRIES: usize = 600;
/// After this many samples that told nothing, the rest are not tried.
const MOST_INCONCLUSIVE: usize = 24;
const LARGEST_STATEMENT: usize = 2000;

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
        self.truths.insert(statement.clone(), truth);
        truth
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
