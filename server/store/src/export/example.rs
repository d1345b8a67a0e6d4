//! One pair as a line of JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::{Format, Row, Split};
use crate::{Evidence, Pair};

const SYSTEM_PROMPT: &str = "You are given two versions of a Haskell module, and the name of a function \
that both define. Decide whether the function has the same outcome in both on every finite, fully defined \
input. Int wraps, and all exceptions count as one outcome. An input counts only if it meets each \
`-- samewise: assume` line and Liquid Haskell precondition of the function. Give your reasons. End with the line \
\"# Equivalent?\", and then a line with Yes or No.";

#[derive(Serialize)]
#[serde(untagged)]
enum Example<'a> {
    Pair {
        id: &'a str,
        entry: &'a str,
        old: &'a str,
        new: &'a str,
        label: &'a str,
    },
    Paper {
        system_prompt: &'a str,
        user_prompt: String,
        output: String,
    },
    Chat {
        messages: [Message; 3],
    },
}

#[derive(Serialize)]
struct Message {
    role: &'static str,
    content: String,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    example: Example<'a>,
    split: Split,
    license: &'a str,
}

pub(super) fn write(output: &mut impl Write, format: Format, row: &Row) -> io::Result<()> {
    let pair @ Pair {
        id,
        entry,
        old,
        new,
        ..
    } = row.pair;
    let example = match format {
        Format::Paper => Example::Paper {
            system_prompt: SYSTEM_PROMPT,
            user_prompt: question(pair),
            output: answer(&pair.evidence),
        },
        Format::Chat => Example::Chat {
            messages: [
                ("system", SYSTEM_PROMPT.into()),
                ("user", question(pair)),
                ("assistant", answer(&pair.evidence)),
            ]
            .map(|(role, content)| Message { role, content }),
        },
        Format::Pairs | Format::Parquet => Example::Pair {
            id,
            entry,
            old,
            new,
            label: row.label(),
        },
    };
    let line = Line {
        example,
        split: row.split,
        license: row.licence,
    };
    serde_json::to_writer(&mut *output, &line)?;
    output.write_all(b"\n")
}

fn question(
    Pair {
        entry, old, new, ..
    }: &Pair,
) -> String {
    let (old, new) = (fenced(old), fenced(new));
    format!("Function: {entry}\n\nProgram P:\n{old}\n\nProgram Q:\n{new}")
}

/// With a fence that nothing in the code can close.
fn fenced(code: &str) -> String {
    let longest = code.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}haskell\n{}\n{fence}", code.trim_end())
}

fn answer(evidence: &Evidence) -> String {
    let listed = |heading: &str, items: &[String]| match items {
        [] => String::new(),
        _ => format!("\n\n{heading}:\n\n    {}", items.join("\n    ")),
    };
    match evidence {
        Evidence::Proved {
            method,
            lemmas,
            assumes,
        } => {
            let how = match method.as_str() {
                "normalisation" => {
                    "Unfolding the definitions and splitting cases makes the two the same."
                }
                "arithmetic" => "Once the definitions are unfolded, the two agree by arithmetic.",
                "induction" => "The two agree by induction.",
                "evaluation" => "The two are constants with the same value.",
                _ => "The two agree on every input.",
            };
            let (lemmas, assumes) = (
                listed("The proof uses", lemmas),
                listed("It assumes", assumes),
            );
            format!("{how}{lemmas}{assumes}\n\n# Equivalent?\nYes")
        }
        Evidence::Differs { call, old, new, .. } => format!(
            "This input tells them apart:\n\n    {call}\n\nP gives:\n\n    {old}\n\nQ gives:\n\n    {new}\n\n# Equivalent?\nNo"
        ),
        _ => String::new(),
    }
}
