//! What is stored. Users keep these for good, so a field's name and meaning must not change.

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Row, ToSql};
use serde::{Deserialize, Serialize};

/// Two versions of a module that compiles alone.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Pair {
    /// Equal for pairs that differ only in names and layout.
    pub id: String,
    pub entry: String,
    pub old: String,
    pub new: String,
    pub label: Option<Label>,
    pub evidence: Evidence,
    pub old_program: String,
    pub new_program: String,
    /// Equal for the versions of one function, even where they do not follow on.
    pub lineage: String,
    pub compiler: String,
    pub samewise: String,
    /// The model's guess, where one was asked.
    pub bob: Option<serde_json::Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Label {
    Same,
    Differs,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
pub enum Evidence {
    Proved {
        method: String,
        lemmas: Vec<String>,
        assumes: Vec<String>,
    },
    Differs {
        call: String,
        old: String,
        new: String,
        extreme: bool,
    },
    Hangs {
        call: String,
        side: String,
    },
    Tested {
        inputs: usize,
    },
    Unchecked {
        reason: String,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Program {
    pub id: String,
    pub entry: Option<String>,
    pub code: String,
    pub tier: Tier,
    /// Why it is in no higher tier.
    pub reason: Option<String>,
    /// One that ran without error.
    pub call: Option<String>,
    pub compiler: String,
    pub samewise: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tier {
    Raw,
    TypeChecked,
    Runnable,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Origin {
    /// A repository's folder, or the file, folder or dataset that was imported.
    pub repository: String,
    pub commit: Option<String>,
    pub path: String,
    pub licence: Option<String>,
}

/// A pair or a program, and where it was seen.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Sighting<T> {
    #[serde(flatten)]
    pub item: T,
    pub origins: Vec<Origin>,
}

impl Evidence {
    pub fn label(&self) -> Option<Label> {
        match self {
            Self::Proved { .. } => Some(Label::Same),
            Self::Differs { .. } => Some(Label::Differs),
            _ => None,
        }
    }
}

impl Label {
    pub const ALL: [Self; 2] = [Self::Same, Self::Differs];

    pub fn name(self) -> &'static str {
        ["same", "differs"][self as usize]
    }

    pub fn name_of(label: Option<Self>) -> &'static str {
        label.map_or("unlabelled", Self::name)
    }
}

impl Tier {
    pub const ALL: [Self; 3] = [Self::Raw, Self::TypeChecked, Self::Runnable];

    pub fn name(self) -> &'static str {
        ["raw", "type-checked", "runnable"][self as usize]
    }
}

macro_rules! stored_by_name {
    ($($kind:ty),*) => {$(
        impl ToSql for $kind {
            fn to_sql(&self, target: Assign) -> rusqlite::Result<()> {
                self.name().to_sql(target)
            }
        }

        impl FromSql for $kind {
            fn column_result(value: ValueRef) -> FromSqlResult<Self> {
                let name = value.as_str()?;
                Self::ALL.into_iter().find(|it| it.name() == name).ok_or(FromSqlError::InvalidType)
            }
        }
    )*};
}
stored_by_name!(Label, Tier);

impl ToSql for Evidence {
    fn to_sql(&self, target: Assign) -> rusqlite::Result<()> {
        serde_json::to_string(self)
            .expect("it has only string keys")
            .to_sql(target)
    }
}

impl FromSql for Evidence {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map_err(FromSqlError::other)
    }
}

/// A table's rows.
pub(crate) trait Record: Sized {
    const TABLE: &str;
    const COLUMNS: &str;

    fn of(row: &Row) -> rusqlite::Result<Self>;
    fn id(&self) -> &str;
}

impl Record for Pair {
    const TABLE: &str = "pairs";
    const COLUMNS: &str = "id, entry, old, new, label, evidence, old_program, new_program, lineage, compiler, samewise, bob";

    fn of(row: &Row) -> rusqlite::Result<Self> {
        let (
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
        ) = row.try_into()?;
        Ok(Self {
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
        })
    }

    fn id(&self) -> &str {
        &self.id
    }
}

impl Record for Program {
    const TABLE: &str = "programs";
    const COLUMNS: &str = "id, entry, code, tier, reason, call, compiler, samewise";

    fn of(row: &Row) -> rusqlite::Result<Self> {
        let (id, entry, code, tier, reason, call, compiler, samewise) = row.try_into()?;
        Ok(Self {
            id,
            entry,
            code,
            tier,
            reason,
            call,
            compiler,
            samewise,
        })
    }

    fn id(&self) -> &str {
        &self.id
    }
}
