//! What Liquid Haskell's answers come to.

use std::collections::HashMap;
use std::time::Duration;

use samewise_ghc::{Cancel, Error};
use serde::{Deserialize, Serialize};

use crate::answer::{Answer, Remark};
use crate::guard::{self, Admitted};
use crate::installation::Installation;
use crate::module::ProofModule;

const MOST_KEPT: usize = 500;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opinion {
    pub standing: Standing,
    /// A sentence with no full stop.
    pub reason: String,
    /// About lines of the proof's file.
    pub remarks: Vec<Remark>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Accepted,
    /// The proof was not accepted, which says nothing about the code.
    Rejected,
    /// Liquid Haskell was not asked, or gave no answer.
    Unsupported,
}

impl Opinion {
    pub fn unsupported(reason: impl ToString) -> Self {
        Self::new(Standing::Unsupported, reason.to_string(), vec![])
    }

    fn rejected(reason: &str, remarks: Vec<Remark>) -> Self {
        Self::new(Standing::Rejected, reason.into(), remarks)
    }

    fn new(standing: Standing, reason: String, remarks: Vec<Remark>) -> Self {
        Self {
            standing,
            reason,
            remarks,
        }
    }
}

/// Asks Liquid Haskell, and remembers what it said. Its methods fail only when cancelled.
#[derive(Default)]
pub struct Referee {
    answers: HashMap<(String, String), Answer>,
}

/// `Err` holds why there is no Liquid Haskell to ask.
type Finder<'a> = &'a dyn Fn() -> Result<Installation, String>;

impl Referee {
    pub fn certify(
        &mut self,
        module: &ProofModule,
        find: Finder,
        patience: Duration,
        cancel: &Cancel,
    ) -> Result<Opinion, Error> {
        let answer = self.ask(module, &module.text(), find, patience, cancel)?;
        Ok(answer.map_or_else(Opinion::unsupported, |it| opinion(module, it)))
    }

    /// Of `file`, only the proof is read. Unless the module has gaps, `Accepted` means that the two
    /// versions are the same.
    pub fn review(
        &mut self,
        module: &ProofModule,
        file: &str,
        find: Finder,
        patience: Duration,
        cancel: &Cancel,
    ) -> Result<Opinion, Error> {
        let Admitted { proof, first_line } = match guard::admit(&module.statement, file) {
            Ok(admitted) => admitted,
            Err(remarks) => {
                return Ok(Opinion::rejected(
                    "it is not in the form that samewise admits",
                    remarks,
                ));
            }
        };
        let mut ask = |statement: &str| {
            self.ask(
                module,
                &format!("{statement}{proof}"),
                find,
                patience,
                cancel,
            )
        };
        let mut opinion =
            ask(&module.statement)?.map_or_else(Opinion::unsupported, |it| opinion(module, it));
        if opinion.standing == Standing::Accepted {
            match ask(&module.absurdity)? {
                Ok(Answer::Unsafe(_)) => {}
                Ok(Answer::Crashed(words)) => opinion = crashed(&words),
                Ok(_) => {
                    let reason = "Liquid Haskell did not refuse the same proof of a false theorem";
                    opinion = Opinion::rejected(reason, vec![]);
                }
                Err(reason) => opinion = Opinion::unsupported(reason),
            }
        }
        // The user's copy of the statement may be of another length. Its errors go on the marker.
        let own_lines = module.statement.lines().count();
        for remark in &mut opinion.remarks {
            remark.column = if remark.line > own_lines {
                remark.column
            } else {
                1
            };
            remark.line = first_line - 1 + remark.line.saturating_sub(own_lines);
        }
        Ok(opinion)
    }

    fn ask(
        &mut self,
        module: &ProofModule,
        text: &str,
        find: Finder,
        patience: Duration,
        cancel: &Cancel,
    ) -> Result<Result<Answer, String>, Error> {
        let installation = find();
        cancel.proceed()?;
        let installation = match installation {
            Ok(installation) => installation,
            Err(reason) => return Ok(Err(reason)),
        };
        let key = (installation.description.clone(), text.to_owned());
        if let Some(known) = self.answers.get(&key) {
            return Ok(Ok(known.clone()));
        }
        if self.answers.len() >= MOST_KEPT {
            self.answers.clear();
        }
        Ok(
            match installation.run(&module.name, text, patience, cancel) {
                Ok(answer @ Answer::Crashed(_)) => Ok(answer),
                Ok(answer) => Ok(self.answers.entry(key).or_insert(answer).clone()),
                Err(Error::Cancelled) => return Err(Error::Cancelled),
                Err(Error::Late(_)) => Err(format!("Liquid Haskell timed out after {patience:?}")),
                Err(error) => Err(format!("Liquid Haskell could not be run: {error}")),
            },
        )
    }
}

fn opinion(module: &ProofModule, answer: Answer) -> Opinion {
    match answer {
        Answer::Safe(count) => {
            let gaps = Vec::from_iter(module.gaps.iter().map(ToString::to_string));
            let limit = (!gaps.is_empty())
                .then(|| format!(", taking it that {}", gaps.join(", and that ")));
            let plural = if count == 1 { "" } else { "s" };
            let reason = format!(
                "Liquid Haskell checked {count} constraint{plural}{}",
                limit.unwrap_or_default()
            );
            Opinion::new(Standing::Accepted, reason, vec![])
        }
        Answer::Empty => Opinion::unsupported("Liquid Haskell checked no constraint"),
        Answer::Unsafe(remarks) => {
            Opinion::rejected("Liquid Haskell could not follow the proof", remarks)
        }
        Answer::Unreadable(remarks) => {
            Opinion::rejected("Liquid Haskell could not read the proof", remarks)
        }
        Answer::Crashed(words) => crashed(&words),
    }
}

fn crashed(words: &str) -> Opinion {
    let words = if words.is_empty() {
        "it said nothing"
    } else {
        words
    };
    Opinion::unsupported(format!(
        "Liquid Haskell crashed: {}",
        words.replace('\n', " ")
    ))
}
