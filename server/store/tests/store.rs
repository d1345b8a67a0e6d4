//! The store through its own interface, with real files and processes.

use std::collections::{HashMap, HashSet};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use samewise_store::*;
use tempfile::tempdir;

fn pair(id: &str, programs: [&str; 2]) -> Sighting<Pair> {
    let evidence = Evidence::Proved {
        method: "induction".into(),
        lemmas: vec!["xs ++ [] == xs".into()],
        assumes: vec![],
    };
    Sighting {
        item: Pair {
            id: id.into(),
            entry: "f".into(),
            old: format!("f = text of {id}{}", " ".repeat(600)),
            new: "f = é".into(),
            label: evidence.label(),
            evidence,
            old_program: programs[0].into(),
            new_program: programs[1].into(),
            lineage: format!("lineage of {id}"),
            compiler: "ghc-9.0.2".into(),
            samewise: "0.1.0".into(),
            bob: None,
        },
        origins: vec![Origin {
            repository: "/shop".into(),
            commit: Some("abc".into()),
            path: "Cart.hs".into(),
            licence: None,
        }],
    }
}

fn batch(pairs: impl IntoIterator<Item = Sighting<Pair>>) -> Batch {
    Batch {
        pairs: pairs.into_iter().collect(),
        ..Batch::default()
    }
}

fn alone(id: &str) -> Batch {
    batch([pair(id, [&format!("{id} old"), &format!("{id} new")])])
}

fn pairs(store: &Store) -> Vec<Sighting<Pair>> {
    let mut all = vec![];
    let take = |it| {
        all.push(it);
        Ok::<_, Error>(())
    };
    store.each_pair(take).unwrap();
    all
}

/// Not a test, but what the next two run: it adds pairs for ever, and prints the id of each.
#[test]
#[ignore = "a child process of other tests"]
fn writer() {
    let Some(folder) = env::var_os("WRITER_STORE") else {
        return;
    };
    let mut store = Store::open(folder.as_ref()).unwrap();
    for number in 0.. {
        let id = format!("{}-{number}", std::process::id());
        match store.add(&alone(&id)) {
            Ok(_) => println!("\nadded {id}."),
            Err(error) => return println!("\nfailed {error}"),
        }
    }
}

/// `limits` is shell code. The writer is killed this long after it starts, if it has not ended.
fn run_writer(folder: &Path, limits: &str, life: Option<Duration>) -> Vec<String> {
    let mut command = Command::new("sh");
    command.args([
        "-c",
        &format!("{limits} exec \"$0\" --exact writer --ignored --nocapture"),
    ]);
    command
        .arg(env::current_exe().unwrap())
        .env("WRITER_STORE", folder);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let output = BufReader::new(child.stdout.take().unwrap());
    let lines = thread::spawn(|| Vec::from_iter(output.lines().map_while(Result::ok)));
    if let Some(life) = life {
        thread::sleep(life);
        child.kill().unwrap();
    }
    assert_eq!(
        String::from_utf8_lossy(&child.wait_with_output().unwrap().stderr),
        ""
    );
    lines.join().unwrap()
}

fn assert_has_all_acknowledged(folder: &Path, lines: &[String]) {
    let acknowledged = lines
        .iter()
        .filter_map(|it| it.strip_prefix("added ")?.strip_suffix('.'));
    let (acknowledged, stored) = (
        Vec::from_iter(acknowledged),
        pairs(&Store::open(folder).unwrap()),
    );
    assert!(!acknowledged.is_empty());
    assert!(stored.iter().all(|it| it.origins.len() == 1));
    let ids = HashSet::<&str>::from_iter(stored.iter().map(|it| &*it.item.id));
    assert_eq!(acknowledged.iter().find(|it| !ids.contains(*it)), None);
    let connection = rusqlite::Connection::open(folder.join(FILE_NAME)).unwrap();
    let health = connection.query_row("PRAGMA integrity_check", [], |it| it.get::<_, String>(0));
    assert_eq!(health.unwrap(), "ok");
}

