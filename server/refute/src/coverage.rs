//! Which branches inputs have reached, and the inputs worth changing further.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use samewise_term::{Side, Sided};

use crate::harness::Trial;
use crate::mutate::Seed;

const MOST_SEED_NODES: usize = 60_000;
const LARGEST_SEED: usize = 1500;

#[derive(Default)]
pub(crate) struct Coverage {
    reached: Sided<HashSet<u64>>,
    /// A branch with how often it was taken, roughly.
    features: HashSet<(Side, u64, u32)>,
    /// The least gap yet between each comparison's operands, from below and from above.
    gaps: HashMap<(Side, u64, bool), u64>,
    seeds: Vec<Seed>,
    seed_nodes: usize,
}

impl Coverage {
    pub fn record(&mut self, trial: &Trial, is_usable: bool) {
        let mut is_new = false;
        let mut operands = vec![];
        for side in Side::BOTH {
            for &(branch, count) in &trial.runs[side].branches {
                self.reached[side].insert(branch);
                is_new |= is_usable
                    && self
                        .features
                        .insert((side, branch, count.max(1).ilog2().min(5)));
            }
            for &(site, a, b) in trial.runs[side].comparisons.iter().filter(|_| is_usable) {
                let best = self.gaps.entry((side, site, a > b)).or_insert(u64::MAX);
                // Halving bounds how many seeds one comparison can add.
                if a.abs_diff(b) < *best && a.abs_diff(b) <= *best / 2 {
                    *best = a.abs_diff(b);
                    is_new = true;
                }
                operands.push((a.into(), b.into()));
            }
        }
        if is_new && self.seed_nodes < MOST_SEED_NODES && trial.input.nodes() <= LARGEST_SEED {
            self.seed_nodes += trial.input.nodes() + operands.len();
            self.seeds.push(Seed {
                input: trial.input.clone(),
                operands,
            });
        }
    }

    /// Whether some comparison has never had equal operands, so that its boundary is untested.
    pub fn has_missed_boundary(&self) -> bool {
        let is_met = |side, site| self.gaps.get(&(side, site, false)) == Some(&0);
        self.gaps.keys().any(|&(side, site, _)| !is_met(side, site))
    }

    /// Favours recent seeds, which reached furthest.
    pub fn seed(&self, random: &mut Rng) -> Option<&Seed> {
        let recent = if random.bool() {
            self.seeds.len().saturating_sub(6)
        } else {
            0
        };
        random.choice(&self.seeds[recent..])
    }
}

pub(crate) fn unreached<'a>(
    all: impl Iterator<Item = &'a Coverage> + Clone,
    side: Side,
    among: &HashSet<u64>,
) -> impl Iterator<Item = u64> {
    let is_reached = move |branch: &u64| all.clone().any(|it| it.reached[side].contains(branch));
    among.iter().copied().filter(move |it| !is_reached(it))
}
