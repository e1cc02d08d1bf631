//! Runs a suite, and says each case's verdict and their sum.

use crate::style::{bad, bold, good, megabytes};
use crate::submission;
use anyhow::Result;
use comparison::{end_of_stderr, first_lines, is_longer_than, last_lines, utf8};
use itertools::Itertools;
use problems::Problem;
use process::{Cancel, Ending, Program};
use referee::{Case, Outcome, Suite, Verdict, shown, write_file};
use std::fs;
use std::time::Duration;

/// How many lines of a text are shown unasked, and how many with `verbose`.
const FEW_LINES: usize = 3;
const MANY_LINES: usize = 20;
/// An input is worth showing unasked if it can be taken in at a glance.
const SMALL_INPUT_BYTES: u64 = 400;

pub struct Report<'a> {
    pub problem: &'a Problem,
    /// Whether to show a failure's input, answer and output.
    pub verbose: bool,
    pub fail_fast: bool,
    /// Takes each line, or several.
    pub say: &'a mut dyn FnMut(&str),
}

/// The problem's name, its limits, and what else the user should know of the rules.
pub fn heading(name: &str, suite: &Suite) -> String {
    let time = suite.settings.describe_time_limit();
    let memory = suite.settings.describe_memory_limit();
    let title = format!("{} ({time}, {memory})", bold(name));
    [&title].into_iter().chain(&suite.notes).join("\n  ")
}

impl Report<'_> {
    /// Returns each case that was run, with its verdict.
    pub fn run<'s>(
        &mut self,
        suite: &'s Suite,
        solution: &'s Program,
        cancel: &'s Cancel,
    ) -> Result<Vec<(&'s Case, Verdict)>> {
        let mut verdicts = Vec::new();
        let mut explained = Vec::new();
        let mut most_cpu = Duration::ZERO;
        let mut most_memory = 0;
        for (case, outcome) in suite.run(solution, cancel) {
            let outcome = outcome?;
            let verdict = outcome.verdict;
            verdicts.push((case, verdict));
            most_cpu = most_cpu.max(outcome.run.cpu);
            most_memory = most_memory.max(outcome.run.peak_memory);
            (self.say)(&row(case, &outcome));

            // Each kind of trouble is shown in full once, and a repeat gets one line.
            let crash = (verdict == Verdict::RuntimeError).then_some(outcome.run.ending);
            if explained.contains(&(verdict, crash)) {
                self.say_indented(outcome.detail.lines().next().unwrap_or_default());
            } else {
                self.explain(case, &outcome)?;
                if !matches!(verdict, Verdict::Accepted | Verdict::Unanswered) {
                    explained.push((verdict, crash));
                }
            }
            if self.fail_fast && verdict.is_failure() {
                break;
            }
        }
        let summary = summary(&verdicts, suite.data.cases.len());
        let time = milliseconds(most_cpu);
        let memory = megabytes(most_memory);
        (self.say)(&format!("{summary} (at most {time} and {memory})"));
        if verdicts.iter().any(|(_, verdict)| verdict.is_failure())
            && let Some(cause) = submission::explain_failure(self.problem, cancel)
        {
            (self.say)(&cause);
        }
        Ok(verdicts)
    }

    fn explain(&mut self, case: &Case, outcome: &Outcome) -> Result<()> {
        let Outcome { verdict, run, .. } = outcome;
        let is_accepted = *verdict == Verdict::Accepted;
        let is_small = (1..=SMALL_INPUT_BYTES).contains(&case.input.metadata()?.len());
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
        let is_in_detail =
            is_crash && matches!(verdict, Verdict::RuntimeError | Verdict::Unanswered);
        let is_brief = is_accepted && !self.verbose;
        let count = if is_brief { FEW_LINES } else { MANY_LINES };
        if case.error.is_none() && !is_in_detail {
            for line in end_of_stderr(&run.stderr, count).lines() {
                self.say_indented(&format!("stderr: {line}"));
            }
        }
        for (stream, bytes) in [("stdout", &run.stdout), ("stderr", &run.stderr)] {
            if (!is_accepted || stream == "stderr") && is_longer_than(bytes, count.min(10)) {
                let name = case.name.replace(|c: char| !c.is_alphanumeric(), "-");
                let log = self.problem.output_dir().join(format!("{name}.{stream}"));
                write_file(&log, bytes)?;
                self.say_indented(&format!("all of {stream}: {}", shown(&log)));
            }
        }
        Ok(())
    }

    fn say_indented(&mut self, text: &str) {
        for line in text.lines() {
            (self.say)(&format!("       {line}"));
        }
    }
}

fn row(case: &Case, Outcome { verdict, run, .. }: &Outcome) -> String {
    let label = format!("{verdict:3}");
    let (label, remark) = match verdict {
        Verdict::Accepted => (good(label), ""),
        Verdict::Unconfirmed => (bold(label), ""),
        Verdict::Unanswered => (bold(label), ": no answer file"),
        _ => (bad(label), ""),
    };
    let time = milliseconds(run.cpu);
    let bound = if run.is_own_peak { "" } else { "<" };
    let memory = format!("{bound}{}", megabytes(run.peak_memory));
    format!("  {label}  {time:>10}  {memory:>10}  {case}{remark}")
}

/// Such as `failed: 2 AC, 1 WA, 5 not run`.
fn summary(verdicts: &[(&Case, Verdict)], cases: usize) -> String {
    let verdicts = verdicts
        .iter()
        .map(|&(_, verdict)| verdict)
        .sorted()
        .collect_vec();
    let mut counts = Vec::new();
    for (count, verdict) in verdicts.iter().dedup_with_count() {
        counts.push(match verdict {
            Verdict::Unconfirmed => format!("{count} unconfirmed"),
            Verdict::Unanswered => format!("{count} without an answer"),
            _ => format!("{count} {verdict}"),
        });
    }
    if verdicts.len() < cases {
        counts.push(format!("{} not run", cases - verdicts.len()));
    }
    let word = if verdicts.iter().any(|verdict| verdict.is_failure()) {
        bad("failed")
    } else if verdicts.iter().all(|&verdict| verdict == Verdict::Accepted) {
        good("passed")
    } else {
        bold("no failure")
    };
    format!("{word}: {}", counts.join(", "))
}

/// The start of a file or an output, under a title.
pub fn section(title: &str, bytes: &[u8]) -> String {
    let text = referee::decode(bytes).replace("\r\n", "\n");
    titled(title, &first_lines(&text, MANY_LINES))
}

fn titled(title: &str, text: &str) -> String {
    if text.is_empty() {
        return format!("{title}: (nothing)");
    }
    format!("{title}:\n  {}", text.replace('\n', "\n  "))
}

fn milliseconds(cpu: Duration) -> String {
    format!("{:.1} ms", cpu.as_secs_f64() * 1000.0)
}
