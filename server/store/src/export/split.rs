//! Splits by source program. Pairs that share a version, or are of one function, stay together.

use petgraph::unionfind::UnionFind;
use rusqlite::Connection;
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Split {
    Train,
    Validation,
    Test,
}

impl Split {
    pub const ALL: [Self; 3] = [Self::Train, Self::Validation, Self::Test];

    pub fn name(self) -> &'static str {
        ["train", "validation", "test"][self as usize]
    }
}

/// For each pair, in the order in which they were added.
pub(super) struct Splits(pub Vec<Split>);

impl Splits {
    /// A family's first program decides, so later pairs move it only by joining it to an older one.
    pub fn of(connection: &Connection) -> rusqlite::Result<Self> {
        let mut query = connection
            .prepare("SELECT old_program, new_program, lineage FROM pairs ORDER BY position")?;
        let row = |row: &rusqlite::Row| {
            let key = |at| Ok::<_, rusqlite::Error>(key(row.get_ref(at)?.as_bytes()?));
            Ok([key(0)?, key(1)?, key(2)?])
        };
        let pairs = query.query_map([], row)?.collect::<Result<Vec<_>, _>>()?;
        let mut keys = pairs.concat();
        keys.sort_unstable();
        keys.dedup();
        let index = |key: &u64| keys.partition_point(|it| it < key) as u32;
        let mut families = UnionFind::new(keys.len());
        for [old, new, lineage] in &pairs {
            families.union(index(old), index(new));
            families.union(index(old), index(lineage));
        }
        let mut chosen = vec![None; keys.len()];
        Ok(Self(Vec::from_iter(pairs.iter().map(|[old, ..]| {
            *chosen[families.find_mut(index(old)) as usize].get_or_insert(match old % 10 {
                0 => Split::Test,
                1 => Split::Validation,
                _ => Split::Train,
            })
        }))))
    }
}

fn key(id: &[u8]) -> u64 {
    u64::from_le_bytes(
        *blake3::hash(id)
            .as_bytes()
            .first_chunk()
            .expect("a hash is longer"),
    )
}
