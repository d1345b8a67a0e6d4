//! Chooses the types at which polymorphic code is run. Only lawful instances are chosen.

use samewise_ghc::Error;
use samewise_term::{Side, Sided, Signature, Type};

use crate::library::{ARG, EITHER, MAYBE, RATIO};
use crate::matching::arguments;
use crate::target::Host;

const MOST_INSTANTIATIONS: usize = 5;

const NUMERIC: [&str; 7] = [
    "Num",
    "Real",
    "Integral",
    "Fractional",
    "Floating",
    "RealFrac",
    "RealFloat",
];
const ORDERED: [&str; 5] = ["Eq", "Ord", "Real", "Integral", "RealFrac"];

/// An mtl class, and the transformer that provides it.
const TRANSFORMERS: [(&str, &str); 5] = [
    (
        "Control.Monad.RWS.Class MonadRWS",
        "Control.Monad.Trans.RWS.Strict RWST",
    ),
    (
        "Control.Monad.Reader.Class MonadReader",
        "Control.Monad.Trans.Reader ReaderT",
    ),
    (
        "Control.Monad.Error.Class MonadError",
        "Control.Monad.Trans.Except ExceptT",
    ),
    (
        "Control.Monad.State.Class MonadState",
        "Control.Monad.Trans.State.Strict StateT",
    ),
    (
        "Control.Monad.Writer.Class MonadWriter",
        "Control.Monad.Trans.Writer.Strict WriterT",
    ),
];

#[derive(Debug, Clone)]
pub(crate) struct Instantiation {
    pub types: Sided<Type>,
    /// What a call must annotate: arguments by position, and the result as one past the last.
    pub ambiguous: Vec<usize>,
    /// `Double` stands for an `Eq` or `Ord`, of which NaN is not a value.
    pub finite_only: bool,
}

/// An `Ord` with ties. The pair gives it the default `max` and `min`, which `Arg` overrides.
fn tied() -> Type {
    let arg = Type::named(
        ARG,
        [Type::INTEGER, Type::CHAR].map(|it| Type::named(it, [])),
    );
    Type::named(Type::PAIR, [arg, Type::named("GHC.Tuple ()", [])])
}

fn is_monad((_, constraint): &(Side, Type)) -> bool {
    constraint.is("GHC.Base Monad")
}

/// Both signatures over one set of variables, made as alike as they can be.
struct Problem {
    bodies: Sided<Type>,
    constraints: Vec<(Side, Type)>,
    arities: Vec<usize>,
}

/// Empty if some variable has no candidate. GHC may still reject any of them.
pub(crate) fn instantiations(
    host: &mut Host,
    signatures: &Sided<Signature>,
) -> Result<Vec<Instantiation>, Error> {
    let problem = Problem::new(signatures);
    let mut candidates = vec![];
    for variable in 0..problem.arities.len() {
        candidates.push(problem.candidates(host, variable)?);
    }
    if candidates.iter().any(Vec::is_empty) {
        return Ok(vec![]);
    }
    let count = candidates
        .iter()
        .map(Vec::len)
        .max()
        .unwrap_or(1)
        .min(MOST_INSTANTIATIONS);
    let nth = |n: usize| {
        let choice: Vec<_> = candidates
            .iter()
            .map(|it| Some(it[n % it.len()].clone()))
            .collect();
        problem.instantiate(&choice)
    };
    Ok((0..count).map(nth).collect())
}

impl Problem {
    fn new(signatures: &Sided<Signature>) -> Self {
        let offset = Sided {
            old: signatures.new.variables.len(),
            new: 0,
        };
        let shifted = |side, ty: &Type| ty.substitute(&|at| Type::Variable(at + offset[side]));
        let variables = signatures
            .new
            .variables
            .iter()
            .chain(&signatures.old.variables);
        let arities: Vec<_> = variables.map(|variable| variable.arity).collect();
        let bodies = Sided::from_fn(|side| shifted(side, &signatures[side].body));
        let mut solution = vec![None; arities.len()];
        bodies.old.unify(&bodies.new, &mut solution);
        let mut constraints = vec![];
        for side in Side::BOTH {
            for constraint in signatures[side]
                .constraints
                .iter()
                .map(|it| shifted(side, it))
            {
                match arguments(&constraint) {
                    [left, right] if constraint.is("GHC.Types ~") => {
                        left.unify(right, &mut solution);
                    }
                    _ => constraints.push((side, constraint)),
                }
            }
        }
        let constraints = constraints
            .into_iter()
            .map(|(side, it)| (side, it.solved(&solution)));
        Self {
            constraints: constraints.collect(),
            bodies: bodies.map(|body| body.solved(&solution)),
            arities,
        }
    }

    /// The constraints whose last argument is this variable.
    fn classes_of(&self, variable: usize) -> impl Iterator<Item = &(Side, Type)> {
        let subject = Type::Variable(variable);
        self.constraints
            .iter()
            .filter(move |(_, it)| arguments(it).last() == Some(&subject))
    }

    fn has_class(&self, variable: usize, classes: &[&str]) -> bool {
        let mut names = self.classes_of(variable).filter_map(|(_, it)| it.name());
        names.any(|name| classes.contains(&name.text()))
    }

    fn candidates(&self, host: &mut Host, variable: usize) -> Result<Vec<Type>, Error> {
        let mut found = vec![];
        let (wanted, fallbacks) = self.proposals(host, variable);
        let count = wanted.len();
        for (position, candidate) in wanted.into_iter().chain(fallbacks).enumerate() {
            let is_needed = position < count || found.is_empty();
            if is_needed
                && !found.contains(&candidate)
                && self.satisfies(host, variable, &candidate)?
            {
                found.push(candidate);
            }
        }
        Ok(found)
    }

