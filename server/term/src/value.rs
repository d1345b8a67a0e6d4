//! Inputs, as plain trees that stand for the same thing in both versions.

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Value {
    Whole(i128),
    Char(char),
    /// The bits of an `f64`, so that values can be hashed.
    Float(u64),
    List(Vec<Value>),
    /// One of the ways to build its type, by position, and the arguments.
    Built(usize, Vec<Value>),
    Lambda(Box<Value>),
    /// The parameter of an enclosing lambda, 0 being the nearest, applied to these arguments.
    Parameter(usize, Vec<Value>),
    Operation(Operator, Box<[Value; 2]>),
    /// Matches a parameter against a pattern, and gives the first value or else the second.
    Match(usize, Box<Value>, Box<[Value; 2]>),
    /// In a pattern, matches anything. Elsewhere, stands in for what cannot be generated.
    Missing,
    /// Only for laziness notes, as is `Cycle`.
    Undefined,
    Cycle(Vec<Value>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Append,
}

impl Operator {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Append => "++",
        }
    }
}

impl Value {
    pub fn float(number: f64) -> Self {
        Self::Float(number.to_bits())
    }

    pub fn string(text: &str) -> Self {
        Self::List(text.chars().map(Self::Char).collect())
    }

    pub fn children(&self) -> &[Value] {
        match self {
            Self::List(items) | Self::Cycle(items) => items,
            Self::Built(_, arguments) | Self::Parameter(_, arguments) => arguments,
            Self::Lambda(body) => std::slice::from_ref(body),
            Self::Operation(_, pair) | Self::Match(_, _, pair) => &pair[..],
            _ => &[],
        }
    }

    pub fn children_mut(&mut self) -> &mut [Value] {
        match self {
            Self::List(items) | Self::Cycle(items) => items,
            Self::Built(_, arguments) | Self::Parameter(_, arguments) => arguments,
            Self::Lambda(body) => std::slice::from_mut(body),
            Self::Operation(_, pair) | Self::Match(_, _, pair) => &mut pair[..],
            _ => &mut [],
        }
    }

    pub fn nodes(&self) -> usize {
        1 + self.children().iter().map(Self::nodes).sum::<usize>()
    }

    /// Whether `holds` for this value or any part of it.
    pub fn contains(&self, holds: &impl Fn(&Value) -> bool) -> bool {
        holds(self) || self.children().iter().any(|child| child.contains(holds))
    }

    /// A copy with the part at `path`, a list of positions among children, replaced.
    pub fn replaced(&self, path: &[usize], part: Value) -> Value {
        let mut copy = self.clone();
        *path
            .iter()
            .fold(&mut copy, |value, &at| &mut value.children_mut()[at]) = part;
        copy
    }
}
