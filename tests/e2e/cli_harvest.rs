//! `samewise harvest`, and what `accept` keeps.

use serde_json::{Value, json};

use crate::body::*;
use crate::support::project::Project;
use crate::{BRIEF, double, maths};

/// [`maths`], with a commit for each of these bodies.
pub fn with_history(bodies: &[&str]) -> Project {
    let project = maths();
    for body in bodies {
        project.write("Maths.hs", double(body));
        project.commit();
    }
    project
}

pub fn harvest(project: &Project) -> Value {
    project
        .with_store(&["harvest", "--history", "--json", BRIEF])
        .exits(0)
        .json()
        .remove(0)
}

pub fn stored(project: &Project) -> Vec<Value> {
    project
        .with_store(&["corpus", "list", "--json"])
        .exits(0)
        .json()
}

fn edited(before: &[(&str, &str)], from: &str, to: &str) -> Project {
    let project = Project::committed(before);
    for (path, text) in before {
        project.write(path, text.replace(from, to));
    }
    project.commit();
    project
}

#[test]
fn each_commit_is_labelled_once() {
    let project = with_history(&[SAME, SLIP, BROKEN, ORIGINAL, UNPROVABLE]);
    assert_eq!(
        harvest(&project),
        json!({"commits": 6, "earlier": 0, "added": {"pairs": 3, "programs": 4}, "left_out": {"not self-contained": 2}})
    );
    assert_eq!(
        project.pairs(),
        ["double same", "double differs", "double unlabelled"]
    );
    let again = project
        .with_store(&["harvest", "--history"])
        .exits(0)
        .stdout;
    assert_eq!(
        again,
        "0 commits (6 harvested before): 0 pairs and 0 programs added\n"
    );
    assert_eq!(project.git(&["status", "--porcelain", "--ignored"]), "");
    project.assert_no_scratch_left();
}

#[test]
fn a_range_is_mined_and_the_rest_follows() {
    let project = with_history(&[SAME, SLIP]);
    project
        .with_store(&["harvest", "--history", "HEAD~..HEAD"])
        .exits(0);
    assert_eq!(project.pairs(), ["double differs"]);
    assert_eq!(harvest(&project)["earlier"], 1);
    assert_eq!(project.pairs().len(), 2);
    project
        .with_store(&["harvest", "--history=--all"])
        .refuses("`--all` names no commits");
    assert_eq!(harvest(&Project::unborn())["commits"], 0);
}

#[test]
fn a_pair_stands_alone_with_its_origin() {
    let project = edited(
        &[
            (
                "shop.cabal",
                "cabal-version: 2.4\nname: shop\nversion: 1\nlicense: BSD-3-Clause\nlibrary\n  hs-source-dirs: src\n  exposed-modules: Cart, Item\n  default-extensions: LambdaCase\n  build-depends: base, containers, absent\n",
            ),
            (
                "src/Item.hs",
                "module Item where\nimport Absent\nimport qualified Data.Map as Map\ndata Item = Item { price :: Int } | Gift\ninstance Show Item where show _ = \"item\"\ninstance Absent Item\nrates :: Map.Map Int Int\nrates = Map.empty\nunused = absent\n",
            ),
            (
                "src/Cart.hs",
                "module Cart (cost) where\r\nimport Data.Char (ord)\r\nimport qualified Item as I\r\n\r\n-- Not this.\r\n\r\n-- | In cents.\r\ncost :: I.Item -> Int\r\ncost = \\case\r\n  I.Gift -> length I.rates\r\n  it -> I.price it * 2\r\n\r\nother = cost I.Gift + ord 'a'\r\n",
            ),
        ],
        "it * 2",
        "it * 3",
    );
    harvest(&project);
    let [pair] = stored(&project).try_into().unwrap();
    let head = project.git(&["rev-parse", "HEAD"]);
    let root = project.path("").canonicalize().unwrap();
    assert_eq!(
        pair["origins"],
        json!([{"repository": root, "commit": head.trim(), "path": "src/Cart.hs", "licence": "BSD-3-Clause"}])
    );
    assert_eq!(
        [&pair["evidence"]["call"], &pair["samewise"]],
        ["cost (Item 1)", env!("CARGO_PKG_VERSION")]
    );
    insta::assert_snapshot!(pair["new"].as_str().unwrap());
}

#[test]
fn pairs_that_differ_in_names_and_layout_are_one() {
    let [first, second] = [
        "module A where\ndata T = T { n :: Int } | U\nf :: T -> Int\nf (T x) = g x\nf U = 0\ng :: Int -> Int\ng y = y\nh :: T -> Int\nh t = f t * 2\n",
        "module B where\n-- Other words.\ntwice :: Box -> Int\ntwice box =\n  open box * 2\ndata Box = Full { content :: Int }\n  | Empty\nkeep :: Int -> Int\nkeep z = z\nopen :: Box -> Int\nopen (Full v) = keep v\nopen Empty = 0\n",
    ];
    let near = first
        .replace("module A", "module C")
        .replace("U = 0", "U = 1");
    let project = edited(
        &[("A.hs", first), ("B.hs", second), ("C.hs", &near)],
        "* 2",
        "* 3",
    );
    harvest(&project);
    let origins = Vec::from_iter(
        stored(&project)
            .iter()
            .map(|it| it["origins"].as_array().unwrap().len()),
    );
    assert_eq!(origins, [2, 1]);
    project.write(
        "A.hs",
        project
            .read("A.hs")
            .replace("g y = y", "g other =\n  other"),
    );
    project.commit();
    assert_eq!(harvest(&project)["left_out"], json!({"unchanged": 1}));
}

