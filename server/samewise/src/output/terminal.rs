//! Findings as text: the verdict first, then the evidence, then its limits or a next step.

use console::{Color, measure_text_width, style};
use indicatif::{DecimalBytes, HumanCount};
use samewise_check::{
    Change, Checked, Counterexample, Finding, Note, Obstacle, Place, Proof, Side, Tests, Verdict,
};

use super::printable;
use super::wording::{self, Disagreement, Failure};
use crate::tally::Standing;

const HEADING_WIDTH: usize = 10;
const LABEL_WIDTH: usize = 8;

/// Ends with a line break, so that printing it as a line leaves a gap before the next.
/// `source` is the new version's text.
pub fn finding(file: &str, source: &str, finding: &Finding) -> String {
    let subject = format!("{}  {file}:{}", finding.function, finding.place.line);
    let standing = Standing::of(&finding.change);
    match &finding.change {
        Change::Added | Change::Removed => heading(standing.word(1), standing, &subject),
        Change::Renamed { from } => {
            let subject = format!("{subject}  {}", wording::formerly(from));
            heading(standing.word(1), standing, &subject)
        }
        Change::Checked(checked) => {
            heading(wording::verdict(&checked.verdict), standing, &subject)
                + &explain(source, finding, checked)
        }
    }
}

/// The indented text under a finding's heading, which the formats for CI show too.
pub fn explain(source: &str, finding: &Finding, checked: &Checked) -> String {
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
        Verdict::Tested(tests) => block.tests(tests, &wording::no_proof(checked)),
        Verdict::Unchecked(obstacle) => block.obstacle(checked, obstacle, source, finding.place),
    }
    block.circumstances(&finding.function, checked);
    checked.notes.iter().for_each(|note| block.note(note));
    block.finish()
}

pub fn failure(file: &str, failure: Failure) -> String {
    heading("unchecked", Standing::Unchecked, file) + &explain_failure(failure)
}

pub fn explain_failure(failure: Failure) -> String {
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
    block.finish()
}

fn heading(word: &str, standing: Standing, subject: &str) -> String {
    let heading = style(format!("{word:HEADING_WIDTH$}")).bold();
    let heading = match standing {
        Standing::Differs | Standing::Hangs => heading.fg(Color::Red),
        Standing::Unchecked => heading.fg(Color::Yellow),
        Standing::Tested | Standing::Proved => heading.fg(Color::Green),
        _ => heading,
    };
    format!("{heading} {}\n", printable(subject))
}

/// Indented paragraphs. All text passes through [`printable`] on its way in.
#[derive(Default)]
struct Block(String);

impl Block {
    fn proof(&mut self, proof: &Proof) {
        self.say("The two versions agree on every finite, fully defined input.");
        let mut rows = vec![("method", wording::method(proof.method))];
        rows.extend(proof.lemmas.iter().map(|lemma| ("lemma", lemma.as_str())));
        rows.extend(proof.assumes.iter().map(|law| ("assumes", law.as_str())));
        self.table(&rows);
    }

    fn tests(&mut self, tests: &Tests, no_proof: &str) {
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
        self.say(&format!("Other inputs may still differ: {}.", no_proof));
    }

    fn obstacle(&mut self, checked: &Checked, obstacle: &Obstacle, source: &str, place: Place) {
        self.say(if checked.edited || !checked.causes.is_empty() {
            "This function changed, and samewise cannot tell whether its behaviour did."
        } else {
            "samewise cannot tell whether the two versions behave the same."
        });
        let reason = obstacle.to_string();
        let plain = || reason.lines().map(str::to_owned).collect();
        self.inset(excerpt(source, place, &reason).unwrap_or_else(plain));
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
        self.gap();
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
        self.0 += &format!("  {}\n", printable(sentence));
    }

    fn table(&mut self, rows: &[(&str, &str)]) {
        self.inset(rows.iter().flat_map(|&(label, value)| {
            let labels = std::iter::once(label).chain(std::iter::repeat(""));
            labels
                .zip(value.split('\n'))
                .map(|(label, line)| format!("{label:LABEL_WIDTH$} {line}"))
        }));
    }

    fn inset(&mut self, lines: impl IntoIterator<Item = String>) {
        self.gap();
        for line in lines {
            self.0 += format!("    {}", printable(&line)).trim_end();
            self.0.push('\n');
        }
        self.gap();
    }

    fn gap(&mut self) {
        if !self.0.ends_with("\n\n") {
            self.0.push('\n');
        }
    }

    fn finish(self) -> String {
        format!("{}\n", self.0.trim_end())
    }
}

/// The text that a [`Place`] on this line counts its bytes in.
pub fn source_line(source: &str, number: usize) -> Option<&str> {
    let mut lines = source.trim_start_matches('\u{feff}').lines();
    lines.nth(number.checked_sub(1)?)
}

/// The line that holds `place`, with `remark` under the name.
fn excerpt(source: &str, place: Place, remark: &str) -> Option<Vec<String>> {
    let line = source_line(source, place.line)?;
    let shown = |text: &str| printable(&text.replace('\t', " "));
    let width = |bytes| line.get(bytes).map(|text| measure_text_width(&shown(text)));
    let (indent, name) = (
        width(0..place.start)?,
        width(place.start..place.end)?.max(1),
    );

    let number = place.line.to_string();
    let margin = format!("{} | {}", " ".repeat(number.len()), " ".repeat(indent));
    let mut lines = vec![format!("{number} | {}", shown(line))];
    for (index, text) in remark.lines().enumerate() {
        let marks = if index == 0 { "^" } else { " " }.repeat(name);
        lines.push(format!("{margin}{marks} {text}"));
    }
    Some(lines)
}
