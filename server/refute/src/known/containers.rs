//! Collections and strings.

use samewise_term::Type;

use super::Reading::{Content, Rendering};
use super::Slot::{self, Bag, Bytes, List, Named, Pair, Within};
use super::{FIRST, INT, Known, SECOND, STRING};

const ELEMENTS: Slot = List(&FIRST);
const ENTRY: Slot = Pair(&FIRST, &SECOND);
const INT_ENTRIES: Slot = List(&Pair(&INT, &FIRST));
const JSON_ENTRY: Slot = Pair(&Named("Data.Aeson.Key Key", &[]), &FIRST);
const ARRAY: Slot = Pair(&Pair(&FIRST, &FIRST), &List(&SECOND));
const SIDE: Slot = Within(Type::INT, 0, 4);

/// Each element is defined, which `listArray` with any bounds would not ensure.
const ARRAYS: &[(&str, &[Slot])] = &[
    ("#listArray (0, length _1 - 1) _1", &[List(&SECOND)]),
    ("#listArray (1, length _1) _1", &[List(&SECOND)]),
    (
        "#listArray ((0, 0), (_1, _2)) (cycle (_3 : _4))",
        &[SIDE, SIDE, SECOND, List(&SECOND)],
    ),
];

const fn sequence(key: &'static str, module: &'static str) -> Known {
    Known {
        key,
        module,
        builders: &[("#fromList _1", &[ELEMENTS])],
        reading: Content("#toList _1", ELEMENTS),
    }
}

const fn text(key: &'static str, module: &'static str) -> Known {
    Known {
        key,
        module,
        builders: &[("#pack _1", &[STRING])],
        reading: Content("#unpack _1", STRING),
    }
}

const fn bytes(key: &'static str, module: &'static str) -> Known {
    Known {
        key,
        module,
        builders: &[("#pack _1", &[Bytes])],
        reading: Content("#unpack _1", Bytes),
    }
}

const fn array(key: &'static str, module: &'static str) -> Known {
    Known {
        key,
        module,
        builders: ARRAYS,
        reading: Content("((,) <$> #bounds <*> #elems) _1", ARRAY),
    }
}

/// A longer key comes before any that it starts with.
pub(super) const TABLE: &[Known] = &[
    Known {
        key: "Data.Map Map",
        module: "Data.Map",
        builders: &[("#fromList _1", &[List(&ENTRY)])],
        reading: Content("#toList _1", List(&ENTRY)),
    },
    Known {
        key: "Data.IntMap IntMap",
        module: "Data.IntMap",
        builders: &[("#fromList _1", &[INT_ENTRIES])],
        reading: Content("#toList _1", INT_ENTRIES),
    },
    Known {
        key: "Data.IntSet IntSet",
        module: "Data.IntSet",
        builders: &[("#fromList _1", &[List(&INT)])],
        reading: Content("#toList _1", List(&INT)),
    },
    sequence("Data.Set Set", "Data.Set"),
    Known {
        reading: Content("Data.Foldable.toList _1", ELEMENTS),
        ..sequence("Data.Sequence Seq", "Data.Sequence")
    },
    sequence("Data.Vector.Unboxed Vector", "Data.Vector.Unboxed"),
    sequence("Data.Vector.Storable Vector", "Data.Vector.Storable"),
    sequence("Data.Vector.Primitive Vector", "Data.Vector.Primitive"),
    sequence("Data.Vector Vector", "Data.Vector"),
    sequence("Data.DList DList", "Data.DList"),
    Known {
        reading: Content("#toList _1", Bag(&FIRST)),
        ..sequence("Data.HashSet HashSet", "Data.HashSet")
    },
    Known {
        key: "Data.HashMap HashMap",
        module: "Data.HashMap.Lazy",
        builders: &[("#fromList _1", &[List(&ENTRY)])],
        reading: Content("#toList _1", Bag(&ENTRY)),
    },
    Known {
        key: "Data.Aeson KeyMap",
        module: "Data.Aeson.KeyMap",
        builders: &[("#fromList _1", &[List(&JSON_ENTRY)])],
        reading: Content("#toList _1", Bag(&JSON_ENTRY)),
    },
    array("GHC. Array", "Data.Array"),
    array("Data.Array UArray", "Data.Array.Unboxed"),
    text("Data.Text.Internal.Lazy Text", "Data.Text.Lazy"),
    text("Data.Text Text", "Data.Text"),
    text("Data.Text.Short ShortText", "Data.Text.Short"),
    bytes("Data.ByteString.Lazy ByteString", "Data.ByteString.Lazy"),
    bytes("Data.ByteString ByteString", "Data.ByteString"),
    bytes("Data.ByteString ShortByteString", "Data.ByteString.Short"),
    Known {
        key: "Data.Text Builder",
        module: "Data.Text.Lazy.Builder",
        builders: &[("#fromString _1", &[STRING])],
        reading: Content("Data.Text.Lazy.unpack (#toLazyText _1)", STRING),
    },
    Known {
        key: "Data.ByteString Builder",
        module: "Data.ByteString.Builder",
        builders: &[("foldMap #word8 _1", &[Bytes])],
        reading: Rendering(
            "#toLazyByteString _1",
            Named("Data.ByteString.Lazy ByteString", &[]),
        ),
    },
    Known {
        key: "Data.Aeson Key",
        module: "Data.Aeson.Key",
        builders: &[("#fromString _1", &[STRING])],
        reading: Content("#toString _1", STRING),
    },
    Known {
        key: "Data.CaseInsensitive CI",
        module: "Data.CaseInsensitive",
        builders: &[("#mk _1", &[FIRST])],
        reading: Content("#foldedCase _1", FIRST),
    },
];
