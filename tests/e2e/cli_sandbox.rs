//! Code under check stays in its scratch folder, whether it runs as a splice or as a function.

use std::fs;
use std::io::ErrorKind;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;

use crate::support::project::Project;
use crate::support::run::Running;

const SECRET: &str = "a secret";

/// Connects to the loopback port given, and says "connected".
const CONNECT: &str = r#"
foreign import ccall "socket" socket :: CInt -> CInt -> CInt -> IO CInt
foreign import ccall "connect" connect :: CInt -> Ptr Word8 -> CInt -> IO CInt
reach :: Int -> IO String
reach port = do
  fd <- throwErrnoIfMinus1 "socket" (socket 2 1 0)
  let address = [2, 0, fromIntegral (port `div` 256), fromIntegral port, 127, 0, 0, 1] ++ replicate 8 0
  _ <- throwErrnoIfMinus1 "connect" (withArray address (\p -> connect fd p 16))
  pure "connected"
"#;

/// Writes the two ways of running an `IO String`, each against a version that runs nothing.
fn write_modules(project: &Project, action: &str) {
    project.write(
        "Probe.hs",
        format!(
            "module Probe where\nimport Control.Exception\nimport Foreign\nimport Foreign.C\n\
             import System.Environment\nimport System.Posix\n{CONNECT}\n\
             attempt :: IO String\n\
             attempt = ({action}) `catch` \\e -> const (pure \"refused\") (e :: IOException)\n"
        ),
    );
    let module = |run: &str, splice: &str| {
        format!(
            "{{-# LANGUAGE TemplateHaskell #-}}\nmodule M where\nimport Language.Haskell.TH\n\
             import Probe\nimport System.IO.Unsafe\nrun, splice :: String\nrun = {run}\nsplice = {splice}\n"
        )
    };
    project.write("Old.hs", module("\"\"", "\"\""));
    project.write(
        "New.hs",
        module("unsafePerformIO attempt", "$(runIO attempt >>= stringE)"),
    );
}

#[track_caller]
fn assert_gives(project: &Project, action: &str, expected: &str) {
    write_modules(project, action);
    let mut command = project.samewise(&["diff", "Old.hs", "New.hs", "--json"]);
    let output = Running::start(command.env("API_TOKEN", SECRET))
        .finish()
        .exits(1);
    let outcomes = output
        .json()
        .into_iter()
        .map(|result| result["counterexample"]["new"].clone());
    assert_eq!(
        outcomes.collect::<Vec<_>>(),
        [format!("{expected:?}"), format!("{expected:?}")]
    );
    project.assert_no_scratch_left();
}

/// A path as a Haskell string.
fn quoted(path: &std::path::Path) -> String {
    format!("\"{}\"", path.display())
}

#[test]
fn it_can_use_its_scratch_folder() {
    let action = r#"writeFile "note" "kept" >> readFile "note" >>= evaluate"#;
    assert_gives(&Project::plain(), action, "kept");
}

#[test]
fn it_cannot_write_anywhere_else() {
    let project = Project::plain();
    for path in [project.outside("written"), project.path("written")] {
        assert_gives(
            &project,
            &format!(r#"writeFile {} "x" >> pure "wrote""#, quoted(&path)),
            "refused",
        );
        assert!(!path.exists());
    }
}

#[test]
fn it_cannot_read_or_alter_a_file_outside_the_project() {
    let project = Project::plain();
    let path = project.outside("private");
    fs::write(&path, SECRET).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o644)).unwrap();
    assert_gives(&project, &format!("readFile {}", quoted(&path)), "refused");
    for alter in ["removeLink", "flip setFileMode 0", "flip setFileSize 0"] {
        assert_gives(
            &project,
            &format!(r#"{alter} {} >> pure "altered""#, quoted(&path)),
            "refused",
        );
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), SECRET);
    assert_eq!(
        fs::metadata(&path).unwrap().permissions().mode() & 0o777,
        0o644
    );
}

#[test]
fn it_cannot_reach_a_loopback_listener() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let project = Project::plain();
    assert_gives(
        &project,
        &format!("reach {}", listener.local_addr().unwrap().port()),
        "refused",
    );
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);

    // The same code does connect when nothing confines it.
    let mut ghc = std::process::Command::new("timeout");
    ghc.args("60 ghc +RTS -M1g -RTS -v0 -ignore-dot-ghci -e attempt".split(' '))
        .arg(project.path("Probe.hs"));
    assert_eq!(
        Running::start(&mut ghc).finish().exits(0).stdout,
        "\"connected\"\n"
    );
    listener.accept().unwrap();
}

#[test]
fn it_inherits_no_secret_and_no_input() {
    let project = Project::plain();
    assert_gives(
        &project,
        r#"System.Environment.getEnv "API_TOKEN""#,
        "refused",
    );
    assert_gives(&project, "getLine", "refused");
}

#[test]
fn what_it_prints_reaches_nobody() {
    assert_gives(
        &Project::plain(),
        r#"putStrLn "{}" >> pure "printed""#,
        "printed",
    );
}

#[test]
fn a_heap_that_blows_up_costs_one_function() {
    let project = Project::plain();
    let module = |hoard: &str, next: &str| {
        format!("module M where\nhoard, next :: Int -> Int\nhoard n = {hoard}\nnext n = {next}\n")
    };
    project.write("Old.hs", module("n", "n + 1"));
    project.write(
        "New.hs",
        module("let xs = [n ..] in sum xs + length xs", "n + 2"),
    );
    let output = project
        .run(&["diff", "Old.hs", "New.hs", "--json"])
        .exits(1);
    assert_eq!(
        output.verdicts(),
        ["New.hs hoard hangs", "New.hs next differs"]
    );
    project.assert_no_scratch_left();
}
