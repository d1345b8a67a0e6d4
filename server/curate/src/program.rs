//! The filter that sorts programs into tiers: does it compile, and does it run on some input?

use std::path::Path;

use samewise_check::{Error, Obstacle, Trial};
use samewise_store::{Program, Tier};
use samewise_syntax::{Module, clean, code_tokens};

use crate::{Curator, MODULE_PATH, Omission, SAMEWISE, credential, id_of, unless_unfit};

const LONGEST_PROGRAM_BYTES: usize = 1 << 20;

impl Curator<'_> {
    /// `name` is its entry, or unless `is_named`, only a hint such as the name of its file.
    pub fn filter(
        &mut self,
        code: &str,
        name: Option<&str>,
        is_named: bool,
    ) -> Result<Result<Program, Omission>, Error> {
        if code.len() > LONGEST_PROGRAM_BYTES {
            return Ok(Err(Omission::Unfit("it is larger than 1 MB".into())));
        }
        if credential::is_in(code) {
            return Ok(Err(Omission::Credential));
        }
        let code = clean(Path::new(MODULE_PATH), code);
        let entry = name.filter(|_| is_named).map(str::to_owned).or_else(|| {
            let module = Module::parse(&code);
            let namesake = (module.functions())
                .find(|it| name.is_some_and(|name| it.eq_ignore_ascii_case(name)));
            namesake.or(module.likely_entry()).map(str::to_owned)
        });
        let trials = self.trials(entry.as_deref().unwrap_or_default(), &code)?;
        let (tier, reason) = match trials.map(|it| it.into_iter().min_by_key(|it| it.call.is_err()))
        {
            Ok(Some(trial)) => return Ok(Ok(self.record(&code, &trial))),
            Ok(None) => (
                Tier::TypeChecked,
                match &entry {
                    Some(entry) => format!("it does not define `{entry}`"),
                    None => "it defines no function".into(),
                },
            ),
            Err(reason) => (Tier::Raw, reason),
        };
        let words = Vec::from_iter(code_tokens(&code).iter().map(|it| it.text(&code)));
        Ok(Ok(Program {
            id: id_of(&words),
            reason: Some(reason),
            call: None,
            compiler: self.compiler(),
            samewise: SAMEWISE.into(),
            entry,
            code,
            tier,
        }))
    }

    /// A method has one for each instance.
    pub(crate) fn trials(
        &mut self,
        entry: &str,
        code: &str,
    ) -> Result<Result<Vec<Trial>, String>, Error> {
        let request = self.request(entry, code, code);
        unless_unfit(self.checker.try_out(&request, self.cancel, self.progress))
    }

    pub(crate) fn record(&self, code: &str, Trial { function, id, call }: &Trial) -> Program {
        Program {
            id: id.clone(),
            entry: Some(function.clone()),
            code: code.into(),
            tier: if call.is_ok() {
                Tier::Runnable
            } else {
                Tier::TypeChecked
            },
            reason: call.as_ref().err().map(|obstacle| match obstacle {
                Obstacle::AlwaysFails { inputs } => format!("it failed on each of {inputs} inputs"),
                _ => format!("it does not run: {obstacle}"),
            }),
            call: call.as_ref().ok().cloned(),
            compiler: self.compiler(),
            samewise: SAMEWISE.into(),
        }
    }
}
