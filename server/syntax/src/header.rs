//! Reads what comes before a module's declarations.

use std::ops::Range;

use crate::lexer::{self, Kind, Token};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Header {
    /// `None` where the module has no header.
    pub name: Option<String>,
    /// Those of every CPP branch, in order.
    pub imports: Vec<Import>,
    /// What its `LANGUAGE` and `OPTIONS_GHC` pragmas say, as GHC's flags.
    pub flags: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Import {
    pub module: String,
    pub is_boot: bool,
    /// The package that it names, and the bytes that do so.
    pub package: Option<(String, Range<usize>)>,
}

/// Reads the module's name and imports without parsing, so errors elsewhere do not matter.
pub fn header(text: &str) -> Header {
    let mut header = Header::default();
    let (mut keyword, mut import) = (None, Import::default());
    let mut uses_cpp = false;
    for token in lexer::tokens(text) {
        match (token.kind, token.text(text)) {
            (Kind::Directive, _) => uses_cpp = true,
            (Kind::Pragma, pragma) => {
                header.flags.extend(pragma_flags(pragma));
                import.is_boot |= lexer::pragma_parts(pragma).0 == "SOURCE";
            }
            (Kind::Literal, literal) => {
                import.package = Some((literal.trim_matches('"').into(), token.start..token.end));
            }
            (Kind::Comment, _) | (_, "safe" | "qualified" | "splice" | "quote") => {}
            (_, word @ ("module" | "import")) => {
                (keyword, import) = (Some(word), Import::default())
            }
            (Kind::Constructor, name) => match keyword.take() {
                Some("module") if header.name.is_none() => header.name = Some(name.to_owned()),
                Some("import") => header.imports.push(Import {
                    module: name.to_owned(),
                    ..import.clone()
                }),
                _ => {}
            },
            // Imports follow a declaration only in another CPP branch.
            (_, "=" | "::") if !uses_cpp => break,
            _ => keyword = None,
        }
    }
    header
}

pub(crate) fn pragma_flags(pragma: &str) -> Vec<String> {
    match lexer::pragma_parts(pragma) {
        (keyword, rest) if keyword == "LANGUAGE" => {
            let names = lexer::tokens(rest).filter(|it| it.kind == Kind::Constructor);
            names.map(|it| format!("-X{}", it.text(rest))).collect()
        }
        (keyword, rest) if keyword == "OPTIONS_GHC" || keyword == "OPTIONS" => {
            let words = rest.split(|c: char| c.is_whitespace() || "\",[]".contains(c));
            words
                .filter(|it| !it.is_empty())
                .map(str::to_owned)
                .collect()
        }
        _ => vec![],
    }
}

impl Header {
    /// Whether the last word on an extension, in the project's flags and then the file, is yes.
    pub fn says(&self, project_flags: &[String], extension: &str) -> Option<bool> {
        project_flags
            .iter()
            .chain(&self.flags)
            .rev()
            .find_map(|flag| {
                let name = if flag == "-cpp" {
                    "CPP"
                } else {
                    flag.strip_prefix("-X")?
                };
                (name == extension || name.strip_prefix("No") == Some(extension))
                    .then_some(name == extension)
            })
    }

    /// With the `Prelude` that no line imports, for a project may have its own.
    pub fn all_imports(&self, project_flags: &[String]) -> Vec<Import> {
        const PRELUDE: &str = "Prelude";
        let is_implicit = self
            .says(project_flags, "ImplicitPrelude")
            .unwrap_or(self.says(project_flags, "RebindableSyntax") != Some(true))
            && self.name.as_deref() != Some(PRELUDE)
            && self.imports.iter().all(|it| it.module != PRELUDE);
        let prelude = is_implicit.then(|| Import {
            module: PRELUDE.into(),
            ..Import::default()
        });
        self.imports.iter().cloned().chain(prelude).collect()
    }
}

/// The strings in the code that have no escapes.
pub fn plain_strings(text: &str) -> impl Iterator<Item = &str> {
    let literals = lexer::tokens(text).filter(|it| it.kind == Kind::Literal);
    literals
        .filter_map(|it| it.text(text).strip_prefix('"')?.strip_suffix('"'))
        .filter(|it| !it.contains('\\'))
}

/// The file's pragmas and its `module … where`.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Preamble {
    pub pragmas: Vec<String>,
    /// The tokens between `module` and `where`: the name, then the export list.
    pub words: Vec<String>,
    pub lacks_where: bool,
}

impl Preamble {
    /// Also returns how many of the tokens it takes up.
    pub fn read(text: &str, tokens: &[Token]) -> (Preamble, usize) {
        let texts = |tokens: &[Token]| tokens.iter().map(|t| t.text(text).to_owned()).collect();
        let leading = tokens
            .iter()
            .take_while(|token| token.kind == Kind::Pragma)
            .count();
        if tokens
            .get(leading)
            .is_none_or(|token| token.text(text) != "module")
        {
            // With no header, the later pragmas may be declarations.
            let last = tokens[..leading]
                .iter()
                .rposition(|token| is_file_pragma(token.text(text)));
            let length = last.map_or(0, |last| last + 1);
            let pragmas = texts(&tokens[..length]);
            return (
                Preamble {
                    pragmas,
                    ..Preamble::default()
                },
                length,
            );
        }
        let rest = &tokens[leading + 1..];
        let stop = (rest.iter())
            .position(|token| matches!(token.text(text), "where" | "import" | "=" | "::"));
        let lacks_where = stop.is_none_or(|stop| rest[stop].text(text) != "where");
        let words = match stop {
            Some(stop) if lacks_where => rest[..=stop]
                .iter()
                .rposition(|token| token.starts_line)
                .unwrap_or(stop),
            stop => stop.unwrap_or(rest.len()),
        };
        let preamble = Preamble {
            pragmas: texts(&tokens[..leading]),
            words: texts(&rest[..words]),
            lacks_where,
        };
        (preamble, leading + 1 + words + usize::from(!lacks_where))
    }

    pub fn module_name(&self) -> &str {
        self.words.first().map_or("Main", String::as_str)
    }

    pub fn export_list(&self) -> &[String] {
        self.words.get(1..).unwrap_or_default()
    }
}

fn is_file_pragma(pragma: &str) -> bool {
    let (keyword, _) = lexer::pragma_parts(pragma);
    keyword == "LANGUAGE" || keyword == "INCLUDE" || keyword.starts_with("OPTIONS")
}
