//! Proves two versions of a function the same on every finite, fully defined input. It sees Core,
//! and never a path.

mod arithmetic;
mod claim;
mod compute;
mod conjecture;
mod data_types;
mod evaluate;
mod explore;
mod float;
mod float_compute;
mod float_methods;
mod formula;
mod goal;
mod laws;
mod library;
mod lower;
mod model;
mod nan;
mod number;
mod primitive;
mod proof;
mod rules;
mod script;
mod search;
mod show;
mod sketch;
mod solver;
mod stand_in;
mod store;
mod total;
mod world;

pub use claim::Claim;
pub use explore::{Effort, Explorer};
pub use library::{Library, REFERENCE_SOURCE};
pub use number::Number;
pub use proof::{Method, Proof, Unproved, prove};
pub use sketch::Sketch;
pub use solver::Solver;
