//! Works out which definitions an edit reaches.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::Parts;
use crate::block::Block;
use crate::declaration::Role;
use crate::taint;

/// The functions that changed, and those whose code or type may change with them. `None` where
/// that reaches a declaration that cannot move to a slice. Also gives those that must not have
/// changed their types.
pub fn replaced<'a>(
    base: &Parts<'a>,
    new: &Parts<'a>,
) -> Option<(BTreeSet<&'a str>, Vec<&'a str>)> {
    let mut pending = changed(base.body, new.body);
    let mut replaced = BTreeSet::new();
    if pending.is_empty() {
        return Some((replaced, vec![]));
    }
    let users = users(new, &pending);
    let tainted = &taint::tainted(base.body) | &taint::tainted(new.body);
    // A pattern synonym with no signature passes its uses on to what it mentions, unseen by us.
    let mut synonyms = new
        .fixed
        .iter()
        .filter(|placed| placed.source.starts_with("pattern"));
    if synonyms.any(|placed| {
        placed
            .mentions
            .iter()
            .any(|name| tainted.contains(name.as_str()))
    }) {
        return None;
    }
    let pattern_bound: HashSet<_> = (new.fixed.iter())
        .filter(|placed| matches!(placed.role(), Role::PatternBinding { .. }))
        .flat_map(|placed| placed.names())
        .collect();
    let mentions = |name: &'a str| {
        let items = base
            .body
            .items_about(name)
            .chain(new.body.items_about(name));
        items
            .flat_map(|placed| &placed.mentions)
            .map(String::as_str)
    };
    let is_open = |name: &str| tainted.contains(name) || pattern_bound.contains(name);
    // Such an edit reaches other types only through its own, so its callers pull in nothing.
    let is_sealed = !pending
        .iter()
        .any(|&name| is_open(name) || mentions(name).any(is_open));
    let edited = pending.clone();
    // A splice can ask for any function's type.
    let mut must_keep_types = new.fixed.iter().any(|placed| placed.has_template_haskell);
    while let Some(name) = pending.pop() {
        if !replaced.insert(name) {
            continue;
        }
        pending.extend(users.get(name).into_iter().flatten());
        for mention in mentions(name).filter(|it| is_open(it)) {
            match is_sealed {
                true => must_keep_types |= mention != name,
                false if pattern_bound.contains(mention) => return None,
                false => pending.push(mention),
            }
        }
    }
    // An import names what another module exports, never what this one defines.
    let mut fixed_mentions = (new.fixed.iter())
        .filter(|placed| placed.role() != Role::Import)
        .flat_map(|placed| &placed.mentions);
    (!fixed_mentions.any(|name| replaced.contains(name.as_str())))
        .then_some((replaced, if must_keep_types { edited } else { vec![] }))
}

fn changed<'a>(base: &'a Block, new: &'a Block) -> Vec<&'a str> {
    let added = new
        .names()
        .filter(|name| base.indices_about(name).is_empty());
    (base.names().chain(added))
        .filter(|name| keys(base, name) != keys(new, name))
        .collect()
}

/// The text of a function, in an order that only the order of its equations affects.
fn keys<'a>(body: &'a Block, name: &str) -> Vec<(&'a str, usize)> {
    let mut items: Vec<_> = body.items_about(name).collect();
    items.sort_by_key(|placed| (!placed.role().is_equation()).then(|| placed.key()));
    items.into_iter().map(|placed| placed.key()).collect()
}

/// For each function, the functions that mention it. A signature, fixity or pragma mentions all
/// the names it is about, so names that share one are each other's users.
fn users<'a>(new: &Parts<'a>, changed: &[&'a str]) -> HashMap<&'a str, Vec<&'a str>> {
    let functions = new.body.names().chain(changed.iter().copied());
    let mut users: HashMap<_, _> = functions.map(|name| (name, Vec::new())).collect();
    for placed in &new.movable {
        for mention in &placed.mentions {
            if let Some(users) = users.get_mut(mention.as_str()) {
                users.extend(placed.names());
            }
        }
    }
    users
}
