//! `samewise corpus import`.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;

use serde_json::{Value, json};

use crate::cli_export::python;
use crate::support::project::Project;
use crate::support::run::Running;

const PROGRAMS: [&str; 7] = [
    "helper :: Int -> Int\nhelper = (+ 1)\nthird :: [Int] -> Int\nthird xs = helper (xs !! 2)",
    "broken :: Int -> Int\nbroken = True",
    "greet :: String -> IO ()\ngreet = putStrLn",
    "never :: Int -> Int\nnever _ = error \"no\"",
    "spin :: Int -> Int\nspin n = length [n ..] + spin n",
    "main :: IO ()\nmain = print (half 3)\nhalf :: Integral a => a -> a\nhalf = (`div` 2)",
    "data T = T",
];

/// `TIER ENTRY` for each program.
fn programs(project: &Project) -> Vec<String> {
    let listed = project
        .with_store(&["corpus", "list", "--programs", "--json"])
        .exits(0)
        .json();
    let text = |it: &Value| it.as_str().unwrap_or("-").to_owned();
    listed
        .iter()
        .map(|it| text(&it["tier"]) + " " + &text(&it["entry"]))
        .collect()
}

#[test]
fn programs_are_sorted_and_a_bad_line_stops_nothing() {
    let project = Project::plain();
    let mut lines = PROGRAMS
        .map(|it| json!({"code": it}).to_string().into_bytes())
        .to_vec();
    lines.splice(
        1..1,
        [
            &b"{\"code\": "[..],
            b"",
            b"{\"text\": 1}",
            b"{\"code\": \"\xff\"}",
        ]
        .map(<[u8]>::to_vec),
    );
    lines.push(
        json!({"code": PROGRAMS[0].replace("third", "renamed")})
            .to_string()
            .into(),
    );
    lines.push(
        json!({"code": "password = \"hunter22\""})
            .to_string()
            .into(),
    );
    project.write(
        "all.jsonl",
        ["\u{feff}".as_bytes(), &lines.join(&b"\r\n"[..])].concat(),
    );
    let output = project
        .with_store(&["corpus", "import", "all.jsonl", "--budget=1"])
        .exits(0);
    let said = output
        .stderr
        .lines()
        .filter(|it| !it.contains("still working"));
    let said = Vec::from_iter(said.map(|it| it.split(": •").next().unwrap()));
    insta::assert_snapshot!(
        said.join("\n") + "\n\n" + &output.stdout + "\n" + &programs(&project).join("\n")
    );
}

#[test]
fn a_folder_and_parquet_give_the_same() {
    let (folder, table) = (Project::plain(), Project::plain());
    folder.write("code/A.hs", PROGRAMS[0]);
    folder.write(
        "code/deep/B.lhs",
        "Prose.\n\n> broken :: Int -> Int\n> broken = True\n",
    );
    folder.write("code/notes.txt", "none");
    folder.with_store(&["corpus", "import", "code"]).exits(0);
    write_parquet(&table, "code.parquet");
    let said = table
        .with_store(&["corpus", "import", "code.parquet"])
        .exits(0)
        .stderr;
    assert!(
        said.contains("row 3 of code.parquet is malformed"),
        "{said}"
    );
    assert_eq!(
        [programs(&folder), programs(&table)],
        [["runnable third", "raw broken"]; 2]
    );
    table.write("torn.parquet", "PAR1");
    table
        .with_store(&["corpus", "import", "torn.parquet"])
        .refuses("cannot read torn.parquet");
    table
        .with_store(&["corpus", "import", "some/typo"])
        .refuses("no such file or folder");
}

fn write_parquet(project: &Project, name: &str) {
    let columns = json!({"id": [1, 2, 3], "code": [PROGRAMS[0], PROGRAMS[1], null]}).to_string();
    let code = "import json, sys, pyarrow, pyarrow.parquet as p\n\
        p.write_table(pyarrow.table(json.loads(sys.argv[1])), sys.argv[2], compression='zstd')";
    python(project, code, &[&columns, name]);
}

#[test]
fn a_dataset_is_fetched_by_its_name() {
    let project = Project::plain();
    write_parquet(&project, "served.parquet");
    let (table, listener) = (
        std::fs::read(project.path("served.parquet")).unwrap(),
        TcpListener::bind("127.0.0.1:0").unwrap(),
    );
    let endpoint = format!("http://{}", listener.local_addr().unwrap());
    let files = ["README.md", "data/train 0.parquet"].map(|it| json!({"rfilename": it}));
    let description =
        json!({"sha": "abc", "siblings": files, "cardData": {"license": "mit"}}).to_string();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head = Vec::from_iter(
                BufReader::new(&stream)
                    .lines()
                    .map_while(|it| it.ok().filter(|it| !it.is_empty())),
            );
            let (status, body) = match head[0].split(' ').nth(1).unwrap() {
                "/api/datasets/Trevor0501/OpInstruct-HSx" => ("200 OK", description.as_bytes()),
                "/datasets/Trevor0501/OpInstruct-HSx/resolve/abc/data/train%200.parquet" => {
                    ("302 Found\r\nLocation: /stored", &[][..])
                }
                "/stored" => ("200 OK", &table[..]),
                _ => ("404 Not Found", &[][..]),
            };
            write!(
                stream,
                "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
                body.len()
            )
            .unwrap();
            stream.write_all(body).unwrap();
        }
    });
    let import = |name| {
        let mut command = project.harvesting(&["corpus", "import", name]);
        Running::start(
            command
                .env("HF_ENDPOINT", &endpoint)
                .env("NO_PROXY", "*")
                .env_remove("HF_TOKEN"),
        )
        .finish()
    };
    import("Trevor0501/OpInstruct-HSx").exits(0);
    let first = project
        .with_store(&["corpus", "list", "--tier=runnable", "--json"])
        .json()
        .remove(0);
    let path = "row 1 of data/train 0.parquet";
    assert_eq!(
        first["origins"],
        json!([{"repository": "hf:Trevor0501/OpInstruct-HSx", "commit": "abc", "path": path, "licence": "mit"}])
    );
    import("hf:nobody/nothing").refuses("404");
    project.assert_no_scratch_left();
}

#[test]
fn the_seed_programs_all_run_and_are_all_different() {
    let (project, seeds) = (
        Project::plain(),
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../corpus/seeds"),
    );
    let output = project
        .with_store(&["corpus", "import", seeds.to_str().unwrap(), "--json"])
        .exits(0);
    let (totals, count) = (
        &output.json()[0],
        output.json()[0]["added"]["programs"].as_u64().unwrap(),
    );
    assert!(count >= 300);
    assert_eq!(
        totals["rows"],
        json!({"runnable": count}),
        "{}",
        output.stderr
    );
}
