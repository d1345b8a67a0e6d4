//! One file that is being checked: an open one, or one that a check of the workspace took in.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use samewise_check::{Verdict, Wish};
use tower_lsp_server::ls_types::{Diagnostic, TextDocumentContentChangeEvent, Uri};

use super::features::diagnostics;
use super::results::{Results, State};
use super::text::Text;
use crate::project::files;

/// A document from its opening to its closing. Reopening a file makes another.
pub type DocumentId = u64;

pub struct Document {
    pub id: DocumentId,
    /// Absolute and free of links. A buffer that is no file has none.
    pub path: Option<PathBuf>,
    /// `None` if it is not open.
    pub version: Option<i32>,
    pub text: Text,
    pub results: Results,
    /// The modules that its results depend on.
    pub imports: HashSet<PathBuf>,
    pub wishes: BTreeMap<String, Wish>,
    /// If it is a supplied proof, what is wrong with it.
    pub remarks: Vec<Diagnostic>,
    /// The last diagnostics that were published, with their version.
    pub shown: Option<(Option<i32>, Vec<Diagnostic>)>,
}

pub fn path_of(uri: &Uri) -> Option<PathBuf> {
    let is_file = uri.scheme().as_str().eq_ignore_ascii_case("file");
    uri.to_file_path()
        .filter(|_| is_file)
        .map(|path| files::resolve(&path))
}

impl Document {
    pub fn new(id: DocumentId, path: Option<PathBuf>, version: Option<i32>, text: Text) -> Self {
        Self {
            id,
            path,
            version,
            text,
            results: Results::default(),
            imports: HashSet::new(),
            wishes: BTreeMap::new(),
            remarks: vec![],
            shown: None,
        }
    }

    pub fn apply(&mut self, change: &TextDocumentContentChangeEvent) {
        let (replaced, breaks) = self.text.apply(change);
        self.remarks.clear();
        // A longer search stays, or an edit elsewhere would lose what it found.
        let edited = self
            .results
            .entries
            .iter()
            .filter(|it| it.touches(replaced.start.line, replaced.end.line));
        edited.for_each(|it| drop(self.wishes.remove(&it.function)));
        self.wishes
            .values_mut()
            .for_each(|it| it.seen_calls.clear());
        self.results.follow(replaced, breaks);
    }

    pub fn diagnostics(&self, uri: &Uri) -> Vec<Diagnostic> {
        [diagnostics::of(uri, &self.results), self.remarks.clone()].concat()
    }

    /// Its verdicts go, and new ones are on their way if it is open.
    pub fn withdraw(&mut self) {
        self.results.withdraw(if self.version.is_some() {
            State::Checking
        } else {
            State::Paused
        });
    }

    /// The functions for which another counterexample was wanted, and an earlier one came back.
    pub fn take_exhausted(&mut self) -> Vec<String> {
        let mut exhausted = vec![];
        for (function, wish) in &mut self.wishes {
            let checked = self.results.entry(function).and_then(|it| it.checked());
            if let Some(Verdict::Differs(found)) = checked.map(|it| &it.verdict)
                && wish.seen_calls.contains(&found.call)
            {
                wish.seen_calls.clear();
                exhausted.push(function.clone());
            }
        }
        exhausted
    }
}
