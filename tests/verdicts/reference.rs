//! Holds each model in the prover's reference library against the real function.

use std::sync::LazyLock;
use std::time::Duration;

use samewise_check::{Note, Verdict};
use samewise_ghc::SourceFile;
use samewise_prove::REFERENCE_SOURCE;

use crate::prover::Prover;
use crate::{search, with_stack};

const BUDGET: Duration = Duration::from_millis(400);
/// Each run forks GHC, which takes longer the more it has compiled.
const DEFINITIONS_PER_GHC: usize = 60;
const WHOLE_TYPES: [&str; 3] = ["Int", "Integer", "Word8"];
const UNTIED_TYPES: [&str; 2] = ["Int", "String"];
/// To show that the comparison would notice: each is wrong only on a partial value, or on tied keys.
const CONTROLS: [&str; 3] = [
    r"controlPartial' = (&&) := \a b -> b && a",
    r"controlStrict' = StrictMap.map := Map.map",
    r"controlTies' k m = Map.adjust id k m := maybe m (\v -> Map.insert k v m) (Map.lookup k m)",
];
const SHAPE_CONTROL: &str =
    r"controlShape' = Set.fromList := \xs -> List.foldr Set.insert Set.empty xs";
const HELPERS: &str = r#"
alike :: a -> a -> (a, a)
alike = (,)
class Shaped a where sameShape :: a -> a -> a
instance {-# INCOHERENT #-} Shaped a where sameShape = const
instance Shaped b => Shaped (a -> b) where sameShape f g x = sameShape (f x) (g x)
instance Shaped (Map k v) where sameShape = sameBy Map.splitRoot
instance Shaped (Set k) where sameShape = sameBy Set.splitRoot
sameBy :: Foldable t => (t a -> [t a]) -> t a -> t a -> t a
sameBy split a b = if shape a == shape b then a else error "another shape"
  where shape t = length t : if length t > 1 then concatMap shape (split t) else []
"#;

/// Given a real function and its model, the two versions to compare.
type Versions = fn(&str, &str) -> [String; 2];

struct Definition {
    name: String,
    /// Only a law has any, and it need only hold where those without a prime are total.
    variables: String,
    sides: [String; 2],
}

/// Those for the libraries that are installed. The stand-ins are only guesses, which no proof uses.
fn rules() -> impl Iterator<Item = &'static str> {
    static SOURCE: LazyLock<String> = LazyLock::new(|| {
        let stand_ins = include_str!("../../server/prove/library/StandIns.hs");
        let file = SourceFile {
            path: "Reference.hs".into(),
            text: REFERENCE_SOURCE.replace(stand_ins, ""),
        };
        let digest = [0; 32].into();
        (Prover::start().ghc.preprocess(digest, &file, &[], false)).unwrap()
    });
    SOURCE.lines()
}

fn definitions(line: &str, versions: Versions) -> Option<Vec<Definition>> {
    let (left, body) = line.split_once(" = ")?;
    let (name, variables) = left.split_once(' ').unwrap_or((left, ""));
    // No input can be made for a rule about `IO`.
    let name = name.strip_suffix('\'').filter(|it| !it.starts_with("io"))?;
    let operators = [" := ", " :# ", " :! ", " :~ ", " :^ "].into_iter();
    let mut parts = operators.filter_map(|it| Some((it, body.split_once(it)?)));
    let (operator, (real, model)) = parts.next().expect(line);
    let definition = |suffix: &str, variables: &str, real: &str| Definition {
        name: format!("{name}'{suffix}"),
        variables: variables.into(),
        sides: versions(real, model),
    };
    // The instance of a law is that of its first variable.
    let at = |ty: &str| match variables.split_once(' ') {
        Some((first, rest)) => definition(ty, &format!("({first} :: {ty}) {rest}"), real),
        None => definition(ty, variables, &format!("{real} @{ty}")),
    };
    Some(match operator {
        " :# " => WHOLE_TYPES.map(at).into(),
        " :! " => UNTIED_TYPES.map(at).into(),
        _ => vec![definition("ref", variables, real)],
    })
}

fn module(definitions: &[Definition], side: usize) -> String {
    let lines = |start| {
        let lines = REFERENCE_SOURCE
            .lines()
            .filter(move |it| it.starts_with(start));
        String::from_iter(lines.map(|it| format!("{it}\n")))
    };
    let bindings = definitions
        .iter()
        .map(|it| format!("{} {} = {}\n", it.name, it.variables, it.sides[side]));
    format!(
        "{{-# LANGUAGE FlexibleInstances #-}}\n{}module M where\n{}import Data.Word (Word8){HELPERS}{}",
        lines("{-# LANGUAGE"),
        lines("import "),
        String::from_iter(bindings)
    )
}

/// What tells the two versions of each line apart. Only a thorough search tries partial values.
fn faults(lines: &[&str], versions: Versions, is_thorough: bool) -> Vec<String> {
    let all = lines.iter().filter_map(|it| definitions(it, versions));
    let all = Vec::from_iter(all.flatten());
    assert!(all.len() > 100, "only {} definitions were read", all.len());
    let batches = all.chunks(DEFINITIONS_PER_GHC);
    batches.flat_map(|it| faults_in(it, is_thorough)).collect()
}

fn faults_in(all: &[Definition], is_thorough: bool) -> Vec<String> {
    let mut prover = Prover::start();
    let loaded = prover.load(&[0, 1].map(|side| module(all, side)));
    let mut faults = vec![];
    for Definition {
        name, variables, ..
    } in all
    {
        let Some(found) = search::compare(&mut prover.ghc, &loaded, name, BUDGET, is_thorough)
        else {
            continue;
        };
        let is_exact = variables.split_whitespace().all(|it| it.ends_with('\''));
        let mut notes = found.notes.iter();
        let lazier = notes.find(|it| is_exact && matches!(it, Note::Laziness(_)));
        match (&found.verdict, lazier) {
            (Verdict::Tested(_), None) => {}
            (Verdict::Tested(_), Some(note)) => faults.push(format!("{name}: {note:?}")),
            (other, _) => faults.push(format!("{name}: {other:?}")),
        }
    }
    faults
}

fn expect_only_controls(faults: Vec<String>, controls: usize) {
    let (noticed, faults): (Vec<_>, Vec<_>) =
        faults.into_iter().partition(|it| it.starts_with("control"));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert_eq!(
        noticed.len(),
        controls,
        "a wrong model went unnoticed: {noticed:?}"
    );
}

#[test]
fn every_model_agrees_with_the_real_function() {
    with_stack(|| {
        let lines = Vec::from_iter(rules().chain(CONTROLS));
        // The other side only fixes the type, so that both have the same one.
        let versions: Versions =
            |real, model| ["fst", "snd"].map(|side| format!("{side} (alike ({real}) ({model}))"));
        expect_only_controls(faults(&lines, versions, true), CONTROLS.len());
    });
}

#[test]
fn no_model_changes_the_shape_of_a_tree() {
    with_stack(|| {
        let is_tree = |line: &&str| {
            ["map", "strictMap", "set"]
                .iter()
                .any(|it| line.starts_with(it))
        };
        let lines = Vec::from_iter(rules().filter(is_tree).chain([SHAPE_CONTROL]));
        let versions: Versions = |real, model| {
            ["curry fst", "sameShape"]
                .map(|it| format!("uncurry ({it}) (alike ({real}) ({model}))"))
        };
        expect_only_controls(faults(&lines, versions, false), 1);
    });
}
