//! What comes before and after the C preprocessor: a file is given to it with its includes written
//! out, so that it needs no other file, and its output is made plain Haskell again.

use std::path::{Path, PathBuf};

use crate::lexer::{self, Kind};

/// Includes can multiply each other without end.
const MOST_BYTES: usize = 16 << 20;

/// Given the including file and a name, the path and text of the project's file of that name.
type Find<'a> = dyn FnMut(&Path, &str) -> Option<(PathBuf, String)> + 'a;

/// `name` is what the preprocessor will call the file at `path`. Other includes stay as they are.
pub fn inline_includes(text: &str, path: &Path, name: &str, find: &mut Find) -> String {
    let mut output = String::new();
    inline(text, name, &mut vec![path.to_owned()], find, &mut output);
    output
}

fn inline(text: &str, name: &str, open: &mut Vec<PathBuf>, find: &mut Find, output: &mut String) {
    let mut is_shifted = open.len() > 1;
    for (line, next) in text.lines().zip(2..) {
        let directive = line.strip_prefix('#').unwrap_or("").trim_start();
        let wanted = directive
            .strip_prefix("include")
            .and_then(|it| it.split(['"', '<', '>']).nth(1));
        let found = wanted
            .filter(|_| output.len() < MOST_BYTES)
            .and_then(|it| Some((it, find(open.last()?, it)?)));
        // Lines in a branch that is skipped are counted, and `#line` there is not obeyed.
        let needs_number = found.is_some()
            || ["else", "elif", "endif"]
                .iter()
                .any(|it| directive.starts_with(it));
        match found {
            // Its include guard would have left nothing.
            Some((_, (path, _))) if open.contains(&path) => output.push('\n'),
            Some((included, (path, text))) => {
                let included = included.replace('\\', "/");
                *output += &format!("#line 1 \"./{included}\"\n");
                open.push(path);
                inline(&text, &format!("./{included}"), open, find, output);
                open.pop();
                is_shifted = true;
            }
            None => output.extend([line, "\n"]),
        }
        if needs_number && is_shifted && !line.ends_with('\\') {
            *output += &format!("#line {next} \"{name}\"\n");
        }
    }
}

/// Plain Haskell, and where its lines came from.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Expanded {
    pub text: String,
    /// For each line, its line in the file. Empty where they are the same.
    origins: Vec<usize>,
}

impl Expanded {
    pub fn unchanged(text: String) -> Self {
        Self {
            text,
            origins: vec![],
        }
    }

    /// From the preprocessor's output for the file `name`. An included line counts as its `#include`.
    pub fn from_output(output: &str, name: &str) -> Self {
        let (mut lines, mut origins) = (vec![], vec![]);
        let mut next = Some(1);
        for line in output.lines() {
            match (marker(line), &mut next) {
                (Some((number, file)), _) if file == name => {
                    origins.resize(lines.len(), number.max(2) - 1);
                    next = Some(number);
                }
                (Some(_), _) => next = None,
                (None, _) if line.trim().is_empty() => next = next.map(|it| it + 1),
                (None, None) => lines.push(line),
                (None, Some(number)) => {
                    // The gap that the file has, so that most files keep every line in its place.
                    for blank in origins.last().map_or(1, |it| it + 1)..*number {
                        lines.push("");
                        origins.push(blank);
                    }
                    lines.push(line);
                    origins.push(*number);
                    *number += 1;
                }
            }
        }
        Self {
            text: without_cpp(&(lines.join("\n") + "\n")),
            origins,
        }
    }

    /// Lines count from 1.
    pub fn origin(&self, line: usize) -> usize {
        let origin = self
            .origins
            .get(line.saturating_sub(1))
            .or(self.origins.last());
        origin.copied().unwrap_or(line)
    }
}

/// `# 12 "File.hs" 2`, or the same after `#line`.
fn marker(line: &str) -> Option<(usize, &str)> {
    let rest = line
        .strip_prefix("# ")
        .or_else(|| line.strip_prefix("#line "))?;
    let (number, file) = rest.split_once(" \"")?;
    // A larger one is the file's own doing, and would be padded up to.
    let number = number.parse().ok().filter(|&it| it < MOST_BYTES)?;
    Some((number, file.rsplit_once('"')?.0))
}

/// A second pass could expand what the first left alone.
fn without_cpp(text: &str) -> String {
    let mut plain = text.to_owned();
    let pragmas = lexer::tokens(text).take_while(|it| !it.is_code() || it.kind == Kind::Pragma);
    for pragma in Vec::from_iter(pragmas.filter(|it| it.kind == Kind::Pragma))
        .iter()
        .rev()
    {
        let words = pragma
            .text(text)
            .split_inclusive([' ', '\n', '\t', ',', '#']);
        let words = words.map(
            |word| match word.trim_end_matches([' ', '\n', '\t', ',', '#']) {
                "CPP" => word.replace("CPP", "NoCPP"),
                "-XCPP" | "-cpp" => format!("-XNoCPP{}", &word[word.len() - 1..]),
                _ => word.to_owned(),
            },
        );
        plain.replace_range(pragma.start..pragma.end, &String::from_iter(words));
    }
    plain
}
