//! Core, types, values and outcomes: the data that the other crates pass around. No IO.

mod definitions;
mod expr;
mod name;
mod outcome;
mod outline;
mod program;
mod side;
mod types;
mod value;

pub use definitions::Redefined;
pub use expr::{Alternative, Constructor, Expr, Head, Literal, Reference, Test};
pub use name::Name;
pub use outcome::{Comparison, Observed, Outcome, Step};
pub use outline::Outline;
pub use program::{
    Binding, DataType, Function, Instance, LibraryInstance, Member, Module, Program,
};
pub use side::{Side, Sided};
pub use types::{Signature, Type, Variable};
pub use value::{Operator, Value};
