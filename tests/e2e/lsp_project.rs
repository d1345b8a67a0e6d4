//! The server in a cabal package.

use serde_json::json;

use crate::cli_project::package;
use crate::support::lsp::Client;
use crate::support::project::Project;

#[test]
fn a_module_with_cpp_and_a_test_splice_is_sliced() {
    let text = |zero| {
        format!(
            "module A where\nimport Test.QuickCheck\n#include \"limit.h\"\ng :: Int -> Int\n\
             g = \\case 0 -> {zero}; n -> n + limit\nprop_g = g 1 > 0\nreturn []\nrunTests = $quickCheckAll\n"
        )
    };
    let more = "build-depends: QuickCheck\n  default-extensions: CPP, LambdaCase, TemplateHaskell";
    let project = Project::committed(&[
        ("p.cabal", &package("p", "A", more)),
        ("src/limit.h", "limit :: Int\nlimit = 3\n"),
        ("src/A.hs", &text(1)),
    ]);
    let log = project.outside("log");
    let mut command = project.samewise(&["lsp"]);
    command
        .env("SAMEWISE_LOG", "debug")
        .stderr(std::fs::File::create(&log).unwrap());
    let mut client = Client::start_with(&mut command, json!({"debounceMs": 0}), &[]);
    let mut document = client.open_clean(&project, "src/A.hs");
    client.replace(&mut document, &text(2));
    let found = client.expect_one(&document);
    assert_eq!(found["data"]["counterexample"]["call"], "g 0");
    assert_eq!(found["range"]["start"]["line"], 3);
    client.shut_down();
    assert!(
        std::fs::read_to_string(log)
            .unwrap()
            .contains("compiled a slice")
    );
}

#[test]
fn an_unsaved_edit_reaches_a_sibling_package() {
    let core = |n| format!("module Core where\nrate :: Int -> Int\nrate n = n + {n}\n");
    let project = Project::committed(&[
        ("cabal.project", "packages: core shop\n"),
        ("core/core.cabal", &package("core", "Core", "")),
        ("core/src/Core.hs", &core(1)),
        (
            "shop/shop.cabal",
            &package("shop", "Shop", "build-depends: core"),
        ),
        (
            "shop/src/Shop.hs",
            "module Shop where\nimport Core\nprice :: Int -> Int\nprice n = 2 * rate n\n",
        ),
    ]);
    let mut client = Client::start(&project);
    let shop = client.open_clean(&project, "shop/src/Shop.hs");
    let mut document = client.open_clean(&project, "core/src/Core.hs");
    client.replace(&mut document, &core(2));
    client.expect_one(&document);
    assert_eq!(
        client.expect_one(&shop)["data"]["counterexample"]["new"],
        "4"
    );
    client.shut_down();
}
