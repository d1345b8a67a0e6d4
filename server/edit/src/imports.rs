//! The imports that a call needs when it leaves its module.

use samewise_syntax::{Kind, code_tokens, prefix_form};

use crate::Function;

/// What calls are written with, and is in scope everywhere.
const COMMON_WORDS: &str = "True False Just Nothing Left Right LT EQ GT Int Integer Word Double Float Char String \
    Bool Maybe Either take length fst snd seq undefined case of if then else x y z u v w _";

/// Each on one line.
pub(crate) fn for_call(function: &Function, call: &str) -> Vec<String> {
    let (source, module) = (function.new, function.new.module_name());
    let own = Vec::from_iter(source.module.imports().map(|it| words_of(source.code(&it))));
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
