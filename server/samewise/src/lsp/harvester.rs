//! The thread that harvests. It works only while nothing is being checked, with a GHC of its own,
//! and any edit stops it.

use std::collections::{HashMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use samewise_check::{Cancel, Checker, Version, store_folder};
use samewise_store::Store;
use tower_lsp_server::ls_types::MessageType;

use super::documents::SharedDocuments;
use crate::harvest::{self, Harvest, Tools};
use crate::project::git::Repository;

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

pub enum Errand {
    /// A repository that is new to the server, or whose branches may have moved.
    Look(PathBuf),
    Accepted {
        top: PathBuf,
        versions: Box<[Version; 2]>,
        function: String,
    },
    /// The settings changed.
    LookAtAll,
    Stop,
}

enum Work {
    Commit(String),
    Accepted(Box<[Version; 2]>, String),
}

struct Harvester {
    documents: SharedDocuments,
    /// By repository: its own commits at the last look, or `None` where harvesting was off.
    seen: HashMap<PathBuf, Option<Vec<String>>>,
    queue: VecDeque<(PathBuf, Work)>,
    /// Kept only while there is work.
    busy: Option<(Harvest, Checker)>,
}

pub fn run(documents: SharedDocuments, errands: Receiver<Errand>) {
    let mut harvester = Harvester {
        documents,
        seen: HashMap::new(),
        queue: VecDeque::new(),
        busy: None,
    };
    let mut has_worked = false;
    loop {
        let pause = match (harvester.queue.is_empty(), has_worked) {
            (true, _) => {
                harvester.busy = None;
                Duration::MAX
            }
            (_, true) => Duration::ZERO,
            _ => BETWEEN_LOOKS,
        };
        let result = match errands.recv_timeout(pause) {
            Ok(Errand::Stop) | Err(RecvTimeoutError::Disconnected) => return,
            Ok(errand) => harvester.note(errand).map(|()| false),
            Err(RecvTimeoutError::Timeout) => harvester.work(),
        };
        has_worked = result.unwrap_or_else(|error| {
            let problem = format!("{error:#}. Checking goes on, but edits are not harvested.");
            harvester
                .documents
                .lock()
                .show_once(MessageType::WARNING, &problem);
            false
        });
    }
}

impl Harvester {
    fn note(&mut self, errand: Errand) -> anyhow::Result<()> {
        // The user may have just turned it off.
        self.busy = None;
        match errand {
            Errand::Look(top) => self.look(&top),
            Errand::LookAtAll => Vec::from_iter(self.seen.keys().cloned())
                .iter()
                .try_for_each(|it| self.look(it)),
            Errand::Accepted {
                top,
                versions,
                function,
            } => {
                self.queue
                    .push_back((top, Work::Accepted(versions, function)));
                Ok(())
            }
            Errand::Stop => Ok(()),
        }
    }

    fn look(&mut self, top: &Path) -> anyhow::Result<()> {
        let repository = Repository { root: top.into() };
        let is_on = self.is_allowed() && Harvest::is_on(&repository)?;
        let commits = is_on.then(|| repository.own_commits()).transpose()?;
        if self.seen.insert(top.into(), commits.clone()).as_ref() == Some(&commits) {
            return Ok(());
        }
        self.queue
            .retain(|it| it.0 != top || matches!(it.1, Work::Accepted(..)));
        let Some((commits, harvest)) = commits.zip(self.open(top)?) else {
            if let Some(mut store) = Store::open_existing(&store_folder()?)? {
                store.unwatch(&harvest::name_of(top))?;
            }
            return Ok(());
        };
        let due = harvest.store().due(&harvest.name(), &commits)?;
        self.queue
            .extend(due.into_iter().map(|it| (top.into(), Work::Commit(it))));
        harvest
            .notice()?
            .inspect(|it| self.documents.lock().tell(MessageType::INFO, it));
        Ok(())
    }

    fn is_allowed(&self) -> bool {
        self.documents.lock().settings.harvest
    }

    fn open(&self, top: &Path) -> anyhow::Result<Option<Harvest>> {
        let budget = self.documents.lock().settings.budget;
        match self.is_allowed() {
            true => Harvest::open(&Repository { root: top.into() }, budget),
            false => Ok(None),
        }
    }

    /// Says whether something got done.
    fn work(&mut self) -> anyhow::Result<bool> {
        let Some(cancel) = self.documents.lock().begin_harvest() else {
            return Ok(false);
        };
        let result =
            catch_unwind(AssertUnwindSafe(|| self.work_until(&cancel))).unwrap_or_else(|_| {
                self.busy = None;
                Err(anyhow::anyhow!("samewise failed internally"))
            });
        if cancel.is_cancelled() {
            // GHC would go on compiling.
            self.busy = None;
            return Ok(false);
        }
        // A commit that failed is still due at the next look.
        self.queue.pop_front();
        result.map(|()| true)
    }

    fn work_until(&mut self, cancel: &Cancel) -> anyhow::Result<()> {
        let Some((top, work)) = self.queue.front() else {
            return Ok(());
        };
        if self
            .busy
            .as_ref()
            .is_none_or(|it| it.0.repository.root != *top)
        {
            self.busy = self.open(top)?.map(|it| (it, Checker::default()));
        }
        let Some((harvest, checker)) = &mut self.busy else {
            return Ok(());
        };
        let tools = Tools {
            checker,
            cancel,
            progress: &mut |_| {},
        };
        let gathered = match work {
            Work::Commit(commit) => harvest.commit(tools, commit)?,
            Work::Accepted(versions, function) => {
                harvest.accepted(tools, versions.each_ref(), function)?
            }
        };
        for (function, omission) in &gathered.omissions {
            tracing::info!("`{function}` is not harvested: {omission}");
        }
        harvest.keep(&gathered.batch).map(drop)
    }
}
