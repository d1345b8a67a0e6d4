//! Reads `hie.yaml`, which tells editors how each file is built.

use std::path::{Path, PathBuf};

use samewise_package::{ParseError, strings, yaml};
use serde_json::Value;

use crate::local::normal;
use crate::root::{self, Tool};
use crate::{Cradle, Inputs, Problem};

#[derive(Default)]
pub(crate) struct Hie {
    pub cradles: Vec<(PathBuf, Cradle)>,
    /// The paths that are left to a build tool, and its project file if one is named.
    pub tools: Vec<(PathBuf, Tool, Option<PathBuf>)>,
    pub problems: Vec<Problem>,
}

impl Hie {
    pub fn read(folder: &Path, inputs: &Inputs) -> Option<Self> {
        let file = folder.join("hie.yaml");
        let mut hie = Self::default();
        let read =
            yaml(&inputs.read(&file)?).and_then(|it: Value| hie.add(&it["cradle"], folder, folder));
        if let Err(error) = read {
            hie = Self::default();
            hie.problems.push(Problem::unreadable(&file, error));
        }
        hie.problems.dedup();
        Some(hie)
    }

    /// The tool for a path, with its project file.
    pub fn tool_for(&self, path: &Path) -> Option<(Tool, Option<&Path>)> {
        let covering = self.tools.iter().filter(|it| path.starts_with(&it.0));
        let (_, tool, file) = covering.max_by_key(|it| it.0.components().count())?;
        Some((*tool, file.as_deref()))
    }

    /// Whether no build tool has a say about this file.
    pub fn settles(&self, file: &Path) -> bool {
        let covering = self.cradles.iter().filter(|it| file.starts_with(&it.0));
        let nearest = covering.max_by_key(|it| it.0.components().count());
        nearest.is_some_and(|(path, cradle)| {
            let is_nearer = |tool: &PathBuf| tool.starts_with(path) && file.starts_with(tool);
            !matches!(cradle, Cradle::Component(_)) && !self.tools.iter().any(|it| is_nearer(&it.0))
        })
    }

    pub fn databases(&self) -> Vec<PathBuf> {
        let mut databases = vec![];
        for (_, cradle) in &self.cradles {
            let Cradle::Direct { folder, arguments } = cradle else {
                continue;
            };
            let mut arguments = arguments.iter().map(String::as_str);
            while let Some(argument) = arguments.next() {
                let path = match argument.strip_prefix("-package-db") {
                    Some("") => arguments.next(),
                    joined => joined.map(|it| it.trim_start_matches(['=', ' '])),
                };
                databases.extend(path.map(|it| normal(&folder.join(it))));
            }
        }
        databases
    }

    fn add(&mut self, cradle: &Value, folder: &Path, path: &Path) -> Result<(), ParseError> {
        let one = cradle
            .as_object()
            .filter(|it| it.len() == 1)
            .and_then(|it| it.iter().next());
        let (kind, settings) =
            one.ok_or_else(|| ParseError::new("expected one kind of `cradle`"))?;
        match kind.as_str() {
            "cabal" => self.add_tool(Tool::Cabal, settings, folder, path)?,
            "stack" => self.add_tool(Tool::Stack, settings, folder, path)?,
            "none" => self.cradles.push((path.into(), Cradle::None)),
            "direct" => {
                let (folder, arguments) = (folder.into(), strings(&settings["arguments"])?);
                self.cradles
                    .push((path.into(), Cradle::Direct { folder, arguments }));
            }
            "multi" => {
                for part in settings.as_array().into_iter().flatten() {
                    self.add(&part["config"]["cradle"], folder, &path_of(part, folder)?)?;
                }
            }
            "bios" => self.problems.push(Problem::new(format!(
                "The `bios` cradle in {} is not used, since it names a program to run.",
                folder.join("hie.yaml").display()
            ))),
            other => {
                return Err(ParseError::new(format!(
                    "`{other}` cradles are not supported"
                )));
            }
        }
        Ok(())
    }

    fn add_tool(
        &mut self,
        tool: Tool,
        settings: &Value,
        folder: &Path,
        path: &Path,
    ) -> Result<(), ParseError> {
        let file = settings["cabalProject"]
            .as_str()
            .or(settings["stackYaml"].as_str());
        let file = file.map(|it| normal(&folder.join(it)));
        // Cabal is let read the folder of its project file.
        if file
            .as_deref()
            .and_then(Path::parent)
            .is_some_and(|it| !root::is_in_work_tree(it, folder))
        {
            return Err(ParseError::new(
                "it names a project file outside the repository",
            ));
        }
        self.tools.push((path.into(), tool, file));
        self.cradles
            .extend(component(settings).map(|it| (path.into(), it)));
        let parts = settings.as_array().or(settings["components"].as_array());
        for part in parts.into_iter().flatten() {
            let path = path_of(part, folder)?;
            self.cradles.extend(component(part).map(|it| (path, it)));
        }
        Ok(())
    }
}

fn path_of(part: &Value, folder: &Path) -> Result<PathBuf, ParseError> {
    let path = part["path"].as_str().map(|it| normal(&folder.join(it)));
    path.ok_or_else(|| ParseError::new("an entry has no `path`"))
}

/// Cabal writes a main library as `lib:name`, and stack as `name:lib`.
fn component(settings: &Value) -> Option<Cradle> {
    let target = settings["component"].as_str()?;
    let name = target
        .strip_suffix(":lib")
        .unwrap_or(target)
        .rsplit(':')
        .next()?;
    Some(Cradle::Component(name.into()))
}
