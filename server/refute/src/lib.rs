//! Looks for an input on which two versions of a function differ. It sees types, Core and
//! outcomes, and never a path or a source file.

mod abstract_type;
mod call;
mod coverage;
mod data_type;
mod decode;
mod encode;
mod enumerate;
mod exposure;
mod extreme;
mod fill;
mod gadt;
mod generate;
mod generate_function;
mod harness;
mod inputs;
mod instantiate;
mod interface;
mod known;
mod library;
mod literals;
mod matching;
mod mutate;
mod notes;
mod print;
mod replay;
mod search;
mod shape;
mod shrink;
mod slow;
mod tally;
mod target;
mod template;
mod verdict;

pub use search::{Conclusion, Search};
pub use target::{Assumption, Declared, EITHER, Host, Loaded, Target};
pub use verdict::{Branches, Counterexample, Hang, Note, Obstacle, Tests, Verdict};
