//! A theory as a module for Liquid Haskell: our statement, and below it a proof.

use samewise_prove::theory::{Attempt, DataType, Definition, Expr, Gap, Proposition, Theory};
use samewise_term::{Type, Variable};

use crate::source::Writer;

/// What stands above this line in a user's file is never read.
pub(crate) const MARKER: &str =
    "-- samewise: the proof begins here. Edits above this line are ignored.";
pub(crate) const THEOREM: &str = "theorem";
const ID_DIGITS: usize = 12;
const LONGEST_STEM: usize = 60;

const OPTIONS: &str = r#"{-@ LIQUID "--reflection" @-}
{-@ LIQUID "--ple" @-}
{-@ LIQUID "--ple-with-undecided-guards" @-}
"#;
/// Liquid Haskell 0.9.0.2 cannot read its own specifications unless all of the Prelude is in scope,
/// and 0.9.10.1 cannot reflect a literal `Integer`.
const IMPORT: &str = "\
import Prelude (Bool (..), Int, div, mod, not, otherwise, (&&), (||), (+), (-), (*))
import Prelude ((==), (/=), (<), (<=), (>), (>=))
import qualified Prelude";
const BECAUSE: &str = "-- `() ? a ? b` is a proof that may use what the types of `a` and `b` say.
infixl 1 ?
(?) :: () -> a -> ()
x ? _ = x";
const ADVICE: &str = "\
-- Split cases, and use `?` to bring in lemmas and the induction hypothesis. A lemma is a function
-- to (), with a Haskell signature and a refined one.";

#[derive(Debug, Clone)]
pub struct ProofModule {
    pub name: String,
    /// The definitions and the theorem's statement, down to the marker.
    pub(crate) statement: String,
    /// The same, with a theorem that is false.
    pub(crate) absurdity: String,
    /// Ours, or a start for somebody else's.
    pub(crate) proof: String,
    pub has_proof: bool,
    pub gaps: Vec<Gap>,
    pub assumes: Vec<String>,
}

/// Also the stem of its file's name. `change` is the id of the edit.
pub fn module_name(function: &str, change: &str) -> String {
    let letters = function.chars().filter(char::is_ascii_alphanumeric);
    let mut stem = String::from_iter(letters.skip_while(char::is_ascii_digit).take(LONGEST_STEM));
    match stem.get_mut(..1) {
        Some(first) => first.make_ascii_uppercase(),
        None => stem = "Operator".into(),
    }
    format!("{stem}_{}", change.get(..ID_DIGITS).unwrap_or(change))
}

pub(crate) fn preamble(name: &str) -> String {
    format!("{OPTIONS}\nmodule {name} where\n\n{IMPORT}\n\n{BECAUSE}")
}

impl ProofModule {
    pub fn new(function: &str, change: &str, theory: Theory) -> Self {
        let (name, writer) = (module_name(function, change), &mut Writer::default());
        let mut parts = vec![introduction(function, &theory), preamble(&name)];
        parts.extend(theory.types.iter().map(data_type));
        parts.extend(theory.definitions.iter().map(|it| definition(writer, it)));
        let conclusion = writer.equation(&theory.theorem.sides);
        let unknowns = (theory.unknowns.iter())
            .map(|(name, meaning)| comment(&format!("{name} stands for {meaning}.")) + "\n");
        let unknowns = unknowns.collect::<String>();
        parts.extend(operators(writer));
        let [statement, absurdity] = [&*conclusion, "false"].map(|conclusion| {
            let signatures = signatures(writer, &theory.theorem, conclusion);
            format!(
                "{}\n\n{unknowns}{signatures}\n\n{MARKER}\n",
                parts.join("\n\n")
            )
        });
        let mut parts = match &theory.attempt {
            Some(Attempt::Proved {
                helpers,
                lemmas,
                proof,
            }) => {
                let mut parts = vec![equation(writer, THEOREM, &theory.theorem.parameters, proof)];
                for (lemma, proof) in lemmas {
                    let conclusion = writer.equation(&lemma.sides);
                    let signatures = signatures(writer, lemma, &conclusion);
                    let proof = equation(writer, &lemma.name, &lemma.parameters, proof);
                    parts.push(format!("{signatures}\n{proof}"));
                }
                parts.extend(helpers.iter().map(|it| definition(writer, it)));
                parts
            }
            Some(Attempt::Stuck(goals)) => skeleton(writer, &theory.theorem, goals),
            None => skeleton(writer, &theory.theorem, &[]),
        };
        parts.extend(operators(writer));
        Self {
            name,
            statement,
            absurdity,
            proof: format!("\n{}\n", parts.join("\n\n")),
            has_proof: matches!(theory.attempt, Some(Attempt::Proved { .. })),
            gaps: theory.gaps,
            assumes: theory.assumes,
        }
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.statement, self.proof)
    }
}

fn introduction(function: &str, theory: &Theory) -> String {
    let claim = format!("{function} gives the same results before and after an edit.");
    let mut lines = vec![
        claim,
        "samewise wrote this for Liquid Haskell, in whose logic Int has no bounds.".into(),
    ];
    let laws = theory.assumes.iter().map(|it| format!("It assumes: {it}."));
    lines.extend(laws);
    let gaps = theory.gaps.iter();
    lines.extend(gaps.map(|it| format!("Unlike GHC, it takes it that {it}.")));
    Vec::from_iter(lines.iter().map(|it| comment(it))).join("\n")
}

