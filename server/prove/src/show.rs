//! Terms as Haskell source, with no dictionaries, for explanations.

use crate::store::{Body, Head, Kind, Term};
use crate::world::World;

const DEEPEST: usize = 6;

impl World<'_> {
    pub fn show(&self, term: Term) -> String {
        self.shown(term, 0, &mut vec![])
    }

    pub fn show_equation(&self, sides: [Term; 2]) -> String {
        let names = &mut vec![];
        format!(
            "{} == {}",
            self.shown(sides[0], 1, names),
            self.shown(sides[1], 1, names)
        )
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
            &Head::Float(bits) if f64::from_bits(bits).is_sign_negative() => {
                format!("({:?})", f64::from_bits(bits))
            }
            &Head::Float(bits) => format!("{:?}", f64::from_bits(bits)),
            Head::Primitive(operation, _) => operation.name().into(),
            Head::Unknown(name) | Head::Method(name) | Head::Instance(name) => name.text().into(),
            Head::Constant(text) if &**text == "rank" => {
                return self.shown(arguments[1], depth, named);
            }
            Head::Bottom => "undefined".into(),
            Head::Constant(_) | Head::Dictionary(_) | Head::Parameter(_) => return "…".into(),
        };
        let is_visible = |&&it: &&Term| {
            let is_dictionary = matches!(*store.head(it), Head::Function(id, _) if store.functions[id].name.as_ref().is_some_and(|it| it.starts_with("$f")));
            !is_dictionary
                && !matches!(store.head(it), Head::Instance(_))
                && store.kind(it) != Some(Kind::Instance)
        };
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