    /// Types worth running, and others to fall back on if none of those fits.
    fn proposals(&self, host: &Host, variable: usize) -> (Vec<Type>, Vec<Type>) {
        if let Some(ty) = self.for_parser(variable) {
            return (vec![ty], vec![]);
        }
        let plain = |key| Type::named(key, []);
        let (integer, string) = (plain(Type::INTEGER), Type::string());
        let mut wanted = match self.arities[variable] {
            0 if self.has_class(variable, &NUMERIC) => {
                vec![integer.clone(), plain(Type::DOUBLE), plain(Type::INT)]
            }
            0 if self.has_class(variable, &["Ord"]) => {
                vec![integer.clone(), tied()]
            }
            0 if self.has_class(variable, &["Bits", "Enum"]) => {
                vec![integer.clone(), plain(Type::INT)]
            }
            0 => vec![integer.clone()],
            1 => self.functors(variable),
            _ => vec![plain(Type::PAIR), plain(EITHER), plain(Type::ARROW)],
        };
        if self.classes_of(variable).next().is_none() {
            wanted.truncate(1);
        }
        // For the project's own classes, its own instances.
        for (side, constraint) in self.classes_of(variable) {
            let program = &host.loaded[*side].program;
            if constraint
                .name()
                .is_some_and(|class| program.defines(class))
            {
                let heads = program.instances().map(|instance| &instance.head);
                let subjects = heads.filter(|head| head.name() == constraint.name());
                let subjects = subjects.filter_map(|head| arguments(head).last());
                wanted.extend(subjects.map(|ty| ty.substitute(&|_| integer.clone())));
            }
        }
        let fallbacks = match self.arities[variable] {
            0 => vec![
                string,
                plain(Type::INT),
                Type::list(integer.clone()),
                Type::named(RATIO, [integer]),
                plain(Type::BOOL),
            ],
            _ => vec![],
        };
        (wanted, fallbacks)
    }

    /// A parser of any stream is run on a `String`.
    fn for_parser(&self, variable: usize) -> Option<Type> {
        let subject = Type::Variable(variable);
        let identity = || Type::named("Data.Functor.Identity Identity", []);
        self.constraints.iter().find_map(|(_, constraint)| {
            let parts = arguments(constraint);
            let position = parts.iter().position(|it| *it == subject)?;
            match (constraint.name()?.as_str(), position) {
                ("Text.Parsec.Prim Stream" | "Text.Megaparsec.Stream Stream", 0)
                | ("Text.Megaparsec.Class MonadParsec", 1) => Some(Type::string()),
                ("Text.Parsec.Prim Stream", 1) if self.classes_of(variable).all(is_monad) => {
                    Some(identity())
                }
                ("Text.Parsec.Prim Stream", 2) => Some(Type::named(Type::CHAR, [])),
                ("Text.Megaparsec.Class MonadParsec", 2) => Some(Type::named(
                    "Text.Megaparsec ParsecT",
                    [parts[0].clone(), parts[1].clone(), identity()],
                )),
                _ => None,
            }
        })
    }

    /// Lists show order, `Maybe` failure, a pair the order of effects, `Either` which failure.
    fn functors(&self, variable: usize) -> Vec<Type> {
        let mut bases = vec![
            Type::named(Type::LIST, []),
            Type::named(MAYBE, []),
            Type::named(Type::PAIR, [Type::string()]),
            Type::named(EITHER, [Type::string()]),
        ];
        let mut layers = vec![];
        for (class, transformer) in TRANSFORMERS {
            if let Some((_, constraint)) = self.classes_of(variable).find(|(_, it)| it.is(class)) {
                let parameters = arguments(constraint);
                layers.push(Type::named(
                    transformer,
                    &parameters[..parameters.len() - 1],
                ));
            }
        }
        if !layers.is_empty() {
            bases = vec![
                Type::named("Data.Functor.Identity Identity", []),
                bases.swap_remove(1),
            ];
        }
        let stack = |base| {
            layers
                .iter()
                .rfold(base, |inner, layer| layer.clone().apply(inner))
        };
        bases.into_iter().map(stack).collect()
    }

    /// Constraints that involve other variables are left for GHC to judge later.
    fn satisfies(&self, host: &mut Host, variable: usize, candidate: &Type) -> Result<bool, Error> {
        for (side, constraint) in self
            .constraints
            .iter()
            .filter(|(_, it)| it.mentions(variable))
        {
            let chosen = |at| {
                if at == variable {
                    candidate.clone()
                } else {
                    Type::Variable(at)
                }
            };
            let constraint = constraint.substitute(&chosen);
            if !constraint.contains(&|part| matches!(part, Type::Variable(_))) {
                let unit = host.loaded[*side].unit_for(&constraint);
                if !host.ghc.has_instance(unit, &constraint)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn instantiate(&self, choice: &[Option<Type>]) -> Instantiation {
        let (mut places, result) = self.bodies.new.split_function();
        places.push(result);
        let mut ambiguous = vec![];
        let mut finite_only = false;
        for (variable, chosen) in choice.iter().flatten().enumerate() {
            let is_default = chosen.is(Type::INTEGER) || chosen.is(Type::LIST) || *chosen == tied();
            let first = places.iter().position(|place| place.mentions(variable));
            ambiguous.extend(first.filter(|_| !is_default));
            finite_only |= chosen.is(Type::DOUBLE) && self.has_class(variable, &ORDERED);
        }
        Instantiation {
            types: self.bodies.map(|body| body.solved(choice)),
            ambiguous,
            finite_only,
        }
    }
}
