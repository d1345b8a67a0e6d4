//! What a run showed of a result, and whether two of those differ.

use crate::{Side, Sided};

/// A result as far as it was evaluated. Constructors and fields are numbered alike on both sides.
#[derive(Debug, Clone, PartialEq)]
pub enum Observed {
    Whole(i128),
    /// An integer in decimal, too large for `Whole`.
    Large(String),
    Float(f64),
    /// The elements, and what ends them: `Node(0, [])` unless the spine failed or was not read.
    List(Vec<Observed>, Box<Observed>),
    Node(usize, Vec<Observed>),
    Failure(String),
    /// Beyond the prefix that was asked for.
    Unread,
    /// The run was stopped before it got here.
    Stopped,
    /// Of a type that cannot be looked into, such as `IO ()`.
    Opaque,
    /// An input that could not be generated, handed back untouched.
    Missing,
}

#[derive(Debug, Clone)]
pub struct Outcome {
    pub value: Observed,
    /// The code read an input that could not be generated, or crashed its process.
    pub void: bool,
    pub allocated: u64,
}

/// One step down into a result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Field(usize),
    Element(usize),
    /// What follows this many elements of a list.
    Tail(usize),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Comparison {
    Same,
    Different(Vec<Step>),
    /// With the first place where their defined parts differ, if there is one.
    BothFail(Option<Vec<Step>>),
    /// This side was stopped at this place, and the other was not stopped.
    Stopped(Side, Vec<Step>),
    Inconclusive,
}

impl Observed {
    pub const NIL: Self = Self::Node(0, vec![]);

    /// The first part, in evaluation order, for which `holds`.
    pub fn find(&self, holds: &impl Fn(&Observed) -> bool) -> Option<&Observed> {
        match self {
            _ if holds(self) => Some(self),
            Self::List(items, end) => items.iter().chain([&**end]).find_map(|it| it.find(holds)),
            Self::Node(_, fields) => fields.iter().find_map(|field| field.find(holds)),
            _ => None,
        }
    }

    pub fn has(&self, part: &Observed) -> bool {
        self.find(&|it| it == part).is_some()
    }

    pub fn failure(&self) -> Option<&str> {
        match self.find(&|part| matches!(part, Self::Failure(_)))? {
            Self::Failure(message) => Some(message),
            _ => None,
        }
    }

    pub fn is_complete(&self) -> bool {
        self.find(&|part| matches!(part, Self::Unread | Self::Stopped))
            .is_none()
    }

    pub fn nodes(&self) -> usize {
        match self {
            Self::List(parts, _) | Self::Node(_, parts) => {
                1 + parts.iter().map(Self::nodes).sum::<usize>()
            }
            _ => 1,
        }
    }

    /// A `Tail` that has more elements gives the whole list, to show that it goes on.
    pub fn at(&self, step: Step) -> &Observed {
        match (self, step) {
            (Self::Node(_, parts), Step::Field(at)) | (Self::List(parts, _), Step::Element(at)) => {
                &parts[at]
            }
            (Self::List(items, end), Step::Tail(at)) if at == items.len() => end,
            _ => self,
        }
    }
}

impl Comparison {
    pub fn of(outcomes: Sided<&Outcome>) -> Self {
        if outcomes.any(|outcome| outcome.void) {
            return Self::Inconclusive;
        }
        let values = outcomes.map(|outcome| &outcome.value);
        let fails = values.map(|value| value.failure().is_some());
        let stopped = values.map(|value| value.has(&Observed::Stopped));
        let difference = find(values, &differ, true);
        if fails.old && fails.new {
            return Self::BothFail(difference);
        }
        // A side that was stopped might have gone on to fail as well.
        let may_both_fail = Side::BOTH
            .iter()
            .any(|&side| fails[side] && stopped[side.other()]);
        match (difference, stopped.old, stopped.new) {
            (Some(path), ..) if !may_both_fail => Self::Different(path),
            (_, true, true) => Self::Inconclusive,
            (_, false, false) if fails.old || fails.new => Self::Inconclusive,
            (_, false, false) => Self::Same,
            (_, old, _) => {
                let side = if old { Side::Old } else { Side::New };
                let place = find(values, &|parts| *parts[side] == Observed::Stopped, false);
                Self::Stopped(side, place.unwrap_or_default())
            }
        }
    }
}

