//! Which of the definitions in `library/StandIns.hs` a call is taken for while exploring.

use samewise_term::{Name, Type};

use crate::evaluate::Evaluator;
use crate::number::{Number, Operation};
use crate::store::{Head, Term};
use crate::world::Origin;

/// How the name of a module begins, and the group that it is in.
const GROUPS: [(&str, &str); 5] = [
    ("Data.Char", "char"),
    ("GHC.Unicode", "char"),
    ("Data.Text", "text"),
    ("Data.Map", "map"),
    ("Data.Set", "set"),
];
const TEXT_METHODS: [&str; 3] = ["==", "<>", "mempty"];

impl Evaluator<'_, '_> {
    pub fn stand_in(&mut self, head: &Head, arguments: &[Term]) -> Option<Term> {
        let function = match head {
            Head::Method(name) if self.world.number_of(*arguments.first()?).is_some() => {
                self.definition("whole", name)?
            }
            Head::Method(name) if TEXT_METHODS.contains(&name.text()) => {
                return self.at_string(head, arguments);
            }
            Head::Unknown(name) if name.as_str() == "GHC.Char chr" => {
                let conversion = Head::Primitive(Operation::Convert(Number::INT), Number::CHAR);
                self.world.store.atom(conversion)
            }
            Head::Unknown(name) => {
                let group = group(name)?;
                // What a function with no stand-in has built is left to the library's own rules.
                if let ("map" | "set", Some(&last)) = (group, arguments.last()) {
                    let last = self.evaluate(last)?.term;
                    if matches!(self.world.store.head(last), Head::Unknown(_)) {
                        return None;
                    }
                }
                self.definition(group, name)?
            }
            _ => return None,
        };
        Some(self.world.store.apply(function, arguments))
    }

    fn definition(&mut self, group: &str, function: &Name) -> Option<Term> {
        let name = Name::new("Reference", &format!("{group}_{}", function.text()));
        self.world.global(Origin::Library, &name.into())
    }

    /// A method at `Text` is the method at `String`.
    fn at_string(&mut self, method: &Head, arguments: &[Term]) -> Option<Term> {
        let (store, (&instance, rest)) = (&mut self.world.store, arguments.split_first()?);
        let is_text =
            matches!(store.head(instance), Head::Instance(it) if group(it) == Some("text"));
        is_text.then(|| {
            let character = store.atom(Head::Instance(Type::CHAR.into()));
            let string = store.make(Head::Instance(Type::LIST.into()), &[character]);
            store.make(method.clone(), &[&[string], rest].concat())
        })
    }
}

fn group(name: &Name) -> Option<&'static str> {
    let found = GROUPS.iter().find(|it| name.module().starts_with(it.0));
    found.map(|it| it.1)
}
