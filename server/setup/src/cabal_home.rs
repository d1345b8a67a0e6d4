//! The user's own cabal folders, in the `~/.cabal` layout or the XDG one.

use std::path::{Path, PathBuf};
use std::{fs, io};

use samewise_package::{Entry, entries};

use crate::Inputs;

const SECRET_FIELDS: [&str; 4] = ["username", "password", "password-command", "token"];

pub(crate) struct CabalHome {
    pub config_file: PathBuf,
    pub config: Vec<Entry>,
    /// Where cabal keeps the indexes and sources that it has downloaded.
    downloads: PathBuf,
    /// Which one is used depends on cabal's version.
    pub stores: Vec<PathBuf>,
}

impl CabalHome {
    pub fn find(inputs: &Inputs) -> Self {
        let single = inputs.folder("CABAL_DIR", ".cabal");
        let xdg = |variable, usual, name| inputs.folder(variable, usual).join("cabal").join(name);
        let (mut config_file, mut downloads) = (single.join("config"), single.join("packages"));
        let mut stores = vec![single.join("store")];
        if inputs.variable("CABAL_DIR").is_none() {
            stores.push(xdg("XDG_STATE_HOME", ".local/state", "store"));
            let xdg_config = xdg("XDG_CONFIG_HOME", ".config", "config");
            if inputs.is_file(&xdg_config) {
                (config_file, downloads) =
                    (xdg_config, xdg("XDG_CACHE_HOME", ".cache", "packages"));
            }
        }
        let config_file = inputs
            .variable("CABAL_CONFIG")
            .map_or(config_file, PathBuf::from);
        let config = entries(&inputs.read(&config_file).unwrap_or_default()).unwrap_or_default();
        let path = |name| {
            Entry::find(&config, name)
                .filter(|it| !it.is_empty())
                .map(PathBuf::from)
        };
        Self {
            downloads: path("remote-repo-cache").unwrap_or(downloads),
            stores: path("store-dir").map_or(stores, |it| vec![it]),
            config_file,
            config,
        }
    }

    /// What cabal reads through the stand-in.
    pub fn readable(&self, inputs: &Inputs) -> Vec<PathBuf> {
        let repositories = self.config.iter().filter(|it| it.is_section("repository"));
        let urls = repositories.filter_map(|it| Entry::find(it.inside(), "url"));
        let local = urls.filter_map(|it| {
            it.strip_prefix("file")?
                .split_once(':')?
                .1
                .split('#')
                .next()
        });
        let folders = Vec::from_iter(local.map(PathBuf::from).chain([self.downloads.clone()]));
        for folder in &folders {
            let indexes = ["*/0?-index.tar", "*.tar.gz"].map(|it| inputs.glob(folder, it));
            indexes.iter().flatten().for_each(|it| inputs.watch(it));
        }
        folders
    }

    /// Makes a CABAL_DIR with the user's settings and downloads, but none of their passwords.
    /// Cabal writes there even for a dry run, and may run a program that the project names.
    pub fn write_stand_in(&self, folder: &Path) -> io::Result<()> {
        let downloads = folder.join("packages");
        fs::create_dir_all(&downloads)?;
        for file in Inputs::default().glob(&self.downloads, "*/*") {
            let link = downloads.join(
                file.strip_prefix(&self.downloads)
                    .map_err(io::Error::other)?,
            );
            fs::create_dir_all(link.parent().expect("it is in a repository's folder"))?;
            if !file.ends_with("hackage-security-lock") {
                std::os::unix::fs::symlink(file, link)?;
            }
        }
        // Even offline, cabal would try to fetch the keys of a repository that it has never seen.
        let is_unseen = |it: &&Entry| {
            it.is_section("repository")
                && Entry::find(it.inside(), "url").is_some_and(|it| it.starts_with("http"))
                && Inputs::default()
                    .glob(&self.downloads.join(it.value.trim()), "0?-index.tar*")
                    .is_empty()
        };
        let mut config = String::new();
        write_public(
            self.config.iter().filter(|it| !is_unseen(it)),
            0,
            &mut config,
        );
        fs::write(folder.join("config"), config)
    }
}

fn write_public<'a>(entries: impl Iterator<Item = &'a Entry>, indent: usize, text: &mut String) {
    let moved = ["remote-repo-cache", "store-dir", "logs-dir"];
    let is_kept = |it: &&Entry| {
        !SECRET_FIELDS
            .iter()
            .chain(&moved)
            .any(|name| it.is_field(name))
    };
    for entry in entries.filter(is_kept) {
        let colon = if entry.children.is_none() { ":" } else { "" };
        let value = match (
            entry.name.as_str(),
            entry.value.split_once("://"),
            entry.value.rsplit_once('@'),
        ) {
            ("url", Some((scheme @ ("http" | "https"), _)), Some((_password, host))) => {
                format!("{scheme}://{host}")
            }
            _ => entry.value.replace('\n', " "),
        };
        text.push_str(&format!("{:indent$}{}{colon} {value}\n", "", entry.name));
        write_public(entry.inside().iter(), indent + 2, text);
    }
}
