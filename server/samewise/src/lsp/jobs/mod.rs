//! Commands that need the worker. Each tells the user how it ended.

mod accept;
mod baseline;
mod compare;
mod proof;
pub mod workspace;

use std::path::PathBuf;

use samewise_check::Error;
use tower_lsp_server::ls_types::MessageType;

use super::document::DocumentId;
use super::results::Entry;
use super::worker::Worker;

pub enum Job {
    Accept {
        document: DocumentId,
        entry: Entry,
    },
    /// For the repository around each of these paths.
    ChooseBaseline {
        baseline: String,
        paths: Vec<PathBuf>,
    },
    Compare([String; 2]),
    CheckWorkspace,
    WriteProof {
        document: DocumentId,
        function: String,
    },
}

impl Job {
    pub fn run(self, worker: &mut Worker) {
        let Some(cancel) = worker.documents.lock().begin_job() else {
            return;
        };
        let outcome = match self {
            Self::Accept { document, entry } => accept::run(worker, document, &entry, &cancel),
            Self::ChooseBaseline { baseline, paths } => baseline::run(worker, &baseline, &paths),
            Self::Compare(names) => compare::run(worker, &names, &cancel),
            Self::WriteProof { document, function } => {
                proof::run(worker, document, &function, &cancel)
            }
            Self::CheckWorkspace => workspace::run(worker, &cancel),
        };
        match outcome {
            Err(error) if !matches!(error.downcast_ref(), Some(Error::Cancelled)) => {
                worker
                    .documents
                    .lock()
                    .tell(MessageType::ERROR, &format!("{error:#}"));
            }
            _ => {}
        }
    }
}
