//! What the editor can do, and what it is told that the server can.

use tower_lsp_server::ls_types::*;

use super::commands;
use super::text::Encoding;

#[derive(Debug, Clone, Copy, Default)]
pub struct Abilities {
    pub encoding: Encoding,
    /// It asks for diagnostics, and can be told when to. Pushing them too would show each twice.
    pub pulls_diagnostics: bool,
    pub refreshes_lenses: bool,
    pub refreshes_hints: bool,
    pub shows_progress: bool,
    pub shows_documents: bool,
    /// It can refuse an edit that was made for an earlier version of a document.
    pub checks_versions: bool,
    pub gives_settings: bool,
    pub wants_results: bool,
}

impl Abilities {
    pub fn of(client: &ClientCapabilities) -> Self {
        let offered = client
            .general
            .as_ref()
            .and_then(|it| it.position_encodings.as_deref());
        let all = serde_json::to_value(client).unwrap_or_default();
        let has = |pointer| {
            all.pointer(pointer)
                .is_some_and(|it| *it == true || it.is_object())
        };
        Self {
            encoding: Encoding::choose(offered.unwrap_or_default()),
            pulls_diagnostics: has("/textDocument/diagnostic")
                && has("/workspace/diagnostics/refreshSupport"),
            refreshes_lenses: has("/workspace/codeLens/refreshSupport"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            shows_progress: has("/window/workDoneProgress"),
            shows_documents: has("/window/showDocument/support"),
            checks_versions: has("/workspace/workspaceEdit/documentChanges"),
            gives_settings: has("/workspace/configuration"),
            wants_results: has("/experimental/samewiseResults"),
        }
    }

    pub fn offer(self) -> ServerCapabilities {
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::INCREMENTAL),
            save: Some(true.into()),
            ..Default::default()
        };
        let pulled = DiagnosticOptions {
            identifier: Some("samewise".into()),
            inter_file_dependencies: true,
            ..Default::default()
        };
        let actions = CodeActionOptions {
            code_action_kinds: Some(vec![CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR]),
            ..Default::default()
        };
        ServerCapabilities {
            position_encoding: Some(self.encoding.kind()),
            text_document_sync: Some(sync.into()),
            hover_provider: Some(true.into()),
            code_lens_provider: Some(CodeLensOptions {
                resolve_provider: None,
            }),
            inlay_hint_provider: Some(OneOf::Left(true)),
            code_action_provider: Some(actions.into()),
            execute_command_provider: Some(ExecuteCommandOptions {
                commands: commands::ALL.map(str::to_owned).into(),
                ..Default::default()
            }),
            diagnostic_provider: self
                .pulls_diagnostics
                .then_some(DiagnosticServerCapabilities::Options(pulled)),
            workspace: Some(WorkspaceServerCapabilities {
                workspace_folders: Some(WorkspaceFoldersServerCapabilities {
                    supported: Some(true),
                    change_notifications: Some(OneOf::Left(true)),
                }),
                file_operations: None,
            }),
            ..Default::default()
        }
    }
}
