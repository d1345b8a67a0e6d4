//! Reads what comes before a module's declarations.

use crate::lexer::{self, Kind, Token};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Header {
    /// `None` where the module has no header.
    pub name: Option<String>,
    /// The modules imported in any CPP branch, each once, in order.
    pub imports: Vec<String>,
}

/// Reads the module's name and imports without parsing, so errors elsewhere do not matter.
pub fn header(text: &str) -> Header {
    let mut header = Header::default();
    let mut keyword = None;
    let mut uses_cpp = false;
    for token in lexer::tokens(text) {
        match (token.kind, token.text(text)) {
            (Kind::Directive, _) => uses_cpp = true,
            (Kind::Comment | Kind::Pragma | Kind::Literal, _) => {}
            (_, "safe" | "qualified" | "splice" | "quote") => {}
            (_, word @ ("module" | "import")) => keyword = Some(word),
            (Kind::Constructor, name) => match keyword.take() {
                Some("module") if header.name.is_none() => header.name = Some(name.to_owned()),
                Some("import") if !header.imports.iter().any(|known| known == name) => {
                    header.imports.push(name.to_owned());
                }
                _ => {}
            },
            // Imports follow a declaration only in another CPP branch.
            (_, "=" | "::") if !uses_cpp => break,
            _ => keyword = None,
        }
    }
    header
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
