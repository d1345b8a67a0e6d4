use samewise_syntax::{Module, Salvage};

fn set_aside(text: &str, errors: &[(usize, usize)]) -> Option<Salvage> {
    Module::parse(text).set_aside(errors)
}

#[track_caller]
fn check(text: &str, errors: &[(usize, usize)], expected: &str, broken: &[&str]) {
    let salvage = set_aside(text, errors).unwrap();
    assert_eq!(salvage.text, expected);
    assert_eq!(salvage.broken, broken);
}

#[test]
fn equations_become_one_stub() {
    check(
        "f :: T\nf 0 = 1\nf n =\n  bad\ng = 1",
        &[(4, 3)],
        "f :: T\nf = f\n\n\ng = 1",
        &["f"],
    );
    check(
        "  a <+> b = bad\n  g = bad",
        &[(1, 13), (2, 7)],
        "  (<+>) = (<+>)\n  g = g",
        &["<+>", "g"],
    );
}

#[test]
fn an_unfinished_declaration_is_reported_at_the_next() {
    check("f x = (x\n\ng = 1", &[(3, 1)], "f = f\n\ng = 1", &["f"]);
    check("f x = R {a = x\ndata T", &[(2, 1)], "f = f\ndata T", &["f"]);
    check("g = 1\nf x = x +\n", &[(3, 1)], "g = 1\nf = f\n", &["f"]);
    check(
        "f x = x\ng x\nh = 1",
        &[(2, 1)],
        "f x = x\ng = g\nh = 1",
        &["g"],
    );
}

#[test]
fn an_unclosed_string_or_comment_takes_one_function() {
    check("f = \"a\ng = 1", &[(1, 7)], "f = f\ng = 1", &["f"]);
    check("f = {- a\ng = 1", &[(1, 5)], "f = f\ng = 1", &["f"]);
}

#[test]
fn a_signature_goes_when_it_is_at_fault() {
    check("f :: Bad\nf = 1", &[(1, 6)], "\nf = f", &["f"]);
    check("f :: (Int\nf = 1", &[(2, 1)], "\nf = f", &["f"]);
    check("f :: C a => T\nf = f", &[(2, 5)], "\nf = f", &["f"]);
    check(
        "f, g :: Bad\nf = 1\ng = 2",
        &[(1, 9)],
        "\nf = f\ng = g",
        &["f", "g"],
    );
    check("f :: Int\ng = 1", &[(1, 1)], "f = f\ng = 1", &["f"]);
}

#[test]
fn methods_are_stubbed_in_place() {
    let text = "instance Eq T where\n  A == A = bad\n  _ == _ = False\n  a /= b = (a\ng = 1";
    let expected = "instance Eq T where\n  (==) = (==)\n  \n  (/=) = (/=)\ng = 1";
    check(text, &[(2, 12), (5, 1)], expected, &["/=", "=="]);
}

#[test]
fn definitions_that_lose_a_use_are_doubtful() {
    let text = "j = 1\nk = j\nn :: Int\nn = 2\nu = 3\nf = k + n + f + bad";
    assert_eq!(set_aside(text, &[(6, 17)]).unwrap().doubtful, ["j", "k"]);
}

#[test]
fn other_errors_cannot_be_set_aside() {
    let text = "module M (x) where\nimport A\ndata T = T B\ninstance C T where\n  m = 1\n(a, b) = c\nf = f";
    for error in [(1, 11), (2, 1), (3, 12), (4, 10), (6, 10), (7, 5)] {
        assert_eq!(set_aside(text, &[error]), None, "{error:?}");
    }
    assert_eq!(set_aside(text, &[]), None);
    assert_eq!(
        set_aside("f = (1\n#if A\n  + 1\n#endif\n  + 2", &[(1, 5)]),
        None
    );
}
