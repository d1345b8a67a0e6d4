//! A document's text, and the only place where protocol positions are converted.

use std::fmt;

use ropey::{Rope, RopeSlice};
use samewise_check::Place;
use samewise_edit::Edit;
use tower_lsp_server::ls_types::{
    Position, PositionEncodingKind, Range, TextDocumentContentChangeEvent, TextEdit,
};

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    const ALL: [Self; 3] = [Self::Utf8, Self::Utf16, Self::Utf32];

    /// The client lists its favourite first, and UTF-16 is the protocol's default.
    pub fn choose(offered: &[PositionEncodingKind]) -> Self {
        let known = |kind| {
            Self::ALL
                .into_iter()
                .find(|encoding| encoding.kind() == kind)
        };
        offered.iter().cloned().find_map(known).unwrap_or_default()
    }

    pub fn kind(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
            Self::Utf32 => PositionEncodingKind::UTF32,
        }
    }

    fn length(self, text: RopeSlice) -> usize {
        match self {
            Self::Utf8 => text.len_bytes(),
            Self::Utf16 => text.len_utf16_cu(),
            Self::Utf32 => text.len_chars(),
        }
    }

    /// How many whole characters of `text` fit in `units`.
    fn characters(self, text: RopeSlice, units: usize) -> usize {
        let units = units.min(self.length(text));
        match self {
            Self::Utf8 => text.byte_to_char(units),
            Self::Utf16 => text.utf16_cu_to_char(units),
            Self::Utf32 => units,
        }
    }
}

/// Clones share their storage.
#[derive(Debug, Clone)]
pub struct Text {
    rope: Rope,
    encoding: Encoding,
}

impl Text {
    pub fn new(text: &str, encoding: Encoding) -> Self {
        Self {
            rope: Rope::from_str(text),
            encoding,
        }
    }

    /// Gives the range that was replaced, and the number of line breaks that took its place.
    pub fn apply(&mut self, change: &TextDocumentContentChangeEvent) -> (Range, u32) {
        let (start, end, inserted) = match change.range {
            Some(range) => {
                let (a, b) = (self.character_at(range.start), self.character_at(range.end));
                (a.min(b), a.max(b), &change.text[..])
            }
            None => self.narrowed(&change.text),
        };
        let position = |it| self.position_of(self.rope.char_to_byte(it));
        let replaced = Range::new(position(start), position(end));
        self.rope.remove(start..end);
        self.rope.insert(start, inserted);
        let last = self.rope.char_to_line(start + inserted.chars().count()) as u32;
        (replaced, last.saturating_sub(replaced.start.line))
    }

