//! The protocol's handlers. Those that change anything never wait, so none can be overtaken.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Deserialize;
use serde_json::Value;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;
use tower_lsp_server::{Client, LanguageServer};

use super::capabilities::Abilities;
use super::commands::{self, MOST_LENGTHENINGS};
use super::document::{Document, path_of};
use super::documents::SharedDocuments;
use super::features::subject::{Subject, Versions};
use super::features::{actions, hover, inline};
use super::harvester::Errand;
use super::outbox::Outgoing;
use super::text::Text;
use super::worker::Event;
use super::workspace::{self, Choice, Function, Workspace};

/// A selection of the whole file would otherwise bury the menu.
const MOST_FUNCTIONS_WITH_ACTIONS: usize = 3;

pub struct Backend {
    client: Client,
    documents: SharedDocuments,
    was_shut_down: Arc<AtomicBool>,
}

#[derive(Deserialize)]
pub struct VersionsParams {
    uri: String,
    function: String,
}

#[derive(Deserialize)]
pub struct InWorkspace {
    uri: Option<Uri>,
}

impl Backend {
    pub fn new(client: Client, documents: SharedDocuments, was_shut_down: Arc<AtomicBool>) -> Self {
        Self {
            client,
            documents,
            was_shut_down,
        }
    }

    pub async fn cancel_work(&self, _: WorkDoneProgressCancelParams) {
        self.documents.lock().abandon();
    }

    pub async fn versions(&self, params: VersionsParams) -> Result<Versions> {
        let subject = commands::subject(&self.documents.lock(), &params.uri, &params.function)
            .map_err(refusal)?;
        off_thread(move || subject.versions()).await
    }

    pub async fn baselines(&self, params: InWorkspace) -> Result<Vec<Choice>> {
        let first = Workspace::of(&self.documents.lock())
            .paths()
            .into_iter()
            .next();
        let path = params.uri.as_ref().map_or(first, path_of);
        off_thread(move || workspace::baselines(path.as_deref())).await
    }

    pub async fn functions(&self, params: InWorkspace) -> Result<Vec<Function>> {
        let (workspace, first) = (
            Workspace::of(&self.documents.lock()),
            params.uri.as_ref().and_then(path_of),
        );
        let mut functions = off_thread(move || workspace.functions("")).await?;
        functions.sort_by_key(|it| Some(&it.path) != first.as_ref());
        Ok(functions)
    }

    fn read<T>(&self, uri: &Uri, read: impl FnOnce(&Document) -> T) -> Option<T> {
        self.documents.lock().all.get(uri).map(read)
    }
}

fn configure(documents: &SharedDocuments, given: &Value) {
    let mut documents = documents.lock();
    let before = documents.settings.clone();
    for complaint in documents.settings.update(given) {
        documents.show_once(MessageType::WARNING, &complaint);
    }
    if documents.settings != before {
        documents.interrupt(Event::Configured);
        documents.harvest(Errand::LookAtAll);
        documents
            .all
            .keys()
            .for_each(|it| documents.send(Outgoing::Changed(it.clone())));
    }
}

/// For work that parses or runs git, which hover and code lens must not wait behind.
async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work)
        .await
        .map_err(|_| Error::internal_error())
}

fn refusal(error: anyhow::Error) -> Error {
    Error::invalid_params(format!("{error:#}"))
}

impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let abilities = Abilities::of(&params.capabilities);
        // Some editors name their one folder only in the older way.
        #[expect(deprecated)]
        let roots = match params.workspace_folders {
            Some(folders) => Vec::from_iter(folders.into_iter().map(|it| it.uri)),
            None => Vec::from_iter(params.root_uri),
        };
        self.documents.lock().abilities = abilities;
        self.documents.lock().roots = roots.iter().filter_map(path_of).collect();
        configure(
            &self.documents,
            &params.initialization_options.unwrap_or_default(),
        );
        Ok(InitializeResult {
            capabilities: abilities.offer(),
            server_info: Some(ServerInfo {
                name: "samewise".into(),
                version: Some(env!("CARGO_PKG_VERSION").into()),
            }),
            ..Default::default()
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        if let Some(warning) = samewise_check::sandbox_warning() {
            self.documents
                .lock()
                .show_once(MessageType::WARNING, &warning);
        }
    }

    async fn shutdown(&self) -> Result<()> {
        self.was_shut_down.store(true, Ordering::Relaxed);
        self.documents.lock().stop();
        Ok(())
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        if !params.settings.is_null() {
            configure(&self.documents, &params.settings);
        } else if self.documents.lock().abilities.gives_settings {
            let (client, documents) = (self.client.clone(), self.documents.clone());
            tokio::spawn(async move {
                let section = ConfigurationItem {
                    scope_uri: None,
                    section: Some("samewise".into()),
                };
                let given = client
                    .configuration(vec![section])
                    .await
                    .unwrap_or_default();
                given.iter().for_each(|it| configure(&documents, it));
            });
        }
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let [added, removed] = [params.event.added, params.event.removed]
            .map(|it| Vec::from_iter(it.iter().filter_map(|it| path_of(&it.uri))));
        let mut documents = self.documents.lock();
        documents.roots.retain(|it| !removed.contains(it));
        documents.covered.retain(|it| !removed.contains(it));
        documents.roots.extend(added);
        let is_left = |it: &Document| {
            let is_under = |roots: &[_]| {
                it.path
                    .as_ref()
                    .is_some_and(|path| roots.iter().any(|it| path.starts_with(it)))
            };
            it.version.is_none() && is_under(&removed) && !is_under(&documents.roots)
        };
        let left = Vec::from_iter(
            documents
                .all
                .iter()
                .filter(|it| is_left(it.1))
                .map(|it| it.0.clone()),
        );
        left.iter().for_each(|it| documents.forget(it));
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem {
            uri,
            language_id,
            version,
            text,
        } = params.text_document;
        let path = path_of(&uri);
        // Editors that serve all of a Haskell project alike also send its .cabal files.
        if language_id.contains("haskell")
            || path.as_deref().is_some_and(samewise_source::is_haskell)
        {
            let mut documents = self.documents.lock();
            let text = Text::new(&text, documents.abilities.encoding);
            documents.open(uri, path, Some(version), text);
        }
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let document = params.text_document;
        self.documents
            .lock()
            .edit(&document.uri, document.version, &params.content_changes);
    }

    async fn did_save(&self, _: DidSaveTextDocumentParams) {
        self.documents.lock().notify(Event::Saved);
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.documents.lock().close(&params.text_document.uri);
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let at = params.text_document_position_params;
        Ok(self
            .read(&at.text_document.uri, |it| hover::at(it, at.position))
            .flatten())
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        let (uri, is_wanted) = (
            params.text_document.uri,
            self.documents.lock().settings.code_lens,
        );
        Ok(self.read(&uri, |it| {
            if is_wanted {
                inline::lenses(&uri, it)
            } else {
                vec![]
            }
        }))
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        let is_wanted = self.documents.lock().settings.inlay_hints;
        Ok(self.read(&params.text_document.uri, |it| {
            if is_wanted {
                inline::hints(it, params.range)
            } else {
                vec![]
            }
        }))
    }

    async fn diagnostic(
        &self,
        params: DocumentDiagnosticParams,
    ) -> Result<DocumentDiagnosticReportResult> {
        let uri = params.text_document.uri;
        let items = self
            .read(&uri, |it| it.diagnostics(&uri))
            .unwrap_or_default();
        let report = RelatedFullDocumentDiagnosticReport {
            related_documents: None,
            full_document_diagnostic_report: FullDocumentDiagnosticReport {
                result_id: None,
                items,
            },
        };
        Ok(DocumentDiagnosticReport::Full(report).into())
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let CodeActionParams {
            text_document: TextDocumentIdentifier { uri },
            range,
            mut context,
            ..
        } = params;
        context
            .diagnostics
            .retain(|it| it.source.as_deref() == Some("samewise"));
        let checks_versions = self.documents.lock().abilities.checks_versions;
        let version = self
            .read(&uri, |it| it.version)
            .flatten()
            .filter(|_| checks_versions);
        let subjects = self.read(&uri, |document| {
            let entries = document
                .results
                .entries
                .iter()
                .filter(|it| it.touches(range.start.line, range.end.line));
            let subjects = entries
                .filter_map(|it| Subject::of(&uri, document, it))
                .take(MOST_FUNCTIONS_WITH_ACTIONS);
            Vec::from_iter(subjects.map(|it| {
                let wish = document.wishes.get(&it.entry.function);
                (
                    wish.is_none_or(|it| it.lengthenings < MOST_LENGTHENINGS),
                    it,
                )
            }))
        });
        let Some(subjects) = subjects.filter(|it| !it.is_empty()) else {
            return Ok(Some(vec![]));
        };
        let is_wanted = move |action: &CodeAction| {
            context
                .only
                .as_ref()
                .is_none_or(|only| action.kind.as_ref().is_some_and(|it| only.contains(it)))
        };
        off_thread(move || {
            let all = subjects.iter().flat_map(|(may_search_longer, it)| {
                actions::of(it, &context.diagnostics, *may_search_longer, version)
            });
            Some(
                all.filter(is_wanted)
                    .map(CodeActionOrCommand::CodeAction)
                    .collect(),
            )
        })
        .await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        let arguments = params
            .arguments
            .iter()
            .map(Value::as_str)
            .collect::<Option<Vec<_>>>();
        let arguments =
            arguments.ok_or_else(|| Error::invalid_params("each argument must be a string"))?;
        commands::run(&params.command, &arguments, &self.documents, &self.client)
            .map_err(refusal)?;
        Ok(None)
    }
}
