//! Finds the test suite that a counterexample belongs in, or starts one.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use samewise_edit::{Framework, Source};
use samewise_source::file_of;
use samewise_syntax::{clean, header};
use tower_lsp_server::ls_types::*;

use super::subject::Subject;
use crate::lsp::text::{Encoding, Text};
use crate::lsp::workspace::Workspace;
use crate::project::files;

pub struct Addition {
    pub path: PathBuf,
    pub is_new: bool,
    pub edits: Vec<TextEdit>,
}

/// A suite of the same package that imports the module comes first, and of those the one named for it.
pub fn add_test(
    subject: &Subject,
    framework: Framework,
    workspace: &Workspace,
    encoding: Encoding,
) -> anyhow::Result<Addition> {
    let example = subject.example().context("it has no counterexample")?;
    let path = subject.path.as_deref().context("save the file first")?;
    subject.with_function(|function| {
        let (module, package) = (function.new.module_name(), package_of(path));
        let own = framework.suite_for(&module);
        let mut suites = Vec::from_iter(workspace.sources().filter_map(|(path, text)| {
            let header = header(&clean(&path, &text));
            let imports = |name: &str| header.imports.iter().any(|it| it.module == name);
            let rank = (header.name.as_ref() != Some(&own), !imports(&module));
            let is_elsewhere = !path
                .strip_prefix(package)
                .ok()?
                .to_string_lossy()
                .to_lowercase()
                .contains("test");
            let is_ours = path.starts_with(package) && package_of(&path).starts_with(package);
            // hspec has a suite for each module, and tasty mostly one for all.
            let fits = framework == Framework::Tasty
                || rank != (true, true)
                || header.name.as_deref().is_none_or(|it| it == "Main");
            let is_benchmark = header
                .imports
                .iter()
                .any(|it| it.module.ends_with(".Bench"));
            (imports(framework.module()) && is_ours && fits && !is_benchmark).then_some((
                (is_elsewhere, rank),
                path,
                text,
            ))
        }));
        suites.sort();
        for (_, path, text) in suites {
            ensure!(
                !samewise_edit::has_test(&text, example),
                "{} has that test already",
                path.display()
            );
            if let Some(edits) =
                framework.add_to(&Source::new(&path, &text, None), function, example)
            {
                let text = Text::new(&text, encoding);
                return Ok(Addition {
                    path,
                    is_new: false,
                    edits: edits.into_iter().map(|it| text.edit(it)).collect(),
                });
            }
        }
        let folder = ["test", "tests"]
            .map(|it| package.join(it))
            .into_iter()
            .find(|it| it.is_dir());
        let path = folder
            .unwrap_or_else(|| package.join("test"))
            .join(file_of(&own));
        ensure!(
            !path.exists(),
            "found no list of tests to add to in {}",
            path.display()
        );
        let edits = vec![TextEdit::new(
            Range::default(),
            framework.new_suite(function, example),
        )];
        Ok(Addition {
            path,
            is_new: true,
            edits,
        })
    })
}

/// The folder of its `.cabal` file, or else of its repository, or else its own.
fn package_of(file: &Path) -> &Path {
    let manifest = files::manifests_above(file).into_iter().next();
    let holds_manifest = |it: &&Path| manifest.as_deref().and_then(Path::parent) == Some(it);
    let found = file
        .ancestors()
        .skip(1)
        .find(|it| holds_manifest(it) || it.join(".git").exists());
    found.or(file.parent()).unwrap_or(file)
}

impl Addition {
    pub fn into_edit(self, uri: Uri) -> WorkspaceEdit {
        if !self.is_new {
            return WorkspaceEdit::new([(uri, self.edits)].into());
        }
        let create = ResourceOp::Create(CreateFile {
            uri: uri.clone(),
            options: None,
            annotation_id: None,
        });
        let fill = TextDocumentEdit {
            text_document: OptionalVersionedTextDocumentIdentifier { uri, version: None },
            edits: self.edits.into_iter().map(OneOf::Left).collect(),
        };
        let operations = vec![
            DocumentChangeOperation::Op(create),
            DocumentChangeOperation::Edit(fill),
        ];
        WorkspaceEdit {
            document_changes: Some(DocumentChanges::Operations(operations)),
            ..WorkspaceEdit::default()
        }
    }
}
