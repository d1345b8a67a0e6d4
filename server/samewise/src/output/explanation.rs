//! What is said of a verdict, in whatever format: the verdict first, then the evidence, then its
//! limits or a next step.

use indicatif::{DecimalBytes, HumanCount};
use samewise_check::{
    Checked, Counterexample, Method, Note, Obstacle, Proof, Side, Tests, Verdict,
};

use super::wording::{self, Disagreement, Failure};

const MOST_UNREACHED_SHOWN: usize = 8;

/// Its texts are the user's as much as ours, so each format must make them safe.
pub enum Paragraph {
    /// Code in it stands between backticks.
    Sentence(String),
    /// Labels, and code.
    Table(Vec<(String, String)>),
    /// Another program's words, by line.
    Quotation(Vec<String>),
    /// Why the function could not be checked.
    Cause(String),
    Gap,
}

pub fn of_verdict(function: &str, checked: &Checked) -> Vec<Paragraph> {
    let mut block = Block::default();
    match &checked.verdict {
        Verdict::Differs(found) => {
            let fails = |outcome: &str| outcome.starts_with("error: ");
            block.say(match (fails(&found.old), fails(&found.new)) {
                (false, true) => "The new version fails where the old one returns a value.",
                (true, false) => "The new version returns a value where the old one fails.",
                _ => "The two versions return different values.",
            });
            block.counterexample(found);
            block.say("Both were run on this input with GHC.");
            if found.extreme {
                block.say(wording::EXTREME);
            }
        }
        Verdict::Hangs(hang) => {
            let Disagreement { call, old, new } = Disagreement::of_hang(hang);
            let (sentence, limit) = match hang.side {
                Side::New => (
                    "The old version answers at once, and the new one does not.",
                    String::new(),
                ),
                Side::Old => (
                    "The new version answers at once, and the old one does not.",
                    format!(" {}", wording::HANG_IS_GONE),
                ),
            };
            block.say(sentence);
            block.table(&[("input", call), ("old", &old), ("new", &new)]);
            block.say(&format!("Both were run on this input with GHC.{limit}"));
        }
        Verdict::Proved(proof) => block.proof(proof),
        Verdict::Tested(tests) => block.tests(tests, checked),
        Verdict::Unchecked(obstacle) => block.obstacle(checked, obstacle),
    }
    block.liquid(checked);
    block.circumstances(function, checked);
    checked.notes.iter().for_each(|note| block.note(note));
    block.0
}

pub fn of_failure(failure: Failure) -> Vec<Paragraph> {
    let mut block = Block::default();
    match failure {
        Failure::Compile(errors) => {
            for error in errors {
                block.say(&format!(
                    "The {} version does not compile.",
                    wording::side(error.side)
                ));
                let message = error.message.lines().map(|line| format!("  {line}"));
                block.inset([wording::place(error)].into_iter().chain(message));
            }
            wording::not_installed(errors).inspect(|it| block.say(it));
        }
        Failure::Import(_) | Failure::Unfit(_) => {
            block.say(&format!("It cannot be checked: {}.", failure.reason()))
        }
        Failure::Lost(cause) => {
            block.say("The check did not finish.");
            block.inset(cause.lines().map(str::to_owned));
        }
    }
    block.hint(failure.hint());
    block.0
}

#[derive(Default)]
struct Block(Vec<Paragraph>);

impl Block {
    fn proof(&mut self, proof: &Proof) {
        self.say("The two versions agree on every finite, fully defined input.");
        let mut rows = vec![("method", proof.method.name())];
        rows.extend(proof.lemmas.iter().map(|lemma| ("lemma", lemma.as_str())));
        rows.extend(proof.assumes.iter().map(|law| ("assumes", law.as_str())));
        self.table(&rows);
    }

    fn tests(&mut self, tests: &Tests, checked: &Checked) {
        let mut inputs = HumanCount(tests.inputs as u64).to_string();
        if tests.inconclusive > 0 {
            let more = HumanCount(tests.inconclusive as u64);
            inputs += &format!(", and {more} more that ran out of time or memory");
        }
        let [old, new] = [tests.old, tests.new].map(|side| match (side.reached, side.total) {
            (_, 0) => "no branches".to_owned(),
            (reached, 1) => format!("{reached} of 1 branch reached"),
            (reached, total) => format!("{reached} of {total} branches reached"),
        });
        self.say("No difference was found.");
        self.table(&[("inputs", &inputs), ("old", &old), ("new", &new)]);
        if !checked.unreached.is_empty() {
            self.say("No input reached some of the code on these lines:");
            let lines = checked.unreached.iter().take(MOST_UNREACHED_SHOWN);
            let mut rows =
                Vec::from_iter(lines.map(|it| (format!("line {}", it.line), it.text.clone())));
            let more = checked.unreached.len() - rows.len();
            rows.extend((more > 0).then(|| (String::new(), format!("-- and {more} more"))));
            self.0.push(Paragraph::Table(rows));
        }
        self.say(&format!(
            "Other inputs may still differ: {}.",
            wording::no_proof(checked)
        ));
    }

