//! Which laws a library instance may be taken to obey.

use samewise_term::{Name, Program, Reference};

use crate::containers::is_container_module;
use crate::number::{Number, Operation};
use crate::store::{Head, Kind, Term};
use crate::world::World;

pub(crate) const MONAD_LAWS: &str = "Functor, Applicative and Monad";
/// Types whose instances meet the laws exactly, so that using one assumes nothing.
const PLAIN_TYPES: [&str; 10] = [
    "[]", "Maybe", "Either", "Identity", "(,)", "(,,)", "FUN", "Bool", "Ordering", "()",
];
/// Their strictness, shape or order of effects shows where the laws say that nothing should.
const LAWLESS_TYPES: [&str; 4] = ["Complex", "ListT", "AccumT", "Seq"];
/// Other types with a lawful `Ord`.
const ORDERED_TYPES: [&str; 3] = ["Text", "ByteString", "Down"];
/// The laws of functions from these modules rest on `Eq` and `Ord`.
const ORDER_MODULES: [&str; 4] = [
    "GHC.Classes",
    "Data.OldList",
    "Data.Map.Internal",
    "Data.Set.Internal",
];
const SEQUENCING: [&str; 2] = ["GHC.Base >>=", "GHC.Base pure"];
/// Their types keep the defaults for `mappend` and `mconcat`.
const MONOID_MODULES: [&str; 2] = ["Data.Monoid", "Data.Semigroup.Internal"];

fn is_ordered_type(name: &Name) -> bool {
    Number::of(name).is_some()
        || PLAIN_TYPES.contains(&name.text())
        || ORDERED_TYPES.contains(&name.text())
}

/// Whether it is an `Eq` or `Ord` that GHC derived, from such instances and total orders alone.
pub(crate) fn is_derived_order(program: &Program, dictionary: &Reference) -> bool {
    let is_derived = |name: &Name| {
        let instance = program.instance(name);
        instance.is_some_and(|it| {
            it.derived
                && ["GHC.Classes Eq", "GHC.Classes Ord"]
                    .iter()
                    .any(|class| it.head.is(class))
        })
    };
    let is_sound = |name: &Name| match program.defines(name) {
        // The rest of what derived code calls is its own methods.
        true => program.instance(name).is_none() || is_derived(name),
        false if name.text().starts_with("$f") => {
            let mut instances = program.modules().flat_map(|it| &it.library_instances);
            instances.any(|it| it.dictionary == *name && is_ordered_type(&it.data_type))
        }
        // Unboxed floats are compared by primitives.
        false => !name.text().ends_with("##") && !name.text().ends_with("Float#"),
    };
    if dictionary.method.is_some() || !is_derived(&dictionary.name) {
        return false;
    }
    let reached = program.reach(dictionary, |_| true);
    let mut used = reached.iter().flat_map(|it| &it.1.references);
    used.all(|it| is_sound(&it.name))
}

