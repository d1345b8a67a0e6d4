//! Nothing that is proved the same may be told apart by GHC.
//!
//! `SAMEWISE_FUZZ_PAIRS` and `SAMEWISE_FUZZ_SEED` give a longer or another run, and `--nocapture`
//! shows its figures.

use std::time::{Duration, Instant};

use fastrand::Rng;
use samewise_check::Verdict;

use crate::grammar::{Grammar, PRELUDE};
use crate::prover::Prover;
use crate::{search, with_stack};

const PAIRS_PER_MODULE: u64 = 50;
/// GHC never frees what it has seen.
const MODULES_PER_GHC: u64 = 20;
const TIME_FOR_PROOF: Duration = Duration::from_millis(100);
const SEARCH_BUDGET: Duration = Duration::from_millis(300);

#[derive(Debug, Default)]
struct Tally {
    pairs: u64,
    proved: u64,
    /// Proved, but no input gave an outcome to hold the proof against.
    unjudged: u64,
    differs: u64,
    false_proofs: u64,
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |it| it.parse().expect(name))
}

fn run_module(prover: &mut Prover, random: &mut Rng, tally: &mut Tally) {
    let mut grammar = Grammar::new(random);
    let names = Vec::from_iter((0..PAIRS_PER_MODULE).map(|at| format!("f{at}")));
    let pairs = Vec::from_iter(names.iter().map(|name| grammar.function(name)));
    let module = |side: usize| String::from_iter(pairs.iter().map(|it| &*it[side]));
    let loaded = prover.load(&[0, 1].map(|side| format!("{PRELUDE}{}", module(side))));
    for (name, [old, new]) in names.iter().zip(&pairs) {
        let is_proved = prover
            .prove_either_way(&loaded, name, TIME_FOR_PROOF)
            .is_ok();
        let found = search::compare(&mut prover.ghc, &loaded, name, SEARCH_BUDGET, is_proved);
        let verdict = found.map(|it| it.verdict);
        let is_told_apart = match &verdict {
            Some(Verdict::Differs(_)) => true,
            Some(Verdict::Hangs(hang)) => !hang.answer.starts_with("error: "),
            _ => false,
        };
        tally.pairs += 1;
        tally.proved += u64::from(is_proved);
        tally.unjudged += u64::from(is_proved && matches!(verdict, Some(Verdict::Unchecked(_))));
        tally.differs += u64::from(is_told_apart);
        if is_proved && is_told_apart {
            tally.false_proofs += 1;
            println!("false proof:\n{old}{new}{verdict:?}\n");
        }
    }
    prover.ghc.rest();
    prover.ghc.forget(loaded.old.unit);
    prover.ghc.forget(loaded.new.unit);
}

#[test]
fn nothing_proved_is_told_apart() {
    with_stack(|| {
        let mut random = Rng::with_seed(setting("SAMEWISE_FUZZ_SEED", 0));
        let modules = setting("SAMEWISE_FUZZ_PAIRS", 200).div_ceil(PAIRS_PER_MODULE);
        let (mut tally, started) = (Tally::default(), Instant::now());
        for first in (0..modules).step_by(MODULES_PER_GHC as usize) {
            let mut prover = Prover::start();
            for _ in first..modules.min(first + MODULES_PER_GHC) {
                run_module(&mut prover, &mut random, &mut tally);
                println!("{tally:?} in {:.0?}", started.elapsed());
            }
        }
        assert_eq!(tally.false_proofs, 0, "{tally:?}");
        assert!(tally.proved * 4 > tally.pairs, "too few proved: {tally:?}");
        assert!(
            tally.differs * 20 > tally.pairs,
            "too few differ: {tally:?}"
        );
        assert!(tally.unjudged * 4 < tally.proved, "too few run: {tally:?}");
    });
}
