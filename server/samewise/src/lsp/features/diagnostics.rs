//! Findings as diagnostics: one for each root cause, with its callers as related information.

use samewise_check::{Side, Verdict};
use tower_lsp_server::ls_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString, Range,
    Uri,
};

use crate::lsp::results::{Entry, Results};
use crate::output::json::JsonResult;
use crate::output::wording::{self, Disagreement};
use crate::tally::Standing;

/// A function that differs or hangs, and was not accepted.
struct Difference {
    range: Range,
    verdict: &'static str,
    message: String,
    data: serde_json::Value,
    fails: bool,
    edited: bool,
    causes: Vec<String>,
}

impl Difference {
    fn of(file: &str, entry: &Entry) -> Option<Self> {
        let (finding, checked) = (
            &entry.answer.as_ref()?.finding,
            entry.checked().filter(|it| !it.accepted)?,
        );
        let Disagreement { call, old, new } = Disagreement::of(&checked.verdict)?;
        let what = match &checked.verdict {
            Verdict::Hangs(hang) if hang.side == Side::Old => "no longer hangs",
            verdict => wording::verdict(verdict),
        };
        // Many editors show only a diagnostic's first line, so that holds all the evidence.
        let mut message = format!("`{call}` {what}: was {old}, now {new}");
        if matches!(&checked.verdict, Verdict::Differs(found) if found.extreme) {
            message = format!("{message}\n{}", wording::EXTREME);
        }
        Some(Self {
            range: entry.range?,
            verdict: wording::verdict(&checked.verdict),
            message,
            data: serde_json::to_value(JsonResult::of_finding(file, finding, &[])).ok()?,
            fails: Standing::of(&finding.change).fails(),
            edited: checked.edited,
            causes: checked.causes.clone(),
        })
    }

    fn shares_a_cause_with(&self, other: &Self) -> bool {
        self.causes.iter().any(|cause| other.causes.contains(cause))
    }
}

pub fn of(uri: &Uri, results: &Results) -> Vec<Diagnostic> {
    let differences = results
        .entries
        .iter()
        .filter_map(|it| Difference::of(&results.file, it));
    by_root_cause(uri, &Vec::from_iter(differences))
}

fn by_root_cause(uri: &Uri, differences: &[Difference]) -> Vec<Diagnostic> {
    let (edited, affected): (Vec<&Difference>, _) =
        differences.iter().partition(|difference| difference.edited);
    let mut groups: Vec<_> = edited.into_iter().map(|root| (root, Vec::new())).collect();
    for difference in affected {
        let kin = groups
            .iter_mut()
            .filter(|(root, _)| root.shares_a_cause_with(difference));
        // A change that fails nothing is the less likely culprit.
        match kin.min_by_key(|(root, _)| !root.fails) {
            Some((_, related)) => related.push(difference),
            None => groups.push((difference, Vec::new())),
        }
    }
    groups.sort_by_key(|(root, _)| root.range.start);
    groups
        .iter()
        .map(|(root, related)| diagnostic(uri, root, related))
        .collect()
}

fn diagnostic(uri: &Uri, root: &Difference, related: &[&Difference]) -> Diagnostic {
    let fails = root.fails || related.iter().any(|difference| difference.fails);
    let severity = if fails {
        DiagnosticSeverity::WARNING
    } else {
        DiagnosticSeverity::INFORMATION
    };
    let information = related
        .iter()
        .map(|difference| DiagnosticRelatedInformation {
            location: Location::new(uri.clone(), difference.range),
            message: difference.message.clone(),
        });
    Diagnostic {
        range: root.range,
        severity: Some(severity),
        code: Some(NumberOrString::String(root.verdict.into())),
        source: Some("samewise".into()),
        message: root.message.clone(),
        related_information: (!related.is_empty()).then(|| information.collect()),
        data: Some(root.data.clone()),
        ..Diagnostic::default()
    }
}

#[cfg(test)]
mod tests {
    use tower_lsp_server::ls_types::Position;

    use super::*;

    /// Takes `name:cause,cause` for each function in source order, with `?` after one that
    /// fails nothing. Gives `severity root related…` for each diagnostic.
    fn grouped(functions: &str) -> Vec<String> {
        let difference = |(line, function): (u32, &str)| {
            let (name, causes) = function.trim_end_matches('?').split_once(':').unwrap();
            Difference {
                range: Range::new(Position::new(line, 0), Position::new(line, 1)),
                verdict: "differs",
                message: name.into(),
                data: serde_json::Value::Null,
                fails: !function.ends_with('?'),
                edited: causes.split(',').any(|cause| cause == name),
                causes: causes.split(',').map(str::to_owned).collect(),
            }
        };
        let differences: Vec<_> = (0..).zip(functions.split(' ')).map(difference).collect();
        let describe = |diagnostic: Diagnostic| {
            let related = diagnostic.related_information.into_iter().flatten();
            let related: String = related
                .map(|related| format!(" {}", related.message))
                .collect();
            format!(
                "{:?} {}{related}",
                diagnostic.severity.unwrap(),
                diagnostic.message
            )
        };
        let uri = "file:///M.hs".parse().unwrap();
        by_root_cause(&uri, &differences)
            .into_iter()
            .map(describe)
            .collect()
    }

    #[test]
    fn callers_go_under_the_edited_function_wherever_they_stand() {
        assert_eq!(grouped("a:f f:f b:f g:g,f"), ["Warning f a b", "Warning g"]);
    }

    #[test]
    fn callers_of_something_with_no_diagnostic_share_one() {
        assert_eq!(
            grouped("a:T f:f b:T c:U"),
            ["Warning a b", "Warning f", "Warning c"]
        );
    }

    #[test]
    fn a_harmless_change_does_not_hide_a_failing_caller() {
        assert_eq!(grouped("f:f? a:f?"), ["Information f a"]);
        assert_eq!(grouped("f:f? g:g a:f,g"), ["Information f", "Warning g a"]);
        assert_eq!(grouped("f:f? a:f,T"), ["Warning f a"]);
    }
}
