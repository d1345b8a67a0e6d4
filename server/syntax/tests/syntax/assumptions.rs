use samewise_syntax::Module;

fn conditions(text: &str) -> Vec<String> {
    let assumptions = Module::parse(text)
        .definition("f", &[])
        .unwrap()
        .assumptions;
    assumptions
        .into_iter()
        .map(|assumption| assumption.condition)
        .collect()
}

#[track_caller]
fn check(condition: &str, equations: &str, arity: usize, predicate: &str) {
    let module = Module::parse(&format!("-- samewise: assume {condition}\n{equations}"));
    let assumptions = module.definition("f", &[]).unwrap().assumptions;
    let found: Vec<_> = assumptions
        .iter()
        .map(|own| (own.arity, own.predicate.as_str()))
        .collect();
    assert_eq!(found, [(arity, predicate)]);
}

#[test]
fn comments_above_any_part_of_a_definition_count() {
    let text = "-- | samewise: assume a
-- More words.
--samewise :  assume(b)
f :: T
-- samewise: assume c /= \"--\" -- why
f 0 = 1
-- samewise: assume d
f n = 2
";
    assert_eq!(conditions(text), ["a", "(b)", "c /= \"--\"", "d"]);
}

#[test]
fn other_comments_do_not() {
    let text = "-- samewise: assume a
g = 1 -- samewise: assume b
{-
-- samewise: assume c
-}
-- samewise: assumed
-- samewise: assume
f = h
  where
    -- samewise: assume d
    h = 1
-- samewise: assume e
";
    assert_eq!(conditions(text), [""; 0]);
}

#[test]
fn methods_have_assumptions() {
    let module = Module::parse("instance C T where\n  -- samewise: assume n > 0\n  m n = n");
    assert_eq!(
        module.method(1, "m", &[]).unwrap().assumptions[0].predicate,
        r"\n -> (n > 0)"
    );
}

#[test]
fn names_come_from_whichever_equation_binds_them() {
    check("n >= 0", "f 0 _ = 1\nf n k = 2", 2, r"\n _ -> (n >= 0)");
    check("m < n", "f m 0 = 1\nf 0 n = 2", 2, r"\m n -> (m < n)");
    check("m < n", "f m | m = 1\nf n = 2", 1, r"\m@n -> (m < n)");
    check("a < b", "f 0 a = 1\nf a b = 2", 2, r"\a b -> (a < b)");
    check("ready", "f = 1", 0, "ready");
}

#[test]
fn names_show_through_wrappers() {
    check(
        "p a b c d",
        "f !a b@(_:_) ~(c) (d :: Int) = 1",
        4,
        r"\a b c d -> (p a b c d)",
    );
    check("a < n", r"f a = \_ -> (\n -> 1)", 3, r"\a _ n -> (a < n)");
    check("b < c", "(a `f` b) c = 1", 3, r"\_ b c -> (b < c)");
}

#[test]
fn inner_names_match_on_their_equations() {
    check(
        "x > 0",
        "f [] = 0\nf [x] = 1\nf (x -- head\n   :xs) = 2",
        1,
        r"\samewise'1 -> case (samewise'1) of { ([x]) -> (x > 0); ((x :xs)) -> (x > 0); _ -> Prelude.True }",
    );
    check(
        "a < n",
        "f (a, b) 0 = 0\nf _ n = 1",
        2,
        r"\samewise'1 samewise'2@n -> case (samewise'1, samewise'2) of { ((a, b), 0) -> (a < n); _ -> Prelude.True }",
    );
}

#[test]
fn wildcards_bind_their_fields() {
    let matching =
        r"\samewise'1 -> case (samewise'1) of { (Order{..}) -> (total > 0); _ -> Prelude.True }";
    let declared = "f Order{..} = 1\nf o = 2\ndata O = Order {total :: Int} | None";
    check("total > 0", "f Order{..} = 1", 1, matching);
    check("total > 0", declared, 1, matching);
    check("valid o", declared, 1, r"\o -> (valid o)");
}
