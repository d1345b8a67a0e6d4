//! What the user can do about a verdict.

use samewise_check::{Obstacle, Verdict, may_be_supplied};
use samewise_edit::{self as edit, Edit, Function};
use serde_json::json;
use tower_lsp_server::ls_types::*;

use super::subject::Subject;
use crate::lsp::commands;
use crate::output::wording::Disagreement;

const MOST_CONDITIONS: usize = 3;

/// `diagnostics` are those of ours that the editor asked about. `may_search_longer` is false at the limit.
pub fn of(
    subject: &Subject,
    diagnostics: &[Diagnostic],
    may_search_longer: bool,
    version: Option<i32>,
) -> Vec<CodeAction> {
    let own = diagnostics
        .iter()
        .filter(|it| Some(it.range) == subject.entry.range);
    let mut offer = Offer {
        subject,
        diagnostics: own.cloned().collect(),
        version,
        actions: vec![],
    };
    subject.with_function(|function| offer.all(function, may_search_longer));
    offer.actions
}

struct Offer<'a> {
    subject: &'a Subject,
    diagnostics: Vec<Diagnostic>,
    /// The document's, if the editor can hold an edit to it.
    version: Option<i32>,
    actions: Vec<CodeAction>,
}

impl Offer<'_> {
    fn all(&mut self, function: &Function, may_search_longer: bool) {
        let Subject { checked, entry, .. } = self.subject;
        let (name, verdict) = (&entry.function, &checked.verdict);
        let is_proved = matches!(verdict, Verdict::Proved(_));
        let is_since_accepted = entry.answer.as_ref().is_some_and(|it| it.old.is_accepted);
        if !checked.accepted && (!is_proved || is_since_accepted) {
            self.command(
                format!("Accept this change to {name}"),
                commands::ACCEPT,
                &[&checked.id],
            );
        }
        if checked.edited {
            self.edit(
                "restore",
                format!("Restore the old version of {name}"),
                function.restore(),
            );
        }
        if let Verdict::Differs(_) = verdict
            && checked.outline.arity > 0
        {
            self.command("Show the next counterexample".into(), commands::NEXT, &[]);
        }
        if let Some(example) = self.subject.example() {
            self.edit(
                "doctest",
                "Add the counterexample as a doctest".into(),
                edit::doctest(function, example).map(|it| vec![it]),
            );
            if checked.outline.exported
                && self.subject.path.is_some()
                && function.new.module_name() != "Main"
            {
                self.command(
                    "Add the counterexample as an hspec test".into(),
                    commands::ADD_TEST,
                    &["hspec"],
                );
                self.command(
                    "Add the counterexample as a tasty test".into(),
                    commands::ADD_TEST,
                    &["tasty"],
                );
            }
        }
        if !matches!(verdict, Verdict::Unchecked(_))
            && !checked.accepted
            && !checked.outline.has_refinement
        {
            let property = edit::property(function, checked.outline.arity, &checked.assumes);
            self.edit(
                "property",
                format!("Write a QuickCheck property: old {name} against new"),
                property,
            );
        }
        let ran_in_vain = matches!(
            verdict,
            Verdict::Unchecked(
                Obstacle::NotReached { .. } | Obstacle::AlwaysFails { .. } | Obstacle::NeverAnswers
            )
        );
        let was_run = ran_in_vain || !matches!(verdict, Verdict::Unchecked(_));
        if was_run && !is_proved && !checked.accepted && checked.outline.arity > 0 {
            self.assumptions(function);
        }
        let is_open = match verdict {
            Verdict::Differs(found) => found.extreme,
            Verdict::Tested(_) | Verdict::Hangs(_) => true,
            Verdict::Unchecked(obstacle) => {
                ran_in_vain
                    || obstacle.allows_proof()
                    || matches!(obstacle, Obstacle::NothingAssumed)
            }
            Verdict::Proved(_) => false,
        };
        if is_open && may_search_longer && !checked.accepted {
            self.command(
                format!("Search longer for {name}"),
                commands::SEARCH_LONGER,
                &[],
            );
        }
        let proof = match verdict {
            _ if is_since_accepted => None,
            _ if checked.proof_path.is_some() => Some("Open the supplied proof of"),
            Verdict::Proved(_) => Some("Write a Liquid Haskell certificate for"),
            _ => may_be_supplied(checked).then_some("Start a Liquid Haskell proof for"),
        };
        if let Some(title) = proof {
            self.command(format!("{title} {name}"), commands::WRITE_PROOF, &[]);
        }
    }

    fn assumptions(&mut self, function: &Function) {
        let call = Disagreement::of(&self.subject.checked.verdict).map(|it| it.call);
        let conditions = call.map_or(vec![], |it| edit::conditions_excluding(function, it));
        let line = |condition| edit::assume(function, condition).map(|it| vec![it]);
        for condition in conditions.iter().take(MOST_CONDITIONS) {
            self.edit(
                "assume",
                format!("Add `assume {condition}`"),
                line(condition),
            );
        }
        if conditions.is_empty() {
            self.edit("assume", "Add an `assume` to fill in".into(), line("True"));
        }
    }

    fn command(&mut self, title: String, command: &str, more: &[&str]) {
        let Subject { uri, entry, .. } = self.subject;
        let arguments = [json!(uri), json!(entry.function)]
            .into_iter()
            .chain(more.iter().map(|it| json!(it)));
        let command = Some(Command::new(
            title.clone(),
            command.into(),
            Some(arguments.collect()),
        ));
        self.add(CodeAction {
            title,
            command,
            ..CodeAction::default()
        });
    }

    fn edit(&mut self, name: &str, title: String, edits: Option<Vec<Edit>>) {
        let Some(edits) = edits else { return };
        let Subject { uri, text, .. } = self.subject;
        let edits = edits.into_iter().map(|it| text.edit(it));
        let edit = Some(match self.version {
            None => WorkspaceEdit::new([(uri.clone(), edits.collect())].into()),
            version => WorkspaceEdit {
                document_changes: Some(DocumentChanges::Edits(vec![TextDocumentEdit {
                    text_document: OptionalVersionedTextDocumentIdentifier {
                        uri: uri.clone(),
                        version,
                    },
                    edits: edits.map(OneOf::Left).collect(),
                }])),
                ..WorkspaceEdit::default()
            },
        });
        self.add(CodeAction {
            title,
            edit,
            data: Some(json!({"edit": name})),
            ..CodeAction::default()
        });
    }

    /// Only a difference is something to fix.
    fn add(&mut self, action: CodeAction) {
        let checked = &self.subject.checked;
        let is_fix = Disagreement::of(&checked.verdict).is_some() && !checked.accepted;
        self.actions.push(CodeAction {
            kind: Some(if is_fix {
                CodeActionKind::QUICKFIX
            } else {
                CodeActionKind::REFACTOR
            }),
            diagnostics: Some(self.diagnostics.clone()).filter(|it| !it.is_empty()),
            ..action
        });
    }
}
