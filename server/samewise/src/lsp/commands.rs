//! `workspace/executeCommand`. Arguments are plain strings, so that a user can type them. A command
//! returns at once, and what it leads to arrives as results and messages.

use anyhow::{Context, bail};
use samewise_check::Verdict;
use samewise_edit::Framework;
use tokio::task::spawn_blocking;
use tower_lsp_server::Client;
use tower_lsp_server::ls_types::{MessageActionItem, MessageType, ShowDocumentParams, Uri};

use super::document::{Document, path_of};
use super::documents::{Documents, SharedDocuments};
use super::features::subject::Subject;
use super::features::{labels, suite};
use super::jobs::Job;
use super::workspace::{self, Workspace};

pub const SHOW: &str = "samewise.show";
pub const ACCEPT: &str = "samewise.accept";
pub const SEARCH_LONGER: &str = "samewise.searchLonger";
pub const NEXT: &str = "samewise.nextCounterexample";
pub const ADD_TEST: &str = "samewise.addTest";
pub const WRITE_PROOF: &str = "samewise.writeProof";
const SET_BASELINE: &str = "samewise.setBaseline";
const COMPARE: &str = "samewise.compare";
const CHECK_WORKSPACE: &str = "samewise.checkWorkspace";
const CANCEL: &str = "samewise.cancel";
pub const ALL: [&str; 10] = [
    SHOW,
    ACCEPT,
    SEARCH_LONGER,
    NEXT,
    ADD_TEST,
    WRITE_PROOF,
    SET_BASELINE,
    COMPARE,
    CHECK_WORKSPACE,
    CANCEL,
];

/// At the default budget, the last search takes five minutes.
pub const MOST_LENGTHENINGS: u32 = 3;
/// A message has room for few buttons.
const MOST_BUTTONS: usize = 4;

pub fn run(
    command: &str,
    arguments: &[&str],
    shared: &SharedDocuments,
    client: &Client,
) -> anyhow::Result<()> {
    let mut documents = shared.lock();
    match (command, arguments) {
        (SHOW, [uri, function @ ..]) => documents.tell(
            MessageType::INFO,
            &describe(&documents, uri, function.first())?,
        ),
        (ACCEPT, [uri, function, change @ ..]) => {
            let Subject {
                uri,
                entry,
                checked,
                ..
            } = subject(&documents, uri, function)?;
            if change.first().is_some_and(|it| *it != checked.id) {
                bail!("`{function}` has changed again since, so nothing was accepted");
            }
            let document = documents.all[&uri].id;
            documents.submit(Job::Accept { document, entry });
        }
        (SEARCH_LONGER, [uri, function]) => {
            let uri = subject(&documents, uri, function)?.uri;
            documents.wish(&uri, function, |it| {
                it.lengthenings = MOST_LENGTHENINGS.min(it.lengthenings + 1)
            });
        }
        (NEXT, [uri, function]) => {
            let Subject { uri, checked, .. } = subject(&documents, uri, function)?;
            let Verdict::Differs(found) = checked.verdict else {
                bail!("`{function}` has no counterexample");
            };
            documents.wish(&uri, function, |it| it.seen_calls.push(found.call));
        }
        (ADD_TEST, [uri, function, name @ ("hspec" | "tasty")]) => {
            let framework = if *name == "hspec" {
                Framework::Hspec
            } else {
                Framework::Tasty
            };
            let adding = add_test(
                subject(&documents, uri, function)?,
                framework,
                shared.clone(),
                client.clone(),
            );
            in_background(adding, shared.clone());
        }
        (WRITE_PROOF, [uri, function]) => {
            let document = documents.all[&subject(&documents, uri, function)?.uri].id;
            let function = function.to_string();
            documents.submit(Job::WriteProof { document, function });
        }
        (SET_BASELINE, []) => in_background(
            ask_for_baseline(shared.clone(), client.clone()),
            shared.clone(),
        ),
        (SET_BASELINE, [baseline, uri @ ..]) => {
            let paths = match uri.first() {
                Some(uri) => Vec::from_iter(path_of(&parse(uri)?)),
                None => Workspace::of(&documents).paths(),
            };
            documents.submit(Job::ChooseBaseline {
                baseline: baseline.trim().into(),
                paths,
            });
        }
        (COMPARE, [first, second]) => {
            documents.submit(Job::Compare([first, second].map(|it| it.to_string())))
        }
        (CHECK_WORKSPACE, _) => documents.submit(Job::CheckWorkspace),
        (CANCEL, _) => documents.abandon(),
        (COMPARE, _) => bail!("{COMPARE} takes the names of two functions"),
        (ADD_TEST, _) => {
            bail!("{ADD_TEST} takes a document's URI, a function, and `hspec` or `tasty`")
        }
        _ if ALL.contains(&command) => bail!("{command} takes a document's URI and a function"),
        _ => bail!("there is no command {command}"),
    }
    Ok(())
}

