//! Tells at which types Haskell's comparisons are the logic's. The logic's equality is identity
//! and its order is that of numbers, whatever a type's `Eq` and `Ord` instances say.

use std::collections::HashSet;
use std::slice;

use super::phrase::{Phrase, split_once};
use super::scope::Declared;
use super::types::{self, Type};
use crate::lexer::Kind;

/// Bounds the stack on a chain of data types.
const MOST_TYPES: usize = 64;

/// As much of a type as comparing its values takes. The default knows nothing.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Domain {
    pub sort: Sort,
    /// Whether `==` holds of identical values and of no others.
    pub has_identity: bool,
    /// Those of a tuple.
    pub fields: Vec<Domain>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Sort {
    Int,
    Integer,
    /// Any other whole number.
    Sized,
    Real,
    Char,
    List,
    #[default]
    Other,
}

impl Sort {
    fn of(declared: &Declared, ty: &Type) -> Sort {
        match ty.head.as_deref().unwrap_or("_") {
            name if declared.own.contains(name) => Sort::Other,
            "Int" => Sort::Int,
            "Integer" => Sort::Integer,
            "Int8" | "Int16" | "Int32" | "Int64" | "Natural" | "Word" | "Word8" | "Word16"
            | "Word32" | "Word64" => Sort::Sized,
            "Double" | "Float" | "Rational" => Sort::Real,
            "Char" => Sort::Char,
            "[]" | "String" => Sort::List,
            _ => Sort::Other,
        }
    }

    pub fn is_whole(self) -> bool {
        matches!(self, Sort::Int | Sort::Integer | Sort::Sized)
    }

    pub fn is_number(self) -> bool {
        self.is_whole() || self == Sort::Real
    }
}

impl Domain {
    pub fn of(declared: &Declared, ty: &Type) -> Domain {
        let fields = ty.parts.iter().filter(|_| ty.head == Ok("()"));
        Domain {
            sort: Sort::of(declared, ty),
            has_identity: has_identity(declared, ty, &[], &mut HashSet::new()),
            fields: fields.map(|it| Domain::of(declared, it)).collect(),
        }
    }

    /// That of what one of the module's functions or fields returns.
    pub fn of_result(declared: &Declared, name: &str) -> Domain {
        let signature = declared.signature(name);
        let records = declared.data.values().flatten().filter(|it| *it == "{}");
        let field = (records.flat_map(|it| record_fields(&it.inside))).find(|it| it.0 == name);
        let ty = types::plain(declared, field.map_or(&signature, |it| it.1));
        Domain::of(declared, ty.split_function().1)
    }

    pub fn with_identity(sort: Sort) -> Domain {
        Domain {
            sort,
            has_identity: true,
            fields: Vec::new(),
        }
    }
}

/// `parameters` stand for types that have it. So do those in `seen`, or the whole answer is no.
fn has_identity(
    declared: &Declared,
    ty: &Type,
    parameters: &[Phrase],
    seen: &mut HashSet<String>,
) -> bool {
    let Ok(head) = ty.head else {
        return false;
    };
    let is_structural = match head {
        _ if declared.own.contains(head) => {
            seen.len() < MOST_TYPES
                && (!seen.insert(head.to_owned()) || derives_identity(declared, head, seen))
        }
        "[]" | "()" | "Bool" | "Char" | "Either" | "Maybe" | "NonEmpty" | "Ordering" | "String" => {
            true
        }
        _ if parameters.iter().any(|it| it == head) => ty.parts.is_empty(),
        _ => Sort::of(declared, ty).is_whole(),
    };
    let may_be_overridden = declared.overlaps_eq && (head == "String" || !ty.parts.is_empty());
    is_structural
        && !may_be_overridden
        && (ty.parts.iter()).all(|it| has_identity(declared, it, parameters, seen))
}

/// Whether a data type derives `Eq` from fields that have identity. Unusual syntax counts as no.
fn derives_identity(declared: &Declared, name: &str, seen: &mut HashSet<String>) -> bool {
    let Some((parameters, rest)) = declared.data.get(name).and_then(|it| split_once(it, "="))
    else {
        return false;
    };
    let Some((constructors, deriving)) = split_once(rest, "deriving") else {
        return false;
    };
    let derives = deriving.split(|it| it == "deriving").any(|clause| {
        let mut classes = clause.iter().chain(clause.iter().flat_map(|it| &it.inside));
        classes.any(|it| it == "Eq") && !clause.iter().any(|it| it == "via" || it == "anyclass")
    });
    let mut holds = |field| {
        let ty = types::plain(declared, field);
        has_identity(declared, &ty, parameters, seen)
    };
    derives
        && constructors.split(|it| it == "|").all(|it| match it {
            [_, record] if record == "{}" => record_fields(&record.inside).all(|it| holds(it.1)),
            [name, fields @ ..] if name.kind == Kind::Constructor => {
                let mut fields = fields.iter().filter(|it| *it != "!");
                fields.all(|it| holds(slice::from_ref(it)))
            }
            _ => false,
        })
}

/// Each name with its type, which in `a, b :: Int` comes only after the last.
fn record_fields(inside: &[Phrase]) -> impl Iterator<Item = (&Phrase, &[Phrase])> {
    let mut ty = &inside[..0];
    inside.rsplit(|it| it == ",").filter_map(move |field| {
        ty = match field {
            [_] => ty,
            [_, colons, bang, rest @ ..] if colons == "::" && bang == "!" => rest,
            [_, colons, rest @ ..] if colons == "::" => rest,
            _ => &[],
        };
        Some((field.first()?, ty))
    })
}
