//! What Core, with its types erased, does not show about the project's data types.

use samewise_term::{Constructor, DataType, Name, Program, Sided, Signature, Type};

/// Library types that hold no function of their parameters.
pub(crate) const CONTAINERS: [&str; 8] = [
    "[]", "Maybe", "Either", "NonEmpty", "Map", "IntMap", "Set", "Seq",
];

/// A type in the signatures, or inside one of those, that the versions define differently.
pub(crate) fn redefined(
    programs: Sided<&Program>,
    signatures: Sided<&Signature>,
) -> Option<String> {
    let definition = |program: &Program, it: &DataType| {
        (
            it.is_newtype,
            Vec::from_iter(it.fields.iter().map(|ty| unqualified(program, ty))),
        )
    };
    let old = reached(programs.old, std::slice::from_ref(&signatures.old.body));
    let mut new = reached(programs.new, std::slice::from_ref(&signatures.new.body)).into_iter();
    let differs = |new: &&DataType| {
        let is_namesake = |old: &&&DataType| old.name.text() == new.name.text();
        old.iter()
            .filter(is_namesake)
            .any(|old| definition(programs.old, old) != definition(programs.new, new))
    };
    new.find(differs).map(|it| it.name.text().to_owned())
}

/// Whether the result holds a type that other modules see only through its functions.
pub(crate) fn gives_abstract(program: &Program, signature: &Signature) -> bool {
    let inside = reached(
        program,
        std::slice::from_ref(signature.body.split_function().1),
    );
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
        let inside = reached(program, &it.fields);
        let mut fields = inside.iter().flat_map(|it| &it.fields);
        inside.iter().any(|other| other.name == it.name)
            && fields.any(|ty| ty.contains(&may_be_function))
    })
}

pub(crate) fn reached<'a>(program: &'a Program, types: &[Type]) -> Vec<&'a DataType> {
    let (mut found, mut pending) = (Vec::<&DataType>::new(), Vec::from_iter(types));
    while let Some(ty) = pending.pop() {
        pending.extend(ty.children());
        let mut all = program.modules().flat_map(|it| &it.data_types);
        if let Some(data) = all
            .find(|it| Some(&it.name) == ty.name() && found.iter().all(|seen| seen.name != it.name))
        {
            found.push(data);
            pending.extend(&data.fields);
        }
    }
    found
}

/// Drops the name of the module under check, which may differ between the versions.
pub(crate) fn unqualified(program: &Program, ty: &Type) -> Type {
    match ty {
        Type::Named(name, arguments) => Type::Named(
            if program.is_under_check(name) {
                Name::new("", name.text())
            } else {
                name.clone()
            },
            arguments
                .iter()
                .map(|it| unqualified(program, it))
                .collect(),
        ),
        Type::Function(argument, result) => Type::function(
            [unqualified(program, argument)],
            unqualified(program, result),
        ),
        Type::Apply(head, argument) => {
            unqualified(program, head).apply(unqualified(program, argument))
        }
        other => other.clone(),
    }
}
