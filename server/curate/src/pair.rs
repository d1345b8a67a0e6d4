//! Labels two versions of a module.

use std::fmt;

use samewise_check::{Change, Error, Side, Verdict};
use samewise_store::{Batch, Evidence, Origin, Pair, Sighting};

use crate::{Curator, SAMEWISE, credential, id_of, unless_unfit};

pub struct Texts<'a> {
    pub entry: &'a str,
    pub old: &'a str,
    pub new: &'a str,
    /// Names the function among all those of its source, such as by its file.
    pub place: &'a str,
    pub origin: &'a Origin,
}

#[derive(Default)]
pub struct Gathered {
    pub batch: Batch,
    /// By function.
    pub omissions: Vec<(String, Omission)>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Omission {
    Credential,
    Ignored,
    /// Only names or layout changed.
    Alike,
    Unfit(String),
}

impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Credential => "it holds what looks like a credential",
            Self::Ignored => "it uses code from an ignored path",
            Self::Alike => "only names or layout changed",
            Self::Unfit(reason) => reason,
        })
    }
}

impl Curator<'_> {
    /// `is_settled` says of a pair's id that it need not be checked.
    pub fn label(
        &mut self,
        texts: &Texts,
        is_settled: &dyn Fn(&str) -> bool,
    ) -> Result<Result<Batch, Omission>, Error> {
        let &Texts {
            entry,
            old,
            new,
            origin,
            ..
        } = texts;
        if credential::is_in(old) || credential::is_in(new) {
            return Ok(Err(Omission::Credential));
        }
        let mut trials = vec![];
        for code in [old, new] {
            match self.trials(entry, code)? {
                Ok(found) if found.is_empty() => {
                    return Ok(Err(Omission::Unfit(format!(
                        "both versions must define `{entry}`"
                    ))));
                }
                Ok(found) => trials.push(found),
                Err(reason) => return Ok(Err(Omission::Unfit(reason))),
            }
        }
        let (mut batch, origins) = (Batch::default(), vec![origin.clone()]);
        for after in &trials[1] {
            let mut befores = trials[0].iter();
            let Some(before) =
                befores.find(|it| it.function == after.function && it.id != after.id)
            else {
                continue;
            };
            let id = id_of(&[&before.id, &after.id]);
            if is_settled(&id) {
                batch
                    .repeats
                    .extend([&id, &before.id, &after.id].map(|it| (it.clone(), origin.clone())));
                continue;
            }
            let evidence = self.evidence(&after.function, old, new)?;
            // A result can show a secret that the code only computes.
            if matches!(&evidence, Evidence::Differs { old, new, .. } if credential::is_in(old) || credential::is_in(new))
            {
                return Ok(Err(Omission::Credential));
            }
            let item = Pair {
                entry: after.function.clone(),
                old: old.into(),
                new: new.into(),
                label: evidence.label(),
                old_program: before.id.clone(),
                new_program: after.id.clone(),
                lineage: id_of(&[texts.place, &after.function]),
                compiler: self.compiler(),
                samewise: SAMEWISE.into(),
                bob: None,
                evidence,
                id,
            };
            batch.pairs.push(Sighting {
                item,
                origins: origins.clone(),
            });
            batch
                .programs
                .extend([(old, before), (new, after)].map(|(code, trial)| Sighting {
                    item: self.record(code, trial),
                    origins: origins.clone(),
                }));
        }
        Ok(if batch.size() == 0 {
            Err(Omission::Alike)
        } else {
            Ok(batch)
        })
    }

    pub(crate) fn evidence(
        &mut self,
        entry: &str,
        old: &str,
        new: &str,
    ) -> Result<Evidence, Error> {
        let request = self.request(entry, old, new);
        let report = unless_unfit(self.checker.check(&request, self.cancel, self.progress))?;
        let checked =
            report.and_then(
                |it| match it.findings.into_iter().find(|it| it.function == entry) {
                    Some(samewise_check::Finding {
                        change: Change::Checked(checked),
                        ..
                    }) if it.errors.is_empty() => Ok(checked),
                    _ => Err("it could not be checked alone".into()),
                },
            );
        let checked = match checked {
            Ok(checked) => checked,
            Err(reason) => return Ok(Evidence::Unchecked { reason }),
        };
        Ok(match checked.verdict {
            Verdict::Proved(proof) => Evidence::Proved {
                method: proof.method.name().into(),
                lemmas: proof.lemmas,
                assumes: [proof.assumes, checked.assumes].concat(),
            },
            Verdict::Differs(found) => Evidence::Differs {
                call: found.call,
                old: found.old,
                new: found.new,
                extreme: found.extreme,
            },
            Verdict::Hangs(hang) => Evidence::Hangs {
                call: hang.call,
                side: if hang.side == Side::Old { "old" } else { "new" }.into(),
            },
            Verdict::Tested(tests) => Evidence::Tested {
                inputs: tests.inputs,
            },
            Verdict::Unchecked(obstacle) => Evidence::Unchecked {
                reason: obstacle.to_string(),
            },
        })
    }
}
