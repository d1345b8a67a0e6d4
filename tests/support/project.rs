//! A temporary project, cut off from the user's git settings and temporary files.

use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Once;

use tempfile::TempDir;

use super::run::{Output, Running};

pub struct Project {
    /// Holds the work tree, the scratch folder and whatever must lie outside both.
    holder: TempDir,
    root: PathBuf,
}

impl Project {
    /// A folder that is in no repository.
    pub fn plain() -> Self {
        let holder = TempDir::new().unwrap();
        // The space and the accent put every test through quoting and percent-encoding.
        let root = holder.path().canonicalize().unwrap().join("my projét");
        let project = Self { holder, root };
        fs::create_dir(&project.root).unwrap();
        fs::create_dir(project.scratch()).unwrap();

        // The first run builds the GHC worker, which no test should have to allow for.
        static WARM: Once = Once::new();
        WARM.call_once(|| drop(project.samewise(&["doctor"]).output()));
        project
    }

    /// A repository with no commit yet.
    pub fn unborn() -> Self {
        let project = Self::plain();
        project.git(&["init", "--initial-branch=main"]);
        project
    }

    /// A repository whose one commit holds these paths and texts.
    pub fn committed(files: &[(&str, &str)]) -> Self {
        let project = Self::unborn();
        files
            .iter()
            .for_each(|(path, text)| project.write(path, text));
        project.commit();
        project
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.root.join(relative)
    }

    /// A path beside the work tree.
    pub fn outside(&self, name: &str) -> PathBuf {
        self.holder.path().join(name)
    }

    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    pub fn remove(&self, relative: &str) {
        fs::remove_file(self.path(relative)).unwrap();
    }

    pub fn commit(&self) {
        self.git(&["add", "--all"]);
        self.git(&["commit", "--allow-empty", "--message", "A commit"]);
    }

    #[track_caller]
    pub fn git(&self, args: &[&str]) -> String {
        let mut git = self.command("git");
        git.args([
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.invalid",
        ])
        .args(args);
        let output = git.output().unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// The binary, ready to start in the work tree.
    pub fn samewise(&self, args: &[&str]) -> Command {
        let mut samewise = self.command(env!("CARGO_BIN_EXE_samewise"));
        samewise.args(args).env("TMPDIR", self.scratch());
        // What the editor shows would otherwise depend on whether it is installed.
        samewise.env("SAMEWISE_LIQUID", "no-liquid-haskell");
        // Tests share a home, and would share its store.
        samewise.env("GIT_CONFIG_PARAMETERS", "'samewise.harvest'='false'");
        samewise
            .env_remove("SAMEWISE_LOG")
            .env_remove("CLICOLOR_FORCE");
        samewise
    }

    /// With harvesting on, into a store of this project's own.
    pub fn harvesting(&self, args: &[&str]) -> Command {
        let home = self.outside("home");
        if fs::create_dir(&home).is_ok() {
            std::os::unix::fs::symlink(samewise_check::cache_folder().unwrap(), home.join("cache"))
                .unwrap();
        }
        let mut samewise = self.samewise(args);
        samewise
            .env("SAMEWISE_HOME", home)
            .env_remove("GIT_CONFIG_PARAMETERS");
        samewise
    }

    pub fn with_store(&self, args: &[&str]) -> Output {
        Running::start(&mut self.harvesting(args)).finish()
    }

    pub fn store_file(&self) -> PathBuf {
        self.outside("home/store/corpus.sqlite")
    }

    /// `ENTRY LABEL` for each stored pair.
    pub fn pairs(&self) -> Vec<String> {
        let listed = self
            .with_store(&["corpus", "list", "--json"])
            .exits(0)
            .json();
        let describe = |it: &serde_json::Value| {
            format!(
                "{} {}",
                it["entry"].as_str().unwrap(),
                it["label"].as_str().unwrap_or("unlabelled")
            )
        };
        listed.iter().map(describe).collect()
    }

    pub fn run(&self, args: &[&str]) -> Output {
        Running::start(&mut self.samewise(args)).finish()
    }

    /// A folder to use as the whole `PATH`, holding links to these programs alone.
    pub fn path_with_only(&self, programs: &[&str]) -> PathBuf {
        let folder = self.outside("bin");
        fs::create_dir_all(&folder).unwrap();
        for program in programs {
            std::os::unix::fs::symlink(which(program), folder.join(program)).unwrap();
        }
        folder
    }

    #[track_caller]
    pub fn assert_no_scratch_left(&self) {
        let left: Vec<_> = fs::read_dir(self.scratch()).unwrap().collect();
        assert!(left.is_empty(), "left behind: {left:?}");
    }

    fn scratch(&self) -> PathBuf {
        self.outside("tmp")
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        // Run from a hook, these would point git at the repository that holds the tests.
        for (name, _) in std::env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"GIT_") {
                command.env_remove(name);
            }
        }
        command
            .env("GIT_CONFIG_GLOBAL", "/dev/null")
            .env("GIT_CONFIG_NOSYSTEM", "1");
        command
            .env("GIT_CEILING_DIRECTORIES", self.holder.path())
            .current_dir(&self.root);
        command
    }
}

pub fn which(program: &str) -> PathBuf {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let mut candidates = std::env::split_paths(&folders).map(|folder| folder.join(program));
    candidates
        .find(|path| path.is_file())
        .unwrap_or_else(|| panic!("{program} is not on PATH"))
}
