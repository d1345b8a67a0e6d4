//! The order in which inputs are tried, and the verdict that they add up to.

mod alone;
mod explore;
mod pursue;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use samewise_ghc::{Error, Expression, Limits};
use samewise_prove::{Explorer, Proof};
use samewise_term::{Comparison, Observed, Outcome, Side, Sided, Type, Value};

use crate::coverage;
use crate::harness::{Allowance, Harness};
use crate::inputs::Inputs;
use crate::instantiate::instantiations;
use crate::literals::Literals;
use crate::notes::{self, Leads};
use crate::replay::Replayer;
use crate::slow;
use crate::tally::Tally;
use crate::target::{Halt, Host, Target};
use crate::{Branches, Note, Obstacle, Tests, Verdict};

/// Batches of the quick pass. They start small because most slips show on the first few inputs.
const QUICK_BATCHES: [usize; 7] = [8, 24, 64, 128, 128, 128, 128];
const QUICK_ENUMERATED: usize = 224;

const BYTES_PER_INPUT: u64 = 8 << 20;
const NODES_PER_RESULT: usize = 2000;
const NODES_ON_SECOND_LOOK: usize = 300_000;

#[derive(Debug, Clone)]
pub struct Conclusion {
    pub verdict: Verdict,
    pub notes: Vec<Note>,
}

/// A search in two passes, so that many functions can each have the quick one first.
pub struct Search {
    target: Target,
    budget: Duration,
    limits: Limits,
    spent: Duration,
    reserved: Duration,
    /// When the current pass would have begun, had the earlier one led straight into it.
    started: Instant,
    literals: Literals,
    cases: Vec<Case>,
    tally: Tally,
    /// Kept in case no ordinary counterexample turns up.
    extreme: Option<Verdict>,
    /// The first that the user had seen already, kept in case there is no other.
    repeated: Option<Verdict>,
    /// The digests of the inputs behind those.
    repeated_inputs: HashSet<u64>,
    unconfirmed: Option<String>,
    is_complete: bool,
}

/// The function at one type.
struct Case {
    harness: Harness,
    inputs: Inputs,
    leads: Leads,
}

type Found = Result<Option<Verdict>, Halt>;

impl Search {
    pub fn new(target: Target, budget: Duration) -> Self {
        // Confirming a hang takes 100 times this, which should fit the budget.
        let time = budget
            .mul_f64(0.006)
            .clamp(Duration::from_millis(30), Duration::from_millis(100));
        Self {
            target,
            budget,
            limits: Limits {
                bytes: BYTES_PER_INPUT,
                time,
                nodes: NODES_PER_RESULT,
            },
            spent: Duration::ZERO,
            reserved: Duration::ZERO,
            started: Instant::now(),
            literals: Literals::default(),
            cases: vec![],
            tally: Tally::default(),
            extreme: None,
            repeated: None,
            repeated_inputs: HashSet::new(),
            unconfirmed: None,
            is_complete: false,
        }
    }

    pub fn budget(&self) -> Duration {
        self.budget
    }

    pub fn cut_budget(&mut self, share: f64) {
        self.budget = self.budget.mul_f64(share);
    }

    pub fn spent(&self) -> Duration {
        self.spent
    }

    /// Links the function. Doing that for several at once saves a fork for each.
    pub fn link(&mut self, host: &mut Host) -> Result<Option<Conclusion>, Error> {
        let conclusion = self.pass(host, |search, host, _| search.prepare(host).map(|()| None));
        // Making bytecode for much of a project is part of loading it.
        self.spent = self.spent.min(self.budget.mul_f64(0.05));
        conclusion
    }

    /// Small inputs, then boundaries and literals. `None` means that [`Search::finish`] is needed.
    pub fn quick(&mut self, host: &mut Host) -> Result<Option<Conclusion>, Error> {
        let conclusion = self.pass(host, |search, host, _| search.quick_pass(host));
        self.cases
            .iter_mut()
            .for_each(|it| it.inputs.free_enumeration());
        conclusion
    }

    /// The coverage-guided search, the solver's inputs, slow inputs, and the notes.
    pub fn finish(
        &mut self,
        host: &mut Host,
        explorer: Option<Explorer>,
    ) -> Result<Conclusion, Error> {
        let conclusion = self.pass(host, |search, host, notes| {
            search.thorough_pass(host, explorer, notes).map(Some)
        });
        Ok(conclusion?.expect("the thorough pass gives a verdict"))
    }

    /// In place of [`Search::finish`]. Anything that was seen in a run outranks the proof.
    pub fn finish_with(&mut self, host: &mut Host, proof: Proof) -> Result<Conclusion, Error> {
        let conclusion = self.pass(host, |search, host, notes| {
            Ok(search
                .follow_leads(host, notes)?
                .or(Some(Verdict::Proved(proof))))
        });
        Ok(conclusion?.expect("it gives a verdict"))
    }

    /// Whether it is a constant whose two values have been read in full, and are equal.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Whether it builds or reads values through functions that the one under check need not use.
    pub fn uses_other_functions(&self) -> bool {
        self.cases.iter().any(|it| it.harness.shapes.has_abstract())
    }

