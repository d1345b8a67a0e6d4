//! Runs a command's checks on several threads, and hands the results back in input order.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use samewise_check::{Cancel, Checker, Error, Progress, Report, Request, STACK_BYTES};

use crate::harvest::Tools;
use crate::interrupt;
use crate::output::meter::Meter;

/// A longer job is done in parts of this size, which bounds its memory.
pub const MOST_ITEMS: usize = 5000;
const TICK: Duration = Duration::from_millis(100);

/// One thread's checker.
pub struct Worker<'a> {
    checker: Checker,
    pub cancel: &'a Cancel,
    meter: &'a Meter,
}

impl Worker<'_> {
    pub fn check(&mut self, label: &str, request: &Request) -> Result<Report, Error> {
        self.with_tools(label, |it| {
            it.checker.check(request, it.cancel, it.progress)
        })
    }

    /// `label` names the work in the progress line.
    pub fn with_tools<T, E: From<Error>>(
        &mut self,
        label: &str,
        work: impl FnOnce(Tools) -> Result<T, E>,
    ) -> Result<T, E> {
        let meter = self.meter;
        let tools = Tools {
            checker: &mut self.checker,
            cancel: self.cancel,
            progress: &mut |progress: Progress| meter.show(label, &progress),
        };
        catch_unwind(AssertUnwindSafe(|| work(tools))).unwrap_or_else(|_| {
            // The checker may be halfway through a conversation with its GHC.
            self.checker = Checker::default();
            Err(Error::Lost("samewise failed internally".into()).into())
        })
    }

    pub fn meter(&self) -> &Meter {
        self.meter
    }
}

/// An error from `emit`, or a signal, cancels the rest. Every checker is dropped on return.
pub fn run<Item: Sync, Answer: Send>(
    items: &[Item],
    jobs: usize,
    work: impl Fn(&mut Worker, &Item) -> Answer + Sync,
    mut emit: impl FnMut(&Item, Answer) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let cancel = interrupt::cancel()?;
    let meter = Meter::new(items.len());
    let next = AtomicUsize::new(0);

    let serve = |answers: Sender<(usize, Answer)>| {
        let mut worker = Worker {
            checker: Checker::default(),
            cancel: &cancel,
            meter: &meter,
        };
        while !cancel.is_cancelled() {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { break };
            if answers.send((index, work(&mut worker, item))).is_err() {
                break;
            }
        }
    };
    thread::scope(|scope| {
        let (sender, answers) = mpsc::channel();
        let started = (0..jobs.min(items.len())).try_for_each(|_| {
            let sender = sender.clone();
            let thread = thread::Builder::new()
                .name("checker".into())
                .stack_size(STACK_BYTES);
            thread.spawn_scoped(scope, || serve(sender)).map(drop)
        });
        drop(sender);
        let result = started
            .context("cannot start a thread; try fewer --jobs")
            .and_then(|()| {
                let mut early = HashMap::new();
                items.iter().enumerate().try_for_each(|(index, item)| {
                    let answer = wait_for(index, &answers, &mut early, &meter);
                    ensure!(!cancel.is_cancelled(), "interrupted");
                    meter.suspend(|| emit(item, answer?))
                })
            });
        result.inspect_err(|_| cancel.cancel())
    })
}

/// `early` keeps the answers that overtook the one that is due.
fn wait_for<Answer>(
    due: usize,
    answers: &Receiver<(usize, Answer)>,
    early: &mut HashMap<usize, Answer>,
    meter: &Meter,
) -> anyhow::Result<Answer> {
    loop {
        if let Some(answer) = early.remove(&due) {
            return Ok(answer);
        }
        match answers.recv_timeout(TICK) {
            Ok((index, answer)) => drop(early.insert(index, answer)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => bail!("a checking thread ended early"),
        }
        meter.tick(due + early.len());
    }
}
