//! Names as GHC resolved them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// The defining module, a space, and the name itself: operators may hold dots, but never spaces.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Name(Arc<str>);

impl Name {
    pub fn new(module: &str, text: &str) -> Self {
        Self(format!("{module} {text}").into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn module(&self) -> &str {
        self.parts().0
    }

    pub fn text(&self) -> &str {
        self.parts().1
    }

    /// Whether GHC made the name up for part of some other definition.
    pub fn is_generated(&self) -> bool {
        self.0.starts_with('~')
    }

    /// The module whose code has it, even if it is generated.
    pub fn owner(&self) -> &str {
        let module = self.module().trim_start_matches('~');
        module.split_once('~').map_or(module, |it| it.0)
    }

    /// Whether this library function can run `IO`, or see addresses, from pure code.
    pub fn is_impure(&self) -> bool {
        const MARKS: [&str; 7] = [
            "PerformIO",
            "Interleave",
            "IOToST",
            "runRW#",
            "realWorld#",
            "reallyUnsafe",
            "PtrEquality",
        ];
        MARKS.iter().any(|mark| self.text().contains(mark))
            || self.module() == "foreign"
            || self.text() == "unsafeLocalState"
    }

    /// Each row has a module, and names of it with spaces between.
    pub fn is_among(&self, table: &[(&str, &str)]) -> bool {
        let mut rows = table.iter().filter(|it| it.0 == self.module());
        rows.any(|it| it.1.split(' ').any(|it| it == self.text()))
    }

    pub fn is_operator(&self) -> bool {
        !self
            .text()
            .starts_with(|c: char| c.is_alphabetic() || matches!(c, '_' | '(' | '['))
    }

    /// Whether this is a tuple's type or constructor, `()` included.
    pub fn is_tuple(&self) -> bool {
        self.text() == "()" || self.text().starts_with("(,")
    }

    fn parts(&self) -> (&str, &str) {
        // Quicker than `split_once` on texts this short, and whole programs are searched by it.
        match self.0.bytes().position(|it| it == b' ') {
            Some(at) => (&self.0[..at], &self.0[at + 1..]),
            None => ("", &self.0),
        }
    }
}

impl From<&str> for Name {
    fn from(key: &str) -> Self {
        Self(key.into())
    }
}
