//! From an edit to its published counterexample, beside GHCi with QuickCheck.

use std::time::{Duration, Instant};

use samewise_store::Store;
use serde_json::json;

use crate::ghci::Ghci;
use crate::modules::{EDITED_LINE, equation, module};
use crate::support::lsp::{Client, Document};
use crate::support::processes::descendants;
use crate::support::project::Project;
use crate::{megabytes, percentile};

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
                megabytes(server, "VmRSS:").unwrap(),
                megabytes(ghc.pid, "VmRSS:").unwrap()
            );
        }
    }
}

/// Each edit comes after a pause, in which the harvester takes up a large commit.
pub fn while_harvesting(debounce: u64) {
    let mut times = [vec![], vec![]];
    for round in 0..4 {
        let is_on = round % 2 == 1;
        let other = module(2000, 0, false).replace("Bench", "Other");
        let project =
            Project::committed(&[("Bench.hs", &module(2000, 0, false)), ("Other.hs", &other)]);
        let mut command = project.harvesting(&["lsp"]);
        let mut store = Store::open(project.store_file().parent().unwrap()).unwrap();
        store
            .due(
                project.path("").canonicalize().unwrap().to_str().unwrap(),
                &[],
            )
            .unwrap();
        store.is_first_notice("harvest").unwrap();
        project.write("Other.hs", other.replace("x * 2", "x + x"));
        project.commit();
        let client = Client::start_with(
            &mut command,
            json!({"debounceMs": debounce, "harvest": is_on}),
            &[],
        );
        let mut editor = Editor::of(client, project, false);
        for edit in 1..=WARM_UP + EDITS / 2 {
            // Longer than the server waits before it harvests.
            std::thread::sleep(Duration::from_millis(1000));
            let ghcs = descendants(editor.client.pid())
                .into_iter()
                .filter(|it| it.is_ghc())
                .count();
            let time = editor.edit(edit);
            if edit > WARM_UP {
                times[usize::from(is_on)].push((time, ghcs));
            }
        }
    }
    let idle = times[0].iter().map(|it| it.1).max().unwrap();
    times[1].retain(|it| it.1 > idle);
    println!(
        "\n| Harvester, with debounceMs {debounce} | Edits | Median | 90th percentile |\n|---|---|---|---|"
    );
    for (state, times) in ["Off", "At work"].into_iter().zip(times) {
        let mut times = Vec::from_iter(times.into_iter().map(|it| it.0));
        let [median, high] = [50, 90].map(|percent| percentile(&mut times, percent));
        println!(
            "| {state} | {} | {median:.1} ms | {high:.1} ms |",
            times.len()
        );
    }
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
        Self::of(Client::start(&project), project, has_caller)
    }

    fn of(mut client: Client, project: Project, has_caller: bool) -> Self {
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
