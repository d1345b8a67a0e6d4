//! Evaluation by class laws, for instances with no definition here. Each use is listed in the proof.

use samewise_term::Name;

use crate::containers;
use crate::evaluate::{Evaluated, Evaluator};
use crate::forcing::may_force;
use crate::number::{Number, Operation};
use crate::store::{Head, Kind, Term};
use crate::world::World;

const BIND: &str = "GHC.Base >>=";
const PURE: &str = "GHC.Base pure";
/// Takes `pure` off a value. It is only ever applied to one that has it.
const UNWRAP: &str = "Reference unwrap";
/// Associative operators, each with its unit.
const MONOIDS: [(&str, &str); 2] = [
    ("GHC.Base <>", "GHC.Base mempty"),
    ("GHC.Base <|>", "GHC.Base empty"),
];

/// By module.
const UNIT_ACTIONS: [(&str, &str); 7] = [
    (
        "System.IO",
        "putChar putStr putStrLn hPrint writeFile appendFile",
    ),
    ("GHC.IO.Handle.Text", "hPutChar hPutStr hPutStrLn"),
    ("GHC.IO.Handle", "hFlush hClose hSetBuffering"),
    (
        "Data.Text.IO",
        "putStr putStrLn hPutStr hPutStrLn writeFile appendFile",
    ),
    ("GHC.IORef", "writeIORef"),
    ("Data.IORef", "modifyIORef modifyIORef'"),
    ("GHC.MVar", "putMVar"),
];

impl Evaluator<'_, '_> {
    pub fn by_laws(&mut self, head: Head, arguments: &[Term]) -> Option<Evaluated> {
        if let Head::Method(name) | Head::Unknown(name) = &head
            && self.world.library.has_laws(name)
        {
            let normal = Vec::from_iter(arguments.iter().map(|&it| self.argument(it)));
            if let Some(term) = self.world.rewrite(&head, name, &normal) {
                return self.evaluate(term);
            }
        }
        match (&head, arguments) {
            (Head::Unknown(name), &[.., container]) if containers::is_observer(name) => {
                // A law may apply once it is known how the container was built.
                let blockers = self.evaluate(container)?.blockers.to_vec();
                self.stuck(head, arguments, blockers)
            }
            (Head::Method(name), &[monad, action, next])
                if name.as_str() == BIND && self.world.is_lawful(&head, monad) =>
            {
                let result = self.bind(name, monad, action, next)?;
                self.world.actions.insert(result.term);
                Some(result)
            }
            (Head::Method(name), &[order, left, right])
                if name.module() == "GHC.Classes" && self.world.is_ordered(order) =>
            {
                let [left, right] = [left, right].map(|it| self.argument(it));
                if !(self.world.is_total(left) && self.world.is_total(right)) {
                    return self.stuck(head, arguments, vec![]);
                }
                let Some(test) = Operation::of(name.text()) else {
                    return match self.world.resolve(&head, &[order, left, right], true) {
                        Some(term) => self.evaluate(term),
                        None => self.stuck(head, arguments, vec![]),
                    };
                };
                self.world.assume_laws(name, order);
                let ranks =
                    [left, right].map(|it| self.world.store.make(Head::rank(), &[order, it]));
                self.arithmetic(test, Number::Integer, &ranks)
            }
            (Head::Method(name), &[instance, left, right])
                if self.world.store.kind(instance) == Some(Kind::Instance)
                    && let Some(&(_, unit)) = MONOIDS.iter().find(|it| it.0 == name.as_str()) =>
            {
                self.combine(name, unit, instance, [left, right])
            }
            (Head::Method(name), &[instance, structure])
                if name.as_str() == "Data.Foldable toList" =>
            {
                self.elements(name, instance, structure)
            }
            (Head::Method(name), &[instance, effect, visit, structure])
                if name.as_str() == "Data.Traversable traverse" =>
            {
                self.traversal(name, [instance, effect, visit], structure)
            }
            (Head::Unknown(name), &[action]) if name.as_str() == UNWRAP => {
                let action = self.evaluate(action)?.term;
                match self.pure_value(action) {
                    Some(value) => self.evaluate(value),
                    None => self.stuck(head, arguments, vec![]),
                }
            }
            (Head::Unknown(name), _) if may_force(name) => {
                let stuck = self.stuck(head, arguments, vec![])?;
                let mut parts = self.world.store.parts(&[stuck.term]).into_iter();
                (!parts.any(|it| self.world.actions.contains(&it))).then_some(stuck)
            }
            _ => self.stuck(head, arguments, vec![]),
        }
    }

    fn pure_value(&self, term: Term) -> Option<Term> {
        match (
            self.world.store.head(term),
            self.world.store.arguments(term),
        ) {
            (Head::Method(name), &[_, value]) if name.as_str() == PURE => Some(value),
            _ => None,
        }
    }

