//! The real binary, with the real git and the real GHC. No test asserts how long anything takes.

#[path = "../support/mod.rs"]
mod support;

mod cli_accept;
mod cli_batch;
mod cli_check;
mod cli_corpus;
mod cli_diff;
mod cli_excerpts;
mod cli_export;
mod cli_formats;
mod cli_harvest;
mod cli_import;
mod cli_liquid;
mod cli_modules;
mod cli_process;
mod cli_project;
mod cli_proof;
mod cli_sandbox;
mod cli_settings;
mod cli_supplied;
mod cli_versions;
mod lsp_accept;
mod lsp_actions;
mod lsp_baseline;
mod lsp_commands;
mod lsp_diagnostics;
mod lsp_harvest;
mod lsp_inline;
mod lsp_liquid;
mod lsp_process;
mod lsp_project;
mod lsp_regression_tests;
mod lsp_session;
mod readme;

/// Bodies for [`double`].
mod body {
    pub const ORIGINAL: &str = "x * 2";
    pub const SAME: &str = "x + x";
    /// The same as well, but the prover knows nothing of `read`.
    pub const UNPROVABLE: &str = "read (show x) * 2";
    /// `double 0` was 0, and becomes 1.
    pub const SLIP: &str = "x * 2 + 1";
    pub const OTHER_SLIP: &str = "x * 2 + 7";
    pub const BROKEN: &str = "oops";
    /// It never allocates, so only killing it stops it.
    pub const ENDLESS: &str = "length (cycle [x])";
}

/// For checks that find nothing, and so might search for their whole budget.
const BRIEF: &str = "--budget=0.5";

/// Imports [`double`]'s module.
const APP: &str = "module App where\n\nimport Maths\n\nquadruple :: Int -> Int\nquadruple x = double (double x)\n";

/// To append to [`double`]'s module.
const CALLER: &str = "\nsextuple :: Int -> Int\nsextuple x = 3 * double x\n";

/// The module `Maths`, whose function is declared on line 3 and defined on line 4.
fn double(body: &str) -> String {
    format!("module Maths where\n\ndouble :: Int -> Int\ndouble x = {body}\n")
}

/// A repository with the original [`double`] committed as `Maths.hs`.
fn maths() -> support::project::Project {
    support::project::Project::committed(&[("Maths.hs", &double(body::ORIGINAL))])
}

/// [`maths`] on a branch `topic` with one slip, while `main` has gone on to the other.
fn diverged() -> support::project::Project {
    let project = maths();
    project.git(&["branch", "topic"]);
    project.write("Maths.hs", double(body::OTHER_SLIP));
    project.commit();
    project.git(&["switch", "topic"]);
    project.write("Maths.hs", double(body::SLIP));
    project.commit();
    project
}

/// Hides the figures that vary from run to run, until it is dropped.
fn steady() -> impl Drop {
    let mut settings = insta::Settings::clone_current();
    settings.add_filter(r"\([\d.]+s\)", "(TIME)");
    settings.add_filter(r"after [\d.]+s", "after TIME");
    settings.add_filter(r#""ms":( ?)\d+"#, r#""ms":${1}0"#);
    settings.bind_to_scope()
}
