//! A result in a few words, for beside the code.

use indicatif::HumanCount;
use samewise_check::{Checked, LiquidStanding, Method, Note, Verdict};

use crate::lsp::results::{Entry, State};
use crate::output::printable;
use crate::output::wording::{self, Disagreement};
use crate::tally::Standing;

const LONGEST_CALL: usize = 48;
const LONGEST_OUTCOME: usize = 28;
/// How much is kept of a long start that both outcomes share.
const CONTEXT: usize = 6;
const LONGEST_TITLE: usize = 110;

/// `proved by induction`, or `unchecked: IO is never run`.
pub fn verdict(checked: &Checked) -> String {
    match &checked.verdict {
        Verdict::Proved(proof) if proof.method == Method::Supplied => {
            "proved by a supplied proof".into()
        }
        Verdict::Proved(proof) => format!("proved by {}", proof.method.name()),
        Verdict::Tested(tests) => {
            let noun = if tests.inputs == 1 { "input" } else { "inputs" };
            format!("tested on {} {noun}", HumanCount(tests.inputs as u64))
        }
        Verdict::Unchecked(obstacle) => format!("unchecked: {obstacle}"),
        other => wording::verdict(other).into(),
    }
}

/// The verdict, with whatever should make the user read it differently.
pub fn title(entry: &Entry, state: State) -> String {
    let Some(answer) = &entry.answer else {
        return match state {
            State::Blocked => "not checked",
            State::Paused => "paused",
            State::Checking | State::Done | State::Closed => "checking…",
        }
        .into();
    };
    let standing = Standing::of(&answer.finding.change);
    let Some(checked) = entry.checked() else {
        return standing.word(1).into();
    };
    let mut parts = vec![match standing {
        Standing::Accepted | Standing::NoLongerHangs => standing.word(1).into(),
        _ => verdict(checked),
    }];
    let has_laws = matches!(&checked.verdict, Verdict::Proved(it) if !it.assumes.is_empty());
    let is_proved = matches!(checked.verdict, Verdict::Proved(_));
    let standing = checked.liquid.as_ref().map(|it| it.standing);
    let is_certified = is_proved && standing == Some(LiquidStanding::Accepted);
    let remarks = [
        (
            matches!(&checked.verdict, Verdict::Differs(it) if it.extreme),
            "on an extreme input",
        ),
        (has_laws || !checked.assumes.is_empty(), "with assumptions"),
        (is_certified, "checked by Liquid Haskell"),
        (
            checked.liquid.is_some() && !is_proved,
            "its supplied proof does not count",
        ),
        (!checked.unreached.is_empty(), "some code not reached"),
        (checked.internal, "but its exported callers are proved"),
        (answer.old.is_accepted, "against the accepted version"),
        (
            checked
                .notes
                .iter()
                .any(|it| matches!(it, Note::Cost { .. })),
            "allocates far more",
        ),
    ];
    let causes = Vec::from_iter(
        checked
            .causes
            .iter()
            .filter(|it| **it != entry.function)
            .cloned(),
    );
    if !checked.edited && !causes.is_empty() {
        parts.push(format!("via {}", causes.join(", ")));
    }
    parts.splice(1..1, remarks.iter().filter(|it| it.0).map(|it| it.1.into()));
    shortened(&parts.join(" · "), LONGEST_TITLE)
}

/// `half (-1): was -1, now 0`, unless the change was accepted.
pub fn hint(entry: &Entry) -> Option<String> {
    let Disagreement { call, old, new } =
        Disagreement::of(&entry.checked().filter(|it| !it.accepted)?.verdict)?;
    let shared = old
        .chars()
        .zip(new.chars())
        .take_while(|it| it.0 == it.1)
        .count();
    let skipped = if shared > 2 * CONTEXT {
        shared - CONTEXT
    } else {
        0
    };
    let mark = if skipped > 0 { "…" } else { "" };
    let rest = |it: String| {
        shortened(
            &format!("{mark}{}", String::from_iter(it.chars().skip(skipped))),
            LONGEST_OUTCOME,
        )
    };
    let [old, new] = [old, new].map(rest);
    Some(format!(
        "{}: was {old}, now {new}",
        shortened(call, LONGEST_CALL)
    ))
}

pub fn shortened(text: &str, longest: usize) -> String {
    let line = printable(&text.replace('\n', " "));
    match line.chars().count() > longest {
        true => String::from_iter(line.chars().take(longest - 1)) + "…",
        false => line,
    }
}
