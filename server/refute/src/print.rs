//! Values as Haskell source that means the same in both versions.

use samewise_ghc::Error;
use samewise_term::{Name, Side, Sided, Type, Value};

use crate::library::{public_module, strict_twin};
use crate::shape::{Form, Role, ShapeId, Shapes, Way, parameter};
use crate::target::Host;
use crate::template::{Piece, Template};

const PARAMETER_NAMES: [&str; 6] = ["x", "y", "z", "u", "v", "w"];

/// Source, and how tightly it holds together.
#[derive(Debug, Clone)]
pub(crate) struct Code {
    pub text: String,
    binds: Binds,
}

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
enum Binds {
    Loosely,
    Application,
    Atom,
}

impl Code {
    pub fn atom(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            binds: Binds::Atom,
        }
    }

    pub fn loose(text: String) -> Self {
        Self {
            text,
            binds: Binds::Loosely,
        }
    }

    fn at(&self, needed: Binds) -> String {
        if self.binds < needed {
            format!("({})", self.text)
        } else {
            self.text.clone()
        }
    }

    /// As it must be written beside an operator, or before `::`.
    pub fn operand(&self) -> String {
        self.at(Binds::Application)
    }

    pub fn apply(self, arguments: impl IntoIterator<Item = Code>) -> Self {
        arguments.into_iter().fold(self, |function, argument| Self {
            text: format!("{} {}", function.operand(), argument.at(Binds::Atom)),
            binds: Binds::Application,
        })
    }
}

pub(crate) struct Printer<'a, 'b> {
    pub host: &'a mut Host<'b>,
    pub shapes: &'a Shapes,
}

type Printed = Result<Code, Error>;

impl Printer<'_, '_> {
    /// The shortest spelling that both versions have in scope.
    fn in_scope(&mut self, name: &Sided<Name>, is_type: bool) -> Result<Option<String>, Error> {
        let mut found = Sided::try_from_fn(|side: Side| {
            self.host
                .ghc
                .qualifiers(self.host.loaded[side].unit, &name[side], is_type)
        })?;
        found.new.retain(|qualifier| found.old.contains(qualifier));
        let shortest = found
            .new
            .into_iter()
            .min_by_key(|it| it.as_ref().map(String::len));
        let text = name.new.text();
        Ok(
            shortest
                .map(|it| it.map_or(text.to_owned(), |qualifier| format!("{qualifier}.{text}"))),
        )
    }

    /// GHCi reaches what is not in scope through its module's full name.
    fn spell(&mut self, name: &Sided<Name>, is_type: bool) -> Result<String, Error> {
        let loaded = &self.host.loaded.new;
        let is_sliced =
            loaded.replaced.contains(name.new.text()) && loaded.program.defines(&name.new);
        let module = if is_sliced {
            &loaded.module
        } else {
            let home = self.shapes.homes.get(&name.new).filter(|_| is_type);
            home.map_or(public_module(&name.new), String::as_str)
        };
        let text = name.new.text();
        let mut spelt = self.in_scope(name, is_type)?;
        if let (None, Some(twin)) = (&spelt, strict_twin(module)) {
            spelt = self.in_scope(&Sided::from_fn(|_| Name::new(twin, text)), is_type)?;
        }
        Ok(spelt.unwrap_or_else(|| format!("{module}.{text}")))
    }

    pub fn template(&mut self, template: Template, holes: &[Code]) -> Printed {
        let mut text = String::new();
        for piece in template.pieces() {
            text += &match piece {
                Piece::Hole(hole) => holes[hole].at(Binds::Atom),
                Piece::Name(name) => self.spell(&Sided::from_fn(|_| name.clone()), false)?,
                Piece::Syntax(text) => text.into(),
            };
        }
        Ok(match template.text.contains(' ') {
            true => Code {
                text,
                binds: Binds::Application,
            },
            false => Code::atom(text),
        })
    }

    /// A call of a building function or an observer.
    pub fn way(&mut self, way: &Way, arguments: Vec<Code>) -> Printed {
        match way.template {
            Some(template) => self.template(template, &arguments),
            None => self.call(&way.name, arguments),
        }
    }

    pub fn call(&mut self, name: &Sided<Name>, arguments: Vec<Code>) -> Printed {
        let spelt = self.spell(name, false)?;
        Ok(match &arguments[..] {
            _ if !name.new.is_operator() => Code::atom(spelt).apply(arguments),
            [left, right] => Code::loose(format!("{} {spelt} {}", left.operand(), right.operand())),
            _ => Code::atom(format!("({spelt})")).apply(arguments),
        })
    }

