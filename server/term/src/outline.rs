//! What whole-program questions need to know of a piece of code. A large project's Core is read
//! once for these, and most of it is never held in memory.

use std::collections::{BTreeSet, HashMap};

use crate::{Expr, Head, Name, Reference};

#[derive(Debug)]
pub struct Outline {
    /// The project's and the libraries' names that it mentions, each once, in order.
    pub references: Vec<Reference>,
    /// With no module.
    pub methods: Vec<Name>,
    pub nodes: usize,
    /// Those of the references that would be impure if they were a library's.
    pub(crate) suspects: Vec<Name>,
    /// Of the code, with each reference replaced by its position in `references`. It is part of
    /// what users store of an accepted change, so its recipe must not change.
    pub digest: [u8; 32],
}

impl Outline {
    pub(crate) fn of(code: &Expr) -> Self {
        let (mut references, mut positions) = (vec![], HashMap::new());
        let (mut methods, mut text, mut nodes) = (BTreeSet::new(), vec![], 0);
        code.walk(|head, children| {
            nodes += 1;
            if let Head::Method(name) = head {
                methods.insert(name);
            }
            let written = match head {
                Head::Branch(_) => return,
                Head::Reference(reference) => {
                    let position = *positions.entry(reference).or_insert_with_key(|it| {
                        references.push(it.clone());
                        references.len() - 1
                    });
                    serde_json::to_writer(&mut text, &(position, children))
                }
                head => serde_json::to_writer(&mut text, &(head, children)),
            };
            written.expect("every other head can be written");
        });
        let methods = Vec::from_iter(methods.into_iter().map(|it| Name::new("", it)));
        let names = references
            .iter()
            .flat_map(|it| it.method.iter().chain([&it.name]));
        Self {
            suspects: names
                .chain(&methods)
                .filter(|it| it.is_impure())
                .cloned()
                .collect(),
            references,
            methods,
            nodes,
            digest: blake3::hash(&text).into(),
        }
    }
}
