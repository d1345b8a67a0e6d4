//! Random values, drawn towards the code's own literals and the edges of each type.

use fastrand::Rng;
use samewise_term::Value;

use crate::literals::Literals;
use crate::shape::{Form, ShapeId, Shapes, Span, Way, Whole};

pub(crate) const LONGEST_LIST: usize = 1100;

const USUAL_PARTS: usize = 60;
const MANY_WAYS: usize = 10;

const CHARACTER_CLASSES: [&str; 6] = [
    "ab",
    "abcxyzABZ",
    "0123456789",
    "a b\n\t\r",
    "-+.,:;/_=\"'\\()[]{}<>@#%&*!?$^|~`",
    "\0\x7f\u{80}\u{a0}éÉßÿİıſǅΣςא٣²\u{2028}\u{ffff}中𐐀😀\u{10ffff}",
];
const SEPARATORS: [&str; 8] = ["", "", " ", "/", ",", "\n", "-", "."];
const WORDS: [&str; 16] = [
    "a", "ab", "Ab", "AB", "0", "1", "42", "-1", "007", "1.5", "  ", "\r\n", "/a", "../a.txt",
    "C:\\a", "http://a",
];
const EXTREME_FLOATS: [f64; 4] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -0.0];

pub(crate) struct Generator<'a> {
    pub shapes: &'a Shapes,
    pub literals: &'a Literals,
    pub random: &'a mut Rng,
    /// From 0 to 1: how readily to pick huge numbers and long lists, which can be slow to run.
    pub boldness: f64,
    pub finite_only: bool,
    /// Earlier parts of this input. Equal and nearly equal parts are rare by chance.
    pub earlier: Vec<(ShapeId, Value)>,
    /// How many parts this input has so far.
    pub made: usize,
}

