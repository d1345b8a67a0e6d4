//! The JSON results. They have their own types, so that a rename inside breaks nobody's data.

use std::time::Duration;

use samewise_check::{
    Change, Checked, CompileError, Counterexample, Finding, Note, SourceLine, Tests, Verdict,
};
use serde::Serialize;

use super::wording::{self, Disagreement, Failure};

#[derive(Debug, Default, Serialize)]
pub struct JsonResult {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    change: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counterexample: Option<JsonCounterexample>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<JsonProof>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tests: Option<JsonTests>,
    #[serde(skip_serializing_if = "Option::is_none")]
    supplied: Option<JsonLiquid>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<JsonNote>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    errors: Vec<JsonError>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    assumes: Vec<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    accepted: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    internal: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    causes: Vec<String>,
}

impl JsonResult {
    /// `errors` are those of the finding's report.
    pub fn of_finding(file: &str, finding: &Finding, errors: &[CompileError]) -> Self {
        let listed = |change| Self {
            change: Some(change),
            ..Self::default()
        };
        let result = match &finding.change {
            Change::Added => listed("added"),
            Change::Removed => listed("removed"),
            Change::Renamed { from } => Self {
                from: Some(from.clone()),
                ..listed("renamed")
            },
            Change::Checked(checked) => Self::of_checked(&finding.function, checked),
        };
        let errors = if wording::does_not_compile(finding) {
            errors
        } else {
            &[]
        };
        Self {
            function: Some(finding.function.clone()),
            file: Some(file.to_owned()),
            line: Some(finding.place.line),
            errors: errors.iter().map(JsonError::from).collect(),
            ..result
        }
    }

    pub fn of_failure(file: &str, failure: Failure) -> Self {
        let errors = match failure {
            Failure::Compile(errors) => errors.iter().map(JsonError::from).collect(),
            Failure::Import(error) => vec![error.into()],
            Failure::Unfit(_) | Failure::Lost(_) => Vec::new(),
        };
        let unchecked = Self::unchecked(failure.reason(), failure.hint());
        Self {
            file: Some(file.to_owned()),
            errors,
            ..unchecked
        }
    }

    pub fn unchecked(reason: String, hint: &'static str) -> Self {
        let (verdict, reason, hint) = (Some("unchecked"), Some(reason), Some(hint));
        Self {
            verdict,
            reason,
            hint,
            ..Self::default()
        }
    }

    pub fn took(self, time: Duration) -> Self {
        Self {
            ms: u64::try_from(time.as_millis()).ok(),
            ..self
        }
    }

