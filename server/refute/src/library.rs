//! What samewise knows about library types.

use samewise_prove::Number;
use samewise_term::{Name, Type, Value};

/// A type that is built from its content, and compared by it.
#[derive(Debug)]
pub(crate) struct Container {
    type_name: &'static str,
    /// Modules that export `build`. The first is used if the user imports none.
    pub modules: &'static [&'static str],
    pub build: &'static str,
    pub view: &'static str,
    pub element: fn(&[Type]) -> Type,
}

const fn container(
    type_name: &'static str,
    modules: &'static [&'static str],
    (build, view): (&'static str, &'static str),
    element: fn(&[Type]) -> Type,
) -> Container {
    Container {
        type_name,
        modules,
        build,
        view,
        element,
    }
}

static CONTAINERS: [Container; 9] = [
    container(
        "Data.Map.Internal Map",
        &["Data.Map", "Data.Map.Strict"],
        ("fromList", "Data.Map toList"),
        |arguments| Type::named(Type::PAIR, arguments),
    ),
    container(
        "Data.IntMap.Internal IntMap",
        &["Data.IntMap", "Data.IntMap.Strict"],
        ("fromList", "Data.IntMap toList"),
        |arguments| {
            Type::named(
                Type::PAIR,
                [Type::named(Type::INT, []), arguments[0].clone()],
            )
        },
    ),
    container(
        "Data.Set.Internal Set",
        &["Data.Set"],
        ("fromList", "Data.Set toList"),
        only,
    ),
    container(
        "Data.IntSet.Internal IntSet",
        &["Data.IntSet"],
        ("fromList", "Data.IntSet toList"),
        |_| Type::named(Type::INT, []),
    ),
    container(
        "Data.Sequence.Internal Seq",
        &["Data.Sequence"],
        ("fromList", "Data.Foldable toList"),
        only,
    ),
    container(
        "Data.Text.Internal Text",
        &["Data.Text"],
        ("pack", "Data.Text unpack"),
        character,
    ),
    container(
        "Data.Text.Internal.Lazy Text",
        &["Data.Text.Lazy"],
        ("pack", "Data.Text.Lazy unpack"),
        character,
    ),
    container(
        "Data.ByteString.Internal ByteString",
        &["Data.ByteString"],
        ("pack", "Data.ByteString unpack"),
        byte,
    ),
    container(
        "Data.ByteString.Lazy.Internal ByteString",
        &["Data.ByteString.Lazy"],
        ("pack", "Data.ByteString.Lazy unpack"),
        byte,
    ),
];

fn only(arguments: &[Type]) -> Type {
    arguments[0].clone()
}

fn character(_: &[Type]) -> Type {
    Type::named(Type::CHAR, [])
}

fn byte(_: &[Type]) -> Type {
    Type::named(BYTE, [])
}

pub(crate) const BYTE: &str = "GHC.Word Word8";
pub(crate) const FLOAT: &str = "GHC.Types Float";
pub(crate) const RATIO: &str = "GHC.Real Ratio";
pub(crate) const MAYBE: &str = "GHC.Maybe Maybe";
pub(crate) const EITHER: &str = "Data.Either Either";
pub(crate) const IO: &str = "GHC.Types IO";
/// Ordered by its first field alone, so its `Ord` has ties.
pub(crate) const ARG: &str = "Data.Semigroup Arg";

impl Container {
    /// The part of an element that it is ordered by, if it is.
    pub fn key<'a>(&self, element: &'a Value) -> Option<&'a Value> {
        match self.modules[0] {
            "Data.Map" => element.children().first(),
            "Data.Set" => Some(element),
            _ => None,
        }
    }
}

pub(crate) fn container_named(name: &Name) -> Option<&'static Container> {
    CONTAINERS
        .iter()
        .find(|container| container.type_name == name.as_str())
}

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

/// Whether any use of a library type's constructors gives a valid value. Other types may have
/// invariants, and a counterexample that breaks one is no counterexample.
pub(crate) fn has_free_constructors(name: &Name) -> bool {
    const MODULES: [&str; 15] = [
        "Control.Applicative",
        "Data.Complex",
        "Data.Either",
        "Data.Monoid",
        "Data.Ord",
        "Data.Proxy",
        "Data.Semigroup",
        "Data.Semigroup.Internal",
        "Data.Tree",
        "Data.Version",
        "GHC.Base",
        "GHC.Maybe",
        "GHC.Tuple",
        "Foreign.C.Types",
        "Control.Arrow",
    ];
    let module = name.module();
    MODULES.contains(&module)
        || module.starts_with("Data.Functor.")
        || module.starts_with("Control.Monad.Trans.")
}

/// A module through which GHCi can always reach the name, for the user's reading.
pub(crate) fn public_module(name: &Name) -> &str {
    match (name.module(), name.text()) {
        ("Data.Semigroup.Internal", _) => "Data.Monoid",
        ("GHC.Real", "Ratio") => "Data.Ratio",
        ("GHC.Base", ":|" | "NonEmpty") => "Data.List.NonEmpty",
        (module, _) => container_named(name).map_or(module, |container| container.modules[0]),
    }
}
