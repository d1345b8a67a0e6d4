//! A `-- samewise: assume` line, and conditions worth putting in one.

use crate::brackets::parts_of;
use crate::{Edit, Function};

/// It goes above the documentation, where a doctest would take it for expected output.
pub fn assume(function: &Function, condition: &str) -> Option<Edit> {
    function.new.insert_before(
        function.now()?.start,
        &format!("-- samewise: assume {condition}"),
    )
}

/// For each argument of the call that is an edge case, a condition that rules such cases out.
pub fn conditions_excluding(function: &Function, call: &str) -> Vec<String> {
    let (Some(now), parts) = (function.now(), parts_of(call)) else {
        return vec![];
    };
    let arguments = parts.strip_prefix(&[function.name]).unwrap_or_default();
    let conditions = now
        .parameters
        .iter()
        .zip(arguments)
        .filter_map(|(name, &argument)| {
            let name = name.as_ref()?;
            Some(match argument {
                "0" | "0.0" => format!("{name} /= 0"),
                "[]" => format!("not (null {name})"),
                "\"\"" => format!("{name} /= \"\""),
                _ if argument.starts_with("(-") && !argument.contains([',', '/']) => {
                    format!("{name} >= 0")
                }
                _ => return None,
            })
        });
    conditions.collect()
}
