//! Whether code could tell one NaN from another. `truncate` can, and which NaN `a + b` gives
//! depends on the order of its operands; so only elsewhere may a proof take them all for one.

use samewise_term::{Expr, Name, Program, Reference, Signature, Type};

use crate::data_types::{CONTAINERS, gives_abstract};
use crate::number::Number;

/// Nothing in these looks at a float, but through `Eq`, `Ord`, `Num`, `Show` or a given function.
const BLIND_MODULES: [&str; 31] = [
    "Control.Applicative",
    "Control.Monad",
    "Data.Bifunctor",
    "Data.Bits",
    "Data.Bool",
    "Data.Char",
    "Data.Either",
    "Data.Foldable",
    "Data.Function",
    "Data.Functor",
    "Data.Map.Internal",
    "Data.Map.Strict.Internal",
    "Data.Maybe",
    "Data.OldList",
    "Data.Ord",
    "Data.Set.Internal",
    "Data.String",
    "Data.Text",
    "Data.Traversable",
    "Data.Tuple",
    "GHC.Base",
    "GHC.CString",
    "GHC.Classes",
    "GHC.Err",
    "GHC.Int",
    "GHC.List",
    "GHC.Maybe",
    "GHC.Num",
    "GHC.Show",
    "GHC.Unicode",
    "GHC.Word",
];
const MIXED_MODULES: [&str; 4] = ["GHC.Enum", "GHC.Float", "GHC.Prim", "GHC.Real"];
/// Of the mixed modules. `**` is not one: it tells a signalling NaN from a quiet one.
const BLIND_FUNCTIONS: &str = "/ recip fromRational fromIntegral toInteger div mod quot rem divMod \
    quotRem even odd gcd lcm ^ ^^ pi sqrt exp log logBase sin cos tan asin acos atan sinh cosh tanh \
    isNaN isInfinite isNegativeZero succ pred enumFrom enumFromTo enumFromThen enumFromThenTo \
    minBound maxBound seq void# tagToEnum# dataToTag# ==# /=# <# <=# ># >=#";
const PLAIN_TYPES: [&str; 7] = ["Double", "Float", "Bool", "Ordering", "()", "Ratio", "Text"];

pub(crate) fn can_tell_apart(program: &Program, root: &Reference, signature: &Signature) -> bool {
    let mut code = program.reach(root, |_| true).into_iter();
    hands_over_floats(program, signature)
        || code.any(|it| program.code(&it.0).is_some_and(|it| may_look(program, it)))
}

/// Whether a caller's code gets to see a float: as a function that it passes in, or as one through
/// which it reads an abstract result.
fn hands_over_floats(program: &Program, signature: &Signature) -> bool {
    let (arguments, result) = signature.body.split_function();
    let constrained = signature.constraints.iter().flat_map(Type::children);
    let types = Vec::from_iter(
        arguments
            .into_iter()
            .chain(constrained)
            .chain([result])
            .cloned(),
    );
    let own = program.types_in(&types);
    let may_hold_code = |ty: &Type| match ty {
        Type::Variable(_) => false,
        Type::Named(name, _) if program.defines(name) => own.iter().all(|it| it.name != *name),
        Type::Named(name, _) => {
            !(name.is_tuple()
                || Number::of(name).is_some()
                || PLAIN_TYPES.contains(&name.text())
                || CONTAINERS.contains(&name.text()))
        }
        _ => true,
    };
    let mut all = types.iter().chain(own.iter().flat_map(|it| &it.fields));
    all.any(|ty| ty.contains(&may_hold_code)) || gives_abstract(program, signature)
}

fn may_look(program: &Program, code: &Expr) -> bool {
    match code {
        Expr::Global(name) => program.binding(name).is_none() && !is_blind(name),
        // That goes for the project's own methods too, whose instance may be the caller's.
        Expr::Method(name) => !is_blind(name),
        Expr::Apply(function, arguments) => {
            (arguments.iter().chain([&**function])).any(|it| may_look(program, it))
        }
        _ => code.parts().1.into_iter().any(|it| may_look(program, it)),
    }
}

fn is_blind(name: &Name) -> bool {
    // A dictionary does nothing until one of its methods is named.
    let is_dictionary = name.text().starts_with("$f") || name.text().starts_with("$p");
    let is_listed = BLIND_FUNCTIONS.split(' ').any(|it| it == name.text());
    BLIND_MODULES.contains(&name.module())
        || (MIXED_MODULES.contains(&name.module()) && (is_dictionary || is_listed))
}
