//! What the user can set in the editor, at the start or at any time later.

use std::time::Duration;

use serde_json::Value;

use crate::args::budget_of;

const LONGEST_DEBOUNCE_MS: f64 = 60_000.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    pub debounce: Duration,
    /// `None` leaves it to `--budget` and `samewise.toml`.
    pub budget: Option<Duration>,
    /// A revision, as for `--base`.
    pub baseline: String,
    pub code_lens: bool,
    pub inlay_hints: bool,
    /// Whether Liquid Haskell, where it is installed, checks a certificate of each proof.
    pub liquid: bool,
    pub harvest: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            debounce: Duration::from_millis(150),
            budget: None,
            baseline: "HEAD".into(),
            code_lens: true,
            inlay_hints: true,
            liquid: true,
            harvest: true,
        }
    }
}

impl Settings {
    /// Takes those that are given, bare or under `samewise`. Null, and a value that draws a
    /// complaint, mean the default. Other keys may be the editor's own.
    pub fn update(&mut self, given: &Value) -> Vec<String> {
        let (given, default) = (given.get("samewise").unwrap_or(given), Self::default());
        let mut reader = Reader {
            given,
            complaints: vec![],
        };
        let pause = |it: &Value| {
            let ms = it
                .as_f64()
                .filter(|it| (0.0..=LONGEST_DEBOUNCE_MS).contains(it))?;
            Some(Duration::from_secs_f64(ms / 1000.0))
        };
        let range = format!("a number from 0 to {LONGEST_DEBOUNCE_MS}");
        reader.read(
            "debounceMs",
            &range,
            pause,
            default.debounce,
            &mut self.debounce,
        );
        let seconds = |it: &Value| budget_of(it.as_f64()?).ok().map(Some);
        reader.read(
            "budget",
            "a number of seconds, above 0 and up to a day",
            seconds,
            default.budget,
            &mut self.budget,
        );
        let name = |it: &Value| Some(it.as_str()?.trim().to_owned()).filter(|it| !it.is_empty());
        reader.read(
            "baseline",
            "a git revision",
            name,
            default.baseline,
            &mut self.baseline,
        );
        reader.read(
            "codeLens",
            "true or false",
            Value::as_bool,
            default.code_lens,
            &mut self.code_lens,
        );
        reader.read(
            "inlayHints",
            "true or false",
            Value::as_bool,
            default.inlay_hints,
            &mut self.inlay_hints,
        );
        reader.read(
            "liquid",
            "true or false",
            Value::as_bool,
            default.liquid,
            &mut self.liquid,
        );
        reader.read(
            "harvest",
            "true or false",
            Value::as_bool,
            default.harvest,
            &mut self.harvest,
        );
        reader.complaints
    }
}

struct Reader<'a> {
    given: &'a Value,
    complaints: Vec<String>,
}

impl Reader<'_> {
    fn read<T>(
        &mut self,
        key: &str,
        wanted: &str,
        parse: impl Fn(&Value) -> Option<T>,
        default: T,
        setting: &mut T,
    ) {
        let Some(value) = self.given.get(key) else {
            return;
        };
        let parsed = parse(value);
        if parsed.is_none() && !value.is_null() {
            self.complaints
                .push(format!("{key} must be {wanted}, not {value}"));
        }
        *setting = parsed.unwrap_or(default);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_vs_code_extension_declares_each_setting_with_its_default() {
        let manifest = concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../../editors/vscode/package.json"
        );
        let manifest: Value = serde_json::from_slice(&std::fs::read(manifest).unwrap()).unwrap();
        let declared = manifest["contributes"]["configuration"]["properties"]
            .as_object()
            .unwrap();
        let defaults = declared
            .iter()
            .map(|(key, it)| (key.replace("samewise.", ""), it["default"].clone()));
        let mut settings = Settings {
            debounce: Duration::ZERO,
            budget: Some(Duration::ZERO),
            baseline: String::new(),
            code_lens: false,
            inlay_hints: false,
            liquid: false,
            harvest: false,
        };
        assert_eq!(settings.update(&defaults.collect()), [""; 0]);
        assert_eq!(settings, Settings::default());
    }
}
