//! Edits that reach across modules, through imports, includes, splices and boot files.

use crate::body::*;
use crate::cli_project::{check, differences, package};
use crate::support::project::Project;
use crate::{APP, double};

#[test]
fn an_interchangeable_helper_proves_its_callers_in_io() {
    let helper =
        |body| format!("module Names where\nlabel :: Maybe String -> String\nlabel {body}\n");
    let main = "import Names\nimport System.Environment\nmain :: IO ()\nmain = lookupEnv \"NAME\" >>= putStrLn . label\n";
    let project = Project::committed(&[
        (
            "Names.hs",
            &helper("m = case m of Nothing -> \"?\"; Just s -> s"),
        ),
        ("Main.hs", main),
    ]);
    project.write("Names.hs", helper("m = maybe \"?\" id m"));
    let results = check(&project).exits(0).json();
    assert!(
        results[0]["proof"]["lemmas"][0]
            .as_str()
            .unwrap()
            .starts_with("Old.label == New.label")
    );
}

#[test]
fn an_included_file_has_a_verdict_in_each_module() {
    let user = |name, ty| {
        format!(
            "module {name} where\n#ifdef NEVER\n#include \"half.h\"\nimport NotThere\n#endif\ntype T = {ty}\n#include \"half.h\"\nuse :: T -> T\nuse = half\n"
        )
    };
    let header = |operator| format!("half :: T -> T\nhalf n = n `{operator}` TWO\n");
    let more = "default-extensions: CPP\n  include-dirs: include\n  cpp-options: -DTWO=2";
    let project = Project::committed(&[
        ("p.cabal", &package("p", "Signed Unsigned", more)),
        ("include/half.h", &header("div")),
        ("src/Signed.hs", &user("Signed", "Int")),
        ("src/Unsigned.hs", &user("Unsigned", "Word")),
    ]);
    project.write("include/half.h", header("quot"));
    let output = check(&project).exits(1);
    assert_eq!(
        output.verdicts(),
        [
            "src/Signed.hs half differs",
            "src/Signed.hs use differs",
            "src/Unsigned.hs half proved",
            "src/Unsigned.hs use proved"
        ]
    );
    assert_eq!([0, 1].map(|at| output.json()[at]["line"].clone()), [7, 8]);
}

#[test]
fn a_splice_runs_and_reads_its_own_revision() {
    let maker = |n| {
        format!(
            "module Make where\nimport Language.Haskell.TH\nsize :: Q Exp\nsize = litE (integerL {n})\n"
        )
    };
    let user = "{-# LANGUAGE TemplateHaskell #-}\nmodule User where\nimport Language.Haskell.TH\nimport Make\n\
        limit :: Int\nlimit = $size\nbanner :: String\nbanner = $(stringE =<< runIO (readFile \"data/banner\"))\n";
    let project = Project::committed(&[
        (
            "p.cabal",
            &package("p", "Make User", "build-depends: template-haskell"),
        ),
        ("src/Make.hs", &maker(1)),
        ("src/User.hs", user),
        ("data/banner", "old"),
    ]);
    project.write("data/banner", "new");
    assert_eq!(
        differences(&check(&project).exits(1)),
        ["banner | \"old\" | \"new\""]
    );
    project.commit();
    project.write("src/Make.hs", maker(2));
    assert_eq!(differences(&check(&project).exits(1)), ["limit | 1 | 2"]);
}

#[test]
fn modules_may_import_each_other_through_a_boot_file() {
    let even = |zero| {
        format!(
            "module Even where\nimport Odd\ndata N = Z | S N deriving Show\nisEven :: N -> Bool\nisEven Z = {zero}\nisEven (S n) = isOdd n\n"
        )
    };
    let project = Project::committed(&[
        ("Even.hs", &even("True")),
        (
            "Even.hs-boot",
            "module Even where\ndata N\ninstance Show N\nisEven :: N -> Bool\n",
        ),
        (
            "Odd.hs",
            "module Odd where\nimport {-# SOURCE #-} Even\nisOdd :: N -> Bool\nisOdd n = null (show n) || not (isEven n)\n",
        ),
    ]);
    project.write("Even.hs", even("False"));
    assert_eq!(
        differences(&check(&project).exits(1)),
        ["isEven Z | True | False", "isOdd Z | False | True"]
    );
}

#[test]
fn a_function_may_move_to_another_module() {
    let project = Project::committed(&[("Maths.hs", &double(ORIGINAL)), ("App.hs", APP)]);
    project.write(
        "Maths.hs",
        "module Maths (module Twice) where\nimport Twice\n",
    );
    project.write("Twice.hs", double(ORIGINAL).replace("Maths", "Twice"));
    let moved = check(&project).exits(0);
    assert_eq!(moved.json().len(), 1, "{}", moved.stdout);
    assert!(moved.stdout.contains("Maths.double"), "{}", moved.stdout);
    project.write("Twice.hs", double(SLIP).replace("Maths", "Twice"));
    let output = check(&project).exits(1);
    assert_eq!(
        differences(&output),
        ["quadruple 0 | 0 | 3", "double 0 | 0 | 1"]
    );
}

#[test]
fn each_side_builds_its_own_constructors() {
    let types = |constructors| {
        format!("module Types where\ndata Size = {constructors} deriving (Eq, Ord)\n")
    };
    let user = "module User where\nimport Types\nfits :: Size -> Bool\nfits size = size <= Small\n";
    let project = Project::committed(&[("Types.hs", &types("Small | Large")), ("User.hs", user)]);
    project.write("Types.hs", types("Large | Small"));
    assert!(differences(&check(&project).exits(1)).contains(&"fits Large | False | True".into()));
}

#[test]
fn code_that_cannot_be_linked_holds_up_only_its_callers() {
    let native = "foreign import ccall \"no_such_function\" native :: Int -> Int\n";
    let project = Project::committed(&[("Maths.hs", &(double(ORIGINAL) + native))]);
    project.write("Maths.hs", double(SLIP) + native);
    assert_eq!(
        check(&project).exits(1).verdicts(),
        ["Maths.hs double differs"]
    );
}
