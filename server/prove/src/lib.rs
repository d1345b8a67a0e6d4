//! Proves two versions of a function the same on every finite, fully defined input. It sees Core,
//! and never a path.

mod arithmetic;
mod claim;
mod compute;
mod data_types;
mod discovery;
mod evaluate;
mod fixpoint;
mod generalise;
mod goal;
mod induction;
mod interner;
mod laws;
mod library;
mod lower;
mod measures;
mod number;
mod primitive;
mod proof;
mod recursion;
mod rewriting;
mod rules;
mod sample;
mod search;
mod show;
mod solver;
mod sorts;
mod statement;
mod store;
mod synthesis;
mod total;
mod truth;
mod world;

pub use claim::Claim;
pub use library::{Library, REFERENCE_SOURCE};
pub use number::Number;
pub use proof::{Method, Proof, Unproved, prove};
pub use solver::Solver;
