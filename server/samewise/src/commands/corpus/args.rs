//! The grammar and help text of `samewise corpus`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

#[derive(Debug, Subcommand)]
pub enum CorpusCommand {
    /// Sort programs into raw, type-checked and runnable, and keep them; or label pairs
    Import {
        /// JSON Lines, Parquet, a folder of .hs files, or a dataset such as Trevor0501/OpInstruct-HSx
        source: String,
    },
    /// Count what is in the store
    Stats,
    /// List the pairs, or the programs
    List(Listing),
    /// Print a pair or a program, with its evidence and origins
    Show {
        /// The start of its id
        id: String,
    },
    /// Replay the evidence of the labelled pairs, and withdraw any label that it contradicts
    Verify {
        /// The pairs to verify [default: all]
        #[arg(value_name = "ID")]
        ids: Vec<String>,
    },
    /// Erase pairs or programs, or all that came from one source
    Forget {
        #[arg(value_name = "ID", required_unless_present = "repository")]
        ids: Vec<String>,
        /// A repository's folder, or another source as `corpus stats` names it
        #[arg(
            long,
            visible_alias = "repo",
            value_name = "PATH",
            conflicts_with = "ids"
        )]
        repository: Option<String>,
    },
    /// Add what another store has
    Merge {
        /// Its file, or the folder that was its SAMEWISE_HOME
        other: PathBuf,
    },
    /// Write the labelled pairs as training data, with --format pairs, paper, chat or parquet
    Export(Exporting),
}

#[derive(Debug, Args)]
pub struct Listing {
    /// Only the pairs with this label
    #[arg(long, value_parser = ["same", "differs", "unlabelled"], conflicts_with_all = ["programs", "tier"])]
    pub label: Option<String>,
    /// List the programs
    #[arg(long)]
    pub programs: bool,
    /// List the programs of this tier
    #[arg(long, value_parser = ["raw", "type-checked", "runnable"])]
    pub tier: Option<String>,
}

#[derive(Debug, Args)]
pub struct Exporting {
    /// A file, or a folder for a file per split [default: standard output]
    #[arg(long, short, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// Only this split
    #[arg(long, value_parser = ["train", "validation", "test"])]
    pub split: Option<String>,
    /// Where the dataset card goes [default: beside the output]
    #[arg(long, value_name = "FILE")]
    pub card: Option<PathBuf>,
    /// Write the pairs that have no label instead
    #[arg(long)]
    pub unlabelled: bool,
}
