//! The files of one commit or of the index, read through a single `git cat-file`.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::Arc;

use anyhow::{anyhow, ensure};
use samewise_source::{File, Files, normalise};

use super::disk::Disk;
use super::files;
use super::git::{self, Repository};

const LINK_MODE: &str = "120000";
const SUBMODULE_MODE: &str = "160000";
const MOST_LINKS: usize = 40;

pub struct Revision {
    repository: Repository,
    entries: BTreeMap<PathBuf, Entry>,
    git: Child,
    replies: BufReader<ChildStdout>,
    known: HashMap<PathBuf, Option<Arc<File>>>,
    disk: Disk,
    /// Set once git has failed to give a file, after which nothing read here can be trusted.
    pub failure: Option<anyhow::Error>,
}

struct Entry {
    object: String,
    is_link: bool,
}

impl Revision {
    /// With no commit, it has no files.
    pub fn of_commit(repository: &Repository, commit: Option<&str>) -> anyhow::Result<Self> {
        let list = |commit| {
            git::output(
                repository
                    .git()
                    .args(["ls-tree", "-r", "-z", "--full-tree", commit]),
            )
        };
        Self::open(repository, &commit.map_or(Ok(vec![]), list)?, 2)
    }

    pub fn of_index(repository: &Repository) -> anyhow::Result<Self> {
        let conflicts = git::output(repository.git().args(["ls-files", "--unmerged"]))?;
        ensure!(
            conflicts.is_empty(),
            "the index has conflicts. Resolve them first."
        );
        Self::open(
            repository,
            &git::output(repository.git().args(["ls-files", "--stage", "-z"]))?,
            1,
        )
    }

    /// Each entry of the listing has a mode first, an object's id in this column, a tab, and a path.
    fn open(repository: &Repository, listing: &[u8], column: usize) -> anyhow::Result<Self> {
        let entries = listing.split(|&byte| byte == 0).filter_map(|entry| {
            let (details, path) = entry.split_at(entry.iter().position(|&byte| byte == b'\t')?);
            let details = Vec::from_iter(str::from_utf8(details).ok()?.split(' '));
            let entry = Entry {
                object: details.get(column)?.to_string(),
                is_link: details[0] == LINK_MODE,
            };
            (details[0] != SUBMODULE_MODE).then(|| (OsStr::from_bytes(&path[1..]).into(), entry))
        });
        let mut git = (repository.git().args(["cat-file", "--batch"]))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(git::cannot_start)?;
        Ok(Self {
            repository: repository.clone(),
            entries: entries.collect(),
            replies: BufReader::new(git.stdout.take().expect("stdout is piped")),
            git,
            known: HashMap::new(),
            disk: Disk::new(Some(&repository.root)),
            failure: None,
        })
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.entries.keys()
    }

    /// Where a path leads, unless that is out of the repository.
    fn follow(&mut self, path: &Path) -> io::Result<Option<PathBuf>> {
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            let link = path
                .ancestors()
                .find_map(|it| Some((it, self.entries.get(it).filter(|it| it.is_link)?)));
            let Some((link, Entry { object, .. })) = link else {
                return Ok(Some(path));
            };
            let target = self.request(&object.clone())?;
            let target = link.with_file_name(OsStr::from_bytes(&target));
            match path
                .strip_prefix(link)
                .ok()
                .and_then(|rest| normalise(&target.join(rest)))
            {
                Some(next) => path = next,
                None => break,
            }
        }
        Ok(None)
    }

    fn load(&mut self, path: &Path) -> anyhow::Result<Option<Arc<File>>> {
        let Some(real) = self.follow(path)? else {
            return Ok(None);
        };
        if let Some(Entry { object, .. }) = self.entries.get(&real) {
            return Ok(Some(File::new(path, self.request(&object.clone())?)));
        }
        // A generated module is in no commit, yet the old version cannot compile without it.
        match self.disk.read(path) {
            Some(on_disk) if real.is_relative() && !self.repository.lists(&real)? => {
                Ok(Some(on_disk))
            }
            _ => Ok(None),
        }
    }

    fn request(&mut self, object: &str) -> io::Result<Vec<u8>> {
        let requests = self.git.stdin.as_mut().expect("stdin is piped");
        requests.write_all(format!("{object}\n").as_bytes())?;
        let mut header = String::new();
        self.replies.read_line(&mut header)?;
        let size = header
            .split_whitespace()
            .nth(2)
            .and_then(|it| it.parse::<usize>().ok());
        let size = size.ok_or_else(|| io::Error::other(format!("object {}", header.trim())))?;
        let mut body = vec![0; size + 1];
        self.replies.read_exact(&mut body)?;
        body.pop();
        Ok(body)
    }
}

impl Files for Revision {
    fn read(&mut self, path: &Path) -> Option<Arc<File>> {
        if let Some(known) = self.known.get(path) {
            return known.clone();
        }
        let file = self.load(path).unwrap_or_else(|error| {
            self.failure = Some(anyhow!("cannot read {} from git: {error}", path.display()));
            None
        });
        self.known.insert(path.to_owned(), file.clone());
        file
    }

    fn under(&mut self, folder: &Path) -> Vec<PathBuf> {
        let Ok(Some(real)) = self.follow(folder) else {
            return vec![];
        };
        let inside = self
            .entries
            .range(real.clone()..)
            .map_while(|it| it.0.strip_prefix(&real).ok());
        let inside = inside
            .filter(|it| it.file_name().is_some())
            .take(files::MOST_LISTED);
        let mut found = Vec::from_iter(inside.map(|it| folder.join(it)));
        // Of these, only what git ignores can be read.
        found.extend(self.disk.under(folder));
        found
    }
}

impl Drop for Revision {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.git.wait();
    }
}
