//! Downloads a dataset's files from Hugging Face, or from the server that `HF_ENDPOINT` names.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use reqwest::Url;
use reqwest::blocking::{Client, Response};
use serde::Deserialize;
use serde_json::Value;

use crate::output::tell;

const ENDPOINT: &str = "https://huggingface.co";
const SHORT_NAMES: [(&str, &str); 1] = [("OpInstruct-HSx", "Trevor0501/OpInstruct-HSx")];
/// For each piece of a reply, and not for a whole file.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Dataset {
    pub revision: String,
    pub licence: Option<String>,
    /// Each file's name, and where it was put.
    pub files: Vec<(String, PathBuf)>,
}

#[derive(Deserialize)]
struct Description {
    sha: String,
    siblings: Vec<Sibling>,
    #[serde(default, rename = "cardData")]
    card: Value,
}

#[derive(Deserialize)]
struct Sibling {
    rfilename: String,
}

/// A mistyped path should not be sent anywhere, so a name that could be one needs `hf:` before it.
pub fn name(source: &str) -> Option<&str> {
    let mut known = SHORT_NAMES
        .iter()
        .filter(|it| [it.0, it.1].contains(&source));
    known.next().map(|it| it.1).or(source.strip_prefix("hf:"))
}

pub fn download(name: &str, folder: &Path) -> anyhow::Result<Dataset> {
    let endpoint = std::env::var("HF_ENDPOINT").unwrap_or(ENDPOINT.into());
    let (endpoint, client) = (
        Url::parse(&endpoint).context("HF_ENDPOINT is no URL")?,
        Client::builder().timeout(PATIENCE).build()?,
    );
    let get = |path: &str| -> anyhow::Result<Response> {
        let mut url = endpoint.clone();
        (url.path_segments_mut()
            .map_err(|()| anyhow!("HF_ENDPOINT is no URL of a server"))?)
        .pop_if_empty()
        .extend(path.split('/'));
        let request = std::env::var("HF_TOKEN")
            .into_iter()
            .fold(client.get(url), |it, token| it.bearer_auth(token));
        Ok(request.send()?.error_for_status()?)
    };
    let described =
        get(&format!("api/datasets/{name}")).and_then(|it| Ok(it.json::<Description>()?));
    let Description {
        sha,
        siblings,
        card,
    } = described.with_context(|| format!("cannot get the dataset {name}"))?;
    let having = |end: &str| {
        Vec::from_iter(
            siblings
                .iter()
                .map(|it| &it.rfilename)
                .filter(|it| it.ends_with(end)),
        )
    };
    // Many datasets have the same rows in both forms.
    let wanted = Some(having(".parquet"))
        .filter(|it| !it.is_empty())
        .unwrap_or_else(|| having(".jsonl"));
    ensure!(
        !wanted.is_empty(),
        "the dataset {name} has no .parquet or .jsonl file"
    );
    let mut files = vec![];
    for (number, file) in wanted.into_iter().enumerate() {
        tell(&format!("downloading {file}"));
        let path = folder.join(number.to_string());
        let copied = get(&format!("datasets/{name}/resolve/{sha}/{file}"))
            .and_then(|mut it| Ok(it.copy_to(&mut File::create(&path)?)?));
        copied.with_context(|| format!("cannot download {file}"))?;
        files.push((file.clone(), path));
    }
    let licence = &card["license"];
    Ok(Dataset {
        licence: licence.as_str().or(licence[0].as_str()).map(str::to_owned),
        revision: sha,
        files,
    })
}
