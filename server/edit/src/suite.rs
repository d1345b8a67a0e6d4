//! A counterexample as a test in an hspec or tasty suite.

use samewise_syntax::{Kind, Token, code_tokens};

use crate::imports::{self, module_in, spelt, words_of};
use crate::{Edit, Example, Function, Source};

const WIDER_DEFAULTS: &str = "{-# LANGUAGE ExtendedDefaultRules #-}";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Framework {
    Hspec,
    Tasty,
}

impl Framework {
    /// The module that a suite imports.
    pub fn module(self) -> &'static str {
        match self {
            Self::Hspec => "Test.Hspec",
            Self::Tasty => "Test.Tasty",
        }
    }

    /// The suite for a module, as hspec-discover and tasty-discover name it.
    pub fn suite_for(self, module: &str) -> String {
        match self {
            Self::Hspec => format!("{module}Spec"),
            Self::Tasty => format!("{module}Test"),
        }
    }

    /// The text of a module that [`Framework::suite_for`] names, with this one test.
    pub fn new_suite(self, function: &Function, example: Example) -> String {
        let module = function.new.module_name();
        let (name, test) = (self.suite_for(&module), self.test(example));
        let body = match self {
            Self::Hspec => format!("spec :: Spec\nspec = do\n  {test}"),
            Self::Tasty => format!(
                "test_regressions :: TestTree\ntest_regressions = testGroup {module:?}\n  [ {test}\n  ]"
            ),
        };
        let pragma = if example.is_polymorphic {
            format!("{WIDER_DEFAULTS}\n")
        } else {
            String::new()
        };
        let imports = self.imports(function, example).join("\n");
        format!("{pragma}module {name} where\n\n{imports}\n\n{body}\n")
    }

    /// Makes it the first test of a suite. `None` if that has no list of tests that can be found.
    pub fn add_to(
        self,
        suite: &Source,
        function: &Function,
        example: Example,
    ) -> Option<Vec<Edit>> {
        let test = match self {
            Self::Hspec => in_spec(suite, &self.test(example)),
            Self::Tasty => in_group(suite, &self.test(example)),
        }?;
        let present = Vec::from_iter(suite.module.imports().map(|it| words_of(suite.code(&it))));
        let is_present = |import: &String| {
            let words = words_of(import);
            let whole = ["import", module_in(&words).unwrap_or_default()];
            present
                .iter()
                .any(|it| spelt(it) == *import || (*it == whole && !words.contains(&"qualified")))
        };
        let mut missing = self.imports(function, example);
        missing.retain(|it| !is_present(it));
        let mut edits = vec![];
        if example.is_polymorphic && !suite.module.text().contains("ExtendedDefaultRules") {
            edits.push(suite.insert_above(1, "", WIDER_DEFAULTS));
        }
        if !missing.is_empty() {
            let last = suite.module.imports().last()?;
            edits.push(suite.insert_below(
                last.end,
                suite.margin(last.start)?,
                &missing.join("\n"),
            ));
        }
        edits.push(test);
        Some(edits)
    }

    fn imports(self, function: &Function, example: Example) -> Vec<String> {
        let own: &[&str] = match (self, example.shown) {
            (Self::Hspec, Some(_)) => &["Test.Hspec"],
            (Self::Hspec, None) => &["Control.Exception (evaluate)", "Test.Hspec"],
            (Self::Tasty, Some(_)) => &["Test.Tasty", "Test.Tasty.HUnit"],
            (Self::Tasty, None) => &[
                "Control.Exception (SomeException, evaluate, try)",
                "Test.Tasty",
                "Test.Tasty.HUnit",
            ],
        };
        let mut all = imports::for_call(function, example.call);
        all.extend(own.iter().map(|it| format!("import {it}")));
        all.sort_by_key(|it| it.replace("qualified ", ""));
        all
    }

    fn test(self, Example { call, shown, .. }: Example) -> String {
        let title = literal(call);
        let forced = format!("evaluate (length (show ({call})))");
        let compared = shown.map(|shown| match is_plain(shown) && is_application(call) {
            true if shown.starts_with('-') => (call.to_owned(), format!("({shown})")),
            true => (call.to_owned(), shown.to_owned()),
            false => (format!("show ({call})"), literal(shown)),
        });
        match (self, compared) {
            (Self::Hspec, Some((actual, expected))) => {
                format!("it {title} $ {actual} `shouldBe` {expected}")
            }
            (Self::Hspec, None) => format!("it {title} $ {forced} `shouldThrow` anyException"),
            (Self::Tasty, Some((actual, expected))) => {
                format!("testCase {title} $ {actual} @?= {expected}")
            }
            (Self::Tasty, None) => format!(
                "testCase {title} $ try ({forced}) >>= either (\\e -> const (pure ()) (e :: SomeException)) (const (assertFailure \"no exception\"))"
            ),
        }
    }
}