    /// Whether a run has already told the versions apart.
    pub fn has_seen_difference(&self) -> bool {
        self.extreme.is_some() || self.repeated.is_some() || self.unconfirmed.is_some()
    }

    /// Counts other work on this function against the budget.
    pub fn charge(&mut self, time: Duration) {
        self.spent += time;
    }

    /// Leaves this much of the budget for work that comes after the search.
    pub fn reserve(&mut self, time: Duration) {
        self.reserved = time;
    }

    fn pass(
        &mut self,
        host: &mut Host,
        run: impl FnOnce(&mut Self, &mut Host, &mut Vec<Note>) -> Found,
    ) -> Result<Option<Conclusion>, Error> {
        self.started = Instant::now() - self.spent;
        let mut found_notes = vec![];
        let verdict = match run(self, host, &mut found_notes) {
            Ok(verdict) => verdict,
            Err(Halt::Obstacle(obstacle)) => Some(Verdict::Unchecked(obstacle)),
            Err(Halt::Ghc(error)) => return Err(error),
        };
        self.spent = self.started.elapsed();
        Ok(verdict.map(|verdict| {
            found_notes.extend(notes::from_code(host, &self.target));
            Conclusion {
                verdict,
                notes: found_notes,
            }
        }))
    }

    /// Until this share of the budget is spent.
    fn until(&self, share: f64) -> Allowance {
        Allowance {
            limits: self.limits,
            deadline: self.started + self.budget.saturating_sub(self.reserved).mul_f64(share),
        }
    }

    /// For work that is owed once something was found, however late.
    fn grace(&self, share: f64) -> Allowance {
        let time = self
            .budget
            .mul_f64(share)
            .clamp(Duration::from_millis(200), Duration::from_secs(5));
        Allowance {
            limits: self.limits,
            deadline: Instant::now() + time,
        }
    }

    fn quick_pass(&mut self, host: &mut Host) -> Found {
        let is_complete = self.evaluate_constant(host)?;
        self.is_complete = is_complete;
        let allowance = self.grace(0.1);
        for batch in QUICK_BATCHES.into_iter().filter(|_| !is_complete) {
            for case in 0..self.cases.len() {
                if let Some(verdict) =
                    self.try_batch(host, case, (batch, QUICK_ENUMERATED), allowance)?
                {
                    return Ok(Some(verdict));
                }
            }
        }
        Ok(None)
    }

    /// A constant is often a test of much other code, so it gets the longer limits at once.
    fn evaluate_constant(&mut self, host: &mut Host) -> Result<bool, Halt> {
        let is_fixed = self
            .target
            .signature
            .all(|it| it.variables.is_empty() && it.constraints.is_empty());
        let [case] = &self.cases[..] else {
            return Ok(false);
        };
        if !is_fixed || self.target.is_impure || !case.harness.is_plain_constant() {
            return Ok(false);
        }
        let limits = Limits {
            time: self.limits.time * 10,
            ..self.longer_limits()
        };
        let allowance = Allowance {
            limits,
            ..self.grace(0.1)
        };
        let trial = case
            .harness
            .run(host, vec![Value::Built(0, vec![])], false, allowance)?
            .pop();
        let is_whole =
            |it: &Outcome| !it.value.has(&Observed::Unread) && !it.value.has(&Observed::Opaque);
        Ok(trial.is_some_and(|it| {
            matches!(it.comparison, Comparison::Same) && it.outcomes.all(is_whole)
        }))
    }

    fn prepare(&mut self, host: &mut Host) -> Result<(), Halt> {
        let mut obstacle = None;
        for instantiation in instantiations(host, &self.target.signature)? {
            match Harness::new(host, &self.target, instantiation) {
                Ok(harness) => self.cases.extend(harness.map(|harness| Case {
                    harness,
                    inputs: Inputs::default(),
                    leads: Leads::default(),
                })),
                Err(Halt::Obstacle(found)) => drop(obstacle.get_or_insert(found)),
                Err(halt) => return Err(halt),
            }
        }
        if self.cases.is_empty() {
            let signature = &self.target.signature.new;
            // `MonadIO` and its kin, as well as `IO` itself.
            let is_io = |ty: &Type| ty.name().is_some_and(|name| name.text().ends_with("IO"));
            let needs_io =
                signature.constraints.iter().any(is_io) || is_io(signature.body.split_function().1);
            let no_instance = || match needs_io {
                true => Obstacle::Io,
                false => Obstacle::NoInstance {
                    constraints: signature.display(),
                },
            };
            return Err(obstacle.unwrap_or_else(no_instance).into());
        }
        if !self.cases.iter().all(|it| it.harness.is_plain_constant()) {
            self.literals = Literals::of(host, &self.target);
        }
        Ok(())
    }

    fn try_batch(
        &mut self,
        host: &mut Host,
        case: usize,
        (count, enumerated): (usize, usize),
        allowance: Allowance,
    ) -> Found {
        let Case {
            harness, inputs, ..
        } = &mut self.cases[case];
        if Instant::now() >= allowance.deadline {
            return Ok(None);
        }
        let batch = inputs.batch(harness, &self.literals, count, enumerated);
        self.try_inputs(host, case, batch, allowance)
    }

