//! Edits to a module of a real cabal project, beside `cabal repl`.

use std::time::Instant;

use crate::ghci::Ghci;
use crate::percentile;
use crate::support::lsp::Client;
use crate::support::project::Project;

const WARM_UP: usize = 2;
const EDITS: usize = 9;

/// Each of `edits` is a text that the file has once and that ends in a number, which is raised.
pub fn latency(repository: &str, file: &str, edits: &[String]) {
    let [ours, theirs] = [(); 2].map(|()| {
        let project = Project::plain();
        project.git(&["clone", "--quiet", repository, "."]);
        project
    });
    let original = std::fs::read_to_string(ours.path(file)).unwrap();
    let mut ghci = Ghci::start(theirs, "cabal repl --offline -v1 --repl-options=-w", "");
    let mut client = Client::start(&ours);
    let mut document = client.open_clean(&ours, file);
    println!(
        "| Edit | samewise, median | Slowest | `cabal repl`, median | Speed-up |\n|---|---|---|---|---|"
    );
    for edit in edits {
        assert_eq!(original.matches(edit).count(), 1, "{edit}");
        let (mut answers, mut reloads) = (vec![], vec![]);
        for number in 1..=WARM_UP + EDITS {
            let text = original.replace(edit, &format!("{edit}{number}"));
            let started = Instant::now();
            client.replace(&mut document, &text);
            let version = document.version;
            let is_answer = |it: (i64, Vec<_>)| it.0 == version && !it.1.is_empty();
            while !is_answer(client.diagnostics_of_any_version(&document)) {}
            answers.push(started.elapsed());
            // Or the search of the callers would slow the peer down.
            client.replace(&mut document, &original);
            let (time, answer) = ghci.after_saving(file, &text, ":reload");
            assert!(
                answer.contains("Compiling") && answer.contains("Ok,"),
                "{answer}"
            );
            reloads.push(time);
        }
        let [median, slowest] = [50, 100].map(|it| percentile(&mut answers[WARM_UP..], it));
        let peer = percentile(&mut reloads[WARM_UP..], 50);
        println!(
            "| `{edit}` | {median:.0} ms | {slowest:.0} ms | {peer:.0} ms | {:.0}x |",
            peer / median
        );
    }
}
