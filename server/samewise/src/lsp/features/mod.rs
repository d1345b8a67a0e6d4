//! Results as the protocol's features. None of these waits for the worker.

pub mod actions;
pub mod diagnostics;
pub mod hover;
pub mod inline;
pub mod labels;
pub mod remarks;
pub mod subject;
pub mod suite;
pub mod summary;