#[test]
fn four_writers_killed_two_hundred_times_lose_nothing() {
    let folder = tempdir().unwrap();
    let lines = thread::scope(|scope| {
        let writers = [1, 2, 3, 4].map(|seed| {
            let (mut random, folder) = (fastrand::Rng::with_seed(seed), folder.path());
            let life = move |_| {
                run_writer(
                    folder,
                    "",
                    Some(Duration::from_micros(random.u64(..150_000))),
                )
            };
            scope.spawn(move || Vec::from_iter((0..50).flat_map(life)))
        });
        writers.map(|it| it.join().unwrap()).concat()
    });
    assert_eq!(lines.iter().find(|it| it.starts_with("failed")), None);
    assert_has_all_acknowledged(folder.path(), &lines);
}

#[test]
fn a_write_that_finds_no_room_fails_cleanly() {
    let folder = tempdir().unwrap();
    let lines = run_writer(folder.path(), "trap '' XFSZ; ulimit -f 2000;", None);
    let failure = lines.iter().find(|it| it.starts_with("failed")).unwrap();
    assert!(
        failure.contains("cannot use the store") && failure.contains(FILE_NAME),
        "{failure}"
    );
    assert_has_all_acknowledged(folder.path(), &lines);
    assert_eq!(
        Store::open(folder.path())
            .unwrap()
            .add(&alone("later"))
            .unwrap()
            .pairs,
        1
    );
}

