//! What `check`, `diff` and `batch` ask of Liquid Haskell once they have their verdicts.

use std::path::{Path, PathBuf};

use samewise_check::{Certify, Consultation, Error, Report, Request, Writing};

use crate::args::LiquidOptions;
use crate::output::tell;
use crate::pool::Worker;
use crate::project::proofs;

pub struct Liquid<'a> {
    options: &'a LiquidOptions,
    /// Where supplied proofs are kept.
    folder: Option<PathBuf>,
}

impl<'a> Liquid<'a> {
    /// `repository` is the top of the one that is being checked, if one is.
    pub fn new(options: &'a LiquidOptions, repository: Option<&Path>) -> anyhow::Result<Self> {
        let usual = repository.map(|it| it.join(proofs::FOLDER_NAME));
        let folder = options.proofs.clone().or(usual);
        anyhow::ensure!(
            folder.is_some() || !options.skeletons,
            "--skeletons needs --proofs DIR here, to say where they go"
        );
        if let Some(named) = options.proofs.as_ref().filter(|_| !options.skeletons) {
            anyhow::ensure!(
                named.is_dir(),
                "--proofs {}: no such folder",
                named.display()
            );
        }
        Ok(Self { options, folder })
    }

    pub fn check(
        &self,
        worker: &mut Worker,
        label: &str,
        request: &Request,
    ) -> Result<Report, Error> {
        let mut report = worker.check(label, request)?;
        let fatal = |error: anyhow::Error| Error::Setup(format!("{error:#}"));
        let supplied = (self.folder.as_ref())
            .map(|it| proofs::supplied(it, &report.findings, |_| None).map_err(fatal));
        let wanted = Consultation {
            certify: match self.options.liquid {
                true => Certify::Always,
                false => Certify::Never,
            },
            writes_certificates: self.options.emit_proof.is_some(),
            writes_skeletons: self.options.skeletons,
            supplied: supplied.transpose()?.unwrap_or_default(),
        };
        let supplied = wanted.supplied.keys().zip(self.folder.iter().cycle());
        let mut paths = Vec::from_iter(supplied.map(|(name, folder)| folder.join(name)));
        let writings = worker.with_tools(label, |it| {
            (it.checker).consult(
                request,
                &wanted,
                &mut report.findings,
                it.cancel,
                it.progress,
            )
        });
        for writing in writings? {
            paths.extend(self.write(writing).map_err(fatal)?);
        }
        proofs::note_paths(&mut report.findings, &paths);
        Ok(report)
    }

    fn write(&self, writing: Writing) -> anyhow::Result<Option<PathBuf>> {
        let (folder, kind) = match writing.is_certificate {
            true => (&self.options.emit_proof, "certificate"),
            false => (&self.folder, "skeleton"),
        };
        match (folder, &writing.text) {
            (Some(folder), Ok(text)) => proofs::write(folder, &writing.file, text).map(Some),
            (_, text) => {
                let (function, reason) = (&writing.function, text.as_ref().err());
                reason.inspect(|it| tell(&format!("`{function}` gets no {kind}: {it}")));
                Ok(None)
            }
        }
    }
}
