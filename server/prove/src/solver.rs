//! z3, as a child that can be killed. Anything but a plain `unsat` proves nothing.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// Every encoding gets the short time before any gets the long one.
const PATIENCE: [Duration; 2] = [Duration::from_millis(60), Duration::from_millis(700)];
/// z3 does not always keep to its own time limit.
const OVERRUN: Duration = Duration::from_millis(200);
const MOST_MEGABYTES: &str = "-memory:1024";

pub struct Solver {
    pub program: Option<PathBuf>,
    process: Option<Process>,
    answers: HashMap<Vec<String>, bool>,
    deadline: Instant,
}

struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            program: which::which("z3").ok(),
            process: None,
            answers: HashMap::new(),
            deadline: Instant::now(),
        }
    }
}

impl Solver {
    pub(crate) fn begin(&mut self, deadline: Instant) {
        self.answers.clear();
        self.deadline = deadline;
    }

    /// The scripts ask one question in different ways.
    pub(crate) fn is_unsatisfiable(&mut self, scripts: &[String]) -> bool {
        if let Some(&known) = self.answers.get(scripts) {
            return known;
        }
        let mut attempts = PATIENCE
            .into_iter()
            .flat_map(|time| scripts.iter().map(move |it| (it, time)));
        let answer = attempts
            .find_map(|(script, time)| self.ask(script, time))
            .unwrap_or(false);
        self.answers.insert(scripts.to_vec(), answer);
        answer
    }

    fn ask(&mut self, script: &str, time: Duration) -> Option<bool> {
        let time = time.min(self.deadline.checked_duration_since(Instant::now())?);
        let mut process = self
            .process
            .take()
            .or_else(|| Process::start(self.program.as_ref()?))?;
        let milliseconds = time.as_millis().max(1);
        let question = format!("(push)(set-option :timeout {milliseconds}){script}(pop)\n");
        process
            .child
            .stdin
            .as_mut()?
            .write_all(question.as_bytes())
            .ok()?;
        let answer = match process.lines.recv_timeout(time + OVERRUN).ok()?.as_str() {
            "unsat" => Some(true),
            "sat" => Some(false),
            "unknown" => None,
            // A time-out can come as an error, after which its answers would be out of step.
            other => {
                tracing::debug!("z3 said {other}");
                return None;
            }
        };
        self.process = Some(process);
        answer
    }
}

impl Process {
    fn start(program: &PathBuf) -> Option<Self> {
        let mut command = Command::new(program);
        command.args(["-in", MOST_MEGABYTES]).env_clear();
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
        Some(Self { child, lines })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
