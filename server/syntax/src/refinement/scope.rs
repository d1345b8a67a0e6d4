//! What the names in an annotation stand for.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::annotation::{self, Alias};
use super::phrase::{self, Phrase};
use crate::block::Placed;
use crate::declaration::Role;
use crate::lexer::{self, Kind};
use crate::module::Module;

/// Aliases may be recursive, or double in size at each level.
const MOST_STEPS: usize = 600;
const DEEPEST: usize = 64;

/// The name that has no meaning in Haskell, or else a word for what could not be read.
pub type Unreadable = String;

/// The binders and alias parameters in sight.
#[derive(Clone, Default)]
pub struct Scope<'a>(Option<Rc<(&'a str, Meaning<'a>, Scope<'a>)>>);

#[derive(Clone)]
pub enum Meaning<'a> {
    /// An argument or a part of one, by its number.
    Value(usize),
    /// What an alias was given. It keeps its own scope, so the alias's binders capture nothing.
    Given(&'a [Phrase], Scope<'a>),
}

impl<'a> Scope<'a> {
    pub fn with(&self, name: &'a str, meaning: Meaning<'a>) -> Scope<'a> {
        Scope(Some(Rc::new((name, meaning, self.clone()))))
    }

    pub fn get(&self, name: &str) -> Option<&Meaning<'a>> {
        let mut links = std::iter::successors(self.0.as_deref(), |it| it.2.0.as_deref());
        links.find(|it| it.0 == name).map(|it| &it.1)
    }

    /// The scope of an alias's body, if the arguments fit it.
    pub fn entering(&self, alias: &'a Alias, arguments: &'a [Phrase]) -> Option<Scope<'a>> {
        let given = alias.parameters.iter().zip(arguments.chunks(1));
        (alias.parameters.len() == arguments.len()).then(|| {
            given.fold(self.clone(), |scope, (name, argument)| {
                scope.with(name, Meaning::Given(argument, self.clone()))
            })
        })
    }
}

/// Bounds the work and the stack that one piece of reading takes.
#[derive(Default)]
pub struct Limit {
    steps: Cell<usize>,
    depth: Cell<usize>,
}

impl Limit {
    pub fn step<T>(&self, read: impl FnOnce() -> Result<T, Unreadable>) -> Result<T, Unreadable> {
        if self.steps.get() >= MOST_STEPS || self.depth.get() >= DEEPEST {
            return Err("so long an expansion".into());
        }
        self.steps.update(|it| it + 1);
        self.depth.update(|it| it + 1);
        let result = read();
        self.depth.update(|it| it - 1);
        result
    }
}

/// What the module's Haskell says about types.
pub struct Declared<'a> {
    pub module: &'a Module,
    pub synonyms: HashMap<String, Alias>,
    /// The data types that it defines.
    pub own: HashSet<&'a str>,
    /// What follows the name in the declaration of each.
    pub data: HashMap<&'a str, Vec<Phrase>>,
    /// Whether one of its `Eq` instances may take the place of a more general one.
    pub overlaps_eq: bool,
}

impl<'a> Declared<'a> {
    pub fn of(module: &'a Module) -> Declared<'a> {
        let (mut synonyms, mut own) = (HashMap::new(), HashSet::new());
        let (mut data, mut overlaps_eq) = (HashMap::new(), false);
        for source in module.body.items.iter().map(|it| it.source.as_str()) {
            let mut tokens = lexer::tokens(source);
            match tokens.next().map(|it| it.text(source)) {
                Some("type") => synonyms.extend(Alias::read(phrase::parse(source))),
                Some("data" | "newtype") => {
                    let name = tokens.find(|it| it.kind == Kind::Constructor);
                    if let Some(name) = name.map(|it| it.text(source)) {
                        own.insert(name);
                        let mut phrases = phrase::parse(source);
                        if phrases.get(1).is_some_and(|it| it == name) {
                            data.insert(name, phrases.split_off(2));
                        }
                    }
                }
                Some("instance") if source.contains("OVERLAP") || source.contains("INCOHERENT") => {
                    let head = annotation::instance_head(&phrase::parse(source));
                    overlaps_eq |= head.iter().any(|it| it == "Eq");
                }
                _ => {}
            }
        }
        Declared {
            module,
            synonyms,
            own,
            data,
            overlaps_eq,
        }
    }

    /// Whether Haskell knows a type by this name. If not, it may be another module's alias.
    pub fn is_type(&self, name: &str) -> bool {
        const STANDARD: &str = "Bool ByteString Char Double Either FilePath Float IO Int Int8 Int16 \
            Int32 Int64 IntMap IntSet Integer Map Maybe Natural NonEmpty Ordering Rational Seq Set \
            String Text Word Word8 Word16 Word32 Word64";
        let mentions = |source: &str| {
            source.contains(name)
                && lexer::tokens(source).any(|it| it.text(source).rsplit('.').next() == Some(name))
        };
        let is_in_type = |item: &Placed| {
            let mut members = item.members.iter().flat_map(|it| &it.items);
            match item.role() {
                Role::Instance => mentions(item.source.split("where").next().unwrap_or_default()),
                Role::Class => members.any(|it| it.role().is_signature() && mentions(&it.source)),
                role => {
                    (role.is_signature() || item.source.starts_with("type "))
                        && mentions(&item.source)
                }
            }
        };
        STANDARD.split_whitespace().any(|it| it == name)
            || self.own.contains(name)
            || self.module.body.items.iter().any(is_in_type)
    }

    /// The type in a top-level function's Haskell signature.
    pub fn signature(&self, name: &str) -> Vec<Phrase> {
        let mut items = self.module.body.items_about(name);
        let signature = items.find(|it| it.role().is_signature());
        let phrases = phrase::parse(signature.map_or("", |it| &it.source));
        let after_names = phrases.into_iter().skip_while(|it| it != "::");
        after_names.skip(1).collect()
    }
}
