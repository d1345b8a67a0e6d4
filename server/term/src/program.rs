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
    /// For the whole body, and then for each field if it is a dictionary.
    #[serde(skip)]
    uses: OnceLock<Vec<Uses>>,
}

/// What a piece of code mentions, each once, in the order in which it does.
#[derive(Debug)]
struct Uses {
    references: Vec<Reference>,
    methods: Vec<Name>,
}

impl Uses {
    fn of(code: &Expr) -> Self {
        let (mut references, mut methods) = (vec![], BTreeSet::new());
        let mut seen = HashSet::new();
        code.walk(|head, _| match head {
            Head::Reference(it) if seen.insert(it.clone()) => references.push(it),
            Head::Method(text) => drop(methods.insert(Name::new("", text))),
            _ => {}
        });
        Self {
            references,
            methods: methods.into_iter().collect(),
        }
    }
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

    fn fields(&self) -> &[(Name, Expr)] {
        match self.body().under_lambdas() {
            Expr::Dictionary(fields) => fields,
            _ => &[],
        }
    }

    /// A class with one method has that method for its dictionary, which then has no fields.
    fn field(&self, method: &Option<Name>) -> Option<usize> {
        let method = method.as_ref()?;
        self.fields().iter().position(|it| it.0 == *method)
    }

    fn uses(&self, method: &Option<Name>) -> &Uses {
        let all = self.uses.get_or_init(|| {
            let fields = self.fields().iter().map(|it| &it.1);
            Vec::from_iter([self.body()].into_iter().chain(fields).map(Uses::of))
        });
        &all[self.field(method).map_or(0, |at| at + 1)]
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
        let binding = self.binding(&reference.name)?;
        let field = binding.field(&reference.method);
        Some(field.map_or(binding.body(), |at| &binding.fields()[at].1))
    }

    /// What the code mentions itself, whether the project's or a library's.
    pub fn references(&self, user: &Reference) -> &[Reference] {
        self.uses(user).map_or(&[], |it| &it.references)
    }

    fn uses(&self, user: &Reference) -> Option<&Uses> {
        Some(self.binding(&user.name)?.uses(&user.method))
    }

    /// The libraries' functions, and all methods, that [`Self::reach`] would meet.
    pub fn library_names(
        &self,
        root: &Reference,
        enter: impl FnMut(&Reference) -> bool,
    ) -> BTreeSet<Name> {
        let mut names = HashSet::new();
        let reached = self.reach(root, enter);
        for uses in reached.iter().filter_map(|it| self.uses(&it.0)) {
            let theirs = uses.references.iter().filter(|it| !self.defines(&it.name));
            names.extend(theirs.flat_map(|it| it.method.iter().chain([&it.name])));
            names.extend(&uses.methods);
        }
        names.into_iter().cloned().collect()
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
        let mut seen = HashSet::from([root]);
        let mut found = Vec::from_iter(self.code(root).map(|code| (root.clone(), code)));
        let mut next = 0;
        while let Some((user, _)) = found.get(next) {
            for reference in self.references(user) {
                if seen.insert(reference)
                    && let Some(code) = self.code(reference)
                    && enter(reference)
                {
                    found.push((reference.clone(), code));
                }
            }
            next += 1;
        }
        found
    }
}
