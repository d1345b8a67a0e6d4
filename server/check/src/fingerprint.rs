//! The identity of a change. It is stored in users' repositories, so its recipe must not change.

use std::collections::HashMap;
use std::io::Write;

use blake3::Hasher;
use samewise_term::{Name, Program, Reference, Side, Sided};

/// Unmoved by comments, layout, the names of variables and helpers, and edits elsewhere.
pub(crate) fn change_id(label: &str, programs: Sided<&Program>, code: &Sided<Reference>) -> String {
    let mut hasher = Hasher::new();
    hasher.update(label.as_bytes());
    for side in Side::BOTH {
        add_version(&mut hasher, programs[side], &code[side]);
    }
    hasher.finalize().to_hex()[..32].to_owned()
}

fn add_version(hasher: &mut Hasher, program: &Program, root: &Reference) {
    let function = program
        .binding(&root.name)
        .and_then(|binding| binding.function.as_ref());
    let signature = function.map(|function| function.signature.canonical());
    let mut text = format!("\n{}\n", signature.unwrap_or_default()).into_bytes();
    let reached = program.reach(root, |_| true);
    let numbers: HashMap<_, _> = reached
        .iter()
        .map(|(reference, _)| reference)
        .zip(0..)
        .collect();
    for (_, outline) in &reached {
        text.extend(outline.digest);
        for reference in &outline.references {
            let written = match numbers.get(reference) {
                Some(number) => writeln!(text, "{number}"),
                None => {
                    let method = reference.method.as_ref().map_or("", Name::as_str);
                    writeln!(text, "{} {method}", reference.name.as_str())
                }
            };
            written.expect("it is written to memory");
        }
    }
    hasher.update(&text);
}
