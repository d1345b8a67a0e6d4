//! Progress on standard error: a spinner on a terminal, and an occasional line in a log.

use std::io::IsTerminal;
use std::sync::Once;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use samewise_check::Progress;

use super::{printable, tell, wording};

/// A spinner that lasts less than this is only a flicker.
const SPINNER_DELAY: Duration = Duration::from_millis(500);
const FIRST_LINE_SECONDS: u64 = 5;
const SECONDS_BETWEEN_LINES: u64 = 15;

pub struct Meter {
    /// It keeps the time and the present activity even while hidden.
    bar: ProgressBar,
    total: usize,
    on_terminal: bool,
    announce_build: Once,
    next_line_seconds: AtomicU64,
}

impl Meter {
    pub fn new(total: usize) -> Self {
        let style = ProgressStyle::with_template("{spinner} {elapsed} {pos}/{len} {wide_msg}")
            .expect("the template is valid");
        let bar = ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::hidden());
        Self {
            bar: bar.with_style(style),
            total,
            on_terminal: std::io::stderr().is_terminal()
                && !ProgressDrawTarget::stderr().is_hidden(),
            announce_build: Once::new(),
            next_line_seconds: AtomicU64::new(FIRST_LINE_SECONDS),
        }
    }

    pub fn show(&self, label: &str, progress: &Progress) {
        if let Progress::BuildingWorker = progress {
            let notice = "building its GHC worker, once for this GHC (a few seconds)";
            self.announce_build
                .call_once(|| self.suspend(|| tell(notice)));
        }
        if let Some(activity) = wording::activity(label, progress) {
            self.bar.set_message(printable(&activity));
        }
    }

    /// Call this often, from one thread.
    pub fn tick(&self, done: usize) {
        let elapsed = self.bar.elapsed();
        if self.on_terminal {
            if elapsed >= SPINNER_DELAY && self.bar.is_hidden() {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            self.bar.set_position(done as u64);
            self.bar.tick();
        } else if elapsed.as_secs() >= self.next_line_seconds.load(Ordering::Relaxed) {
            let (seconds, total, activity) = (elapsed.as_secs(), self.total, self.bar.message());
            self.next_line_seconds
                .store(seconds + SECONDS_BETWEEN_LINES, Ordering::Relaxed);
            tell(&format!(
                "still working after {seconds}s, {done}/{total} done: {activity}"
            ));
        }
    }

    /// Takes the spinner off the screen while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        // Suspending holds the bar's lock, with which a slow pipe would stall every worker.
        if self.bar.is_hidden() {
            print()
        } else {
            self.bar.suspend(print)
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
