//! A resident GHCi, as the peer.

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdout, Command, Stdio};
use std::time::{Duration, Instant, SystemTime};

use crate::support::project::Project;
use crate::support::run::Guarded;

pub struct Ghci {
    process: Guarded,
    output: BufReader<ChildStdout>,
    project: Project,
    saves: u64,
}

impl Ghci {
    pub fn start(project: Project, line: &str, first_command: &str) -> Self {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command
            .args(words)
            .current_dir(project.path(""))
            .env("GHCRTS", "-M4g");
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut ghci = Self {
            output: BufReader::new(child.stdout.take().unwrap()),
            process: Guarded(child),
            project,
            saves: 0,
        };
        ghci.ask(first_command);
        ghci
    }

    /// Saves the text, and times the commands.
    pub fn after_saving(&mut self, file: &str, text: &str, commands: &str) -> (Duration, String) {
        self.project.write(file, text);
        self.saves += 1;
        // GHCi ignores a file whose time has not changed.
        let file = std::fs::File::open(self.project.path(file)).unwrap();
        file.set_modified(SystemTime::now() + Duration::from_secs(self.saves))
            .unwrap();
        let started = Instant::now();
        let answer = self.ask(commands);
        (started.elapsed(), answer)
    }

    /// The marker comes from a GHCi command, so that the peer compiles nothing for it.
    fn ask(&mut self, commands: &str) -> String {
        let input = self.process.0.stdin.as_mut().unwrap();
        writeln!(input, "{commands}\n:show prog").unwrap();
        let lines = (&mut self.output).lines().map(Result::unwrap);
        lines
            .take_while(|line| !line.contains("<interactive>"))
            .collect()
    }
}
