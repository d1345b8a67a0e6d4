//! One run of a command, which cannot hang a test or outlive it.

use std::io::{Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::{self, JoinHandle};

use serde_json::Value;

use super::wait_for;

/// A child that is killed if its test fails first.
pub struct Guarded(pub Child);

impl Guarded {
    pub fn wait(&mut self) -> ExitStatus {
        wait_for("the process to end", || self.0.try_wait().unwrap())
    }
}

impl Drop for Guarded {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Running {
    child: Guarded,
    stdout: JoinHandle<String>,
    stderr: JoinHandle<String>,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let piped = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        let stdout = collect(child.stdout.take().unwrap());
        let stderr = collect(child.stderr.take().unwrap());
        Self {
            child: Guarded(child),
            stdout,
            stderr,
        }
    }

    /// Gives it the whole of its standard input.
    pub fn input(mut self, text: &str) -> Self {
        self.child
            .0
            .stdin
            .take()
            .unwrap()
            .write_all(text.as_bytes())
            .unwrap();
        self
    }

    pub fn pid(&self) -> u32 {
        self.child.0.id()
    }

    pub fn finish(mut self) -> Output {
        drop(self.child.0.stdin.take());
        let status = self.child.wait();
        Output {
            status,
            stdout: self.stdout.join().unwrap(),
            stderr: self.stderr.join().unwrap(),
        }
    }
}

fn collect(mut stream: impl Read + Send + 'static) -> JoinHandle<String> {
    thread::spawn(move || {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        text
    })
}

#[derive(Debug)]
pub struct Output {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        let Self {
            status,
            stdout,
            stderr,
        } = &self;
        assert_eq!(
            status.code(),
            Some(code),
            "\nstdout:\n{stdout}\nstderr:\n{stderr}"
        );
        self
    }

    /// It could not run, printed no result, and said why with these words.
    #[track_caller]
    pub fn refuses(self, words: &str) {
        let Self { stdout, stderr, .. } = self.exits(2);
        assert!(stderr.contains(words), "expected `{words}` in:\n{stderr}");
        assert_eq!(stdout, "");
    }

    #[track_caller]
    pub fn json(&self) -> Vec<Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).expect(line))
            .collect()
    }

    /// `FILE FUNCTION VERDICT` for each JSON result, with `-` for what it lacks.
    pub fn verdicts(&self) -> Vec<String> {
        let describe = |result: &Value| {
            let verdict = result.get("verdict").unwrap_or(&result["change"]);
            let fields = [&result["file"], &result["function"], verdict];
            fields.map(|field| field.as_str().unwrap_or("-")).join(" ")
        };
        self.json().iter().map(describe).collect()
    }
}