    pub fn library(&mut self, key: &str, arguments: Vec<Code>) -> Printed {
        self.call(&Sided::from_fn(|_| key.into()), arguments)
    }

    pub fn annotate(&mut self, code: &Code, ty: &Type) -> Printed {
        let mut failure = Ok(());
        let written = ty.write(0, &[], &mut |name| {
            let name = self.in_both(name);
            self.spell(&name, true).unwrap_or_else(|error| {
                failure = Err(error);
                String::new()
            })
        });
        failure.map(|()| Code::loose(format!("{} :: {written}", code.operand())))
    }

    /// The two versions may give their module different names.
    fn in_both(&self, name: &Name) -> Sided<Name> {
        self.host.loaded.map(
            |loaded| match name.module() == self.host.loaded.new.module {
                true => Name::new(&loaded.module, name.text()),
                false => name.clone(),
            },
        )
    }

    /// A record's selectors, if both versions can name them all.
    pub fn selectors(&mut self, way: &Way) -> Result<Option<Vec<Code>>, Error> {
        let Role::Constructor { labels, .. } = &way.role else {
            return Ok(None);
        };
        let mut selectors = vec![];
        for label in labels {
            let name = way
                .name
                .map(|constructor| Name::new(constructor.module(), label));
            let Some(spelt) = self.in_scope(&name, false)? else {
                return Ok(None);
            };
            selectors.push(Code::atom(if name.new.is_operator() {
                format!("({spelt})")
            } else {
                spelt
            }));
        }
        Ok(Some(selectors).filter(|it| !it.is_empty()))
    }

    pub fn value(&mut self, id: ShapeId, value: &Value) -> Printed {
        self.code(id, value, &[], &[], false)
    }

    fn code(
        &mut self,
        id: ShapeId,
        value: &Value,
        scope: &[ShapeId],
        names: &[String],
        is_pattern: bool,
    ) -> Printed {
        let shapes = self.shapes;
        let inner_scope = shapes.scope_within(id, value, scope);
        let mut names = names.to_vec();
        if let Value::Lambda(body) = value {
            let depth = names.len();
            let name = PARAMETER_NAMES
                .get(depth)
                .map_or(format!("x{depth}"), |it| (*it).to_owned());
            names.push(if uses(body, 0) { name } else { "_".to_owned() });
        }
        let children = value
            .children()
            .iter()
            .zip(shapes.of_children(id, value, scope));
        let children =
            children.map(|(child, id)| self.code(id, child, &inner_scope, &names, is_pattern));
        let children = children.collect::<Result<Vec<_>, _>>()?;
        Ok(match value {
            &Value::Whole(number) => match shapes[id].form {
                Form::Whole(whole)
                    if number.abs() > 1 << 30 && number == whole.greatest && whole.is_bounded() =>
                {
                    self.library("Prelude maxBound", vec![])?
                }
                Form::Whole(whole)
                    if number < -(1 << 30) && number == whole.least && whole.is_bounded() =>
                {
                    self.library("Prelude minBound", vec![])?
                }
                _ => signed(number.to_string()),
            },
            &Value::Char(character) => Code::atom(format!("'{}'", escape(&[character], '\''))),
            &Value::Float(bits) => float(
                f64::from_bits(bits),
                matches!(shapes[id].form, Form::Float { single: true }),
            ),
            Value::List(items) => self.list(id, items, children, is_pattern)?,
            Value::Cycle(items) => {
                let list = self.list(id, items, children, false)?;
                self.library("Prelude cycle", vec![list])?
            }
            &Value::Built(way, _) => self.built(id, &shapes[id].ways[way], children)?,
            Value::Lambda(body) => {
                let (name, code) = (parameter(&names, 0), &children[0].text);
                Code::loose(match **body {
                    Value::Lambda(_) => format!("\\{name} {}", &code[1..]),
                    _ => format!("\\{name} -> {code}"),
                })
            }
            &Value::Parameter(position, _) => {
                Code::atom(parameter(&names, position)).apply(children)
            }
            Value::Operation(operator, _) => {
                self.library(&format!("Prelude {}", operator.symbol()), children)?
            }
            Value::Match(position, pattern, _) => {
                let pattern = self
                    .code(parameter(scope, *position), pattern, &[], &[], true)?
                    .text;
                let (subject, yes, no) = (
                    parameter(&names, *position),
                    &children[0].text,
                    &children[1].text,
                );
                Code::loose(format!(
                    "case {subject} of {{ {pattern} -> {yes}; _ -> {no} }}"
                ))
            }
            Value::Missing if is_pattern => Code::atom("_"),
            Value::Missing | Value::Undefined => self.library("Prelude undefined", vec![])?,
        })
    }

