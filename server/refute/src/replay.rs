//! Has GHC compile and run the very text that the user will be shown. Nothing else makes a
//! counterexample, so a fault in generating, instrumenting or printing cannot give a false one.

use std::time::{Duration, Instant};

use samewise_ghc::{Error, Expression, Limits};
use samewise_term::{Comparison, Observed, Outcome, Side, Sided, Step, Type};

use crate::Counterexample;
use crate::call::{Caller, Focus, Style};
use crate::harness::{Allowance, Harness, Trial};
use crate::print::Printer;
use crate::target::{EITHER, Host, Target, unless_rejected};

/// A larger result is narrowed, so that the reader can find the difference.
const MOST_NODES_SHOWN: usize = 250;
const MOST_CHARACTERS_READ: usize = 100_000;
const MOST_CHARACTERS_SHOWN: usize = 2000;

pub(crate) struct Replay {
    pub call: String,
    pub outcomes: Sided<Outcome>,
}

pub(crate) struct Replayer<'a> {
    pub target: &'a Target,
    pub harness: &'a Harness,
    pub limits: Limits,
}

impl Replayer<'_> {
    pub fn write(
        &self,
        host: &mut Host,
        trial: &Trial,
        focus: &Focus,
        style: Style,
    ) -> Result<String, Error> {
        let printer = &mut Printer {
            host,
            shapes: &self.harness.shapes,
        };
        Caller {
            printer,
            harness: self.harness,
            trial,
            style,
        }
        .write(self.target, focus)
    }

    /// The whole call, for evidence that needs no particular part of the result.
    pub fn plain_call(&self, host: &mut Host, trial: &Trial) -> Result<String, Error> {
        let printer = &mut Printer {
            host,
            shapes: &self.harness.shapes,
        };
        Ok(Caller {
            printer,
            harness: self.harness,
            trial,
            style: Style::Brief,
        }
        .application(self.target)?
        .text)
    }

    /// The briefest call that compiles on both sides and whose outcomes pass `shows`.
    pub fn replay(
        &self,
        host: &mut Host,
        trial: &Trial,
        focus: &Focus,
        shows: impl Fn(&Replay) -> bool,
    ) -> Result<Option<Replay>, Error> {
        for style in [Style::Brief, Style::Typed, Style::Narrow] {
            let call = self.write(host, trial, focus, style)?;
            if let Some(replay) = self.run(host, call)?.filter(&shows) {
                return Ok(Some(replay));
            }
        }
        Ok(None)
    }

    pub fn run(&self, host: &mut Host, call: String) -> Result<Option<Replay>, Error> {
        let strings = Sided::try_from_fn(|side| {
            let name = &self.target.name[side];
            let call = call.replace(EITHER, &format!("({}.{})", name.module(), name.text()));
            let shown = Expression::AtPrompt(format!("Prelude.show ({call})"));
            unless_rejected(
                host.ghc
                    .resolve(host.loaded[side].unit, &shown, &Type::string()),
            )
        });
        let Some(strings) = strings?.both() else {
            return Ok(None);
        };
        let outcomes = Sided::try_from_fn(|side| {
            let limits = Limits {
                nodes: 2 * MOST_CHARACTERS_READ,
                ..self.limits
            };
            let deadline = Instant::now() + Duration::from_secs(60);
            // With hidden state, one run could bear on the next.
            if self.target.is_impure {
                host.ghc.end_runner();
            }
            self.harness
                .read_string(host, strings[side], Allowance { limits, deadline })
        });
        Ok(outcomes?.both().map(|outcomes| Replay { call, outcomes }))
    }

    /// Confirms that the results differ at `path`.
    pub fn difference(
        &self,
        host: &mut Host,
        trial: &Trial,
        path: &[Step],
    ) -> Result<Option<Replay>, Error> {
        let suffices = |parts: Sided<&Observed>| {
            parts.all(|it| is_presentable(it)) && !parts.all(|it| it.failure().is_some())
        };
        let Some(replay) = self.replay(
            host,
            trial,
            &Focus {
                path,
                suffices: &suffices,
            },
            Replay::differs,
        )?
        else {
            return Ok(None);
        };
        if !self.target.is_impure {
            return Ok(Some(replay));
        }
        // Code that reads the clock or a random number differs even from itself.
        let again = self.run(host, replay.call.clone())?;
        let is_steady = again.is_some_and(|it| {
            Side::BOTH
                .iter()
                .all(|&side| it.outcomes[side].value == replay.outcomes[side].value)
        });
        Ok(is_steady.then_some(replay))
    }
}

pub(crate) fn is_presentable(part: &Observed) -> bool {
    part.is_complete() && part.nodes() <= MOST_NODES_SHOWN
}

impl Replay {
    pub fn comparison(&self) -> Comparison {
        Comparison::of(self.outcomes.map(|outcome| outcome))
    }

    pub fn differs(&self) -> bool {
        let ended = self
            .outcomes
            .all(|outcome| !outcome.value.has(&Observed::Stopped));
        ended && matches!(self.comparison(), Comparison::Different(_))
    }

    pub fn text(&self, side: Side) -> String {
        let value = &self.outcomes[side].value;
        if let Some(message) = value.failure() {
            return format!("error: {message}");
        }
        let Observed::List(codes, end) = value else {
            return "no answer".into();
        };
        let character = |code: &Observed| match code {
            Observed::Whole(code) => char::from_u32(*code as u32),
            _ => None,
        };
        let mut text: String = codes
            .iter()
            .take(MOST_CHARACTERS_SHOWN)
            .filter_map(character)
            .collect();
        if codes.len() > MOST_CHARACTERS_SHOWN || **end != Observed::NIL {
            text.push('…');
        }
        text
    }

    pub fn counterexample(self, extreme: bool) -> Counterexample {
        Counterexample {
            old: self.text(Side::Old),
            new: self.text(Side::New),
            call: self.call,
            extreme,
        }
    }
}
