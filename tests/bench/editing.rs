//! From an edit to its published counterexample, beside GHCi with QuickCheck.

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdout, Command, Stdio};
use std::time::{Duration, Instant, SystemTime};

use crate::modules::{EDITED_LINE, equation, module};
use crate::percentile;
use crate::support::lsp::{Client, Document};
use crate::support::processes::descendants;
use crate::support::project::Project;
use crate::support::run::Guarded;

const WARM_UP: usize = 3;
const EDITS: usize = 40;

pub fn latency() {
    println!(
        "| Lines | samewise, median | 90th percentile | GHCi + QuickCheck, median | Speed-up | samewise, with a caller to check too |"
    );
    println!("|---|---|---|---|---|---|");
    for lines in [10, 500, 2000] {
        let (mut editor, mut ghci) = (Editor::open(lines, false), Ghci::open(lines));
        let (mut with_caller, mut both) = (Editor::open(lines, true), vec![]);
        let (mut ours, mut theirs) = (vec![], vec![]);
        for edit in 1..=WARM_UP + EDITS {
            ours.push(editor.edit(edit));
            theirs.push(ghci.edit(edit));
            both.push(with_caller.edit(edit));
        }
        let [median, high] = [50, 90].map(|percent| percentile(&mut ours[WARM_UP..], percent));
        let both = percentile(&mut both[WARM_UP..], 50);
        let peer = percentile(&mut theirs[WARM_UP..], 50);
        println!(
            "| {lines} | {median:.1} ms | {high:.1} ms | {peer:.1} ms | {:.1}x | {both:.1} ms |",
            peer / median
        );
    }
}

pub fn memory() {
    println!("\n| Edits | Server | Its GHC |\n|---|---|---|");
    let mut editor = Editor::open(2000, true);
    for edit in 1..=1000 {
        editor.edit(edit);
        if [10, 100, 500, 1000].contains(&edit) {
            let server = editor.client.pid();
            let ghc = descendants(server)
                .into_iter()
                .find(|process| process.is_ghc())
                .unwrap();
            println!(
                "| {edit} | {} MB | {} MB |",
                megabytes(server),
                megabytes(ghc.pid)
            );
        }
    }
}

fn megabytes(pid: u32) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    let resident = status
        .split_once("VmRSS:")
        .unwrap()
        .1
        .split_whitespace()
        .next()
        .unwrap();
    resident.parse::<u64>().unwrap() / 1024
}

struct Editor {
    client: Client,
    document: Document,
    has_caller: bool,
    _project: Project,
}

impl Editor {
    fn open(lines: usize, has_caller: bool) -> Self {
        let project = Project::committed(&[("Bench.hs", &module(lines, 0, has_caller))]);
        let mut client = Client::start(&project);
        let document = client.open_clean(&project, "Bench.hs");
        Self {
            client,
            document,
            has_caller,
            _project: project,
        }
    }

    /// Until the diagnostic is there, with any caller attached to it.
    fn edit(&mut self, edit: usize) -> Duration {
        let started = Instant::now();
        let text = equation(edit) + "\n";
        self.client.edit(
            &mut self.document,
            (EDITED_LINE, 0),
            (EDITED_LINE + 1, 0),
            &text,
        );
        let is_whole = |it: &serde_json::Value| {
            it["code"] == "differs" && it["relatedInformation"].is_array() == self.has_caller
        };
        while !self.client.diagnostics(&self.document).iter().any(is_whole) {}
        started.elapsed()
    }
}

struct Ghci {
    process: Guarded,
    output: BufReader<ChildStdout>,
    project: Project,
    lines: usize,
}

impl Ghci {
    fn open(lines: usize) -> Self {
        let project = Project::plain();
        project.write("Bench.hs", module(lines, 0, false));
        let mut command = Command::new("ghc");
        command.args("--interactive -v0 -w -ignore-dot-ghci +RTS -M2g -RTS".split(' '));
        command
            .arg(project.path("Bench.hs"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let mut ghci = Self {
            process: Guarded(child),
            output,
            project,
            lines,
        };
        ghci.ask("import Test.QuickCheck (quickCheck)");
        ghci
    }

    fn edit(&mut self, edit: usize) -> Duration {
        self.project
            .write("Bench.hs", module(self.lines, edit, false));
        // GHCi ignores a file whose time has not changed.
        let file = std::fs::File::open(self.project.path("Bench.hs")).unwrap();
        file.set_modified(SystemTime::now() + Duration::from_secs(edit as u64))
            .unwrap();
        let started = Instant::now();
        let answer = self.ask(":reload\nquickCheck (\\xs -> total xs == original xs)");
        assert!(
            answer.contains("Falsified"),
            "is QuickCheck installed? GHCi said: {answer}"
        );
        started.elapsed()
    }

    /// The marker comes from a GHCi command, so that the peer compiles nothing for it.
    fn ask(&mut self, commands: &str) -> String {
        writeln!(
            self.process.0.stdin.as_mut().unwrap(),
            "{commands}\n:show prog"
        )
        .unwrap();
        let lines = (&mut self.output).lines().map(Result::unwrap);
        lines
            .take_while(|line| !line.contains("<interactive>"))
            .collect()
    }
}
