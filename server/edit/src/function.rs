//! A changed function in its two versions.

use std::collections::BTreeSet;
use std::ops::Range;

use samewise_syntax::{Written, prefix_form};

use crate::{Edit, Source, imports};

pub struct Function<'a> {
    /// With no brackets, and no instance.
    pub name: &'a str,
    pub old: &'a Source,
    pub new: &'a Source,
    /// Where its name is first declared.
    pub old_line: usize,
    pub new_line: usize,
    /// The edited functions and types through which it changed.
    pub causes: &'a [String],
}

impl Function<'_> {
    pub(crate) fn before(&self) -> Option<Written> {
        self.old.module.written_at(self.name, self.old_line)
    }

    pub(crate) fn now(&self) -> Option<Written> {
        self.new.module.written_at(self.name, self.new_line)
    }

    /// Puts the old text back, with any helpers and imports of it that have been removed.
    pub fn restore(&self) -> Option<Vec<Edit>> {
        let (before, now) = (self.before()?, self.now()?);
        let column = |source: &Source, it: &Range<usize>| source.module.position(it.start).1;
        let mut equations = self.old.verbatim(&before.equations);
        // Its later lines are laid out against the first.
        if equations.contains('\n')
            && column(self.old, &before.equations) != column(self.new, &now.equations)
        {
            return None;
        }
        let mut edits = vec![];
        match (&before.signature, &now.signature) {
            (Some(old), Some(new)) if self.old.code(old) != self.new.code(new) => {
                edits.push(self.new.replace(new, &self.old.verbatim(old)));
            }
            // With neither its own nor a shared one.
            (Some(old), None) if now.start == now.equations.start => {
                let margin = self.new.margin(now.start)?;
                equations = format!("{}\n{margin}{equations}", self.old.verbatim(old));
            }
            (None, Some(new)) if before.start == before.equations.start => {
                let end = new.end..now.equations.start.max(new.end);
                let is_adjacent = self.new.code(&end).trim().is_empty();
                edits.push(self.new.replace(
                    &(new.start..if is_adjacent { end.end } else { new.end }),
                    "",
                ));
            }
            _ => {}
        }
        if edits.is_empty() && equations == self.new.verbatim(&now.equations) {
            return None;
        }
        edits.push(self.new.replace(&now.equations, &equations));
        let is_removed = |it: &Written| self.new.lacks(&it.name);
        let removed = reached(self.old, &before, is_removed);
        if !removed.is_empty() {
            let margin = self
                .new
                .margin(now.equations.start)
                .filter(|_| now.is_top_level)?;
            let texts = removed
                .iter()
                .map(|it| format!("\n{}", text_of(self.old, it)));
            edits.push(self.new.insert_below(
                now.equations.end,
                margin,
                &Vec::from_iter(texts).join("\n"),
            ));
        }
        edits.extend(imports::lost(self, [&before].into_iter().chain(&removed)));
        Some(edits)
    }

    /// The old text and the new, each followed by the helpers in its file that changed, came or went.
    pub fn texts(&self) -> [String; 2] {
        [
            (self.old, self.before(), self.new),
            (self.new, self.now(), self.old),
        ]
        .map(|(source, own, other)| {
            let Some(own) = own else { return String::new() };
            let mut helpers = reached(source, &own, |_| true);
            helpers.retain(|it| self.causes.contains(&it.name) || other.lacks(&it.name));
            let texts = [&own]
                .into_iter()
                .chain(&helpers)
                .map(|it| text_of(source, it));
            Vec::from_iter(texts).join("\n\n")
        })
    }
}

/// The other top-level functions that it uses, directly or through those that pass `is_followed`.
pub(crate) fn reached(
    source: &Source,
    root: &Written,
    is_followed: impl Fn(&Written) -> bool,
) -> Vec<Written> {
    let mut seen = BTreeSet::from_iter(root.is_top_level.then(|| root.name.clone()));
    let (mut found, mut pending) = (vec![], root.mentions.clone());
    while let Some(name) = pending.pop() {
        if seen.insert(name.clone())
            && let Some(helper) = source.module.written(&name).filter(&is_followed)
        {
            pending.extend(helper.mentions.clone());
            found.push(helper);
        }
    }
    found.sort_by_key(|it| it.start);
    found
}

/// Its fixity, signature and equations as plain Haskell, moved to the left edge.
pub(crate) fn text_of(source: &Source, written: &Written) -> String {
    let indent = format!("\n{}", " ".repeat(source.module.position(written.start).1));
    let code = |range: &Range<usize>| source.code(range).replace(&indent, "\n");
    let (name, prefix) = (&written.name, prefix_form(&written.name));
    let infix = if prefix == *name {
        format!("`{name}`")
    } else {
        name.clone()
    };
    let fixity = written.fixity.as_ref().map(|it| format!("{it} {infix}"));
    let shared = written
        .declared_type
        .as_ref()
        .map(|it| format!("{prefix} {}", code(it)));
    let signature = written.signature.as_ref().map(code).or(shared);
    Vec::from_iter(
        fixity
            .into_iter()
            .chain(signature)
            .chain([code(&written.equations)]),
    )
    .join("\n")
}
