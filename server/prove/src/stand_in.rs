//! While exploring, a container is taken for the list of its elements. That is near enough to find
//! inputs by, and is never used in a proof.

use samewise_term::{Name, Type};

use crate::store::{Head, Term};
use crate::world::World;

const TEXT_MODULES: [&str; 4] = [
    "Data.Text",
    "Data.Text.Internal",
    "Data.Text.Show",
    "Data.Text.Lazy",
];
const MAP_MODULES: [&str; 2] = ["Data.Map.Internal", "Data.Map.Strict.Internal"];
const SET_MODULES: [&str; 1] = ["Data.Set.Internal"];

/// A container's function, the list function for it, and the instances that only the latter takes.
type Row = (&'static str, &'static str, &'static [&'static str]);

const TEXT: [Row; 19] = [
    ("pack", "GHC.Base id", &[]),
    ("unpack", "GHC.Base id", &[]),
    ("append", "GHC.Base ++", &[]),
    ("map", "GHC.Base map", &[]),
    ("length", "GHC.List length", &[]),
    ("null", "GHC.List null", &[]),
    ("head", "GHC.List head", &[]),
    ("last", "GHC.List last", &[]),
    ("uncons", "GHC.List uncons", &[]),
    ("reverse", "GHC.List reverse", &[]),
    ("filter", "GHC.List filter", &[]),
    ("take", "GHC.List take", &[]),
    ("drop", "GHC.List drop", &[]),
    ("takeWhile", "GHC.List takeWhile", &[]),
    ("dropWhile", "GHC.List dropWhile", &[]),
    ("foldl'", "GHC.List foldl'", &[]),
    ("all", "Data.Foldable all", &[Type::LIST]),
    ("any", "Data.Foldable any", &[Type::LIST]),
    ("isPrefixOf", "Data.OldList isPrefixOf", &[Type::CHAR]),
];
const MAP: [Row; 1] = [("lookup", "GHC.List lookup", &[])];
const SET: [Row; 1] = [("member", "Data.Foldable elem", &[Type::LIST])];
/// `seq` drops the dictionary that `fromList` takes.
const EITHER: [Row; 4] = [
    ("size", "GHC.List length", &[]),
    ("null", "GHC.List null", &[]),
    ("toList", "GHC.Base id", &[]),
    ("fromList", "GHC.Prim seq", &[]),
];

impl World<'_> {
    pub fn stand_in(&mut self, name: &Name, arguments: &[Term]) -> Option<Term> {
        let tables: [&[Row]; 2] = match name.module() {
            module if TEXT_MODULES.contains(&module) => [&TEXT, &[]],
            module if MAP_MODULES.contains(&module) => [&MAP, &EITHER],
            module if SET_MODULES.contains(&module) => [&SET, &EITHER],
            _ => return self.text_method(name, arguments),
        };
        let &(_, function, types) = tables
            .into_iter()
            .flatten()
            .find(|it| it.0 == name.text())?;
        let instances = Vec::from_iter(types.iter().map(|&ty| self.string_instance(ty)));
        let arguments = [&instances, arguments].concat();
        Some(self.store.make(Head::Unknown(function.into()), &arguments))
    }

    /// A method at `Text` is the method at `String`.
    fn text_method(&mut self, name: &Name, arguments: &[Term]) -> Option<Term> {
        let (&instance, rest) = arguments.split_first()?;
        let is_text = matches!(self.store.head(instance), Head::Instance(it) if TEXT_MODULES.contains(&it.module()));
        let is_method = ["==", "<>", "mempty"].contains(&name.text());
        (is_text && is_method).then(|| {
            let arguments = [&[self.string_instance(Type::LIST)], rest].concat();
            self.store.make(Head::Method(name.clone()), &arguments)
        })
    }

    /// The instances of `Char`, or of lists of them.
    fn string_instance(&mut self, ty: &str) -> Term {
        let character = self.store.atom(Head::Instance(Type::CHAR.into()));
        let parameters = &[character][..usize::from(ty == Type::LIST)];
        self.store.make(Head::Instance(ty.into()), parameters)
    }
}
