//! Writes the edits that an editor offers: an old version put back, a test, an `assume`.
//!
//! It works on text alone, does no IO, and offers nothing where it cannot tell what to replace.

mod assume;
mod brackets;
mod doctest;
mod function;
mod imports;
mod property;
mod source;
mod suite;

pub use assume::{assume, conditions_excluding};
pub use doctest::doctest;
pub use function::Function;
pub use property::property;
pub use source::{Edit, Source};
pub use suite::{Framework, has_test};

/// A call, and the outcome that a test should hold it to.
#[derive(Debug, Clone, Copy)]
pub struct Example<'a> {
    pub call: &'a str,
    /// As `show` writes it, or `None` for a failure.
    pub shown: Option<&'a str>,
    /// The outcome has `Eq`, and is shown as an expression that needs only the Prelude.
    pub is_plain: bool,
    /// The call may rely on GHCi's wider defaulting.
    pub is_polymorphic: bool,
}
