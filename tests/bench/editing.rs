//! From an edit to its published counterexample, beside GHCi with QuickCheck.

use std::time::{Duration, Instant};

use crate::ghci::Ghci;
use crate::modules::{EDITED_LINE, equation, module};
use crate::percentile;
use crate::support::lsp::{Client, Document};
use crate::support::processes::descendants;
use crate::support::project::Project;

const WARM_UP: usize = 3;
const EDITS: usize = 40;

pub fn latency() {
    println!(
        "| Lines | samewise, median | 90th percentile | GHCi + QuickCheck, median | Speed-up | samewise, with a caller to check too |"
    );
    println!("|---|---|---|---|---|---|");
    for lines in [10, 500, 2000] {
        let (mut editor, mut ghci) = (Editor::open(lines, false), open_ghci(lines));
        let (mut with_caller, mut both) = (Editor::open(lines, true), vec![]);
        let (mut ours, mut theirs) = (vec![], vec![]);
        for edit in 1..=WARM_UP + EDITS {
            ours.push(editor.edit(edit));
            theirs.push(edit_in_ghci(&mut ghci, lines, edit));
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

fn open_ghci(lines: usize) -> Ghci {
    let project = Project::plain();
    project.write("Bench.hs", module(lines, 0, false));
    let line = "ghc --interactive -v0 -w -ignore-dot-ghci Bench.hs";
    Ghci::start(project, line, "import Test.QuickCheck (quickCheck)")
}

fn edit_in_ghci(ghci: &mut Ghci, lines: usize, edit: usize) -> Duration {
    let commands = ":reload\nquickCheck (\\xs -> total xs == original xs)";
    let (time, answer) = ghci.after_saving("Bench.hs", &module(lines, edit, false), commands);
    assert!(
        answer.contains("Falsified"),
        "is QuickCheck installed? GHCi said: {answer}"
    );
    time
}
