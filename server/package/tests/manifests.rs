//! The expected flags are those that cabal 3.4 passed, and the fields those that hpack 0.34 wrote.

use std::collections::BTreeMap;
use std::path::PathBuf;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use samewise_package::{Component, Kind, Manifest, Platform, is_generated_by_hpack};

fn settle(manifest: &Manifest, flags: &[(&str, bool)]) -> Vec<Component> {
    let platform = Platform {
        ghc: vec![9, 0, 2],
        os: "linux".into(),
        arch: "x86_64".into(),
    };
    let flags = BTreeMap::from_iter(flags.iter().map(|(name, on)| (name.to_string(), *on)));
    manifest.components(&platform, &flags)
}

fn package(version: &str, body: &str) -> String {
    format!("cabal-version: {version}\nname: p\nversion: 1\n{body}")
}

fn components(body: &str) -> Vec<Component> {
    settle(&Manifest::cabal(&package("3.0", body)).unwrap(), &[])
}

fn dependencies(component: &Component) -> Vec<String> {
    let show = |it: &samewise_package::Dependency| {
        let library = it.library.iter().map(|it| format!(":{it}"));
        let only = it
            .only
            .iter()
            .flatten()
            .map(|(from, to)| format!(" {from}>{to}"));
        let hidden = it.hidden.iter().map(|it| format!(" -{it}"));
        it.package.clone() + &String::from_iter(library.chain(only).chain(hidden))
    };
    component.dependencies.iter().map(show).collect()
}

#[test]
fn flags_come_in_cabals_order() {
    let found = components(
        r#"
common x
  default-extensions: LambdaCase
  ghc-options: -Wall
  default-language: Haskell2010
  if true
    default-extensions: TupleSections
library
  if true
    default-extensions: MagicHash
  import: x
library b
  import: x
  if true
    default-extensions: NoLambdaCase, LambdaCase
  default-extensions: NoMagicHash MagicHash NoMagicHash
  other-extensions: CPP
  extensions: GADTs
  cpp-options: "-DB=a \"b\"" -DC=1,2
  ghc-options: -O2
"#,
    );
    assert_eq!(found[0].ghc_flags, ["-XHaskell98", "-XMagicHash"]);
    assert_eq!(
        found[1].ghc_flags.join("|"),
        "-optP-DB=a \"b\"|-optP-DC=1,2|-XHaskell2010|-XGADTs|-XLambdaCase|-XNoMagicHash|\
         -XMagicHash|-XTupleSections|-XNoLambdaCase|-Wall|-O2"
    );
}

#[test]
fn a_repeated_extension_is_dropped_only_by_a_merge() {
    let flags = |condition| {
        components(&format!(
            "library\n extensions: CPP NoCPP CPP\n if {condition}\n  buildable: True"
        ))
        .remove(0)
        .ghc_flags
    };
    assert_eq!(flags(false), ["-XHaskell98", "-XCPP", "-XNoCPP", "-XCPP"]);
    assert_eq!(flags(true), ["-XHaskell98", "-XCPP", "-XNoCPP"]);
}

#[test]
fn conditions_are_settled() {
    let holds = |condition: &&str| {
        let body = format!(
            "flag On\nflag off\n  default: false\nlibrary\n  if {condition}\n    buildable: False"
        );
        !components(&body)[0].buildable
    };
    let true_ones = [
        "flag(on) && !flag(OFF)",
        "true || true && false",
        "os(Linux) -- why",
        "arch(x86_64)",
        "impl(ghc)",
        "impl(GHC>=9&&<9.2)",
        "impl(ghc == 9.0.*)",
        "impl(ghc ^>= 9)",
        "impl(ghc > 9.0)",
        "!impl(ghcjs >= 0)",
        "impl(ghc (< 8 || >= 9) && -any)",
    ];
    let false_ones = [
        "impl(ghc == 9.0)",
        "impl(ghc <= 9.0)",
        "impl(ghc ^>= 8.10)",
        "os(darwin)",
        "arch(amd64)",
        "!(true || false)",
    ];
    assert_eq!(
        Vec::from_iter(true_ones.into_iter().filter(holds)),
        true_ones
    );
    assert_eq!(false_ones.into_iter().find(holds), None);
}

