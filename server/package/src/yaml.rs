//! YAML as hpack, stack and hie-bios read it.

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_saphyr::{DuplicateKeyPolicy, Options};

use crate::ParseError;

pub fn yaml<T: DeserializeOwned>(text: &str) -> Result<T, ParseError> {
    // Read as a plain string, this tag would silently lose the other file's settings.
    let includes = |line: &str| {
        let mut words = line
            .split_whitespace()
            .take_while(|it| !it.starts_with('#'));
        words.any(|it| it == "!include")
    };
    if let Some(index) = text.lines().position(includes) {
        return Err(ParseError {
            line: Some(index + 1),
            message: "`!include` is not supported".into(),
        });
    }
    let mut options = Options::default();
    options.duplicate_keys = DuplicateKeyPolicy::LastWins;
    options.with_snippet = false;
    serde_saphyr::from_str_with_options(text, options).map_err(|error| ParseError {
        line: error.location().map(|it| it.line() as usize),
        message: error.to_string(),
    })
}

/// For a field that holds one value or a list of them.
pub(crate) fn list(value: &Value) -> &[Value] {
    match value {
        Value::Null => &[],
        Value::Array(values) => values,
        one => std::slice::from_ref(one),
    }
}

/// For a field that holds one scalar or a list of them.
pub fn strings(value: &Value) -> Result<Vec<String>, ParseError> {
    let string = |value: &Value| match value {
        Value::String(text) => Ok(text.clone()),
        Value::Bool(_) | Value::Number(_) => Ok(value.to_string()),
        _ => Err(ParseError::new(format!("expected a string, not {value}"))),
    };
    list(value).iter().map(string).collect()
}
