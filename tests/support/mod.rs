//! What tests and benchmarks share: a project in git, the real binary, and an editor's side of
//! the protocol.

pub mod editor;
pub mod liquid;
pub mod lsp;
pub mod processes;
pub mod project;
pub mod run;

use std::time::{Duration, Instant};

/// Only a test that has already failed waits this long.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// Asks again and again until there is an answer.
#[track_caller]
pub fn wait_for<T>(what: &str, mut answer: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(answer) = answer() {
            return answer;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}