fn parse(uri: &str) -> anyhow::Result<Uri> {
    uri.parse()
        .ok()
        .with_context(|| format!("{uri} is not a URI"))
}

fn document<'a>(documents: &'a Documents, uri: &str) -> anyhow::Result<(&'a Uri, &'a Document)> {
    documents
        .find(&parse(uri)?)
        .with_context(|| format!("{uri} is not being checked"))
}

pub fn subject(documents: &Documents, uri: &str, function: &str) -> anyhow::Result<Subject> {
    let (uri, document) = document(documents, uri)?;
    let entry = document
        .results
        .entry(function)
        .with_context(|| format!("`{function}` has not changed"))?;
    Subject::of(uri, document, entry).with_context(|| format!("`{function}` has no verdict yet"))
}

/// With no function, it is the file's problem.
fn describe(documents: &Documents, uri: &str, function: Option<&&str>) -> anyhow::Result<String> {
    let (_, document) = document(documents, uri)?;
    let results = &document.results;
    let Some(entry) = function.and_then(|it| results.entry(it)) else {
        return results.problem.clone().context("there is nothing to show");
    };
    let evidence = labels::hint(entry).map(|it| format!(" {it}."));
    Ok(format!(
        "`{}`: {}.{}",
        entry.function,
        labels::title(entry, results.state),
        evidence.unwrap_or_default()
    ))
}

/// A handler that waited for the editor's reply could keep the server from ending.
fn in_background(
    work: impl Future<Output = anyhow::Result<()>> + Send + 'static,
    documents: SharedDocuments,
) {
    tokio::spawn(async move {
        if let Err(error) = work.await {
            documents
                .lock()
                .tell(MessageType::ERROR, &format!("{error:#}"));
        }
    });
}

async fn add_test(
    subject: Subject,
    framework: Framework,
    documents: SharedDocuments,
    client: Client,
) -> anyhow::Result<()> {
    let (workspace, abilities) = {
        let documents = documents.lock();
        (Workspace::of(&documents), documents.abilities)
    };
    let addition = spawn_blocking(move || {
        suite::add_test(&subject, framework, &workspace, abilities.encoding)
    })
    .await??;
    let (path, is_new) = (addition.path.clone(), addition.is_new);
    let selection = addition.edits.last().map(|it| it.range);
    let uri = Uri::from_file_path(&path).context("the suite's path is not absolute")?;
    let uri = documents
        .lock()
        .find(&uri)
        .map_or(uri.clone(), |it| it.0.clone());
    let reply = client.apply_edit(addition.into_edit(uri.clone())).await?;
    if !reply.applied {
        bail!(
            "the editor did not change {}. {}",
            path.display(),
            reply.failure_reason.unwrap_or_default()
        );
    }
    if is_new {
        let advice = format!(
            "started {}. Add it to a test suite, unless that discovers its modules.",
            path.display()
        );
        documents.lock().tell(MessageType::INFO, &advice);
    }
    if abilities.shows_documents {
        client
            .show_document(ShowDocumentParams {
                uri,
                external: None,
                take_focus: Some(true),
                selection,
            })
            .await?;
    }
    Ok(())
}

async fn ask_for_baseline(documents: SharedDocuments, client: Client) -> anyhow::Result<()> {
    let paths = Workspace::of(&documents.lock()).paths();
    let first = paths.first().cloned();
    let choices = spawn_blocking(move || workspace::baselines(first.as_deref())).await?;
    let buttons = choices
        .iter()
        .take(MOST_BUTTONS)
        .map(|it| MessageActionItem {
            title: it.label.clone(),
            properties: Default::default(),
        });
    let question = "samewise: what should edits be compared with?";
    let reply = client
        .show_message_request(MessageType::INFO, question, Some(buttons.collect()))
        .await?;
    if let Some(chosen) = choices
        .into_iter()
        .find(|it| reply.as_ref().is_some_and(|reply| reply.title == it.label))
    {
        documents.lock().submit(Job::ChooseBaseline {
            baseline: chosen.baseline,
            paths,
        });
    }
    Ok(())
}
