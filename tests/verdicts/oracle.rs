//! Plain GHC as the judge of a counterexample.

use std::process::Command;

use samewise_check::{Change, Finding, Verdict};

pub fn confirm([old, new]: &[String; 2], finding: &Finding) {
    if let Change::Checked(checked) = &finding.change
        && let Verdict::Differs(found) = &checked.verdict
    {
        let claimed =
            [&found.old, &found.new].map(|it| (!it.starts_with("error: ")).then(|| it.clone()));
        assert_ne!(claimed[0], claimed[1]);
        assert_eq!(
            [old, new].map(|module| evaluate(module, &found.call)),
            claimed,
            "{}",
            found.call
        );
    }
}

/// `None` if it fails at run time.
pub fn evaluate(module: &str, call: &str) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("M.hs"), module).unwrap();
    let mut ghc = Command::new("timeout");
    ghc.args(
        "60 ghc +RTS -M1g -RTS -v0 -w -ignore-dot-ghci -fdefer-type-errors M.hs -e".split(' '),
    );
    ghc.arg(format!("Prelude.putStr (Prelude.show ({call}))"))
        .env("LC_ALL", "C.UTF-8");
    let output = ghc.current_dir(&folder).output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(
        !stderr.contains(": error:"),
        "{call} does not compile:\n{stderr}"
    );
    assert!(
        matches!(output.status.code(), Some(0 | 1)),
        "{call} did not finish"
    );
    output
        .status
        .success()
        .then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}
