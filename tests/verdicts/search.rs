//! The search for inputs by itself. The product cuts it short once it has a proof.

use std::time::Duration;

use samewise_ghc::{Cancel, Ghc};
use samewise_refute::{Conclusion, Host, Loaded, Search, Target};
use samewise_term::{Name, Reference, Sided};

use crate::prover::signature;

/// `None` if the quick pass finds nothing, and `is_thorough` is not set.
pub fn compare(
    ghc: &mut Ghc,
    loaded: &Sided<Loaded>,
    function: &str,
    budget: Duration,
    is_thorough: bool,
) -> Option<Conclusion> {
    let name = Name::new("M", function);
    let target = Target {
        seen_calls: vec![],
        is_comparison: false,
        name: Sided::from_fn(|_| name.clone()),
        signature: loaded.map(|it| signature(it, &name).clone()),
        code: Sided::from_fn(|_| Reference::from(name.clone())),
        assumptions: vec![],
        edited: Sided::default(),
        is_impure: false,
        is_too_large: false,
        counted: Sided::default(),
    };
    let cancel = &Cancel::default();
    let host = &mut Host {
        ghc,
        loaded,
        cancel,
    };
    let mut search = Search::new(target, budget);
    (search.link(host).unwrap())
        .or_else(|| search.quick(host).unwrap())
        .or_else(|| is_thorough.then(|| search.finish(host, None).unwrap()))
}
