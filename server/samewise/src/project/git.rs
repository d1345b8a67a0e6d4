//! Questions put to the `git` program. None of them writes to the repository.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{anyhow, bail, ensure};

use super::files;

#[derive(Debug, Clone)]
pub struct Repository {
    /// Canonical. All other paths are relative to it.
    pub root: PathBuf,
}

impl Repository {
    pub fn around(folder: &Path) -> anyhow::Result<Self> {
        let root = answer(git_in(folder).args(["rev-parse", "--show-toplevel"]))?;
        let root = root.map_err(|words| {
            anyhow!(
                "{} is not in a git work tree ({words}).\n\
                 To compare two files, run `samewise diff OLD NEW`.",
                folder.display()
            )
        })?;
        Ok(Self {
            root: files::resolve(&path_line(&root)),
        })
    }

    /// The commit's id, or `None` for the `HEAD` of a branch that has no commit yet. `REV...` is
    /// where `HEAD` branched off.
    pub fn commit(&self, revision: &str) -> anyhow::Result<Option<String>> {
        let branch = revision
            .strip_suffix("...HEAD")
            .or(revision.strip_suffix("..."));
        let name = branch.unwrap_or(revision);
        // Two steps, because a suffix would change the meaning of a search such as `:/fix`.
        let commit = match self.object(name)? {
            None if revision == "HEAD" => return Ok(None),
            None => None,
            Some(object) => self.object(&format!("{object}^{{commit}}"))?,
        };
        let Some(commit) = commit else {
            bail!(
                "`{name}` names no commit in {}{}",
                self.root.display(),
                self.advice(name)?
            );
        };
        if branch.is_none() {
            return Ok(Some(commit));
        }
        match answer(self.git().args(["merge-base", &commit, "HEAD"]))? {
            Ok(base) => Ok(Some(files::decode(base.trim_ascii()))),
            Err(_) => bail!(
                "`{name}` and HEAD have no commit in common{}",
                self.advice(name)?
            ),
        }
    }

    /// For a revision that is not there, which in CI is mostly because little was fetched.
    fn advice(&self, name: &str) -> anyhow::Result<String> {
        let remote = format!("origin/{name}");
        let is_shallow =
            output(self.git().args(["rev-parse", "--is-shallow-repository"]))? == b"true\n";
        Ok(
            if self.object(name)?.is_none() && self.object(&remote)?.is_some() {
                format!(".\nThere is a `{remote}`.")
            } else if is_shallow {
                ".\nThis is a shallow clone. Get the rest with `git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'`.".into()
            } else {
                String::new()
            },
        )
    }

    /// The latest that lack some of `HEAD`, each with its last commit's subject.
    pub fn branches(&self) -> anyhow::Result<Vec<(String, String)>> {
        let format = "--format=%(refname:short) %(subject)";
        self.subjects(&[
            "for-each-ref",
            "--count=30",
            "--no-contains=HEAD",
            "--sort=-committerdate",
            format,
            "refs/heads",
            "refs/remotes",
        ])
    }

    /// The latest that `HEAD` leads to, each with its subject.
    pub fn commits(&self) -> anyhow::Result<Vec<(String, String)>> {
        self.subjects(&[
            "log",
            "--no-show-signature",
            "--max-count=30",
            "--format=%h %s",
        ])
    }

    fn subjects(&self, arguments: &[&str]) -> anyhow::Result<Vec<(String, String)>> {
        // `log` fails before the first commit.
        let listing = answer(self.git().args(arguments))?;
        let listing = files::decode(&listing.unwrap_or_default());
        let lines = listing.lines().filter_map(|it| it.split_once(' '));
        Ok(lines
            .map(|(name, subject)| (name.into(), subject.into()))
            .collect())
    }

    /// The files of the work tree that are tracked or could be. Deleted ones may be among them.
    pub fn files(&self) -> anyhow::Result<BTreeSet<PathBuf>> {
        paths(self.git().args(LIST_FILES).arg("--cached"))
    }

    /// Whether [`Self::files`] has `path`: not if it is ignored, or in a submodule.
    pub fn lists(&self, path: &Path) -> anyhow::Result<bool> {
        Ok(!paths(
            self.git()
                .args(LIST_FILES)
                .args(["--cached", "--"])
                .arg(path),
        )?
        .is_empty())
    }

