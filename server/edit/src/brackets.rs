//! Splits an expression or a type at its outermost level.

use samewise_syntax::code_tokens;

/// The words and bracketed groups of an application.
pub(crate) fn parts_of(call: &str) -> Vec<&str> {
    let (mut parts, mut depth, mut start) = (vec![], 0_usize, 0);
    for token in code_tokens(call) {
        if depth == 0 {
            start = token.start;
        }
        match token.text(call) {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 {
            parts.push(&call[start..token.end]);
        }
    }
    parts
}

/// A type's arguments and its result.
pub(crate) fn split_at_arrows(ty: &str) -> Vec<String> {
    let parts = parts_of(ty);
    parts
        .split(|it| matches!(*it, "->" | "→"))
        .map(|it| it.join(" "))
        .collect()
}
