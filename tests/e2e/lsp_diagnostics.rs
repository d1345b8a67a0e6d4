//! What the server publishes, and when.

use serde_json::{Value, json};

use crate::body::*;
use crate::support::lsp::{Client, uri};
use crate::support::project::Project;
use crate::{BRIEF, CALLER, double, maths};

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}

#[test]
fn an_edit_shows_its_counterexample_and_the_next_edit_clears_it() {
    let project = maths();
    let mut client = Client::start(&project);
    assert_eq!(client.capabilities["textDocumentSync"]["change"], 2);
    let mut document = client.open_clean(&project, "Maths.hs");

    client.edit(&mut document, (3, 16), (3, 16), " + 1");
    let mut diagnostic = client.expect_one(&document);
    assert!(diagnostic["data"]["ms"].take().is_u64());
    let found = json!({"call": "double 0", "old": "0", "new": "1", "extreme": false});
    let expected = json!({
        "range": range(2, 0, 6), "severity": 2, "code": "differs", "source": "samewise",
        "message": "`double 0` differs: was 0, now 1",
        "data": {
            "function": "double", "file": "Maths.hs", "line": 3, "verdict": "differs", "ms": null,
            "counterexample": found,
        },
    });
    assert_eq!(diagnostic, expected);

    client.edit(&mut document, (3, 19), (3, 20), "7");
    client.expect_none(&document);
    assert_eq!(
        client.expect_one(&document)["data"]["counterexample"]["new"],
        "7"
    );
    client.close(document);
    client.shut_down();
}

#[test]
fn code_that_is_the_same_or_does_not_compile_makes_no_noise() {
    let project = maths();
    let mut server = project.samewise(&["lsp", "--stdio", BRIEF]);
    let mut client = Client::start_with(&mut server, Value::Null, &[]);
    let mut document = client.open_clean(&project, "Maths.hs");
    for text in [
        double(SAME),
        double(BROKEN),
        double("(x"),
        "module".into(),
        String::new(),
    ] {
        client.replace(&mut document, &text);
        client.expect_none(&document);
    }
    client.replace(&mut document, &double(SLIP));
    client.expect_one(&document);
    client.shut_down();
}

#[test]
fn callers_are_related_to_their_root_cause() {
    let project = Project::committed(&[("Maths.hs", &(double(ORIGINAL) + CALLER))]);
    let mut client = Client::start(&project);
    let mut document = client.open_clean(&project, "Maths.hs");
    client.replace(&mut document, &(double(SLIP) + CALLER));
    // On a slow machine the first finding is published before the second is made.
    let mut diagnostic = client.expect_one(&document);
    if diagnostic.get("relatedInformation").is_none() {
        diagnostic = client.expect_one(&document);
    }
    assert_eq!(diagnostic["data"]["function"], "double");
    let location = json!({"uri": document.uri, "range": range(5, 0, 8)});
    let related = json!([{"location": location, "message": "`sextuple 0` differs: was 0, now 3"}]);
    assert_eq!(diagnostic["relatedInformation"], related);
    client.shut_down();
}

#[test]
fn a_finding_does_not_wait_for_a_slower_function() {
    let module = |body, n| {
        format!(
            "{}\nstuck :: Int -> Int\nstuck x = {n} + {ENDLESS}\n",
            double(body)
        )
    };
    let project = Project::committed(&[("Maths.hs", &module(ORIGINAL, 1))]);
    let mut server = project.samewise(&["lsp", "--budget=3600"]);
    let mut client = Client::start_with(&mut server, json!({"debounceMs": 0}), &[]);
    let mut document = client.open_clean(&project, "Maths.hs");
    client.replace(&mut document, &module(SLIP, 2));
    assert_eq!(client.expect_one(&document)["data"]["function"], "double");
    client.shut_down();
}