    /// Every file that may differ from `commit`, untracked and deleted ones included.
    pub fn changed_files(&self, commit: &str) -> anyhow::Result<BTreeSet<PathBuf>> {
        let compare = [
            "diff-index",
            "-z",
            "--name-only",
            "--ignore-submodules",
            commit,
            "--",
        ];
        let mut changed = paths(self.git().args(compare))?;
        changed.append(&mut paths(self.git().args(LIST_FILES))?);
        Ok(changed)
    }

    /// Submodules at another commit are among these, as are files that were only touched.
    pub fn differing(&self, commit: &str, staged: bool) -> anyhow::Result<BTreeSet<PathBuf>> {
        let compare = [
            "diff-index",
            "-z",
            "--name-only",
            "--diff-filter=M",
            "--ignore-submodules=untracked",
        ];
        paths(
            self.git()
                .args(compare)
                .args(staged.then_some("--cached"))
                .args([commit, "--"]),
        )
    }

    pub fn is_edited(&self, commit: &str, path: &Path) -> anyhow::Result<bool> {
        let compare = [
            "diff-index",
            "--patch",
            "--no-ext-diff",
            "--no-textconv",
            commit,
            "--",
        ];
        Ok(!output(self.git().args(compare).arg(path))?.is_empty())
    }

    /// The folders of this work tree's own state, and of what it shares with linked ones.
    pub fn state_folders(&self) -> anyhow::Result<(PathBuf, PathBuf)> {
        let folder = |flag| -> anyhow::Result<PathBuf> {
            Ok(self
                .root
                .join(path_line(&output(self.git().args(["rev-parse", flag]))?)))
        };
        Ok((folder("--git-dir")?, folder("--git-common-dir")?))
    }

    pub(super) fn git(&self) -> Command {
        git_in(&self.root)
    }

    pub(super) fn object(&self, name: &str) -> anyhow::Result<Option<String>> {
        let verify = ["rev-parse", "--verify", "--quiet", "--end-of-options", name];
        let id = answer(self.git().args(verify))?.ok();
        let id = id.map(|id| files::decode(id.trim_ascii()));
        // `^HEAD` verifies too, and keeps its caret.
        Ok(id.filter(|id| id.bytes().all(|digit| digit.is_ascii_hexdigit())))
    }
}

const LIST_FILES: [&str; 4] = ["ls-files", "-z", "--others", "--exclude-standard"];

pub fn version() -> anyhow::Result<String> {
    let version = output(Command::new("git").arg("--version"))?;
    Ok(files::decode(version.trim_ascii()))
}

fn git_in(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.args(["--no-optional-locks", "--literal-pathspecs", "-C"])
        .arg(folder);
    git
}

/// What git printed if it succeeded, and its complaint if it did not.
pub(super) fn answer(git: &mut Command) -> anyhow::Result<Result<Vec<u8>, String>> {
    let run = git.stdin(Stdio::null()).output().map_err(cannot_start)?;
    ensure!(
        run.status.code().is_some(),
        "git was ended by {}",
        run.status
    );
    let complaint = || files::decode(run.stderr.trim_ascii());
    Ok(if run.status.success() {
        Ok(run.stdout)
    } else {
        Err(complaint())
    })
}

pub(super) fn output(git: &mut Command) -> anyhow::Result<Vec<u8>> {
    match answer(git)? {
        Ok(output) => Ok(output),
        Err(words) => bail!("git failed: {words}"),
    }
}

pub(super) fn cannot_start(error: io::Error) -> anyhow::Error {
    let advice = if cfg!(target_os = "macos") {
        "`xcode-select --install`"
    } else {
        "your package manager, such as `apt install git`"
    };
    match error.kind() {
        ErrorKind::NotFound => anyhow!("git was not found on PATH. Install it with {advice}."),
        _ => anyhow!("cannot run git: {error}"),
    }
}

fn paths(git: &mut Command) -> anyhow::Result<BTreeSet<PathBuf>> {
    let output = output(git)?;
    let names = output
        .split(|&byte| byte == 0)
        .filter(|name| !name.is_empty());
    Ok(names.map(path_of).collect())
}

fn path_line(output: &[u8]) -> PathBuf {
    path_of(output.strip_suffix(b"\n").unwrap_or(output))
}

pub(super) fn path_of(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}
