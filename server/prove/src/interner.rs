//! Trees in which equal parts are one number.

use std::hash::{BuildHasher, Hash};
use std::ops::Index;
use std::rc::Rc;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

/// Most nodes have few children, and allocating for them would take most of the time.
pub(crate) type Few<T> = SmallVec<T, 8>;

pub(crate) fn joined<T: Copy>(first: &[T], second: &[T]) -> Few<T> {
    first.iter().chain(second).copied().collect()
}

pub(crate) struct Interner<Label, Child> {
    nodes: Vec<(Label, Rc<[Child]>)>,
    numbers: HashTable<u32>,
}

impl<Label, Child> Default for Interner<Label, Child> {
    fn default() -> Self {
        Self {
            nodes: vec![],
            numbers: HashTable::new(),
        }
    }
}

impl<Label: Hash + Eq, Child: Hash + Eq + Copy> Interner<Label, Child> {
    /// Numbers are given out in order, from 0.
    pub fn intern(&mut self, label: Label, children: &[Child]) -> u32 {
        let hash = |label: &Label, children: &[Child]| FxBuildHasher.hash_one((label, children));
        let node = |&number: &u32| &self.nodes[number as usize];
        let entry = self.numbers.entry(
            hash(&label, children),
            |it| node(it).0 == label && *node(it).1 == *children,
            |it| hash(&node(it).0, &node(it).1),
        );
        let number = *entry.or_insert(self.nodes.len() as u32).get();
        if number as usize == self.nodes.len() {
            self.nodes.push((label, children.into()));
        }
        number
    }
}

impl<Label, Child> Index<u32> for Interner<Label, Child> {
    type Output = (Label, Rc<[Child]>);

    fn index(&self, number: u32) -> &Self::Output {
        &self.nodes[number as usize]
    }
}