    fn list(
        &mut self,
        id: ShapeId,
        items: &[Value],
        codes: Vec<Code>,
        is_pattern: bool,
    ) -> Printed {
        if items.len() > 8 && !is_pattern && items.iter().all(|item| *item == items[0]) {
            return self.library(
                "Prelude replicate",
                vec![Code::atom(items.len().to_string()), codes[0].clone()],
            );
        }
        let characters = items.iter().map(|item| {
            if let Value::Char(it) = item {
                Some(*it)
            } else {
                None
            }
        });
        Ok(Code::atom(match characters.collect::<Option<Vec<_>>>() {
            Some(text) if self.shapes[id].types.new == Type::string() => {
                format!("\"{}\"", escape(&text, '"'))
            }
            _ => format!("[{}]", joined(codes.into_iter().map(|code| code.text))),
        }))
    }

    fn built(&mut self, id: ShapeId, way: &Way, fields: Vec<Code>) -> Printed {
        match way.role {
            Role::Checked { is_maybe: true, .. } => {
                let built = self.call(&way.name, fields)?;
                self.library("Data.Maybe fromJust", vec![built])
            }
            Role::Checked {
                is_maybe: false, ..
            } => {
                let arguments = vec![
                    self.library("Prelude undefined", vec![])?,
                    self.call(&way.name, fields)?,
                ];
                self.library("Data.Either fromRight", arguments)
            }
            Role::Generator => {
                let value = self.way(way, fields)?;
                self.annotate(&value, &self.shapes[id].types.new)
            }
            Role::Constructor { .. } => self.constructor(way, fields),
            _ => self.way(way, fields),
        }
    }

    /// Serves for patterns too.
    pub fn constructor(&mut self, way: &Way, fields: Vec<Code>) -> Printed {
        if way.name.new.is_tuple() {
            return Ok(Code::atom(format!(
                "({})",
                joined(fields.into_iter().map(|it| it.text))
            )));
        }
        let Some(selectors) = self.selectors(way)?.filter(|it| it.len() > 1) else {
            return self.call(&way.name, fields);
        };
        let fields = selectors
            .iter()
            .zip(fields)
            .map(|(label, field)| format!("{} = {}", label.text, field.text));
        let text = format!(
            "{} {{{}}}",
            self.call(&way.name, vec![])?.text,
            joined(fields)
        );
        Ok(Code {
            text,
            binds: Binds::Application,
        })
    }
}

fn joined(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", ")
}

fn uses(value: &Value, position: usize) -> bool {
    let inner = position + usize::from(matches!(value, Value::Lambda(_)));
    matches!(value, Value::Parameter(it, _) | Value::Match(it, ..) if *it == position)
        || value.children().iter().any(|child| uses(child, inner))
}

fn signed(text: String) -> Code {
    if text.starts_with('-') {
        Code::loose(text)
    } else {
        Code::atom(text)
    }
}

fn float(number: f64, single: bool) -> Code {
    match number {
        _ if number.is_nan() => Code::loose("0 / 0".into()),
        f64::INFINITY => Code::loose("1 / 0".into()),
        f64::NEG_INFINITY => Code::loose("-1 / 0".into()),
        _ if single => signed(format!("{:?}", number as f32)),
        _ => signed(format!("{number:?}")),
    }
}

/// ASCII only, so that a call survives any terminal and locale.
fn escape(characters: &[char], quote: char) -> String {
    let mut text = String::new();
    let mut after_number = false;
    for &character in characters {
        if std::mem::take(&mut after_number) && character.is_ascii_digit() {
            text.push_str("\\&");
        }
        match character {
            '\n' | '\t' | '\r' | '\\' => text.extend(character.escape_default()),
            _ if character == quote => text.extend(['\\', quote]),
            ' '..='~' => text.push(character),
            _ => {
                text.push_str(&format!("\\{}", u32::from(character)));
                after_number = true;
            }
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_digit_does_not_extend_a_numeric_escape() {
        assert_eq!(escape(&['é', '1', '"', '\'', '\n'], '"'), r#"\233\&1\"'\n"#);
    }

    #[test]
    fn floats_read_back_exactly() {
        let texts = [0.1, -0.0, 1e300, f64::NAN].map(|it| float(it, false).at(Binds::Atom));
        assert_eq!(texts, ["0.1", "(-0.0)", "1e300", "(0 / 0)"]);
        assert_eq!(float(f64::from(0.1f32), true).text, "0.1");
    }
}
