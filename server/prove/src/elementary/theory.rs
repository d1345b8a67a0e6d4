//! Typed definitions and statements about them, as plain data. Every name is legal Haskell.
//! The one type of numbers is called `Int`, and has no bounds.

use std::fmt;

use samewise_term::Type;
use serde::{Deserialize, Serialize};

use crate::Unproved;

pub struct Theory {
    pub types: Vec<DataType>,
    pub definitions: Vec<Definition>,
    pub theorem: Proposition,
    /// Those of the theorem's parameters that are no inputs, and what each stands for.
    pub unknowns: Vec<(String, String)>,
    pub gaps: Vec<Gap>,
    /// The class laws that the definitions rest on.
    pub assumes: Vec<String>,
    /// `None` if no proof was sought.
    pub attempt: Option<Attempt>,
}

pub enum Attempt {
    Proved {
        /// Only the lemmas need these.
        helpers: Vec<Definition>,
        /// Each comes after those that it needs.
        lemmas: Vec<(Proposition, Expr)>,
        proof: Expr,
    },
    /// Goals that the search could not settle.
    Stuck(Vec<Proposition>),
}

/// Each field that is not recursive is a parameter, so no type can hold a function of itself.
pub struct DataType {
    pub head: Type,
    pub constructors: Vec<(String, Vec<Type>)>,
}

pub struct Definition {
    pub name: String,
    pub parameters: Vec<(String, Type)>,
    pub result: Type,
    pub body: Expr,
    /// Where the recursion is not structural: a number that falls, and stays above some bound.
    pub metric: Option<Expr>,
    /// Its result is never negative.
    pub is_natural: bool,
}

#[derive(Clone)]
pub struct Proposition {
    pub name: String,
    pub parameters: Vec<(String, Type)>,
    pub facts: Vec<[Expr; 2]>,
    pub sides: [Expr; 2],
    /// For an induction on a number, which falls and is not negative where it does.
    pub metric: Option<Expr>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Expr {
    /// A variable, function or constructor, and its arguments.
    Call(String, Vec<Expr>),
    Number(i128),
    Operation(Operator, Vec<Expr>),
    Case(Box<Expr>, Vec<Alternative>),
    /// A proof that is finished once these lemmas and calls are known.
    Evident(Vec<Expr>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Alternative {
    /// A constructor and its variables, or `_`.
    pub pattern: Vec<String>,
    pub body: Expr,
}

/// On unbounded whole numbers. The divisions round as Haskell's do, and never divide by zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Quot,
    Rem,
    Div,
    Mod,
    Equal,
    Less,
    Not,
    And,
    Or,
}

/// A way in which the theorem could hold while the two versions differ.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gap {
    /// Numbers of this type are both computed with and looked at.
    Overflow(String),
    /// This function can fail, which the theorem takes to be some value.
    Failure(String),
    /// This function is taken to be total, and to have one type.
    Unknown(String),
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Overflow(number) => write!(f, "`{number}` never overflows"),
            Self::Failure(name) => write!(f, "`{name}` gives some value where it would fail"),
            Self::Unknown(name) => write!(f, "`{name}` is some function that never fails"),
        }
    }
}

#[derive(Debug, Clone)]
pub enum Inexpressible {
    Unprovable(Unproved),
    Io,
    TooLarge,
    /// It needs types that are of higher rank, nested, or defined in terms of each other.
    Types,
    Endless(String),
}

impl fmt::Display for Inexpressible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unprovable(reason) => reason.fmt(f),
            Self::Io => write!(f, "the code is an action, and its logic has only values"),
            Self::TooLarge => write!(f, "the code is too large to write out"),
            Self::Types => write!(
                f,
                "the code needs types that are nested, infinite or of higher rank, or an unknown \
                 function at several types"
            ),
            Self::Endless(name) => write!(f, "it cannot be shown that `{name}` always ends"),
        }
    }
}

impl Expr {
    pub fn atom(name: &str) -> Self {
        Self::Call(name.into(), vec![])
    }

    /// This and each part of it.
    pub fn parts(&self) -> Vec<&Self> {
        let children = match self {
            Self::Call(_, all) | Self::Operation(_, all) | Self::Evident(all) => {
                all.iter().collect()
            }
            Self::Case(subject, all) => [&**subject]
                .into_iter()
                .chain(all.iter().map(|it| &it.body))
                .collect(),
            Self::Number(_) => vec![],
        };
        [self]
            .into_iter()
            .chain(children.into_iter().flat_map(Self::parts))
            .collect()
    }

    pub fn calls(&self, name: &str) -> bool {
        (self.parts().iter()).any(|it| matches!(it, Self::Call(own, _) if own == name))
    }
}
