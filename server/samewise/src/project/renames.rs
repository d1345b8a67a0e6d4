//! Pairs deleted files with new ones. git would miss a file that was moved but not yet staged.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

/// Indices into `deleted` by index into `added`, for the texts that share at least half their
/// lines. The most alike are paired first, and each text is paired once.
pub fn pair(deleted: &[&str], added: &[&str]) -> HashMap<usize, usize> {
    let deleted: Vec<HashSet<&str>> = deleted.iter().map(|text| lines(text)).collect();
    let mut holders: HashMap<&str, Vec<usize>> = HashMap::new();
    for (old, lines) in deleted.iter().enumerate() {
        lines
            .iter()
            .for_each(|line| holders.entry(line).or_default().push(old));
    }

    let mut candidates = Vec::new();
    for (new, text) in added.iter().enumerate() {
        let lines = lines(text);
        let mut shared: HashMap<usize, usize> = HashMap::new();
        for &old in lines.iter().filter_map(|line| holders.get(line)).flatten() {
            *shared.entry(old).or_default() += 1;
        }
        for (old, shared) in shared {
            let percent = 100 * shared / lines.len().max(deleted[old].len());
            if percent >= 50 {
                candidates.push((Reverse(percent), new, old));
            }
        }
    }
    candidates.sort_unstable();

    let (mut pairs, mut taken) = (HashMap::new(), HashSet::new());
    for (_, new, old) in candidates {
        if !pairs.contains_key(&new) && taken.insert(old) {
            pairs.insert(new, old);
        }
    }
    pairs
}

/// The module header is left out, because moving a module changes it.
fn lines(text: &str) -> HashSet<&str> {
    let lines = text.lines().map(str::trim);
    lines
        .filter(|line| !line.is_empty() && !line.starts_with("module "))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_closest_text_wins_and_strangers_stay_apart() {
        let deleted = ["x\ny\nz", "a\nb\nc\nd", ""];
        let added = ["a\nb\n1\n2", "a\r\nb\r\nc\r\n3", "x\n4\n5", ""];
        assert_eq!(pair(&deleted, &added), HashMap::from([(1, 1)]));
    }
}
