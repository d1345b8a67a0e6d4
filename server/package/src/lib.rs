//! Reads the descriptions of Haskell packages and projects. It does no IO.

mod component;
mod condition;
mod dependency;
mod fields;
mod hpack;
mod manifest;
mod stanza;
mod words;
mod yaml;

pub use component::{Component, Dependency, Kind, Platform, Reexport};
pub use condition::settle_conditionals;
pub use fields::{Entry, entries};
pub use hpack::is_generated_by_hpack;
pub use manifest::Manifest;
pub use words::{arguments, items};
pub use yaml::{strings, yaml};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", line.map(|it| format!("line {it}: ")).unwrap_or_default())]
pub struct ParseError {
    /// Counted from 1.
    pub line: Option<usize>,
    pub message: String,
}

impl ParseError {
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            line: None,
            message: message.into(),
        }
    }
}

/// Far beyond any real file, and far short of overflowing the stack.
const DEEPEST: usize = 64;
