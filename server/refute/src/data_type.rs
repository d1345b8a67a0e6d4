//! Types that are built and read by their constructors, matched by constructor and field name.

use samewise_ghc::{DeclaredConstructor, Error, Handle};
use samewise_term::{Name, Side, Sided, Type};

use crate::exposure::has_free_constructors;
use crate::matching::{Matcher, arguments, opaque};
use crate::shape::{Form, Role, Shape, Way};
use crate::target::unless_rejected;

/// One side's constructors, with the fields that they have at one type.
#[derive(Default)]
pub(crate) struct Layout {
    pub constructors: Vec<DeclaredConstructor>,
    pub builders: Vec<Option<Handle>>,
    pub view: Option<Handle>,
}

impl Matcher<'_, '_> {
    pub(crate) fn data(
        &mut self,
        types: &Sided<Type>,
        names: Sided<&Name>,
    ) -> Result<Shape, Error> {
        let layouts = Sided::try_from_fn(|side| self.layout(side, &types[side]))?;
        let Some(mut declared) = layouts.both() else {
            return Ok(opaque(types, false));
        };
        let ours = self.loaded(Side::New).program.defines(names.new);
        if !(ours || has_free_constructors(names.new) || self.is_offered(types, &mut declared)?) {
            return Ok(opaque(types, false));
        }
        let Some(pairs) = pair_constructors(&declared) else {
            return Ok(opaque(types, true));
        };
        let mut ways = vec![];
        let mut ways_by_tag = declared.map(|it| vec![0; it.constructors.len()]);
        for tags in pairs {
            let Some(way) = self.constructor(&declared, tags)? else {
                return Ok(opaque(types, true));
            };
            for side in Side::BOTH {
                if let Some(tag) = tags[side] {
                    ways_by_tag[side][tag] = ways.len();
                }
            }
            ways.push(way);
        }
        let Some(view) = declared.map(|it| it.view).both() else {
            ways.retain(|way| way.function.all(Option::is_some));
            let form = self.observed_by(types, vec![], None);
            return Ok(Shape::new(types.clone(), form, ways));
        };
        let derived = |side| self.show_is_derived(side, names[side]) == Some(true);
        let shown_faithfully = !ours || Side::BOTH.into_iter().all(derived);
        Ok(Shape {
            shown_faithfully,
            ..Shape::new(types.clone(), Form::Data { view, ways_by_tag }, ways)
        })
    }

    pub(crate) fn layout(&mut self, side: Side, ty: &Type) -> Result<Option<Layout>, Error> {
        let (loaded, name) = (self.loaded(side), ty.name().expect("it is data"));
        let unit = loaded.unit_for(&Type::Named(name.clone(), vec![]));
        let Some(declared) = unless_rejected(self.host.ghc.declaration(unit, name))?.flatten()
        else {
            return match loaded.program.defines(name) {
                true => self.gadt_layout(side, ty),
                false => Ok(None),
            };
        };
        let tags = 0..declared.constructors.len();
        let mut layout = Layout {
            builders: tags.map(|tag| Some(declared.builder(tag))).collect(),
            view: Some(declared.view()),
            constructors: declared.constructors,
        };
        for field in layout.constructors.iter_mut().flat_map(|it| &mut it.fields) {
            *field = field.substitute(&|variable| arguments(ty)[variable].clone());
        }
        Ok(Some(layout))
    }

    /// Whether a library type is plain data. Its constructors are then named as a user would.
    fn is_offered(
        &mut self,
        types: &Sided<Type>,
        declared: &mut Sided<Layout>,
    ) -> Result<bool, Error> {
        let name = types.new.name().expect("it is data");
        let constructors = &declared.new.constructors;
        let is_enumeration = constructors.iter().all(|it| it.fields.is_empty());
        if is_enumeration && (constructors.is_empty() || name.module().starts_with("GHC.")) {
            return Ok(true);
        }
        let Some(home) = self.public_home(&types.new, constructors)? else {
            return Ok(is_enumeration);
        };
        for side in Side::BOTH {
            for constructor in &mut declared[side].constructors {
                constructor.name = Name::new(&home, constructor.name.text());
            }
        }
        self.shapes.homes.insert(name.clone(), home);
        Ok(true)
    }