    /// The characters that a whole new text does not share at either end, and what replaces them.
    fn narrowed<'a>(&self, new: &'a str) -> (usize, usize, &'a str) {
        let is_same = |it: &(char, char)| it.0 == it.1;
        let start = self
            .rope
            .chars()
            .zip(new.chars())
            .take_while(is_same)
            .count();
        let rest = &new[self.rope.char_to_byte(start)..];
        let tail = self.rope.slice(start..);
        let backwards = tail
            .chars_at(tail.len_chars())
            .reversed()
            .zip(rest.chars().rev());
        let end = self.rope.len_chars() - backwards.take_while(is_same).count();
        (
            start,
            end,
            &rest[..rest.len() - self.rope.slice(end..).len_bytes()],
        )
    }

    pub fn range_of(&self, place: Place) -> Range {
        Range::new(
            self.position_at((place.line, place.start)),
            self.position_at((place.line, place.end)),
        )
    }

    /// From a line as GHC counts them, and a column in bytes.
    pub fn position_at(&self, (line, bytes): (usize, usize)) -> Position {
        self.position_of((self.start_of_haskell_line(line) + bytes).min(self.rope.len_bytes()))
    }

    pub fn edit(&self, edit: Edit) -> TextEdit {
        TextEdit::new(
            Range::new(self.position_at(edit.start), self.position_at(edit.end)),
            edit.text,
        )
    }

    pub fn end_of_line(&self, line: u32) -> Position {
        self.position_of(
            self.rope
                .char_to_byte(self.character_at(Position::new(line, u32::MAX))),
        )
    }

    /// The range of the name, if that is the token at the position.
    pub fn name_at(&self, name: &str, position: Position) -> Option<Range> {
        let start = self.rope.try_line_to_byte(position.line as usize).ok()?;
        let line = self.rope.get_line(position.line as usize)?.to_string();
        let tokens = samewise_syntax::code_tokens(&line)
            .into_iter()
            .filter(|it| it.text(&line) == name);
        let mut ranges = tokens.map(|it| {
            Range::new(
                self.position_of(start + it.start),
                self.position_of(start + it.end),
            )
        });
        ranges.find(|it| it.start <= position && position <= it.end)
    }

    /// A position past the end of its line, or of the text, means that end.
    fn character_at(&self, position: Position) -> usize {
        let number = position.line as usize;
        let Some(line) = self.rope.get_line(number) else {
            return self.rope.len_chars();
        };
        let backwards = line.chars_at(line.len_chars()).reversed();
        let ending = backwards
            .take_while(|character| matches!(character, '\r' | '\n'))
            .count();
        let content = line.slice(..line.len_chars() - ending);
        self.rope.line_to_char(number)
            + self
                .encoding
                .characters(content, position.character as usize)
    }

    fn position_of(&self, byte: usize) -> Position {
        let character = self.rope.byte_to_char(byte);
        let line = self.rope.char_to_line(character);
        let before = self.rope.slice(self.rope.line_to_char(line)..character);
        Position::new(line as u32, self.encoding.length(before) as u32)
    }

    /// In bytes. GHC, unlike the protocol, ends no line at a lone carriage return.
    fn start_of_haskell_line(&self, line: usize) -> usize {
        let Some(breaks_before) = line.checked_sub(2) else {
            let marked = self.rope.get_char(0) == Some(BYTE_ORDER_MARK);
            return if marked {
                BYTE_ORDER_MARK.len_utf8()
            } else {
                0
            };
        };
        let mut start = 0;
        let mut breaks = self.rope.chunks().flat_map(|chunk| {
            let offset = start;
            start += chunk.len();
            chunk.match_indices('\n').map(move |it| offset + it.0)
        });
        breaks
            .nth(breaks_before)
            .map_or(self.rope.len_bytes(), |it| it + 1)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rope.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::RngSeed;

    use super::*;

    fn change(start: Position, end: Position, text: &str) -> TextDocumentContentChangeEvent {
        let range = Some(Range::new(start, end));
        TextDocumentContentChangeEvent {
            range,
            range_length: None,
            text: text.into(),
        }
    }

    /// Every place that a position can name, as a byte offset, worked out the slow way.
    fn places(text: &str, encoding: Encoding) -> Vec<(usize, Position)> {
        let (mut places, mut position) = (Vec::new(), Position::new(0, 0));
        for (offset, character) in text.char_indices() {
            if character == '\n' && text[..offset].ends_with('\r') {
                continue;
            }
            places.push((offset, position));
            position.character += match encoding {
                Encoding::Utf8 => character.len_utf8() as u32,
                Encoding::Utf16 => character.len_utf16() as u32,
                Encoding::Utf32 => 1,
            };
            if matches!(character, '\r' | '\n') {
                position = Position::new(position.line + 1, 0);
            }
        }
        places.push((text.len(), position));
        places
    }

    fn texts(longest: usize) -> impl Strategy<Value = String> {
        let pieces = &[
            "a", "\t", "é", "長", "𝔸", "\n", "\r", "\r\n", "\u{feff}", "\u{2028}", "\u{c}",
            "\u{85}",
        ];
        prop::collection::vec(select(pieces), 0..longest).prop_map(|pieces| pieces.concat())
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn incremental_edits_agree_with_a_plain_string(
            opened in texts(1500),
            edits in prop::collection::vec((any::<Index>(), 0..40usize, texts(8)), 1..12),
        ) {
            for encoding in Encoding::ALL {
                let (mut text, mut model) = (Text::new(&opened, encoding), opened.clone());
                for (start, length, inserted) in &edits {
                    let places = places(&model, encoding);
                    let start = start.index(places.len());
                    let (from, to) = (places[start], places[(start + length).min(places.len() - 1)]);
                    prop_assert_eq!(text.position_of(from.0), from.1);
                    text.apply(&change(from.1, to.1, inserted));
                    model.replace_range(from.0..to.0, inserted);
                    prop_assert_eq!(&text.to_string(), &model);
                }
            }
        }
    }

    #[test]
    fn impossible_positions_are_clamped() {
        let edited = |encoding, start: (u32, u32), end: (u32, u32)| {
            let mut text = Text::new("a𝔸\r\nb", encoding);
            text.apply(&change(
                Position::new(start.0, start.1),
                Position::new(end.0, end.1),
                "_",
            ));
            text.to_string()
        };
        for encoding in Encoding::ALL {
            assert_eq!(edited(encoding, (0, 99), (0, u32::MAX)), "a𝔸_\r\nb");
            assert_eq!(edited(encoding, (1, 0), (u32::MAX, 0)), "a𝔸\r\n_");
            assert_eq!(edited(encoding, (1, 0), (0, 1)), "a_b");
        }
        assert_eq!(edited(Encoding::Utf8, (0, 3), (0, 3)), "a_𝔸\r\nb");
        assert_eq!(edited(Encoding::Utf16, (0, 2), (0, 2)), "a_𝔸\r\nb");
    }

    #[test]
    fn places_skip_the_byte_order_mark_and_count_lines_as_ghc_does() {
        let text = Text::new("\u{feff}𝔸é = 1 -- \r x\r\n\tf = 2", Encoding::Utf16);
        let range = |line, start, end| {
            let Range { start, end } = text.range_of(Place { line, start, end });
            (start.line, start.character, end.character)
        };
        assert_eq!(range(1, 0, 6), (0, 1, 4));
        assert_eq!(range(2, 1, 2), (2, 1, 2));
        assert_eq!(range(9, 0, 9), (2, 6, 6));
    }
}
