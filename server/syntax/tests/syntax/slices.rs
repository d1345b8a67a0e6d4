use samewise_syntax::{Module, Slice, flags_allow_slices, slice};

/// In the text, `«old¦new»` marks what differs between the versions.
fn slice_of(text: &str) -> Option<Slice> {
    let version = |dropped: usize| -> String {
        let pieces = text.split(['«', '¦', '»']).enumerate();
        pieces
            .filter(|(index, _)| index % 3 != dropped)
            .map(|(_, piece)| piece)
            .collect()
    };
    let base = Module::parse(&version(2));
    slice(&base, &base.reparse(&version(1)), "S")
}

#[track_caller]
fn replaces(text: &str, names: &[&str]) {
    assert_eq!(slice_of(text).expect(text).replaced, names, "{text}");
}

#[track_caller]
fn refuses(text: &str) {
    assert_eq!(slice_of(text), None, "{text}");
}

#[test]
fn a_slice_keeps_its_context_and_positions() {
    let text = "{-# LANGUAGE LambdaCase #-}
module A.B (f) where
import Data.List
default (Int)
helper x = x
a <+> b =
  A.B.helper «a¦b»
«gone = 1¦added = 2»
";
    let expected = r#"{-# LANGUAGE LambdaCase #-}
{-# OPTIONS_GHC -w -Wwarn #-}
module S where
import A.B hiding ((<+>), gone)
{-# LINE 3 "slice" #-}
import Data.List
default (Int)
{-# LINE 6 "slice" #-}
a <+> b =
  A.B.helper b
added = 2
"#;
    assert_eq!(slice_of(text).unwrap().text, expected);
    replaces(text, &["<+>", "added", "gone"]);
}

#[test]
fn indented_code_without_a_header() {
    let expected = r#"{-# OPTIONS_GHC -w -Wwarn #-}
module S where
  import Main hiding (f)
{-# LINE 2 "slice" #-}
  f = 2
"#;
    assert_eq!(slice_of("\n  f = «1¦2»\n  g = 3").unwrap().text, expected);
}

#[test]
fn comments_and_moves_change_nothing() {
    replaces(
        "module M (f «¦{- c -}») where\n«¦-- | c\n\n»f = 1«¦ -- c»",
        &[],
    );
    replaces(
        "«f :: T\ndata T\n¦»f = 1\ng = 2\ndata U\n«¦data T\nf :: T»",
        &[],
    );
}

#[test]
fn the_order_of_equations_matters() {
    replaces("«f 0 = 1\nf _ = 2¦f _ = 2\nf 0 = 1»", &["f"]);
}

#[test]
fn users_are_replaced() {
    replaces(
        "f x = «1¦2»\ng x = Q.f x\nh x = x `g` x\ni x = \"f\" -- f",
        &["f", "g", "h"],
    );
    replaces("«¦sum x = 1\n»g x = sum x", &["g", "sum"]);
    replaces("infix«l¦r» 5 <+>\na <+> b = a\ng x = x<+>x", &["<+>", "g"]);
    replaces("f x = «1¦2»\ng :: f a -> f a\ng x = x", &["f"]);
}

#[test]
fn names_that_share_a_declaration_go_together() {
    replaces("f, g :: Int\nf = «1¦2»\ng = 3", &["f", "g"]);
    replaces("infixl 5 +., `g`\na +. b = «1¦2»\ng a b = 3", &["+.", "g"]);
    replaces(
        "{-# DEPRECATED f, g \"no\" #-}\nf = «1¦2»\ng = 3",
        &["f", "g"],
    );
}

#[test]
fn pragmas_are_copied() {
    for pragma in [
        "INLINE CONLIKE [~1] f",
        "specialise f :: Int -> Int",
        "ANN f \"HLint: ignore\"",
    ] {
        let slice = slice_of(&format!("{{-# {pragma} #-}}\nf x = «1¦2»")).expect(pragma);
        assert!(
            slice
                .text
                .ends_with(&format!("{{-# {pragma} #-}}\nf x = 2\n"))
        );
    }
}

#[test]
fn types_fixed_by_use_are_inferred_again() {
    replaces(
        "k = 2\nf :: Int\nf = «k¦1»\ng :: T\ng = k",
        &["f", "g", "k"],
    );
    replaces("k = 2\nf :: Int\nf = «1¦k»", &["f", "k"]);
    replaces(
        "k = 2\nh x = x + k\nf :: Int\nf = h «1¦2»",
        &["f", "h", "k"],
    );
    replaces("h :: _ -> _\nh x = x + 1\nf = h «1¦2»", &["f", "h"]);
    replaces("k :: Int\nk = 2\nh x = x + k\nf = h «1¦2»", &["f"]);
    replaces("k = 2\nh :: T\nh x = x + k\nf = h «1¦2»", &["f"]);
}

#[test]
fn types_fixed_by_use_cannot_be_shared_with_what_stays() {
    refuses("k = 2\ninstance C T where m = k\nf = «k¦1»");
    refuses("(a, b) = (1, 2)\nf = «a¦1»");
    refuses("(a, b) = (1, 2)\ng x = x + a\nf = g «1¦2»");
    refuses("k = 2\npattern K <- ((== k) -> True)\nf K = «1¦2»");
}

#[test]
fn a_tight_comprehension_is_no_quasi_quotation() {
    replaces("k :: T\nk = «1¦2»\nf xs = [k|_<-xs]", &["f", "k"]);
}

#[test]
fn syntax_errors() {
    refuses("f = «1¦(1»");
    refuses("g = (\nf = «1¦2»");
    refuses("f = 1«¦ {- a»");
    refuses("f = 1«¦\nf x»");
    refuses("  f = 1«¦\n g = 2»");
}

#[test]
fn changes_outside_functions() {
    for text in [
        "module «A¦B» where",
        "module A (f«¦, g») where",
        "«¦{-# LANGUAGE Strict #-}»",
        "import «A¦B»",
        "data T = «A¦B»",
        "instance C T where m = «1¦2»",
        "(a, b) = «c¦d»",
        "infix«l¦r» 5 :+",
        "default («Int¦Word»)",
        "«¦{-# RULES \"r\" a = b #-}»",
    ] {
        refuses(&format!("{text}\nf = 1\ng = 2"));
    }
}

#[test]
fn other_declarations_that_mention_a_replaced_name() {
    for text in [
        "instance C T where m = f",
        "class C a where\n  m :: a\n  m = f",
        "data R = R {f :: Int}",
        "(a, b) = f",
        "pattern P <- (f -> 1)",
        "infixl 5 :+, `f`",
        "{-# RULES \"r\" forall x. f x = x #-}",
        "foreign export ccall f :: Int -> Int",
    ] {
        replaces(&format!("{text}\nf x = 1\ng x = «1¦2»"), &["g"]);
        refuses(&format!("{text}\nf x = «1¦2»"));
    }
}

#[test]
fn modules_that_cannot_be_sliced() {
    for text in [
        "{-# LANGUAGE GADTs,CPP #-}",
        "{-# LANGUAGE QuasiQuotes #-}",
        "{-# LANGUAGE RebindableSyntax #-}",
        "{-# LANGUAGE QualifiedDo #-}",
        "{-# LANGUAGE Safe #-}",
        "{-# OPTIONS_GHC -XCPP #-}",
        "{-# OPTIONS_GHC -F -pgmF pp #-}",
        "{-# OPTIONS_GHC -fplugin=P #-}",
        "#include \"a.h\"",
        "{-# LINE 9 \"a\" #-}",
        "import {-# SOURCE #-} A",
        "g = 1; h = 2",
        "g = 1;",
        "g = prettyCallStack callStack",
        "g = unsafePerformIO (newIORef 0)",
        "k# = 1",
        "R {..} = r",
    ] {
        refuses(&format!("{text}\nf = «1¦2»"));
    }
    refuses("module M where { f = «1¦2» }");
}

#[test]
fn splices_stay_behind() {
    let text = "{-# language TemplateHaskell #-}\nmakeLenses ''T\nf x = «1¦2»\nreturn []\ntests = $quickCheckAll";
    let slice = slice_of(text).unwrap();
    assert_eq!([slice.replaced, slice.same_types], [["f"], ["f"]]);
    // A bare splice goes by its first word, as a half-typed equation does.
    assert_eq!(slice.spliced, ["makeLenses", "return", "tests"]);
    refuses("g = $(h «1¦2»)");
    refuses("f x = «1¦2»\ng = $(h) f");
    refuses("f x = «1¦2»\nderive 'f");
    refuses("f x = ('g, «1¦2»)");
}

#[test]
fn callers_pull_in_no_constant_if_the_edit_keeps_its_type() {
    let slice = slice_of("k = 2\nf x = x + «1¦2»\nuser = f k").unwrap();
    assert_eq!(slice.replaced, ["f", "user"]);
    assert_eq!(slice.same_types, ["f"]);
    replaces("k = 2\nf = (+ «1¦2»)\nuser = f k", &["f", "k", "user"]);
}

#[test]
fn project_flags() {
    assert!(flags_allow_slices(["-XGADTs", "-fplugin-trustworthy"]));
    assert!(!flags_allow_slices(["-Wall", "-XRebindableSyntax"]));
}

#[test]
fn a_replaced_name_qualified_by_its_own_module() {
    refuses("module M where\nf x = «1¦2»\ng x = M.f x");
    refuses("f x = «1¦2»\ng x = Main.f x");
}

#[test]
fn errors_that_only_the_whole_module_would_show() {
    refuses("module M (f) where\n«f = 1¦»");
    refuses("module M (sum) where\n«¦sum = 1»");
    refuses("module M (module M, module A) where\nimport A\n«¦f = 1»");
    refuses("f 0 = 1\n«¦g = 1\n»f _ = 2");
    refuses("f :: Int\n«f = 1¦»");
    refuses("«import A\nf = 1¦f = 1\nimport A»");
    refuses("«main = pure ()¦»");
    refuses("main :: «IO ()¦[()]»\nmain = pure ()");
}
