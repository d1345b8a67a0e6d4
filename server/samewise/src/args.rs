//! The command line's grammar and help text.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::ensure;
use clap::{Parser, Subcommand, ValueEnum};

use crate::commands::corpus::CorpusCommand;
use crate::project::workplaces::Workplaces;

pub const DEFAULT_BUDGET: Duration = Duration::from_secs(5);
const LONGEST_BUDGET_SECONDS: f64 = 86_400.0;
/// Each job is a GHC of some hundred megabytes, so a large machine should not get one per core.
const MEGABYTES_FOR_JOBS: usize = 1000;
const MEGABYTES_PER_JOB: usize = 230;
const MEGABYTES_PER_MODULE: usize = 3;

const DATA_FORMATS: [Format; 4] = [Format::Pairs, Format::Paper, Format::Chat, Format::Parquet];

const EXIT_STATUSES: &str = "\
Exit status:
  0  no difference was found
  1  something differs or hangs
  2  samewise could not run
  3  something is unchecked";

/// Tells whether an edit changed what a Haskell function does
#[derive(Debug, Parser)]
#[command(name = "samewise", version, after_help = EXIT_STATUSES)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Check the functions that changed in the work tree, against git
    Check {
        /// Files or folders to check [default: the whole repository]
        #[arg(value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Check what is staged, and not the work tree
        #[arg(long)]
        staged: bool,
        #[command(flatten)]
        base: Base,
    },
    /// Check the functions that changed between two files
    Diff {
        /// The version before the edit
        old: PathBuf,
        /// The version after the edit
        new: PathBuf,
        /// Check this function alone, even if it did not change
        #[arg(long, value_name = "NAME")]
        function: Option<String>,
    },
    /// Check JSON lines of {id, entry, old, new}, and print one JSON result for each
    Batch {
        /// The pairs, or - for standard input
        file: PathBuf,
    },
    /// Record in .samewise-accepted that the present change to a function is intended
    Accept {
        /// A changed function, such as price, '(><)', area or 'area @Rect'
        #[arg(value_name = "NAME", required = true)]
        names: Vec<String>,
        #[command(flatten)]
        base: Base,
    },
    /// Keep the edits that were committed here as verified pairs, in a private store
    Harvest {
        /// Mine the repository's past: all of it, or a range such as v1.0..main
        #[arg(long, value_name = "RANGE", num_args = 0..=1, default_missing_value = "HEAD")]
        history: Option<String>,
    },
    /// Import, inspect, verify, erase and export the stored pairs and programs
    Corpus {
        #[command(subcommand)]
        command: CorpusCommand,
    },
    /// Show what samewise found, what is missing and how to get it
    Doctor,
    /// Run the language server on standard input and output
    Lsp {
        /// Many editors pass this, and it is the only transport.
        #[arg(long, hide = true)]
        stdio: bool,
    },
}

#[derive(Debug, clap::Args)]
pub struct Base {
    /// The commit to compare with; REV... is where HEAD branched from REV
    #[arg(long = "base", value_name = "REV", default_value = "HEAD")]
    #[arg(allow_hyphen_values = true)]
    pub revision: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Sarif,
    Github,
    Markdown,
    Pairs,
    Paper,
    Chat,
    Parquet,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Common options")]
pub struct Options {
    /// What to print; sarif, github and markdown are for check and diff, and the last four for corpus export [default: text]
    #[arg(long, global = true)]
    format: Option<Format>,
    /// Print one JSON result per line, as --format json does
    #[arg(long, global = true)]
    json: bool,
    /// Also write the results of check or diff to this file, as SARIF
    #[arg(long, global = true, value_name = "FILE")]
    pub sarif: Option<PathBuf>,
    /// Also append the results of check or diff to this file, as Markdown
    #[arg(long, global = true, value_name = "FILE")]
    pub summary: Option<PathBuf>,
    /// Time to spend on each function, not counting compilation [default: 5]
    #[arg(long, global = true, value_name = "SECONDS")]
    #[arg(value_parser = parse_budget, allow_negative_numbers = true)]
    pub budget: Option<Duration>,
    /// Files or pairs to check at once [default: the cores, or as many as fit 1 GB]
    #[arg(long, global = true, value_name = "N", value_parser = parse_jobs)]
    jobs: Option<NonZeroUsize>,
    /// Reuse nothing from earlier runs, and keep nothing
    #[arg(long, global = true)]
    no_cache: bool,
    /// Exit with 0, not 3, when something is unchecked
    #[arg(long, global = true)]
    pub allow_unchecked: bool,
    /// Exit with 3 when something is only tested
    #[arg(long, global = true)]
    pub require_proof: bool,
    #[command(flatten)]
    pub liquid: LiquidOptions,
}

#[derive(Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Liquid Haskell, for check, diff and batch")]
pub struct LiquidOptions {
    /// Have Liquid Haskell check a certificate of each proof
    #[arg(long, global = true)]
    pub liquid: bool,
    /// Write a certificate of each proof into this folder
    #[arg(long, global = true, value_name = "DIR")]
    pub emit_proof: Option<PathBuf>,
    /// The folder of supplied proofs [default for check: .samewise-proofs]
    #[arg(long, global = true, value_name = "DIR")]
    pub proofs: Option<PathBuf>,
    /// Start a proof in that folder for each function that is only tested
    #[arg(long, global = true)]
    pub skeletons: bool,
}

impl Options {
    pub fn format(&self) -> Format {
        let implied = if self.json {
            Format::Json
        } else {
            Format::Text
        };
        self.format.unwrap_or(implied)
    }

