//! `samewise batch`: one result for each line, whatever the line holds.

use serde_json::{Value, json};

use crate::body::*;
use crate::support::project::Project;
use crate::support::run::{Output, Running};
use crate::{BRIEF, double};

/// A line of input, from the original `double` to one with this body.
pub fn pair(id: impl Into<Value>, body: &str) -> String {
    let id = id.into();
    format!(
        "{}\n",
        json!({"id": id, "entry": "double", "old": double(ORIGINAL), "new": double(body)})
    )
}

/// `ID VERDICT` for each result.
pub fn answers(output: &Output) -> Vec<String> {
    let answer =
        |result: &Value| format!("{} {}", result["id"], result["verdict"].as_str().unwrap());
    output.json().iter().map(answer).collect()
}

fn batch(input: &str, flags: &[&str]) -> Output {
    let project = Project::plain();
    let mut batch = project.samewise(&[&["batch", "-"], flags].concat());
    let output = Running::start(&mut batch).input(input).finish().exits(0);
    project.assert_no_scratch_left();
    output
}

#[test]
fn results_keep_the_order_and_the_ids_of_the_input() {
    let project = Project::plain();
    let lines = [
        pair("slow", UNPROVABLE),
        "\n  \n".into(),
        pair(7, SLIP),
        pair(json!({"a": [1]}), SLIP),
    ];
    project.write(
        "pairs.jsonl",
        format!("\u{feff}{}", lines.concat().replace('\n', "\r\n")),
    );
    let output = project
        .run(&["batch", "pairs.jsonl", BRIEF, "--jobs", "64"])
        .exits(0);
    assert_eq!(
        answers(&output),
        [r#""slow" tested"#, "7 differs", r#"{"a":[1]} differs"#]
    );

    let result = output.json().remove(1);
    assert_eq!([&result["function"], &result["file"]], ["double", "M.hs"]);
    assert_eq!(result["counterexample"]["call"], "double 0");
    assert!(result["ms"].is_u64());
}

#[test]
fn a_malformed_line_is_answered_and_the_rest_are_checked() {
    let input = [
        "not json\n\n",
        "{\"id\": 123456789012345678901234567890, \"entry\": \"f\"}\n",
        "{\"id\": \"cut\", \"entry\": \"f\", \"old\": \"f = \n",
        "{\"entry\": 1, \"id\": [1,\t2]}\n",
        &pair("fine", SLIP),
    ];
    let output = batch(&input.concat(), &[]);
    let (malformed, fine) = output.stdout.trim_end().rsplit_once('\n').unwrap();
    insta::assert_snapshot!(malformed, @r#"
    {"id":null,"verdict":"unchecked","reason":"line 1 is malformed: expected a JSON object","hint":"Give each line as a JSON object with the strings entry, old and new."}
    {"id":123456789012345678901234567890,"verdict":"unchecked","reason":"line 3 is malformed: missing field `old` at column 52","hint":"Give each line as a JSON object with the strings entry, old and new."}
    {"id":"cut","verdict":"unchecked","reason":"line 4 is malformed: EOF while parsing a string at column 40","hint":"Give each line as a JSON object with the strings entry, old and new."}
    {"id":[1, 2],"verdict":"unchecked","reason":"line 5 is malformed: invalid type: integer `1`, expected a string at column 11","hint":"Give each line as a JSON object with the strings entry, old and new."}
    "#);
    assert!(fine.contains(r#""verdict":"differs""#));
    assert_eq!(output.stderr.matches("is malformed").count(), 4);
}

#[test]
fn a_pair_that_cannot_be_checked_says_why() {
    let undefined = pair(2, SLIP).replace(r#""entry":"double""#, r#""entry":"triple""#);
    let output = batch(
        &[pair(1, BROKEN), undefined, pair(3, SLIP)].concat(),
        &["--jobs=1"],
    );
    assert_eq!(
        answers(&output),
        ["1 unchecked", "2 unchecked", "3 differs"]
    );
    let results = output.json();
    let error = &results[0]["errors"][0];
    assert_eq!(
        [&error["side"], &error["line"], &error["column"]],
        [&json!("new"), &json!(4), &json!(12)]
    );
    assert_eq!(results[1]["reason"], "both versions must define `triple`");
}

#[test]
fn an_endless_loop_costs_its_own_pair_only() {
    let output = batch(&(pair(1, ENDLESS) + &pair(2, SLIP)), &["--jobs=1"]);
    assert_eq!(answers(&output), ["1 hangs", "2 differs"]);
    let found = &output.json()[0]["counterexample"];
    assert_eq!(
        [&found["call"], &found["old"], &found["side"]],
        ["double 0", "0", "new"]
    );
    assert!(
        found["new"]
            .as_str()
            .unwrap()
            .starts_with("no answer after ")
    );
}

#[test]
fn a_method_is_judged_by_its_worst_instance() {
    let module = |n: u8| {
        format!(
            "class Shape a where\n  area :: a -> Int\n\
             instance Shape Bool where\n  area _ = 0\n\
             instance Shape Char where\n  area _ = {n}\n"
        )
    };
    let line = json!({"id": 1, "entry": "area", "old": module(1), "new": module(2)});
    assert_eq!(
        batch(&line.to_string(), &[BRIEF]).verdicts(),
        ["M.hs area @Char differs"]
    );
}

#[test]
fn empty_and_missing_input() {
    assert_eq!(batch("", &[]).stdout, "");
    Project::plain()
        .run(&["batch", "gone.jsonl"])
        .refuses("cannot read gone.jsonl");
}