impl Generator<'_> {
    pub fn chance(&mut self, probability: f64) -> bool {
        self.random.f64() < probability
    }

    /// Favours the front, where the nearest literals are.
    pub fn pick<'t, T>(&mut self, items: &'t [T]) -> Option<&'t T> {
        let within = if self.random.bool() {
            items.len().min(12)
        } else {
            items.len()
        };
        (within > 0).then(|| &items[self.random.usize(..within)])
    }

    /// `size` is roughly how many constructors and elements to spend. The shape must have a
    /// least value.
    pub fn value(&mut self, id: ShapeId, size: usize, scope: &[ShapeId]) -> Value {
        self.made += 1;
        // Nested lists multiply, and a large input finds little that a smaller one would not.
        let size = if self.made > USUAL_PARTS { 0 } else { size };
        if let Some(value) = self.using_parameters(id, size, scope) {
            return value;
        }
        if self.chance(0.12) {
            let alike = Vec::from_iter(self.earlier.iter().filter(|it| it.0 == id));
            if let Some((_, value)) = self.random.choice(alike) {
                return value.clone();
            }
        }
        let value = self.fresh(id, size, scope);
        if scope.is_empty() && self.earlier.len() < 64 && value.nodes() <= 40 {
            self.earlier.push((id, value.clone()));
        }
        value
    }

    fn fresh(&mut self, id: ShapeId, size: usize, scope: &[ShapeId]) -> Value {
        let shapes = self.shapes;
        match shapes[id].form {
            Form::Whole(whole) => whole.clamp(self.whole(whole, size)),
            Form::Char => Value::Char(self.character()),
            Form::Float { single } => {
                let number = self.float(single);
                self.fit_float(number, single)
            }
            Form::List(element) => Value::List(self.list(element, size, scope)),
            Form::Function { argument, result } => Value::Lambda(
                self.value(result, size.min(8), &[scope, &[argument]].concat())
                    .into(),
            ),
            _ => {
                let least = shapes
                    .least(id)
                    .expect("only inhabited shapes are generated");
                let mut ways: Vec<_> = shapes.usable_ways(id).collect();
                // An abstract value is checked before use, which needs it to have no parameters.
                let scope = if matches!(shapes[id].form, Form::Abstract { .. }) {
                    &[]
                } else {
                    scope
                };
                if size == 0 {
                    let is_flat = |id| {
                        shapes[id].ways.is_empty()
                            || shapes
                                .least(id)
                                .is_some_and(|it| it.nodes() < least.nodes())
                    };
                    ways.retain(|(_, way)| way.fields.iter().copied().all(is_flat));
                } else if ways.iter().any(|it| it.1.fields.contains(&id)) && self.chance(0.6) {
                    ways.retain(|(_, way)| way.fields.contains(&id));
                }
                let Some((number, way)) = self.way(ways) else {
                    return least.clone();
                };
                let left = size.saturating_sub(1);
                let recursive = way.fields.iter().filter(|&&field| field == id).count();
                let field = |&field: &ShapeId| {
                    let share = match recursive {
                        0 if way.fields.len() <= 2 || matches!(shapes[id].form, Form::Choice) => {
                            left
                        }
                        0 => left / 2,
                        _ if field == id => left / recursive,
                        _ => left.min(2),
                    };
                    self.value(field, share, scope)
                };
                Value::Built(number, way.fields.iter().map(field).collect())
            }
        }
    }

    /// A syntax tree has dozens of constructors, of which one function looks for a few.
    pub fn way<'w>(&mut self, mut ways: Vec<(usize, &'w Way)>) -> Option<(usize, &'w Way)> {
        if ways.len() > MANY_WAYS && self.chance(0.8) {
            let rank = |way: &Way| self.literals.constructors.get(way.name.new.text()).copied();
            let mentioned = ways.iter().filter(|it| rank(it.1).is_some()).count();
            ways.sort_by_cached_key(|it| rank(it.1).unwrap_or(usize::MAX));
            let nearest = [3, 6, 12][self.random.usize(..3)];
            ways.truncate(if mentioned == 0 {
                ways.len()
            } else {
                mentioned.min(nearest)
            });
        }
        self.random.choice(ways)
    }

    fn literal_whole(&mut self) -> Option<i128> {
        self.pick(&self.literals.wholes).copied()
    }

    fn whole(&mut self, whole: Whole, size: usize) -> i128 {
        let nudge = [0, 0, 1, -1][self.random.usize(..4)];
        let sign = if whole.least < 0 && self.chance(0.2) {
            -1
        } else {
            1
        };
        let bold = self.chance(self.boldness);
        let number = match self.random.u8(..100) {
            0..25 => self
                .literal_whole()
                .map(|it| it.saturating_mul(sign).saturating_add(nudge)),
            25..29 => self
                .literal_whole()
                .zip(self.literal_whole())
                .map(|(a, b)| {
                    [
                        a.saturating_add(b),
                        a.saturating_sub(b),
                        a.saturating_mul(b),
                        a.saturating_mul(3),
                    ][self.random.usize(..4)]
                    .saturating_add(nudge)
                }),
            29..39 => Some(sign * self.random.i128(0..=120)),
            39..43 if bold => Some(sign * self.random.i128(0..=20_000)),
            43..45 if bold => Some(sign * (1 << self.random.u32(2..=65)) + nudge),
            45..47 if bold => Some(sign * 10i128.pow(self.random.u32(1..=12)) + nudge),
            47..51 if bold && whole.is_bounded() => {
                Some([whole.least, whole.greatest][self.random.usize(..2)] + nudge)
            }
            51..54 if bold && whole.is_bounded() => {
                Some(self.random.i128(whole.least..=whole.greatest))
            }
            54..80 if whole.span == Span::Text => Some(u32::from(self.character()).into()),
            54..85 if whole.span == Span::Range => {
                Some(self.random.i128(whole.least..=whole.greatest))
            }
            _ => None,
        };
        number.unwrap_or_else(|| sign * self.random.i128(0..=2 + size.min(12) as i128))
    }

    pub fn character(&mut self) -> char {
        let nudged = |code: i128, by| char::from_u32(u32::try_from(code.saturating_add(by)).ok()?);
        let nudge = self.random.i128(-1..=1);
        let character = match self.random.u8(..100) {
            0..30 => self.pick(&self.literals.characters).copied(),
            30..35 => self
                .pick(&self.literals.characters)
                .and_then(|&it| nudged(it as i128, nudge)),
            35..42 => self.literal_whole().and_then(|code| nudged(code, nudge)),
            42..47 => Some(self.random.char('\0'..='\x7f')),
            47..49 => Some(self.random.char('\u{80}'..='\u{2fff}')),
            _ => None,
        };
        character.unwrap_or_else(|| {
            let class = CHARACTER_CLASSES[self
                .random
                .usize(..CHARACTER_CLASSES.len() + 2)
                .saturating_sub(2)];
            self.character_in(class)
        })
    }

    fn character_in(&mut self, class: &str) -> char {
        let position = self.random.usize(..class.chars().count());
        class.chars().nth(position).expect("it is within the count")
    }

    fn float(&mut self, single: bool) -> f64 {
        let sign = if self.chance(0.25) { -1.0 } else { 1.0 };
        let bold = self.chance(self.boldness);
        let literal = match self.random.bool() {
            true => self.pick(&self.literals.floats).copied(),
            false => self.literal_whole().map(|whole| whole as f64),
        };
        let (largest, smallest) = if single {
            (f32::MAX.into(), f32::MIN_POSITIVE.into())
        } else {
            (f64::MAX, f64::MIN_POSITIVE)
        };
        sign * match (self.random.u8(..100), literal) {
            (0..15, Some(literal)) => literal,
            (15..22, Some(literal)) => {
                literal + [0.5, -0.5, 0.01, -0.01, 1.0, -1.0][self.random.usize(..6)]
            }
            (22..25, Some(literal)) if self.random.bool() => literal.next_up(),
            (22..25, Some(literal)) => literal.next_down(),
            (25..40, _) => f64::from(self.random.u8(..20)) / 2.0,
            (40..60, _) => f64::from(self.random.u8(..30)) / 10.0,
            (60..70, _) => f64::from(self.random.u32(..100_000)) / 100.0,
            (70..76, _) => self.random.f64() * 10.0,
            (76..80, _) if bold => 10f64.powi(self.random.i32(-20..=20)),
            (80..82, _) if bold => [largest, smallest][self.random.usize(..2)],
            (82..87, _) => return EXTREME_FLOATS[self.random.usize(..EXTREME_FLOATS.len())],
            _ => f64::from(self.random.u8(..8)),
        } + 0.0
    }

    pub fn fit_float(&self, number: f64, single: bool) -> Value {
        let number = if single {
            f64::from(number as f32)
        } else {
            number
        };
        // Arithmetic on a huge number soon gives NaN too.
        let is_excluded = self.finite_only && (number.is_nan() || number.abs() > 1e30);
        Value::float(if is_excluded { 0.0 } else { number })
    }

    fn list(&mut self, element: ShapeId, size: usize, scope: &[ShapeId]) -> Vec<Value> {
        if self.shapes.least(element).is_none() {
            return vec![];
        }
        let form = &self.shapes[element].form;
        let is_text = matches!(
            form,
            Form::Char
                | Form::Whole(Whole {
                    span: Span::Text,
                    ..
                })
        );
        if is_text && self.chance(0.5) {
            return self.text(element, size, false);
        }
        let literal_length = self.literal_whole().and_then(|it| usize::try_from(it).ok());
        let length = match (self.random.u8(..100), literal_length, form) {
            (0..6, Some(length @ ..LONGEST_LIST), _)
                if size > 1 && (length < 40 || self.chance(self.boldness / 2.0)) =>
            {
                (length + self.random.usize(..3)).saturating_sub(1)
            }
            (6, ..) if size > 3 && self.chance(self.boldness) => self.random.usize(..150),
            (7..20, _, Form::Whole(whole)) if !self.literals.wholes.is_empty() => {
                // Neighbouring literals are often one table, or one magic prefix.
                let run = &self.literals.wholes[self.random.usize(..self.literals.wholes.len())..];
                let before = [0].repeat(usize::from(self.chance(0.3)));
                let run = before
                    .iter()
                    .chain(run.iter().take(self.random.usize(1..=8)));
                return run.map(|&it| whole.clamp(it)).collect();
            }
            _ => self.random.usize(..=size.max(1)),
        };
        let share = (size / (1 + length / 2)).min(size.saturating_sub(1));
        if matches!(form, Form::Char) && self.random.bool() {
            let class = CHARACTER_CLASSES[self.random.usize(..CHARACTER_CLASSES.len())];
            self.made += length;
            return (0..length)
                .map(|_| Value::Char(self.character_in(class)))
                .collect();
        }
        let mut items: Vec<_> = (0..length)
            .map(|_| self.value(element, share, scope))
            .collect();
        if self.chance(0.15) {
            items.sort_by_key(|item| {
                if let Value::Whole(number) = item {
                    *number
                } else {
                    0
                }
            });
        }
        items
    }

    /// Literals and common words, alone or joined, as characters or bytes.
    pub fn text(&mut self, element: ShapeId, size: usize, continues: bool) -> Vec<Value> {
        let pieces = if self.random.bool() {
            1
        } else {
            self.random.usize(2..=2 + size.min(9) / 3)
        };
        let separator = match self.pick(&self.literals.characters) {
            Some(character) if self.random.bool() => character.to_string(),
            _ => SEPARATORS[self.random.usize(..SEPARATORS.len())].to_owned(),
        };
        let piece = |_| match (self.random.u8(..10), self.pick(&self.literals.strings)) {
            (0..6, Some(literal)) => literal.clone(),
            (6, Some(literal)) if self.random.bool() => literal.to_uppercase(),
            (6, Some(literal)) => literal.to_lowercase(),
            (7, _) => self
                .literal_whole()
                .unwrap_or(0)
                .saturating_add(self.random.i128(-1..=1))
                .to_string(),
            (0..3 | 8, _) => self.character().to_string(),
            _ => WORDS[self.random.usize(..WORDS.len())].to_owned(),
        };
        let mut pieces = Vec::from_iter((0..pieces).map(piece));
        if pieces.len() > 1 && !self.literals.strings.is_empty() && self.chance(0.3) {
            // Neighbouring literals are often the parts of one path or command.
            let run = &self.literals.strings[self.random.usize(..self.literals.strings.len())..];
            pieces = run.iter().take(pieces.len()).cloned().collect();
        }
        let text = pieces.join(&separator);
        let text = if continues && self.random.bool() {
            separator + &text
        } else {
            text
        };
        self.spell(element, &text)
    }

    /// One of the code's own strings, if it has any.
    pub fn word(&mut self, element: ShapeId) -> Vec<Value> {
        match self.pick(&self.literals.strings) {
            Some(literal) => self.spell(element, literal),
            None => self.text(element, 0, false),
        }
    }

    fn spell(&mut self, element: ShapeId, text: &str) -> Vec<Value> {
        self.made += text.len();
        match self.shapes[element].form {
            Form::Char => text.chars().map(Value::Char).collect(),
            _ => text.bytes().map(|byte| Value::Whole(byte.into())).collect(),
        }
    }
}
