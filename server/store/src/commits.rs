//! How far each repository has been harvested.

use std::collections::HashSet;

use crate::{Error, Store};

impl Store {
    pub fn mined(&self, repository: &str) -> Result<HashSet<String>, Error> {
        self.commits(
            "SELECT id FROM commits WHERE repository = ?1 AND is_mined",
            repository,
        )
    }

    /// Those of `commits` that were made since the repository was first watched, and are not mined
    /// yet. The first call begins the watch.
    pub fn due(&mut self, repository: &str, commits: &[String]) -> Result<Vec<String>, Error> {
        let watch = "SELECT 1 FROM watched WHERE repository = ?1";
        if !self.query(|it| it.prepare(watch)?.exists([repository]))? {
            self.change(|it| {
                if it.execute("INSERT OR IGNORE INTO watched VALUES (?1)", [repository])? > 0 {
                    let mut pass =
                        it.prepare("INSERT OR IGNORE INTO commits VALUES (?1, ?2, 0)")?;
                    commits
                        .iter()
                        .try_for_each(|id| pass.execute([repository, id]).map(drop))?;
                }
                Ok(())
            })?;
        }
        let known = self.commits("SELECT id FROM commits WHERE repository = ?1", repository)?;
        Ok(commits
            .iter()
            .filter(|it| !known.contains(*it))
            .cloned()
            .collect())
    }

    /// What is committed from now until the next [`Self::due`] is not harvested.
    pub fn unwatch(&mut self, repository: &str) -> Result<(), Error> {
        self.change(|it| {
            it.execute("DELETE FROM watched WHERE repository = ?1", [repository])
                .map(drop)
        })
    }

    fn commits(&self, query: &str, repository: &str) -> Result<HashSet<String>, Error> {
        self.query(|it| {
            it.prepare(query)?
                .query_map([repository], |row| row.get(0))?
                .collect()
        })
    }
}
