//! Printing each case's verdict, and their sum.

use crate::style::{bad, good, megabytes};
use anstream::println;
use itertools::Itertools;
use referee::{Case, Ending, Judgement, TestData, Verdict};
use std::fs;
use std::path::Path;
use std::time::Duration;

const STDERR_LINES: usize = 3;
/// An input is worth showing unasked if it can be taken in at a glance.
const SMALL_INPUT_BYTES: u64 = 400;
const SMALL_INPUT_LINES: usize = 15;
const VERBOSE_LINES: usize = 20;

/// The verdicts on one problem, which are printed as they come.
#[derive(Default)]
pub struct Report {
    verbose: bool,
    verdicts: Vec<Verdict>,
    /// The kinds of failure that have been shown in full. A repeat gets one line.
    explained: Vec<(Verdict, Option<Ending>)>,
    unanswered: usize,
    strays: usize,
    most_cpu: Duration,
    most_memory: u64,
}

impl Report {
    pub fn new(verbose: bool) -> Self {
        Self {
            verbose,
            ..Self::default()
        }
    }

    pub fn add(&mut self, case: &Case, judgement: &Judgement) {
        let Judgement { verdict, run, .. } = judgement;
        self.verdicts.push(*verdict);
        self.most_cpu = self.most_cpu.max(run.cpu);
        self.most_memory = self.most_memory.max(run.peak_memory);

        let accepted = *verdict == Verdict::Accepted;
        let label = format!("{verdict:3}");
        let label = if accepted { good(label) } else { bad(label) };
        let (time, memory) = (time(run.cpu), megabytes(run.peak_memory));
        println!("  {label}  {time:>10}  {memory:>10}  {}", case.name);

        let kind = (
            *verdict,
            (*verdict == Verdict::RuntimeError).then_some(run.ending),
        );
        if accepted {
            // Some judges take any stderr for a runtime error.
            print_stderr(case, judgement, STDERR_LINES);
        } else if self.explained.contains(&kind) {
            print_indented(judgement.detail.lines().next().unwrap_or_default());
        } else {
            self.explained.push(kind);
            print_indented(&judgement.detail);
            match self.verbose {
                true => print_everything(case, judgement),
                false => print_essentials(case, judgement),
            }
        }
    }

    pub fn add_unanswered(&mut self, case: &Case) {
        self.unanswered += 1;
        println!("  {}  {:22}  {}: no answer file", bad("?  "), "", case.name);
    }

    pub fn add_stray(&mut self, path: &Path) {
        self.strays += 1;
        let (path, advice) = (path.display(), TestData::STRAY_ADVICE);
        println!("  {}  {path}: {advice}", bad("?  "));
    }

    pub fn has_failing_run(&self) -> bool {
        self.verdicts.iter().any(|&it| it != Verdict::Accepted)
    }

    /// Prints the sum, given that there were `cases` in all, and says whether the problem passed.
    pub fn finish(self, cases: usize) -> bool {
        let others = [
            (self.unanswered, "without an answer"),
            (self.strays, "in no case"),
            (cases - self.verdicts.len() - self.unanswered, "not run"),
        ];
        let others = others.iter().filter(|(count, _)| *count > 0);
        let passed = !self.has_failing_run() && others.clone().next().is_none();
        let counts = (self.verdicts.iter().sorted().dedup_with_count())
            .map(|(count, verdict)| format!("{count} {verdict}"))
            .chain(others.map(|(count, what)| format!("{count} {what}")))
            .join(", ");
        let outcome = if passed {
            good("passed")
        } else {
            bad("failed")
        };
        let (time, memory) = (time(self.most_cpu), megabytes(self.most_memory));
        println!("{outcome}: {counts} (at most {time} and {memory})");
        passed
    }
}

fn print_essentials(case: &Case, judgement: &Judgement) {
    if (case.input.metadata()).is_ok_and(|file| (1..=SMALL_INPUT_BYTES).contains(&file.len()))
        && let Ok(input) = fs::read(&case.input)
        && referee::decode(&input).lines().count() <= SMALL_INPUT_LINES
    {
        print_section("input", &input);
    }
    print_stderr(case, judgement, STDERR_LINES);
}

fn print_everything(case: &Case, judgement: &Judgement) {
    print_section("input", &fs::read(&case.input).unwrap_or_default());
    // The detail of an interactive run holds its dialogue instead.
    if judgement.dialogue.is_none() {
        if let Some(answer) = &case.answer {
            print_section("expected", &fs::read(answer).unwrap_or_default());
        }
        print_section("found", &judgement.run.stdout);
    }
    print_stderr(case, judgement, VERBOSE_LINES);
}

pub fn print_section(title: &str, bytes: &[u8]) {
    let text = referee::decode(bytes).replace("\r\n", "\n");
    if text.is_empty() {
        return print_indented(&format!("{title}: (nothing)"));
    }
    let lines = referee::excerpt(&text, VERBOSE_LINES).replace('\n', "\n  ");
    print_indented(&format!("{title}:\n  {lines}"));
}

/// The detail of a crash holds stderr already, and a broken input is meant to cause some.
fn print_stderr(case: &Case, judgement: &Judgement, max_lines: usize) {
    if case.error.is_none() && judgement.verdict != Verdict::RuntimeError {
        for line in judgement.run.stderr_excerpt(max_lines).lines() {
            print_indented(&format!("stderr: {line}"));
        }
    }
}

fn print_indented(text: &str) {
    text.lines().for_each(|line| println!("       {line}"));
}

fn time(cpu: Duration) -> String {
    format!("{:.1} ms", cpu.as_secs_f64() * 1000.0)
}
