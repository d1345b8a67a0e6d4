//! GHC's Core after desugaring, with types, casts and source positions erased.

use serde::{Deserialize, Serialize};

use crate::Name;

/// Binders keep their source names for display only.
#[derive(Debug, Clone, Deserialize)]
pub enum Expr {
    /// A de Bruijn level: 0 is the outermost binder of the top-level binding.
    Local(u32),
    Global(Name),
    /// Selects a method or a superclass from the dictionary that is its first argument.
    Method(Name),
    Constructor(Box<Constructor>),
    Literal(Literal),
    Apply(Box<Expr>, Vec<Expr>),
    Lambda(Box<str>, Box<Expr>),
    /// Recursive: the names are bound in their own definitions too.
    Let(Vec<(Box<str>, Expr)>, Box<Expr>),
    /// Binds the evaluated subject, and then each alternative's fields.
    Case(Box<Expr>, Box<str>, Vec<Alternative>),
    Dictionary(Vec<(Name, Expr)>),
    /// Instrumented code reports this number when it evaluates the expression.
    Branch(u64, Box<Expr>),
    /// A missing case, field or method.
    Failure,
    /// A call stack, or something else with no bearing on the outcome.
    Erased,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Alternative {
    pub test: Test,
    pub fields: Vec<Box<str>>,
    pub body: Expr,
}

#[derive(Debug, Clone, Deserialize)]
pub enum Test {
    Constructor(Box<Constructor>),
    Literal(Literal),
    Default,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Constructor {
    pub name: Name,
    pub data_type: Name,
    pub tag: u32,
    pub strict: Vec<bool>,
    pub labels: Vec<Box<str>>,
    /// It holds just the fields that it is built from: no dictionary, and nothing unpacked.
    pub is_plain: bool,
    /// Which fields have the constructor's own type.
    pub recursive: Vec<bool>,
}

/// Numbers are in decimal, as they can be of any size.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Literal {
    Char(u32),
    Whole(Box<str>),
    Fraction(Box<str>, Box<str>),
    Bytes(Vec<u8>),
    Other(Box<str>),
}

/// A top-level binding, or one method of the instance dictionary that it defines.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Reference {
    pub name: Name,
    pub method: Option<Name>,
}

impl From<Name> for Reference {
    fn from(name: Name) -> Self {
        Self { name, method: None }
    }
}

/// What one node means apart from its children. Two expressions mean the same if their heads do,
/// all the way down.
///
/// Accepted changes are stored as hashes of this form, so its serialisation must not change.
#[derive(Debug, PartialEq, Serialize)]
pub enum Head<'a> {
    Local(u32),
    #[serde(skip)]
    Reference(Reference),
    #[serde(skip)]
    Branch(u64),
    Method(&'a str),
    Constructor {
        text: &'a str,
        tag: u32,
        strict: &'a [bool],
        labels: &'a [Box<str>],
    },
    Literal(&'a Literal),
    Apply,
    Lambda,
    Let,
    Case(Vec<Head<'a>>),
    Default,
    Dictionary(Vec<&'a str>),
    Failure,
    Erased,
}

impl Expr {
    pub fn parts(&self) -> (Head<'_>, Vec<&Expr>) {
        if let Some((reference, arguments)) = self.as_instance_method() {
            return (Head::Reference(reference), arguments);
        }
        match self {
            Self::Local(level) => (Head::Local(*level), vec![]),
            Self::Global(name) => (Head::Reference(name.clone().into()), vec![]),
            Self::Method(name) => (Head::Method(name.text()), vec![]),
            Self::Constructor(constructor) => (constructor.head(), vec![]),
            Self::Literal(literal) => (Head::Literal(literal), vec![]),
            Self::Apply(function, arguments) => (
                Head::Apply,
                [&**function].into_iter().chain(arguments).collect(),
            ),
            Self::Lambda(_, body) => (Head::Lambda, vec![body]),
            Self::Let(definitions, body) => (
                Head::Let,
                definitions
                    .iter()
                    .map(|(_, value)| value)
                    .chain([&**body])
                    .collect(),
            ),
            Self::Case(subject, _, alternatives) => (
                Head::Case(alternatives.iter().map(|it| it.test.head()).collect()),
                [&**subject]
                    .into_iter()
                    .chain(alternatives.iter().map(|it| &it.body))
                    .collect(),
            ),
            Self::Dictionary(methods) => (
                Head::Dictionary(methods.iter().map(|(name, _)| name.text()).collect()),
                methods.iter().map(|(_, method)| method).collect(),
            ),
            Self::Branch(number, body) => (Head::Branch(*number), vec![body]),
            Self::Failure => (Head::Failure, vec![]),
            Self::Erased => (Head::Erased, vec![]),
        }
    }

    /// Visits every node in pre-order, with the number of its children.
    pub fn walk<'a>(&'a self, mut visit: impl FnMut(Head<'a>, usize)) {
        let mut pending = vec![self];
        while let Some(expr) = pending.pop() {
            let (head, children) = expr.parts();
            visit(head, children.len());
            pending.extend(children.into_iter().rev());
        }
    }

    pub fn under_lambdas(&self) -> &Expr {
        let mut inner = self;
        while let Self::Lambda(_, body) | Self::Branch(_, body) = inner {
            inner = body;
        }
        inner
    }

    /// The constructors that this node builds or tests for.
    pub fn constructors(&self) -> Vec<&Constructor> {
        match self {
            Self::Constructor(constructor) => vec![constructor],
            Self::Case(_, _, alternatives) => alternatives
                .iter()
                .filter_map(|alternative| match &alternative.test {
                    Test::Constructor(constructor) => Some(&**constructor),
                    _ => None,
                })
                .collect(),
            _ => vec![],
        }
    }

    /// A method taken from a known instance depends on that method alone, not on its siblings.
    fn as_instance_method(&self) -> Option<(Reference, Vec<&Expr>)> {
        let Self::Apply(function, arguments) = self else {
            return None;
        };
        let Self::Method(method) = &**function else {
            return None;
        };
        let (dictionary, rest) = arguments.split_first()?;
        let (instance, context) = match dictionary {
            Self::Apply(instance, context) => (&**instance, &context[..]),
            instance => (instance, &[][..]),
        };
        let Self::Global(name) = instance else {
            return None;
        };
        let reference = Reference {
            name: name.clone(),
            method: Some(method.clone()),
        };
        Some((reference, context.iter().chain(rest).collect()))
    }
}

impl Constructor {
    /// The module is left out, so that renaming it changes no function.
    fn head(&self) -> Head<'_> {
        let Self {
            name,
            tag,
            strict,
            labels,
            ..
        } = self;
        Head::Constructor {
            text: name.text(),
            tag: *tag,
            strict,
            labels,
        }
    }
}

impl Test {
    fn head(&self) -> Head<'_> {
        match self {
            Self::Constructor(constructor) => constructor.head(),
            Self::Literal(literal) => Head::Literal(literal),
            Self::Default => Head::Default,
        }
    }
}
