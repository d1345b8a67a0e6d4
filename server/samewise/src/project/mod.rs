//! The user's files: on disk, in git, and which changes to them were accepted.

pub mod accepted;
pub mod changes;
pub mod config;
pub mod disk;
pub mod files;
pub mod git;
mod history;
pub mod moves;
pub mod proofs;
mod renames;
pub mod revision;
mod unread;
pub mod workplaces;