    pub fn json(&self) -> bool {
        self.json || self.format() == Format::Json
    }

    pub fn data_format(&self) -> samewise_store::Format {
        match self.format {
            Some(Format::Paper) => samewise_store::Format::Paper,
            Some(Format::Chat) => samewise_store::Format::Chat,
            Some(Format::Parquet) => samewise_store::Format::Parquet,
            _ => samewise_store::Format::Pairs,
        }
    }

    /// clap cannot do this: it sees no conflict between options on either side of the command.
    pub fn refuse_output_unfit_for(&self, command: &Command) -> anyhow::Result<()> {
        let exports = matches!(
            command,
            Command::Corpus {
                command: CorpusCommand::Export(_)
            }
        );
        ensure!(
            !self.json || self.format() == Format::Json || exports,
            "--json means --format json, so it cannot go with another format"
        );
        let checks = matches!(
            command,
            Command::Check { .. } | Command::Diff { .. } | Command::Batch { .. }
        );
        ensure!(
            checks || self.liquid == LiquidOptions::default(),
            "--liquid, --emit-proof, --proofs and --skeletons are only for check, diff and batch"
        );
        let (formats, limit): (&[Format], _) = match command {
            Command::Check { .. } | Command::Diff { .. } => {
                let is_data = DATA_FORMATS.contains(&self.format());
                ensure!(!is_data, "that format is only for corpus export");
                return Ok(());
            }
            _ if exports => (&DATA_FORMATS, "writes only pairs, paper, chat or parquet"),
            Command::Batch { .. } => (&[Format::Json], "prints only json"),
            Command::Lsp { .. } => (&[], "takes no --format"),
            _ => (&[Format::Text, Format::Json], "prints only text or json"),
        };
        ensure!(
            self.format.is_none_or(|format| formats.contains(&format)),
            "this command {limit}; check and diff have every kind of report"
        );
        ensure!(
            self.sarif.is_none() && self.summary.is_none(),
            "--sarif and --summary are only for check and diff"
        );
        Ok(())
    }

    pub fn budget(&self) -> Duration {
        self.budget.unwrap_or(DEFAULT_BUDGET)
    }

    pub fn workplaces(&self, top: &Path) -> Workplaces {
        if self.no_cache {
            Workplaces::passing(top)
        } else {
            Workplaces::cached(top)
        }
    }

    /// `modules` is the most that any one check loads.
    pub fn jobs(&self, modules: usize) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let fitting = MEGABYTES_FOR_JOBS / (MEGABYTES_PER_JOB + modules * MEGABYTES_PER_MODULE);
        self.jobs.map_or(fitting.clamp(1, cores), usize::from)
    }
}

fn parse_budget(text: &str) -> Result<Duration, String> {
    budget_of(text.parse().unwrap_or(f64::NAN))
}

pub fn budget_of(seconds: f64) -> Result<Duration, String> {
    match (0.001..=LONGEST_BUDGET_SECONDS).contains(&seconds) {
        true => Ok(Duration::from_secs_f64(seconds)),
        false => Err(format!(
            "expected a number of seconds from 0.001 to {LONGEST_BUDGET_SECONDS}"
        )),
    }
}

fn parse_jobs(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse()
        .map_err(|_| "expected a whole number, 1 or more")
}
