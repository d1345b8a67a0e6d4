//! `samewise batch`: many pairs of modules in, one JSON result for each out.

use std::fmt;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use anyhow::Context;
use samewise_check::{Change, Error, Report, Request, Scope, Version, Workplace};
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::liquid::Liquid;
use super::reported_name;
use crate::args::Options;
use crate::json_lines;
use crate::output::json::JsonResult;
use crate::output::wording::Failure;
use crate::output::{print, tell};
use crate::pool::{self, Worker};
use crate::project::files;
use crate::tally::{Standing, Status};

const MODULE_PATH: &str = "M.hs";
const LINE_HINT: &str = "Give each line as a JSON object with the strings entry, old and new.";
const ENTRY_HINT: &str = "Give as entry a function that both versions define.";

#[derive(Deserialize)]
struct Pair {
    entry: String,
    old: String,
    new: String,
}

#[derive(Serialize)]
struct Answer<'a> {
    /// Kept as text, so that a number of any size comes back as it came.
    id: Option<&'a RawValue>,
    #[serde(flatten)]
    result: JsonResult,
}

enum Outcome {
    Answered(Box<JsonResult>),
    Malformed(String),
}

pub fn run(file: &Path, options: &Options) -> anyhow::Result<Status> {
    let liquid = &Liquid::new(&options.liquid, None)?;
    let input = read_input(file)?;
    let lines: Vec<(usize, &str)> = json_lines::numbered(&input).collect();
    let work = |worker: &mut Worker, &(number, line): &(usize, &str)| {
        let place = format!("line {number}");
        match json_lines::parse(line) {
            Ok(pair) => check_pair(worker, liquid, &place, pair, options.budget())
                .map(|result| Outcome::Answered(Box::new(result))),
            Err(cause) => Ok(Outcome::Malformed(format!("{place} is malformed: {cause}"))),
        }
    };
    pool::run(&lines, options.jobs(1), work, |&(_, line), outcome| {
        let result = match outcome? {
            Outcome::Answered(result) => *result,
            Outcome::Malformed(reason) => {
                tell(&reason);
                JsonResult::unchecked(reason, LINE_HINT)
            }
        };
        print(&json_lines::format(&Answer {
            id: id_of(line),
            result,
        }))
    })?;
    Ok(Status::Fine)
}

fn read_input(file: &Path) -> anyhow::Result<String> {
    if file != Path::new("-") {
        return files::read(file).with_context(|| format!("cannot read {}", file.display()));
    }
    let mut bytes = Vec::new();
    io::stdin()
        .read_to_end(&mut bytes)
        .context("cannot read standard input")?;
    Ok(files::decode(&bytes))
}

fn check_pair(
    worker: &mut Worker,
    liquid: &Liquid,
    label: &str,
    Pair { entry, old, new }: Pair,
    budget: Duration,
) -> Result<JsonResult, Error> {
    let started = Instant::now();
    static WORKPLACE: LazyLock<Result<Arc<Workplace>, Error>> = LazyLock::new(Workplace::plain);
    let version = |text| Version::alone(MODULE_PATH, text);
    let entry = reported_name(&entry);
    let request = Request {
        scope: Scope::One(entry.clone()),
        ..Request::new(version(&old), version(&new), WORKPLACE.clone()?, budget)
    };
    let undefined = || {
        let reason = Error::NoSuchFunction(entry.clone()).to_string();
        JsonResult::unchecked(reason, ENTRY_HINT)
    };
    let mut result = match liquid.check(worker, label, &request) {
        Ok(report) => worst(&report).unwrap_or_else(undefined),
        Err(Error::NoSuchFunction(_)) => undefined(),
        Err(error) => {
            JsonResult::of_failure(MODULE_PATH, Failure::of(&error).ok_or(error.clone())?)
        }
    };
    result.function.get_or_insert(entry);
    Ok(result.took(started.elapsed()))
}

/// An entry that is a method has a finding for each instance.
fn worst(Report { findings, errors }: &Report) -> Option<JsonResult> {
    let judged = findings
        .iter()
        .filter(|finding| matches!(finding.change, Change::Checked(_)));
    match judged.min_by_key(|finding| Standing::of(&finding.change)) {
        Some(finding) => Some(JsonResult::of_finding(MODULE_PATH, finding, errors)),
        None if errors.is_empty() => None,
        None => Some(JsonResult::of_failure(
            MODULE_PATH,
            Failure::Compile(errors),
        )),
    }
}

/// Finds the id even in a line that goes wrong after it.
fn id_of(line: &str) -> Option<&RawValue> {
    struct FindId<'a, 'line>(&'a mut Option<&'line RawValue>);

    impl<'line> Visitor<'line> for FindId<'_, 'line> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<Map: MapAccess<'line>>(self, mut map: Map) -> Result<(), Map::Error> {
            while let Some(key) = map.next_key::<String>()? {
                if key == "id" {
                    *self.0 = Some(map.next_value()?);
                    break;
                }
                map.next_value::<IgnoredAny>()?;
            }
            Ok(())
        }
    }

    let mut id = None;
    // Stopping early is an error too, and what is wrong with the line is reported elsewhere.
    let _ = serde_json::Deserializer::from_str(line).deserialize_map(FindId(&mut id));
    id
}
