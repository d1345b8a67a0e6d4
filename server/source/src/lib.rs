//! Gathers a module, all that it imports and their flags, from one revision's files. It does no IO.

mod file;
mod flags;
mod layout;
mod tree;
mod version;

pub use file::{File, Files, InMemory, is_haskell, is_manifest, normalise};
pub use layout::Layout;
pub use tree::Tree;
pub use version::{Node, Source, Version, file_of};
