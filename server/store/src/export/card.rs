//! The dataset card, in the form that Hugging Face reads.

use super::{Balance, Export, Format};

impl Export {
    /// Tells a card that may be replaced from somebody's README.
    pub const CARD_MARK: &str = "<!-- Written by samewise. -->";

    /// `files` has each data file's name, with the split that it is loaded as.
    pub fn card(&self, balance: &Balance, files: &[(&str, String)]) -> String {
        let quoted = |text: &str| serde_json::to_string(text).expect("it is a string");
        let files = files
            .iter()
            .map(|(split, file)| format!("  - split: {split}\n    path: {}\n", quoted(file)));
        let counts = balance.splits.iter().flat_map(|(split, labels)| {
            labels
                .iter()
                .map(|(label, count)| format!("| {} | {label} | {count} |\n", split.name()))
        });
        let licences = (balance.licences.iter()).map(|(name, count)| {
            format!("    {count:>8}  {}\n", name.replace(char::is_control, " "))
        });
        let fields = match self.format {
            Format::Pairs => "`id`, `entry`, `old`, `new` and `label`",
            Format::Paper => "`system_prompt`, `user_prompt` and `output`",
            Format::Chat => "`messages`",
            Format::Parquet => {
                "`id`, `entry`, `old`, `new`, `label`, `evidence` as JSON, and the `compiler` and `samewise` versions"
            }
        };
        format!(
            "---
pretty_name: Verified pairs of Haskell programs
language:
- code
configs:
- config_name: default
  data_files:
{files}---
{mark}

# Verified pairs of Haskell programs

Each row is about two versions of a module that compiles alone, and one function in it.
It has {fields}, with its `split` and `license`.

The labels are made by machine. `same` means that samewise proved the two versions to agree on every finite, fully
defined input that meets the module's stated assumptions. `differs` means that GHC ran an input on which they do not.
Pairs that got neither are left out of a labelled export, so the hardest pairs are missing from it.

| Split | Label | Pairs |
|---|---|---|
{counts}
Pairs that share a version, or that are edits to one function, are in one split.

The code keeps the licence of its source, as far as that stated one:

{licences}",
            mark = Self::CARD_MARK,
            files = files.collect::<String>(),
            counts = counts.collect::<String>(),
            licences = licences.collect::<String>(),
        )
    }
}
