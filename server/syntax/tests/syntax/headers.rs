use std::path::Path;

use samewise_syntax::{clean, header};

#[track_caller]
fn check(text: &str, name: Option<&str>, imports: &[&str]) {
    let header = header(text);
    assert_eq!(header.name.as_deref(), name);
    assert_eq!(
        Vec::from_iter(header.imports.iter().map(|it| &it.module)),
        imports
    );
}

#[test]
fn cleaning_removes_what_is_not_haskell() {
    let text = "\u{feff}#!/usr/bin/env runghc\r\nf = 1\r\n> g\r\n";
    assert_eq!(clean(Path::new("A.hs"), text), "\nf = 1\n> g\n");
}

#[test]
fn literate_code_stays_where_it_is() {
    let path = Path::new("A.lhs");
    assert_eq!(
        clean(path, "Prose.\n\n> f = 1\n#if X\n>   + 2\n#endif"),
        "\n\n  f = 1\n#if X\n    + 2\n#endif"
    );
    assert_eq!(
        clean(path, "a\n\\begin{code}\nf = 1\n> 2\n\\end{code}\nb\n"),
        "\n\nf = 1\n> 2\n\n\n"
    );
}

#[test]
fn names() {
    check("f = 1", None, &[]);
    check(
        "-- module A\n{- module B -}\nmodule\n  C.D (module E) where",
        Some("C.D"),
        &[],
    );
    check("  module A where\n  import B\n  f = (", Some("A"), &["B"]);
}

#[test]
fn every_form_of_import() {
    let text = r#"import safe qualified "base" A.B as C
import {-# SOURCE #-} D (E (..))
import
  F qualified
-- import G
import D; import H
foreign import ccall "sin" sine :: Double
"#;
    check(text, None, &["A.B", "D", "F", "D", "H"]);
    let imports = header(text).imports;
    assert_eq!(imports[0].package, Some(("base".into(), 22..28)));
    assert_eq!(
        Vec::from_iter(imports.iter().map(|it| it.is_boot)),
        [false, true, false, false, false]
    );
}

#[test]
fn imports_in_every_cpp_branch() {
    check(
        "#if X\nimport A\nf = 1\n#else\nimport B\n#endif\n",
        None,
        &["A", "B"],
    );
}

#[test]
fn an_unfinished_import_hides_no_other() {
    check(
        "module M (f, where\nimport A (x,\nimport\nimport B",
        Some("M"),
        &["A", "B"],
    );
}