/// Whether two nodes are known to differ, their children aside.
fn differ(parts: Sided<&Observed>) -> bool {
    use Observed::*;
    match (parts.old, parts.new) {
        (Unread | Stopped | Opaque | Missing, _) | (_, Unread | Stopped | Opaque | Missing) => {
            false
        }
        (Failure(_), Failure(_)) | (List(..), List(..)) => false,
        (Float(old), Float(new)) => {
            old.to_bits() != new.to_bits() && !(old.is_nan() && new.is_nan())
        }
        (Node(old, _), Node(new, _)) => old != new,
        (old, new) => old != new,
    }
}

/// The path to the first pair of corresponding parts for which `holds`, or among a constructor's
/// fields, to the `nearest`.
fn find(
    values: Sided<&Observed>,
    holds: &impl Fn(Sided<&Observed>) -> bool,
    nearest: bool,
) -> Option<Vec<Step>> {
    if holds(values) {
        return Some(vec![]);
    }
    let below = |step| {
        let mut path = find(values.map(|value| value.at(step)), holds, nearest)?;
        path.insert(0, step);
        Some(path)
    };
    match (values.old, values.new) {
        (Observed::Node(old, fields), Observed::Node(new, _)) if old == new => {
            let mut paths = (0..fields.len()).map(Step::Field).filter_map(below);
            if nearest {
                paths.min_by_key(Vec::len)
            } else {
                paths.next()
            }
        }
        (Observed::List(old, _), Observed::List(new, _)) => {
            let shared = old.len().min(new.len());
            let tail = Step::Tail(shared);
            let at_tail = || holds(values.map(|value| value.at(tail))).then(|| vec![tail]);
            (0..shared)
                .map(Step::Element)
                .find_map(below)
                .or_else(at_tail)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::Observed::*;
    use super::*;

    fn compare(old: Observed, new: Observed) -> Comparison {
        let outcomes = Sided { old, new }.map(|value| Outcome {
            value: value.clone(),
            void: false,
            allocated: 0,
        });
        Comparison::of(outcomes.map(|outcome| outcome))
    }

    fn list(items: &[i128], end: Observed) -> Observed {
        List(items.iter().copied().map(Whole).collect(), Box::new(end))
    }

    fn failure() -> Observed {
        Failure("boom".into())
    }

    #[test]
    fn every_nan_is_the_same_but_zeros_are_not() {
        assert_eq!(compare(Float(f64::NAN), Float(-f64::NAN)), Comparison::Same);
        assert_eq!(
            compare(Float(0.0), Float(-0.0)),
            Comparison::Different(vec![])
        );
    }

    #[test]
    fn all_failures_are_one() {
        assert_eq!(
            compare(failure(), Failure("other".into())),
            Comparison::BothFail(None)
        );
        assert_eq!(
            compare(list(&[1], failure()), list(&[], failure())),
            Comparison::BothFail(Some(vec![Step::Tail(0)]))
        );
    }

    #[test]
    fn prefixes_are_compared_as_far_as_both_were_read() {
        assert_eq!(
            compare(list(&[1], Unread), list(&[1, 2], Unread)),
            Comparison::Same
        );
        assert_eq!(
            compare(list(&[1], Observed::NIL), list(&[1, 2], Unread)),
            Comparison::Different(vec![Step::Tail(1)])
        );
    }

    #[test]
    fn a_stopped_side_never_differs_from_a_failure() {
        assert_eq!(
            compare(list(&[], failure()), list(&[1], Stopped)),
            Comparison::Stopped(Side::New, vec![])
        );
        assert_eq!(compare(Stopped, Stopped), Comparison::Inconclusive);
    }

    #[test]
    fn a_failure_beyond_the_other_prefix_decides_nothing() {
        assert_eq!(
            compare(list(&[1, 2], failure()), list(&[1], Unread)),
            Comparison::Inconclusive
        );
    }
}
