//! What a check answers: plain data, worded by whoever shows it.

use std::time::Duration;

pub use samewise_liquid::{Opinion, Remark, Standing as LiquidStanding};
pub use samewise_prove::{Method, Proof, Unproved};
pub use samewise_refute::{Branches, Counterexample, Hang, Note, Obstacle, Tests, Verdict};
pub use samewise_term::Side;
use serde::{Deserialize, Serialize};

/// Everything learnt about one module.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Report {
    /// In source order; removed functions come last.
    pub findings: Vec<Finding>,
    /// Errors in definitions that were set aside so that the rest could be checked.
    pub errors: Vec<CompileError>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Finding {
    /// `price`, `><`, or for an instance method `area @Rect`.
    pub function: String,
    /// In the new version, or in the old one if the function was removed.
    pub place: Place,
    pub change: Change,
}

/// A function's name where it is first declared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// Counted from 1.
    pub line: usize,
    /// Bytes from the start of the line, not counting a byte order mark.
    pub start: usize,
    pub end: usize,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Change {
    Added,
    Removed,
    /// The same code under another name.
    Renamed {
        from: String,
    },
    Checked(Box<Checked>),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Checked {
    pub verdict: Verdict,
    /// Why there is no proof, if one was sought.
    pub unproved: Option<Unproved>,
    pub notes: Vec<Note>,
    /// The `assume` conditions that restricted the inputs.
    pub assumes: Vec<String>,
    pub elapsed: Duration,
    /// Identifies this very change: it covers both versions and all that they depend on.
    pub id: String,
    /// The change was accepted, or everything through which it changed was.
    pub accepted: bool,
    /// It is private, and every exported function that uses it is proved the same.
    pub internal: bool,
    /// Whether the function's own code changed, and not only something that it uses.
    pub edited: bool,
    /// The edited functions and types through which it changed, itself included if `edited`.
    pub causes: Vec<String>,
    /// For `tested`, the lines of the new version on which code begins that no input reached.
    pub unreached: Vec<SourceLine>,
    pub outline: Outline,
    /// What Liquid Haskell made of our certificate, or of a supplied proof.
    pub liquid: Option<Opinion>,
    /// The module that holds either, once the caller has read or written one.
    pub proof_path: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceLine {
    /// Counted from 1.
    pub line: usize,
    /// Without its indentation.
    pub text: String,
}

/// What an editor needs to know of a function, to offer edits to it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Outline {
    /// The line of its name in the old version.
    pub old_line: usize,
    /// The first and last line of its equations, if it has any.
    pub equations: Option<(usize, usize)>,
    pub exported: bool,
    pub arity: usize,
    /// Its result has `Eq`, and what `show` makes of it is an expression that needs only the Prelude.
    pub returns_plain_data: bool,
    pub is_polymorphic: bool,
    /// One of its conditions is in Liquid Haskell's logic, and is no Haskell.
    pub has_refinement: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CompileError {
    pub side: Side,
    pub path: String,
    /// Line and column, both counted from 1.
    pub position: Option<(usize, usize)>,
    /// GHC's words, on several lines.
    pub message: String,
    /// If a module was not found, the dependencies that are not installed.
    pub missing: Vec<String>,
}
