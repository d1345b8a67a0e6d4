//! Holds each model in the prover's reference library against the real function.

use std::time::Duration;

use samewise_check::{Note, Verdict};
use samewise_prove::REFERENCE_SOURCE;

use crate::prover::Prover;
use crate::{search, with_stack};

const BUDGET: Duration = Duration::from_millis(400);
const WHOLE_TYPES: [&str; 3] = ["Int", "Integer", "Word8"];
/// Wrong on a partial value alone, to show that the comparison would notice.
const CONTROL: &str = "control' = (&&) := \\a b -> b && a";

struct Definition {
    name: String,
    sides: [String; 2],
}

fn definitions(line: &str) -> Option<Vec<Definition>> {
    let (name, body) = line.split_once("' = ").filter(|it| !it.0.contains(' '))?;
    let operators = [" := ", " :# ", " :~ ", " :^ "].into_iter();
    let mut parts = operators.filter_map(|it| Some((it, body.split_once(it)?)));
    let (operator, (real, model)) = parts.next().expect(line);
    // The other side only fixes the type, so that both have the same one.
    let at = |name: String, real: &str| Definition {
        name,
        sides: ["fst", "snd"].map(|side| format!("{side} (alike ({real}) ({model}))")),
    };
    let whole = |ty| at(format!("{name}'{ty}"), &format!("{real} @{ty}"));
    Some(match operator {
        " :# " => WHOLE_TYPES.map(whole).into(),
        _ => vec![at(format!("{name}'ref"), real)],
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
        .map(|it| format!("{} = {}\n", it.name, it.sides[side]));
    format!(
        "{}module M where\n{}import Data.Word (Word8)\n\
         alike :: a -> a -> (a, a)\nalike = (,)\n{}",
        lines("{-# LANGUAGE"),
        lines("import "),
        String::from_iter(bindings)
    )
}

#[test]
fn every_model_agrees_with_the_real_function() {
    with_stack(|| {
        let lines = REFERENCE_SOURCE.lines().chain([CONTROL]);
        let all = Vec::from_iter(lines.filter_map(definitions).flatten());
        assert!(all.len() > 200, "only {} definitions were read", all.len());
        let mut prover = Prover::start();
        let loaded = prover.load(&[0, 1].map(|side| module(&all, side)));
        let mut faults = vec![];
        for Definition { name, .. } in &all {
            let found = search::compare(&mut prover.ghc, &loaded, name, BUDGET, true).unwrap();
            match &found.verdict {
                Verdict::Tested(_) => {}
                other => faults.push(format!("{name}: {other:?}")),
            }
            let lazier = found
                .notes
                .iter()
                .filter(|it| matches!(it, Note::Laziness(_)));
            faults.extend(lazier.map(|it| format!("{name}: {it:?}")));
        }
        let control = faults.pop_if(|it| it.starts_with("control'"));
        assert!(control.is_some(), "a wrong model went unnoticed");
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    });
}
