//! From an edit within a project to pairs that stand alone.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use samewise_check::{Error, Request, Rules, Version, Workplace};
use samewise_store::{Batch, Origin, Pair};
use samewise_syntax::{Caution, Excerpt, Member, Module, Project};

use crate::{Curator, Gathered, Omission, Texts, unless_unfit};

/// Nobody would train on more, and checking it would take long.
const LONGEST_EXCERPT_BYTES: usize = 32 << 10;
const UNFAITHFUL: &str = "alone, it would not mean what it does in the project";

/// By function: the ids of its old and its new program.
type Ids = HashMap<String, [String; 2]>;

pub struct Edit<'a> {
    pub old: &'a Version,
    pub new: &'a Version,
    /// `None` for all whose own text changed.
    pub function: Option<&'a str>,
    pub origin: &'a Origin,
    pub rules: &'a Arc<Rules>,
    /// For the project. It has the curator's compiler.
    pub workplace: &'a Arc<Workplace>,
    pub is_ignored: &'a dyn Fn(&Path) -> bool,
}

impl Curator<'_> {
    pub fn harvest(
        &mut self,
        edit: &Edit,
        is_settled: &dyn Fn(&str) -> bool,
    ) -> Result<Gathered, Error> {
        let versions = [edit.old, edit.new];
        let [before, now] = versions.map(|it| Module::parse(&it.main().text));
        let mut functions = edit
            .function
            .map_or_else(|| now.edited_since(&before), |it| vec![it.into()]);
        functions.retain(|it| !edit.rules.ignores(&edit.new.main().module, it));
        let mut gathered = Gathered::default();
        if functions.is_empty() {
            return Ok(gathered);
        }
        let modules = [(edit.old, before), (edit.new, now)].map(|(version, main)| {
            let imports = version.nodes[1..]
                .iter()
                .map(|it| Module::parse(&it.source.text));
            Vec::from_iter([main].into_iter().chain(imports))
        });
        let projects = [0, 1].map(|side| {
            let members = versions[side]
                .nodes
                .iter()
                .zip(&modules[side])
                .map(|(node, module)| Member {
                    flags: [&node.source.flags[..], &node.source.header.flags].concat(),
                    module,
                });
            Project::new(members.collect())
        });
        let mut originals = None;
        for function in &functions {
            let (mut tried, mut outcome) = (vec![], None);
            for caution in [Caution::Least, Caution::Renaming, Caution::AllImports] {
                let excerpts = projects
                    .each_ref()
                    .map(|it| it.excerpt(name_in(function), caution));
                let texts = excerpts.each_ref().map(|it| it.text.clone());
                if tried.contains(&texts) {
                    continue;
                }
                tried.push(texts);
                let mut result = self.label_excerpts(edit, function, &excerpts, is_settled)?;
                if let Ok(Batch { pairs, .. }) = &result
                    && !pairs.is_empty()
                {
                    if originals.is_none() {
                        originals = Some(self.originals(edit, &functions)?);
                    }
                    let is_among = |all: &Ids,
                                    Pair {
                                        entry,
                                        old_program,
                                        new_program,
                                        ..
                                    }: &Pair| {
                        all.get(entry)
                            .is_some_and(|[old, new]| old == old_program && new == new_program)
                    };
                    if let Some(Some(all)) = &originals
                        && !pairs.iter().all(|it| is_among(all, &it.item))
                    {
                        result = Err(Omission::Unfit(UNFAITHFUL.into()));
                    }
                }
                if !matches!(result, Err(Omission::Unfit(_))) {
                    outcome = Some(result);
                    break;
                }
                outcome.get_or_insert(result);
            }
            match outcome.expect("the first is always tried") {
                Ok(batch) => gathered.batch.append(batch),
                Err(omission) => gathered.omissions.push((function.clone(), omission)),
            }
        }
        Ok(gathered)
    }

    /// What the functions are within their project, if that compiles.
    fn originals(&mut self, edit: &Edit, functions: &[String]) -> Result<Option<Ids>, Error> {
        let request = Request {
            rules: edit.rules.clone(),
            ..Request::new(
                edit.old.clone(),
                edit.new.clone(),
                edit.workplace.clone(),
                self.budget,
            )
        };
        let is_wanted = |label: &str| functions.iter().any(|it| name_in(it) == name_in(label));
        Ok(unless_unfit(
            self.checker
                .program_ids(&request, is_wanted, self.cancel, self.progress),
        )?
        .ok())
    }

    fn label_excerpts(
        &mut self,
        edit: &Edit,
        entry: &str,
        [old, new]: &[Excerpt; 2],
        is_settled: &dyn Fn(&str) -> bool,
    ) -> Result<Result<Batch, Omission>, Error> {
        let uses_ignored = |(version, excerpt): (&Version, &Excerpt)| {
            let sources = excerpt.sources.iter().map(|&at| &version.nodes[at].source);
            sources
                .flat_map(|it| it.included.iter().chain([&it.path]))
                .any(|it| (edit.is_ignored)(it))
        };
        if [(edit.old, old), (edit.new, new)]
            .into_iter()
            .any(uses_ignored)
        {
            return Ok(Err(Omission::Ignored));
        }
        if old.is_mixed || new.is_mixed {
            return Ok(Err(Omission::Unfit(UNFAITHFUL.into())));
        }
        if old.text.len().max(new.text.len()) > LONGEST_EXCERPT_BYTES {
            return Ok(Err(Omission::Unfit(
                "with all that it uses, it is larger than 32 KB".into(),
            )));
        }
        let texts = Texts {
            entry,
            old: &old.text,
            new: &new.text,
            place: &edit.origin.path,
            origin: edit.origin,
        };
        self.label(&texts, is_settled)
    }
}

/// `size` for `size @Tree`.
fn name_in(label: &str) -> &str {
    label.split(" @").next().unwrap_or(label)
}
