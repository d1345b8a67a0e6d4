//! Compiled modules, and the program that they make up.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap as HashMap, FxHashSet as HashSet};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{Constructor, Expr, Name, Outline, Reference, Signature, Type};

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
    /// The functions that it exports and another module defines.
    pub reexports: Vec<Name>,
    /// Seldom wanted, so left unread.
    branch_lines: Box<RawValue>,
    #[serde(skip)]
    positions: OnceLock<HashMap<Name, usize>>,
}

impl Module {
    /// Each branch that stands for a piece of the source, with that piece's first and last line.
    pub fn branch_lines(&self) -> Vec<(u64, usize, usize)> {
        serde_json::from_str(self.branch_lines.get()).expect("the worker writes them in this form")
    }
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
    /// Of the whole body, and then of each field if it is a dictionary.
    #[serde(skip)]
    outlines: OnceLock<Vec<(Option<Name>, Outline)>>,
}

impl Binding {
    pub fn body(&self) -> &Expr {
        self.body.get_or_init(|| self.read())
    }

    fn read(&self) -> Expr {
        let mut reader = serde_json::Deserializer::from_str(self.unread.get());
        // Core nests as deeply as the source does.
        reader.disable_recursion_limit();
        Expr::deserialize(&mut reader).expect("the worker writes Core in this form")
    }

    fn outline(&self, method: &Option<Name>) -> &Outline {
        let all = self.outlines.get_or_init(|| {
            let passing = OnceLock::new();
            let whole = (self.body.get()).unwrap_or_else(|| passing.get_or_init(|| self.read()));
            let fields = fields(whole)
                .iter()
                .map(|it| (Some(it.0.clone()), Outline::of(&it.1)));
            [(None, Outline::of(whole))]
                .into_iter()
                .chain(fields)
                .collect()
        });
        &all.iter().find(|it| it.0 == *method).unwrap_or(&all[0]).1
    }
}

/// A class with one method has that method for its dictionary, which then has no fields.
fn fields(body: &Expr) -> &[(Name, Expr)] {
    match body.under_lambdas() {
        Expr::Dictionary(fields) => fields,
        _ => &[],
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
    /// In that order too: where each was declared, and how many fields it has.
    pub constructors: Vec<(u32, usize)>,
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
        let field = fields(whole)
            .iter()
            .find(|it| Some(&it.0) == reference.method.as_ref());
        Some(field.map_or(whole, |it| &it.1))
    }

    pub fn outline(&self, reference: &Reference) -> Option<&Outline> {
        Some(self.binding(&reference.name)?.outline(&reference.method))
    }

    /// The libraries' functions, and all methods, that [`Self::reach`] would meet.
    pub fn library_names(
        &self,
        root: &Reference,
        enter: impl FnMut(&Reference) -> bool,
    ) -> BTreeSet<Name> {
        let mut names = HashSet::default();
        for (_, outline) in self.reach(root, enter) {
            let theirs = outline
                .references
                .iter()
                .filter(|it| !self.defines(&it.name));
            names.extend(theirs.flat_map(|it| it.method.iter().chain([&it.name])));
            names.extend(&outline.methods);
        }
        names.into_iter().cloned().collect()
    }

    /// Whether the code can reach a library function that runs `IO`, or sees addresses.
    pub fn is_impure(&self, root: &Reference) -> bool {
        let reached = self.reach(root, |_| true);
        let mut suspects = reached.iter().flat_map(|it| &it.1.suspects);
        suspects.any(|it| !self.defines(it))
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
    ) -> Vec<(Reference, &Outline)> {
        let mut seen = HashSet::from_iter([root]);
        let mut found = Vec::from_iter(self.outline(root).map(|it| (root.clone(), it)));
        let mut next = 0;
        while let Some(&(_, user)) = found.get(next) {
            for reference in &user.references {
                if seen.insert(reference)
                    && let Some(outline) = self.outline(reference)
                    && enter(reference)
                {
                    found.push((reference.clone(), outline));
                }
            }
            next += 1;
        }
        found
    }
}
