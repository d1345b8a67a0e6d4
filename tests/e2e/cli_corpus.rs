//! Looking into the store, verifying it, erasing from it and merging it.

use serde_json::json;

use crate::body::*;
use crate::cli_harvest::{harvest, stored, with_history};
use crate::support::project::Project;

fn filled() -> (Project, Vec<String>) {
    let project = with_history(&[SAME, SLIP]);
    harvest(&project);
    let ids = stored(&project)
        .iter()
        .map(|it| it["id"].as_str().unwrap().to_owned())
        .collect();
    (project, ids)
}

#[test]
fn a_pair_is_counted_listed_and_shown() {
    let (project, ids) = filled();
    let run = |args: &[&str]| {
        project
            .with_store(&[&["corpus"], args].concat())
            .exits(0)
            .stdout
    };
    let shown = [
        run(&["stats"]),
        run(&["list"]),
        run(&["list", "--label=same"]),
        run(&["list", "--tier=runnable"]),
        run(&["show", &ids[1][..8]]),
    ];
    let mut settings = insta::Settings::clone_current();
    settings.add_filter(r"/\S*/(home|my projét)", "$1");
    settings.add_filter(r"\b[0-9a-f]{40}\b", "COMMIT");
    settings.add_filter(r"ghc-[\d.]+", "GHC");
    // The ids are left in, since users' stores depend on them.
    settings.bind(|| insta::assert_snapshot!(shown.join("\n")));
    project
        .with_store(&["corpus", "show", "ffffffff"])
        .refuses("nothing in the store has the id");
    project
        .with_store(&["corpus", "show", ""])
        .refuses("at least 4");
}

#[test]
fn verify_withdraws_a_label_that_the_evidence_does_not_bear_out() {
    let (project, _) = filled();
    let totals = |status| {
        project
            .with_store(&["corpus", "verify", "--json"])
            .exits(status)
            .json()
            .pop()
            .unwrap()
    };
    assert_eq!(
        totals(0),
        json!({"confirmed": 2, "contradicted": 0, "inconclusive": 0})
    );
    // Each pair gets the other's new version, in place.
    let bytes = std::fs::read(project.store_file()).unwrap();
    let swapped = bytes
        .iter()
        .map(|&it| char::from(it))
        .collect::<String>()
        .replace("= x + x", "= x + 7")
        .replace("x * 2 + 1", "x * 0 + 7");
    std::fs::write(
        project.store_file(),
        Vec::from_iter(swapped.chars().map(|it| it as u8)),
    )
    .unwrap();
    assert_eq!(
        totals(1),
        json!({"confirmed": 0, "contradicted": 2, "inconclusive": 0})
    );
    assert_eq!(project.pairs(), ["double unlabelled"; 2]);
}

#[test]
fn forgetting_erases_a_pair_or_a_repository() {
    let (project, ids) = filled();
    let has = |text| {
        String::from_utf8_lossy(&std::fs::read(project.store_file()).unwrap()).contains(text)
    };
    assert!(has(SLIP));
    let erased = project
        .with_store(&["corpus", "forget", &ids[1]])
        .exits(0)
        .stdout;
    assert_eq!(erased, "1 pair and 2 programs erased\n");
    assert!(!has(SLIP) && has(SAME));
    project
        .with_store(&["corpus", "forget", "--repository", "/nowhere"])
        .refuses("nothing in the store is from");
    project
        .with_store(&["corpus", "forget", "--repository", "."])
        .exits(0);
    assert!(!has("double") && !has("projét"));
    // Only the first version was not forgotten by id.
    assert_eq!(
        harvest(&project)["added"],
        serde_json::json!({"pairs": 0, "programs": 1})
    );
}

#[test]
fn merging_adds_what_is_new() {
    let ((ours, _), theirs) = (filled(), with_history(&[SAME, OTHER_SLIP]));
    harvest(&theirs);
    let home = theirs.outside("home");
    let merge = || {
        ours.with_store(&["corpus", "merge", home.to_str().unwrap()])
            .exits(0)
            .stdout
    };
    assert_eq!(merge(), "1 pair and 1 program added\n");
    assert_eq!(merge(), "0 pairs and 0 programs added\n");
    assert_eq!(stored(&ours)[0]["origins"].as_array().unwrap().len(), 2);
    ours.with_store(&["corpus", "merge", "absent"])
        .refuses("there is no store at absent");
}

#[test]
fn a_forgotten_version_does_not_come_back_in_another_pair() {
    let (project, ids) = filled();
    let said = project
        .with_store(&["corpus", "forget", &ids[1]])
        .exits(0)
        .stderr;
    assert!(
        said.contains(&format!("hold a version that was erased: {}", ids[0])),
        "{said}"
    );
    project.write("Maths.hs", crate::double(OTHER_SLIP));
    project.commit();
    assert_eq!(harvest(&project)["added"]["pairs"], 0);

    let program = stored(&project)[0]["old_program"].clone();
    project
        .with_store(&["corpus", "forget", program.as_str().unwrap()])
        .exits(0);
    assert!(project.pairs().is_empty());
}

#[test]
fn a_repository_is_forgotten_from_any_of_its_work_trees() {
    let (project, _) = filled();
    let linked = project.outside("linked");
    let linked = linked.to_str().unwrap();
    project.git(&["worktree", "add", "--quiet", "--detach", linked]);
    project
        .with_store(&["corpus", "forget", "--repository", linked])
        .exits(0);
    assert!(project.pairs().is_empty());
}

#[test]
fn an_export_cannot_replace_the_store() {
    let (project, _) = filled();
    let store = project.store_file();
    project
        .with_store(&["corpus", "export", "-o", store.to_str().unwrap()])
        .refuses("the store's own folder");
    assert_eq!(project.pairs().len(), 2);
}
