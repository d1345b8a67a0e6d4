//! The stream of inputs for one type: small ones, then random ones mixed with changed seeds.

use std::collections::HashSet;

use fastrand::Rng;
use samewise_term::{Comparison, Observed, Value};

use crate::coverage::Coverage;
use crate::enumerate::Enumeration;
use crate::generate::Generator;
use crate::harness::{Harness, Trial};
use crate::literals::Literals;
use crate::shrink::digest;

/// After this many repeats in a row, the type is taken to have no more values.
const MOST_REPEATS: usize = 2000;
const SIZES: [usize; 8] = [2, 3, 4, 5, 6, 8, 12, 20];

pub(crate) struct Inputs {
    pub coverage: Coverage,
    enumeration: Enumeration,
    enumerated: usize,
    random: Rng,
    seen: HashSet<u64>,
    repeats: usize,
    boldness: f64,
}

impl Default for Inputs {
    fn default() -> Self {
        Self {
            coverage: Coverage::default(),
            enumeration: Enumeration::default(),
            enumerated: 0,
            // Fixed, so that a check gives the same answer each time.
            random: Rng::with_seed(0),
            seen: HashSet::new(),
            repeats: 0,
            boldness: 1.0,
        }
    }
}

impl Inputs {
    pub fn restart(&mut self) {
        self.enumeration = Enumeration::default();
        self.seen.clear();
        (self.enumerated, self.repeats) = (0, 0);
    }

    /// Many functions may wait for their long search, which starts again from the smallest input.
    pub fn free_enumeration(&mut self) {
        self.enumeration = Enumeration::default();
    }

    pub fn is_exhausted(&self) -> bool {
        self.repeats >= MOST_REPEATS
    }

    /// Up to `count` inputs not given before. The first `enumerated` of all go by size.
    pub fn batch(
        &mut self,
        harness: &Harness,
        literals: &Literals,
        count: usize,
        enumerated: usize,
    ) -> Vec<Value> {
        let mut batch = vec![];
        while batch.len() < count && !self.is_exhausted() {
            self.enumerated += 1;
            let small = (self.enumerated <= enumerated)
                .then(|| self.enumeration.next(&harness.shapes, harness.input));
            let input = small
                .flatten()
                .unwrap_or_else(|| self.invent(harness, literals));
            if self.seen.insert(digest(&input)) {
                self.repeats = 0;
                batch.push(input);
            } else {
                self.repeats += 1;
            }
        }
        batch
    }

    fn invent(&mut self, harness: &Harness, literals: &Literals) -> Value {
        let seeds = self
            .coverage
            .seed(&mut self.random)
            .zip(self.coverage.seed(&mut self.random));
        let size = SIZES[self.random.usize(..SIZES.len())];
        let mut generator = Generator {
            shapes: &harness.shapes,
            literals,
            random: &mut self.random,
            boldness: self.boldness,
            finite_only: harness.instantiation.finite_only,
            earlier: vec![],
            made: 0,
        };
        match seeds {
            Some((seed, donor)) if generator.chance(0.6) => {
                generator.mutate(harness.input, seed, &donor.input)
            }
            _ => generator.value(harness.input, size, &[]),
        }
    }

    pub fn record(&mut self, trial: &Trial) {
        let is_usable = matches!(trial.comparison, Comparison::Same | Comparison::BothFail(_));
        let was_costly = trial
            .outcomes
            .any(|it| it.value.has(&Observed::Stopped) || it.allocated > 1 << 19);
        // One input that runs out of its limits costs as much as hundreds that do not.
        self.boldness = if was_costly {
            self.boldness * 0.7
        } else {
            self.boldness * 1.0005
        }
        .clamp(0.005, 1.0);
        self.coverage.record(trial, is_usable && !was_costly);
    }
}
