//! What is known of a document's changed functions.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use samewise_check::{Change, Checked, Finding, Place};
use samewise_edit::Source;
use serde::{Deserialize, Serialize};
use tower_lsp_server::ls_types::{Position, Range};

use super::text::Text;

#[derive(Clone, Default)]
pub struct Results {
    /// In source order.
    pub entries: Vec<Entry>,
    pub state: State,
    /// Why the file cannot be checked, unless that is an error in the text being typed.
    pub problem: Option<String>,
    /// As `samewise check` names it.
    pub file: String,
    /// What it is compared with, in words.
    pub baseline: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    #[default]
    Checking,
    Done,
    /// It does not compile, or has some other problem.
    Blocked,
    /// The user stopped its check, or it is not open and something that it imports was edited.
    Paused,
    Closed,
}

#[derive(Clone)]
pub struct Entry {
    pub function: String,
    /// Of its name. A removed function has none.
    pub range: Option<Range>,
    /// `None` until this very text has a verdict. The entry stays, so that its lens does not blink.
    pub answer: Option<Arc<Answer>>,
}

pub struct Answer {
    pub finding: Finding,
    /// The first and last line of its equations, as the protocol counts them.
    pub equations: Option<(u32, u32)>,
    pub old: Arc<Old>,
}

/// The text that a function was compared with.
pub struct Old {
    pub path: PathBuf,
    pub text: String,
    /// It is a version that was accepted, and not the file's baseline.
    pub is_accepted: bool,
    source: OnceLock<Source>,
}

impl Old {
    pub fn new(path: PathBuf, text: String, is_accepted: bool) -> Arc<Self> {
        Arc::new(Self {
            path,
            text,
            is_accepted,
            source: OnceLock::new(),
        })
    }

    /// What it is in words, given those for the file's baseline.
    pub fn name<'a>(&self, baseline: &'a str) -> &'a str {
        if self.is_accepted {
            "the accepted version"
        } else {
            baseline
        }
    }

    pub fn source(&self) -> &Source {
        self.source
            .get_or_init(|| Source::new(&self.path, &self.text, None))
    }
}

impl Entry {
    pub fn awaiting(function: &str, place: Place, text: &Text) -> Self {
        Self {
            function: function.into(),
            range: Some(text.range_of(place)),
            answer: None,
        }
    }

    pub fn answered(finding: &Finding, old: &Arc<Old>, text: &Text) -> Self {
        let line = |line| text.position_at((line, 0)).line;
        let equations = match &finding.change {
            Change::Checked(it) => it
                .outline
                .equations
                .map(|(first, last)| (line(first), line(last))),
            _ => None,
        };
        let is_here = !matches!(finding.change, Change::Removed);
        Self {
            function: finding.function.clone(),
            range: is_here.then(|| text.range_of(finding.place)),
            answer: Some(Arc::new(Answer {
                finding: finding.clone(),
                equations,
                old: old.clone(),
            })),
        }
    }

    pub fn checked(&self) -> Option<&Checked> {
        match &self.answer.as_ref()?.finding.change {
            Change::Checked(checked) => Some(checked),
            _ => None,
        }
    }

    /// Whether it has a verdict or waits for one, and did not just come, go or change its name.
    pub fn is_judged(&self) -> bool {
        self.answer.is_none() || self.checked().is_some()
    }

    /// Whether any of these lines is its signature's or its equations'.
    pub fn touches(&self, first: u32, last: u32) -> bool {
        let name = self.range.map(|it| (it.start.line, it.start.line));
        let equations = self.answer.as_ref().and_then(|it| it.equations);
        name.into_iter()
            .chain(equations)
            .any(|it| it.0 <= last && first <= it.1)
    }

    /// With no instance.
    pub fn name(&self) -> &str {
        self.function.split(" @").next().unwrap_or_default()
    }
}

impl Results {
    /// No verdict outlasts a change to what it was about.
    pub fn withdraw(&mut self, state: State) {
        self.state = state;
        for entry in self.entries.iter_mut().filter(|it| it.is_judged()) {
            entry.answer = None;
        }
    }

    /// Moves the entries along with an edit that put this many line breaks in place of `replaced`.
    pub fn follow(&mut self, replaced: Range, breaks: u32) {
        let is_deleted =
            |it: Range| replaced.start <= it.start && it.start.line < replaced.end.line;
        self.entries.retain(|it| !it.range.is_some_and(is_deleted));
        let ranges = self.entries.iter_mut().filter_map(|it| it.range.as_mut());
        for range in ranges.filter(|it| replaced.end <= it.start) {
            let line = range.start.line - replaced.end.line + replaced.start.line + breaks;
            *range = Range::new(
                Position {
                    line,
                    ..range.start
                },
                Position { line, ..range.end },
            );
        }
    }

    /// The order of discovery must not make the final list look new.
    pub fn sort(&mut self) {
        self.entries.sort_by_cached_key(|it| {
            (
                it.range.is_none(),
                it.range.map(|it| it.start),
                it.function.clone(),
            )
        });
    }

    pub fn entry(&self, function: &str) -> Option<&Entry> {
        self.entries
            .iter()
            .find(|it| it.function == function && it.is_judged())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use tower_lsp_server::ls_types::TextDocumentContentChangeEvent;

    use super::*;
    use crate::lsp::text::Encoding;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn an_entry_stays_on_its_line_when_the_whole_text_is_sent(
            above in prop::array::uniform2("([aé𝕕]{0,2}\r?\n){0,4}"),
            below in prop::array::uniform2("([aé𝕕]{0,2}\r?\n){0,4}"),
            is_above_edited: bool,
        ) {
            let (above_now, below_now) = (&above[usize::from(is_above_edited)], &below[usize::from(!is_above_edited)]);
            let mut text = Text::new(&format!("{}f\n{}", above[0], below[0]), Encoding::Utf16);
            let place = Place { line: above[0].lines().count() + 1, start: 0, end: 1 };
            let mut results = Results { entries: vec![Entry::awaiting("f", place, &text)], ..Results::default() };
            let new = format!("{above_now}f\n{below_now}");
            let (replaced, breaks) = text.apply(&TextDocumentContentChangeEvent { range: None, range_length: None, text: new.clone() });
            results.follow(replaced, breaks);
            prop_assert_eq!(text.to_string(), new);
            prop_assert_eq!(results.entries[0].range.unwrap().start.line as usize, above_now.lines().count());
        }
    }
}
