//! From two functions to the goal that says they are the same.

use std::collections::{BTreeSet, HashMap, HashSet};

use samewise_term::{
    Expr, Name, Program, Redefined, Reference, Side, Sided, Signature, Type, Variable,
};

use crate::ambient;
use crate::catching;
use crate::data_types;
use crate::goal::Goal;
use crate::inherit::Caller;
use crate::library::Library;
use crate::nan;
use crate::proof::Unproved;
use crate::store::{Head, Kind, Term};
use crate::world::{Origin, World};

/// These see a value's representation or the call stack, or make up an instance.
const REFLECTORS: [&str; 10] = [
    "withDict",
    "makeStableName",
    "mkWeak",
    "$fIsListCallStack",
    "unsafeCoerce",
    "getTag",
    "callStack",
    "getCallStack",
    "prettyCallStack",
    "$fShowCallStack",
];

/// The monad decides their other parameters.
const MTL_CLASSES: [&str; 5] = [
    "Control.Monad.State.Class MonadState",
    "Control.Monad.Reader.Class MonadReader",
    "Control.Monad.Writer.Class MonadWriter",
    "Control.Monad.Error.Class MonadError",
    "Control.Monad.RWS.Class MonadRWS",
];

/// Classes that give code no way to compute a NaN from values that are none.
const WITHOUT_FRACTIONS: [&str; 7] = [
    "GHC.Classes Eq",
    "GHC.Classes Ord",
    "GHC.Show Show",
    "GHC.Real Integral",
    "GHC.Enum Bounded",
    "Data.Bits Bits",
    "Data.String IsString",
];

pub struct Claim<'a> {
    pub programs: Sided<&'a Program>,
    pub code: &'a Sided<Reference>,
    pub signatures: Sided<&'a Signature>,
    /// For each piece of new code that is known to be unchanged, the old code.
    pub unchanged: &'a HashMap<Reference, Reference>,
}

/// What is claimed of the two versions.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Strength {
    /// Equal outcomes on finite, fully defined inputs, at lawful instances.
    Same,
    /// Equal as values, at any instances.
    Interchangeable(Caller),
}

pub(crate) struct Screened {
    pub sees_messages: bool,
    /// The constants that are taken to be unknown values.
    pub ambient: BTreeSet<Name>,
}

/// Refuses code that Core does not tell the meaning of.
pub(crate) fn screen(claim: &Claim) -> Result<Screened, Unproved> {
    let mut ambient = BTreeSet::new();
    let names = Side::BOTH.map(|side| {
        let (program, code) = (claim.programs[side], &claim.code[side]);
        let is_impure = program.is_impure(code);
        program.library_names(code, |it| {
            let is_ambient = is_impure && ambient::is_ambient(claim, it);
            ambient.extend(is_ambient.then(|| it.name.clone()));
            !is_ambient
        })
    });
    let names = || names.iter().flatten();
    if names().any(Name::is_impure) {
        return Err(Unproved::Impure);
    }
    if let Some(name) = names().find(|it| REFLECTORS.contains(&it.text().trim_end_matches('#'))) {
        return Err(Unproved::Reflects(name.text().to_owned()));
    }
    let sees_messages = names().any(|it| catching::is_catcher(it.text()))
        || catching::takes_handler(claim.programs.new, claim.signatures.new);
    Ok(Screened {
        sees_messages,
        ambient,
    })
}

/// The claim as a goal, and the world that the goal lives in.
pub(crate) fn state<'a>(
    claim: &Claim<'a>,
    strength: Strength,
    hidden: HashSet<Reference>,
    library: &'a Library,
    should_stop: &'a dyn Fn() -> bool,
) -> Result<(World<'a>, Goal), Unproved> {
    let mut world = World::new(claim.programs, library, claim.unchanged, should_stop);
    world.hidden = hidden;
    let screened = screen(claim)?;
    world.ambient = screened.ambient;
    world.keeps_messages = screened.sees_messages
        || strength
            == Strength::Interchangeable(Caller {
                sees_messages: true,
            });
    world.tells_nans_apart = strength != Strength::Same
        || Side::BOTH.into_iter().any(|side| {
            nan::can_tell_apart(
                claim.programs[side],
                &claim.code[side],
                claim.signatures[side],
            )
        });
    world.has_knots = claim.programs.any(|program| data_types::has_knots(program));
    let redefined = Redefined::between(claim.programs);
    world.redefined_types = redefined.names().cloned().collect();
    // Nothing shows which code uses a newtype.
    if let Some(name) = redefined
        .in_signature(claim.signatures.new)
        .or(redefined.newtype())
    {
        return Err(Unproved::Redefined(name.text().to_owned()));
    }
    let goal = goal(&mut world, claim, strength).ok_or(Unproved::TypesDiffer)?;
    match world.reflector.take() {
        Some(name) => Err(Unproved::Reflects(name)),
        None => Ok((world, goal)),
    }
}

