//! The ways in which a slice could mean something else, or compile where its module would not.

use std::collections::BTreeSet;

use crate::block::Block;
use crate::declaration::Role;
use crate::header::pragma_flags;
use crate::module::Module;

/// With these, code can depend on a name that it does not spell out, or on which module it is in.
const EXTENSIONS: [&str; 6] = [
    "CPP",
    "QualifiedDo",
    "QuasiQuotes",
    "RebindableSyntax",
    "Safe",
    "StaticPointers",
];

/// These reveal the module that code is in, or make state that the old and new code would share.
const FUNCTIONS: [&str; 7] = [
    "callStack",
    "currentCallStack",
    "getCallStack",
    "prettyCallStack",
    "prettySrcLoc",
    "unsafeDupablePerformIO",
    "unsafePerformIO",
];

/// Whether modules compiled with these GHC flags can be sliced. A project's flags, such as its
/// default extensions, do not show in a module's text.
pub fn flags_allow_slices(flags: impl IntoIterator<Item = impl AsRef<str>>) -> bool {
    !flags.into_iter().any(|flag| {
        let flag = flag.as_ref();
        matches!(flag, "-F" | "-cpp" | "-fplugin")
            || flag.starts_with("-fplugin=")
            || flag.starts_with("-fplugin-library")
            || flag
                .strip_prefix("-X")
                .is_some_and(|name| EXTENSIONS.contains(&name))
    })
}

pub fn allows_slices(module: &Module) -> bool {
    let items = &module.body.items;
    let imports = items
        .iter()
        .take_while(|placed| placed.role() == Role::Import)
        .count();
    let (imports, declarations) = items.split_at(imports);
    !module.has_directives
        && !module.body.has_braces
        && !module.preamble.lacks_where
        && module
            .preamble
            .pragmas
            .iter()
            .all(|pragma| flags_allow_slices(pragma_flags(pragma)))
        && items.iter().all(|placed| {
            (placed.is_plain || placed.has_template_haskell) && placed.column == items[0].column
        })
        && !imports.iter().any(|import| is_cyclic(&import.source))
        && declarations.iter().all(|placed| {
            placed.role() != Role::Import && !FUNCTIONS.iter().any(|name| placed.mentions(name))
        })
        && has_adjacent_equations(&module.body)
}

pub fn allows_replacing(base: &Module, new: &Module, replaced: &BTreeSet<&str>) -> bool {
    let own_name = new.preamble.module_name();
    // In the slice, `M.f` would be the old `f`, or nothing.
    let is_self_qualified = (new.body.items.iter())
        .flat_map(|placed| &placed.qualified_mentions)
        .any(|(qualifier, name)| qualifier == own_name && replaced.contains(name.as_str()));
    let breaks_exports = replaced.iter().any(|name| {
        match (base.body.has_function(name), new.body.has_function(name)) {
            (true, false) => is_exported(new, name),
            // The new name may clash with one that is re-exported.
            (false, true) => is_exported(new, name) || is_exported(new, "module"),
            _ => false,
        }
    });
    // Only in `Main` does GHC check that `main` is there and is an action.
    let breaks_main = own_name == "Main" && main_signatures(base) != main_signatures(new);
    !(is_self_qualified || breaks_exports || breaks_main)
}

/// Through an import cycle, other modules call back into the old code.
fn is_cyclic(import: &str) -> bool {
    import.contains("{-#")
}

fn has_adjacent_equations(body: &Block) -> bool {
    body.items.iter().enumerate().all(|(index, placed)| {
        !placed.role().is_equation()
            || placed.names().all(|name| {
                let about = body.indices_about(name);
                let earlier = &about[..about.partition_point(|&other| other < index)];
                let previous = earlier
                    .iter()
                    .rfind(|&&other| body.items[other].role().is_equation());
                previous.is_none_or(|previous| previous + 1 == index)
            })
    })
}

fn is_exported(module: &Module, name: &str) -> bool {
    (module.preamble.export_list().iter()).any(|word| {
        word.strip_suffix(name)
            .is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    })
}

/// `None` where there is no `main`.
fn main_signatures(module: &Module) -> Option<Vec<&str>> {
    let signatures = module
        .body
        .items_about("main")
        .filter(|placed| placed.role().is_signature());
    (module.body.binds("main")).then(|| signatures.map(|placed| placed.source.as_str()).collect())
}
