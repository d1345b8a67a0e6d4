//! The syntax that `.cabal` files, `cabal.project` and package databases share.

use crate::{DEEPEST, ParseError};

/// A field, or a section with the entries inside it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub line: Option<usize>,
    /// In lower case.
    pub name: String,
    /// A field's lines, or what follows a section's name.
    pub value: String,
    /// `None` for a field.
    pub children: Option<Vec<Entry>>,
}

impl Entry {
    /// The value of the last field of that name.
    pub fn find<'a>(entries: &'a [Self], name: &str) -> Option<&'a str> {
        let found = entries.iter().rfind(|it| it.is_field(name));
        found.map(|it| it.value.as_str())
    }

    pub fn is_field(&self, name: &str) -> bool {
        self.children.is_none() && self.name == name
    }

    pub fn is_section(&self, name: &str) -> bool {
        self.children.is_some() && self.name == name
    }

    pub fn inside(&self) -> &[Self] {
        self.children.as_deref().unwrap_or_default()
    }

    pub fn error(&self, message: impl Into<String>) -> ParseError {
        ParseError {
            line: self.line,
            message: message.into(),
        }
    }
}

pub fn entries(text: &str) -> Result<Vec<Entry>, ParseError> {
    let text = text.trim_start_matches('\u{feff}');
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut cursor = Cursor {
        rest: &text,
        line: 1,
        indent: Some(0),
    };
    let entries = cursor.entries(0, 0)?;
    match cursor.rest {
        "" => Ok(entries),
        _ => Err(cursor.error("this `}` closes nothing")),
    }
}

struct Cursor<'a> {
    rest: &'a str,
    line: usize,
    /// How far the line is indented, if nothing on it has been read yet.
    indent: Option<usize>,
}

impl<'a> Cursor<'a> {
    fn entries(&mut self, least_indent: usize, depth: usize) -> Result<Vec<Entry>, ParseError> {
        if depth > DEEPEST {
            return Err(self.error("sections are nested too deeply"));
        }
        let mut entries = vec![];
        loop {
            self.skip_blanks();
            let is_outside = self.indent.is_some_and(|it| it < least_indent);
            if is_outside || self.rest.is_empty() || self.rest.starts_with('}') {
                return Ok(entries);
            }
            entries.push(self.entry(depth)?);
        }
    }

    fn entry(&mut self, depth: usize) -> Result<Entry, ParseError> {
        let (line, indent) = (Some(self.line), self.indent);
        let name = self.take_until(|it| !it.is_alphanumeric() && !"-_.'".contains(it));
        if name.is_empty() {
            return Err(self.error("expected a field or a section"));
        }
        self.take_until(|it| it == '\n' || !it.is_whitespace());
        let (value, children) = if self.eat(':') {
            (self.value(indent)?, None)
        } else {
            (self.heading()?, Some(self.body(indent, depth)?))
        };
        Ok(Entry {
            line,
            name: name.to_lowercase(),
            value,
            children,
        })
    }

    fn heading(&mut self) -> Result<String, ParseError> {
        let heading = self.take_until(|it| "{}\n".contains(it));
        let heading = match heading.split_once("--") {
            Some((heading, _comment)) => {
                self.take_until(|it| it == '\n');
                heading
            }
            None => heading,
        };
        if heading.contains(':') {
            return Err(self.error("a field's name must be one word"));
        }
        Ok(heading.trim().to_owned())
    }

    fn body(&mut self, indent: Option<usize>, depth: usize) -> Result<Vec<Entry>, ParseError> {
        self.skip_blanks();
        if self.eat('{') {
            let entries = self.entries(0, depth + 1)?;
            return self.close().map(|()| entries);
        }
        let indent = indent.ok_or_else(|| self.error("expected `{`"))?;
        self.entries(indent + 1, depth + 1)
    }

    /// Only whole lines are comments here: cabal takes a later `--` as part of the value.
    fn value(&mut self, indent: Option<usize>) -> Result<String, ParseError> {
        self.skip_blanks();
        let is_braced = self.eat('{');
        let mut lines = vec![];
        loop {
            self.skip_blanks();
            let goes_on = match (self.indent, indent) {
                (Some(this), Some(first)) => this > first,
                (this, _) => this.is_none(),
            };
            let ends = |it| it == '\n' || (is_braced || indent.is_none()) && "{}".contains(it);
            if !(is_braced || goes_on) || self.rest.chars().next().is_none_or(ends) {
                break;
            }
            lines.push(self.take_until(ends).trim_end());
        }
        if is_braced {
            self.close()?;
        }
        Ok(lines.join("\n"))
    }

    fn skip_blanks(&mut self) {
        loop {
            if self.rest.starts_with("--") {
                self.take_until(|it| it == '\n');
            }
            let Some(blank) = self.rest.chars().next().filter(|it| it.is_whitespace()) else {
                return;
            };
            self.rest = &self.rest[blank.len_utf8()..];
            if blank == '\n' {
                self.line += 1;
                self.indent = Some(0);
            } else {
                self.indent = self.indent.map(|it| it + 1);
            }
        }
    }

    fn take_until(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        let length = self.rest.find(ends).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(length);
        (self.rest, self.indent) = (rest, None);
        taken
    }

    fn eat(&mut self, wanted: char) -> bool {
        let rest = self.rest.strip_prefix(wanted);
        if let Some(rest) = rest {
            (self.rest, self.indent) = (rest, None);
        }
        rest.is_some()
    }

    fn close(&mut self) -> Result<(), ParseError> {
        let is_closed = self.eat('}').then_some(());
        is_closed.ok_or_else(|| self.error("expected `}`"))
    }

    fn error(&self, message: &str) -> ParseError {
        ParseError {
            line: Some(self.line),
            message: message.into(),
        }
    }
}
