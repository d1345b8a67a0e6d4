//! Cabal packages: their flags, their siblings, and what goes wrong with them.

use crate::BRIEF;
use crate::support::project::Project;
use crate::support::run::Output;

/// A library with its sources in `src`.
pub fn package(name: &str, modules: &str, more: &str) -> String {
    format!(
        "cabal-version: 2.4\nname: {name}\nversion: 1.2\nlibrary\n  hs-source-dirs: src\n  \
         exposed-modules: {modules}\n  default-language: Haskell2010\n  build-depends: base\n  {more}\n"
    )
}

pub fn check(project: &Project) -> Output {
    project.run(&["check", "--json", BRIEF])
}

/// The call and both outcomes of each counterexample.
pub fn differences(output: &Output) -> Vec<String> {
    let shown = |it: &serde_json::Value| {
        let parts = ["call", "old", "new"].map(|key| it["counterexample"][key].as_str());
        Some(format!("{} | {} | {}", parts[0]?, parts[1]?, parts[2]?))
    };
    output.json().iter().filter_map(shown).collect()
}

const FIRST: &str =
    "module A where\nfirst :: Int -> Int\nfirst n = k n (1 `div` n) where k a b = a\n";

#[test]
fn each_revision_has_its_own_extensions_and_nothing_is_left_behind() {
    let project = Project::committed(&[("p.cabal", &package("p", "A", "")), ("src/A.hs", FIRST)]);
    project.write("p.cabal", package("p", "A", "default-extensions: Strict"));
    let output = check(&project).exits(1);
    assert_eq!(
        differences(&output),
        ["first 0 | 0 | error: divide by zero"]
    );
    assert!(
        output.stderr.contains("using GHC") && output.stderr.contains("cabal"),
        "{}",
        output.stderr
    );
    assert_eq!(
        project.git(&["status", "--porcelain", "--ignored"]),
        " M p.cabal\n"
    );
    project.assert_no_scratch_left();
}

#[test]
fn hpack_and_a_direct_cradle_give_flags_too() {
    let hpack =
        |more| format!("name: p\ndependencies: base\nlibrary: {{source-dirs: src}}\n{more}");
    let project = Project::committed(&[("package.yaml", &hpack("")), ("src/A.hs", FIRST)]);
    project.write("package.yaml", hpack("default-extensions: [Strict]"));
    assert_eq!(
        check(&project).exits(1).verdicts(),
        ["src/A.hs first differs"]
    );

    let user = |n| {
        format!("module B where\nimport A\nf :: Int -> Int\nf = \\case 0 -> {n}; n -> first n\n")
    };
    let cradle = "cradle: {direct: {arguments: [-ione, -itwo, -XLambdaCase]}}";
    let project = Project::committed(&[
        ("hie.yaml", cradle),
        ("one/A.hs", FIRST),
        ("two/B.hs", &user(1)),
    ]);
    project.write("two/B.hs", user(2));
    assert_eq!(differences(&check(&project).exits(1)), ["f 0 | 1 | 2"]);
}

#[test]
fn a_sibling_package_is_compiled_from_each_revision() {
    let core =
        |n| format!("module Core where\nrate :: Int -> Int\nrate = \\case 0 -> {n}; n -> n\n");
    let shop = "{-# LANGUAGE CPP, PackageImports #-}\nmodule Shop where\nimport \"core\" Core\nimport Paths_shop\nimport Data.Version\n\
        #if MIN_VERSION_core(1,2,0) && !MIN_VERSION_core(1,3,0)\nprice :: Int -> [Int]\nprice n = rate n : versionBranch version\n#endif\n";
    let project = Project::committed(&[
        ("cabal.project", "packages: core shop\n"),
        (
            "core/core.cabal",
            &package("core", "Core", "default-extensions: LambdaCase"),
        ),
        ("core/src/Core.hs", &core(1)),
        (
            "shop/shop.cabal",
            &package(
                "shop",
                "Shop Paths_shop",
                "build-depends: core\n  autogen-modules: Paths_shop",
            ),
        ),
        ("shop/src/Shop.hs", shop),
        ("shop/scripts/Broken.hs", "import Core\nimport NotThere\n"),
    ]);
    project.write("core/src/Core.hs", core(2));
    let output = check(&project).exits(1);
    assert_eq!(
        output.verdicts(),
        [
            "core/src/Core.hs rate differs",
            "shop/src/Shop.hs price differs"
        ]
    );
    assert_eq!(differences(&output)[1], "price 0 | [1,1,2] | [2,1,2]");
    assert_eq!(output.json()[1]["line"], 7);
}

#[test]
fn a_project_may_bring_its_own_prelude() {
    let prelude = |body| {
        format!(
            "module Prelude (module P, head) where\nimport Standard as P hiding (head)\nhead :: [Int] -> Int\nhead = {body}\n"
        )
    };
    let project = Project::committed(&[
        (
            "p.cabal",
            &package(
                "p",
                "A Prelude",
                "mixins: base hiding (Prelude), base (Prelude as Standard)",
            ),
        ),
        ("src/Prelude.hs", &prelude("foldr const 0")),
        (
            "src/A.hs",
            "module A where\ntop :: [Int] -> Int\ntop xs = head xs\n",
        ),
    ]);
    project.write("src/Prelude.hs", prelude("foldr const 1"));
    assert_eq!(differences(&check(&project).exits(1))[0], "top [] | 0 | 1");
}

