//! What plain code leaves open, and the gaps that this makes.
//!
//! The theorem is about every function that an unknown could be. So one that is really total, and
//! has one type, loses nothing: floats and a class's `==` are such, with none of their laws.

use super::theory::{Gap, Inexpressible};
use crate::number::{Number, Operation};
use crate::store::{FunctionId, Head, Kind, Term};
use crate::world::World;

const CLASS_MODULES: [&str; 3] = ["GHC.Classes", "GHC.Num", "GHC.Base"];
const MONOMORPHIC_MODULES: [&str; 4] = [
    "GHC.Unicode",
    "Data.Text",
    "Data.Text.Internal",
    "Data.Text.Show",
];
const ACTION_TYPES: [&str; 3] = ["IO", "ST", "STM"];

#[derive(Default)]
pub(super) struct Unknowns {
    /// What each stands for, its variable, and its description.
    all: Vec<(Term, Term, String)>,
    gaps: Vec<Gap>,
    /// The bounded types in which a result may be out of range.
    computed: Vec<Number>,
    /// Those whose values matter beyond their remainders.
    observed: Vec<Number>,
}

impl Unknowns {
    pub fn has(&self, variable: Term) -> bool {
        self.all.iter().any(|it| it.1 == variable)
    }

    pub fn of(
        &mut self,
        world: &mut World,
        head: Head,
        dictionaries: &[Term],
    ) -> Result<Term, Inexpressible> {
        let parts = world.store.parts(dictionaries);
        let is_action = |&it: &Term| matches!(world.store.head(it), Head::Instance(it) if ACTION_TYPES.contains(&it.text()));
        let is_bind = matches!(&head, Head::Method(it) if it.text() == ">>=");
        if is_bind || parts.iter().any(is_action) {
            return Err(Inexpressible::Io);
        }
        let meaning = world.store.make(head.clone(), dictionaries);
        let is_simple = |it: Term| {
            matches!(world.store.head(it), Head::Instance(_)) && world.is_total_head(it)
                || world.store.kind(it) == Some(Kind::Instance)
        };
        let is_harmless = match &head {
            Head::Primitive(..) | Head::Float(_) => true,
            Head::Method(name) => {
                CLASS_MODULES.contains(&name.module()) && world.is_total_head(meaning)
            }
            Head::Unknown(name) => {
                MONOMORPHIC_MODULES.contains(&name.module()) && world.is_total_head(meaning)
            }
            other => *other == Head::rank(),
        } && parts.into_iter().all(is_simple);
        let name = match head == Head::rank() {
            true => "a value's place in its order".into(),
            false => world.show(meaning),
        };
        self.add_gap((!is_harmless).then(|| Gap::Unknown(name.clone())));
        Ok(self.variable(world, meaning, name))
    }

    /// Functions of one name fail alike, so that the two versions of one do.
    pub fn failure(&mut self, world: &mut World, within: FunctionId, is_guard: bool) -> Term {
        let name = world.store.functions[within].name.clone();
        let name = name.as_deref().unwrap_or("a lambda");
        self.add_gap((!is_guard).then(|| Gap::Failure(name.into())));
        let description = match is_guard {
            true => "the result for an input that is assumed not to occur".into(),
            false => format!("the result where {name} fails"),
        };
        let meaning = world
            .store
            .atom(Head::Constant(description.as_str().into()));
        self.variable(world, meaning, description)
    }

    pub fn note(&mut self, operation: Operation, number: Number) {
        match operation {
            Operation::Add | Operation::Subtract | Operation::Multiply => {
                self.computed.push(number)
            }
            Operation::Convert(from) if from == number => {}
            Operation::Convert(from) => {
                self.observed.push(from);
                let fits = (from.range().zip(number.range()))
                    .is_some_and(|(from, to)| to.0 <= from.0 && from.1 <= to.1);
                self.computed.extend((!fits).then_some(number));
            }
            _ => self.observed.push(number),
        }
    }

    /// Sums and products that agree as whole numbers agree once wrapped. And numbers that are only
    /// compared never leave their range. So overflow matters only where a type has both.
    pub fn finish(mut self) -> (Vec<(Term, String)>, Vec<Gap>) {
        for number in std::mem::take(&mut self.computed) {
            let name = match number {
                _ if !self.observed.contains(&number) => continue,
                Number::INT => "Int".into(),
                Number::Signed(bits) => format!("Int{bits}"),
                Number::Unsigned(bits) => format!("Word{bits}"),
                Number::Integer | Number::Float(_) => continue,
            };
            self.add_gap(Some(Gap::Overflow(name)));
        }
        let all = self.all.into_iter().map(|it| (it.1, it.2));
        (all.collect(), self.gaps)
    }

    fn add_gap(&mut self, gap: Option<Gap>) {
        let gap = gap.filter(|it| !self.gaps.contains(it));
        self.gaps.extend(gap);
    }

    fn variable(&mut self, world: &mut World, meaning: Term, description: String) -> Term {
        if let Some(known) = self.all.iter().find(|it| it.0 == meaning) {
            return known.1;
        }
        let variable = world.store.fresh(Kind::Total, "unknown");
        self.all.push((meaning, variable, description));
        variable
    }
}
