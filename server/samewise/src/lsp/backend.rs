//! The protocol's handlers. None of them awaits, so none can be overtaken by a later one.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use tower_lsp_server::ls_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    DidSaveTextDocumentParams, InitializeParams, InitializeResult, InitializedParams, MessageType,
    ServerCapabilities, ServerInfo, TextDocumentItem, TextDocumentSyncKind,
    TextDocumentSyncOptions,
};
use tower_lsp_server::{LanguageServer, jsonrpc};

use super::documents::SharedDocuments;
use super::text::{Encoding, Text};
use crate::project::files;

const DEFAULT_DEBOUNCE: Duration = Duration::from_millis(150);
const LONGEST_DEBOUNCE_MS: f64 = 60_000.0;

pub struct Backend {
    documents: SharedDocuments,
    settings: OnceLock<Settings>,
    was_shut_down: Arc<AtomicBool>,
}

struct Settings {
    encoding: Encoding,
    debounce: Duration,
}

impl Backend {
    pub fn new(documents: SharedDocuments, was_shut_down: Arc<AtomicBool>) -> Self {
        Self {
            documents,
            settings: OnceLock::new(),
            was_shut_down,
        }
    }

    fn settings(&self) -> &Settings {
        self.settings
            .get()
            .expect("no handler runs before initialize")
    }

    fn debounce(&self, params: &InitializeParams) -> Duration {
        let options = params.initialization_options.as_ref();
        let given = options
            .map(|options| &options["debounceMs"])
            .filter(|value| !value.is_null());
        let Some(given) = given else {
            return DEFAULT_DEBOUNCE;
        };
        match given.as_f64() {
            Some(ms) if (0.0..=LONGEST_DEBOUNCE_MS).contains(&ms) => {
                Duration::from_secs_f64(ms / 1000.0)
            }
            _ => {
                let complaint = format!(
                    "debounceMs must be a number from 0 to {LONGEST_DEBOUNCE_MS}, not {given}"
                );
                self.documents
                    .lock()
                    .show_once(MessageType::WARNING, &complaint);
                DEFAULT_DEBOUNCE
            }
        }
    }
}

impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> jsonrpc::Result<InitializeResult> {
        let general = params.capabilities.general.as_ref();
        let offered = general.and_then(|general| general.position_encodings.as_deref());
        let settings = self.settings.get_or_init(|| Settings {
            encoding: Encoding::choose(offered.unwrap_or_default()),
            debounce: self.debounce(&params),
        });
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::INCREMENTAL),
            save: Some(true.into()),
            ..Default::default()
        };
        Ok(InitializeResult {
            capabilities: ServerCapabilities {
                position_encoding: Some(settings.encoding.kind()),
                text_document_sync: Some(sync.into()),
                ..Default::default()
            },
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

    async fn shutdown(&self) -> jsonrpc::Result<()> {
        self.was_shut_down.store(true, Ordering::Relaxed);
        self.documents.lock().stop();
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem {
            uri,
            language_id,
            version,
            text,
        } = params.text_document;
        let is_file = uri.scheme().as_str().eq_ignore_ascii_case("file");
        let path: Option<PathBuf> = uri
            .to_file_path()
            .filter(|_| is_file)
            .map(|path| files::resolve(&path));
        // Editors that serve all of a Haskell project alike also send its .cabal files.
        if language_id.contains("haskell")
            || path.as_deref().is_some_and(samewise_source::is_haskell)
        {
            let text = Text::new(&text, self.settings().encoding);
            self.documents.lock().open(uri, path, version, text);
        }
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let document = params.text_document;
        let due = Instant::now() + self.settings().debounce;
        self.documents.lock().edit(
            &document.uri,
            document.version,
            &params.content_changes,
            due,
        );
    }

    async fn did_save(&self, _: DidSaveTextDocumentParams) {
        self.documents.lock().save();
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.documents.lock().close(&params.text_document.uri);
    }
}
