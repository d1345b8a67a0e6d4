//! What Core, with its types erased, does not show about the project's data types.

use samewise_term::{Constructor, DataType, Program, Signature, Type};

/// Library types that hold no function of their parameters.
pub(crate) const CONTAINERS: [&str; 8] = [
    "[]", "Maybe", "Either", "NonEmpty", "Map", "IntMap", "Set", "Seq",
];

/// Whether the result holds a type that other modules see only through its functions.
pub(crate) fn gives_abstract(program: &Program, signature: &Signature) -> bool {
    let inside = program.types_in(std::slice::from_ref(signature.body.split_function().1));
    let functions = program
        .modules()
        .flat_map(|it| &it.bindings)
        .filter_map(|it| it.function.as_ref());
    let taken = Vec::from_iter(
        functions
            .filter(|it| it.exported)
            .flat_map(|it| it.signature.body.split_function().0),
    );
    let is_read = |data: &DataType| {
        data.exported
            || taken
                .iter()
                .any(|it| it.contains(&|it| it.name() == Some(&data.name)))
    };
    inside
        .iter()
        .any(|it| !it.constructors_exported && is_read(it))
}

/// Whether code can loop with no call of itself, or while an input gets ever smaller.
pub(crate) fn has_knots(program: &Program) -> bool {
    let mut families = program.modules().flat_map(|it| &it.families);
    let is_endless =
        |family: &Vec<Constructor>| family.iter().all(|it| it.recursive.contains(&true));
    families.any(is_endless) || holds_its_own_functions(program)
}

/// Whether some recursive type may hold a function that takes that type.
fn holds_its_own_functions(program: &Program) -> bool {
    let may_be_function = |ty: &Type| match ty {
        Type::Named(name, arguments) => {
            !(arguments.is_empty()
                || name.is_tuple()
                || program.defines(name)
                || CONTAINERS.contains(&name.text()))
        }
        other => matches!(
            other,
            Type::Function(..) | Type::Apply(..) | Type::Unsupported(_)
        ),
    };
    program.modules().flat_map(|it| &it.data_types).any(|it| {
        let inside = program.types_in(&it.fields);
        let mut fields = inside.iter().flat_map(|it| &it.fields);
        inside.iter().any(|other| other.name == it.name)
            && fields.any(|ty| ty.contains(&may_be_function))
    })
}
