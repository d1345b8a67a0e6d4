//! `samewise/results`: a document's changed functions, for panels, status bars and signs.

use serde::{Deserialize, Serialize};
use tower_lsp_server::ls_types::notification::Notification;
use tower_lsp_server::ls_types::{Range, Uri};

use super::labels;
use crate::lsp::document::Document;
use crate::lsp::results::{Results, State};
use crate::tally::Standing;

pub enum ResultsChanged {}

impl Notification for ResultsChanged {
    type Params = Summary;
    const METHOD: &'static str = "samewise/results";
}

#[derive(Serialize, Deserialize)]
pub struct Summary {
    uri: Uri,
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<i32>,
    file: String,
    baseline: String,
    state: State,
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<String>,
    functions: Vec<Function>,
}

#[derive(Serialize, Deserialize)]
struct Function {
    function: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    range: Option<Range>,
    standing: String,
    title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
}

impl Summary {
    /// With no document, it says that the editor can forget this one.
    pub fn of(uri: &Uri, document: Option<&Document>) -> Self {
        let closed = Results {
            state: State::Closed,
            ..Results::default()
        };
        let results = document.map_or(&closed, |it| &it.results);
        let functions = results.entries.iter().map(|entry| Function {
            function: entry.function.clone(),
            range: entry.range,
            standing: entry
                .answer
                .as_ref()
                .map_or("pending", |it| Standing::of(&it.finding.change).word(1))
                .into(),
            title: labels::title(entry, results.state),
            hint: labels::hint(entry),
        });
        Self {
            uri: uri.clone(),
            version: document.and_then(|it| it.version),
            file: results.file.clone(),
            baseline: results.baseline.clone(),
            state: results.state,
            problem: results.problem.clone(),
            functions: functions.collect(),
        }
    }
}
