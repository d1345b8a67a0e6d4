//! Types with synonyms expanded and kinds left out.

use serde::{Deserialize, Serialize};

use crate::Name;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Type {
    /// A position among the variables of the enclosing signature or declaration.
    Variable(usize),
    Named(Name, Vec<Type>),
    Function(Box<Type>, Box<Type>),
    /// Only ever has a variable at its head.
    Apply(Box<Type>, Box<Type>),
    Number(String),
    Symbol(String),
    /// A type of higher rank, as GHC prints it.
    Unsupported(String),
}

#[derive(Debug, Clone, Deserialize)]
pub struct Signature {
    pub variables: Vec<Variable>,
    pub constraints: Vec<Type>,
    pub body: Type,
    /// Where call stacks come among its dictionaries. They are left out of `constraints`.
    pub stacks: Vec<usize>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Variable {
    pub name: String,
    /// How many arguments its kind takes.
    pub arity: usize,
}

impl Type {
    pub const LIST: &str = "GHC.Types []";
    pub const PAIR: &str = "GHC.Tuple (,)";
    pub const ARROW: &str = "GHC.Types ->";
    pub const BOOL: &str = "GHC.Types Bool";
    pub const CHAR: &str = "GHC.Types Char";
    pub const INT: &str = "GHC.Types Int";
    pub const DOUBLE: &str = "GHC.Types Double";
    pub const INTEGER: &str = "GHC.Num.Integer Integer";

    pub fn named(key: &str, arguments: impl Into<Vec<Type>>) -> Self {
        Self::Named(key.into(), arguments.into())
    }

    pub fn list(element: Type) -> Self {
        Self::named(Self::LIST, [element])
    }

    pub fn string() -> Self {
        Self::list(Self::named(Self::CHAR, []))
    }

    pub fn function(arguments: impl IntoIterator<Item = Type>, result: Type) -> Self {
        let arguments: Vec<_> = arguments.into_iter().collect();
        let wrap = |result, argument| Self::Function(Box::new(argument), Box::new(result));
        arguments.into_iter().rfold(result, wrap)
    }

    /// The arguments, and the result that is not a function.
    pub fn split_function(&self) -> (Vec<&Type>, &Type) {
        let (mut arguments, mut rest) = (vec![], self);
        while let Self::Function(argument, result) = rest {
            arguments.push(&**argument);
            rest = result;
        }
        (arguments, rest)
    }

    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::Named(name, _) => Some(name),
            _ => None,
        }
    }

    pub fn is(&self, key: &str) -> bool {
        self.name().is_some_and(|name| name.as_str() == key)
    }

    pub fn children(&self) -> Vec<&Type> {
        match self {
            Self::Named(_, arguments) => arguments.iter().collect(),
            Self::Function(left, right) | Self::Apply(left, right) => vec![left, right],
            _ => vec![],
        }
    }

    /// Whether `holds` for this type or any part of it.
    pub fn contains(&self, holds: &impl Fn(&Type) -> bool) -> bool {
        holds(self)
            || self
                .children()
                .into_iter()
                .any(|child| child.contains(holds))
    }

    pub fn mentions(&self, variable: usize) -> bool {
        self.contains(&|part| *part == Self::Variable(variable))
    }

    pub fn size(&self) -> usize {
        1 + self.children().into_iter().map(Self::size).sum::<usize>()
    }

    pub fn apply(self, argument: Type) -> Self {
        match self {
            Self::Named(name, mut arguments) if name.as_str() == Self::ARROW => {
                match arguments.pop() {
                    Some(domain) => Self::function([domain], argument),
                    None => Self::Named(name, vec![argument]),
                }
            }
            Self::Named(name, mut arguments) => {
                arguments.push(argument);
                Self::Named(name, arguments)
            }
            head => Self::Apply(Box::new(head), Box::new(argument)),
        }
    }

    /// The inverse of [`Type::apply`].
    fn unapply(&self) -> Option<(Type, &Type)> {
        match self {
            Self::Apply(head, last) => Some(((**head).clone(), last)),
            Self::Function(domain, last) => {
                Some((Self::named(Self::ARROW, [(**domain).clone()]), last))
            }
            Self::Named(name, arguments) => {
                let (last, others) = arguments.split_last()?;
                Some((Self::Named(name.clone(), others.to_vec()), last))
            }
            _ => None,
        }
    }

    pub fn substitute(&self, value: &impl Fn(usize) -> Type) -> Self {
        match self {
            Self::Variable(variable) => value(*variable),
            Self::Named(name, arguments) => Self::Named(
                name.clone(),
                arguments.iter().map(|it| it.substitute(value)).collect(),
            ),
            Self::Function(argument, result) => {
                Self::function([argument.substitute(value)], result.substitute(value))
            }
            Self::Apply(head, argument) => head.substitute(value).apply(argument.substitute(value)),
            other => other.clone(),
        }
    }

    /// Replaces the variables that `solution` binds, again and again.
    pub fn solved(&self, solution: &[Option<Type>]) -> Self {
        self.substitute(&|variable| match &solution[variable] {
            Some(bound) => bound.solved(solution),
            None => Self::Variable(variable),
        })
    }

    /// Binds variables so as to make the two types equal, and says whether that worked. It goes
    /// on past parts that clash, which may still be matched by their structure.
    pub fn unify(&self, other: &Type, solution: &mut [Option<Type>]) -> bool {
        match (self.solved(solution), other.solved(solution)) {
            (left, right) if left == right => true,
            (Self::Variable(variable), bound) | (bound, Self::Variable(variable)) => {
                let finite = !bound.mentions(variable);
                if finite {
                    solution[variable] = Some(bound);
                }
                finite
            }
            (left, right) => match (left.unapply(), right.unapply()) {
                (Some((left_head, left)), Some((right_head, right))) => {
                    left_head.unify(&right_head, solution) & left.unify(right, solution)
                }
                _ => false,
            },
        }
    }

    /// Haskell source, in brackets if it would bind more loosely than `precedence`: 1 is left of
    /// an arrow and 2 is an argument.
    pub fn write(
        &self,
        precedence: u8,
        variables: &[Variable],
        spell: &mut dyn FnMut(&Name) -> String,
    ) -> String {
        if *self == Self::string() {
            return spell(&"GHC.Base String".into());
        }
        let mut write = |part: &Type, precedence| part.write(precedence, variables, spell);
        let (own, text) = match self {
            Self::Variable(position) => (
                2,
                variables
                    .get(*position)
                    .map_or("_", |it| &it.name)
                    .to_owned(),
            ),
            Self::Function(argument, result) => {
                (0, format!("{} -> {}", write(argument, 1), write(result, 0)))
            }
            Self::Named(_, arguments) if self.is(Self::LIST) && arguments.len() == 1 => {
                (2, format!("[{}]", write(&arguments[0], 0)))
            }
            Self::Named(name, parts) if name.is_tuple() && parts.len() + 1 == name.text().len() => {
                let parts: Vec<_> = parts.iter().map(|part| write(part, 0)).collect();
                (
                    2,
                    if parts.len() > 1 {
                        format!("({})", parts.join(", "))
                    } else {
                        "()".into()
                    },
                )
            }
            Self::Named(name, arguments) if arguments.is_empty() => match name.as_str() {
                Self::ARROW => (2, "(->)".into()),
                _ if name.is_tuple() || self.is(Self::LIST) => (2, name.text().into()),
                _ if name.is_operator() => (2, format!("({})", spell(name))),
                _ => (2, spell(name)),
            },
            Self::Number(number) => (2, number.clone()),
            Self::Symbol(symbol) => (2, format!("{symbol:?}")),
            Self::Unsupported(text) => (0, text.clone()),
            Self::Named(..) | Self::Apply(..) => {
                let (head, last) = self.unapply().expect("it has an argument");
                (1, format!("{} {}", write(&head, 1), write(last, 2)))
            }
        };
        if own < precedence {
            format!("({text})")
        } else {
            text
        }
    }

    /// For messages: no name is qualified.
    pub fn display(&self, precedence: u8, variables: &[Variable]) -> String {
        self.write(precedence, variables, &mut |name| name.text().to_owned())
    }
}