#[test]
fn the_first_branch_that_holds_is_taken() {
    let body = "flag a\nflag b\nlibrary\n if flag(a)\n  hs-source-dirs: a\n elif flag(b)\n  hs-source-dir: ./b/\n else\n  ghc-options: -w";
    let manifest = Manifest::cabal(&package("2.2", body)).unwrap();
    let folders = |flags| settle(&manifest, flags).remove(0).source_folders;
    assert_eq!(folders(&[]), [PathBuf::from("a")]);
    assert_eq!(folders(&[("A", false)]), [PathBuf::from("b")]);
    assert_eq!(folders(&[("a", false), ("b", false)]), [PathBuf::from(".")]);
}

#[test]
fn libraries_and_mixins_are_resolved() {
    let body = "
library inner
library
  build-depends:
    , base ^>= { 4.15, 4.16 }, inner, q:{q, a} >= 1, relude
    , base < 5
  mixins: base hiding (Prelude, Data.List), relude (Relude as Prelude, Relude.Extra), relude
  reexported-modules: base:Data.Maybe as M, Data.Char
";
    let library = components(body).remove(1);
    assert_eq!(
        dependencies(&library),
        [
            "base -Prelude -Data.List",
            "p:inner",
            "q",
            "q:a",
            "relude Relude>Prelude Relude.Extra>Relude.Extra",
            "relude"
        ]
    );
    let reexports = library
        .reexports
        .iter()
        .map(|it| (it.package.as_deref(), &*it.original, &*it.name));
    assert_eq!(
        Vec::from_iter(reexports),
        [
            (Some("base"), "Data.Maybe", "M"),
            (None, "Data.Char", "Data.Char")
        ]
    );
    let newer = Manifest::cabal(&package("3.4", body)).unwrap();
    assert_eq!(dependencies(&settle(&newer, &[])[1])[1], "inner");
}

#[test]
fn errors_name_their_line() {
    let error = |body| {
        Manifest::cabal(&package("3.0", body))
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        error("library\n  import: x"),
        "line 5: there is no common stanza `x` above"
    );
    assert_eq!(
        error("library\n  if flag(x)"),
        "line 5: the flag `x` is not declared"
    );
    assert_eq!(
        error("library\n  build-depends: base text"),
        "line 5: `base text` makes no sense in build-depends"
    );
    assert_eq!(error("library {\n"), "line 5: expected `}`");
    assert_eq!(
        error("<<<<<<< HEAD"),
        "line 4: expected a field or a section"
    );
    assert_eq!(
        Manifest::hpack("name: p\nlibrary: [\n}", "p")
            .unwrap_err()
            .line,
        Some(2)
    );
}

#[test]
fn runaway_nesting_is_an_error() {
    let doubling = (1..60).map(|n| format!("common c{n}\n import: c{0}, c{0}\n", n - 1));
    for body in [
        format!(
            "common c0\n ghc-options: -w\n{}",
            String::from_iter(doubling)
        ),
        format!("library {}", "{ if true ".repeat(100_000)),
        format!("library\n if {}", "!(".repeat(100_000)),
    ] {
        assert!(Manifest::cabal(&package("3.0", &body)).is_err());
    }
}