impl World<'_> {
    pub fn number_of(&self, instance: Term) -> Option<Number> {
        if let Head::Instance(name) = self.store.head(instance) {
            Number::of(name)
        } else {
            None
        }
    }

    /// Whether `Eq` and `Ord` at this type are a total order. `Double` is not, nor what holds one.
    pub fn is_ordered(&self, instance: Term) -> bool {
        self.store
            .parts(&[instance])
            .into_iter()
            .all(|part| match self.store.head(part) {
                Head::Instance(name) => is_ordered_type(name),
                Head::Function(id) => self.derived_orders.contains(id),
                _ => {
                    self.store.kind(part) == Some(Kind::Instance) && !self.floating.contains(&part)
                }
            })
    }

    /// Whether the order is total, and only identical values are equal in it.
    pub fn is_untied(&self, instance: Term) -> bool {
        // Equal lazy texts may be cut into different chunks.
        let is_known = |&it: &Term| matches!(self.store.head(it), Head::Instance(it) if !it.module().contains("Lazy"));
        self.is_ordered(instance) && self.store.parts(&[instance]).iter().all(is_known)
    }

    /// The operands of a test that only identical values pass.
    pub fn as_identity_test(&self, test: Term) -> Option<[Term; 2]> {
        let store = &self.store;
        let unranked = |term: Term| match (store.head(term), store.arguments(term)) {
            (head, &[order, value]) if *head == Head::rank() => {
                self.is_untied(order).then_some(value)
            }
            _ => Some(term),
        };
        match (store.head(test), store.arguments(test)) {
            (Head::Primitive(Operation::Equal, _), &[left, right]) => {
                Some([unranked(left)?, unranked(right)?])
            }
            (&Head::Function(id), &[element, left, right])
                if self.lowered_helper("equalList'") == Some(id) && self.is_untied(element) =>
            {
                Some([left, right])
            }
            _ => None,
        }
    }

    /// Sums, products and extremes of `Double` are not, and the project's own monoids need not be.
    pub fn is_associative(&self, monoid: Term) -> bool {
        let parameters = self.store.arguments(monoid);
        match self.store.head(monoid) {
            Head::Instance(name) if ["Sum", "Product"].contains(&name.text()) => {
                parameters.iter().all(|&it| self.number_of(it).is_some())
            }
            Head::Instance(name) if ["Max", "Min"].contains(&name.text()) => {
                parameters.iter().all(|&it| self.is_ordered(it))
            }
            // How unions are grouped shows in the shape of the tree.
            Head::Instance(name) if is_container_module(name.module()) => false,
            Head::Instance(_) => parameters.iter().all(|&it| self.is_associative(it)),
            Head::Constant(_) => true,
            _ => self.store.kind(monoid) == Some(Kind::Instance),
        }
    }

    /// A transformer is only as lawful as the monad and the monoid in it.
    fn rests_on_laws(&self, instance: Term) -> bool {
        self.store
            .parts(self.store.arguments(instance))
            .into_iter()
            .all(|part| match self.store.head(part) {
                Head::Instance(name) if ["Sum", "Product", "Max", "Min"].contains(&name.text()) => {
                    self.is_associative(part)
                }
                Head::Instance(name) => name.text() != "ListT",
                Head::Constant(_) => true,
                Head::Function(id) => self.derived_orders.contains(id),
                _ => self.store.kind(part) == Some(Kind::Instance),
            })
    }

    /// A parser's `Monad` takes a dictionary for its stream where its `Functor` takes none, and
    /// sequences in one way whatever that is.
    pub fn without_unused_parts(&mut self, method: &Name, instance: Term) -> Term {
        match self.store.head(instance) {
            head @ Head::Instance(name)
                if name.text() == "ParsecT" && SEQUENCING.contains(&method.as_str()) =>
            {
                self.store.atom(head.clone())
            }
            _ => instance,
        }
    }

    pub fn is_lawful(&self, head: &Head, instance: Term) -> bool {
        match (head, self.store.head(instance)) {
            (Head::Method(name) | Head::Unknown(name), _)
                if ORDER_MODULES.contains(&name.module()) =>
            {
                self.is_ordered(instance)
            }
            // Lazy monads break the laws on partial values, so only those defined here are used.
            (Head::Method(name) | Head::Unknown(name), Head::Instance(_))
                if name.module() == "Data.Foldable" =>
            {
                true
            }
            (_, Head::Instance(name)) if LAWLESS_TYPES.contains(&name.text()) => false,
            (Head::Method(name), Head::Instance(_))
                if !["return", "<$", "mappend"].contains(&name.text())
                    && !self.rests_on_laws(instance) =>
            {
                false
            }
            (_, Head::Instance(name)) => {
                !name.module().contains(".Lazy")
                    || ["StateT", "WriterT"].contains(&name.text())
                    || !name.module().starts_with("Control.Monad.")
            }
            _ => self.store.kind(instance) == Some(Kind::Instance),
        }
    }

    pub fn assume_laws(&mut self, method: &Name, instance: Term) {
        let class = match method.module() {
            module if ORDER_MODULES.contains(&module) => "Eq and Ord",
            "Data.Bifunctor" => "Bifunctor",
            "Data.Traversable" if method.text() == "traverse" => "Traversable",
            "Data.Foldable" => "Foldable",
            module if module.starts_with("Control.Monad.") => "mtl",
            _ if ["<>", "mappend", "mconcat"].contains(&method.text()) => "Monoid",
            _ if ["<|>", "mzero", "mplus"].contains(&method.text()) => "Alternative",
            _ => MONAD_LAWS,
        };
        // A pair is only as well ordered as its parts.
        if class == "Eq and Ord" {
            for &part in self.store.node(instance).1.iter() {
                self.assume_laws(method, part);
            }
        }
        let subject = match self.store.head(instance) {
            Head::Instance(name)
                if Number::of(name).is_some() || PLAIN_TYPES.contains(&name.text()) =>
            {
                return;
            }
            Head::Instance(name)
                if class == "Monoid" && MONOID_MODULES.contains(&name.module()) =>
            {
                return;
            }
            Head::Function(id) if self.derived_orders.contains(id) => return,
            Head::Instance(name) => name.text().to_owned(),
            _ => self.show(instance),
        };
        self.assumed.insert(format!("{class} laws for {subject}"));
    }
}
