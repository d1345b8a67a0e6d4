//! Most edits to a large program do not depend on what its unchanged functions do. Leaving those
//! unknown keeps the goal small, and what holds for any function holds for these.

use std::collections::{HashSet, VecDeque};

use samewise_term::{Reference, Side};

use crate::claim::Claim;

/// In nodes of Core. Less hidden code than this saves nothing.
const LEAST_HIDDEN: usize = 600;
/// Such a function is an abbreviation, as a selector is.
const SMALL: usize = 12;

/// The old side's unchanged functions that are more than `depth` calls away from changed code.
pub(crate) fn hidden(claim: &Claim, depth: usize) -> Option<HashSet<Reference>> {
    let unchanged = HashSet::<&Reference>::from_iter(claim.unchanged.values());
    let program = claim.programs.old;
    let mut pending = VecDeque::from(Side::BOTH.map(|side| (side, claim.code[side].clone(), 0)));
    let (mut seen, mut frontier) = (HashSet::new(), HashSet::new());
    while let Some((side, reference, distance)) = pending.pop_front() {
        if !seen.insert((side, reference.clone())) {
            continue;
        }
        let outline = claim.programs[side].outline(&reference);
        for used in outline.into_iter().flat_map(|it| it.references.clone()) {
            let (side, used) = match claim.unchanged.get(&used).filter(|_| side == Side::New) {
                Some(old) => (Side::Old, old.clone()),
                None => (side, used),
            };
            let function = program
                .binding(&used.name)
                .and_then(|it| it.function.as_ref());
            if side == Side::New
                || !unchanged.contains(&used)
                || function.is_none_or(|it| it.is_selector)
                || program.outline(&used).is_none_or(|it| it.nodes <= SMALL)
            {
                pending.push_front((side, used, distance));
            } else if distance < depth {
                pending.push_back((side, used, distance + 1));
            } else {
                frontier.insert(used);
            }
        }
    }
    let hidden = HashSet::from_iter(
        frontier
            .into_iter()
            .filter(|it| !seen.contains(&(Side::Old, it.clone()))),
    );
    let mut behind = HashSet::new();
    let mut reached = hidden
        .iter()
        .flat_map(|it| program.reach(it, |_| true))
        .filter(|it| behind.insert(it.0.clone()));
    let mut nodes = 0;
    reached
        .any(|it| {
            nodes += it.1.nodes;
            nodes >= LEAST_HIDDEN
        })
        .then_some(hidden)
}