#[test]
fn a_method_and_a_moved_file_are_harvested() {
    let text = "module M where\ndata A = A\ndata B = B\nclass Sized a where\n  size :: a -> Int\ninstance Sized A where\n  size _ = 1\ninstance Sized B where\n  size _ = 2\n";
    let project = Project::committed(&[("M.hs", text)]);
    project.remove("M.hs");
    project.write("src/M.hs", text.replace("= 2", "= 3"));
    project.commit();
    harvest(&project);
    assert_eq!(project.pairs(), ["size @B differs"]);
    project.with_store(&["corpus", "verify"]).exits(0);
}

#[test]
fn ignored_code_and_credentials_are_kept_out() {
    let module = |name: &str, more: &str, number: u8| {
        format!("module {name} where\n{more}\nf :: Int -> Int\nf x = x * 2 + {number}\n")
    };
    let uses = |name: &str, number| {
        module(name, &format!("import qualified {}", &name[4..]), number)
            .replace("f x = x", &format!("f x = {}.f x", &name[4..]))
    };
    let secret = module("Keyed", "apiKey :: String\napiKey = \"hunter22\"", 4);
    let project = Project::committed(&[
        (
            "samewise.toml",
            "[ignore]\nfiles = [\"Private.hs\"]\nfunctions = [\"Named.f\"]\n",
        ),
        ("Private.hs", &module("Private", "", 1)),
        ("UsesPrivate.hs", &uses("UsesPrivate", 2)),
        ("Forced.hs", &module("Forced", "", 3)),
        (
            "Keyed.hs",
            &secret.replace("f x = x", "f x = length apiKey"),
        ),
        ("Named.hs", &module("Named", "", 5)),
        ("Open.hs", &secret.replace("Keyed", "Open")),
    ]);
    project.write(".gitignore", "Forced.hs\n");
    for name in
        ["Private", "UsesPrivate", "Forced", "Keyed", "Named", "Open"].map(|it| format!("{it}.hs"))
    {
        project.write(&name, project.read(&name).replace("* 2", "* 3"));
    }
    project.commit();
    assert_eq!(
        harvest(&project)["left_out"],
        json!({"ignored": 1, "secret": 1})
    );
    let [pair] = stored(&project).try_into().unwrap();
    assert_eq!(pair["origins"][0]["path"], "Open.hs");
    assert!(
        !String::from_utf8_lossy(&std::fs::read(project.store_file()).unwrap())
            .contains("hunter22")
    );
}

#[test]
fn it_can_be_turned_off_in_git_or_in_the_repository() {
    let project = with_history(&[SLIP]);
    project.git(&["config", "samewise.harvest", "no"]);
    project.with_store(&["harvest"]).refuses("turned off");
    project.git(&["config", "--unset", "samewise.harvest"]);
    project.write("samewise.toml", "harvest = false\n");
    project
        .with_store(&["harvest", "--history"])
        .refuses("turned off");
    project.write("Maths.hs", double(OTHER_SLIP));
    project.with_store(&["accept", "double"]).exits(0);
    assert!(!project.store_file().exists());
}

#[test]
fn an_accepted_edit_is_kept_and_its_commit_adds_no_other() {
    let project = maths();
    project.write("Maths.hs", double(SLIP));
    project.with_store(&["check"]).exits(1);
    assert!(!project.store_file().exists());
    assert!(
        project
            .with_store(&["accept", "double"])
            .exits(0)
            .stderr
            .contains("git config --global samewise.harvest false")
    );
    assert_eq!(project.pairs(), ["double differs"]);
    project.commit();
    project.with_store(&["harvest"]).exits(0);
    let [pair] = stored(&project).try_into().unwrap();
    assert_eq!(pair["origins"].as_array().unwrap().len(), 2);
}

#[test]
fn a_damaged_store_stops_no_check() {
    let project = with_history(&[SAME]);
    harvest(&project);
    std::fs::write(project.store_file(), "torn".repeat(99)).unwrap();
    project.write("Maths.hs", double(SLIP));
    project.with_store(&["check"]).exits(1);
    assert!(
        project
            .with_store(&["accept", "double"])
            .exits(0)
            .stderr
            .contains("corpus.sqlite is damaged")
    );
    project
        .with_store(&["corpus", "stats"])
        .refuses("corpus.sqlite is damaged");
    assert_eq!(
        std::fs::read_to_string(project.store_file()).unwrap(),
        "torn".repeat(99)
    );
}

#[test]
fn a_commit_that_forbade_it_is_not_harvested_later() {
    let project = maths();
    project.write("samewise.toml", "harvest = false\n");
    project.write("Maths.hs", double(SLIP));
    project.commit();
    project.remove("samewise.toml");
    assert_eq!(harvest(&project)["added"]["pairs"], 0);
}

#[test]
fn the_edge_of_a_shallow_clone_is_mined_once_its_parent_is_there() {
    let project = with_history(&[SLIP]);
    project.write(".git/shallow", project.git(&["rev-parse", "HEAD"]));
    assert_eq!(harvest(&project)["added"]["pairs"], 0);
    project.remove(".git/shallow");
    assert_eq!(harvest(&project)["added"]["pairs"], 1);
}
