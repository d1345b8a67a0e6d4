//! Opens a store, and writes nothing to one until it is known to be whole and ours.

use std::fs::{DirBuilder, File, OpenOptions, Permissions};
use std::io::Write;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use crate::{Error, FILE_NAME, Store};

/// Each takes a store from the version that is its index to the next. Only ever add to the end.
const MIGRATIONS: [&str; 1] = [include_str!("schema-1.sql")];
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"same");
/// Another process may be merging, or erasing.
const PATIENCE: Duration = Duration::from_secs(120);

impl Store {
    /// Makes it if it is not there. The folder is the store's alone.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        Self::open_at(folder, &MIGRATIONS)
    }

    /// `None` if there is none yet.
    pub fn open_existing(folder: &Path) -> Result<Option<Self>, Error> {
        (folder.join(FILE_NAME).exists().then(|| Self::open(folder))).transpose()
    }

    fn open_at(folder: &Path, migrations: &[&str]) -> Result<Self, Error> {
        let path = folder.join(FILE_NAME);
        let lock = prepare(folder).map_err(|it| Error::unusable(&path, it))?;
        let mut store = Self::examined(&path, OpenFlags::SQLITE_OPEN_READ_WRITE, migrations)?;
        // SQLite does not wait for others when it changes the journal's mode.
        lock.lock().map_err(|it| Error::unusable(&path, it))?;
        store.query(|it| {
            it.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
            it.execute_batch(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;",
            )
        })?;
        if store.query(version)? < migrations.len() {
            store.change(|it| {
                for migration in migrations.iter().skip(version(it)?) {
                    it.execute_batch(migration)?;
                }
                it.pragma_update(None, "application_id", APPLICATION_ID)?;
                it.pragma_update(None, "user_version", migrations.len() as i64)
            })?;
        }
        Ok(store)
    }

    /// A copy in `folder`, at the present version. The original is only read.
    pub(crate) fn copy_of(path: &Path, folder: &Path) -> Result<Self, Error> {
        let original = Self::examined(path, OpenFlags::SQLITE_OPEN_READ_ONLY, &MIGRATIONS)?;
        let copy = folder.join(FILE_NAME);
        original.query(|it| it.execute("VACUUM INTO ?1", [copy.to_string_lossy()]))?;
        Self::open(folder)
    }

    fn examined(path: &Path, flags: OpenFlags, migrations: &[&str]) -> Result<Self, Error> {
        let connection =
            Connection::open_with_flags(path, flags).map_err(|it| Error::of(path, it))?;
        let store = Self {
            connection,
            path: path.into(),
        };
        let (application, version, tables): (i32, i64, i64) = store.query(|it| {
            it.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
            it.busy_timeout(PATIENCE)?;
            let header = "SELECT *, (SELECT count(*) FROM sqlite_schema) \
                FROM pragma_application_id, pragma_user_version";
            it.query_row(header, [], |row| row.try_into())
        })?;
        let (path, version) = (path.to_owned(), version as usize);
        if application != APPLICATION_ID && (application, version, tables) != (0, 0, 0) {
            let cause = "it is some other program's database".into();
            return Err(Error::Damaged { path, cause });
        }
        if version > migrations.len() {
            return Err(Error::Newer { path, version });
        }
        let health: String =
            store.query(|it| it.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)))?;
        match health.lines().next_back().filter(|it| *it != "ok") {
            Some(cause) => Err(Error::Damaged {
                path,
                cause: cause.into(),
            }),
            None => Ok(store),
        }
    }
}

/// Gives the folder, as something to lock. SQLite gives its journals the mode of the file.
fn prepare(folder: &Path) -> std::io::Result<File> {
    DirBuilder::new()
        .recursive(true)
        .mode(0o700)
        .create(folder)?;
    let handle = File::open(folder)?;
    if handle.metadata()?.permissions().mode() & 0o077 != 0 {
        handle.set_permissions(Permissions::from_mode(0o700))?;
    }
    // Closing a file that is there already would drop this process's locks on it.
    let create = |name| {
        OpenOptions::new()
            .write(true)
            .create_new(true)
            .mode(0o600)
            .open(folder.join(name))
    };
    match create(FILE_NAME) {
        Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => Err(error),
        Err(_) => Ok(handle),
        // The home folder may itself be a work tree.
        Ok(_) => {
            let _ = create(".gitignore").and_then(|mut it| it.write_all(b"*\n"));
            Ok(handle)
        }
    }
}

fn version(connection: &Connection) -> rusqlite::Result<usize> {
    let version = connection.pragma_query_value(None, "user_version", |it| it.get::<_, u32>(0));
    version.map(|it| it as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_migration_happens_whole_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        assert!(
            Store::open(folder.path())
                .unwrap()
                .is_first_notice("kept")
                .unwrap()
        );
        let with = |next: &str| Store::open_at(folder.path(), &[&MIGRATIONS[..], &[next]].concat());
        assert!(with("DELETE FROM notices; SELECT nonsense FROM pairs").is_err());
        assert!(
            !Store::open(folder.path())
                .unwrap()
                .is_first_notice("kept")
                .unwrap()
        );

        for _ in 0..2 {
            let mut later = with("ALTER TABLE notices ADD COLUMN day TEXT").unwrap();
            assert!(!later.is_first_notice("kept").unwrap());
        }
        assert!(matches!(
            Store::open(folder.path()),
            Err(Error::Newer { .. })
        ));
    }
}
