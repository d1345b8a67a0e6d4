//! Which code changed. Two bindings are unchanged if their Core reads alike and all that they use
//! is unchanged in turn; what those things are called does not matter.

use std::collections::{HashMap, HashSet};

use samewise_term::{Expr, Head, Name, Program, Reference, Side, Sided};

use crate::subject::method_label;

pub(crate) type Pair = Sided<Reference>;

pub(crate) struct Changes<'a> {
    programs: Sided<&'a Program>,
    nodes: Vec<Node>,
    numbers: HashMap<Pair, usize>,
}

struct Node {
    pair: Pair,
    edits: Vec<Edit>,
    uses: Vec<usize>,
    /// It has edits, or uses something that changed.
    changed: bool,
}

/// A place where two bindings part ways.
struct Edit {
    branch: Sided<Option<u64>>,
    /// What changed, if not the function that has the code: a type whose definition did, or one of
    /// several functions that call each other and so share a binding.
    culprit: Option<String>,
}

/// What a function changed through.
#[derive(Default)]
pub(crate) struct Causes {
    pub labels: Vec<String>,
    /// The edited functions below it, with their labels.
    pub helpers: Vec<(Pair, String)>,
    pub branches: Sided<HashSet<u64>>,
    /// The code that was passed on the way.
    pub through: Sided<HashSet<Reference>>,
}

impl<'a> Changes<'a> {
    pub fn new(programs: Sided<&'a Program>) -> Self {
        Self {
            programs,
            nodes: vec![],
            numbers: HashMap::new(),
        }
    }

    pub fn has_changed(&mut self, pair: &Pair) -> bool {
        let first_new = self.nodes.len();
        let root = self.number(pair);
        let mut users: HashMap<usize, Vec<usize>> = HashMap::new();
        let (mut next, mut spreading) = (first_new, vec![]);
        while next < self.nodes.len() {
            let (edits, uses) = self.compare(&self.nodes[next].pair);
            let uses: Vec<_> = uses.iter().map(|used| self.number(used)).collect();
            uses.iter()
                .for_each(|&used| users.entry(used).or_default().push(next));
            if !edits.is_empty() || uses.iter().any(|&used| self.nodes[used].changed) {
                spreading.push(next);
            }
            (self.nodes[next].edits, self.nodes[next].uses) = (edits, uses);
            next += 1;
        }
        while let Some(number) = spreading.pop() {
            self.nodes[number].changed = true;
            spreading.extend(users.remove(&number).into_iter().flatten());
        }
        self.nodes[root].changed
    }

    /// For each unchanged piece of code that the new side of `root` reaches, the old code.
    pub fn unchanged(&mut self, root: &Pair) -> HashMap<Reference, Reference> {
        let programs = self.programs;
        for (new, _) in programs.new.reach(&root.new, |_| true) {
            if programs.old.binding(&new.name).is_some() {
                self.has_changed(&Sided {
                    old: new.clone(),
                    new,
                });
            }
        }
        let pairs = self
            .nodes
            .iter()
            .filter(|node| !node.changed)
            .map(|node| node.pair.clone());
        pairs.map(|Sided { old, new }| (new, old)).collect()
    }

    fn number(&mut self, pair: &Pair) -> usize {
        *self.numbers.entry(pair.clone()).or_insert_with(|| {
            self.nodes.push(Node {
                pair: pair.clone(),
                edits: vec![],
                uses: vec![],
                changed: false,
            });
            self.nodes.len() - 1
        })
    }

