//! A verdict with all its evidence, as Markdown in which the user's text stays text.

use tower_lsp_server::ls_types::{Hover, HoverContents, MarkupContent, MarkupKind, Position};

use crate::lsp::document::Document;
use crate::lsp::results::Entry;
use crate::output::explanation::{self, Paragraph};
use crate::output::markdown::code_span;
use crate::output::{printable, terminal, wording};

const SINCE_ACCEPTED: &str =
    "`samewise check` does not know of that version. Accept this one too, if it is to pass there.";

/// On a changed function's name, in its signature or its equations. Elsewhere is for other servers.
pub fn at(document: &Document, position: Position) -> Option<Hover> {
    let mut entries = document
        .results
        .entries
        .iter()
        .filter(|it| it.touches(position.line, position.line));
    entries.find_map(|entry| {
        let own = entry
            .range
            .filter(|it| it.start <= position && position <= it.end);
        let range = own.or_else(|| document.text.name_at(entry.name(), position))?;
        let value = markdown(entry, &document.results.baseline)?;
        Some(Hover {
            contents: HoverContents::Markup(MarkupContent {
                kind: MarkupKind::Markdown,
                value,
            }),
            range: Some(range),
        })
    })
}

pub fn markdown(entry: &Entry, baseline: &str) -> Option<String> {
    let (checked, old) = (entry.checked()?, &entry.answer.as_ref()?.old);
    let heading = format!(
        "**samewise: {}** · against {}",
        wording::verdict(&checked.verdict),
        escaped(old.name(baseline))
    );
    let paragraphs = explanation::of_verdict(&entry.function, checked).into_iter();
    let more = old
        .is_accepted
        .then(|| Paragraph::Sentence(SINCE_ACCEPTED.into()));
    let blocks = paragraphs.chain(more).filter_map(|it| match it {
        Paragraph::Sentence(text) => Some(sentence(&text)),
        Paragraph::Table(rows) => Some(fenced("haskell", &terminal::aligned(&rows, 6))),
        Paragraph::Quotation(lines) => Some(fenced("text", &lines)),
        Paragraph::Cause(cause) if cause.contains('\n') => Some(fenced(
            "text",
            &Vec::from_iter(cause.lines().map(str::to_owned)),
        )),
        Paragraph::Cause(cause) => Some(format!("Cause: {}.", sentence(&cause))),
        Paragraph::Gap => None,
    });
    Some(Vec::from_iter([heading].into_iter().chain(blocks)).join("\n\n"))
}

/// Code in it may have backticks of its own. Then too little is taken for code, and the rest is escaped.
fn sentence(text: &str) -> String {
    let text = printable(text);
    let parts = Vec::from_iter(text.split('`'));
    if parts.len() % 2 == 0 || parts.len() > 3 && text.contains("``") {
        return escaped(&text);
    }
    let rendered = parts.iter().enumerate().map(|(at, it)| {
        if at % 2 == 0 {
            escaped(it)
        } else {
            code_span(it)
        }
    });
    rendered.collect()
}

fn escaped(text: &str) -> String {
    let characters = text.chars().map(|it| {
        if "\\`*_[]<>#&|~$".contains(it) {
            format!("\\{it}")
        } else {
            it.into()
        }
    });
    characters.collect()
}

fn fenced(language: &str, lines: &[String]) -> String {
    let code =
        Vec::from_iter(lines.iter().map(|it| printable(it).trim_end().to_owned())).join("\n");
    let longest_run = code.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}{language}\n{code}\n{fence}")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn no_text_becomes_markup(text in r"([a`*_<>!\[\]()#|~&\\ \n]|```|<b>|\[a\]\(b\)){0,16}") {
            let lines = Vec::from_iter(text.lines().map(str::to_owned));
            let page = format!("Cause: {}\n\n{}\n\nEnd", sentence(&text), fenced("text", &lines));
            let events = Vec::from_iter(Parser::new_ext(&page, Options::all()));
            let is_text = |it: &Event| matches!(it, Event::Text(_) | Event::Code(_)
                | Event::Start(Tag::Paragraph | Tag::CodeBlock(_)) | Event::End(TagEnd::Paragraph | TagEnd::CodeBlock));
            prop_assert!(events.iter().all(is_text), "{page}");
            prop_assert_eq!(&events[events.len() - 2], &Event::Text("End".into()));
        }
    }
}
