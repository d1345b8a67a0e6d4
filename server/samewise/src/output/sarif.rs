//! A run as SARIF 2.1.0, for GitHub code scanning and other viewers.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::entry::{Entry, Run, abridged};
use super::{markdown, wording};
use crate::json_lines;
use crate::tally::{Level, Standing, Status};

const SCHEMA: &str = "https://raw.githubusercontent.com/oasis-tcs/sarif-spec/master/Schemata/sarif-schema-2.1.0.json";
/// GitHub keeps this many results of a run, and rejects a file with five times as many.
const MOST_RESULTS: usize = 5_000;
const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');

const ACCEPT: &str =
    "If the change is intended, run `samewise accept NAME` and commit `.samewise-accepted`.";
const ALLOW: &str =
    "Follow the hint in the message, or pass `--allow-unchecked` to let the run pass.";

struct Rule {
    id: &'static str,
    level: Level,
    title: &'static str,
    help: &'static str,
}

const RULES: [Rule; 8] = [
    Rule {
        id: "differs",
        level: Level::Error,
        title: "A function's behaviour changed",
        help: ACCEPT,
    },
    Rule {
        id: "hangs",
        level: Level::Error,
        title: "A function hangs where it used to answer",
        help: ACCEPT,
    },
    Rule {
        id: "unchecked",
        level: Level::Error,
        title: "A changed function could not be checked",
        help: ALLOW,
    },
    Rule {
        id: "unchecked-file",
        level: Level::Error,
        title: "A file could not be checked in full",
        help: ALLOW,
    },
    Rule {
        id: "tested",
        level: Level::Error,
        title: "A change was tested but not proved",
        help: "The message says where the proof stopped. Only `--require-proof` makes this fail the run.",
    },
    Rule {
        id: "no-longer-hangs",
        level: Level::Note,
        title: "A function answers where it used to hang",
        help: wording::HANG_IS_GONE,
    },
    Rule {
        id: "internal",
        level: Level::Note,
        title: "A private function changed",
        help: wording::INTERNAL,
    },
    Rule {
        id: "accepted",
        level: Level::Note,
        title: "A function changed as intended",
        help: wording::ACCEPTED,
    },
];

pub fn log(run: &Run, status: Status) -> String {
    let mut entries = run.worst_first();
    entries.retain(|entry| entry.level != Level::Quiet);
    let omitted = entries.len().saturating_sub(MOST_RESULTS);
    entries.truncate(MOST_RESULTS);

    let finished = status != Status::CouldNotRun;
    let notification =
        |level, text: &str| json!({"level": level, "message": {"text": plain(text)}});
    let problems = run
        .problems
        .iter()
        .map(|problem| notification("warning", &abridged(problem)));
    let mut notifications: Vec<Value> = problems.collect();
    if omitted > 0 {
        notifications.push(notification(
            "warning",
            &wording::left_out(&wording::count(omitted, "result")),
        ));
    }
    if !finished {
        notifications.push(notification("error", wording::UNFINISHED));
    }
    json_lines::format(&json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "samewise",
                "semanticVersion": env!("CARGO_PKG_VERSION"),
                "rules": RULES.map(descriptor),
            }},
            "invocations": [{
                "executionSuccessful": finished,
                "toolExecutionNotifications": notifications,
            }],
            "columnKind": "utf16CodeUnits",
            "results": entries.into_iter().map(result).collect::<Value>(),
        }],
    }))
}

fn descriptor(rule: Rule) -> Value {
    let description = format!("{}. {}", rule.title, rule.help);
    json!({
        "id": rule.id,
        "shortDescription": {"text": rule.title},
        "fullDescription": {"text": description},
        "help": {"text": rule.help, "markdown": rule.help},
        "defaultConfiguration": {"level": level(rule.level)},
    })
}

fn result(entry: &Entry) -> Value {
    let rule = match (entry.standing, &entry.function) {
        (Standing::Unchecked, None) => "unchecked-file".to_owned(),
        (standing, _) => standing.word(1).replace(' ', "-"),
    };
    let scheme = if entry.file.starts_with('/') {
        "file://"
    } else {
        ""
    };
    let uri = format!(
        "{scheme}{}",
        utf8_percent_encode(&entry.file, ESCAPED_IN_PATHS)
    );
    let mut region = json!({"startLine": entry.line, "endLine": entry.line});
    if let Some(columns) = &entry.columns {
        region["startColumn"] = columns.start.into();
        region["endColumn"] = columns.end.into();
    }
    let identity = format!("{uri}:{}", entry.function.as_deref().unwrap_or_default());
    json!({
        "ruleId": rule,
        "level": level(entry.level),
        "message": {
            "text": plain(&format!("{}\n{}", entry.title(), entry.explanation)),
            "markdown": without_placeholders(markdown::section(entry).trim_end()),
        },
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
        // GitHub's upload action adds `primaryLocationLineHash`, and warns of any other value there.
        "partialFingerprints": {"fileAndFunction/v1": identity},
    })
}

fn level(level: Level) -> &'static str {
    match level {
        Level::Error => "error",
        Level::Warning => "warning",
        Level::Note => "note",
        Level::Quiet => "none",
    }
}

/// Even plain text can hold a `[link](target)`. Some viewers show the backslashes that prevent
/// one, so the brackets of ordinary Haskell lists are left alone.
fn plain(text: &str) -> String {
    let text = without_placeholders(text);
    if !text.contains("](") {
        return text;
    }
    text.replace('\\', "\\\\")
        .replace('[', "\\[")
        .replace(']', "\\]")
}

fn without_placeholders(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}