    /// Leaves out each function below the root that is `excused`, and all behind it.
    pub fn causes(
        &mut self,
        root: &Pair,
        label: &str,
        mut excused: impl FnMut(&Pair, &str) -> bool,
    ) -> Causes {
        self.has_changed(root);
        let mut causes = Causes::default();
        let mut pending = vec![(self.numbers[root], label.to_owned(), root)];
        let mut seen = HashSet::from([pending[0].0]);
        while let Some((number, label, owner)) = pending.pop() {
            let node = &self.nodes[number];
            for side in Side::BOTH {
                causes.through[side].insert(node.pair[side].clone());
                causes.branches[side]
                    .extend(node.edits.iter().filter_map(|edit| edit.branch[side]));
            }
            if !node.edits.is_empty()
                && owner != root
                && causes.helpers.iter().all(|it| it.0 != *owner)
            {
                causes.helpers.push((owner.clone(), label.clone()));
            }
            causes.labels.extend(
                node.edits
                    .iter()
                    .map(|it| it.culprit.as_ref().unwrap_or(&label).clone()),
            );
            for &used in node
                .uses
                .iter()
                .filter(|&&used| self.nodes[used].changed && seen.insert(used))
            {
                let pair = &self.nodes[used].pair;
                match Sided::from_fn(|side| self.label(side, &pair[side])).both() {
                    // Calling another function is an edit to the caller.
                    Some(own) if own.old != own.new => pending.push((used, label.clone(), owner)),
                    Some(own) if excused(pair, &own.new) => {}
                    Some(own) => pending.push((used, own.new, pair)),
                    None => pending.push((used, label.clone(), owner)),
                }
            }
        }
        causes.labels.sort();
        causes.labels.dedup();
        causes
    }

    /// `None` for code that GHC made up, which belongs to whatever uses it.
    fn label(&self, side: Side, reference: &Reference) -> Option<String> {
        let program = self.programs[side];
        match &reference.method {
            Some(method) => Some(method_label(program.instance(&reference.name)?, method)),
            None => program
                .binding(&reference.name)?
                .function
                .as_ref()
                .map(|_| reference.name.text().into()),
        }
    }

    fn compare(&self, pair: &Pair) -> (Vec<Edit>, Vec<Pair>) {
        let (mut edits, mut uses) = (vec![], vec![]);
        let bindings = Sided::from_fn(|side| self.programs[side].binding(&pair[side].name));
        let bindings = bindings
            .both()
            .expect("only the project's own code is compared");
        let is_same_code = std::ptr::eq(bindings.old, bindings.new) && pair.old == pair.new;
        if is_same_code && self.programs.new.shares(self.programs.old, &pair.new.name) {
            return (edits, uses);
        }
        if let Some(methods) = self.methods(pair) {
            return (edits, methods);
        }
        if is_same_code && let Some(uses) = self.common_uses(&pair.new) {
            return (edits, uses);
        }
        let code = Sided::from_fn(|side| self.programs[side].code(&pair[side]));
        let code = code.both().expect("they have bindings");
        let mut pending = vec![(code, Sided::default(), None)];
        let is_shared = pair.new.name.is_generated() && pair.new.name.text() == "ds";
        while let Some((code, mut branch, member)) = pending.pop() {
            let Sided {
                old: (old, old_children),
                new: (new, new_children),
            } = code.map(|it| it.parts());
            let is_alike = old_children.len() == new_children.len()
                && match (old, new) {
                    (Head::Branch(old), Head::Branch(new)) => {
                        branch = Sided {
                            old: Some(old),
                            new: Some(new),
                        };
                        true
                    }
                    (Head::Reference(old), Head::Reference(new)) => {
                        let used = Sided { old, new };
                        let ours = self.ours(&used);
                        let is_alike = ours.old == ours.new
                            && (used.old == used.new || (ours.new && !self.are_two_cells(&used)));
                        uses.extend((is_alike && ours.new).then_some(used));
                        is_alike
                    }
                    (old, new) => old == new,
                };
            if is_alike {
                let member_at = |at: usize| match code.new {
                    Expr::Let(definitions, _) if is_shared && member.is_none() => {
                        let name = &*definitions.get(at)?.0;
                        self.programs
                            .new
                            .binding(&Name::new(pair.new.name.owner(), name))
                            .map(|_| name)
                    }
                    _ => member,
                };
                let children = old_children.into_iter().zip(new_children).enumerate();
                pending.extend(
                    children.map(|(at, (old, new))| (Sided { old, new }, branch, member_at(at))),
                );
            } else {
                edits.push(Edit {
                    branch,
                    culprit: redefined_type(code).or(member.map(str::to_owned)),
                });
            }
        }
        (edits, uses)
    }

