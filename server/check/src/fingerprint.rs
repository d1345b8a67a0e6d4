//! The identity of a change. It is stored in users' repositories, so its recipe must not change.

use std::collections::HashMap;

use blake3::Hasher;
use samewise_term::{Head, Program, Reference, Side, Sided};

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
    for (_, code) in &reached {
        code.walk(|head, children| {
            let written = match head {
                Head::Branch(_) => return,
                Head::Reference(reference) => match numbers.get(&reference) {
                    Some(number) => serde_json::to_writer(&mut text, &(number, children)),
                    None => serde_json::to_writer(
                        &mut text,
                        &(reference.name, reference.method, children),
                    ),
                },
                head => serde_json::to_writer(&mut text, &(head, children)),
            };
            written.expect("every other head can be written");
        });
    }
    hasher.update(&text);
}
