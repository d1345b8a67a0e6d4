//! What the prover must keep being able to prove.

use std::time::Duration;

use crate::prover::Prover;
use crate::{version, with_stack};

/// Only a case that has already failed takes this long.
const TIME: Duration = Duration::from_secs(30);
const HEADER: &str = " {-# LANGUAGE BangPatterns #-}
 module M where
 import Control.Monad
 import Control.Monad.State
 import Data.Char
 import Data.List
 import Data.Maybe
";

fn expect_proofs(diffs: Vec<String>) {
    with_stack(move || {
        let mut prover = Prover::start();
        for diff in diffs {
            let versions = ['+', '-'].map(|dropped| version(&format!("{HEADER}{diff}"), dropped));
            let loaded = prover.load(&versions);
            if let Err(reason) = prover.prove(&loaded, "f", TIME) {
                panic!("{reason}, for:\n{diff}");
            }
        }
    });
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(|at| format!(" {}\n", line(at))).collect()
}

#[test]
fn recursion_is_refactored() {
    let cases = include_str!("inductions.txt").split("\n\n").skip(1);
    let cases = Vec::from_iter(cases.map(str::to_owned));
    assert!(cases.len() > 40);
    expect_proofs(cases);
}

/// Each has far more paths than could be followed.
#[test]
fn a_small_edit_is_made_to_large_code() {
    let helpers = lines(150, |at| {
        format!(
            "h{at} x = if x > {at} then h{} (x - 1) else {at} * x",
            at - 1
        )
    });
    let loops = lines(60, |at| {
        format!(
            "  g{at} [] = 0; g{at} (y : ys) = if y > {at} then g{at} ys else y + g{} ys",
            at - 1
        )
    });
    let actions = lines(100, |at| {
        format!("  getLine >>= \\l -> when (length l > n + {at}) (putStrLn l)")
    });
    expect_proofs(vec![
        format!(" f :: Int -> Int\n f = h150\n{helpers}-h0 x = x + x\n+h0 x = 2 * x"),
        format!(
            " f :: [Int] -> Int\n f = g60 where\n{loops}-  g0 ys = sum (map succ ys)\n+  g0 ys = sum [succ y | y <- ys]"
        ),
        format!(
            " f :: Int -> IO ()\n f n = do\n{actions}-  if n > 0 then pure () else print n\n+  unless (n > 0) (print n)\n{actions}"
        ),
    ]);
}
