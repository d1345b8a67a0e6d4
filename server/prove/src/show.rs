//! Terms as Haskell source, with no dictionaries, for explanations.

use crate::sorts::{Former, Typing};
use crate::statement::Statement;
use crate::store::{Body, Head, Kind, Term};
use crate::world::World;

const DEEPEST: usize = 6;
/// For lists, functions, numbers and the rest.
const NAMES: [[&str; 3]; 4] = [
    ["xs", "ys", "zs"],
    ["f", "g", "h"],
    ["n", "m", "k"],
    ["x", "y", "z"],
];

impl World<'_> {
    pub fn show(&self, term: Term) -> String {
        self.shown(term, 0, &mut vec![])
    }

    /// Variables that the search made up are named after their sorts.
    pub fn show_statement(&mut self, statement: &Statement) -> String {
        let mut typing = Typing::of(self, &statement.equations());
        let cons = self.built_in(":");
        let (mut values, mut counts) = (vec![], [0; NAMES.len()]);
        for variable in self.store.free_variables(&statement.terms()) {
            let sort = typing.sort(self, variable);
            let list = match typing.former(sort) {
                _ if self.store.next_number(&[variable]) == 0 => continue,
                Some((Former::Data(id), _))
                    if self.store.constructors[id].family.contains(&cons) =>
                {
                    0
                }
                Some((Former::Function, _)) => 1,
                Some((Former::Number, _)) => 2,
                _ => 3,
            };
            let name = NAMES[list][counts[list] % NAMES[list].len()];
            counts[list] += 1;
            values.push((variable, self.store.fresh(Kind::Any, name)));
        }
        let (statement, names) = (statement.at(&mut self.store, &values), &mut vec![]);
        let mut shown = vec![];
        for (position, [left, right]) in statement.equations().into_iter().enumerate() {
            shown.push(match self.as_boolean(right).filter(|_| position > 0) {
                Some(true) => self.shown(left, 1, names),
                Some(false) => format!("not {}", self.shown(left, 2, names)),
                None => {
                    let [left, right] = [left, right].map(|it| {
                        let is_test =
                            matches!(self.store.head(it), Head::Primitive(it, _) if it.is_test());
                        self.shown(it, 1 + usize::from(is_test), names)
                    });
                    format!("{left} == {right}")
                }
            });
        }
        match shown.split_first() {
            Some((equation, facts @ [_, ..])) => format!("{} ==> {equation}", facts.join(" && ")),
            _ => shown.concat(),
        }
    }

    /// `named` holds the variables met so far, to number those that share a name.
    fn shown(&self, term: Term, depth: usize, named: &mut Vec<usize>) -> String {
        let store = &self.store;
        let mut arguments = store.arguments(term);
        let name = match store.head(term) {
            _ if depth > DEEPEST => return "…".into(),
            &Head::Variable(id) => {
                if !named.contains(&id) {
                    named.push(id);
                }
                let name = &store.variables[id].1;
                let earlier = named
                    .iter()
                    .take_while(|&&it| it != id)
                    .filter(|&&it| store.variables[it].1 == *name);
                format!("{name}{}", "'".repeat(earlier.count()))
            }
            &Head::Function(id, _) => match (&store.functions[id], store.is_partial(term)) {
                (function, _) if function.name.is_some() => {
                    arguments = &arguments[function.captured.min(arguments.len())..];
                    function.name.as_deref().unwrap_or_default().to_owned()
                }
                (function, false) if matches!(function.body, Body::Case(..)) => {
                    return format!(
                        "(case {} of …)",
                        self.shown(arguments[function.arity - 1], depth + 1, named)
                    );
                }
                _ => return "(\\…)".into(),
            },
            &Head::Constructor(id) => store.constructors[id].text.to_string(),
            &Head::Whole(number) if number < 0 => format!("({number})"),
            Head::Whole(number) => number.to_string(),
            Head::Primitive(operation, _) => operation.name().into(),
            Head::Unknown(name) | Head::Method(name) | Head::Instance(name) => name.text().into(),
            Head::Constant(text) if &**text == "rank" => {
                return self.shown(arguments[1], depth, named);
            }
            Head::Bottom => "undefined".into(),
            Head::Constant(_) | Head::Dictionary(_) | Head::Parameter(_) => return "…".into(),
        };
        let is_visible = |&&it: &&Term| !store.is_dictionary(store.head(it));
        let parts = Vec::from_iter(
            arguments
                .iter()
                .filter(is_visible)
                .map(|&it| self.shown(it, depth.max(1) + 1, named)),
        );
        let is_operator = !name.starts_with(|c: char| c.is_alphanumeric() || "_([".contains(c));
        let text = match &parts[..] {
            [] if is_operator => return format!("({name})"),
            [] => return name,
            _ if name.starts_with("(,") => return format!("({})", parts.join(", ")),
            [left, right] if is_operator => format!("{left} {name} {right}"),
            _ if is_operator => format!("({name}) {}", parts.join(" ")),
            _ => format!("{name} {}", parts.join(" ")),
        };
        if depth > 1 { format!("({text})") } else { text }
    }
}
