//! Queries over the syntax trees of tree-sitter-haskell.

/// Captures each variable that a pattern binds as `@binder`, and the constructor of each
/// `C {..}` pattern as `@wildcard`.
pub const BINDERS: &str = include_str!("../queries/binders.scm");
