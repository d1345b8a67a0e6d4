//! The user's folders for samewise. `SAMEWISE_HOME` moves both.

use std::path::PathBuf;

use etcetera::BaseStrategy;
use etcetera::base_strategy::Xdg;

use crate::Error;

pub fn cache_folder() -> Result<PathBuf, Error> {
    folder("cache", |it| it.cache_dir().join("samewise"))
}

/// Unlike the cache, it holds what cannot be made again.
pub fn store_folder() -> Result<PathBuf, Error> {
    folder("store", |it| it.data_dir().join("samewise/store"))
}

fn folder(name: &str, usual: fn(Xdg) -> PathBuf) -> Result<PathBuf, Error> {
    let folder = match std::env::var_os("SAMEWISE_HOME").filter(|home| !home.is_empty()) {
        Some(home) => PathBuf::from(home).join(name),
        None => usual(
            Xdg::new()
                .map_err(|_| Error::Setup("there is no home folder. Set SAMEWISE_HOME.".into()))?,
        ),
    };
    Ok(std::path::absolute(folder)?)
}
