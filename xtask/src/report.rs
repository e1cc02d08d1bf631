//! Runs a suite, and says each case's verdict and their sum.

use crate::files;
use crate::style::{bad, bold, good, megabytes};
use anyhow::Result;
use comparison::{end_of_stderr, first_lines, last_lines, utf8};
use itertools::Itertools;
use process::{Cancel, Ending, Program};
use referee::{Case, Outcome, Suite, Verdict};
use std::fs;
use std::path::Path;
use std::time::Duration;

/// How many lines of a text are shown unasked, and how many with `verbose`.
const FEW_LINES: usize = 3;
const MANY_LINES: usize = 20;
/// An input is worth showing unasked if it can be taken in at a glance.
const SMALL_INPUT_BYTES: u64 = 400;

pub struct Report<'a> {
    /// Whether to show a failure's input, answer and output.
    pub verbose: bool,
    pub fail_fast: bool,
    /// The folder for the whole of an output that is shown in part.
    pub logs: &'a Path,
    /// Takes each line, or several.
    pub say: &'a mut dyn FnMut(&str),
}

/// The problem's name, its limits, and what else the user should know of the rules.
pub fn heading(name: &str, suite: &Suite) -> String {
    let (time, memory) = (
        suite.settings.describe_time_limit(),
        suite.settings.describe_memory_limit(),
    );
    let notes = suite
        .notes
        .iter()
        .cloned()
        .chain(suite.data.describe_other_files());
    format!(
        "{} ({time}, {memory}){}",
        bold(name),
        notes.map(|it| format!("\n  {it}")).join("")
    )
}

impl Report<'_> {
    /// Returns each case that was run, with its verdict.
    pub fn run<'s>(
        &mut self,
        suite: &'s Suite,
        solution: &'s Program,
        cancel: &'s Cancel,
    ) -> Result<Vec<(&'s Case, Verdict)>> {
        let (mut verdicts, mut explained) = (Vec::new(), Vec::new());
        let (mut most_cpu, mut most_memory) = (Duration::ZERO, 0);
        for (case, outcome) in suite.run(solution, cancel) {
            let outcome = outcome?;
            let Outcome {
                verdict, ref run, ..
            } = outcome;
            verdicts.push((case, verdict));
            (most_cpu, most_memory) = (most_cpu.max(run.cpu), most_memory.max(run.peak_memory));
            let label = paint(verdict, format!("{verdict:3}"));
            let bound = if run.is_own_peak { "" } else { "<" };
            let (time, memory) = (
                milliseconds(run.cpu),
                format!("{bound}{}", megabytes(run.peak_memory)),
            );
            let remark = if verdict == Verdict::Unanswered {
                ": no answer file"
            } else {
                ""
            };
            (self.say)(&format!(
                "  {label}  {time:>10}  {memory:>10}  {case}{remark}"
            ));

            // Each kind of failure is shown in full once, and a repeat gets one line.
            let kind = (
                verdict,
                (verdict == Verdict::RuntimeError).then_some(run.ending),
            );
            if verdict.is_failure() && explained.contains(&kind) {
                self.say_indented(outcome.detail.lines().next().unwrap_or_default());
            } else {
                explained.push(kind);
                self.explain(case, &outcome)?;
            }
            if self.fail_fast && verdict.is_failure() {
                break;
            }
        }

        let counts = verdicts.iter().map(|it| it.1).sorted().dedup_with_count();
        let mut counts = counts
            .map(|(count, verdict)| match verdict {
                Verdict::Unanswered => format!("{count} without an answer"),
                _ => format!("{count} {verdict}"),
            })
            .join(", ");
        if verdicts.len() < suite.data.cases.len() {
            counts += &format!(", {} not run", suite.data.cases.len() - verdicts.len());
        }
        let word = if verdicts.iter().any(|it| it.1.is_failure()) {
            bad("failed")
        } else if verdicts.iter().all(|it| it.1 == Verdict::Accepted) {
            good("passed")
        } else {
            bold("no failure")
        };
        let (time, memory) = (milliseconds(most_cpu), megabytes(most_memory));
        (self.say)(&format!("{word}: {counts} (at most {time} and {memory})"));
        Ok(verdicts)
    }

    fn explain(&mut self, case: &Case, outcome: &Outcome) -> Result<()> {
        let Outcome { verdict, run, .. } = outcome;
        let is_accepted = *verdict == Verdict::Accepted;
        let is_small = case
            .input
            .metadata()
            .is_ok_and(|it| (1..=SMALL_INPUT_BYTES).contains(&it.len()));
        self.say_indented(&outcome.detail);
        if verdict.is_failure() && (self.verbose || is_small) {
            self.say_indented(&section("input", &fs::read(&case.input)?));
        }
        // The detail of an interactive run holds its dialogue instead.
        if !is_accepted && outcome.dialogue.is_none() {
            if let Some(answer) = case.answer.as_ref().filter(|_| self.verbose) {
                self.say_indented(&section("expected", &fs::read(answer)?));
            }
            if *verdict == Verdict::TimeLimit && !run.stdout.is_empty() {
                let end = last_lines(&utf8(&run.stdout), MANY_LINES);
                self.say_indented(&titled("output so far", &end));
            } else if self.verbose || *verdict == Verdict::Unanswered {
                self.say_indented(&section("found", &run.stdout));
            }
        }
        // Some judges take any stderr for a runtime error, so it is shown even on AC. The detail of
        // a crash holds it already, and a broken input is meant to cause some.
        let is_crash = matches!(run.ending, Ending::Exited(status) if !status.success());
        let is_shown_already =
            is_crash && matches!(verdict, Verdict::RuntimeError | Verdict::Unanswered);
        let count = if is_accepted && !self.verbose {
            FEW_LINES
        } else {
            MANY_LINES
        };
        if case.error.is_none() && !is_shown_already {
            for line in end_of_stderr(&run.stderr, count).lines() {
                self.say_indented(&format!("stderr: {line}"));
            }
        }
        for (stream, bytes) in [("stdout", &run.stdout), ("stderr", &run.stderr)] {
            if (!is_accepted || stream == "stderr")
                && comparison::is_longer_than(bytes, count.min(10))
            {
                let name = case.name.replace(|c: char| !c.is_alphanumeric(), "-");
                let log = self.logs.join(format!("{name}.{stream}"));
                files::replace(&log, bytes)?;
                self.say_indented(&format!("all of {stream}: {}", files::shown(&log)));
            }
        }
        Ok(())
    }

    fn say_indented(&mut self, text: &str) {
        text.lines()
            .for_each(|line| (self.say)(&format!("       {line}")));
    }
}

/// The start of a file or an output, under a title.
pub fn section(title: &str, bytes: &[u8]) -> String {
    let lines = first_lines(&referee::decode(bytes), MANY_LINES);
    let lines = lines
        .split('\n')
        .map(|line| line.strip_suffix("\\r").unwrap_or(line));
    titled(title, &lines.format("\n").to_string())
}

fn titled(title: &str, text: &str) -> String {
    if text.is_empty() {
        return format!("{title}: (nothing)");
    }
    format!("{title}:\n  {}", text.replace('\n', "\n  "))
}

fn paint(verdict: Verdict, text: String) -> String {
    match verdict {
        Verdict::Accepted => good(text),
        Verdict::Unanswered => bold(text),
        _ => bad(text),
    }
}

fn milliseconds(cpu: Duration) -> String {
    format!("{:.1} ms", cpu.as_secs_f64() * 1000.0)
}