#[test]
fn a_damaged_or_newer_store_is_named_and_left_alone() {
    type Damage = fn(&mut Vec<u8>);
    let damages: [(&str, Damage); 5] = [
        ("is damaged", |it| {
            *it = b"not a database, but somebody's notes".repeat(9)
        }),
        ("is damaged", |it| it.truncate(it.len() / 2)),
        ("is damaged", |it| {
            it.iter_mut().rev().take(20_000).for_each(|it| *it = 0xff)
        }),
        ("some other program's", |it| it[68] = 0),
        ("version 99, which needs a newer samewise", |it| it[63] = 99),
    ];
    for (words, damage) in damages {
        let (folder, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
        let many = (0..200).flat_map(|it| alone(&it.to_string()).pairs);
        Store::open(folder.path())
            .unwrap()
            .add(&batch(many))
            .unwrap();
        let file = folder.path().join(FILE_NAME);
        let mut bytes = fs::read(&file).unwrap();
        damage(&mut bytes);
        fs::write(&file, &bytes).unwrap();
        let merged = Store::open(elsewhere.path()).unwrap().merge(&file);
        for error in [Store::open(folder.path()).err(), merged.err()] {
            let message = error.expect(words).to_string();
            assert!(
                message.contains(words) && message.contains(file.to_str().unwrap()),
                "{message}"
            );
        }
        assert!(fs::read(&file).unwrap() == bytes, "{words}");
    }
}

#[test]
fn only_its_owner_can_read_it() {
    let holder = tempdir().unwrap();
    let folder = holder.path().join("a/b");
    let mut store = Store::open(&folder).unwrap();
    store.add(&alone("one")).unwrap();
    let files = Vec::from_iter(fs::read_dir(&folder).unwrap().map(|it| it.unwrap().path()));
    assert_eq!(files.len(), 4);
    assert_eq!(
        fs::read_to_string(folder.join(".gitignore")).unwrap(),
        "*\n"
    );
    for path in files.iter().chain([&folder]) {
        assert_eq!(
            path.metadata().unwrap().permissions().mode() & 0o077,
            0,
            "{path:?}"
        );
    }
}

#[test]
fn a_repeat_adds_only_an_origin_or_a_label() {
    let folder = tempdir().unwrap();
    let (mut store, labelled) = (Store::open(folder.path()).unwrap(), pair("one", ["a", "b"]));
    let mut unlabelled = labelled.clone();
    (unlabelled.item.label, unlabelled.item.evidence) = (None, Evidence::Tested { inputs: 5 });
    unlabelled.origins[0].commit = None;
    let added = [&unlabelled, &labelled, &unlabelled]
        .map(|it| store.add(&batch([it.clone()])).unwrap().pairs);
    assert_eq!(added, [1, 0, 0]);
    let origins = [unlabelled.origins, labelled.origins].concat();
    assert_eq!(
        pairs(&store),
        [Sighting {
            origins,
            ..labelled
        }]
    );
}

#[test]
fn forgetting_leaves_no_byte_even_while_another_has_it_open() {
    let folder = tempdir().unwrap();
    let [mut store, other] = [(); 2].map(|()| Store::open(folder.path()).unwrap());
    let mut elsewhere = alone("kept");
    elsewhere.pairs[0].origins[0].repository = "/other".into();
    for each in (0..300)
        .map(|it| alone(&format!("secret{it}!")))
        .chain([elsewhere])
    {
        store.add(&each).unwrap();
    }
    let has = |text: &str| {
        let mut files = fs::read_dir(folder.path())
            .unwrap()
            .map(|it| it.unwrap().path());
        // Another process reads them, since closing a file here would drop SQLite's locks.
        files.any(|it| {
            Command::new("grep")
                .args(["-qaF", text])
                .arg(it)
                .status()
                .unwrap()
                .success()
        })
    };
    assert_eq!(store.forget(&["secret7!".into()]).unwrap().pairs, 1);
    assert!(!has("text of secret7!") && has("text of secret8!"));
    assert_eq!(store.add(&alone("secret7!")).unwrap().pairs, 0);
    assert_eq!(
        store.forget_repository(&["/shop".into()]).unwrap().pairs,
        299
    );
    assert!(!has("text of secret") && !has("/shop") && has("text of kept"));
    assert_eq!(pairs(&other).len(), 1);
}

#[test]
fn no_program_is_in_two_splits() {
    let (folder, mut random) = (tempdir().unwrap(), fastrand::Rng::with_seed(7));
    let mut store = Store::open(folder.path()).unwrap();
    let all = Vec::from_iter((0..1000).map(|id| {
        let [old, new] = [(); 2].map(|()| random.u32(..3000).to_string());
        pair(&id.to_string(), [&old, &new])
    }));
    store.add(&batch(all.clone())).unwrap();
    let (export, mut output) = (
        Export {
            format: Format::Pairs,
            is_unlabelled: false,
        },
        vec![],
    );
    let balance = store
        .export(&export, vec![(&Split::ALL, &mut output)])
        .unwrap();
    let mut splits = HashMap::new();
    for (line, Sighting { item, .. }) in String::from_utf8(output).unwrap().lines().zip(&all) {
        let split = serde_json::from_str::<serde_json::Value>(line).unwrap()["split"].take();
        for program in [&item.old_program, &item.new_program] {
            assert_eq!(*splits.entry(program).or_insert(split.clone()), split);
        }
    }
    let counts = Split::ALL.map(|it| balance.splits[&it]["same"]);
    assert!(
        counts.iter().sum::<u64>() == 1000 && counts[0] > 650 && counts[1].min(counts[2]) > 40,
        "{counts:?}"
    );
}

/// The file holds one of everything, as version 1 wrote it. It must never be changed.
#[test]
fn a_store_of_version_1_opens_whole() {
    let folder = tempdir().unwrap();
    let connection = rusqlite::Connection::open(folder.path().join(FILE_NAME)).unwrap();
    connection
        .execute_batch(include_str!("version-1.sql"))
        .unwrap();
    drop(connection);
    let mut store = Store::open(folder.path()).unwrap();
    let mut items = Vec::from_iter(pairs(&store).into_iter().map(Item::Pair));
    let take = |it| {
        items.push(Item::Program(it));
        Ok::<_, Error>(())
    };
    store.each_program(take).unwrap();
    let expected: serde_json::Value = serde_json::from_str(include_str!("version-1.json")).unwrap();
    assert_eq!(serde_json::json!(items), expected);
    assert_eq!(store.mined("/shop").unwrap(), ["c2".into()].into());
    assert_eq!(
        store
            .due("/shop", &["c1", "c2", "c3"].map(String::from))
            .unwrap(),
        ["c3"]
    );
    assert!(store.is_settled("gone").unwrap() && !store.is_first_notice("harvest").unwrap());
}