/// Whether it is made of Prelude's values alone, and so has `Eq` and reads back as it was shown.
fn is_plain(shown: &str) -> bool {
    code_tokens(shown).iter().all(|it| match it.kind {
        Kind::Literal | Kind::Punctuation => true,
        _ => ["-", "True", "False"].contains(&it.text(shown)),
    }) && !shown.contains("-0.0")
        && !shown.contains("[]")
        && !shown.contains('\n')
}

fn is_application(call: &str) -> bool {
    let is_operand = |it: &&str| code_tokens(it)[0].kind != Kind::Operator && *it != "case";
    crate::brackets::parts_of(call).iter().all(is_operand)
}

fn literal(text: &str) -> String {
    let escaped = text.chars().map(|it| match it {
        '"' | '\\' => format!("\\{it}"),
        _ if it.is_control() => format!("\\{}\\&", u32::from(it)),
        _ => it.into(),
    });
    format!("\"{}\"", String::from_iter(escaped))
}

/// Before the first statement of the outermost `do`, if that is a `Spec` and not one test's body.
fn in_spec(suite: &Source, test: &str) -> Option<Edit> {
    ["spec", "main"].into_iter().find_map(|name| {
        let range = suite.module.written(name)?.equations;
        let code = suite.code(&range);
        let tokens = code_tokens(code);
        let opening = tokens.iter().position(|it| it.text(code) == "do")?;
        let leading = Vec::from_iter(
            tokens[..opening]
                .iter()
                .filter(|it| it.kind == Kind::Variable)
                .map(|it| it.text(code)),
        );
        let is_spec = leading
            .iter()
            .all(|it| [name, "hspec", "describe", "context", "parallel"].contains(it))
            && (name == "spec" || leading.contains(&"hspec"));
        let first = range.start + tokens.get(opening + 1).filter(|_| is_spec)?.start;
        let line = suite.module.position(first).0 - suite.comments_above(first).count();
        Some(suite.insert_above(line, suite.margin(first)?, test))
    })
}

/// At the head of the first `testGroup`'s list.
fn in_group(suite: &Source, test: &str) -> Option<Edit> {
    let code = suite.module.text();
    let tokens = code_tokens(code);
    let is_group = |it: &&[Token]| {
        it[0].text(code) == "testGroup" && it[1].kind == Kind::Literal && it[2].text(code) == "["
    };
    let [_, _, bracket, first] = tokens.windows(4).find(is_group)? else {
        unreachable!("each window has four")
    };
    let text = match first.text(code) {
        "]" => test.to_owned(),
        _ if first.starts_line => format!("\n{}{test},", suite.margin(first.start)?),
        // The comma takes the bracket's column, so what was first stays where it was.
        _ => format!(
            " {test}\n{},",
            suite
                .margin(bracket.start)
                .map_or(" ".repeat(bracket.column), str::to_owned)
        ),
    };
    Some(suite.replace(&(bracket.end..bracket.end), &text))
}
