//! Times samewise beside its peers, in one run: `cargo bench [-- PAIRS.jsonl]`.
//! The GHCi peer needs QuickCheck (Debian: `libghc-quickcheck2-dev`).

#[allow(dead_code)]
#[path = "../support/mod.rs"]
mod support;

mod batch;
mod editing;
mod modules;

use std::time::Duration;

fn main() {
    editing::latency();
    batch::slips(
        std::env::args()
            .skip(1)
            .find(|argument| !argument.starts_with('-')),
    );
    editing::memory();
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// In milliseconds.
fn percentile(times: &mut [Duration], percent: usize) -> f64 {
    times.sort();
    milliseconds(times[(times.len() - 1) * percent / 100])
}
