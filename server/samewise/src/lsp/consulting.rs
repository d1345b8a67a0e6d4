//! Liquid Haskell's turn, which comes when every document has its verdicts. Any edit ends it.

use std::path::{Path, PathBuf};

use samewise_check::{Certify, Consultation, Error, Finding};

use super::checking::{Tools, Tracked};
use super::documents::Snapshot;
use super::outbox::Outgoing;
use super::results::{Entry, Results};
use crate::output::wording;
use crate::project::{files, proofs};

impl Tracked {
    /// Beside the file, if that is in no repository.
    pub fn proof_folder(&self) -> PathBuf {
        let (top, name) = (&self.baseline.top, &self.baseline.name);
        let beside = top.join(name.parent().unwrap_or(Path::new("")));
        let folder = if top.parent().is_some() { top } else { &beside };
        files::resolve(&folder.join(proofs::FOLDER_NAME))
    }

    pub fn consult(&mut self, tools: &mut Tools, snapshot: &Snapshot) -> anyhow::Result<()> {
        let Some((request, against)) = self.answer() else {
            return Ok(());
        };
        let (folder, documents) = (self.proof_folder(), tools.documents);
        let mut findings = Vec::<Finding>::from_iter(against.iter().map(|it| it.0.clone()));
        let buffer = |path: &Path| snapshot.buffers.get(path).map(ToString::to_string);
        let wanted = Consultation {
            certify: match documents.lock().settings.liquid {
                true => Certify::IfInstalled,
                false => Certify::Never,
            },
            supplied: proofs::supplied(&folder, &findings, buffer)?,
            ..Consultation::default()
        };
        if self.consulted.as_ref() == Some(&wanted) {
            return Ok(());
        }
        let file = &snapshot.results.file;
        let progress = &mut |it: samewise_check::Progress| {
            documents
                .lock()
                .send(Outgoing::Activity(wording::activity(file, &it)))
        };
        match (tools.checker).consult(request, &wanted, &mut findings, &snapshot.cancel, progress) {
            Err(Error::Cancelled) => return Ok(()),
            result => result?,
        };
        let paths = Vec::from_iter(wanted.supplied.keys().map(|it| folder.join(it)));
        proofs::note_paths(&mut findings, &paths);
        let is_news = self.consulted.is_some() || findings.iter().any(proofs::has_opinion);
        if is_news {
            let entries = (findings.iter().zip(against))
                .map(|(finding, (_, old))| Entry::answered(finding, old, &snapshot.text));
            let mut results = Results {
                entries: entries.collect(),
                ..snapshot.results.clone()
            };
            results.sort();
            documents.lock().publish(snapshot, results);
        }
        self.consulted = (!snapshot.cancel.is_cancelled())
            .then_some(wanted)
            .or(self.consulted.take());
        Ok(())
    }
}