#[test]
fn a_hang_is_a_warning_unless_it_is_gone() {
    for (old, new, severity, start) in [
        (
            ORIGINAL,
            ENDLESS,
            2,
            "`double 0` hangs: was 0, now no answer after ",
        ),
        (
            ENDLESS,
            ORIGINAL,
            3,
            "`double 0` no longer hangs: was no answer after ",
        ),
    ] {
        let project = Project::committed(&[("Maths.hs", &double(old))]);
        let mut client = Client::start(&project);
        let document = client.open(&uri(&project.path("Maths.hs")), &double(new));
        let diagnostic = client.expect_one(&document);
        assert_eq!(
            [&diagnostic["code"], &diagnostic["severity"]],
            [&json!("hangs"), &json!(severity)]
        );
        assert!(
            diagnostic["message"].as_str().unwrap().starts_with(start),
            "{diagnostic}"
        );
        client.shut_down();
    }
}

#[test]
fn in_a_burst_of_edits_every_result_belongs_to_its_version() {
    let project = maths();
    let mut client = Client::start(&project);
    let mut document = client.open_clean(&project, "Maths.hs");
    for pause in 0..30 {
        let body = format!("{ORIGINAL} + {}", document.version + 1);
        client.replace(&mut document, &double(&body));
        // Edits should land in every phase of a check.
        std::thread::sleep(std::time::Duration::from_millis(2 * pause));
    }
    let mut newest = 0;
    loop {
        let (version, diagnostics) = client.diagnostics_of_any_version(&document);
        assert!(version >= newest, "version {version} came after {newest}");
        newest = version;
        if let Some(diagnostic) = diagnostics.first() {
            assert_eq!(
                diagnostic["data"]["counterexample"]["new"],
                version.to_string()
            );
            if version == document.version {
                break;
            }
        }
    }
    client.shut_down();
}

#[test]
fn edits_within_the_pause_are_checked_once() {
    let project = maths();
    let options = json!({"debounceMs": 2000});
    let mut client = Client::start_with(&mut project.samewise(&["lsp"]), options, &[]);
    let mut document = client.open_clean(&project, "Maths.hs");
    client.replace(&mut document, &double(SLIP));
    std::thread::sleep(std::time::Duration::from_millis(200));
    client.replace(&mut document, &double(OTHER_SLIP));
    assert_eq!(
        client.expect_one(&document)["data"]["counterexample"]["new"],
        "7"
    );
    client.shut_down();
}

#[test]
fn positions_follow_the_encoding_that_the_client_offers() {
    let text = "\u{feff}𝕕é :: Int -> Int\r\n𝕕é x =\tx * 2 + 0\r\n";
    let project = Project::committed(&[("Main.hs", text)]);
    // The last two columns are the widths of the byte order mark and of the name.
    for (offered, chosen, mark, name) in [
        (&["utf-7", "utf-8", "utf-16"][..], "utf-8", 3, 6),
        (&[], "utf-16", 1, 3),
        (&["utf-32", "utf-8"], "utf-32", 1, 2),
    ] {
        let options = json!({"debounceMs": 0});
        let mut client = Client::start_with(&mut project.samewise(&["lsp"]), options, offered);
        assert_eq!(client.capabilities["positionEncoding"], chosen);
        let mut document = client.open_clean(&project, "Main.hs");
        client.edit(&mut document, (1, name + 13), (1, 999), "5");
        let diagnostic = client.expect_one(&document);
        assert_eq!(diagnostic["message"], "`𝕕é 0` differs: was 0, now 5");
        assert_eq!(diagnostic["range"], range(0, mark, mark + name));
        client.shut_down();
    }
}

#[test]
fn literate_haskell() {
    let literate = |body| format!("Prose.\n\n> double :: Int -> Int\n> double x = {body}\n");
    let project = Project::committed(&[("Main.lhs", &literate(ORIGINAL))]);
    let mut client = Client::start(&project);
    let document = client.open(&uri(&project.path("Main.lhs")), &literate(SLIP));
    assert_eq!(client.expect_one(&document)["range"], range(2, 2, 8));
    client.shut_down();
}
