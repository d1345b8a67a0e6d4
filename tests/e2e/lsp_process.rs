//! The server as a process: what it survives, and how it ends.

use std::os::unix::process::ExitStatusExt;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::body::*;
use crate::support::lsp::{Client, Document, uri};
use crate::support::processes::{
    Process, assert_all_end, descendants, kill_ghc, signal, wait_until_running_code,
};
use crate::support::project::Project;
use crate::{double, maths};

fn with_stuck(body: &str, stuck: u8) -> String {
    format!(
        "{}\nstuck :: Int -> Int\nstuck x = {stuck} + {ENDLESS}\n",
        double(body)
    )
}

/// A server in the middle of a check that neither side will ever answer.
fn busy() -> (Project, Client, Document, Vec<Process>) {
    let project = Project::committed(&[("Maths.hs", &with_stuck(ORIGINAL, 1))]);
    let mut server = project.samewise(&["lsp", "--budget=3600"]);
    let mut client = Client::start_with(&mut server, json!({"debounceMs": 0}), &[]);
    let document = client.open(&uri(&project.path("Maths.hs")), &with_stuck(ORIGINAL, 2));
    let tree = wait_until_running_code(client.pid());
    (project, client, document, tree)
}

#[test]
fn a_newer_edit_cancels_an_endless_check() {
    let (_project, mut client, mut document, tree) = busy();
    client.replace(&mut document, &with_stuck(SLIP, 1));
    assert_eq!(client.expect_one(&document)["data"]["function"], "double");
    client.shut_down();
    assert_all_end(&tree);
}

#[test]
fn a_killed_ghc_is_replaced() {
    let project = maths();
    let mut client = Client::start(&project);
    let mut document = client.open_clean(&project, "Maths.hs");
    let tree = descendants(client.pid());
    kill_ghc(&tree);
    client.replace(&mut document, &double(SLIP));
    client.expect_one(&document);
    assert_all_end(&tree);
    client.shut_down();
    project.assert_no_scratch_left();
}

#[test]
fn a_ghc_killed_in_the_middle_of_a_check_leaves_no_process() {
    let (project, mut client, mut document, tree) = busy();
    kill_ghc(&tree);
    assert_all_end(&tree);
    client.replace(&mut document, &with_stuck(SLIP, 1));
    // The interrupted check may have ended, with nothing to show, before the edit came.
    let (version, diagnostics) = client.diagnostics_of_any_version(&document);
    if version < document.version {
        assert!(diagnostics.is_empty());
        client.expect_one(&document);
    } else {
        assert_eq!(diagnostics.len(), 1);
    }
    client.shut_down();
    project.assert_no_scratch_left();
}

#[test]
fn every_way_of_leaving_ends_a_running_check() {
    let ways: [fn(Client); 4] = [
        Client::shut_down,
        |mut client| {
            client.notify("exit", Value::Null);
            assert_eq!(client.wait().code(), Some(1));
        },
        |mut client| {
            client.close_input();
            assert_eq!(client.wait().code(), Some(1));
        },
        |client| {
            signal(client.pid(), Signal::TERM);
            assert_eq!(client.wait().signal(), Some(Signal::TERM.as_raw()));
        },
    ];
    for leave in ways {
        let (project, client, _, tree) = busy();
        leave(client);
        assert_all_end(&tree);
        project.assert_no_scratch_left();
    }
}

#[test]
fn a_missing_ghc_is_said_once() {
    let project = maths();
    let mut server = project.samewise(&["lsp"]);
    server.env("PATH", project.path_with_only(&["git"]));
    let mut client = Client::start_with(&mut server, json!({"debounceMs": 0}), &[]);
    let mut document = client.open(&uri(&project.path("Maths.hs")), &double(SLIP));
    assert!(client.shown_message().contains("PATH"));
    client.expect_none(&document);
    client.replace(&mut document, &double(OTHER_SLIP));
    client.expect_none(&document);
    client.shut_down();
}

#[test]
fn confused_messages_and_logs_do_not_disturb_it() {
    let project = maths();
    let log = std::fs::File::create(project.outside("log")).unwrap();
    let mut server = project.samewise(&["lsp"]);
    server.env("SAMEWISE_LOG", "debug").stderr(log);
    let mut client = Client::start_with(&mut server, json!({"debounceMs": 0}), &[]);

    let mut never_opened = Document {
        uri: uri(&project.path("Other.hs")),
        version: 1,
    };
    client.replace(&mut never_opened, "");
    let cabal = uri(&project.path("maths.cabal"));
    let item = json!({"uri": cabal, "languageId": "cabal", "version": 1, "text": "name: maths"});
    client.notify("textDocument/didOpen", json!({"textDocument": item}));
    client.notify("textDocument/didChange", json!({"nonsense": true}));
    assert_eq!(
        client.request("samewise/unknown", json!({}))["error"]["code"],
        -32601
    );

    client.open_clean(&project, "Maths.hs");
    client.shut_down();
    assert!(
        std::fs::read_to_string(project.outside("log"))
            .unwrap()
            .contains("Maths.hs")
    );
}