    fn of_checked(function: &str, checked: &Checked) -> Self {
        let shown_by = |found| Self {
            counterexample: Some(found),
            ..Self::default()
        };
        let evidence = match &checked.verdict {
            Verdict::Differs(found) => shown_by(JsonCounterexample::Differs {
                outcomes: found.into(),
                extreme: found.extreme,
            }),
            Verdict::Hangs(hang) => {
                let Disagreement { call, old, new } = Disagreement::of_hang(hang);
                let outcomes = Outcomes {
                    call: call.to_owned(),
                    old,
                    new,
                };
                shown_by(JsonCounterexample::Hangs {
                    outcomes,
                    side: wording::side(hang.side),
                })
            }
            Verdict::Proved(proof) => Self {
                proof: Some(JsonProof {
                    method: proof.method.name(),
                    lemmas: proof.lemmas.clone(),
                    assumes: [&proof.assumes[..], &checked.assumes].concat(),
                    liquid: JsonLiquid::from(checked),
                }),
                ..Self::default()
            },
            Verdict::Tested(tests) => Self {
                tests: Some(JsonTests::new(tests, &checked.unreached)),
                reason: Some(wording::no_proof(checked)),
                supplied: (checked.liquid.is_some() || checked.proof_path.is_some())
                    .then(|| checked.into()),
                ..Self::default()
            },
            Verdict::Unchecked(obstacle) => {
                let unproved = checked.unproved.iter().map(|it| format!(", and {it}"));
                Self::unchecked(
                    format!("{obstacle}{}", unproved.collect::<String>()),
                    obstacle.hint(),
                )
            }
        };
        let has_other_cause = checked.causes.iter().any(|cause| cause != function);
        Self {
            verdict: Some(wording::verdict(&checked.verdict)),
            notes: checked.notes.iter().map(JsonNote::from).collect(),
            assumes: checked.assumes.clone(),
            accepted: checked.accepted,
            internal: checked.internal,
            causes: if has_other_cause {
                checked.causes.clone()
            } else {
                Vec::new()
            },
            ..evidence.took(checked.elapsed)
        }
    }
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum JsonCounterexample {
    Differs {
        #[serde(flatten)]
        outcomes: Outcomes,
        extreme: bool,
    },
    Hangs {
        #[serde(flatten)]
        outcomes: Outcomes,
        side: &'static str,
    },
}

#[derive(Debug, Serialize)]
struct Outcomes {
    call: String,
    old: String,
    new: String,
}

impl From<&Counterexample> for Outcomes {
    fn from(found: &Counterexample) -> Self {
        Self {
            call: found.call.clone(),
            old: found.old.clone(),
            new: found.new.clone(),
        }
    }
}

#[derive(Debug, Serialize)]
struct JsonProof {
    method: &'static str,
    lemmas: Vec<String>,
    assumes: Vec<String>,
    #[serde(flatten)]
    liquid: JsonLiquid,
}

#[derive(Debug, Serialize)]
struct JsonLiquid {
    #[serde(skip_serializing_if = "Option::is_none")]
    liquid: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    errors: Vec<JsonRemark>,
}

#[derive(Debug, Serialize)]
struct JsonRemark {
    line: usize,
    column: usize,
    message: String,
}

impl From<&Checked> for JsonLiquid {
    fn from(checked: &Checked) -> Self {
        let opinion = checked.liquid.as_ref();
        let remarks = opinion.into_iter().flat_map(|it| &it.remarks);
        Self {
            liquid: opinion.map(|it| wording::liquid(it.standing)),
            reason: opinion.map(|it| it.reason.clone()),
            file: checked.proof_path.clone(),
            errors: Vec::from_iter(remarks.map(|it| JsonRemark {
                line: it.line,
                column: it.column,
                message: it.message.clone(),
            })),
        }
    }
}

#[derive(Debug, Serialize)]
struct JsonTests {
    inputs: usize,
    coverage: f64,
    inconclusive: usize,
    branches: BothBranches,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unreached_lines: Vec<usize>,
}

#[derive(Debug, Serialize)]
struct BothBranches {
    old: JsonBranches,
    new: JsonBranches,
}

#[derive(Debug, Serialize)]
struct JsonBranches {
    reached: usize,
    total: usize,
}

impl JsonTests {
    fn new(
        &Tests {
            inputs,
            inconclusive,
            old,
            new,
            ..
        }: &Tests,
        unreached: &[SourceLine],
    ) -> Self {
        let coverage = match old.total + new.total {
            0 => 1.0,
            total => (old.reached + new.reached) as f64 / total as f64,
        };
        let [old, new] = [old, new].map(|side| JsonBranches {
            reached: side.reached,
            total: side.total,
        });
        let branches = BothBranches { old, new };
        Self {
            inputs,
            coverage,
            inconclusive,
            branches,
            unreached_lines: unreached.iter().map(|it| it.line).collect(),
        }
    }
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum JsonNote {
    Laziness(Outcomes),
    ErrorMessage(Outcomes),
    Cost {
        call: String,
        old_bytes: u64,
        new_bytes: u64,
    },
    Type {
        old: String,
        new: String,
    },
    Optimisation {
        uses: Vec<String>,
    },
}

impl From<&Note> for JsonNote {
    fn from(note: &Note) -> Self {
        match note.clone() {
            Note::Laziness(found) => Self::Laziness((&found).into()),
            Note::ErrorMessage(found) => Self::ErrorMessage((&found).into()),
            Note::Cost {
                call,
                old_bytes,
                new_bytes,
            } => Self::Cost {
                call,
                old_bytes,
                new_bytes,
            },
            Note::Type { old, new } => Self::Type { old, new },
            Note::Optimisation { uses } => Self::Optimisation { uses },
        }
    }
}

#[derive(Debug, Serialize)]
struct JsonError {
    side: &'static str,
    file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    message: String,
}

impl From<&CompileError> for JsonError {
    fn from(error: &CompileError) -> Self {
        let (line, column) = error.position.unzip();
        let (file, message) = (error.path.clone(), error.message.clone());
        Self {
            side: wording::side(error.side),
            file,
            line,
            column,
            message,
        }
    }
}
