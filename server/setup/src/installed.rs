//! Chooses one installed unit for each library, from a stack of databases.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use samewise_ghc::{Confinement, Toolchain};

use crate::database::{Database, Unit};
use crate::{Inputs, Problem, Setup};

/// Early releases of Liquid Haskell have these, with the modules of the packages that they annotate.
const STAND_INS: [&str; 6] = [
    "liquid-base",
    "liquid-bytestring",
    "liquid-containers",
    "liquid-ghc-prim",
    "liquid-parallel",
    "liquid-vector",
];

#[derive(Default)]
pub(crate) struct Installed {
    /// Beyond the global one.
    databases: Vec<PathBuf>,
    /// By id. Those with a dependency that is missing are left out.
    units: BTreeMap<String, Unit>,
    /// The ids that the build tool chose.
    pub planned: BTreeSet<String>,
}

impl Installed {
    pub fn global(toolchain: &Toolchain, inputs: &Inputs) -> Self {
        let mut installed = Self::default();
        let database = Database::read(&toolchain.package_database, inputs);
        installed.add_unbroken(database.map(|it| it.units).unwrap_or_default());
        installed
    }

    pub fn add(&mut self, database: Database) {
        if !self.databases.contains(&database.path) && self.add_unbroken(database.units) {
            self.databases.push(database.path);
        }
    }

    /// For a database that the repository in `root` asks for.
    pub fn add_named(
        &mut self,
        path: &Path,
        root: &Path,
        inputs: &Inputs,
        problems: &mut Vec<Problem>,
    ) {
        match Database::read(path, inputs) {
            Some(database) => self.add(database.distrusted(root)),
            None => problems.push(Problem::new(format!(
                "{} is not a package database, so it is not used.",
                path.display()
            ))),
        }
    }

    pub fn has(&self, id: &str) -> bool {
        self.units.contains_key(id)
    }

    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        self.units.values()
    }

    pub fn packages(&self) -> BTreeSet<String> {
        self.units().map(|it| it.package.clone()).collect()
    }

    pub fn describe(self, setup: &mut Setup) {
        let mut rivals = BTreeMap::<&str, Vec<&Unit>>::new();
        for unit in self.units() {
            rivals.entry(&unit.name).or_default().push(unit);
        }
        let planned = self.units().filter(|it| self.planned.contains(&it.id));
        let planned_names = BTreeSet::from_iter(planned.map(|it| &it.name));
        // The types of a unit built on other versions than the plan's would not fit the rest.
        let fits = |unit: &Unit| {
            let needed = self.closure([&unit.id]);
            needed
                .values()
                .all(|it| self.planned.contains(&it.id) || !planned_names.contains(&it.name))
        };
        let environment = &mut setup.environment;
        for (name, units) in rivals {
            let best = units
                .iter()
                .max_by_key(|it| (self.planned.contains(&it.id), fits(it), &it.version));
            let id = &best.expect("it was listed for a unit").id;
            environment
                .preferred
                .extend((units.len() > 1).then(|| id.clone()));
            (environment.hidden).extend(STAND_INS.contains(&name).then(|| name.into()));
            setup.units.insert(name.into(), id.clone());
        }
        let mut digest = blake3::Hasher::new();
        digest.update(environment.packages.as_bytes());
        let mut readable = [&environment.readable[..], &self.databases].concat();
        for unit in self.closure(setup.units.values()).values() {
            digest.update(unit.digest.as_bytes());
            readable.extend_from_slice(&unit.folders);
        }
        environment.packages = digest.finalize().to_string();
        environment.readable = outermost(readable);
        environment.databases = self.databases;
    }

    /// Says whether there were any.
    fn add_unbroken(&mut self, mut waiting: Vec<Unit>) -> bool {
        let offered = waiting.len();
        while let Some(index) = waiting
            .iter()
            .rposition(|it| it.depends.iter().all(|id| self.has(id)))
        {
            let unit = waiting.swap_remove(index);
            self.units.insert(unit.id.clone(), unit);
        }
        waiting.len() < offered
    }

    fn closure<'a>(
        &'a self,
        ids: impl IntoIterator<Item = &'a String>,
    ) -> BTreeMap<&'a String, &'a Unit> {
        let (mut reached, mut waiting) = (BTreeMap::new(), Vec::from_iter(ids));
        while let Some(id) = waiting.pop() {
            let unit = &self.units[id];
            if reached.insert(id, unit).is_none() {
                waiting.extend(&unit.depends);
            }
        }
        reached
    }
}

/// The fewest real paths that let the sandbox read all of these.
pub(crate) fn outermost(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let real = paths
        .iter()
        .filter(|it| it.is_absolute())
        .flat_map(|it| it.canonicalize());
    let mut paths = Vec::from_iter(real.filter(|it| !Confinement::always_allows(it)));
    paths.sort();
    paths.dedup_by(|inner, outer| inner.starts_with(outer));
    paths
}
