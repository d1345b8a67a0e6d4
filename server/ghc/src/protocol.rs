//! The messages of `worker/Main.hs` and `worker/Runner.hs`. A struct crosses as an array.

use std::path::{Path, PathBuf};

use samewise_term::{Name, Type};
use serde::{Deserialize, Serialize};

/// One compiled revision of a module, with its imports.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct UnitId(pub(crate) u64);

impl UnitId {
    /// Holds libraries alone, and is never forgotten.
    pub const LIBRARIES: Self = Self(0);
}

/// A Haskell value that the worker keeps, unevaluated, for as long as its unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handle(u64);

#[derive(Debug, Clone, Serialize)]
pub enum Expression {
    /// A function, exported or not, or a class method.
    Name(Name),
    /// Source that sees only fully qualified names.
    Library(String),
    /// Source in the scope and language of the module.
    InModule(String),
    /// Source as GHCi reads it with the module loaded.
    AtPrompt(String),
}

/// A module as part of a unit: its key, its lineage, whether imports can name it, whether they see
/// its private names, and the folder that it is stored in.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Member(
    pub String,
    pub String,
    pub bool,
    pub bool,
    pub Option<PathBuf>,
);

#[derive(Debug, Serialize)]
pub(crate) enum Request<'a> {
    /// Flags, a folder, and a file in it.
    Preprocess(&'a [String], &'a Path, &'a Path),
    /// A key, flags, imports, a folder, a file in it, whether that is a boot file, its first
    /// branch's number, whether to write the result to that folder, and seconds allowed.
    Compile(
        &'a str,
        &'a [String],
        &'a [Member],
        &'a Path,
        &'a Path,
        bool,
        u64,
        bool,
        u64,
    ),
    /// The last member is the one whose scope the unit has.
    Assemble(UnitId, &'a [String], &'a [Member]),
    Evict(&'a [String]),
    Forget([UnitId; 1]),
    Declaration(UnitId, &'a Name),
    Constructors(UnitId, &'a Name),
    Resolve(UnitId, (&'a Expression, &'a Type)),
    Instrument(UnitId, &'a [(Expression, Type)]),
    Satisfiable(UnitId, &'a Type),
    /// The flag is set for a type's name.
    Spellings(UnitId, bool, &'a Name),
    /// The runner's two pipes.
    Fork(&'a Path, &'a Path),
    Reap(i32),
}

#[derive(Deserialize)]
pub(crate) enum Reply<T> {
    Done(T),
    Rejected(Vec<Diagnostic>),
    Interrupted,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Diagnostic {
    /// File, line and column.
    pub place: Option<(String, usize, usize)>,
    pub message: String,
}

#[derive(Debug, Deserialize)]
pub struct Declaration {
    pub constructors: Vec<DeclaredConstructor>,
    handles: Vec<Handle>,
}

#[derive(Debug, Deserialize)]
pub struct DeclaredConstructor {
    pub name: Name,
    pub fields: Vec<Type>,
    /// Empty unless it is a record.
    pub labels: Vec<String>,
}

impl Declaration {
    /// What [`Codec::Data`] takes values apart with.
    pub fn view(&self) -> Handle {
        self.handles[0]
    }

    pub fn builder(&self, constructor: usize) -> Handle {
        self.handles[1 + constructor]
    }
}

/// An untyped expression. The runner trusts it to be well typed.
#[derive(Debug, Clone, Serialize)]
pub enum Term {
    Int(i64),
    Integer(i128),
    Char(u32),
    Double(u64),
    Float(u32),
    List(Vec<Term>),
    Cycle(Vec<Term>),
    Handle(Handle),
    /// A function, then its arguments.
    Apply(Vec<Term>),
    Lambda(Box<Term>),
    /// A de Bruijn index.
    Variable(usize),
    /// A subject, its codec, a pattern, and the results on a match and otherwise.
    Match(Box<Term>, usize, Pattern, Box<Term>, Box<Term>),
    Undefined,
    /// Ends the run with [`Ending::NeedsValue`] if it is read.
    Missing,
}

#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
pub enum Pattern {
    Anything,
    Token(i128),
    /// A [`Pattern::Token`], then the patterns of its fields.
    Node(Vec<Pattern>),
}

/// How to take one step into a value. Numbers are positions in the same table of codecs.
#[derive(Debug, Clone, Serialize)]
pub enum Codec {
    Int,
    Integer,
    Char,
    Double,
    Float,
    List(usize),
    /// A view, and the fields of each constructor.
    Data(Handle, Vec<Vec<usize>>),
    /// Reads what this function makes of the value.
    Via(Handle, usize),
    /// Reads what the job's probe for this codec makes of the value.
    Probed,
    Opaque,
}

/// A term, its codec, and probes: a probed codec, a function, and the codec of its result.
#[derive(Debug, Clone, Serialize)]
pub struct Job(pub Term, pub usize, pub Vec<(usize, Term, usize)>);

#[derive(Serialize)]
pub(crate) enum RunnerRequest<'a> {
    Codecs(&'a [Codec]),
    /// Bytes to allocate and nodes to read, for each job.
    Run(u64, usize, &'a [Job]),
}

#[derive(Debug, Deserialize)]
pub struct Run {
    pub ending: Ending,
    /// The result in pre-order. A number is a leaf or a constructor, a string a large integer,
    /// `[message]` a failure, null unread, and a flag opaque: true if it is [`Term::Missing`].
    pub tokens: Vec<serde_json::Value>,
    pub allocated: u64,
    /// How often instrumented code took each branch.
    pub branches: Vec<(u64, u64)>,
    /// The closest operands that each instrumented comparison had.
    pub comparisons: Vec<(u64, i64, i64)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Ending {
    Complete,
    /// Out of time or memory.
    Exhausted,
    NeedsValue,
    Crashed,
}

impl From<Ending> for Run {
    fn from(ending: Ending) -> Self {
        Self {
            ending,
            tokens: vec![],
            allocated: 0,
            branches: vec![],
            comparisons: vec![],
        }
    }
}

pub(crate) fn line(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = serde_json::to_vec(message).expect("scratch paths are UTF-8");
    bytes.push(b'\n');
    bytes
}

/// Core nests as deeply as the source does, so the caller's stack is the only limit.
pub(crate) fn parse<T: serde::de::DeserializeOwned>(line: &[u8]) -> serde_json::Result<T> {
    let mut reader = serde_json::Deserializer::from_slice(line);
    reader.disable_recursion_limit();
    T::deserialize(&mut reader)
}
