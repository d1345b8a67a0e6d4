//! Haskell source with holes. One text is both run and printed, so the two cannot drift apart.

use samewise_ghc::Expression;
use samewise_term::Name;

/// An application, in which `_1` to `_9` are holes, `#name` is from `module`, and a name with no
/// qualifier is the Prelude's.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Template {
    pub module: &'static str,
    pub text: &'static str,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Piece {
    Hole(usize),
    Name(Name),
    Syntax(&'static str),
}

impl Template {
    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        let is_separator = |it: char| " (),[]:".contains(it);
        let words = self.text.split_inclusive(is_separator);
        let words = words.flat_map(move |it| {
            let (word, separator) = it.split_at(it.trim_end_matches(is_separator).len());
            [word, separator]
        });
        words.filter(|it| !it.is_empty()).map(move |word| {
            let first = word.chars().next().expect("it is not empty");
            match (first, word.rsplit_once('.')) {
                ('_', _) => Piece::Hole(usize::from(word.as_bytes()[1] - b'1')),
                ('#', _) => Piece::Name(Name::new(self.module, &word[1..])),
                ('A'..='Z', Some((module, text))) => Piece::Name(Name::new(module, text)),
                ('"' | '0'..='9', _) => Piece::Syntax(word),
                _ if is_separator(first) => Piece::Syntax(word),
                _ => Piece::Name(Name::new("Prelude", word)),
            }
        })
    }

    /// The function that takes each hole in turn.
    pub fn function(self, holes: usize) -> Expression {
        let lambdas = (0..holes).map(|hole| format!("\\x{hole} -> "));
        let body = self.pieces().map(|piece| match piece {
            Piece::Hole(hole) => format!("x{hole}"),
            Piece::Name(name) => format!("{}.{}", name.module(), name.text()),
            Piece::Syntax(text) => text.into(),
        });
        Expression::Library(lambdas.chain(body).collect())
    }
}

/// The name as that module exports it, for use before its arguments.
pub(crate) fn qualified(module: &str, name: &Name) -> String {
    match name.is_operator() {
        true => format!("({module}.{})", name.text()),
        false => format!("{module}.{}", name.text()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_is_qualified() {
        let text = r#"#run (const 0 . Data.List.nub) "" (_2 : [_1])"#;
        let Expression::Library(source) = Template { module: "M", text }.function(2) else {
            panic!("it needs no scope");
        };
        assert_eq!(
            source,
            r#"\x0 -> \x1 -> M.run (Prelude.const 0 Prelude.. Data.List.nub) "" (x1 : [x0])"#
        );
    }
}
