use samewise_syntax::{Definition, Module};

fn place(definition: Option<Definition>) -> Option<(usize, usize, usize)> {
    definition.map(|Definition { place, .. }| (place.line, place.start, place.end))
}

fn find(text: &str, name: &str) -> Option<(usize, usize, usize)> {
    place(Module::parse(text).definition(name, &[]))
}

#[test]
fn modules_can_cross_threads() {
    fn shareable<T: Send + Sync>() {}
    shareable::<Module>();
}

#[test]
fn the_signature_counts_when_it_comes_first() {
    assert_eq!(
        find("infixl 5 `go`\né, go :: Int\ngo = 1", "go"),
        Some((2, 4, 6))
    );
    assert_eq!(
        find("go 0 = 1\ngo _ = 2\ngo :: Int -> Int", "go"),
        Some((1, 0, 2))
    );
}

#[test]
fn operators_and_infix_definitions() {
    assert_eq!(find("(<+>) :: T\na <+> b = a", "<+>"), Some((1, 1, 4)));
    assert_eq!(find("(<+>) a b = a", "<+>"), Some((1, 1, 4)));
    assert_eq!(find("(f <+> g) x = x", "<+>"), Some((1, 3, 6)));
    assert_eq!(find("Just a `on` b = a", "on"), Some((1, 8, 10)));
    assert_eq!(find("a ! b = a", "!"), Some((1, 2, 3)));
    assert_eq!(find("a !b = a", "a"), Some((1, 0, 1)));
}

#[test]
fn pattern_bindings() {
    let text = "(a, b@(Just c), R {d, e = f}, (g -> h)) = i";
    let bound: String = ('a'..='i')
        .filter(|name| find(text, &name.to_string()).is_some())
        .collect();
    assert_eq!(bound, "abcdfh");
    assert_eq!(find("x : xs = ys", "xs"), Some((1, 4, 6)));
    assert_eq!(find("k :: Int = 1", "k"), Some((1, 0, 1)));
}

#[test]
fn only_top_level_bindings_are_definitions() {
    let text = "f = g\n  where g = 1\nh :: Int\n{-\ni = 1\n-}\ndata R = R {\nj :: Int\n}";
    for name in ["g", "h", "i", "j"] {
        assert_eq!(find(text, name), None);
    }
}

#[test]
fn default_methods() {
    let text = "class C a where\n  m, n :: a\n  n = m\ninstance C Int where\n  m = 1";
    assert_eq!(find(text, "n"), Some((2, 5, 6)));
    assert_eq!(find(text, "m"), None);
}

#[test]
fn instance_methods() {
    let module = Module::parse(
        "instance Eq A where\n  a == b = True\n\ninstance Eq B where { (/=) = f; (==) = g }\nderiving instance Eq C",
    );
    assert_eq!(place(module.method(1, "==", &[])), Some((2, 4, 6)));
    assert_eq!(place(module.method(2, "==", &[])), Some((2, 4, 6)));
    assert_eq!(place(module.method(1, "/=", &[])), None);
    assert_eq!(place(module.method(3, "==", &[])), None);
    assert_eq!(place(module.method(4, "==", &[])), Some((4, 33, 35)));
    assert_eq!(place(module.method(5, "==", &[])), None);
}

#[test]
fn unusual_layouts() {
    assert_eq!(
        find("  module M where\n  f = 1\n  g = 2", "g"),
        Some((3, 2, 3))
    );
    assert_eq!(
        find("module M where {\nf = 1;\ng = 2 }", "g"),
        Some((3, 0, 1))
    );
    assert_eq!(find(" f = [x|x<-y]; g = 2", "g"), Some((1, 15, 16)));
    assert_eq!(find("f = 1; g = 2", "g"), Some((1, 7, 8)));
    assert_eq!(
        find("#if A\nf = 1\n#else\ng = 2\n#endif", "g"),
        Some((4, 0, 1))
    );
}

#[test]
fn syntax_errors_hide_nothing() {
    let text = "module M (f\nf x = (x {\na <+> b = \"a\ng = {- 1\nh = 2";
    assert_eq!(find(text, "f"), Some((2, 0, 1)));
    assert_eq!(find(text, "<+>"), Some((3, 2, 5)));
    assert_eq!(find(text, "h"), Some((5, 0, 1)));
}
