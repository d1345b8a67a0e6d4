//! One module for each command of the terminal.

pub mod accept;
pub mod batch;
pub mod check;
pub mod corpus;
pub mod diff;
pub mod doctor;
pub mod harvest;
mod liquid;
mod reporter;

/// The name under which a function is reported: `(><)` is `><`, and `(==) @T` is `== @T`.
pub fn reported_name(given: &str) -> String {
    let given = given.trim();
    match given
        .strip_prefix('(')
        .and_then(|rest| rest.split_once(')'))
    {
        Some((operator, instance)) => format!("{}{instance}", operator.trim()),
        None => given.to_owned(),
    }
}
