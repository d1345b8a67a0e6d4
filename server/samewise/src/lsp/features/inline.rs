//! Code lenses and inlay hints.

use serde_json::json;
use tower_lsp_server::ls_types::{CodeLens, Command, InlayHint, InlayHintLabel, Range, Uri};

use super::labels;
use crate::lsp::commands;
use crate::lsp::document::Document;

const LONGEST_PROBLEM: usize = 100;

pub fn lenses(uri: &Uri, document: &Document) -> Vec<CodeLens> {
    let results = &document.results;
    let lens = |range, title, arguments| CodeLens {
        range,
        command: Some(Command::new(
            format!("samewise: {title}"),
            commands::SHOW.into(),
            Some(arguments),
        )),
        data: None,
    };
    let problem = results.problem.iter().map(|it| {
        let it = it.split_once(". ").map_or(&it[..], |it| it.0);
        lens(
            Range::default(),
            format!("not checked: {}", labels::shortened(it, LONGEST_PROBLEM)),
            vec![json!(uri)],
        )
    });
    let verdicts = results
        .entries
        .iter()
        .filter(|it| it.is_judged())
        .filter_map(|it| {
            Some(lens(
                it.range?,
                labels::title(it, results.state),
                vec![json!(uri), json!(it.function)],
            ))
        });
    problem.chain(verdicts).collect()
}

/// At the end of the line that has the function's name.
pub fn hints(document: &Document, within: Range) -> Vec<InlayHint> {
    let hints = document.results.entries.iter().filter_map(|entry| {
        let line = entry.range?.start.line;
        (within.start.line..=within.end.line)
            .contains(&line)
            .then_some(())?;
        Some(InlayHint {
            label: InlayHintLabel::String(labels::hint(entry)?),
            position: document.text.end_of_line(line),
            padding_left: Some(true),
            padding_right: None,
            kind: None,
            text_edits: None,
            tooltip: None,
            data: None,
        })
    });
    hints.collect()
}
