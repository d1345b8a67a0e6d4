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
    let alone = project.run(&["check", "--json", "Twice.hs"]).exits(1);
    assert_eq!(differences(&alone), ["double 0 | 0 | 1"]);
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

#[test]
fn an_export_is_followed_to_where_it_now_comes_from() {
    let version =
        |name, body| format!("module {name} where\nnub :: [Int] -> [Int]\nnub = {body}\n");
    let facade = |from| format!("module Api (nub) where\nimport {from}\n");
    let project = Project::committed(&[
        ("One.hs", &version("One", "take 1")),
        ("Two.hs", &version("Two", "take 2")),
        ("Api.hs", &facade("One")),
    ]);
    project.write("Api.hs", facade("Two"));
    assert_eq!(
        differences(&check(&project).exits(1)),
        ["nub [0, 0] | [0] | [0,0]"]
    );
    project.write("Api.hs", facade("Data.List"));
    assert!(
        check(&project)
            .exits(3)
            .stdout
            .contains("it came from `One`")
    );
    project.run(&["accept", "nub"]).exits(0);
    check(&project).exits(0);
}

#[test]
fn a_private_function_is_not_excused_where_a_quotation_may_use_it() {
    let text = |n| {
        format!(
            "{{-# LANGUAGE TemplateHaskellQuotes #-}}\nmodule Q (f, q) where\nimport Language.Haskell.TH\n\
        h, f :: Int -> Int\nh x = {n} * x\nf _ = h 0\nq :: Q Exp\nq = [| h 1 |]\n"
        )
    };
    let project = Project::committed(&[("Q.hs", &text(2))]);
    project.write("Q.hs", text(3));
    check(&project).exits(1);
}

#[test]
fn haskell_that_cannot_be_read_is_not_passed_over() {
    let text = |n| format!("module K where\nk = #{{const {n}}}\n");
    let project = Project::committed(&[("K.hsc", &text(1)), ("parser.y", "%%\n")]);
    project.write("K.hsc", text(1));
    project.write("parser.y", "%%\n\n");
    check(&project).exits(0);
    project.write("K.hsc", text(2));
    assert_eq!(check(&project).exits(3).json()[0]["file"], "K.hsc");

    project.git(&["clone", ".", "vendored"]);
    project.commit();
    project.write("vendored/V.hs", "module V where\n");
    project.git(&["-C", "vendored", "add", "V.hs"]);
    assert!(check(&project).exits(3).stdout.contains("submodule"));
}

#[test]
fn a_call_names_the_projects_module_and_not_an_installed_namesake() {
    let user = |body| format!("module User where\nimport Facade\nf :: Tree -> Int\nf = {body}\n");
    let project = Project::committed(&[
        (
            "Data/Tree.hs",
            "module Data.Tree where\ndata Tree = Node Int\nsize :: Tree -> Int\nsize (Node n) = n\n",
        ),
        (
            "Facade.hs",
            "module Facade (Tree, size) where\nimport Data.Tree\n",
        ),
        ("User.hs", &user("size")),
    ]);
    project.write("User.hs", user("succ . size"));
    assert_eq!(
        differences(&check(&project).exits(1)),
        ["f (Data.Tree.Node 0) | 0 | 1"]
    );
}
