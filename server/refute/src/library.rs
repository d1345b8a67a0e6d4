//! The names of library types that the search itself uses.

use samewise_prove::Number;
use samewise_term::{Name, Type};

pub(crate) const BYTE: &str = "GHC.Word Word8";
pub(crate) const FLOAT: &str = "GHC.Types Float";
pub(crate) const RATIO: &str = "GHC.Real Ratio";
pub(crate) const MAYBE: &str = "GHC.Maybe Maybe";
pub(crate) const EITHER: &str = "Data.Either Either";
pub(crate) const IO: &str = "GHC.Types IO";
/// Ordered by its first field alone, so its `Ord` has ties.
pub(crate) const ARG: &str = "Data.Semigroup Arg";

/// Unbounded numbers are generated up to here, far enough to pass every machine type.
pub(crate) const LARGEST: i128 = 1 << 100;

/// The least and greatest value to generate, if this is a type of whole numbers.
pub(crate) fn whole_range(name: &Name) -> Option<(i128, i128)> {
    match name.as_str() {
        "GHC.Num.Natural Natural" => Some((0, LARGEST)),
        // The prover counts it as a number, but it has inputs of its own.
        Type::CHAR => None,
        _ => Some(Number::of(name)?.range().unwrap_or((-LARGEST, LARGEST))),
    }
}

/// A module through which GHCi can always reach the name, for the user's reading.
pub(crate) fn public_module(name: &Name) -> &str {
    match (name.module(), name.text()) {
        ("Data.Semigroup.Internal", _) => "Data.Monoid",
        ("GHC.Real", "Ratio") => "Data.Ratio",
        ("GHC.Base", ":|" | "NonEmpty") => "Data.List.NonEmpty",
        (module, _) => module,
    }
}

/// The module whose functions of the same names build the same values, and that a user may have
/// imported instead.
pub(crate) fn strict_twin(module: &str) -> Option<&str> {
    match module {
        "Data.Map" => Some("Data.Map.Strict"),
        "Data.IntMap" => Some("Data.IntMap.Strict"),
        "Data.HashMap.Lazy" => Some("Data.HashMap.Strict"),
        _ => None,
    }
}
