//! Questions put to git about a repository's past, and about what may be kept of it.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};

use super::files;
use super::git::{Repository, answer, output, path_of};

/// Of the reflog. The store remembers each.
const MOST_RECENT: &str = "--max-count=500";

impl Repository {
    /// Oldest first. A merge holds no edit of its own.
    pub fn history(&self, range: &str) -> anyhow::Result<Vec<String>> {
        if range == "HEAD" && self.commit(range)?.is_none() {
            return Ok(vec![]);
        }
        let list = [
            "rev-list",
            "--reverse",
            "--no-merges",
            "--end-of-options",
            range,
            "--",
        ];
        let listing = answer(self.git().args(list))?
            .map_err(|it| anyhow!("`{range}` names no commits: {it}"))?;
        Ok(files::decode(&listing).lines().map(str::to_owned).collect())
    }

    /// Those that were made in this work tree, and not fetched, oldest first.
    pub fn own_commits(&self) -> anyhow::Result<Vec<String>> {
        let log = [
            "log",
            "--walk-reflogs",
            "--no-show-signature",
            MOST_RECENT,
            "--format=%H %gs",
        ];
        // It fails before the first commit.
        let listing = files::decode(&answer(self.git().args(log))?.unwrap_or_default());
        let entries = listing.lines().rev().filter_map(|it| it.split_once(' '));
        let is_own = |it: &(&str, &str)| it.1.starts_with("commit") || it.1.starts_with("revert");
        Ok(entries.filter(is_own).map(|it| it.0.to_owned()).collect())
    }

    /// The old and the new path of each file that was there before the commit, and that it changed.
    pub fn edited_by(&self, commit: &str) -> anyhow::Result<Vec<[PathBuf; 2]>> {
        let compare = [
            "diff-tree",
            "-r",
            "-z",
            "-M",
            "--no-commit-id",
            "--name-status",
            "--diff-filter=MR",
            commit,
            "--",
        ];
        // The reflog may name a commit that has since been pruned.
        let listing = match answer(self.git().args(compare))? {
            Err(_) if self.object(&format!("{commit}^{{commit}}"))?.is_none() => vec![],
            listing => listing.map_err(|it| anyhow!("git failed: {it}"))?,
        };
        let (mut fields, mut edited) = (listing.split(|&it| it == 0), vec![]);
        while let (Some(status), Some(old)) = (fields.next(), fields.next()) {
            let new = if status.starts_with(b"R") {
                fields.next()
            } else {
                Some(old)
            };
            edited.extend(new.map(|new| [old, new].map(path_of)));
        }
        Ok(edited)
    }

    /// Whether a shallow clone may lack this commit's parent.
    pub fn is_cut_off_at(&self, commit: &str) -> anyhow::Result<bool> {
        Ok(self.object(&format!("{commit}^"))?.is_none()
            && output(self.git().args(["rev-parse", "--is-shallow-repository"]))? == b"true\n")
    }

    /// This one, and all that share its commits.
    pub fn work_trees(&self) -> anyhow::Result<Vec<PathBuf>> {
        let listing = output(self.git().args(["worktree", "list", "--porcelain"]))?;
        let lines = listing.split(|&it| it == b'\n');
        Ok(lines
            .filter_map(|it| it.strip_prefix(b"worktree "))
            .map(path_of)
            .collect())
    }

    /// Whether a pattern matches it, even if it is tracked.
    pub fn ignores(&self, path: &Path) -> anyhow::Result<bool> {
        let ask = [
            "--no-literal-pathspecs",
            "check-ignore",
            "--quiet",
            "--no-index",
        ];
        match answer(self.git().args(ask).arg(Path::new(".").join(path)))? {
            Err(words) if !words.is_empty() => bail!("git failed: {words}"),
            answer => Ok(answer.is_ok()),
        }
    }

    /// A setting of git's that is true or false.
    pub fn flag(&self, key: &str, default: bool) -> anyhow::Result<bool> {
        let ask = [
            "config",
            "--type=bool",
            &format!("--default={default}"),
            "--get",
            key,
        ];
        Ok(output(self.git().args(ask))? == b"true\n")
    }
}
