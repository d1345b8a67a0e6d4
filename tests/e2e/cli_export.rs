//! `samewise corpus export`.

use serde_json::{Value, json};

use crate::BRIEF;
use crate::cli_liquid::write_pairs;
use crate::support::project::Project;
use crate::support::run::Running;

/// `scripts/test` puts one on PATH that has `datasets`.
#[track_caller]
pub fn python(project: &Project, code: &str, args: &[&str]) -> String {
    let mut python = project.command("python3");
    python
        .args(["-c", code])
        .args(args)
        .env("HF_HOME", project.outside("hub"))
        .env("HF_HUB_OFFLINE", "1");
    Running::start(&mut python).finish().exits(0).stdout
}

/// With 20 pairs that are the same, 20 that differ and one with no label.
fn filled() -> Project {
    let project = Project::plain();
    let bodies = (2..22).flat_map(|it| {
        [0, 1].map(|slip| {
            [
                format!("f x = x * {it}"),
                format!("f x = {it} * x + {slip} -- ``` é"),
            ]
        })
    });
    let bodies = Vec::from_iter(bodies.chain([["f x = x".into(), "f = read . show".into()]]));
    write_pairs(
        &project,
        bodies
            .iter()
            .map(|[old, new]| ["f :: Int -> Int", old, new]),
    );
    project
        .with_store(&["corpus", "import", "pairs.jsonl", BRIEF])
        .exits(0);
    project
}

#[test]
fn each_format_is_written_and_datasets_loads_it() {
    let project = filled();
    let export = |args: &[&str]| {
        project
            .with_store(&[&["corpus", "export"], args].concat())
            .exits(0)
    };
    let pairs = export(&[]);
    assert!(pairs.stderr.contains("train: "), "{}", pairs.stderr);
    project.write("back.jsonl", &pairs.stdout);
    for (pair, result) in pairs
        .json()
        .iter()
        .zip(project.run(&["batch", "back.jsonl"]).json())
    {
        assert_eq!(
            result["verdict"],
            if pair["label"] == "same" {
                "proved"
            } else {
                "differs"
            }
        );
    }
    let examples = export(&["--format=paper"]).json();
    let text = |it: &Value| {
        ["system_prompt", "user_prompt", "output"]
            .map(|key| it[key].as_str().unwrap())
            .join("\n---\n")
    };
    insta::assert_snapshot!(
        text(&examples[0]) + "\n===\n" + examples[1]["output"].as_str().unwrap()
    );
    assert_eq!(
        export(&["--format=chat"]).json()[1]["messages"][2],
        json!({"role": "assistant", "content": examples[1]["output"]})
    );
    assert_eq!(export(&["--unlabelled"]).json().len(), 1);

    let formats = ["pairs", "paper", "chat", "parquet"];
    for format in formats {
        export(&["--format", format, "--output", &format!("{format}/")]);
    }
    export(&["--format=parquet", "-o", "one.parquet"]);
    let code = "import sys, datasets\n\
        for name in sys.argv[1:]:\n  \
          all = datasets.load_dataset('./' + name)\n  \
          print(name, sum(map(len, all.values())), len(all) > 1, all['train'][0]['split'])\n\
        print(len(datasets.load_dataset('parquet', data_files='one.parquet')['train']))";
    assert_eq!(
        python(&project, code, &formats),
        formats.map(|it| format!("{it} 40 True train\n")).concat() + "40\n"
    );
    assert!(project.read("one.card.md").contains("| train | same |"));
}

#[test]
fn it_replaces_nobodys_readme() {
    let project = Project::plain();
    project.write("README.md", "Mine.");
    project
        .with_store(&["corpus", "export", "-o", "."])
        .refuses("is no dataset card");
    assert_eq!(project.read("README.md"), "Mine.");
    project
        .with_store(&["corpus", "export", "--format=sarif"])
        .refuses("writes only pairs");
    project
        .with_store(&["diff", "A.hs", "B.hs", "--format=chat"])
        .refuses("only for corpus export");
}