/// Both functions, applied to the same dictionaries and total arguments.
fn goal(world: &mut World, claim: &Claim, strength: Strength) -> Option<Goal> {
    // The new side's variables come first, and unifying leaves those where it can.
    let offset = Sided {
        old: claim.signatures.new.variables.len(),
        new: 0,
    };
    let shifted = |side, ty: &Type| {
        let program: &Program = claim.programs[side];
        program.unqualified(&ty.substitute(&|at| Type::Variable(at + offset[side])))
    };
    let variables = Vec::from_iter(
        claim
            .signatures
            .new
            .variables
            .iter()
            .chain(&claim.signatures.old.variables)
            .cloned(),
    );
    let bodies = Sided::from_fn(|side| shifted(side, &claim.signatures[side].body));
    let mut solution = vec![None; variables.len()];
    bodies.old.unify(&bodies.new, &mut solution).then_some(())?;
    let constraints = Sided::from_fn(|side| {
        let constraints = claim.signatures[side].constraints.iter();
        Vec::from_iter(constraints.map(|it| shifted(side, it)))
    });
    unify_dependent(&constraints, &bodies.new, &mut solution);
    let mut names =
        Side::BOTH.map(|side| parameter_names(claim.programs[side].code(&claim.code[side])));
    names.sort_by_key(|it| std::cmp::Reverse(it.len()));
    let arity = bodies.new.solved(&solution).split_function().0.len();
    let arguments = Vec::from_iter((0..arity).filter(|_| strength == Strength::Same).map(|at| {
        world
            .store
            .fresh(Kind::Total, names[0].get(at).unwrap_or(&"x"))
    }));
    let mut known = Dictionaries {
        variables: &variables,
        by_type: HashMap::new(),
        are_lawful: strength == Strength::Same,
    };
    let sides = Sided::try_from_fn(|side| -> Result<Term, ()> {
        let signature = claim.signatures[side];
        let constraints = constraints[side].iter().map(|it| it.solved(&solution));
        let dictionaries = constraints.map(|it| known.of(world, claim.programs[side], &it));
        let mut dictionaries = dictionaries.collect::<Option<Vec<_>>>().ok_or(())?;
        for &position in &signature.stacks {
            dictionaries.insert(position, world.store.atom(Head::Constant("_".into())));
        }
        let function = world
            .global(Origin::Version(side), &claim.code[side])
            .ok_or(())?;
        Ok(world
            .store
            .apply(function, &[dictionaries, arguments.clone()].concat()))
    });
    let Sided { old, new } = sides.ok()?;
    Some(Goal {
        sides: [old, new],
        facts: vec![],
        hypothesis: None,
        // The functions that read an abstract value may give it partial arguments.
        is_outcome: strength == Strength::Same
            && !Side::BOTH.into_iter().any(|side| {
                data_types::gives_abstract(claim.programs[side], claim.signatures[side])
            }),
        has_failed: false,
    })
}

/// Pairs the variables that only a functional dependency decides, such as the `t` of
/// `Stream s m t => ParsecT s u m a`.
fn unify_dependent(constraints: &Sided<Vec<Type>>, body: &Type, solution: &mut Vec<Option<Type>>) {
    let shown = body.solved(solution);
    let alone = |side: Side, of: &Type| {
        let mut alike = constraints[side].iter().filter(|it| it.name() == of.name());
        alike.next().filter(|_| alike.next().is_none())
    };
    for new in &constraints.new {
        let (Some(old), Some(_)) = (alone(Side::Old, new), alone(Side::New, new)) else {
            continue;
        };
        let is_anchored =
            (0..solution.len()).any(|it| shown.mentions(it) && new.solved(solution).mentions(it));
        let mut trial = solution.clone();
        if is_anchored && old.unify(new, &mut trial) && body.solved(&trial) == shown {
            *solution = trial;
        }
    }
}

/// What both versions are given for their constraints.
struct Dictionaries<'a> {
    variables: &'a [Variable],
    by_type: HashMap<Type, Term>,
    are_lawful: bool,
}

impl Dictionaries<'_> {
    fn of(&mut self, world: &mut World, program: &Program, constraint: &Type) -> Option<Term> {
        let (class, mut arguments) = (constraint.name(), constraint.children());
        // A synonym for several constraints.
        if let Some(tuple) = class.filter(|it| it.text().starts_with("(%")) {
            let selector = |at| Name::new(tuple.module(), &format!("$p{at}{}", tuple.text()));
            let selectors = (1..=arguments.len()).map(selector).collect();
            let parts = arguments.into_iter().map(|it| self.of(world, program, it));
            let parts = parts.collect::<Option<Vec<_>>>()?;
            return Some(world.store.make(Head::Dictionary(selectors), &parts));
        }
        let is_decided = arguments.len() == 1
            || class.is_some_and(|it| MTL_CLASSES.contains(&it.as_str()) && !program.defines(it));
        let subject = arguments.pop().filter(|_| is_decided).unwrap_or(constraint);
        let is_library = |name: &Name| !name.module().is_empty() && !program.defines(name);
        let dictionary = match subject {
            _ if constraint.is("GHC.Types ~") => return None,
            // A type that the other side fixed. Its instances are known if they need no others.
            Type::Named(name, parts)
                if is_decided && parts.is_empty() && !name.module().is_empty() =>
            {
                (class.is_some_and(is_library) && is_library(name)).then_some(())?;
                let absent = world.store.atom(Head::Constant("_".into()));
                let parameters = &[absent][..usize::from(subject.is(Type::LIST))];
                world.store.make(Head::Instance(name.clone()), parameters)
            }
            _ => *self.by_type.entry(subject.clone()).or_insert_with(|| {
                let kind = if self.are_lawful && matches!(subject, Type::Variable(_)) {
                    Kind::Instance
                } else {
                    Kind::Any
                };
                world.store.fresh(kind, &subject.display(2, self.variables))
            }),
        };
        if !class.is_some_and(|it| WITHOUT_FRACTIONS.contains(&it.as_str())) {
            world.floating.push(dictionary);
        }
        Some(dictionary)
    }
}

fn parameter_names(mut code: Option<&Expr>) -> Vec<&str> {
    let mut names = vec![];
    while let Some(Expr::Lambda(name, body)) = code {
        names.extend((!name.starts_with('$')).then_some(if &**name == "ds" {
            "x"
        } else {
            &**name
        }));
        code = Some(body);
    }
    names
}
