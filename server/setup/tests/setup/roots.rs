use samewise_setup::Setup;

use crate::machine::Machine;

#[test]
fn the_root_is_the_nearest_folder_that_covers_the_file() {
    let machine = Machine::new();
    for folder in [
        "cabal/libs/a",
        "cabal/unlisted",
        "stack/a",
        "stack/unlisted",
        "lone",
        "lone/direct",
    ] {
        machine.package(&format!("project/{folder}"), "p", "base");
    }
    machine.write("project/cabal/cabal.project", "packages:\n  libs/*/");
    machine.write("project/stack/stack.yaml", "packages: [./a/]");
    machine.write(
        "project/lone/hie.yaml",
        "cradle: {multi: [{path: direct/x, config: {cradle: {direct: {arguments: []}}}}]}",
    );
    machine.write("project/hpack/package.yaml", "library: {}");
    machine.write("project/broken/cabal.project", "}");
    machine.write("project/broken/a/package.yaml", "library: {}");
    machine.write("project/.cabal/config", "");
    machine.write("cabal.project", "packages: project");
    for (file, root) in [
        ("cabal/libs/a/src/A.hs", Some("cabal")),
        ("cabal/shared/A.hs", Some("cabal")),
        ("cabal/unlisted/A.hs", Some("cabal/unlisted")),
        ("stack/a/A.hs", Some("stack")),
        ("stack/unlisted/A.hs", Some("stack/unlisted")),
        ("lone/direct/x/A.hs", Some("lone")),
        ("lone/direct/y/A.hs", Some("lone/direct")),
        ("hpack/src/A.hs", Some("hpack")),
        ("broken/a/A.hs", Some("broken")),
        ("A.hs", None),
    ] {
        let top = machine.path("project");
        assert_eq!(
            Setup::root_of(&top.join(file), &top),
            root.map(|it| top.join(it)),
            "{file}"
        );
    }
}
