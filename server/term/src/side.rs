//! The two versions under comparison.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Side {
    Old,
    New,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Old, Self::New];

    pub fn other(self) -> Self {
        match self {
            Self::Old => Self::New,
            Self::New => Self::Old,
        }
    }
}

/// One `T` for each version.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Sided<T> {
    pub old: T,
    pub new: T,
}

impl<T> Sided<T> {
    pub fn from_fn(mut make: impl FnMut(Side) -> T) -> Self {
        Self {
            old: make(Side::Old),
            new: make(Side::New),
        }
    }

    pub fn try_from_fn<E>(mut make: impl FnMut(Side) -> Result<T, E>) -> Result<Self, E> {
        Ok(Self {
            old: make(Side::Old)?,
            new: make(Side::New)?,
        })
    }

    pub fn map<'a, U>(&'a self, mut convert: impl FnMut(&'a T) -> U) -> Sided<U> {
        Sided::from_fn(|side| convert(&self[side]))
    }

    pub fn all(&self, holds: impl Fn(&T) -> bool) -> bool {
        holds(&self.old) && holds(&self.new)
    }

    pub fn any(&self, holds: impl Fn(&T) -> bool) -> bool {
        holds(&self.old) || holds(&self.new)
    }
}

impl<T> Sided<Option<T>> {
    pub fn both(self) -> Option<Sided<T>> {
        Some(Sided {
            old: self.old?,
            new: self.new?,
        })
    }
}

impl<T> Index<Side> for Sided<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Old => &self.old,
            Side::New => &self.new,
        }
    }
}

impl<T> IndexMut<Side> for Sided<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Old => &mut self.old,
            Side::New => &mut self.new,
        }
    }
}
