//! A counterexample as a test in an hspec or tasty suite.

use samewise_syntax::{Kind, Token, code_tokens};

use crate::brackets::parts_of;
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
        let (name, test) = (self.suite_for(&module), self.test(function, example));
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
            Self::Hspec => in_spec(suite, &self.test(function, example)),
            Self::Tasty => in_group(suite, &self.test(function, example)),
        }?;
        let present = Vec::from_iter(suite.imports());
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
            // Any other may be in a branch that CPP drops.
            let last = suite
                .module
                .imports()
                .find(|it| module_in(&words_of(suite.code(it))) == Some(self.module()))?;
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
        let mut all = imports::for_call(function, &imports::unambiguous(function, example.call));
        all.extend(own.iter().map(|it| format!("import {it}")));
        all.sort_by_key(|it| it.replace("qualified ", ""));
        all
    }

    fn test(
        self,
        function: &Function,
        Example {
            call,
            shown,
            is_plain,
            ..
        }: Example,
    ) -> String {
        let (title, call) = (literal(call), &imports::unambiguous(function, call));
        let forced = format!("evaluate (length (show ({call})))");
        let compared = shown.map(|shown| match is_plain && is_application(call) {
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

/// A test is named by its call.
pub fn has_test(suite: &str, example: Example) -> bool {
    suite.contains(&format!("{} $", literal(example.call)))
}

fn is_application(call: &str) -> bool {
    let is_operand = |it: &&str| code_tokens(it)[0].kind != Kind::Operator && *it != "case";
    parts_of(call).iter().all(is_operand)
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
        let written = suite.module.written(name)?;
        let range = written.equations;
        // The tests of a `SpecWith` take an argument.
        if written
            .declared_type
            .is_some_and(|it| suite.code(&it).contains("SpecWith"))
        {
            return None;
        }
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
        suite.insert_before(first, test)
    })
}

/// At the head of the first `testGroup` that has a plain list, or else a name for one.
fn in_group(suite: &Source, test: &str) -> Option<Edit> {
    let code = suite.module.text();
    let tokens = code_tokens(code);
    let is_group = |it: &&[Token]| it[0].text(code) == "testGroup" && it[1].kind == Kind::Literal;
    let mut arguments = tokens.windows(3).filter(is_group).map(|it| it[2]);
    let listed = arguments.clone().find_map(|it| in_list(suite, it, test));
    listed.or_else(|| {
        let name = arguments.find(|it| it.kind == Kind::Variable)?;
        Some(suite.replace(
            &(name.start..name.end),
            &format!("(({test}) : {})", name.text(code)),
        ))
    })
}

/// `None` if the token opens no list, or a comprehension.
fn in_list(suite: &Source, bracket: Token, test: &str) -> Option<Edit> {
    let list = parts_of(&suite.module.text()[bracket.start..])
        .into_iter()
        .next()?;
    let inside = list
        .strip_prefix('[')?
        .strip_suffix(']')
        .filter(|it| !parts_of(it).contains(&"|"))?;
    let text = match code_tokens(inside).first() {
        None => test.to_owned(),
        Some(first) if inside[..first.start].contains('\n') => {
            format!("\n{}{test},", suite.margin(bracket.end + first.start)?)
        }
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
