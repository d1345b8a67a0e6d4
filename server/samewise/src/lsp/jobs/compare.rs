//! Asks whether two functions of the workspace do the same.

use anyhow::{Context, anyhow, ensure};
use samewise_check::{Cancel, Change, Checked, EITHER, Note, Obstacle, Request, Scope, Verdict};
use samewise_source::{Files, Tree};
use samewise_syntax::prefix_form;
use tower_lsp_server::ls_types::MessageType;

use crate::lsp::checking::twice;
use crate::lsp::features::labels;
use crate::lsp::outbox::Outgoing;
use crate::lsp::worker::Worker;
use crate::lsp::workspace::Workspace;
use crate::output::wording::{self, Disagreement, Failure};

pub fn run(worker: &mut Worker, names: &[String; 2], cancel: &Cancel) -> anyhow::Result<()> {
    let documents = worker.documents.clone();
    let workspace = Workspace::of(&documents.lock());
    let label = format!("{} and {}", names[0], names[1]);
    documents
        .lock()
        .send(Outgoing::Activity(Some(format!("comparing {label}"))));
    let [first, second] = [workspace.find(&names[0])?, workspace.find(&names[1])?];
    let mut load = |path| -> anyhow::Result<_> {
        let (folder, name) = worker.folders.around(path);
        let root = folder.find_project(&name);
        let (workplace, layout) = folder.layout(&root, &workspace.buffers, cancel)?;
        let file = folder
            .disk
            .read(&name)
            .with_context(|| format!("cannot read {}", name.display()))?;
        Ok((
            Tree::new(&layout).version(&file, &mut folder.disk),
            workplace,
            folder.settings(&|_| {}).0,
        ))
    };
    let ((old, other_workplace, _), (new, workplace, config)) =
        (load(&first.path)?, load(&second.path)?);
    ensure!(
        workplace.setup.environment == other_workplace.setup.environment,
        "{label} are in projects with different packages, so they cannot be compared."
    );
    let request = Request {
        scope: Scope::Two {
            old: first.name.clone(),
            new: second.name.clone(),
        },
        ..Request::new(old, new, workplace, config.budget)
    };
    let report =
        twice(&mut worker.checker, &request, cancel, &mut |_| {}).map_err(
            |error| match Failure::of(&error) {
                Some(failure) => anyhow!("cannot compare {label}: {}", failure.reason()),
                None => error.into(),
            },
        )?;
    let Some(Change::Checked(checked)) = report.findings.first().map(|it| &it.change) else {
        unreachable!("functions that are asked for get a verdict");
    };
    let shown = match first.name == second.name {
        true => [first.qualified, second.qualified],
        false => [first.name, second.name],
    };
    let (kind, message) = describe(checked, shown.map(|it| prefix_form(&it)));
    documents.lock().tell(kind, &message);
    Ok(())
}

fn describe(checked: &Checked, [first, second]: [String; 2]) -> (MessageType, String) {
    let both = format!("`{first}` and `{second}`");
    let (kind, mut message) = match (&checked.verdict, Disagreement::of(&checked.verdict)) {
        (_, Some(Disagreement { call, old, new })) => {
            let [one, other] = [&first, &second].map(|it| call.replace(EITHER, it));
            (
                MessageType::WARNING,
                format!("{both} differ: `{one}` gives {old}, but `{other}` gives {new}."),
            )
        }
        (Verdict::Proved(_), _) => (
            MessageType::INFO,
            format!("{both} are the same: {}.", labels::verdict(checked)),
        ),
        (Verdict::Tested(_), _) => {
            let message = format!(
                "{both} were {} with no difference, but {}.",
                labels::verdict(checked),
                wording::no_proof(checked)
            );
            (MessageType::INFO, message)
        }
        (Verdict::Unchecked(obstacle), _) => {
            let cause = match obstacle {
                Obstacle::TypesDiffer { old, new } => format!("`{old}` does not match `{new}`"),
                other => other
                    .to_string()
                    .replace("the changed code", "where they part"),
            };
            (
                MessageType::WARNING,
                format!(
                    "cannot tell whether {both} differ: {}.",
                    cause.replace(EITHER, &first)
                ),
            )
        }
        (Verdict::Differs(_) | Verdict::Hangs(_), None) => unreachable!("each has a disagreement"),
    };
    let laws = match &checked.verdict {
        Verdict::Proved(proof) => &proof.assumes[..],
        _ => &[],
    };
    if !laws.is_empty() || !checked.assumes.is_empty() {
        message += &format!(
            " Assumed: {}.",
            [laws, &checked.assumes].concat().join("; ")
        );
    }
    for note in checked.notes.iter().filter(|_| kind == MessageType::INFO) {
        match note {
            Note::Type { old, new } => {
                message += &format!(" That is only where `{old}` and `{new}` both apply.")
            }
            Note::Laziness(_) => message += " They differ on partial or infinite values.",
            _ => {}
        }
    }
    if matches!(&checked.verdict, Verdict::Differs(it) if it.extreme) {
        message += &format!(" {}", wording::EXTREME);
    }
    (kind, message)
}
