//! Numbers, times, positions, documents and the like.

use samewise_term::Type;

use super::Reading::{Content, Rendering};
use super::Slot::{self, Argument, List, Named, Pair, Within};
use super::{FIRST, INT, INTEGER, Known, SECOND, STRING};
use crate::library::{BYTE, RATIO};

const RATIONAL: Slot = Named(RATIO, &[INTEGER]);
const DAY: Slot = Named("Data.Time Day", &[]);
const DIFF_TIME: Slot = Named("Data.Time DiffTime", &[]);
const SIXTY: Slot = Within(Type::INT, 0, 59);
const POSITION: Slot = Within(Type::INT, 1, 200);

const TAG: Slot = FIRST;
const LAYOUT: Slot = SECOND;
const WINDOW: Slot = Argument(2);
const DETAIL: Slot = Argument(4);
const SCREEN: Slot = Named(
    "XMonad.StackSet Screen",
    &[TAG, LAYOUT, WINDOW, Argument(3), DETAIL],
);
const WORKSPACE: Slot = Named("XMonad.StackSet Workspace", &[TAG, LAYOUT, WINDOW]);
const FLOATING: Slot = Named(
    "Data.Map Map",
    &[WINDOW, Named("XMonad.StackSet RationalRect", &[])],
);

const fn fraction(key: &'static str, module: &'static str) -> Known {
    Known {
        key,
        module,
        builders: &[
            ("fromInteger _1", &[INTEGER]),
            ("fromRational _1", &[RATIONAL]),
        ],
        reading: Content("toRational _1", RATIONAL),
    }
}

/// Read through a `show` that gives no layout away.
const fn shown(
    key: &'static str,
    module: &'static str,
    builders: &'static [(&'static str, &'static [Slot])],
) -> Known {
    Known {
        key,
        module,
        builders,
        reading: Content("show _1", STRING),
    }
}

pub(super) const TABLE: &[Known] = &[
    fraction("Data.Fixed Fixed", "Data.Fixed"),
    Known {
        builders: &[("#Decimal _1 _2", &[Within(BYTE, 0, 12), FIRST])],
        ..fraction("Data.Decimal DecimalRaw", "Data.Decimal")
    },
    // A large exponent would take `toRational` for ever.
    Known {
        key: "Data.Scientific Scientific",
        module: "Data.Scientific",
        builders: &[("#scientific _1 _2", &[INTEGER, Within(Type::INT, -20, 20)])],
        reading: Content(
            "((,) <$> #coefficient <*> #base10Exponent) (#normalize _1)",
            Pair(&INTEGER, &INT),
        ),
    },
    fraction("Data.Time NominalDiffTime", "Data.Time"),
    fraction("Data.Time DiffTime", "Data.Time"),
    Known {
        key: "Data.Time Day",
        module: "Data.Time",
        // It clips a day that the month lacks.
        builders: &[(
            "#fromGregorian _1 _2 _3",
            &[
                Within(Type::INTEGER, 1, 2500),
                Within(Type::INT, 1, 12),
                Within(Type::INT, 1, 31),
            ],
        )],
        reading: Content("#toModifiedJulianDay _1", INTEGER),
    },
    Known {
        key: "Data.Time UTCTime",
        module: "Data.Time",
        builders: &[(
            "#UTCTime _1 (fromInteger _2)",
            &[DAY, Within(Type::INTEGER, 0, 86_399)],
        )],
        reading: Content(
            "((,) <$> #utctDay <*> #utctDayTime) _1",
            Pair(&DAY, &DIFF_TIME),
        ),
    },
    shown(
        "Data.Time TimeOfDay",
        "Data.Time",
        &[(
            "#TimeOfDay _1 _2 (fromInteger _3)",
            &[
                Within(Type::INT, 0, 23),
                SIXTY,
                Within(Type::INTEGER, 0, 59),
            ],
        )],
    ),
    Known {
        key: "Data.Time TimeZone",
        module: "Data.Time",
        builders: &[("#minutesToTimeZone _1", &[Within(Type::INT, -720, 840)])],
        reading: Rendering(
            "((,) <$> #timeZoneMinutes <*> #timeZoneName) _1",
            Pair(&INT, &STRING),
        ),
    },
    shown(
        "Text.Parsec SourcePos",
        "Text.Parsec.Pos",
        &[("#newPos _1 _2 _3", &[STRING, POSITION, POSITION])],
    ),
    shown(
        "Text.Parsec ParseError",
        "Text.Parsec.Error",
        &[(
            "#newErrorMessage (#Message _1) _2",
            &[STRING, Named("Text.Parsec.Pos SourcePos", &[])],
        )],
    ),
    Known {
        key: "Text.Megaparsec Pos",
        module: "Text.Megaparsec",
        builders: &[("#mkPos _1", &[POSITION])],
        reading: Content("#unPos _1", INT),
    },
    Known {
        key: "Text.Megaparsec ParseErrorBundle",
        module: "Text.Megaparsec",
        builders: &[],
        reading: Rendering("#errorBundlePretty _1", STRING),
    },
    shown(
        "Text.PrettyPrint.HughesPJ Doc",
        "Text.PrettyPrint",
        &[("#vcat (map #text (lines _1))", &[STRING])],
    ),
    shown(
        "Text.PrettyPrint.ANSI.Leijen Doc",
        "Text.PrettyPrint.ANSI.Leijen",
        &[("#string _1", &[STRING])],
    ),
    shown(
        "Prettyprinter Doc",
        "Prettyprinter",
        &[("#pretty _1", &[STRING])],
    ),
    Known {
        key: "Text.DocLayout Doc",
        module: "Text.DocLayout",
        builders: &[("mempty", &[]), ("#literal _1", &[FIRST])],
        reading: Rendering("#render Nothing _1", FIRST),
    },
    Known {
        key: "Text.Blaze MarkupM",
        module: "Text.Blaze.Internal",
        builders: &[("Text.Blaze.string _1", &[STRING])],
        reading: Rendering("Text.Blaze.Renderer.String.renderMarkup _1", STRING),
    },
    shown("Network.URI URI", "Network.URI", &[]),
    shown(
        "System.Random StdGen",
        "System.Random",
        &[("#mkStdGen _1", &[INT])],
    ),
    // No tag or window may be there twice.
    Known {
        key: "XMonad.StackSet StackSet",
        module: "XMonad.StackSet",
        builders: &[(
            "foldr (uncurry (flip (.) . #view) . fmap #insertUp) \
             (#new _1 (Data.List.nub (_2 : map fst _4)) [_3]) _4",
            &[LAYOUT, TAG, DETAIL, List(&Pair(&TAG, &WINDOW))],
        )],
        reading: Content(
            "((,) <$> #screens <*> ((,) <$> #hidden <*> #floating)) _1",
            Pair(&List(&SCREEN), &Pair(&List(&WORKSPACE), &FLOATING)),
        ),
    },
];
