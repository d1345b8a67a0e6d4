//! Proves two versions of a function the same on every finite, fully defined input. It sees Core,
//! and never a path.

mod arithmetic;
mod claim;
mod compute;
mod conjecture;
mod containers;
mod data_types;
mod evaluate;
mod goal;
mod instances;
mod laws;
mod library;
mod lower;
mod number;
mod primitive;
mod proof;
mod rules;
mod search;
mod show;
mod solver;
mod store;
mod total;
mod world;

pub use claim::Claim;
pub use library::{Library, REFERENCE_SOURCE};
pub use number::Number;
pub use proof::{Method, Proof, Unproved, prove};
pub use solver::Solver;
