//! Reports kept from earlier runs. The key covers all that a check reads, so none can be stale.

use std::fs;
use std::path::PathBuf;

use samewise_ghc::{prune, read_checked, write_checked};
use samewise_prove::Solver;

use crate::{Change, Obstacle, Purpose, Report, Request, Verdict};

pub(crate) struct KeptReport(PathBuf);

impl KeptReport {
    pub fn of(request: &Request) -> Option<Self> {
        let Request {
            old,
            new,
            workplace,
            scope,
            budget,
            rules,
            accepted,
            purpose,
            wishes,
        } = request;
        let folder = workplace
            .cache
            .as_ref()
            .filter(|_| *purpose == Purpose::Report)?
            .join("verdicts");
        fs::create_dir_all(&folder).ok()?;
        prune(&folder);
        let programs = [std::env::current_exe().ok(), Solver::default().program];
        let stamps = programs.map(|it| {
            fs::metadata(it?)
                .ok()
                .map(|it| (it.len(), it.modified().ok()))
        });
        let accepted = std::collections::BTreeSet::from_iter(accepted);
        let environment = &workplace.setup.environment;
        let all = format!(
            "{:?}",
            (
                old.digest,
                new.digest,
                environment,
                scope,
                budget,
                rules,
                accepted,
                wishes,
                stamps
            )
        );
        Some(Self(
            folder.join(&blake3::hash(all.as_bytes()).to_hex()[..32]),
        ))
    }

    pub fn read(&self) -> Option<Report> {
        serde_json::from_slice(&read_checked(&self.0)?).ok()
    }

    /// Not one that a second try could mend.
    pub fn write(&self, report: &Report) {
        let is_passing = |change: &Change| matches!(change, Change::Checked(it) if matches!(it.verdict, Verdict::Unchecked(Obstacle::Ghc { .. } | Obstacle::NeverAnswers)));
        if !report.findings.iter().any(|it| is_passing(&it.change))
            && let Ok(bytes) = serde_json::to_vec(report)
        {
            write_checked(&self.0, &bytes);
        }
    }
}