    /// `None` if the type has no `Show` instance.
    pub(crate) fn show_is_derived(&self, side: Side, name: &Name) -> Option<bool> {
        let mut instances = self.loaded(side).program.instances();
        let shows =
            |head: &Type| head.is("GHC.Show Show") && arguments(head)[0].name() == Some(name);
        instances
            .find(|instance| shows(&instance.head))
            .map(|instance| instance.derived)
    }

    fn constructor(
        &mut self,
        declared: &Sided<Layout>,
        tags: Sided<Option<usize>>,
    ) -> Result<Option<Way>, Error> {
        let alone = Side::BOTH
            .into_iter()
            .find(|&side| tags[side.other()].is_none());
        let constructors = Sided::from_fn(|side| {
            let side = alone.unwrap_or(side);
            &declared[side].constructors[tags[side].expect("that side has it")]
        });
        let Some(order) = field_order(constructors) else {
            return Ok(None);
        };
        let mut fields = vec![];
        for position in 0..order.new.len() {
            let field = Sided::from_fn(|side| {
                let own = order[side].iter().position(|&it| it == position);
                constructors[side].fields[own.expect("it permutes")].clone()
            });
            fields.push(match alone {
                Some(side) => self.one_sided(side, &field[side])?,
                None => self.shape(field)?,
            });
        }
        Ok(Some(Way {
            name: constructors.map(|it| it.name.clone()),
            fields,
            function: Sided::from_fn(|side| declared[side].builders[tags[side]?]),
            role: Role::Constructor {
                labels: constructors.new.labels.clone(),
                order,
            },
            template: None,
        }))
    }
}

/// Each constructor's number on either side. `None` if each side has one that the other lacks:
/// that may be a renaming, and then no difference between them would be a real one.
fn pair_constructors(declared: &Sided<Layout>) -> Option<Vec<Sided<Option<usize>>>> {
    let names = declared.map(|it| Vec::from_iter(it.constructors.iter().map(|c| c.name.text())));
    let more = if names.old.len() > names.new.len() {
        Side::Old
    } else {
        Side::New
    };
    let tags = |name| names.map(|own| own.iter().position(|it| it == name));
    let is_subset = names[more.other()]
        .iter()
        .all(|name| names[more].contains(name));
    is_subset.then(|| names[more].iter().map(tags).collect())
}

/// Fields go by label, in the new side's order; or by position, if no label has moved.
fn field_order(constructors: Sided<&DeclaredConstructor>) -> Option<Sided<Vec<usize>>> {
    let Sided { old, new } = constructors;
    if old.fields.len() != new.fields.len() {
        return None;
    }
    let in_place = Vec::from_iter(0..new.fields.len());
    // Two renamed fields of one type may have changed places as well.
    let is_renamed = |&at: &usize| {
        !new.labels.is_empty()
            && old
                .labels
                .get(at)
                .is_some_and(|it| !new.labels.contains(it))
    };
    let renamed = Vec::from_iter(
        in_place
            .iter()
            .copied()
            .filter(is_renamed)
            .map(|at| &old.fields[at]),
    );
    if (1..renamed.len()).any(|at| renamed[..at].contains(&renamed[at])) {
        return None;
    }
    let moved_to: Vec<_> = old
        .labels
        .iter()
        .map(|label| new.labels.iter().position(|it| it == label))
        .collect();
    if moved_to
        .iter()
        .enumerate()
        .all(|(from, to)| to.is_none_or(|to| to == from))
    {
        return Some(Sided {
            old: in_place.clone(),
            new: in_place,
        });
    }
    Some(Sided {
        old: moved_to.into_iter().collect::<Option<_>>()?,
        new: in_place,
    })
}