#[test]
fn a_missing_dependency_is_told_once() {
    let user = |name| format!("module {name} where\nimport A\n");
    let a = |n| format!("module A where\nimport Absent\nf = {n}\n");
    let project = Project::committed(&[
        (
            "p.cabal",
            &package("p", "A B C", "build-depends: absent-package"),
        ),
        ("src/A.hs", &a(1)),
        ("src/B.hs", &user("B")),
        ("src/C.hs", &user("C")),
    ]);
    project.write("src/A.hs", a(2));
    let output = project.run(&["check"]).exits(3);
    assert_eq!(
        output.stderr.matches("$ cabal build").count(),
        1,
        "{}",
        output.stderr
    );
    assert!(output.stderr.contains("absent-package"));
    assert_eq!(
        output.stdout.matches("Could not find module").count(),
        1,
        "{}",
        output.stdout
    );
    assert!(output.stdout.contains("not installed: absent-package"));
    assert!(output.stdout.contains("--only-dependencies"));
}

#[test]
fn nothing_is_judged_without_its_broken_cabal_file() {
    let strict = package("p", "A", "default-extensions: Strict");
    let project = Project::committed(&[("p.cabal", &strict), ("src/A.hs", FIRST)]);
    project.write("p.cabal", strict + "  if flag(\n");
    let output = project.run(&["check"]).exits(3);
    assert_eq!(
        output.stderr.matches("$ cabal build").count(),
        1,
        "{}",
        output.stderr
    );
    assert!(
        output.stdout.contains("p.cabal cannot be read"),
        "{}",
        output.stdout
    );
}

#[test]
fn a_module_named_like_a_library_module_in_use_is_refused() {
    let a = |body| {
        format!("module A where\nimport B\nimport Data.Char\nf :: Char -> Bool\nf = {body}\n")
    };
    let project = Project::committed(&[
        (
            "B.hs",
            "{-# LANGUAGE PackageImports #-}\nmodule B where\nimport \"base\" Data.Char (digitToInt)\nisOne c = digitToInt c == 1\n",
        ),
        (
            "Data/Char.hs",
            "module Data.Char where\ndigitToInt :: Char -> Int\ndigitToInt _ = 1\n",
        ),
        ("A.hs", &a("isOne")),
    ]);
    project.write("A.hs", a("\\c -> digitToInt c == 1"));
    let result = check(&project).exits(3).json().remove(0);
    assert!(
        result["reason"]
            .as_str()
            .unwrap()
            .contains("two modules called Data.Char"),
        "{result}"
    );
}

#[test]
fn diff_takes_its_flags_from_the_package() {
    let text = |n| format!("module A where\nf :: Int -> Int\nf = \\case 0 -> {n}; n -> n\n");
    let project = Project::plain();
    project.write(
        "p.cabal",
        package("p", "A", "default-extensions: LambdaCase"),
    );
    project.write("src/A.hs", text(2));
    std::fs::write(project.outside("Old.hs"), text(1)).unwrap();
    let output = project
        .run(&["diff", "--json", "../Old.hs", "src/A.hs"])
        .exits(1);
    assert_eq!(differences(&output), ["f 0 | 1 | 2"]);
}

#[test]
fn each_revision_has_its_own_flags() {
    let cabal = |default| {
        package("p", "A", "if flag(eager)\n    default-extensions: Strict")
            + &format!("flag eager\n  manual: True\n  default: {default}\n")
    };
    let project = Project::committed(&[
        ("p.cabal", &cabal("False")),
        ("cabal.project", "packages: .\n"),
        ("src/A.hs", FIRST),
    ]);
    project.write("p.cabal", cabal("True"));
    assert_eq!(
        check(&project).exits(1).verdicts(),
        ["src/A.hs first differs"]
    );
    project.write("p.cabal", cabal("False"));
    project.write("cabal.project", "packages: .\nflags: +eager\n");
    assert_eq!(
        check(&project).exits(1).verdicts(),
        ["src/A.hs first differs"]
    );

    let project = Project::committed(&[
        ("p.cabal", &cabal("False")),
        ("stack.yaml", "packages: [.]\nghc-options: {p: -XStrict}\n"),
        ("src/A.hs", FIRST),
    ]);
    project.write("stack.yaml", "packages: [.]\n");
    assert_eq!(
        differences(&check(&project).exits(1)),
        ["first 0 | error: divide by zero | 0"]
    );
}

#[test]
fn an_assumption_needs_no_package_but_base() {
    let text = |operator| {
        format!(
            "module A where\n-- samewise: assume n >= 0\nhalf :: Int -> Int\nhalf n = n `{operator}` 2\n"
        )
    };
    let project = Project::committed(&[
        ("p.cabal", &package("p", "A", "")),
        ("src/A.hs", &text("div")),
    ]);
    project.write("src/A.hs", text("quot"));
    assert_eq!(check(&project).exits(0).json()[0]["assumes"][0], "n >= 0");
}

#[test]
fn folders_may_change_or_be_named_in_an_option() {
    let cabal = |folder| {
        package(
            "p",
            "A",
            "default-extensions: CPP\n  cpp-options: -Iheaders",
        )
        .replace("src", folder)
    };
    let text = |more| format!("module A where\n#include \"k.h\"\nk :: Int\nk = K + {more}\n");
    let project = Project::committed(&[
        ("p.cabal", &cabal("one")),
        ("one/A.hs", &text(0)),
        ("two/A.hs", &text(5)),
        ("headers/k.h", "#define K 1\n"),
    ]);
    project.write("headers/k.h", "#define K 2\n");
    assert_eq!(differences(&check(&project).exits(1)), ["k | 1 | 2"]);
    project.write("p.cabal", cabal("two"));
    assert_eq!(differences(&check(&project).exits(1)), ["k | 1 | 7"]);
}
