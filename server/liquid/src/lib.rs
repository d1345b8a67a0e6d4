//! Liquid Haskell as a second checker: of our own proofs, and of those that others supply.

mod answer;
mod guard;
mod installation;
mod module;
mod opinion;
mod source;

pub use answer::Remark;
pub use installation::{Installation, Unusable};
pub use module::{ProofModule, module_name};
pub use opinion::{Opinion, Referee, Standing};
