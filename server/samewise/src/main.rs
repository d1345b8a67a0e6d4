//! The command line and the language server. Both only translate: `samewise-check` decides.

mod args;
mod commands;
mod harvest;
mod interrupt;
mod json_lines;
mod lsp;
mod output;
mod pool;
mod project;
mod tally;

use std::process::ExitCode;

use clap::Parser;
use tracing::level_filters::LevelFilter;

use crate::args::{Args, Command};
use crate::tally::Status;

/// What a shell reports for a program that SIGPIPE ended. Zero would claim that all is well.
const CLOSED_PIPE: u8 = 141;

fn main() -> ExitCode {
    let args = Args::parse();
    start_logging();
    let result = std::panic::catch_unwind(|| run(&args));
    interrupt::die_if_interrupted();
    match result {
        Ok(Ok(code)) => code,
        Ok(Err(error)) if error.is::<output::ClosedPipe>() => ExitCode::from(CLOSED_PIPE),
        Ok(Err(error)) => {
            output::tell(&format!("{error:#}"));
            Status::CouldNotRun.into()
        }
        // The panic has printed its own message.
        Err(_) => Status::CouldNotRun.into(),
    }
}

fn run(Args { command, options }: &Args) -> anyhow::Result<ExitCode> {
    options.refuse_output_unfit_for(command)?;
    // The server shows the warning in the editor, where it will be seen.
    if !matches!(command, Command::Lsp { .. })
        && let Some(warning) = samewise_check::sandbox_warning()
    {
        output::tell(&format!("warning: {warning}"));
    }
    let status = match command {
        Command::Check {
            paths,
            base,
            staged,
        } => commands::check::run(paths, &base.revision, *staged, options),
        Command::Diff { old, new, function } => {
            commands::diff::run(old, new, function.as_deref(), options)
        }
        Command::Batch { file } => commands::batch::run(file, options),
        Command::Accept { names, base } => commands::accept::run(names, &base.revision, options),
        Command::Harvest { history } => commands::harvest::run(history.as_deref(), options),
        Command::Corpus { command } => commands::corpus::run(command, options),
        Command::Doctor => commands::doctor::run(options),
        Command::Lsp { .. } => return lsp::run(options.budget),
    };
    status.map(ExitCode::from)
}

fn start_logging() {
    let setting = std::env::var("SAMEWISE_LOG").unwrap_or_default();
    let level = match setting.parse() {
        _ if setting.is_empty() => LevelFilter::WARN,
        Ok(level) => level,
        Err(_) => {
            output::tell("warning: SAMEWISE_LOG must be off, error, warn, info, debug or trace");
            LevelFilter::WARN
        }
    };
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_max_level(level)
        .log_internal_errors(false)
        .init();
}
