//! Finds definitions in Haskell source, and the part of a module that an edit makes stale.
//!
//! This crate says where things are and leaves what they mean to GHC. It does no IO. Every
//! function but [`clean`] takes text that has been through [`clean`].

mod assumption;
mod block;
mod clean;
mod cpp;
mod declaration;
mod excerpt;
mod header;
mod item;
mod lexer;
mod module;
mod pattern;
mod refinement;
mod salvage;
mod slice;
mod taint;
mod tree;
mod written;

pub use assumption::Assumption;
pub use clean::clean;
pub use cpp::{Expanded, inline_includes};
pub use excerpt::{Caution, Excerpt, Member, Project};
pub use header::{Header, Import, header, plain_strings};
pub use lexer::{Kind, Token, code_tokens, prefix_form, tokens};
pub use module::{Definition, Module, Place};
pub use salvage::Salvage;
pub use slice::{Slice, flags_allow_slices, slice};
pub use written::Written;
