//! Core's names hold no package, so two modules of one name could pass for the same code.

use std::collections::HashMap;

use samewise_term::{Program, Side, Sided};

use crate::Error;

pub(crate) fn refuse(programs: Sided<&Program>) -> Result<(), Error> {
    let mut packages = HashMap::new();
    for side in Side::BOTH {
        let ours = programs[side]
            .modules()
            .map(|it| (it.name.as_str(), "this project"));
        let libraries = programs[side].modules().flat_map(|it| &it.libraries);
        // A module may move into the project or out of it: only library code is compared by name.
        let mut here = HashMap::<&str, &str>::from_iter(ours);
        for (module, package) in libraries {
            for known in [&mut here, &mut packages] {
                if let Some(other) = known.insert(module, package).filter(|it| it != package) {
                    return Err(Error::Unfit(format!(
                        "it uses two modules called {module}, from {other} and {package}"
                    )));
                }
            }
        }
    }
    Ok(())
}