    fn try_inputs(
        &mut self,
        host: &mut Host,
        case: usize,
        inputs: Vec<Value>,
        allowance: Allowance,
    ) -> Found {
        for trial in self.cases[case]
            .harness
            .run(host, inputs, true, allowance)?
        {
            self.cases[case].inputs.record(&trial);
            if let Comparison::Different(_) = trial.comparison {
                if let Some(verdict) = self.pursue(host, case, trial, allowance.limits)? {
                    return Ok(Some(verdict));
                }
                continue;
            }
            self.cases[case].leads.record(&trial);
            self.tally.record(case, trial);
        }
        Ok(None)
    }

    fn longer_limits(&self) -> Limits {
        Limits {
            time: self.limits.time * 30,
            nodes: NODES_ON_SECOND_LOOK,
            ..slow::patient(self.limits)
        }
    }

    fn thorough_pass(
        &mut self,
        host: &mut Host,
        explorer: Option<Explorer>,
        notes: &mut Vec<Note>,
    ) -> Result<Verdict, Halt> {
        let before = Instant::now();
        self.instrument(host)?;
        self.started += before.elapsed().saturating_sub(self.budget.mul_f64(0.05));
        if let Some(verdict) = self.explore(host, explorer)? {
            return Ok(verdict);
        }
        if let Some(verdict) = self.look_again(host)? {
            return Ok(verdict);
        }
        if let Some(verdict) = self.follow_leads(host, notes)? {
            return Ok(verdict);
        }
        let harnesses: Vec<_> = self.cases.iter().map(|case| &case.harness).collect();
        let (edited, counted) = (
            self.reached(&self.target.edited),
            self.reached(&self.target.counted),
        );
        let tests = self
            .tally
            .conclude(&self.target, &harnesses, edited, counted)?;
        Ok(Verdict::Tested(Tests {
            unreached: self
                .unreached(Side::New, &self.target.counted.new)
                .collect(),
            ..tests
        }))
    }

    /// Settles what the inputs so far left open, and gathers the notes.
    fn follow_leads(&mut self, host: &mut Host, notes: &mut Vec<Note>) -> Found {
        let slow = self.examine_slow(host, Side::New)?;
        if let Some(verdict) = slow.or(self.extreme.take()).or(self.repeated.take()) {
            return Ok(Some(verdict));
        }
        if let Some(call) = self.unconfirmed.take() {
            return Err(Obstacle::Unconfirmed { call }.into());
        }
        if let Some(verdict) = self.examine_slow(host, Side::Old)? {
            return Ok(Some(verdict));
        }
        let allowance = self.grace(0.1);
        for case in &mut self.cases {
            let replayer = Replayer {
                target: &self.target,
                harness: &case.harness,
                limits: self.limits,
            };
            for note in std::mem::take(&mut case.leads).notes(host, &replayer, allowance)? {
                if !notes
                    .iter()
                    .any(|it| std::mem::discriminant(it) == std::mem::discriminant(&note))
                {
                    notes.push(note);
                }
            }
        }
        Ok(None)
    }

    fn instrument(&mut self, host: &mut Host) -> Result<(), Error> {
        let handles = Sided::try_from_fn(|side| {
            let name = Expression::Name(self.target.name[side].clone());
            let types = self
                .cases
                .iter()
                .map(|case| case.harness.instantiation.types[side].clone());
            host.ghc.instrument(
                host.loaded[side].unit,
                &Vec::from_iter(types.map(|ty| (name.clone(), ty))),
            )
        })?;
        for (position, case) in self.cases.iter_mut().enumerate() {
            case.harness.instrumented = Some(handles.map(|it| it[position]));
            // The small inputs are run again, for their coverage.
            case.inputs.restart();
        }
        self.tally.recount();
        Ok(())
    }

    fn unreached(&self, side: Side, among: &HashSet<u64>) -> impl Iterator<Item = u64> {
        coverage::unreached(
            self.cases.iter().map(|case| &case.inputs.coverage),
            side,
            among,
        )
    }

    fn reached(&self, among: &Sided<HashSet<u64>>) -> Sided<Branches> {
        Sided::from_fn(|side| Branches {
            reached: among[side].len() - self.unreached(side, &among[side]).count(),
            total: among[side].len(),
        })
    }

    /// Reads further into long results, and waits longer where little else gave an answer.
    fn look_again(&mut self, host: &mut Host) -> Found {
        let limits = self.longer_limits();
        for (case, input) in self.tally.take_unfinished() {
            let allowance = Allowance {
                limits,
                ..self.until(0.9)
            };
            let Some(trial) = self.cases[case]
                .harness
                .run(host, vec![input], false, allowance)?
                .pop()
            else {
                break;
            };
            match trial.comparison {
                Comparison::Different(_) => {
                    if let Some(verdict) = self.pursue(host, case, trial, limits)? {
                        return Ok(Some(verdict));
                    }
                }
                _ => self.tally.record_second_look(&trial),
            }
        }
        Ok(None)
    }
}
