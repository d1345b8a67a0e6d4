//! Ctrl-C and SIGTERM, put off until GHC and its scratch folder are gone.

use std::sync::OnceLock;

use anyhow::Context;
use samewise_check::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

static RECEIVED: OnceLock<i32> = OnceLock::new();

/// From now on the first signal calls `stop`, and a second one ends the process at once.
pub fn on_interrupt(stop: impl Fn() + Send + 'static) -> anyhow::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM]).context("cannot listen for signals")?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            match RECEIVED.set(signal) {
                Ok(()) => stop(),
                Err(_) => die_if_interrupted(),
            }
        }
    });
    Ok(())
}

/// A flag that the first signal sets.
pub fn cancel() -> anyhow::Result<Cancel> {
    static CANCEL: OnceLock<Cancel> = OnceLock::new();
    if CANCEL.set(Cancel::default()).is_ok() {
        on_interrupt(|| CANCEL.wait().cancel())?;
    }
    Ok(CANCEL.wait().clone())
}

/// Dying by the signal, unlike any exit status, also stops the shell loop that started us.
pub fn die_if_interrupted() {
    if let Some(&signal) = RECEIVED.get() {
        // It fails only for a signal that it does not know.
        let _ = emulate_default_handler(signal);
    }
}
