//! Cuts a function, with all that it mentions, out of a project and into one module.
//!
//! It goes by names alone, so the result may not compile, or may not mean what the project did.
//! Whoever uses it must check the excerpt itself.

mod import;
mod names;
mod rewrite;

use std::collections::{BTreeSet, HashMap, HashSet};

use self::import::Import;
use self::names::{Named, Sort};
use crate::block::Placed;
use crate::declaration::Role;
use crate::lexer::{self, Kind};
use crate::module::Module;

/// These bear on how a project is built, and not on what its code means.
const DROPPED_EXTENSIONS: [&str; 8] = [
    "CPP",
    "NoImplicitPrelude",
    "QuasiQuotes",
    "Safe",
    "TemplateHaskell",
    "Trustworthy",
    "Unsafe",
    "PackageImports",
];

/// A module, with its project's flags and its own.
pub struct Member<'a> {
    pub module: &'a Module,
    pub flags: Vec<String>,
}

pub struct Excerpt {
    pub text: String,
    /// The members that it has code from.
    pub sources: BTreeSet<usize>,
    /// Those members disagree on how strict their code is, so one module cannot hold it.
    pub is_mixed: bool,
}

/// Each is less readable than the one before, and compiles in some cases where that does not.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Caution {
    /// A function of another module is renamed only if its name is seen to mean two things.
    Least,
    /// Each is, as a library may have the name too.
    Renaming,
    /// Imports of everything from a library that does not come with GHC are kept too.
    AllImports,
}

/// The first member has the function.
pub struct Project<'a> {
    members: Vec<Parsed<'a>>,
}

struct Parsed<'a> {
    member: Member<'a>,
    imports: Vec<Import<'a>>,
    items: Vec<Named<'a>>,
}

/// A member, and an item of its body.
type Place = (usize, usize);

impl Module {
    /// The functions and methods that both versions define, in other words.
    pub fn edited_since(&self, old: &Module) -> Vec<String> {
        let mut seen = HashSet::new();
        let methods = (self
            .body
            .items
            .iter()
            .filter(|it| it.role() == Role::Instance))
        .flat_map(|it| {
            it.members
                .iter()
                .flat_map(|it| it.items.iter().flat_map(|it| it.names()))
        });
        let names = self
            .functions()
            .chain(methods)
            .filter(|it| seen.insert(*it));
        let is_edited = |name: &&str| {
            let [before, now] = [old, self].map(|it| Vec::from_iter(it.definitions_of(name)));
            !before.is_empty() && before != now
        };
        names.filter(is_edited).map(str::to_owned).collect()
    }

    fn definitions_of<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let instances = self
            .body
            .items
            .iter()
            .filter(|it| it.role() == Role::Instance);
        let blocks = [&self.body]
            .into_iter()
            .chain(instances.filter_map(|it| it.members.as_ref()));
        blocks
            .flat_map(move |it| it.items_about(name))
            .map(|it| &*it.source)
    }

    /// The first function that no other mentions: most likely what the module is for.
    pub fn likely_entry(&self) -> Option<&str> {
        let is_used = |name: &str| {
            let mut others = self
                .body
                .items
                .iter()
                .filter(|it| it.names().all(|it| it != name && it != "main"));
            others.any(|it| it.role() != Role::Import && it.mentions(name))
        };
        let takes_arguments = |name: &&str| {
            self.body.items_about(name).any(|it| {
                it.role()
                    == Role::Equation {
                        has_arguments: true,
                    }
                    || (it.role().is_signature() && it.source.contains("->"))
            })
        };
        let functions = || self.functions().filter(takes_arguments);
        (functions()
            .find(|it| !is_used(it))
            .or_else(|| functions().next()))
        .or_else(|| self.functions().find(|it| *it != "main"))
    }
}

impl<'a> Project<'a> {
    pub fn new(members: Vec<Member<'a>>) -> Self {
        let names = Vec::from_iter(members.iter().map(|it| it.module.preamble.module_name()));
        let members = members.into_iter().map(|member| {
            let items = &member.module.body.items;
            let imports = items.iter().filter(|it| it.role() == Role::Import);
            Parsed {
                imports: imports
                    .filter_map(|it| Import::read(&it.source, &names))
                    .collect(),
                items: items.iter().map(Named::of).collect(),
                member,
            }
        });
        Self {
            members: members.collect(),
        }
    }

