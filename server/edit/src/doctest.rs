//! A counterexample as an example in the function's documentation.

use crate::{Edit, Example, Function};

/// doctest's wildcards, since part of the value may come first and a call stack after.
const ANY_FAILURE: &str = "...Exception: ...\n...";

/// `None` if the comment has that call already. doctest does not read the methods of an instance.
pub fn doctest(function: &Function, example: Example) -> Option<Edit> {
    let (source, now) = (function.new, function.now().filter(|it| it.is_top_level)?);
    let prompt = format!("-- >>> {}", example.call);
    let comments = Vec::from_iter(source.comments_above(now.start));
    if comments.contains(&&*prompt) {
        return None;
    }
    let is_documented = comments.iter().any(|it| it.starts_with("-- |"));
    let mut text = format!("{}\n{prompt}", if is_documented { "--" } else { "-- |" });
    for line in example.shown.unwrap_or(ANY_FAILURE).lines() {
        text += &format!(
            "\n-- {}",
            if line.is_empty() { "<BLANKLINE>" } else { line }
        );
    }
    let line = source.module.position(now.start).0;
    Some(source.insert_above(line, source.margin(now.start)?, &text))
}
