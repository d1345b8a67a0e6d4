//! What a project says about some of its functions.

use std::time::Duration;

use wildmatch::WildMatchPattern;

/// Each names functions by a pattern: `price`, `Cart.price`, `area @Rect`, or one with `*` in it.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub ignored: Vec<String>,
    pub budgets: Vec<(String, Duration)>,
    pub assumptions: Vec<(String, Vec<String>)>,
}

impl Rules {
    pub fn ignores(&self, module: &str, label: &str) -> bool {
        self.ignored.iter().any(|it| is_match(it, module, label))
    }

    /// The longest pattern is taken to be the most particular.
    pub(crate) fn budget(&self, module: &str, label: &str) -> Option<Duration> {
        let matching = self
            .budgets
            .iter()
            .filter(|it| is_match(&it.0, module, label));
        Some(matching.max_by_key(|it| it.0.len())?.1)
    }

    pub(crate) fn conditions(&self, module: &str, label: &str) -> Vec<String> {
        let matching = self
            .assumptions
            .iter()
            .filter(|it| is_match(&it.0, module, label));
        matching.flat_map(|it| it.1.clone()).collect()
    }
}

/// An operator is written in brackets, where `*` stands for itself.
fn is_match(pattern: &str, module: &str, label: &str) -> bool {
    let bare = label.split(" @").next().unwrap_or(label);
    let wildcard = WildMatchPattern::<'*', '\0'>::new(pattern);
    [label, bare].into_iter().any(
        |name| match pattern.ends_with(')') && !pattern.contains(" @") {
            true => [format!("({name})"), format!("{module}.({name})")]
                .iter()
                .any(|it| it == pattern),
            false => {
                wildcard.matches(name)
                    || (pattern.contains('.') && wildcard.matches(&format!("{module}.{name}")))
            }
        },
    )
}
