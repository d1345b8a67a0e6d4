//! Parsers, which are compared by running them. What an error says is left out, but not whether
//! input was consumed before it, since that decides whether an alternative is tried.

use samewise_term::Type;

use super::Reading::Runs;
use super::Slot::{self, Argument, Bag, In, Named, Pair, Within};
use super::{FIRST, Known, SECOND, STRING};
use crate::library::MAYBE;

const RESULT: Slot = Argument(3);
const OPTIONAL: Slot = Named(MAYBE, &[Named(MAYBE, &[RESULT])]);
const WITH_FIRST: Slot = Named(MAYBE, &[Pair(&RESULT, &FIRST)]);
const WITH_SECOND: Slot = Named(MAYBE, &[Pair(&RESULT, &SECOND)]);
const STATE: Slot = Named(MAYBE, &[SECOND]);
const STATE_AND_INPUT: &[Slot] = &[SECOND, FIRST];
const PARSES: Slot = Bag(&Pair(&FIRST, &STRING));

/// Drops the error from what a run gives, or from inside its monad.
macro_rules! success {
    ($run:literal) => {
        concat!("either (const Nothing) Just (", $run, ")")
    };
    (in $run:literal) => {
        concat!("fmap (either (const Nothing) Just) (", $run, ")")
    };
}

const PARSEC: Known = Known {
    key: "Text.Parsec ParsecT",
    module: "Text.Parsec",
    builders: &[
        ("#parserZero", &[]),
        ("pure _1", &[RESULT]),
        ("(<$) _1 #anyToken", &[RESULT]),
        ("(<$) _1 (#string _2)", &[RESULT, STRING]),
    ],
    reading: Runs(&[
        (
            success!(r##"#runParser ((,) <$> _1 <*> #getInput) _2 "" _3"##),
            STATE_AND_INPUT,
            WITH_FIRST,
        ),
        (
            success!(r##"#runParser (#optionMaybe _1) _2 "" _3"##),
            STATE_AND_INPUT,
            OPTIONAL,
        ),
        (
            success!(r##"#runParser (_1 *> #getState) _2 "" _3"##),
            STATE_AND_INPUT,
            STATE,
        ),
    ]),
};

const MEGAPARSEC: Known = Known {
    key: "Text.Megaparsec ParsecT",
    module: "Text.Megaparsec",
    builders: &[
        ("#empty", &[]),
        ("pure _1", &[RESULT]),
        ("(<$) _1 #anySingle", &[RESULT]),
        ("(<$) _1 (#chunk _2)", &[RESULT, SECOND]),
    ],
    reading: Runs(&[
        (
            success!(r##"#parse ((,) <$> _1 <*> #getInput) "" _2"##),
            &[SECOND],
            WITH_SECOND,
        ),
        (
            success!(r##"#parse (#optional _1) "" _2"##),
            &[SECOND],
            OPTIONAL,
        ),
    ]),
};

const ATTOPARSEC: Known = Known {
    key: "Data.Attoparsec Parser",
    module: "Data.Attoparsec.Text",
    builders: &[
        ("pure _1", &[SECOND]),
        ("(<$) _1 (#string _2)", &[SECOND, FIRST]),
    ],
    reading: Runs(&[(
        success!("#parseOnly ((,) <$> _1 <*> #takeWhile (const True)) _2"),
        &[FIRST],
        Named(MAYBE, &[Pair(&SECOND, &FIRST)]),
    )]),
};

pub(super) const TABLE: &[Known] = &[
    PARSEC,
    Known {
        reading: Runs(&[
            (
                success!(in r##"#runParserT ((,) <$> _1 <*> #getInput) _2 "" _3"##),
                STATE_AND_INPUT,
                In(2, &WITH_FIRST),
            ),
            (
                success!(in r##"#runParserT (#optionMaybe _1) _2 "" _3"##),
                STATE_AND_INPUT,
                In(2, &OPTIONAL),
            ),
            (
                success!(in r##"#runParserT (_1 *> #getState) _2 "" _3"##),
                STATE_AND_INPUT,
                In(2, &STATE),
            ),
        ]),
        ..PARSEC
    },
    MEGAPARSEC,
    Known {
        reading: Runs(&[
            (
                success!(in r##"#runParserT ((,) <$> _1 <*> #getInput) "" _2"##),
                &[SECOND],
                In(2, &WITH_SECOND),
            ),
            (
                success!(in r##"#runParserT (#optional _1) "" _2"##),
                &[SECOND],
                In(2, &OPTIONAL),
            ),
        ]),
        ..MEGAPARSEC
    },
    ATTOPARSEC,
    Known {
        module: "Data.Attoparsec.ByteString",
        ..ATTOPARSEC
    },
    // Its choice is symmetric, so the order of parses is no part of it.
    Known {
        key: " ReadP",
        module: "Text.ParserCombinators.ReadP",
        builders: &[("#pfail", &[]), ("(<$) _1 (#string _2)", &[FIRST, STRING])],
        reading: Runs(&[("#readP_to_S _1 _2", &[STRING], PARSES)]),
    },
    Known {
        key: " ReadPrec",
        module: "Text.ParserCombinators.ReadPrec",
        builders: &[("#pfail", &[]), ("pure _1", &[FIRST])],
        reading: Runs(&[(
            "#readPrec_to_S _1 _2 _3",
            &[Within(Type::INT, 0, 11), STRING],
            PARSES,
        )]),
    },
];
