//! Filtering programs beside compiling and running each, and exporting many pairs.

use std::process::Stdio;
use std::time::{Duration, Instant};

use samewise_store::{Batch, Evidence, Origin, Pair, Sighting, Store};

use crate::batch::compile_and_run;
use crate::support::project::Project;
use crate::{megabytes, milliseconds};

const EXPORTED_PAIRS: usize = 1_000_000;

pub fn import(source: &str) {
    let (project, source) = (Project::plain(), std::fs::canonicalize(source).unwrap());
    let started = Instant::now();
    let arguments = ["corpus", "import", source.to_str().unwrap(), "--jobs=1"];
    project.with_store(&arguments).exits(0);
    let ours = milliseconds(started.elapsed());
    let programs = project
        .with_store(&["corpus", "list", "--programs", "--json"])
        .json();
    let runnable = Vec::from_iter(programs.iter().filter(|it| it["tier"] == "runnable"));

    // The peer is handed the call, which samewise had to find.
    let started = Instant::now();
    for program in &runnable {
        let [code, call] = ["code", "call"].map(|key| program[key].as_str().unwrap());
        assert!(!compile_and_run(code, call).is_empty(), "{call}");
    }
    let (ours, peer) = (
        ours / programs.len() as f64,
        milliseconds(started.elapsed()) / runnable.len() as f64,
    );
    println!(
        "\n| Programs | Runnable | samewise, each | Compile and run, each | Speed-up |\n|---|---|---|---|---|"
    );
    println!(
        "| {} | {} | {ours:.1} ms | {peer:.0} ms | {:.0}x |",
        programs.len(),
        runnable.len(),
        peer / ours
    );
}

pub fn export() {
    let project = Project::plain();
    project.pairs();
    let mut store = Store::open(project.store_file().parent().unwrap()).unwrap();
    for numbers in Vec::from_iter(0..EXPORTED_PAIRS).chunks(50_000) {
        let pairs = numbers.iter().map(|&it| pair(it)).collect();
        store
            .add(&Batch {
                pairs,
                ..Batch::default()
            })
            .unwrap();
    }
    drop(store);
    println!("\n| Format | Pairs | Time | Peak memory |\n|---|---|---|---|");
    for format in ["pairs", "chat", "parquet"] {
        let (started, mut peak) = (Instant::now(), 0);
        let mut command = project.harvesting(&["corpus", "export", "--format", format]);
        let mut child = command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        while let Some(so_far) = megabytes(child.id(), "VmHWM:") {
            peak = so_far;
            std::thread::sleep(Duration::from_millis(2));
        }
        assert!(child.wait().unwrap().success());
        println!(
            "| `{format}` | {EXPORTED_PAIRS} | {:.1} s | {peak} MB |",
            started.elapsed().as_secs_f64()
        );
    }
}

/// No two share a program, which makes splitting them take the most memory.
fn pair(number: usize) -> Sighting<Pair> {
    let id = |kind: usize| format!("{number:031x}{kind}");
    let evidence = Evidence::Differs {
        call: "total [0, 0]".into(),
        old: "0".into(),
        new: number.to_string(),
        extreme: false,
    };
    let item = Pair {
        id: id(0),
        entry: "total".into(),
        old: crate::modules::module(0, 0, true),
        new: crate::modules::module(0, number, true),
        label: evidence.label(),
        evidence,
        old_program: id(1),
        new_program: id(2),
        lineage: id(3),
        compiler: "ghc".into(),
        samewise: env!("CARGO_PKG_VERSION").into(),
        bob: None,
    };
    Sighting {
        item,
        origins: vec![Origin::default()],
    }
}
