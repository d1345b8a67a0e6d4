//! Finds the definitions whose types depend on how they are used.
//!
//! Under the monomorphism restriction, `k = 2 ^ 64` is an `Int` if any declaration in its module
//! uses it as one, and otherwise an `Integer`. We call such a definition *tainted*.

use std::collections::{HashMap, HashSet};

use crate::block::Block;
use crate::declaration::Role;

pub fn tainted(body: &Block) -> HashSet<&str> {
    let mut pending = Vec::new();
    let mut inferred_users: HashMap<&str, Vec<&str>> = HashMap::new();
    for name in body.names() {
        let has = |role| {
            body.declarations_about(name)
                .any(|(_, own)| own.role == role)
        };
        if has(Role::Signature { is_partial: false }) || !body.binds(name) {
            continue;
        }
        // A partial signature brings the restriction even to a function with arguments.
        if has(Role::Signature { is_partial: true })
            || !has(Role::Equation {
                has_arguments: true,
            })
        {
            pending.push(name);
        } else {
            for mention in body.items_about(name).flat_map(|placed| &placed.mentions) {
                inferred_users.entry(mention).or_default().push(name);
            }
        }
    }
    let mut tainted = HashSet::new();
    while let Some(name) = pending.pop() {
        if tainted.insert(name) {
            pending.extend(inferred_users.remove(name).unwrap_or_default());
        }
    }
    tainted
}
