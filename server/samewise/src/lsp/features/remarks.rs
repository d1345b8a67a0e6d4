//! What Liquid Haskell said of a supplied proof, on the proof's own lines.

use samewise_check::{Checked, LiquidStanding, Verdict};
use tower_lsp_server::ls_types::{Diagnostic, DiagnosticSeverity, NumberOrString, Position, Range};

use crate::lsp::text::Text;
use crate::output::wording;

/// With no place of its own, it stands on the first line.
pub fn of(function: &str, checked: &Checked, text: &Text) -> Vec<Diagnostic> {
    let Some(opinion) = &checked.liquid else {
        return vec![];
    };
    let diagnostic = |line: usize, column: usize, severity, message| {
        let start = text.position_at((line, column.saturating_sub(1)));
        let end = text.end_of_line(start.line);
        Diagnostic {
            range: Range::new(start, Position::max(start, end)),
            severity: Some(severity),
            code: Some(NumberOrString::String("liquid".into())),
            source: Some("samewise".into()),
            message,
            ..Diagnostic::default()
        }
    };
    let severity = match opinion.standing {
        LiquidStanding::Rejected => DiagnosticSeverity::ERROR,
        _ => DiagnosticSeverity::WARNING,
    };
    match (&checked.verdict, &opinion.remarks[..]) {
        (Verdict::Proved(_), _) => vec![],
        (_, []) => {
            let message = format!("`{function}` stays tested: {}.", wording::no_proof(checked));
            vec![diagnostic(1, 1, severity, message)]
        }
        (_, remarks) => Vec::from_iter(
            (remarks.iter()).map(|it| diagnostic(it.line, it.column, severity, it.message.clone())),
        ),
    }
}