    /// `entry` is a function, or a method of the first member's instances.
    pub fn excerpt(&self, entry: &str, caution: Caution) -> Excerpt {
        let chosen = self.reached(entry);
        let sources = BTreeSet::from_iter(chosen.iter().map(|it| it.0));
        let (mut extensions, mut imports, mut strictness) = (vec![], vec![], HashSet::new());
        let renamed = self.renamed(&chosen, caution);
        for &source in &sources {
            let Parsed {
                member,
                imports: own,
                items,
            } = &self.members[source];
            let named = member.flags.iter().filter_map(|it| it.strip_prefix("-X"));
            strictness
                .insert(["Strict", "StrictData"].map(|name| named.clone().any(|it| it == name)));
            extensions.extend(named.filter(|it| !DROPPED_EXTENSIONS.contains(it)));
            let uses = chosen
                .iter()
                .filter(|it| it.0 == source)
                .flat_map(|it| &items[it.1].uses);
            for import in own.iter().filter(|it| it.member.is_none()) {
                if import
                    .is_needed(uses.clone())
                    .unwrap_or(caution == Caution::AllImports)
                {
                    imports.push(import.text.clone());
                }
            }
        }
        let mut seen = HashSet::new();
        let pragmas = extensions
            .iter()
            .map(|it| format!("{{-# LANGUAGE {it} #-}}"));
        let lines = pragmas.chain(["module M where\n".into()]).chain(imports);
        let mut text = Vec::from_iter(lines.filter(|it| seen.insert(it.clone()))).join("\n");
        let mut last = None;
        for &(source, at) in &chosen {
            let placed = &self.members[source].member.module.body.items[at];
            let subject = Some((source, placed.names().next())).filter(|it| it.1.is_some());
            let goes_on = subject.is_some() && std::mem::replace(&mut last, subject) == subject;
            text += if goes_on || text.ends_with('\n') {
                "\n"
            } else {
                "\n\n"
            };
            text += &self.written(source, placed, &renamed);
        }
        Excerpt {
            text: text + "\n",
            sources,
            is_mixed: strictness.len() > 1,
        }
    }

    /// By member and name.
    fn renamed(&self, chosen: &BTreeSet<Place>, caution: Caution) -> HashSet<(usize, &'a str)> {
        let mut meanings = HashMap::<_, HashSet<_>>::new();
        for &(source, at) in chosen {
            for &used in &self.members[source].items[at].uses {
                let home = self.resolve(source, used).first().map(|it| it.0);
                if home.is_some() || used.0.is_none() {
                    meanings.entry(used.1).or_default().insert(home);
                }
            }
        }
        let others = chosen
            .iter()
            .filter(|it| it.0 > 0)
            .map(|it| (it.0, &self.members[it.0].items[it.1]));
        let functions = others.filter(|it| it.1.sort == Sort::Function);
        let names =
            functions.flat_map(|(source, it)| it.defines.iter().map(move |name| (source, *name)));
        let may_clash =
            |name| caution > Caution::Least || meanings.get(name).is_some_and(|it| it.len() > 1);
        names
            .filter(|it| it.1.starts_with(char::is_lowercase) && may_clash(it.1))
            .collect()
    }

    fn reached(&self, entry: &str) -> BTreeSet<Place> {
        let own = self.members[0].items.iter().enumerate();
        let roots = own.filter(|it| it.1.defines.contains(&entry) || it.1.methods.contains(&entry));
        let (mut pending, mut chosen) =
            (Vec::from_iter(roots.map(|it| (0, it.0))), BTreeSet::new());
        while !pending.is_empty() {
            while let Some(place @ (source, at)) = pending.pop() {
                if chosen.insert(place) {
                    let uses = self.members[source].items[at].uses.iter();
                    pending.extend(uses.flat_map(|&it| self.resolve(source, it)));
                }
            }
            let instances = self
                .members
                .iter()
                .enumerate()
                .flat_map(|(source, member)| (0..member.items.len()).map(move |at| (source, at)));
            pending.extend(
                instances.filter(|it| !chosen.contains(it) && self.is_wanted(*it, &chosen)),
            );
        }
        chosen
    }

