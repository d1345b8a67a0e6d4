//! z3, as a child that can be killed. Anything but a plain `unsat` proves nothing.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

/// Every encoding gets the short time before any gets the long one.
pub(crate) const PATIENCE: [Duration; 2] = [Duration::from_millis(60), Duration::from_millis(700)];
/// How much of a proof's time may go on exact floats in vain. z3 mostly settles those at once, or
/// not for many seconds.
const SHARE_FOR_FLOATS: f64 = 0.15;
/// z3 does not always keep to its own time limit.
const OVERRUN: Duration = Duration::from_millis(200);
const OPTIONS: [&str; 4] = [
    "-in",
    "-memory:1024",
    "pp.decimal=true",
    "pp.decimal_precision=40",
];
/// Echoed after each request, so that one answer is never taken for another's.
const END: &str = "end-of-answer";

pub struct Solver {
    pub program: Option<PathBuf>,
    process: Option<Process>,
    answers: HashMap<Vec<String>, bool>,
    deadline: Instant,
    time_for_floats: Duration,
}

pub(crate) enum Answer {
    Unsatisfiable,
    /// With the value of each name that was wanted, as z3 writes it.
    Satisfiable(Vec<String>),
}

struct Process {
    child: Child,
    requests: Sender<String>,
    lines: Receiver<String>,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            program: which::which("z3").ok(),
            process: None,
            answers: HashMap::new(),
            deadline: Instant::now(),
            time_for_floats: Duration::ZERO,
        }
    }
}

impl Solver {
    pub(crate) fn begin(&mut self, deadline: Instant) {
        self.answers.clear();
        self.deadline = deadline;
        let time = deadline.saturating_duration_since(Instant::now());
        self.time_for_floats = time.mul_f64(SHARE_FOR_FLOATS);
    }

    /// The scripts ask one question in different ways.
    pub(crate) fn is_unsatisfiable(&mut self, scripts: &[String]) -> bool {
        self.refutes_within(scripts, &PATIENCE)
    }

    pub(crate) fn refutes_with_floats(&mut self, scripts: &[String]) -> bool {
        let (started, patience) = (
            Instant::now(),
            Some(self.time_for_floats).filter(|it| !it.is_zero()),
        );
        let is_refuted = self.refutes_within(scripts, patience.as_slice());
        if !is_refuted {
            self.time_for_floats = self.time_for_floats.saturating_sub(started.elapsed());
        }
        is_refuted
    }

    pub(crate) fn refutes_within(&mut self, scripts: &[String], patience: &[Duration]) -> bool {
        if let Some(&known) = self.answers.get(scripts) {
            return known;
        }
        let mut attempts = patience
            .iter()
            .flat_map(|&time| scripts.iter().map(move |it| (it, time)));
        let answer = attempts.find_map(|(script, time)| self.ask(script, &[], time));
        let is_refuted = matches!(answer, Some(Answer::Unsatisfiable));
        self.answers.insert(scripts.to_vec(), is_refuted);
        is_refuted
    }

    /// `None` if z3 is absent, fails, or does not know in time.
    pub(crate) fn ask(&mut self, script: &str, wanted: &[&str], time: Duration) -> Option<Answer> {
        let time = time.min(self.deadline.checked_duration_since(Instant::now())?);
        let process = self
            .process
            .take()
            .or_else(|| Process::start(self.program.as_ref()?))?;
        let (milliseconds, until) = (time.as_millis().max(1), Instant::now() + time + OVERRUN);
        let question = format!("(push)(set-option :timeout {milliseconds}){script}");
        let (asked, reply) = (Instant::now(), process.request(&question, until));
        tracing::trace!(?reply, time = ?asked.elapsed(), "z3 was asked {script}");
        let answer = match reply?.as_str() {
            "unsat" => Some(Answer::Unsatisfiable),
            "sat" => Some(Answer::Satisfiable(process.values(wanted, until)?)),
            "unknown" => None,
            // A time-out can come as an error, after which its state is in doubt.
            other => {
                tracing::debug!("z3 said {other}");
                return None;
            }
        };
        process.requests.send("(pop)".into()).ok()?;
        self.process = Some(process);
        answer
    }
}

impl Process {
    fn start(program: &PathBuf) -> Option<Self> {
        let mut command = Command::new(program);
        command.args(OPTIONS).env_clear();
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .ok()?;
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take()?), mpsc::channel());
        std::thread::spawn(move || {
            output
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        // Writing blocks for as long as z3 does not read.
        let (mut input, (requests, unsent)) = (child.stdin.take()?, mpsc::channel::<String>());
        std::thread::spawn(move || {
            unsent
                .iter()
                .try_for_each(|request| input.write_all(request.as_bytes()))
        });
        Some(Self {
            child,
            requests,
            lines,
        })
    }

    /// All that z3 says in reply.
    fn request(&self, commands: &str, until: Instant) -> Option<String> {
        let request = format!("{commands}(echo \"{END}\")\n");
        self.requests.send(request).ok()?;
        let mut reply = vec![];
        loop {
            let time = until.checked_duration_since(Instant::now())?;
            match self.lines.recv_timeout(time).ok()? {
                line if line.contains(END) => return Some(reply.join(" ")),
                line => reply.push(line),
            }
        }
    }

    fn values(&self, names: &[&str], until: Instant) -> Option<Vec<String>> {
        if names.is_empty() {
            return Some(vec![]);
        }
        let commands = names
            .iter()
            .map(|name| format!("(eval {name} :completion true)(echo \";\")"));
        let reply = self.request(&String::from_iter(commands), until)?;
        let values = reply.split(';').take(names.len());
        Some(
            values
                .map(|it| it.trim_matches([' ', '"']).into())
                .collect(),
        )
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
