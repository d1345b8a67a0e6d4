//! A function that has a verdict, with all that is needed to write about it away from the lock.

use std::path::PathBuf;
use std::sync::Arc;

use samewise_check::{Checked, Side, Verdict};
use samewise_edit::{Example, Function, Source};
use serde::Serialize;
use tower_lsp_server::ls_types::Uri;

use super::hover;
use crate::lsp::document::Document;
use crate::lsp::results::{Answer, Entry};
use crate::lsp::text::Text;
use crate::output::wording::Disagreement;

pub struct Subject {
    pub uri: Uri,
    pub path: Option<PathBuf>,
    pub text: Text,
    pub entry: Entry,
    pub checked: Checked,
    answer: Arc<Answer>,
    baseline: String,
}

/// The reply to `samewise/versions`.
#[derive(Serialize)]
pub struct Versions {
    old: String,
    new: String,
    baseline: String,
    explanation: String,
}

impl Subject {
    pub fn of(uri: &Uri, document: &Document, entry: &Entry) -> Option<Self> {
        Some(Self {
            uri: uri.clone(),
            path: document.path.clone(),
            text: document.text.clone(),
            entry: entry.clone(),
            checked: entry.checked()?.clone(),
            answer: entry.answer.clone()?,
            baseline: document.results.baseline.clone(),
        })
    }

    /// It parses both versions, which can take a while.
    pub fn with_function<T>(&self, use_it: impl FnOnce(&Function) -> T) -> T {
        let old = &self.answer.old;
        use_it(&Function {
            name: self.entry.name(),
            old: old.source(),
            new: &Source::new(&old.path, &self.text.to_string(), Some(old.source())),
            old_line: self.checked.outline.old_line,
            new_line: self.answer.finding.place.line,
            causes: &self.checked.causes,
        })
    }

    /// Its counterexample with the outcome that is meant: the old one, unless the change was
    /// accepted or the old side hangs.
    pub fn example(&self) -> Option<Example<'_>> {
        let is_accepted = self.checked.accepted;
        let (call, outcome) = match &self.checked.verdict {
            Verdict::Differs(it) => (&it.call, if is_accepted { &it.new } else { &it.old }),
            Verdict::Hangs(it) if it.side == Side::Old || !is_accepted => (&it.call, &it.answer),
            _ => return None,
        };
        // An outcome that was cut short is no value to compare with.
        (!outcome.ends_with('…')).then(|| Example {
            call,
            shown: Some(&outcome[..]).filter(|it| !it.starts_with("error: ")),
            is_plain: self.checked.outline.returns_plain_data,
            is_polymorphic: self.checked.outline.is_polymorphic,
        })
    }

    /// Two texts that differ just where the code and the outcomes do, for an editor's own diff view.
    pub fn versions(&self) -> Versions {
        let mut texts = self.with_function(|it| it.texts());
        if let Some(Disagreement { call, old, new }) = Disagreement::of(&self.checked.verdict) {
            for (text, outcome) in texts.iter_mut().zip([old, new]) {
                *text = format!("{text}\n\n>>> {call}\n{outcome}")
                    .trim_start()
                    .into();
            }
        }
        let [old, new] = texts.map(|it| it + "\n");
        let explanation = hover::markdown(&self.entry, &self.baseline).unwrap_or_default();
        Versions {
            old,
            new,
            baseline: self.answer.old.name(&self.baseline).into(),
            explanation,
        }
    }
}