    /// An instance is, once all of the project's that its head names is there. One of a class from
    /// elsewhere must be of a standard class. A `default` is, with any code of its module.
    fn is_wanted(&self, (source, at): Place, chosen: &BTreeSet<Place>) -> bool {
        let sort = |it: &Place| self.members[it.0].items[it.1].sort;
        if sort(&(source, at)) == Sort::Default {
            return chosen.iter().any(|it| it.0 == source);
        }
        let head = &self.members[source].items[at].head;
        let places = Vec::from_iter(head.iter().map(|&it| self.resolve(source, it)));
        let is_known = (head.first().zip(places.first()))
            .is_some_and(|(class, own)| !own.is_empty() || names::is_standard_class(class.1));
        let mut ours = places.iter().flatten().peekable();
        is_known
            && ours.peek().is_some()
            && ours.all(|it| chosen.contains(it) || sort(it) == Sort::Synonym)
    }

    fn resolve(&self, source: usize, (qualifier, name): (Option<&str>, &str)) -> Vec<Place> {
        let own_name = self.members[source].member.module.preamble.module_name();
        let mut pending =
            Vec::from_iter(qualifier.is_none_or(|it| it == own_name).then_some(source));
        let imports = self.members[source].imports.iter();
        pending.extend(
            imports
                .filter(|it| it.may_give(qualifier, name))
                .filter_map(|it| it.member),
        );
        let mut next = 0;
        while let Some(&member) = pending.get(next) {
            let Parsed {
                items,
                imports,
                member: own,
            } = &self.members[member];
            let found = (0..items.len()).filter(|&at| items[at].defines.contains(&name));
            let found = Vec::from_iter(found.map(|at| (member, at)));
            let exports = own.module.preamble.export_list();
            let lists = |word: &str| exports.iter().any(|it| it == word);
            let is_visible = |it: &Place| {
                member == source
                    || exports.is_empty()
                    || lists(name)
                    || lists(own.module.preamble.module_name())
                    || (lists("..") && items[it.1].sort != Sort::Function)
            };
            if found.iter().any(is_visible) {
                return found;
            }
            // It may pass on what it imports.
            if member != source && ["module", "..", name].into_iter().any(lists) {
                let further = Vec::from_iter(
                    imports
                        .iter()
                        .filter_map(|it| it.member)
                        .filter(|it| !pending.contains(it)),
                );
                pending.extend(further);
            }
            next += 1;
        }
        vec![]
    }

    /// At the margin, with the comments directly above it, and with the project's names unqualified.
    fn written(&self, source: usize, placed: &Placed, renamed: &HashSet<(usize, &str)>) -> String {
        let text = self.members[source].member.module.text();
        let mut start = placed.start;
        let above = &text[placed.comments_start..placed.start];
        for comment in Vec::from_iter(lexer::tokens(above)).iter().rev() {
            let gap = &text[placed.comments_start + comment.end..start];
            let is_alone = comment.starts_line && comment.column == placed.column;
            if comment.kind != Kind::Comment || !is_alone || gap.matches('\n').count() > 1 {
                break;
            }
            start = placed.comments_start + comment.start;
        }
        let whole = &text[start..placed.range().end];
        let edits = lexer::tokens(whole).filter_map(|token| {
            let used @ (qualifier, name) = names::qualified(&token, whole)?;
            let home = self.resolve(source, used).first()?.0;
            let module = self.members[home].member.module.preamble.module_name();
            let name = match renamed.contains(&(home, name)) {
                true => format!("{name}_{}", module.replace('.', "_")),
                false => qualifier.map(|_| name.to_owned())?,
            };
            Some((token.start..token.end, name))
        });
        let written = rewrite::replace_names(whole, &Vec::from_iter(edits));
        written.replace(&format!("\n{}", " ".repeat(placed.column)), "\n")
    }
}
