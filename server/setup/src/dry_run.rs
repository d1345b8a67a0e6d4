//! Has cabal make a plan, in the sandbox, since a project can make it run or fetch anything.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use samewise_ghc::{Cancel, Confinement, Error, Finished, Toolchain, sandbox_warning};

use crate::cabal_home::CabalHome;
use crate::cabal_project::CabalProject;
use crate::inputs::text_of;
use crate::plan::Plan;
use crate::root::{self, Project};
use crate::{Inputs, local};

pub(crate) const ARGUMENTS: [&str; 4] = ["build", "all", "--dry-run", "--offline"];
const MOST_OUTPUT_BYTES: u64 = 8 << 10;
const PATIENCE: Duration = Duration::from_secs(60);
const PKG_CONFIG_FOLDERS: [&str; 2] = ["/usr/share/pkgconfig", "/usr/local/share/pkgconfig"];

pub(crate) struct DryRun<'a> {
    program: PathBuf,
    readable: Vec<PathBuf>,
    pkg_config_path: Option<String>,
    project: &'a Project,
    home: &'a CabalHome,
    toolchain: &'a Toolchain,
}

impl<'a> DryRun<'a> {
    /// `None` if there is no cabal or no sandbox, or if a plan would first need a clone or hpack.
    pub fn new(
        project: &'a Project,
        settings: &CabalProject,
        home: &'a CabalHome,
        toolchain: &'a Toolchain,
        inputs: &Inputs,
    ) -> Option<Self> {
        let packages = settings.package_folders(inputs);
        let needs_clone = settings
            .entries
            .iter()
            .any(|it| it.is_section("source-repository-package"));
        if sandbox_warning().is_some()
            || needs_clone
            || packages
                .iter()
                .any(|it| local::cabal_files(it, inputs).is_empty())
        {
            return None;
        }
        let program = inputs
            .search_path()
            .iter()
            .map(|it| it.join("cabal"))
            .find(|it| inputs.is_file(it))?;
        let named = packages.iter().chain(&settings.files).cloned();
        let pkg_config_path = inputs.variable("PKG_CONFIG_PATH");
        let mut readable = vec![program.clone(), project.folder.clone()];
        readable.extend(named.filter(|it| root::is_in_work_tree(it, &project.folder)));
        readable.extend([toolchain.readable(), home.readable(inputs)].concat());
        readable.extend(PKG_CONFIG_FOLDERS.map(PathBuf::from));
        readable.extend(
            pkg_config_path
                .iter()
                .flat_map(std::env::split_paths)
                .filter(|it| it.is_absolute()),
        );
        Some(Self {
            program,
            readable,
            pkg_config_path,
            project,
            home,
            toolchain,
        })
    }

    /// The inner error is what cabal said. The outer one is `Cancelled`, or says why it said nothing.
    pub fn plan(&self, with_tests: bool, cancel: &Cancel) -> Result<Result<Plan, String>, Error> {
        let scratch = tempfile::Builder::new().prefix("samewise-").tempdir()?;
        let scratch = scratch.path();
        let (home, build) = (scratch.join("cabal"), scratch.join("build"));
        self.home.write_stand_in(&home)?;
        let file = self.project_file(scratch)?;
        let mut command = Command::new(&self.program);
        command
            .arg("--store-dir")
            .arg(home.join("store"))
            .args(ARGUMENTS)
            .args(
                ["--enable-tests", "--enable-benchmarks"]
                    .iter()
                    .filter(|_| with_tests),
            )
            .arg("--builddir")
            .arg(&build)
            .arg("--with-compiler")
            .arg(&self.toolchain.program)
            .arg("--project-file")
            .arg(file.file_name().unwrap_or_default())
            .env("CABAL_DIR", &home)
            .envs(
                self.pkg_config_path
                    .iter()
                    .map(|it| ("PKG_CONFIG_PATH", it)),
            )
            .current_dir(file.parent().unwrap_or(scratch));
        let confinement = Confinement {
            readable: &self.readable,
            scratch,
            patience: PATIENCE,
            most_output_bytes: MOST_OUTPUT_BYTES,
        };
        let Finished { succeeded, output } = confinement.run(&command, cancel)?;
        let text = text_of(&build.join("cache/plan.json")).filter(|_| succeeded);
        Ok(text.and_then(|it| Plan::parse(&it)).ok_or(output))
    }

    /// Left to itself, cabal would take a lone package for part of any project above it.
    fn project_file(&self, scratch: &Path) -> std::io::Result<PathBuf> {
        if self.project.file.is_file() {
            return Ok(self.project.file.clone());
        }
        // Not `scratch` itself: cabal looks for no project in the home folder.
        let folder = scratch.join("project");
        fs::create_dir(&folder)?;
        let file = folder.join("cabal.project");
        fs::write(&file, "packages: package/\n")?;
        std::os::unix::fs::symlink(&self.project.folder, folder.join("package"))?;
        for name in ["cabal.project.freeze", "cabal.project.local"] {
            std::os::unix::fs::symlink(self.project.folder.join(name), folder.join(name))?;
        }
        Ok(file)
    }
}
