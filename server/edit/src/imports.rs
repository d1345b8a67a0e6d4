//! The imports that code needs when it leaves its module, or its version.

use samewise_syntax::{Kind, Written, code_tokens, prefix_form};

use crate::{Edit, Function};

/// What calls are written with, and is in scope everywhere.
const COMMON_WORDS: &str = "True False Just Nothing Left Right LT EQ GT Int Integer Word Double Float Char String \
    Bool Maybe Either take length fst snd seq undefined case of if then else x y z u v w _";

/// Each on one line.
pub(crate) fn for_call(function: &Function, call: &str) -> Vec<String> {
    let (source, module) = (function.new, function.new.module_name());
    let own = Vec::from_iter(source.imports());
    let (mut imports, mut needs_more) = (vec![], false);
    for token in code_tokens(call) {
        let word = token.text(call);
        let qualifier = match token.kind {
            Kind::Constructor => word.rsplit_once('.').map(|it| it.0),
            Kind::Variable | Kind::Operator => token.name(call).and_then(|it| it.0),
            _ => continue,
        };
        if let Some(qualifier) = qualifier {
            let aliasing = own
                .iter()
                .filter(|it| it.windows(2).any(|it| it == ["as", qualifier]));
            let names = Vec::from_iter(aliasing.filter_map(|it| module_in(it)));
            imports.extend(
                names
                    .iter()
                    .map(|it| format!("import qualified {it} as {qualifier}")),
            );
            imports.extend(
                names
                    .is_empty()
                    .then(|| format!("import qualified {qualifier}")),
            );
        } else if word != function.name && !is_common(word) {
            needs_more = true;
            // A constructor can come in through `T (..)`, or with all of a module.
            let may_bring = |it: &&Vec<&str>| {
                !it.contains(&"qualified")
                    && (!it.contains(&"(")
                        || [word, "..", "hiding"].iter().any(|word| it.contains(word)))
            };
            if !source.module.declares(word) {
                imports.extend(own.iter().filter(may_bring).map(|it| spelt(it)));
            }
        }
    }
    imports.push(match needs_more {
        true => format!("import {module}"),
        false => format!("import {module} ({})", prefix_form(function.name)),
    });
    imports.sort();
    imports.dedup();
    imports
}

/// Where the module hides a namesake of the function, other modules must name it in full.
pub(crate) fn unambiguous(function: &Function, call: &str) -> String {
    let source = function.new;
    let mut imports = source.imports();
    let mut call = call.to_owned();
    if imports.any(|it| it.contains(&"hiding") && it.contains(&function.name)) {
        for token in code_tokens(&call).into_iter().rev() {
            if token.text(&call) == function.name {
                call.insert_str(token.start, &format!("{}.", source.module_name()));
            }
        }
    }
    call
}

/// Brings back the old imports that are gone, and that name something which these old functions use.
pub(crate) fn lost<'a>(
    function: &Function,
    used_by: impl IntoIterator<Item = &'a Written>,
) -> Option<Edit> {
    let Function { old, new, .. } = function;
    let ranges = used_by
        .into_iter()
        .flat_map(|it| it.declared_type.iter().chain([&it.equations]));
    let words = ranges.flat_map(|it| words_of(old.code(it)));
    let names = words.filter(|it| !it.starts_with(['(', ')', ',']));
    let used = Vec::from_iter(names.map(|it| {
        it.rsplit_once('.')
            .filter(|_| it.starts_with(char::is_uppercase))
            .map_or(it, |it| it.0)
    }));
    let present = Vec::from_iter(new.imports());
    let is_lost = |import: &Vec<&str>| {
        let kept = Vec::from_iter(
            present
                .iter()
                .filter(|it| module_in(it) == module_in(import))
                .flatten(),
        );
        !import.contains(&"hiding")
            && import
                .iter()
                .any(|it| used.contains(it) && !kept.contains(&it))
    };
    let lost = Vec::from_iter(old.imports().filter(is_lost).map(|it| spelt(&it)));
    new.insert_before(
        new.module.start_of_body().filter(|_| !lost.is_empty())?,
        &lost.join("\n"),
    )
}

fn is_common(word: &str) -> bool {
    COMMON_WORDS
        .split(' ')
        .chain("- / + * == < > && || !! \\ -> :: : =".split(' '))
        .any(|it| it == word)
}

pub(crate) fn words_of(code: &str) -> Vec<&str> {
    code_tokens(code).iter().map(|it| it.text(code)).collect()
}

pub(crate) fn module_in<'a>(import: &[&'a str]) -> Option<&'a str> {
    import
        .iter()
        .copied()
        .find(|it| it.starts_with(char::is_uppercase))
}

pub(crate) fn spelt(words: &[&str]) -> String {
    words
        .join(" ")
        .replace("( ", "(")
        .replace(" )", ")")
        .replace(" ,", ",")
}
