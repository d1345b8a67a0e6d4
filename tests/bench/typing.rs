//! How the server answers while it is busy: during a long search, and under steady typing.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::modules::{EDITED_LINE, module};
use crate::support::editor::Editor;
use crate::support::project::Project;
use crate::{milliseconds, percentile};

const LINES: usize = 2000;
const QUESTIONS: usize = 500;
const KEYSTROKES: u32 = 1200;
const BETWEEN_KEYSTROKES: Duration = Duration::from_millis(50);

/// The module with one function that differs, and one that can be searched for as long as it may.
fn text(slow: &str, edit: usize) -> String {
    format!(
        "{}\nslow :: Int -> Int\nslow x = {slow}\n",
        module(LINES, edit, true)
    )
}

fn open(project: &Project, pause: u32) -> (Editor, String) {
    let mut editor = Editor::start(&[project]);
    editor.configure(json!({"budget": 3600, "debounceMs": pause}));
    let uri = editor.open(project, "Bench.hs");
    (editor, uri)
}

fn time(editor: &mut Editor, uri: &str, feature: &str) -> Duration {
    let started = Instant::now();
    editor.ask(
        feature,
        uri,
        json!({"position": {"line": EDITED_LINE, "character": 0}}),
    );
    editor.heard.clear();
    started.elapsed()
}

fn until_it_differs(editor: &mut Editor, uri: &str) {
    let version = editor.versions[uri];
    editor.until_results(uri, |it| {
        it["version"] == version && it["functions"][0]["standing"] == "differs"
    });
}

pub fn responsiveness() {
    let project = Project::committed(&[("Bench.hs", &text("x", 0))]);
    let (mut editor, uri) = open(&project, 150);
    editor.type_in(&uri, &text("read (show x)", 1));
    until_it_differs(&mut editor, &uri);
    println!("\n| During a search | Median | 95th percentile | Slowest |\n|---|---|---|---|");
    for feature in ["hover", "codeLens"] {
        let mut times = Vec::from_iter((0..QUESTIONS).map(|_| {
            std::thread::sleep(Duration::from_millis(10));
            time(&mut editor, &uri, feature)
        }));
        assert_eq!(editor.results[&uri]["state"], "checking");
        let [median, high, most] = [50, 95, 100].map(|it| percentile(&mut times, it));
        println!("| {feature} | {median:.2} ms | {high:.2} ms | {most:.2} ms |");
    }
    drop(editor);

    println!(
        "\n| `debounceMs` | Code lens after a keystroke, 95th percentile: first 10 s | Last 10 s | Verdict after the last keystroke | After a lone one |"
    );
    println!("|---|---|---|---|---|");
    for pause in [150, 0] {
        let (mut editor, uri) = open(&project, pause);
        let verdict = |editor: &mut Editor, edit| {
            let started = Instant::now();
            editor.type_in(&uri, &text("read (show x)", edit));
            until_it_differs(editor, &uri);
            milliseconds(started.elapsed())
        };
        let lone = [1, 2].map(|edit| verdict(&mut editor, edit))[1];
        let started = Instant::now();
        let mut times = Vec::from_iter((1..=KEYSTROKES).map(|count| {
            std::thread::sleep(
                (started + BETWEEN_KEYSTROKES * count).saturating_duration_since(Instant::now()),
            );
            editor.type_in(&uri, &text("read (show x)", 2 + count as usize));
            time(&mut editor, &uri, "codeLens")
        }));
        let last = verdict(&mut editor, 1);
        let sixth = times.len() / 6;
        let [early, late] = [0, 5].map(|it| percentile(&mut times[it * sixth..][..sixth], 95));
        println!("| {pause} | {early:.1} ms | {late:.1} ms | {last:.0} ms | {lone:.0} ms |");
    }
}
