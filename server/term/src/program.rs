//! Compiled modules, and the program that they make up.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{Constructor, Expr, Head, Name, Reference, Signature, Type};

#[derive(Debug, Deserialize)]
pub struct Module {
    pub name: String,
    pub bindings: Vec<Binding>,
    pub instances: Vec<Instance>,
    pub data_types: Vec<DataType>,
    /// The functions that its own `RULES` rewrite.
    pub rewritten: Vec<Name>,
    /// All constructors of each type that its code builds or takes apart.
    pub families: Vec<Vec<Constructor>>,
    pub library_instances: Vec<LibraryInstance>,
    /// The selectors of those superclasses that constrain the same type as their class does.
    pub superclasses: Vec<Name>,
    /// The library modules that define what it uses, each with the id of its package.
    pub libraries: Vec<(String, String)>,
    #[serde(skip)]
    positions: OnceLock<HashMap<Name, usize>>,
}

/// An instance that its code uses, and that one type alone decides.
#[derive(Debug, Deserialize)]
pub struct LibraryInstance {
    pub dictionary: Name,
    pub data_type: Name,
    /// For each of the type's parameters, which of the dictionary's arguments belongs to it.
    pub parameters: Vec<Option<usize>>,
    /// How many dictionaries it takes.
    pub context: usize,
}

#[derive(Debug, Deserialize)]
pub struct Binding {
    pub name: Name,
    /// Most of a large project's code is never looked at.
    unread: Box<RawValue>,
    /// Absent for what GHC generates, such as dictionaries.
    pub function: Option<Function>,
    #[serde(skip)]
    body: OnceLock<Expr>,
}

impl Binding {
    pub fn body(&self) -> &Expr {
        self.body.get_or_init(|| {
            let mut reader = serde_json::Deserializer::from_str(self.unread.get());
            // Core nests as deeply as the source does.
            reader.disable_recursion_limit();
            Expr::deserialize(&mut reader).expect("the worker writes Core in this form")
        })
    }
}

#[derive(Debug, Deserialize)]
pub struct Function {
    pub signature: Signature,
    pub line: usize,
    pub exported: bool,
    pub is_selector: bool,
}

#[derive(Debug, Deserialize)]
pub struct Instance {
    pub dictionary: Name,
    /// The class, applied to its arguments.
    pub head: Type,
    pub line: usize,
    pub derived: bool,
    pub methods: Vec<(Name, Signature)>,
    /// How many dictionaries it takes.
    pub context: usize,
    /// The methods that it leaves to the defaults of a library's class.
    pub inherited: Vec<Name>,
}

#[derive(Debug, Deserialize)]
pub struct DataType {
    pub name: Name,
    pub exported: bool,
    pub constructors_exported: bool,
    pub is_newtype: bool,
    /// Of all its constructors, taken in the order of their names.
    pub fields: Vec<Type>,
}

/// The project's own modules in one revision. Any other name belongs to a library.
#[derive(Debug, Clone, Default)]
pub struct Program {
    modules: Vec<Member>,
    positions: HashMap<String, usize>,
    /// The last of the modules that it began with.
    main: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Member {
    pub module: Arc<Module>,
    /// A hash of its code and that of all it imports, where that is known.
    pub lineage: Option<[u8; 32]>,
}

impl From<Module> for Member {
    fn from(module: Module) -> Self {
        Self {
            module: module.into(),
            lineage: None,
        }
    }
}

impl Program {
    /// Shares this program's modules with the result.
    pub fn with(&self, modules: impl IntoIterator<Item = impl Into<Member>>) -> Self {
        let mut program = self.clone();
        for member in modules.into_iter().map(Into::into) {
            program
                .positions
                .insert(member.module.name.clone(), program.modules.len());
            program.modules.push(member);
        }
        let last = program.modules().next_back().map(|it| it.name.clone());
        program.main = program.main.or(last);
        program
    }

    /// The module under check is last, but for a slice of it.
    pub fn modules(&self) -> impl DoubleEndedIterator<Item = &Module> {
        self.modules.iter().map(|member| &*member.module)
    }

    pub fn instances(&self) -> impl Iterator<Item = &Instance> {
        self.modules().flat_map(|module| &module.instances)
    }

    pub fn instance(&self, dictionary: &Name) -> Option<&Instance> {
        let mut instances = self.holder(dictionary)?.module.instances.iter();
        instances.find(|instance| instance.dictionary == *dictionary)
    }

    pub fn is_under_check(&self, name: &Name) -> bool {
        self.main.as_deref() == Some(name.module())
    }

    pub fn defines(&self, name: &Name) -> bool {
        self.positions.contains_key(name.module())
    }

    pub fn binding(&self, name: &Name) -> Option<&Binding> {
        let module = &self.holder(name)?.module;
        let names = || module.bindings.iter().map(|it| it.name.clone());
        let positions = module.positions.get_or_init(|| names().zip(0..).collect());
        Some(&module.bindings[*positions.get(name)?])
    }

    /// Whether the name's module, and all that it imports, is the very same in both programs.
    pub fn shares(&self, other: &Self, name: &Name) -> bool {
        let [ours, theirs] = [self, other].map(|it| it.lineage(name));
        ours.is_some() && ours == theirs
    }

    fn holder(&self, name: &Name) -> Option<&Member> {
        Some(&self.modules[*self.positions.get(name.owner())?])
    }

    pub fn code(&self, reference: &Reference) -> Option<&Expr> {
        let whole = self.binding(&reference.name)?.body();
        let Some(method) = &reference.method else {
            return Some(whole);
        };
        // A class with one method has that method for its dictionary.
        let Expr::Dictionary(methods) = whole.under_lambdas() else {
            return Some(whole);
        };
        Some(
            methods
                .iter()
                .find(|(name, _)| name == method)
                .map_or(whole, |(_, code)| code),
        )
    }

    /// The libraries' functions, and all methods, that [`Self::reach`] would meet.
    pub fn library_names(
        &self,
        root: &Reference,
        enter: impl FnMut(&Reference) -> bool,
    ) -> BTreeSet<Name> {
        let mut names = HashSet::new();
        for (_, code) in self.reach(root, enter) {
            code.walk(|head, _| match head {
                Head::Reference(it) if !self.defines(&it.name) => {
                    names.extend(it.method.into_iter().chain([it.name]))
                }
                Head::Method(text) => drop(names.insert(Name::new("", text))),
                _ => {}
            });
        }
        names.into_iter().collect()
    }

    pub fn lineage(&self, name: &Name) -> Option<[u8; 32]> {
        self.holder(name)?.lineage
    }

    /// The project's code that `root` can reach without passing a reference that `enter` refuses.
    /// The nearest comes first.
    pub fn reach(
        &self,
        root: &Reference,
        mut enter: impl FnMut(&Reference) -> bool,
    ) -> Vec<(Reference, &Expr)> {
        let mut seen = HashSet::from([root.clone()]);
        let mut found = Vec::from_iter(self.code(root).map(|code| (root.clone(), code)));
        let mut next = 0;
        while let Some(&(_, code)) = found.get(next) {
            code.walk(|head, _| {
                if let Head::Reference(reference) = head
                    && let Some(code) = self.code(&reference)
                    && seen.insert(reference.clone())
                    && enter(&reference)
                {
                    found.push((reference, code));
                }
            });
            next += 1;
        }
        found
    }
}
