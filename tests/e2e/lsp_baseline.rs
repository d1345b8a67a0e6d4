//! What the server compares a document with, and how it notices that this has changed.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::body::*;
use crate::support::lsp::{Client, uri};
use crate::support::project::{Project, which};
use crate::{APP, double, maths};

/// The old and the new outcome.
fn outcomes(diagnostic: &Value) -> [&Value; 2] {
    ["old", "new"].map(|side| &diagnostic["data"]["counterexample"][side])
}

#[test]
fn a_commit_or_a_checkout_moves_the_baseline() {
    let project = maths();
    project.write("Maths.hs", double(SLIP));
    let mut client = Client::start(&project);
    let mut document = client.open(&uri(&project.path("Maths.hs")), &double(SLIP));
    assert_eq!(outcomes(&client.expect_one(&document)), ["0", "1"]);

    project.commit();
    client.expect_none(&document);
    client.replace(&mut document, &double(OTHER_SLIP));
    assert_eq!(outcomes(&client.expect_one(&document)), ["1", "7"]);

    project.git(&["checkout", "--detach", "HEAD~"]);
    client.replace(&mut document, &double(SLIP));
    client.expect_none(&document);
    assert_eq!(outcomes(&client.expect_one(&document)), ["0", "1"]);
    client.shut_down();
}

#[test]
fn a_linked_work_tree_has_its_own_head() {
    let project = maths();
    project.git(&["worktree", "add", "linked"]);
    project.git(&["pack-refs", "--all"]);
    project.write("linked/Maths.hs", double(SLIP));
    let mut client = Client::start(&project);
    let document = client.open(&uri(&project.path("linked/Maths.hs")), &double(SLIP));
    assert_eq!(client.expect_one(&document)["data"]["file"], "Maths.hs");
    project.git(&["-C", "linked", "commit", "--all", "--message", "Slip"]);
    client.expect_none(&document);
    client.shut_down();
}

#[test]
fn without_a_committed_version_the_text_at_opening_is_the_baseline() {
    let (untracked, unborn, plain) = (maths(), Project::unborn(), Project::plain());
    let mut client = Client::start(&plain);
    let files = [&untracked, &unborn, &plain].map(|project| uri(&project.path("new/Maths.hs")));
    for uri in files
        .iter()
        .map(String::as_str)
        .chain(["untitled:Untitled-1"])
    {
        let mut document = client.open(uri, &double(SLIP));
        client.expect_none(&document);
        client.replace(&mut document, &double(OTHER_SLIP));
        assert_eq!(outcomes(&client.expect_one(&document)), ["1", "7"]);
        client.close(document);
    }
    client.shut_down();
}

#[test]
fn imports_come_from_open_buffers_and_otherwise_from_disk() {
    let project = Project::committed(&[("src/App.hs", APP), ("src/Maths.hs", &double(ORIGINAL))]);
    let mut client = Client::start(&project);
    let app = client.open_clean(&project, "src/App.hs");
    let mut maths = client.open_clean(&project, "src/Maths.hs");

    client.replace(&mut maths, &double(SLIP));
    client.expect_one(&maths);
    assert_eq!(outcomes(&client.expect_one(&app)), ["0", "3"]);

    client.close(maths);
    client.expect_none(&app);

    project.write("src/Maths.hs", double(OTHER_SLIP));
    assert_eq!(outcomes(&client.expect_one(&app)), ["0", "21"]);
    client.shut_down();
}

#[test]
fn a_change_that_is_accepted_in_the_terminal_loses_its_diagnostic() {
    let project = maths();
    project.write("Maths.hs", double(SLIP));
    let mut client = Client::start(&project);
    let document = client.open(&uri(&project.path("Maths.hs")), &double(SLIP));
    assert_eq!(client.expect_one(&document)["severity"], 2);

    project.run(&["accept", "double"]).exits(0);
    client.expect_none(&document);

    project.write(".samewise-accepted", "damaged\n");
    assert!(client.shown_message().contains(".samewise-accepted:1"));
    assert_eq!(client.expect_one(&document)["severity"], 2);
    client.shut_down();
}

#[test]
fn an_edit_starts_no_git() {
    let project = maths();
    let (folder, log) = (project.path_with_only(&[]), project.outside("git.log"));
    let script = format!(
        "#!/bin/sh\necho >> {log:?}\nexec {:?} \"$@\"\n",
        which("git")
    );
    fs::write(folder.join("git"), script).unwrap();
    fs::set_permissions(folder.join("git"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());

    let mut server = project.samewise(&["lsp"]);
    let mut client = Client::start_with(server.env("PATH", path), json!({"debounceMs": 0}), &[]);
    let mut document = client.open_clean(&project, "Maths.hs");
    fs::remove_file(&log).expect("opening ran git");
    client.replace(&mut document, &double(SLIP));
    client.expect_one(&document);
    client.shut_down();
    assert!(!log.exists());
}
