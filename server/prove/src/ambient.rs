//! Constants made with `unsafePerformIO`: a debug level, a global `IORef`. One that did not change
//! is an unknown value that both versions share.

use samewise_term::{Name, Reference, Type};

use crate::claim::Claim;

const VALUES: [&str; 8] = [
    "Int", "Integer", "Bool", "Char", "[]", "Maybe", "Text", "Word",
];
const CELLS: [&str; 3] = ["IORef", "MVar", "TVar"];

pub(crate) fn is_ambient(claim: &Claim, reference: &Reference) -> bool {
    let (programs, name) = (claim.programs, &reference.name);
    let is_among = |ty: &Type, names: &[&str]| {
        ty.name()
            .is_some_and(|it| names.contains(&it.text()) && !programs.new.defines(it))
    };
    // A longer list may be a supply, each cell of which has an effect.
    let is_value = |ty: &Type| {
        !ty.contains(&|it| !is_among(it, &VALUES) || (it.is(Type::LIST) && *it != Type::string()))
    };
    let function = programs
        .new
        .binding(name)
        .and_then(|it| it.function.as_ref());
    function.is_some_and(|it| {
        let signature = &it.signature;
        signature.variables.is_empty()
            && signature.constraints.is_empty()
            && signature.stacks.is_empty()
            && (is_value(&signature.body) || is_among(&signature.body, &CELLS))
    }) && (programs.new.shares(programs.old, name)
        || claim.unchanged.get(reference) == Some(reference))
        && programs.new.is_impure(reference)
}

pub(crate) fn assumption(name: &Name) -> String {
    format!(
        "it does not matter when `{}` is first evaluated",
        name.text()
    )
}
