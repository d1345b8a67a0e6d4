//! From an edit within a project to pairs that stand alone.

use std::path::Path;

use samewise_check::{Error, Rules, Version};
use samewise_store::{Batch, Origin};
use samewise_syntax::{Excerpt, Member, Module, Project};

use crate::{Curator, Gathered, Omission, Texts};

/// Nobody would train on more, and checking it would take long.
const LONGEST_EXCERPT_BYTES: usize = 32 << 10;

pub struct Edit<'a> {
    pub old: &'a Version,
    pub new: &'a Version,
    /// `None` for all whose own text changed.
    pub function: Option<&'a str>,
    pub origin: &'a Origin,
    pub rules: &'a Rules,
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
        for function in functions {
            let name = function.split(" @").next().unwrap_or_default();
            let cut = |all_imports| projects.each_ref().map(|it| it.excerpt(name, all_imports));
            let excerpts = cut(false);
            let mut result = self.label_excerpts(edit, &function, &excerpts, is_settled)?;
            if matches!(result, Err(Omission::Unfit(_)))
                && excerpts.iter().any(|it| it.lacks_imports)
            {
                result = self
                    .label_excerpts(edit, &function, &cut(true), is_settled)?
                    .or(result);
            }
            match result {
                Ok(batch) => gathered.batch.append(batch),
                Err(omission) => gathered.omissions.push((function, omission)),
            }
        }
        Ok(gathered)
    }

    fn label_excerpts(
        &mut self,
        edit: &Edit,
        entry: &str,
        [old, new]: &[Excerpt; 2],
        is_settled: &dyn Fn(&str) -> bool,
    ) -> Result<Result<Batch, Omission>, Error> {
        let uses_ignored = |(version, excerpt): (&Version, &Excerpt)| {
            (excerpt.sources.iter()).any(|&at| (edit.is_ignored)(&version.nodes[at].source.path))
        };
        if [(edit.old, old), (edit.new, new)]
            .into_iter()
            .any(uses_ignored)
        {
            return Ok(Err(Omission::Ignored));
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