impl Signature {
    pub fn context(&self) -> String {
        let mut parts: Vec<_> = self
            .constraints
            .iter()
            .map(|it| it.display(0, &self.variables))
            .collect();
        parts.sort();
        if parts.len() == 1 {
            parts.remove(0)
        } else {
            format!("({})", parts.join(", "))
        }
    }

    pub fn display(&self) -> String {
        let body = self.body.display(0, &self.variables);
        if self.constraints.is_empty() {
            body
        } else {
            format!("{} => {body}", self.context())
        }
    }

    /// Equal for signatures that differ only in their variables' names and their context's order.
    pub fn canonical(&self) -> String {
        fn collect(part: &Type, order: &mut Vec<usize>) {
            match part {
                Type::Variable(variable) if !order.contains(variable) => order.push(*variable),
                _ => part
                    .children()
                    .into_iter()
                    .for_each(|child| collect(child, order)),
            }
        }
        let mut order = vec![];
        [&self.body]
            .into_iter()
            .chain(&self.constraints)
            .for_each(|it| collect(it, &mut order));
        let mut renamed = self.clone();
        for (number, variable) in order.into_iter().enumerate() {
            renamed.variables[variable].name = format!("t{number}");
        }
        renamed.display()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn signature(names: &[&str], constraints: Vec<Type>, body: Type) -> Signature {
        let variable = |name: &&str| Variable {
            name: (*name).into(),
            arity: 0,
        };
        Signature {
            variables: names.iter().map(variable).collect(),
            constraints,
            body,
            stacks: vec![],
        }
    }

    #[test]
    fn brackets_only_what_needs_it() {
        let int = Type::named(Type::INT, []);
        let maybe = Type::named("GHC.Maybe Maybe", [Type::named(Type::PAIR, [int.clone()])]);
        let pair = Type::named(
            Type::PAIR,
            [Type::string(), Type::named("GHC.Tuple ()", [])],
        );
        let body = Type::function([Type::function([int], maybe)], Type::list(pair));
        assert_eq!(
            body.display(0, &[]),
            "(Int -> Maybe ((,) Int)) -> [(String, ())]"
        );
    }

    #[test]
    fn a_variable_unifies_with_a_partly_applied_type() {
        let general = Type::Variable(0).apply(Type::Variable(1));
        let mut solution = vec![None, None];
        assert!(general.unify(&Type::string(), &mut solution));
        assert_eq!(general.solved(&solution), Type::string());
    }

    #[test]
    fn an_infinite_type_is_no_solution() {
        let mut solution = vec![None];
        assert!(!Type::Variable(0).unify(&Type::list(Type::Variable(0)), &mut solution));
        assert_eq!(solution, [None]);
    }

    #[test]
    fn canonical_form_ignores_variable_names_and_order() {
        let arrow = |a, b| Type::function([Type::Variable(a)], Type::Variable(b));
        let eq = |a| vec![Type::named("GHC.Classes Eq", [Type::Variable(a)])];
        let first = signature(&["a", "b"], eq(0), arrow(0, 1)).canonical();
        assert_eq!(
            first,
            signature(&["y", "x"], eq(1), arrow(1, 0)).canonical()
        );
        assert_ne!(
            first,
            signature(&["a", "b"], eq(1), arrow(0, 1)).canonical()
        );
    }
}