fn comment(text: &str) -> String {
    format!("-- {}", text.replace(char::is_control, " "))
}

fn skeleton(writer: &mut Writer, theorem: &Proposition, goals: &[Proposition]) -> Vec<String> {
    let start = equation(writer, THEOREM, &theorem.parameters, &Expr::Evident(vec![]));
    let mut parts = vec![format!("{ADVICE}\n{start}")];
    for (at, goal) in goals.iter().enumerate() {
        let heading = match at {
            0 => "samewise got stuck on this goal:",
            _ => "This held on samples, and may help:",
        };
        let goal = Proposition {
            name: format!("goal{}", at + 1),
            ..goal.clone()
        };
        let conclusion = writer.equation(&goal.sides);
        let signatures = signatures(writer, &goal, &conclusion);
        let lines = [heading].into_iter().chain(signatures.lines());
        parts.push(Vec::from_iter(lines.map(comment)).join("\n"));
    }
    parts
}

fn data_type(DataType { head, constructors }: &DataType) -> String {
    let written = constructors.iter().map(|(name, fields)| {
        let fields = fields.iter().map(|it| format!(" {}", ty(it, 2)));
        name.clone() + &fields.collect::<String>()
    });
    let written = Vec::from_iter(written).join(" | ");
    format!("data {} = {written}", ty(head, 0))
}

fn definition(writer: &mut Writer, definition: &Definition) -> String {
    let Definition {
        name, parameters, ..
    } = definition;
    let result = ty(&definition.result, 0);
    let mut lines = vec![format!("{{-@ reflect {name} @-}}")];
    if definition.is_natural || definition.metric.is_some() {
        let result = match definition.is_natural {
            true => "{ v:Int | 0 <= v }",
            false => &result,
        };
        let binders = String::from_iter(parameters.iter().map(|it| binder(it) + " -> "));
        let metric = metric(writer, &definition.metric);
        lines.push(format!("{{-@ {name} :: {binders}{result}{metric} @-}}"));
    }
    lines.push(haskell_signature(name, parameters, &result));
    lines.push(equation(writer, name, parameters, &definition.body));
    lines.join("\n")
}

fn operators(writer: &mut Writer) -> Vec<String> {
    Vec::from_iter(writer.missing().into_iter().map(|(name, ty, equation)| {
        // Liquid Haskell would otherwise infer a type from its own, faulty, one for `div`.
        let divides = equation.contains('\n');
        let plain = divides.then(|| format!("{{-@ {name} :: {ty} @-}}\n"));
        let plain = plain.unwrap_or_default();
        format!("{{-@ reflect {name} @-}}\n{plain}{name} :: {ty}\n{name} {equation}")
    }))
}

fn equation(writer: &mut Writer, name: &str, parameters: &[(String, Type)], body: &Expr) -> String {
    let parameters = String::from_iter(parameters.iter().map(|it| format!(" {}", it.0)));
    format!("{name}{parameters} {}", writer.body(body))
}

/// The facts are a condition on the last parameter, which lets them decide guards.
fn signatures(writer: &mut Writer, proposition: &Proposition, conclusion: &str) -> String {
    let Proposition {
        name,
        parameters,
        facts,
        ..
    } = proposition;
    let facts = Vec::from_iter(facts.iter().map(|it| format!("({})", writer.equation(it))));
    let (facts, mut binders) = (
        facts.join(" && "),
        Vec::from_iter(parameters.iter().map(binder)),
    );
    let mut conclusion = conclusion.to_owned();
    match (parameters.last(), binders.last_mut()) {
        _ if facts.is_empty() => {}
        (Some((_, Type::Function(..))), _) | (_, None) => {
            conclusion = format!("({facts}) => ({conclusion})")
        }
        (_, Some(last)) => *last = format!("{{ {last} | {facts} }}"),
    }
    let binders = String::from_iter(binders.iter().map(|it| format!("{it} -> ")));
    let metric = metric(writer, &proposition.metric);
    let refined = format!("{{-@ {name} :: {binders}{{ {conclusion} }}{metric} @-}}");
    format!("{refined}\n{}", haskell_signature(name, parameters, "()"))
}

fn haskell_signature(name: &str, parameters: &[(String, Type)], result: &str) -> String {
    let arguments = String::from_iter(parameters.iter().map(|it| ty(&it.1, 1) + " -> "));
    format!("{name} :: {arguments}{result}")
}

fn binder((name, own): &(String, Type)) -> String {
    format!("{name}:{}", ty(own, 1))
}

fn metric(writer: &mut Writer, distance: &Option<Expr>) -> String {
    distance.as_ref().map_or(String::new(), |it| {
        let distance = writer.value(it);
        format!(" / [if {distance} < 0 then 0 else {distance} + 1]")
    })
}

fn ty(ty: &Type, precedence: u8) -> String {
    let count =
        (0..).find(|&at| !ty.contains(&|it| matches!(it, &Type::Variable(own) if own >= at)));
    let variable = |at: usize| {
        let letter = char::from(b'a' + (at % 26) as u8);
        let round = if at < 26 {
            String::new()
        } else {
            (at / 26).to_string()
        };
        Variable {
            name: format!("{letter}{round}"),
            arity: 0,
        }
    };
    let variables = Vec::from_iter((0..count.unwrap_or(0)).map(variable));
    ty.display(precedence, &variables)
}
