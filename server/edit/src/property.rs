//! A QuickCheck property that holds the new version to a copy of the old.

use std::collections::BTreeMap;

use samewise_syntax::{Written, code_tokens};

use crate::brackets::split_at_arrows;
use crate::function::{reached, text_of};
use crate::{Edit, Function, imports};

/// `None` unless all that it changed through is in this file, and can be copied under a new name.
pub fn property(function: &Function, arity: usize, assumed: &[String]) -> Option<Vec<Edit>> {
    let (before, now) = (
        function.before()?,
        function.now().filter(|it| it.is_top_level)?,
    );
    let copied = copied(function, before)?;
    let unused = |mut name: String| {
        while function.new.module.text().contains(&name) {
            name.push('\'');
        }
        name
    };
    let names = BTreeMap::from_iter(
        copied
            .iter()
            .map(|it| (&*it.name, unused(format!("{}Old", it.name)))),
    );
    let mut blocks = Vec::from_iter(
        copied
            .iter()
            .map(|it| renamed(&text_of(function.old, it), &names)),
    );

    let parameter = |at: usize| now.parameters.get(at).cloned().flatten();
    let mut parameters = Vec::from_iter((0..arity).map_while(parameter));
    let has_repeats = (1..parameters.len()).any(|at| parameters[..at].contains(&parameters[at]));
    if parameters.len() < arity || has_repeats {
        // The conditions speak of the names that are being given up.
        assumed.is_empty().then_some(())?;
        parameters = (1..=arity).map(|at| format!("x{at}")).collect();
    }
    let arguments = String::from_iter(parameters.iter().map(|it| format!(" {it}")));
    let excuses = String::from_iter(assumed.iter().map(|it| format!("not ({it}) || ")));
    let (name, own) = (
        function.name,
        unused(format!("prop_{}Unchanged", function.name)),
    );
    let signature = signature(function, &now, arity).map(|it| format!("{own} :: {it}\n"));
    blocks.push(format!(
        "{}{own}{arguments} = {excuses}{}{arguments} == {name}{arguments}",
        signature.unwrap_or_default(),
        names[name],
    ));
    let text = format!("\n{}", blocks.join("\n\n"));
    let mut edits = vec![function.new.insert_below(
        now.equations.end,
        function.new.margin(now.equations.start)?,
        &text,
    )];
    edits.extend(imports::lost(function, &copied));
    Some(edits)
}

/// The old function, and each old helper that is gone or leads to a change.
fn copied(function: &Function, before: Written) -> Option<Vec<Written>> {
    let helpers = reached(function.old, &before, |_| true);
    let is_known =
        |cause: &String| cause == function.name || helpers.iter().any(|it| it.name == *cause);
    function.causes.iter().all(is_known).then_some(())?;
    let is_changed =
        |it: &Written| function.causes.contains(&it.name) || function.new.lacks(&it.name);
    let is_needed = |it: &&Written| {
        is_changed(it)
            || reached(function.old, it, |_| true)
                .iter()
                .any(|it| is_changed(it) || it.name == before.name)
    };
    let copied = Vec::from_iter(
        [&before]
            .into_iter()
            .chain(helpers.iter().filter(is_needed))
            .cloned(),
    );
    // An operator's copy would need its fixity too.
    let is_word = |it: &Written| {
        it.name
            .starts_with(|it: char| it.is_alphabetic() || it == '_')
    };
    copied.iter().all(is_word).then_some(copied)
}

/// A longer name would move the layout block that follows it on its line, so such a line's block is
/// moved as far.
fn renamed(code: &str, names: &BTreeMap<&str, String>) -> String {
    let tokens = code_tokens(code);
    let (mut text, mut copied_to) = (String::new(), 0);
    // For each open block its old column and how far it has moved, and how far this line has.
    let (mut blocks, mut shift) = (Vec::<(usize, usize)>::new(), 0);
    for (at, token) in tokens.iter().enumerate() {
        text += &code[copied_to..token.start];
        if token.starts_line {
            blocks.retain(|it| it.0 <= token.column);
            shift = blocks.last().map_or(0, |it| it.1);
            text += &" ".repeat(shift);
        }
        if at > 0
            && matches!(
                tokens[at - 1].text(code),
                "do" | "of" | "let" | "where" | "case" | "if"
            )
        {
            blocks.push((token.column, shift));
        }
        let word = token.text(code);
        let name = names.get(word).map_or(word, String::as_str);
        shift += name.len() - word.len();
        text += name;
        copied_to = token.end;
    }
    text
}

/// Left to GHC where there are type variables, which would need more constraints.
fn signature(function: &Function, now: &Written, arity: usize) -> Option<String> {
    let written = function
        .new
        .code(now.signature.as_ref()?)
        .split_once("::")?
        .1;
    let mut types = split_at_arrows(written);
    let is_plain = |it: samewise_syntax::Token| {
        !it.text(written).starts_with(char::is_lowercase) && it.text(written) != "=>"
    };
    (types.len() == arity + 1 && code_tokens(written).into_iter().all(is_plain)).then_some(())?;
    types[arity] = "Bool".into();
    Some(types.join(" -> "))
}