#[test]
fn hpack_gives_what_its_cabal_file_would() {
    let yaml = r#"
version: 1.10
_shared: &shared {source-dirs: my app, language: GHC2021}
flags: {dev: {default: yes, manual: true}}
ghc-options: -Wall
dependencies: [base >= 4, "q:{a,b} >= 1", {name: z, mixin: hiding (X)}]
when: {condition: flag(dev), default-extensions: CPP}
library:
  exposed-modules: A
  other-modules: []
  ghc-options: [-O2 -w, '"-with-rtsopts=-N -A1"']
  dependencies: {base: {mixin: [hiding (Prelude)]}, text: 1.0}
  when:
  - condition: os(windows)
    then: {buildable: false}
    else: {cpp-options: -DX}
executable: {<<: *shared, main: Foo.Bar.baz}
tests:
  t: {main: Spec.hs, verbatim: {default-language: null}}
"#;
    let cabal = r#"
common top
  ghc-options: -Wall
  build-depends: base, q:{a,b}
  default-language: Haskell2010
  mixins: z hiding (X)
  if true
    default-extensions: CPP
library
  import: top
  exposed-modules: A
  ghc-options: -O2 -w "-with-rtsopts=-N -A1"
  cpp-options: -DX
  build-depends: text, z
  mixins: base hiding (Prelude)
executable my-p
  import: top
  main-is: Foo/Bar.hs
  hs-source-dirs: "my app"
  other-modules: Paths_my_p
  ghc-options: -main-is Foo.Bar.baz
  build-depends: z
  default-language: GHC2021
test-suite t
  import: top
  main-is: Spec.hs
  other-modules: Paths_my_p
  build-depends: z
  default-language: Haskell98
"#;
    let manifest = Manifest::hpack(yaml, "my-p").unwrap();
    assert_eq!((manifest.name(), manifest.version()), ("my-p", "1.10"));
    assert_eq!(settle(&manifest, &[]), components(cabal));
}

#[test]
fn hpack_exposes_what_it_finds() {
    let library = settle(
        &Manifest::hpack("library: {other-modules: B}", "p").unwrap(),
        &[],
    )
    .remove(0);
    assert_eq!(
        (library.kind, library.exposed_modules),
        (Kind::Library, None)
    );
    assert_eq!(library.other_modules, ["B"]);
}

#[test]
fn hpack_settings_in_other_files_are_refused() {
    for (text, cause) in [
        ("defaults: a/b@c", "`defaults`"),
        ("library: {defaults: {local: d}}", "`defaults`"),
        ("ghc-options: !include o.yaml", "`!include`"),
    ] {
        assert!(
            Manifest::hpack(text, "p")
                .unwrap_err()
                .message
                .starts_with(cause)
        );
    }
}

#[test]
fn hpacks_notice_is_recognised() {
    assert!(is_generated_by_hpack(
        "cabal-version: 1.12\n\n-- This file has been generated from package.yaml by hpack version 0.34.7.\n"
    ));
    assert!(!is_generated_by_hpack("name: hpack\n"));
}

const LAYOUTS: [&str; 3] = [
    "library\n>Exposed-Modules: A\n>>B\n>if os(osx)\n>>ghc-options: -a\n>else\n>>ghc-options: -b\n",
    "LIBRARY -- {\n>exposed-modules :\n>>, A\n-- C\n\n>>, \"B\"\n>if os(osx) { ghc-options: -a } else { ghc-options: -b }",
    "library\n{\nexposed-modules: {\nA,\nB }\nif os(osx) {\n>ghc-options: -a\n} else {\n>ghc-options: -b\n}\n}\n",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn layout_changes_nothing(layout in 0..3usize, indent in "[ \t]{1,4}", newline in " ?\r?\n(  -- note\n)?", mark in "\u{feff}?") {
        let text = mark + &package("3.0", LAYOUTS[layout]).replace('>', &indent).replace('\n', &newline);
        let expected = components("library\n exposed-modules: A B\n ghc-options: -b");
        prop_assert_eq!(settle(&Manifest::cabal(&text).unwrap(), &[]), expected);
    }

    #[test]
    fn any_text_gives_components_or_a_located_error(
        body in r#"(\n {0,3}(if |else|library|mixins:|build-depends:|ghc-options:|when:|dependencies:)|impl\(ghc|[-{}():,"\\!é*&=>.1 a]){0,20}"#
    ) {
        let text = package("3.0", &format!("library\n {body}"));
        for result in [Manifest::cabal(&text), Manifest::hpack(&format!("library:\n {body}"), "p")] {
            match result {
                Ok(manifest) => prop_assert!(settle(&manifest, &[]).iter().all(|it| !it.source_folders.is_empty())),
                Err(error) => prop_assert!(error.line.is_none_or(|it| it <= text.lines().count() + 1)),
            }
        }
    }
}