    fn liquid(&mut self, checked: &Checked) {
        let (opinion, path) = (checked.liquid.as_ref(), checked.proof_path.as_deref());
        if let (Verdict::Proved(proof), Some(opinion)) = (&checked.verdict, opinion) {
            let standing = wording::liquid(opinion.standing);
            self.say(&match proof.method {
                Method::Supplied => format!("{}.", opinion.reason),
                _ => format!("Second opinion ({standing}): {}.", opinion.reason),
            });
        }
        path.inspect(|it| self.say(&format!("The module for Liquid Haskell is `{it}`.")));
        let remarks = opinion.into_iter().flat_map(|it| &it.remarks);
        for (it, path) in remarks.zip(path.into_iter().cycle()) {
            let message = it.message.lines().map(|line| format!("  {line}"));
            let place = format!("{path}:{}:{}", it.line, it.column);
            self.inset([place].into_iter().chain(message));
        }
    }

    fn obstacle(&mut self, checked: &Checked, obstacle: &Obstacle) {
        self.say(if checked.edited || !checked.causes.is_empty() {
            "This function changed, and samewise cannot tell whether its behaviour did."
        } else {
            "samewise cannot tell whether the two versions behave the same."
        });
        self.0.push(Paragraph::Cause(obstacle.to_string()));
        if let Some(unproved) = &checked.unproved {
            self.say(&format!("Besides, {unproved}."));
        }
        if !checked.accepted {
            self.hint(obstacle.hint());
        }
    }

    fn circumstances(&mut self, function: &str, checked: &Checked) {
        for condition in &checked.assumes {
            self.say(&format!("Inputs were limited by `assume {condition}`."));
        }
        let others: Vec<&str> = checked
            .causes
            .iter()
            .map(String::as_str)
            .filter(|&cause| cause != function)
            .collect();
        if !others.is_empty() {
            let also = if checked.edited { "also " } else { "" };
            self.say(&format!("It {also}changed through {}.", others.join(", ")));
        }
        if checked.internal {
            self.say(wording::INTERNAL);
        }
        if checked.accepted {
            self.say(wording::ACCEPTED);
        }
    }

    fn note(&mut self, note: &Note) {
        self.0.push(Paragraph::Gap);
        match note {
            Note::Laziness(found) => {
                self.say("Note (laziness): they differ on partial or infinite values.");
                self.counterexample(found);
            }
            Note::ErrorMessage(found) => {
                self.say("Note (error message): both fail here, with different messages.");
                self.counterexample(found);
            }
            Note::Cost {
                call,
                old_bytes,
                new_bytes,
            } => {
                self.say("Note (cost): the new version allocates far more.");
                let old = DecimalBytes(*old_bytes).to_string();
                let new = format!("at least {}", DecimalBytes(*new_bytes));
                self.table(&[("input", call), ("old", &old), ("new", &new)]);
            }
            Note::Type { old, new } => {
                self.say("Note (type): its type changed.");
                self.table(&[("old", old), ("new", new)]);
            }
            Note::Optimisation { uses } => self.say(&format!(
                "Note (optimisation): it uses {}, so -O can change its results.",
                uses.join(", ")
            )),
        }
    }

    fn counterexample(&mut self, found: &Counterexample) {
        self.table(&[
            ("input", &found.call),
            ("old", &found.old),
            ("new", &found.new),
        ]);
    }

    fn hint(&mut self, hint: &str) {
        let mut rest = hint.chars();
        let first = rest.next().map(char::to_lowercase).into_iter().flatten();
        self.say(&format!("Hint: {}", first.chain(rest).collect::<String>()));
    }

    fn say(&mut self, sentence: &str) {
        self.0.push(Paragraph::Sentence(sentence.into()));
    }

    fn table(&mut self, rows: &[(&str, &str)]) {
        let rows = rows
            .iter()
            .map(|&(label, value)| (label.into(), value.into()));
        self.0.push(Paragraph::Table(rows.collect()));
    }

    fn inset(&mut self, lines: impl IntoIterator<Item = String>) {
        self.0.push(Paragraph::Quotation(Vec::from_iter(lines)));
    }
}
