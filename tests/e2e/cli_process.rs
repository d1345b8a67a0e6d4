//! The command as a process: its flags, what it needs, and how it ends.

use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use rustix::process::Signal;
use serde_json::json;

use crate::body::*;
use crate::cli_batch::{answers, pair};
use crate::support::processes::{assert_all_end, kill_ghc, signal, wait_until_running_code};
use crate::support::project::Project;
use crate::support::run::{Guarded, Running};
use crate::{double, maths};

/// Neither side ever answers, so the check lasts until it is stopped or out of budget.
fn endless_pair() -> String {
    let (old, new) = (double(ENDLESS), double(&format!("1 + {ENDLESS}")));
    format!(
        "{}\n",
        json!({"id": 1, "entry": "double", "old": old, "new": new})
    )
}

#[test]
fn senseless_flags_are_refused() {
    let project = maths();
    for budget in ["0", "-1", "NaN", "inf", "1e30", "soon"] {
        project
            .run(&["check", "--budget", budget])
            .refuses("a number of seconds from 0.001");
    }
    project
        .run(&["--jobs", "0", "check"])
        .refuses("a whole number, 1 or more");
    project.run(&["accept"]).refuses("NAME");
    project.run(&[]).refuses("Usage");
}

#[test]
fn doctor_finds_ghc_and_git() {
    let project = Project::plain();
    let shown = project.run(&["doctor"]).exits(0).stdout;
    assert!(
        shown.to_lowercase().contains("ghc") && shown.contains("git version"),
        "{shown}"
    );
    let git = project
        .run(&["doctor", "--json"])
        .exits(0)
        .json()
        .pop()
        .unwrap();
    assert_eq!([&git["subject"], &git["health"]], ["git", "good"]);
}

#[test]
fn a_missing_ghc_stops_every_command() {
    let project = maths();
    project.write("Maths.hs", double(SLIP));
    project.write("Old.hs", double(ORIGINAL));
    project.write("pairs.jsonl", pair(1, SLIP) + &pair(2, SLIP));
    let path = project.path_with_only(&["git"]);
    let run = |args: &[&str]| Running::start(project.samewise(args).env("PATH", &path)).finish();
    run(&["check"]).refuses("PATH");
    run(&["diff", "Old.hs", "Maths.hs"]).refuses("PATH");
    run(&["batch", "pairs.jsonl"]).refuses("PATH");
    run(&["accept", "double"]).refuses("PATH");
    assert!(run(&["doctor"]).exits(2).stdout.contains("broken"));
}

#[test]
fn a_missing_git_is_named() {
    let project = maths();
    let mut check = project.samewise(&["check"]);
    let output = Running::start(check.env("PATH", project.path_with_only(&[]))).finish();
    output.refuses("git was not found on PATH");
}

#[test]
fn a_killed_ghc_costs_one_pair() {
    let project = Project::plain();
    let mut batch = project.samewise(&["batch", "-", "--jobs=1"]);
    let running = Running::start(&mut batch).input(&(endless_pair() + &pair(2, SLIP)));
    let tree = wait_until_running_code(running.pid());
    kill_ghc(&tree);
    assert_eq!(
        answers(&running.finish().exits(0)),
        ["1 unchecked", "2 differs"]
    );
    assert_all_end(&tree);
    project.assert_no_scratch_left();
}

#[test]
fn an_interrupt_leaves_nothing_behind() {
    for interrupt in [Signal::INT, Signal::TERM] {
        let project = Project::plain();
        let mut batch = project.samewise(&["batch", "-", "--budget=3600"]);
        let running = Running::start(&mut batch).input(&endless_pair().repeat(3));
        let tree = wait_until_running_code(running.pid());
        signal(running.pid(), interrupt);
        let output = running.finish();
        assert_eq!(
            (output.status.signal(), &*output.stdout),
            (Some(interrupt.as_raw()), "")
        );
        assert_all_end(&tree);
        project.assert_no_scratch_left();
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let project = Project::plain();
    project.write(
        "pairs.jsonl",
        format!("{}{}", pair(1, SLIP), endless_pair()),
    );
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut batch = project.samewise(&["batch", "pairs.jsonl", "--budget=3600"]);
    let mut child = Guarded(batch.stdout(writer).stderr(Stdio::piped()).spawn().unwrap());
    assert_eq!(child.wait().code(), Some(141));
    let stderr = std::io::read_to_string(child.0.stderr.take().unwrap()).unwrap();
    let expected = |line: &str| line.contains("still working") || line.contains("warning:");
    assert!(stderr.lines().all(expected), "{stderr}");
    project.assert_no_scratch_left();
}
