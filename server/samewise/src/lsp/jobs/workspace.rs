//! Takes in every module that changed, open or not.

use std::collections::BTreeSet;

use anyhow::ensure;
use samewise_check::Cancel;
use tower_lsp_server::ls_types::{MessageType, Uri};

use crate::lsp::documents::Documents;
use crate::lsp::outbox::Outgoing;
use crate::lsp::results::State;
use crate::lsp::worker::Worker;
use crate::lsp::workspace::Workspace;
use crate::project::changes::{Changes, Side};
use crate::tally::{Standing, Tally};

pub fn run(worker: &mut Worker, cancel: &Cancel) -> anyhow::Result<()> {
    let documents = worker.documents.clone();
    let workspace = Workspace::of(&documents.lock());
    documents.lock().send(Outgoing::Activity(Some(
        "looking for changed modules".into(),
    )));
    let tops = BTreeSet::from_iter(workspace.repositories().into_iter().map(|it| it.root));
    ensure!(
        !tops.is_empty(),
        "the workspace has no git repository, so only open files can be checked."
    );
    for top in tops {
        let (folder, _) = worker.folders.around(&top);
        let warn = |problem: &str| documents.lock().show_once(MessageType::WARNING, problem);
        documents.lock().covered.insert(top.clone());
        folder.lay_over(&workspace.buffers);
        let (paths, (past, _), (config, _)) =
            (folder.paths()?, folder.past(&warn), folder.settings(&warn));
        let changed = folder.with_files(&past, |old, folder| {
            let new = Side {
                files: &mut folder.disk,
                paths,
            };
            Changes::paths_between(old, new, &top, &mut folder.workplaces, cancel)
        })?;
        for name in changed
            .transpose()?
            .into_iter()
            .flatten()
            .filter(|it| !config.ignores(it))
        {
            let (path, mut documents) = (top.join(name), documents.lock());
            if path.is_file()
                && let Some(uri) = Uri::from_file_path(&path)
                && documents.find(&uri).is_none()
            {
                documents.take_in(uri, path);
            }
        }
    }
    worker.owes_summary = true;
    Ok(())
}

pub fn sum_up(documents: &Documents) {
    let (mut tally, mut fails) = (Tally::default(), false);
    for results in documents.all.values().map(|it| &it.results) {
        if results.state != State::Done {
            tally.add_failed_file();
        }
        for answer in results.entries.iter().filter_map(|it| it.answer.as_ref()) {
            let standing = Standing::of(&answer.finding.change);
            fails |= standing.fails();
            tally.add(standing);
        }
    }
    documents.tell(
        if fails {
            MessageType::WARNING
        } else {
            MessageType::INFO
        },
        &tally.summary("changed"),
    );
}
