//! Erasing, from the file and its journal too.

use serde::Serialize;

use crate::{Error, Store};

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Forgotten {
    pub pairs: usize,
    pub programs: usize,
    /// The pairs that stay, and have an erased program as one of their versions.
    pub sharing: Vec<String>,
}

impl Store {
    /// A pair's two programs go with it, and a program's pairs. Only their ids are kept, so that they are not added again.
    pub fn forget(&mut self, ids: &[String]) -> Result<Forgotten, Error> {
        self.erase(|it| {
            for id in ids {
                it.execute(
                    "INSERT OR IGNORE INTO doomed SELECT ?1 \
                     UNION SELECT id FROM pairs WHERE ?1 IN (old_program, new_program) \
                     UNION SELECT old_program FROM pairs WHERE id = ?1 \
                     UNION SELECT new_program FROM pairs WHERE id = ?1",
                    [id],
                )?;
            }
            it.execute_batch("INSERT OR IGNORE INTO forgotten SELECT * FROM doomed")
        })
    }

    /// Even what was also seen elsewhere goes, as the stored text may be this repository's.
    /// It has a name for each work tree.
    pub fn forget_repository(&mut self, names: &[String]) -> Result<Forgotten, Error> {
        self.erase(|it| {
            let statements = [
                "INSERT OR IGNORE INTO doomed SELECT item FROM origins WHERE repository = ?1",
                "DELETE FROM commits WHERE repository = ?1",
                "DELETE FROM watched WHERE repository = ?1",
            ];
            let mut each = statements
                .iter()
                .flat_map(|it| names.iter().map(move |name| (it, name)));
            each.try_for_each(|(statement, name)| it.execute(statement, [name]).map(drop))
        })
    }

    fn erase(
        &mut self,
        choose: impl FnOnce(&rusqlite::Connection) -> rusqlite::Result<()>,
    ) -> Result<Forgotten, Error> {
        let forgotten = self.change(|it| {
            it.execute_batch("CREATE TEMP TABLE doomed (id TEXT PRIMARY KEY)")?;
            choose(it)?;
            let forgotten = Forgotten {
                pairs: it.execute("DELETE FROM pairs WHERE id IN doomed", [])?,
                programs: it.execute("DELETE FROM programs WHERE id IN doomed", [])?,
                sharing: it
                    .prepare(
                        "SELECT id FROM pairs WHERE old_program IN doomed OR new_program IN doomed",
                    )?
                    .query_map([], |row| row.get(0))?
                    .collect::<Result<_, _>>()?,
            };
            it.execute_batch("DELETE FROM origins WHERE item IN doomed; DROP TABLE doomed")?;
            Ok(forgotten)
        })?;
        // Pages that were once split may still hold copies of a row.
        let is_blocked: bool = self.query(|it| {
            it.execute_batch("VACUUM")?;
            it.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))
        })?;
        match is_blocked {
            true => Err(Error::unusable(
                &self.path,
                "it is being read, so its journal still holds what was deleted. Run this again",
            )),
            false => Ok(forgotten),
        }
    }
}