    fn combine(
        &mut self,
        name: &Name,
        unit: &str,
        instance: Term,
        operands: [Term; 2],
    ) -> Option<Evaluated> {
        self.world.assume_laws(name, instance);
        let (head, unit) = (
            Head::Method(name.clone()),
            self.world
                .store
                .make(Head::Method(unit.into()), &[instance]),
        );
        let [left, right] = [self.evaluate(operands[0])?, self.evaluate(operands[1])?];
        // `()` is a lawful monoid, and its `<>` hides a failure.
        let [keeps_left, keeps_right] =
            [&left, &right].map(|it| name.text() != "<>" || self.world.is_total(it.term));
        match self.world.store.node(left.term) {
            _ if left.term == unit && keeps_right => Some(right),
            _ if right.term == unit && keeps_left => Some(left),
            (inner, parts) if inner == head && parts.len() == 3 && parts[0] == instance => {
                let rest = self
                    .world
                    .store
                    .make(head.clone(), &[instance, parts[2], right.term]);
                self.stuck(head, &[instance, parts[1], rest], left.blockers.to_vec())
            }
            _ => self.stuck(
                head,
                &[instance, left.term, right.term],
                [&left.blockers[..], &right.blockers].concat(),
            ),
        }
    }

    /// The `f` and `x` of `fmap f x`. By now that `fmap` is a bind that ends in `pure`.
    fn as_mapped(&mut self, instance: Term, structure: Term) -> Option<[Term; 2]> {
        if self.world.monad_of(structure) != Some(instance) {
            return None;
        }
        let parts = self.world.store.node(structure).1;
        let any = self.world.store.fresh(Kind::Any, "x");
        let result = self.go_on(parts[2], &[any])?.term;
        self.pure_value(result)
            .filter(|_| self.world.store.arguments(result)[0] == instance)?;
        let unwrap = self.world.store.atom(Head::Unknown(UNWRAP.into()));
        Some([self.world.composition(unwrap, parts[2]), parts[1]])
    }

    /// `toList (fmap f x)` is `map f (toList x)`.
    fn elements(&mut self, name: &Name, instance: Term, structure: Term) -> Option<Evaluated> {
        let (head, structure) = (Head::Method(name.clone()), self.evaluate(structure)?.term);
        let Some([function, source]) = self.as_mapped(instance, structure) else {
            return self.stuck(head, &[instance, structure], vec![]);
        };
        self.world.assume_laws(name, instance);
        let elements = self.world.store.make(head, &[instance, source]);
        let map = self.world.call(Head::Unknown("GHC.Base map".into()), &[]);
        self.go_on(map, &[function, elements])
    }

    /// `traverse g (fmap f x)` is `traverse (g . f) x`.
    fn traversal(
        &mut self,
        name: &Name,
        [instance, effect, visit]: [Term; 3],
        structure: Term,
    ) -> Option<Evaluated> {
        let (head, structure) = (Head::Method(name.clone()), self.argument(structure));
        let Some([function, source]) = self.as_mapped(instance, structure) else {
            return self.stuck(head, &[instance, effect, visit, structure], vec![]);
        };
        self.world.assume_laws(name, instance);
        let visit = self.world.composition(visit, function);
        self.stuck(head, &[instance, effect, visit, source], vec![])
    }

    /// The monad laws, for a monad with no definition here.
    fn bind(&mut self, name: &Name, monad: Term, action: Term, next: Term) -> Option<Evaluated> {
        self.world.assume_laws(name, monad);
        let first = self.evaluate(action)?;
        let is_io = self.world.is_io(monad);
        let (head, arguments) = self.world.store.node(first.term);
        match (&head, &arguments[..]) {
            (Head::Bottom, _) if is_io => Some(first),
            // Newtypes are erased, so the action may be one of the monad underneath.
            (Head::Method(it), &[own, value]) if it.as_str() == PURE && own == monad => {
                self.go_on(next, &[value])
            }
            (Head::Method(it), &[own, earlier, between]) if it == name && own == monad => {
                let composed = self.world.helper("andThen");
                let composed = self.world.store.apply(composed, &[monad, between, next]);
                self.stuck(head, &[monad, earlier, composed], first.blockers.to_vec())
            }
            _ => self.stuck(
                Head::Method(name.clone()),
                &[monad, first.term, next],
                first.blockers.to_vec(),
            ),
        }
    }
}

impl World<'_> {
    /// The monad, if this is a bind that the laws apply to.
    pub fn monad_of(&self, term: Term) -> Option<Term> {
        match (self.store.head(term), self.store.arguments(term)) {
            (head @ Head::Method(name), &[monad, _, _])
                if name.as_str() == BIND && self.is_lawful(head, monad) =>
            {
                Some(monad)
            }
            _ => None,
        }
    }

    /// `()`, if the action is one that is known never to give an undefined one.
    pub fn unit_from(&mut self, monad: Term, action: Term) -> Option<Term> {
        let gives_unit =
            matches!(self.store.head(action), Head::Unknown(it) if it.is_among(&UNIT_ACTIONS));
        (self.is_io(monad) && gives_unit).then(|| {
            let unit = self.built_in("()");
            self.store.atom(Head::Constructor(unit))
        })
    }

    fn is_io(&self, monad: Term) -> bool {
        matches!(self.store.head(monad), Head::Instance(it) if it.as_str() == "GHC.Types IO")
    }

    fn composition(&mut self, outer: Term, inner: Term) -> Term {
        self.call(Head::Unknown("GHC.Base .".into()), &[outer, inner])
    }

    /// `action >>= pure`, which is `action`.
    pub fn with_pure(&mut self, monad: Term, action: Term) -> [Term; 3] {
        [
            monad,
            action,
            self.store.make(Head::Method(PURE.into()), &[monad]),
        ]
    }
}
