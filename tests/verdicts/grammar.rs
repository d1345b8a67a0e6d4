//! Random well-typed functions, each with an edit, from the rules in `grammar.txt`.

use std::collections::HashMap;

use fastrand::Rng;

pub const PRELUDE: &str = "module M where
import Control.Applicative
import Control.Monad
import Control.Monad.State
import Data.List
import qualified Data.Map as Map
import qualified Data.Map.Strict as StrictMap
import Data.Maybe
import qualified Data.Set as Set
import Data.Word
data Tree a = Leaf | Node (Tree a) a (Tree a) deriving (Eq, Ord, Show)
data Strict a = Strict !a
flatten :: Tree a -> [a]
flatten Leaf = []
flatten (Node l x r) = flatten l ++ x : flatten r
mirror :: Tree a -> Tree a
mirror Leaf = Leaf
mirror (Node l x r) = Node (mirror r) x (mirror l)
mapTree :: (a -> b) -> Tree a -> Tree b
mapTree _ Leaf = Leaf
mapTree g (Node l x r) = Node (mapTree g l) (g x) (mapTree g r)
";

const WHOLE: [&str; 3] = ["Int", "Integer", "Word8"];
const NUMBERS: [&str; 4] = ["Int", "Integer", "Word8", "Double"];
const TYPES: [&str; 12] = [
    "Int",
    "Int",
    "Integer",
    "Word8",
    "Double",
    "Bool",
    "[Int]",
    "[Int]",
    "[Bool]",
    "(Maybe Int)",
    "(Int, Bool)",
    "(Tree Int)",
];
/// A type variable never stands for an action or a function, so `Eq` and `Ord` hold of it.
const VARIABLES: [(&str, &[&str]); 4] = [
    ("$T", &TYPES),
    ("$U", &TYPES),
    ("$N", &NUMBERS),
    ("$W", &WHOLE),
];

/// The old text and the new.
type Pair = [String; 2];
/// Names, with their types.
type Scope = Vec<(String, String)>;

#[derive(Clone, Copy)]
struct Rule {
    ty: &'static str,
    text: &'static str,
    edited: Option<&'static str>,
}

pub struct Grammar<'a> {
    random: &'a mut Rng,
    rules: Vec<Rule>,
    last_name: usize,
}

impl<'a> Grammar<'a> {
    pub fn new(random: &'a mut Rng) -> Self {
        let lines = include_str!("grammar.txt").lines();
        let rules = lines
            .filter(|it| !it.is_empty() && !it.starts_with("--"))
            .map(|line| {
                let (ty, body) = line.split_once(" ::= ").expect(line);
                let mut texts = body.split(" ==> ");
                Rule {
                    ty,
                    text: texts.next().unwrap(),
                    edited: texts.next(),
                }
            });
        Self {
            random,
            rules: rules.collect(),
            last_name: 0,
        }
    }

    pub fn function(&mut self, name: &str) -> Pair {
        let [a, b, result] = [(); 3].map(|()| self.random.choice(TYPES).unwrap());
        let parameters = [
            ("a", a),
            ("b", b),
            ("c", result),
            ("n", "Int"),
            ("ns", "[Int]"),
        ];
        let scope = Vec::from_iter(parameters.map(|(name, ty)| (name.into(), ty.into())));
        let depth = self.random.u32(1..=3);
        let bodies = self.expression(result, &scope, depth, true);
        // An unused parameter would only thin out the inputs.
        let is_used = |name: &str| bodies.iter().any(|it| it.contains(&format!("({name} ::")));
        let used = Vec::from_iter(parameters.into_iter().filter(|it| is_used(it.0)));
        let types = String::from_iter(used.iter().map(|it| format!("{} -> ", it.1)));
        let names = String::from_iter(used.iter().map(|it| format!(" {}", it.0)));
        bodies.map(|body| format!("{name} :: {types}{result}\n{name}{names} = {body}\n"))
    }

    fn expression(&mut self, ty: &str, scope: &Scope, depth: u32, must_edit: bool) -> Pair {
        let texts = if depth == 0 || (!must_edit && self.random.u32(..4) == 0) {
            let leaf = self.leaf(ty, scope);
            [leaf.clone(), leaf]
        } else {
            let is_edit = self.random.u32(..if must_edit { depth } else { 12 }) == 0;
            let fits = |it: &&Rule| it.edited.is_some() == is_edit && unify(it.ty, ty).is_some();
            let fitting = Vec::from_iter(self.rules.iter().filter(fits).copied());
            let rule = self.random.choice(fitting).expect(ty);
            self.expand(rule, ty, scope, depth - 1, must_edit && !is_edit)
        };
        texts.map(|text| format!("({text} :: {ty})"))
    }