    /// Two global variables may be made by the same code.
    fn are_two_cells(&self, pair: &Pair) -> bool {
        let is_renamed = pair.old.name.text() != pair.new.name.text()
            || Side::BOTH.iter().all(|&side| {
                let program = self.programs[side];
                !program.is_under_check(&pair[side].name)
                    && program.binding(&pair[side.other()].name).is_some()
            });
        let is_cell = |side: Side| {
            let (program, reference) = (self.programs[side], &pair[side]);
            let function = program
                .binding(&reference.name)
                .and_then(|it| it.function.as_ref());
            function.is_some_and(|it| it.signature.constraints.is_empty())
                && !program.code(reference).is_some_and(is_lambda)
                && program.is_impure(reference)
        };
        is_renamed && Side::BOTH.into_iter().any(is_cell)
    }

    fn ours(&self, pair: &Pair) -> Sided<bool> {
        Sided::from_fn(|side| self.programs[side].binding(&pair[side].name).is_some())
    }

    /// For code that was compiled once for both sides. `None` if a name in it is one side's alone.
    fn common_uses(&self, user: &Reference) -> Option<Vec<Pair>> {
        let mut uses = vec![];
        for reference in &self.programs.new.outline(user)?.references {
            let used = Sided::from_fn(|_| reference.clone());
            let ours = self.ours(&used);
            (ours.old == ours.new).then_some(())?;
            uses.extend(ours.new.then_some(used));
        }
        Some(uses)
    }

    /// A whole dictionary is compared method by method, so that a change is put down to its method.
    fn methods(&self, pair: &Pair) -> Option<Vec<Pair>> {
        let names = Sided::from_fn(|side| -> Option<Vec<&Name>> {
            let (program, reference) = (self.programs[side], &pair[side]);
            let instance = program
                .instance(&reference.name)
                .filter(|_| reference.method.is_none())?;
            Some(match program.code(reference)?.under_lambdas() {
                Expr::Dictionary(fields) => fields.iter().map(|(name, _)| name).collect(),
                _ => instance.methods.iter().map(|(name, _)| name).collect(),
            })
        });
        let names = names.both().filter(|it| {
            it.old
                .iter()
                .map(|n| n.text())
                .eq(it.new.iter().map(|n| n.text()))
        })?;
        let method = |at: usize| {
            Sided::from_fn(|side| Reference {
                name: pair[side].name.clone(),
                method: Some(names[side][at].clone()),
            })
        };
        Some((0..names.new.len()).map(method).collect::<Vec<_>>()).filter(|it| !it.is_empty())
    }
}

fn is_lambda(code: &Expr) -> bool {
    match code {
        Expr::Branch(_, body) => is_lambda(body),
        code => matches!(code, Expr::Lambda(..)),
    }
}

/// The type of the constructors that both nodes name, if they name the same ones.
fn redefined_type(code: Sided<&Expr>) -> Option<String> {
    let constructors = code.map(|it| it.constructors());
    let names = constructors.map(|it| HashSet::<&str>::from_iter(it.iter().map(|c| c.name.text())));
    let heads = constructors.map(|it| {
        Vec::from_iter(
            it.iter()
                .map(|c| (c.name.text(), c.tag, &c.strict, &c.labels)),
        )
    });
    let is_redefined = names.old == names.new && heads.old != heads.new;
    constructors
        .new
        .first()
        .filter(|_| is_redefined)
        .map(|it| it.data_type.text().to_owned())
}
