//! The README shows what the bundled example really prints.

use std::path::Path;

use crate::support::project::Project;
use crate::support::run::Running;

#[test]
fn the_example_prints_what_the_readme_says() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let project = Project::plain();
    let mut command = project.samewise(&[
        "diff",
        "examples/before/Orders.hs",
        "examples/after/Orders.hs",
    ]);
    let printed = Running::start(command.current_dir(&root))
        .finish()
        .exits(1)
        .stdout;
    let readme = std::fs::read_to_string(root.join("README.md")).unwrap();
    let shown = readme
        .split_once("```text\n")
        .unwrap()
        .1
        .split_once("```")
        .unwrap()
        .0;
    // The time varies with the machine.
    let steady = |text: &str| -> Vec<String> {
        let varies = |line: &&str| line.ends_with("s)");
        text.lines()
            .filter(|line| !varies(line))
            .map(str::to_owned)
            .collect()
    };
    assert_eq!(steady(shown), steady(&printed));
}
