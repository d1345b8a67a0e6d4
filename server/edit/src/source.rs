//! A file as its author wrote it, beside the plain Haskell in it.

use std::ops::Range;
use std::path::Path;

use samewise_syntax::{Module, clean, tokens};

use crate::imports::words_of;

pub struct Source {
    /// With no byte order mark and no line ends. Code is at the same places as in `module`.
    lines: Vec<String>,
    line_end: &'static str,
    pub(crate) module: Module,
}

/// Each position is a line counted from 1, and a byte column that leaves out any byte order mark.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edit {
    pub start: (usize, usize),
    pub end: (usize, usize),
    pub text: String,
}

impl Source {
    /// What it shares with an `earlier` version is not parsed again.
    pub fn new(path: &Path, text: &str, earlier: Option<&Source>) -> Self {
        let plain = clean(path, text);
        let lines = text.trim_start_matches('\u{feff}').split('\n');
        Self {
            lines: lines.map(|it| it.trim_end_matches('\r').into()).collect(),
            line_end: if text.contains("\r\n") { "\r\n" } else { "\n" },
            module: earlier.map_or_else(|| Module::parse(&plain), |it| it.module.reparse(&plain)),
        }
    }

    pub fn module_name(&self) -> String {
        let name = samewise_syntax::header(self.module.text()).name;
        name.unwrap_or_else(|| "Main".into())
    }

    pub(crate) fn code(&self, range: &Range<usize>) -> &str {
        &self.module.text()[range.clone()]
    }

    /// The words of each import.
    pub(crate) fn imports(&self) -> impl Iterator<Item = Vec<&str>> {
        self.module.imports().map(|it| words_of(self.code(&it)))
    }

    pub(crate) fn lacks(&self, function: &str) -> bool {
        self.module.definition(function, &[]).is_none()
    }

    /// That code as the file has it, with any literate marks.
    pub(crate) fn verbatim(&self, range: &Range<usize>) -> String {
        let [(first, start), (last, end)] =
            [range.start, range.end].map(|it| self.module.position(it));
        let mut lines = Vec::from_iter(self.lines[first - 1..last].iter().map(String::as_str));
        lines[last - first] = &lines[last - first][..end];
        lines[0] = &lines[0][start..];
        lines.join("\n")
    }

    /// What stands before the offset on its line, unless that is code.
    pub(crate) fn margin(&self, offset: usize) -> Option<&str> {
        let (line, column) = self.module.position(offset);
        let is_blank = self.code(&(offset - column..offset)).trim().is_empty();
        is_blank.then(|| &self.lines[line - 1][..column])
    }

    /// The line comments directly above the line of that offset, nearest first.
    pub(crate) fn comments_above(&self, offset: usize) -> impl Iterator<Item = &str> {
        let (_, column) = self.module.position(offset);
        let above = self.module.text()[..offset - column].lines().rev();
        above
            .map(str::trim_start)
            .take_while(|it| it.starts_with("--") && !it.contains("-}"))
    }

    pub(crate) fn replace(&self, range: &Range<usize>, text: &str) -> Edit {
        self.edit(
            self.module.position(range.start),
            self.module.position(range.end),
            text,
        )
    }

    /// Puts lines before a line, each after the margin.
    pub(crate) fn insert_above(&self, line: usize, margin: &str, text: &str) -> Edit {
        self.edit((line, 0), (line, 0), &(with_margin(margin, text) + "\n"))
    }

    /// Puts lines before the code that starts its line at this offset, and before that code's comments.
    pub(crate) fn insert_before(&self, offset: usize, text: &str) -> Option<Edit> {
        let line = self.module.position(offset).0 - self.comments_above(offset).count();
        Some(self.insert_above(line, self.margin(offset)?, text))
    }

    /// Puts lines after the line of an offset, which may be the last and have no end.
    pub(crate) fn insert_below(&self, offset: usize, margin: &str, text: &str) -> Edit {
        // A comment that starts on that line may end on a later one.
        let (rest, mut last) = (&self.module.text()[offset..], 0);
        for token in tokens(rest) {
            if token.is_code() || rest[last..token.start].contains('\n') {
                break;
            }
            last = token.end;
        }
        let (line, _) = self.module.position(offset + last);
        let end = (line, self.lines[line - 1].len());
        self.edit(end, end, &format!("\n{}", with_margin(margin, text)))
    }

    fn edit(&self, start: (usize, usize), end: (usize, usize), text: &str) -> Edit {
        let text = text.replace('\n', self.line_end);
        Edit { start, end, text }
    }
}

fn with_margin(margin: &str, text: &str) -> String {
    let lines = text
        .split('\n')
        .map(|it| format!("{margin}{it}").trim_end().to_owned());
    Vec::from_iter(lines).join("\n")
}
