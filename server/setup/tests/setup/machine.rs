//! A temporary home folder with a project in it.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;
use std::{env, fs};

use samewise_ghc::{Cancel, Toolchain};
use samewise_setup::{Problem, Setup};
use tempfile::TempDir;

static VARIABLES: Mutex<()> = Mutex::new(());

pub struct Machine {
    home: TempDir,
    pub ghc: Toolchain,
    search_path: OsString,
    _variables: MutexGuard<'static, ()>,
}

impl Machine {
    pub fn new() -> Self {
        let machine = Self {
            _variables: VARIABLES.lock().unwrap_or_else(PoisonError::into_inner),
            home: tempfile::tempdir().unwrap(),
            ghc: Toolchain::find().unwrap(),
            search_path: env::var_os("PATH").unwrap(),
        };
        for (name, _) in env::vars() {
            if ["CABAL_", "STACK_", "XDG_", "GHCUP_"]
                .iter()
                .any(|it| name.starts_with(it))
            {
                machine.set(&name, None);
            }
        }
        machine.set("HOME", Some(machine.path("").into()));
        // With no repository, cabal has nothing to download.
        machine.write(".cabal/config", "");
        machine.write("project/.git", "");
        machine
    }

    pub fn set(&self, name: &str, value: Option<OsString>) {
        // SAFETY: every test holds the lock on the variables.
        match value {
            Some(value) => unsafe { env::set_var(name, value) },
            None => unsafe { env::remove_var(name) },
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().canonicalize().unwrap().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn script(&self, name: &str, text: &str) {
        self.write(name, &format!("#!/bin/sh\n{text}\n"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    pub fn package(&self, folder: &str, name: &str, depends: &str) {
        let text = format!(
            "cabal-version: 2.2\nname: {name}\nversion: 1\nflag fast\n manual: True\n\
             library\n default-language: Haskell2010\n build-depends: {depends}\n"
        );
        self.write(&format!("{folder}/{name}.cabal"), &text);
    }

    /// Registers units whose ids are `name-version`, each with more fields of its own.
    pub fn database(&self, folder: &str, units: &[(&str, &str)]) {
        fs::create_dir_all(self.path(folder)).unwrap();
        for (id, more) in units {
            let (name, version) = id.rsplit_once('-').unwrap();
            let text = format!("name: {name}\nversion: {version}\nid: {id}\nkey: {id}\n{more}\n");
            self.write(&format!("{folder}/{id}.conf"), &text);
        }
        self.run("", &format!("ghc-pkg recache --package-db {folder}"));
    }

    pub fn run(&self, folder: &str, line: &str) {
        let mut command = Command::new("timeout");
        command
            .arg("120")
            .args(line.split(' '))
            .env("GHCRTS", "-M1g");
        let output = command.current_dir(self.path(folder)).output().unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
    }

    pub fn discover(&self) -> Setup {
        self.discover_in("project")
    }

    pub fn discover_in(&self, root: &str) -> Setup {
        let before = self.files("project");
        let setup = Setup::discover(&self.path(root), &self.path("cache"), &Cancel::default());
        assert_eq!(self.files("project"), before);
        setup.unwrap()
    }

    pub fn files(&self, folder: &str) -> Vec<(PathBuf, SystemTime)> {
        let paths = glob::glob(&self.path(folder).join("**/*").to_string_lossy()).unwrap();
        let with_time =
            |path: PathBuf| (path.clone(), path.metadata().unwrap().modified().unwrap());
        paths.flatten().map(with_time).collect()
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.set("PATH", Some(self.search_path.clone()));
    }
}

#[track_caller]
pub fn only_problem(setup: &Setup) -> &Problem {
    assert_eq!(setup.problems.len(), 1, "{:?}", setup.problems);
    &setup.problems[0]
}
