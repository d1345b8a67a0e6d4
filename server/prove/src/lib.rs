//! Proves two versions of a function the same on every finite, fully defined input. It sees Core,
//! and never a path.

mod arithmetic;
mod claim;
mod conjecture;
mod data_types;
mod evaluate;
mod goal;
mod laws;
mod library;
mod lower;
mod number;
mod primitive;
mod rules;
mod search;
mod show;
mod solver;
mod store;
mod total;
mod world;

pub use claim::{Claim, Method, Proof, Unproved, prove};
pub use library::{Library, REFERENCE_SOURCE};
pub use number::Number;
pub use solver::Solver;
