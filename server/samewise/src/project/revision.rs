//! The files of one commit, read through a single `git cat-file`.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Stdio};

use anyhow::Context;
use samewise_check::Version;

use super::files;
use super::git::{self, Repository};

pub struct Revision<'a> {
    repository: &'a Repository,
    commit: &'a str,
    git: Child,
    replies: BufReader<ChildStdout>,
    /// What [`Self::gather`] has been asked for.
    siblings: Texts,
}

/// Files by normalised path. `None` records that there is no such file.
pub type Texts = HashMap<PathBuf, Option<String>>;

impl<'a> Revision<'a> {
    pub fn open(repository: &'a Repository, commit: &'a str) -> anyhow::Result<Self> {
        let mut git = (repository
            .git()
            .args(["cat-file", "--batch", "--follow-symlinks"]))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .map_err(git::cannot_start)?;
        let replies = BufReader::new(git.stdout.take().expect("stdout is piped"));
        Ok(Self {
            repository,
            commit,
            git,
            replies,
            siblings: Texts::new(),
        })
    }

    pub fn read(&mut self, path: &Path) -> anyhow::Result<Option<String>> {
        let mut name = OsString::from(format!("{}:", self.commit));
        name.push(path);
        if name.as_bytes().contains(&b'\n') {
            // Requests are lines, so such a name needs a process of its own.
            let text = git::output(self.repository.git().args(["cat-file", "blob"]).arg(name));
            return Ok(text.ok().map(|bytes| files::decode(&bytes)));
        }
        let text = self.request(name.as_bytes());
        text.with_context(|| format!("cannot read {} from git", path.display()))
    }

    /// `text` with the modules that it imported at this commit.
    pub fn gather(&mut self, path: &Path, text: &str) -> anyhow::Result<Version> {
        let mut failure = None;
        let version = Version::gather(path, text, &mut |sibling| {
            let text = self.sibling(files::normalise(sibling)?);
            text.map_err(|error| failure = Some(error)).ok()?
        });
        failure.map_or(Ok(version), Err)
    }

    pub fn into_siblings(mut self) -> Texts {
        std::mem::take(&mut self.siblings)
    }

    fn sibling(&mut self, path: PathBuf) -> anyhow::Result<Option<String>> {
        if let Some(text) = self.siblings.get(&path) {
            return Ok(text.clone());
        }
        let mut text = self.read(&path)?;
        // A generated module is in no commit, yet the old version cannot compile without it.
        if text.is_none()
            && let Some(on_disk) = files::read_inside(&self.repository.root, &path)
            && !self.repository.lists(&path)?
        {
            text = Some(on_disk);
        }
        self.siblings.insert(path, text.clone());
        Ok(text)
    }

    fn request(&mut self, name: &[u8]) -> io::Result<Option<String>> {
        let requests = self.git.stdin.as_mut().expect("stdin is piped");
        requests.write_all(&[name, b"\n"].concat())?;
        let mut header = Vec::new();
        if self.replies.read_until(b'\n', &mut header)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        // `ID TYPE SIZE` and `LINK-PROBLEM SIZE` have a body. `NAME missing` has none.
        let header = files::decode(&header);
        let mut words = header.split_whitespace().rev();
        let Some(size) = words.next().and_then(|size| size.parse::<usize>().ok()) else {
            return Ok(None);
        };
        let mut body = vec![0; size + 1];
        self.replies.read_exact(&mut body)?;
        Ok((words.next() == Some("blob")).then(|| files::decode(&body[..size])))
    }
}

impl Drop for Revision<'_> {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.git.wait();
    }
}
