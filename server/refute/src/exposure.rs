//! Which constructors their author means anyone to use. Others may guard an invariant, and a
//! counterexample that breaks one is no counterexample.

use samewise_ghc::{DeclaredConstructor, Error, Expression, UnitId};
use samewise_term::{Name, Side, Type};

use crate::matching::{Matcher, arguments};
use crate::target::unless_rejected;
use crate::template::qualified;

const PRIVATE_PARTS: [&str; 5] = ["Internal", "Internals", "Unsafe", "Private", "Impl"];

/// Modules all of whose constructors are free, though their types may have no `Eq` or `Show`.
const FREE_MODULES: [&str; 15] = [
    "Control.Applicative",
    "Data.Complex",
    "Data.Either",
    "Data.Monoid",
    "Data.Ord",
    "Data.Proxy",
    "Data.Semigroup",
    "Data.Semigroup.Internal",
    "Data.Tree",
    "Data.Version",
    "GHC.Base",
    "GHC.Maybe",
    "GHC.Tuple",
    "Foreign.C.Types",
    "Control.Arrow",
];

/// Types with public constructors and an invariant, or a layout, that no table knows. Each is how
/// its module's name starts, and its own name or nothing for all.
const GUARDED: [(&str, &str); 12] = [
    ("Data.Binary", ""),
    ("Data.Time", "SystemTime"),
    ("Data.Time", "TimeLocale"),
    ("Network.URI", ""),
    ("System.Clock", "TimeSpec"),
    ("System.Time", ""),
    ("Test.QuickCheck", ""),
    ("Text.Megaparsec", "ParseError"),
    ("Text.Megaparsec", "PosState"),
    ("Text.Megaparsec", "State"),
    ("Text.PrettyPrint", ""),
    ("Text.Regex", ""),
];

/// Types that base defines among its insides, and where it offers them.
const OFFERED: [(&str, &str); 4] = [
    ("ExitCode", "System.Exit"),
    ("BufferMode", "System.IO"),
    ("NewlineMode", "System.IO"),
    ("SrcLoc", "GHC.Stack"),
];

pub(crate) fn is_private(module: &str) -> bool {
    module.split('.').any(|part| PRIVATE_PARTS.contains(&part))
}

pub(crate) fn is_marked_unsafe(name: &Name) -> bool {
    let text = name.text().to_lowercase();
    text.contains("unsafe") || text.contains("unchecked")
}

/// The module and those above it, nearest first, without the private ones.
pub(crate) fn public_ancestors(module: &str) -> impl Iterator<Item = &str> {
    let ancestors = std::iter::successors(Some(module), |it| Some(it.rsplit_once('.')?.0));
    ancestors.filter(|it| !is_private(it))
}

pub(crate) fn has_free_constructors(name: &Name) -> bool {
    let module = name.module();
    FREE_MODULES.contains(&module)
        || module.starts_with("Data.Functor.")
        || module.starts_with("Control.Monad.Trans.")
}

fn is_guarded(name: &Name) -> bool {
    GUARDED
        .iter()
        .any(|(module, text)| name.module().starts_with(module) && ["", name.text()].contains(text))
}

impl Matcher<'_, '_> {
    /// The public module that offers a library type as plain data, if one does.
    pub(crate) fn public_home(
        &mut self,
        ty: &Type,
        constructors: &[DeclaredConstructor],
    ) -> Result<Option<String>, Error> {
        let name = ty.name().expect("it has constructors");
        let is_marked = constructors.iter().any(|it| is_marked_unsafe(&it.name));
        if is_guarded(name) || is_marked || !self.is_value(ty)? {
            return Ok(None);
        }
        let modules = match name.module().starts_with("GHC.") {
            true => Vec::from_iter(
                OFFERED
                    .iter()
                    .filter(|it| it.0 == name.text())
                    .map(|it| it.1),
            ),
            false => public_ancestors(name.module()).collect(),
        };
        let unit = self.loaded(Side::New).unit_for(ty);
        for module in modules {
            if self.exports_all(unit, module, ty, constructors)? {
                return Ok(Some(module.into()));
            }
        }
        Ok(None)
    }

    /// A type with neither `Eq` nor `Show` is mostly machinery, such as a compiled pattern.
    fn is_value(&mut self, ty: &Type) -> Result<bool, Error> {
        let name = ty.name().expect("it has constructors");
        let integers = vec![Type::named(Type::INTEGER, []); arguments(ty).len()];
        for subject in [Type::Named(name.clone(), integers), ty.clone()] {
            for class in ["Prelude Eq", "Prelude Show"] {
                let unit = self.loaded(Side::New).unit_for(&subject);
                let constraint = Type::named(class, [subject.clone()]);
                if self.host.ghc.has_instance(unit, &constraint)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The pattern ties each name to the type, and the promotion tells it from a pattern synonym.
    pub(crate) fn exports_all(
        &mut self,
        unit: UnitId,
        module: &str,
        ty: &Type,
        constructors: &[DeclaredConstructor],
    ) -> Result<bool, Error> {
        let alternatives = constructors.iter().map(|it| {
            let name = qualified(module, &it.name);
            format!("{name} {{}} -> Prelude.seq (Data.Proxy.Proxy :: Data.Proxy.Proxy '{name}) x;")
        });
        let source = format!("\\x -> case x of {{ {} }}", String::from_iter(alternatives));
        let ty = Type::function([ty.clone()], ty.clone());
        let answer = self
            .host
            .ghc
            .resolve(unit, &Expression::Library(source), &ty);
        Ok(unless_rejected(answer)?.is_some())
    }
}
