//! Adding to the store.

use std::ops::AddAssign;

use rusqlite::{Connection, params};
use serde::Serialize;

use crate::record::Record;
use crate::{Error, Evidence, Origin, Pair, Program, Sighting, Store};

/// What is added in one transaction.
#[derive(Debug, Default)]
pub struct Batch {
    pub pairs: Vec<Sighting<Pair>>,
    pub programs: Vec<Sighting<Program>>,
    /// Pairs and programs that are stored already, by id, and where they were seen again.
    pub repeats: Vec<(String, Origin)>,
    /// The repository and the commit that all this is the whole harvest of.
    pub mined: Option<(String, String)>,
}

/// Counts what was not there before.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize)]
pub struct Added {
    pub pairs: usize,
    pub programs: usize,
}

impl AddAssign for Added {
    fn add_assign(&mut self, other: Self) {
        self.pairs += other.pairs;
        self.programs += other.programs;
    }
}

impl Batch {
    pub fn size(&self) -> usize {
        self.pairs.len() + self.programs.len() + self.repeats.len()
    }

    pub fn append(&mut self, other: Self) {
        self.pairs.extend(other.pairs);
        self.programs.extend(other.programs);
        self.repeats.extend(other.repeats);
    }
}

impl Store {
    /// What is there already only gains origins, and a label or a higher tier if it lacked that.
    pub fn add(&mut self, batch: &Batch) -> Result<Added, Error> {
        self.change(|it| {
            let mut added = Added::default();
            for Sighting { item, origins } in &batch.pairs {
                added.pairs += usize::from(add_pair(it, item)?);
                add_origins(it, &item.id, origins)?;
            }
            for Sighting { item, origins } in &batch.programs {
                added.programs += usize::from(add_program(it, item)?);
                add_origins(it, &item.id, origins)?;
            }
            for (id, origin) in &batch.repeats {
                add_origins(it, id, std::slice::from_ref(origin))?;
            }
            if let Some((repository, commit)) = &batch.mined {
                it.execute(
                    "INSERT OR REPLACE INTO commits VALUES (?1, ?2, 1)",
                    [repository, commit],
                )?;
            }
            Ok(added)
        })
    }

    /// Takes the label from a pair whose evidence did not hold.
    pub fn withdraw_label(&mut self, id: &str, reason: &str) -> Result<(), Error> {
        let evidence = Evidence::Unchecked {
            reason: reason.into(),
        };
        let update = "UPDATE pairs SET label = NULL, evidence = ?2 WHERE id = ?1";
        self.change(|it| it.execute(update, params![id, evidence]).map(drop))
    }

    /// True once for each name.
    pub fn is_first_notice(&mut self, name: &str) -> Result<bool, Error> {
        self.change(|it| {
            Ok(it.execute("INSERT OR IGNORE INTO notices (name) VALUES (?1)", [name])? > 0)
        })
    }
}

fn add_pair(connection: &Connection, pair: &Pair) -> rusqlite::Result<bool> {
    let Pair {
        id,
        entry,
        old,
        new,
        label,
        evidence,
        old_program,
        new_program,
        lineage,
        compiler,
        samewise,
        bob,
    } = pair;
    let values = params![
        id,
        entry,
        old,
        new,
        label,
        evidence,
        old_program,
        new_program,
        lineage,
        compiler,
        samewise,
        bob
    ];
    let holds_forgotten = "SELECT 1 FROM forgotten WHERE id IN (?1, ?2)";
    if connection
        .prepare_cached(holds_forgotten)?
        .exists([old_program, new_program])?
    {
        return Ok(false);
    }
    // The evidence speaks in the names of its own text.
    let better = "(entry, old, new, label, evidence, compiler, samewise) = (?2, ?3, ?4, ?5, ?6, ?10, ?11) \
        WHERE label IS NULL AND ?5 IS NOT NULL";
    upsert::<Pair>(connection, id, values, better)
}

fn add_program(connection: &Connection, program: &Program) -> rusqlite::Result<bool> {
    let Program {
        id,
        entry,
        code,
        tier,
        reason,
        call,
        compiler,
        samewise,
    } = program;
    let values = params![id, entry, code, tier, reason, call, compiler, samewise];
    let better = "(entry, code, tier, reason, call, compiler, samewise) = (?2, ?3, ?4, ?5, ?6, ?7, ?8) \
        WHERE tier != 'runnable' AND ?4 = 'runnable'";
    upsert::<Program>(connection, id, values, better)
}

/// Says whether it is new. What was forgotten stays so.
fn upsert<R: Record>(
    connection: &Connection,
    id: &str,
    values: &[&dyn rusqlite::ToSql],
    better: &str,
) -> rusqlite::Result<bool> {
    let (table, columns) = (R::TABLE, R::COLUMNS);
    let was_there = connection
        .prepare_cached(&format!("SELECT 1 FROM {table} WHERE id = ?1"))?
        .exists([id])?;
    let marks = Vec::from_iter((1..=values.len()).map(|it| format!("?{it}"))).join(", ");
    let insert = format!(
        "INSERT INTO {table} ({columns}) SELECT {marks} WHERE ?1 NOT IN forgotten \
         ON CONFLICT (id) DO UPDATE SET {better}"
    );
    Ok(connection.prepare_cached(&insert)?.execute(values)? > 0 && !was_there)
}

fn add_origins(connection: &Connection, id: &str, origins: &[Origin]) -> rusqlite::Result<()> {
    let mut insert = connection.prepare_cached(
        "INSERT OR IGNORE INTO origins SELECT ?1, ?2, coalesce(?3, ''), ?4, coalesce(?5, '') \
         WHERE ?1 IN (SELECT id FROM pairs WHERE id = ?1 UNION ALL SELECT id FROM programs WHERE id = ?1)",
    )?;
    origins.iter().try_for_each(
        |Origin {
             repository,
             commit,
             path,
             licence,
         }| {
            insert
                .execute(params![id, repository, commit, path, licence])
                .map(drop)
        },
    )
}