    fn expand(&mut self, rule: Rule, ty: &str, scope: &Scope, depth: u32, must_edit: bool) -> Pair {
        self.last_name += 1;
        let mut values = unify(rule.ty, ty).unwrap();
        values.extend(
            VARIABLES.map(|(name, types)| (name, self.random.choice(types).unwrap().to_string())),
        );
        values.push(("#", format!("_{}", self.last_name)));
        let templates = [rule.text, rule.edited.unwrap_or(rule.text)].map(|text| {
            values.iter().fold(text.to_owned(), |text, (name, value)| {
                text.replace(name, value)
            })
        });
        let parts = templates
            .each_ref()
            .map(|it| Vec::from_iter(it.split(['{', '}'])));
        let holes = parts[..1 + usize::from(rule.edited.is_some())]
            .iter()
            .flat_map(|it| it.iter().skip(1).step_by(2));
        let holes = Vec::from_iter(holes.filter_map(|it| it.split_once(':')));
        let edited = self.random.usize(..holes.len().max(1));
        let mut filled = HashMap::new();
        for (at, (name, hole)) in holes.into_iter().enumerate() {
            let mut fields = hole.split('|');
            let (ty, mut scope) = (fields.next().unwrap(), scope.clone());
            scope.extend(
                fields
                    .map(|it| it.split_once(':').unwrap())
                    .map(|(name, ty)| (name.into(), ty.into())),
            );
            filled.insert(
                name,
                self.expression(ty, &scope, depth, must_edit && at == edited),
            );
        }
        [0, 1].map(|side| {
            let text = |(at, part): (usize, &&'_ str)| match at % 2 {
                0 => part.to_string(),
                _ => filled[part.split(':').next().unwrap()][side].clone(),
            };
            format!(
                "({})",
                String::from_iter(parts[side].iter().enumerate().map(text))
            )
        })
    }

    fn leaf(&mut self, ty: &str, scope: &Scope) -> String {
        let names = Vec::from_iter(scope.iter().filter(|it| it.1 == ty));
        match self.random.u32(..48) {
            0 => return "undefined".into(),
            1..42 if !names.is_empty() => return self.random.choice(names).unwrap().0.clone(),
            _ => {}
        }
        let within = |pattern| Some(unify(pattern, ty)?.pop()?.1);
        for (pattern, forms) in [
            ("[$T]", &["[]", "[§]", "map (const §) (ns :: [Int])"][..]),
            (
                "(Maybe $T)",
                &["Nothing", "Just §", "§ <$ listToMaybe (ns :: [Int])"],
            ),
            ("(Tree $T)", &["Leaf", "Node Leaf § Leaf"]),
            ("(Int, $T)", &["((n :: Int), §)"]),
            (
                "(State Int $T)",
                &["pure §", "§ <$ modify (+ 1)", "§ <$ put (n :: Int)"],
            ),
            ("(Int -> $T)", &["const §", "(`seq` §)"]),
        ] {
            if let Some(inner) = within(pattern) {
                let part = format!("({} :: {inner})", self.leaf(&inner, scope));
                return self.random.choice(forms).unwrap().replace('§', &part);
            }
        }
        let forms: &[&str] = match ty {
            "Bool" => &["True", "False", "(n :: Int) > 0", "null (ns :: [Int])"],
            _ => &[
                "0",
                "1",
                "2",
                "-1",
                "fromIntegral (n :: Int)",
                "fromIntegral (n :: Int)",
            ],
        };
        self.random.choice(forms).unwrap().to_string()
    }
}

/// The value of the pattern's variable, if it has one.
fn unify(pattern: &str, ty: &str) -> Option<Vec<(&'static str, String)>> {
    for (name, types) in VARIABLES {
        if let Some((before, after)) = pattern.split_once(name) {
            let value = ty.strip_prefix(before)?.strip_suffix(after)?;
            let is_data = !value.contains("State") && !value.contains("->");
            let fits = types.contains(&value) || (name == "$T" && is_data);
            return fits.then(|| vec![(name, value.to_owned())]);
        }
    }
    (pattern == ty).then(Vec::new)
}
