//! Looking into the store.

use std::collections::BTreeMap;

use rusqlite::{Connection, Params};
use serde::Serialize;

use crate::record::Record;
use crate::{Error, Label, Origin, Pair, Program, Sighting, Store, Tier};

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Item {
    Pair(Sighting<Pair>),
    Program(Sighting<Program>),
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Statistics {
    /// By label, and `unlabelled`.
    pub pairs: BTreeMap<&'static str, u64>,
    pub programs: BTreeMap<&'static str, u64>,
    /// How many pairs and programs each has given.
    pub repositories: BTreeMap<String, u64>,
}

impl Item {
    pub fn id(&self) -> &str {
        match self {
            Self::Pair(it) => &it.item.id,
            Self::Program(it) => &it.item.id,
        }
    }
}

impl Default for Statistics {
    fn default() -> Self {
        let labels = Label::ALL
            .map(Some)
            .into_iter()
            .chain([None])
            .map(Label::name_of);
        Self {
            pairs: labels.map(|it| (it, 0)).collect(),
            programs: Tier::ALL.map(|it| (it.name(), 0)).into(),
            repositories: BTreeMap::new(),
        }
    }
}

impl Store {
    pub fn statistics(&self) -> Result<Statistics, Error> {
        let mut all = Statistics::default();
        for (label, count) in self.counts::<Option<Label>>("label, count(*) FROM pairs")? {
            all.pairs.insert(Label::name_of(label), count);
        }
        for (tier, count) in self.counts::<Tier>("tier, count(*) FROM programs")? {
            all.programs.insert(tier.name(), count);
        }
        let repositories = self.counts("repository, count(DISTINCT item) FROM origins")?;
        all.repositories.extend(repositories);
        Ok(all)
    }

    fn counts<Key: rusqlite::types::FromSql>(&self, what: &str) -> Result<Vec<(Key, u64)>, Error> {
        self.query(|it| {
            let mut query = it.prepare(&format!("SELECT {what} GROUP BY 1"))?;
            query
                .query_map([], |row| Ok((row.get(0)?, row.get::<_, i64>(1)? as u64)))?
                .collect()
        })
    }

    /// Whether checking this pair again would add nothing: it has a label, or was forgotten.
    pub fn is_settled(&self, id: &str) -> Result<bool, Error> {
        let query = "SELECT 1 FROM pairs WHERE id = ?1 AND label IS NOT NULL \
            UNION ALL SELECT 1 FROM forgotten WHERE id = ?1";
        self.query(|it| it.prepare_cached(query)?.exists([id]))
    }

    /// At most two of the items whose ids start so.
    pub fn find(&self, prefix: &str) -> Result<Vec<Item>, Error> {
        let (mut found, condition) = (vec![], "id >= ?1 AND id < ?1 || '~' ORDER BY id LIMIT 2");
        self.visit(condition, [prefix], |it| {
            found.push(Item::Pair(it));
            Ok::<_, Error>(())
        })?;
        self.visit(condition, [prefix], |it| {
            found.push(Item::Program(it));
            Ok::<_, Error>(())
        })?;
        found.truncate(2);
        Ok(found)
    }

    /// In the order in which they were added, one at a time.
    pub fn each_pair<E: From<Error>>(
        &self,
        take: impl FnMut(Sighting<Pair>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.visit("true ORDER BY position", [], take)
    }

    pub fn each_program<E: From<Error>>(
        &self,
        take: impl FnMut(Sighting<Program>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.visit("true ORDER BY position", [], take)
    }

    fn visit<R: Record, E: From<Error>>(
        &self,
        condition: &str,
        values: impl Params,
        mut take: impl FnMut(Sighting<R>) -> Result<(), E>,
    ) -> Result<(), E> {
        let named = |error| Error::of(&self.path, error);
        let query = format!("SELECT {} FROM {} WHERE {condition}", R::COLUMNS, R::TABLE);
        let mut query = self.connection.prepare(&query).map_err(named)?;
        for item in query.query_map(values, R::of).map_err(named)? {
            let item = item.map_err(named)?;
            let origins = origins(&self.connection, item.id()).map_err(named)?;
            take(Sighting { item, origins })?;
        }
        Ok(())
    }
}

fn origins(connection: &Connection, id: &str) -> rusqlite::Result<Vec<Origin>> {
    let mut query = connection.prepare_cached(
        "SELECT repository, nullif(revision, ''), path, nullif(licence, '') FROM origins WHERE item = ?1",
    )?;
    let origin = |row: &rusqlite::Row| {
        let (repository, commit, path, licence) = row.try_into()?;
        Ok(Origin {
            repository,
            commit,
            path,
            licence,
        })
    };
    query.query_map([id], origin)?.collect()
}
