//! Running a solution on one case, and judging what it does.

use crate::jury::JuryCall;
use crate::text::{is_utf16, open_clean, read, read_bytes, shown};
use crate::verdict::{ACCEPTED, Ruling, rule_on_ending};
use crate::{Case, Outcome, Settings, Verdict, interactive};
use anyhow::{Context, Result};
use comparison::{Comparison, end_of_stderr, first_lines, utf8};
use process::{Cancel, Process, Program, Run, Stdout};
use std::fs::{self, File};
use std::io;
use std::process::Stdio;

/// The error that most statements allow. Within it, an output is not called wrong unasked.
const USUAL_TOLERANCE: f64 = 1e-6;
const IN_MANIFEST: &str = "in [package.metadata.judge]";

/// Judges by one problem's settings.
///
/// An error is never the solution's fault: the run was cancelled, a file cannot be read,
/// a program cannot be built or started, or the jury's program broke down.
#[derive(Clone, Copy)]
pub struct Referee<'a> {
    pub settings: &'a Settings,
    pub cancel: &'a Cancel,
}

impl Referee<'_> {
    pub fn judge(self, solution: &Program, case: &Case) -> Result<Outcome> {
        self.settings.ensure_runnable()?;
        let outcome = match &self.settings.interactor {
            Some(jury) if case.error.is_none() => JuryCall::new(jury, case, self)
                .and_then(|call| interactive::judge(solution, &call, self)),
            _ => self.judge_output(solution, case),
        };
        outcome.with_context(|| format!("cannot judge {}", shown(&case.input)))
    }

    /// A problem with named files runs in a folder of its own, and its output file counts as its stdout.
    pub fn run(self, solution: &Program, case: &Case) -> Result<Run> {
        let Settings { keys, limits, .. } = self.settings;
        // A broken input is passed on byte for byte, as its very encoding may be what is broken.
        let mut input = match case.error {
            Some(_) => File::open(&case.input)?,
            None => open_clean(&case.input)?,
        };
        if keys.input_file.is_none() && keys.output_file.is_none() {
            return process::run(solution, input, *limits, self.cancel);
        }
        let folder = tempfile::tempdir()?;
        let stdin = match &keys.input_file {
            Some(name) => {
                let mut copy = File::create(folder.path().join(name.as_str()))?;
                io::copy(&mut input, &mut copy)?;
                Stdio::null()
            }
            None => input.into(),
        };
        let stdout = match &keys.output_file {
            Some(name) => Stdout::ReplacedBy(folder.path().join(name.as_str())),
            None => Stdout::Captured,
        };
        let solution = solution.clone().in_dir(folder.path());
        Process::start(&solution, stdin, stdout, *limits)?.finish(self.cancel)
    }

    fn judge_output(self, solution: &Program, case: &Case) -> Result<Outcome> {
        let run = self.run(solution, case)?;
        let (mut verdict, mut detail) = match (run.ending.code(), &case.error) {
            (Some(0), _) if !case.is_answered() => ACCEPTED,
            (Some(0), None) => self.rule_on_output(&run.stdout, case)?,
            (Some(0), Some(_)) => {
                let detail = "expected an error and exit status 1, found exit status 0";
                (Verdict::WrongAnswer, detail.to_owned())
            }
            (Some(1), Some(error)) => self.rule_on_error(&run, &read(error)?, case)?,
            _ => rule_on_ending(&run, self.settings),
        };
        let keys = &self.settings.keys;
        if let Some(file) = keys.output_file.as_ref().or(keys.input_file.as_ref())
            && verdict != Verdict::Accepted
            && run.stdout.is_empty()
        {
            detail += &format!("\nthe problem uses files such as {}", file.as_str());
            detail += ": see `grid_common::run_on_files`";
        }
        if !case.is_answered() {
            verdict = Verdict::Unanswered;
        }
        Ok(Outcome {
            verdict,
            detail,
            run,
            dialogue: None,
        })
    }

    /// A testlib interactor may accept anything, and leave the verdict to what it has written down.
    pub(crate) fn rule_on_notes(self, interactor: &JuryCall) -> Result<Ruling> {
        let case = interactor.case;
        let notes = fs::read(interactor.path("output")).unwrap_or_default();
        let can_compare = !notes.trim_ascii().is_empty() && !case.read_answer()?.trim().is_empty();
        if self.settings.checkers.is_empty() && !can_compare {
            return Ok(ACCEPTED);
        }
        let (verdict, mut detail) = self.rule_on_output(&notes, case)?;
        if verdict == Verdict::WrongAnswer {
            detail.insert_str(0, "in the interactor's output file: ");
        }
        Ok((verdict, detail))
    }

    /// The ruling on a run that ended with status 1, as its case expects.
    fn rule_on_error(self, run: &Run, message: &str, case: &Case) -> Result<Ruling> {
        // A bundle cannot read UTF-16, so it stops before it has printed any answer.
        if self.settings.is_bundle && is_utf16(&read_bytes(&case.input)?) {
            return Ok(ACCEPTED);
        }
        let message = message.trim().replace("\r\n", "\n");
        if self.settings.is_bundle || utf8(&run.stderr).contains(&message) {
            return Ok(self.compare(&case.read_answer()?, &utf8(&run.stdout)));
        }
        let expected = first_lines(&message, 5);
        let found = end_of_stderr(&run.stderr, 5);
        let detail = format!("expected on stderr: {expected}\nfound: {found}");
        Ok((Verdict::WrongAnswer, detail))
    }

    pub(crate) fn rule_on_output(self, output: &[u8], case: &Case) -> Result<Ruling> {
        if self.settings.checkers.is_empty() {
            let answer = case.read_answer()?;
            let Some(flags) = self.settings.rules_for(case).validator_flags else {
                return Ok(self.compare(&answer, &utf8(output)));
            };
            // These flags are the jury's own rule, so they leave nothing in doubt.
            let difference =
                Comparison::of_kattis(&flags)?.first_difference(&answer, &utf8(output));
            return Ok(difference.map_or(ACCEPTED, |detail| (Verdict::WrongAnswer, detail)));
        }
        let mut worst = ACCEPTED;
        for checker in &self.settings.checkers {
            worst = worst.max(JuryCall::new(checker, case, self)?.check(output)?);
            if worst.0 == Verdict::WrongAnswer {
                break;
            }
        }
        Ok(worst)
    }

    /// Compares by the manifest's keys, and names those that would decide otherwise.
    fn compare(self, answer: &str, output: &str) -> Ruling {
        let comparison = self.settings.comparison;
        let Some(difference) = comparison.first_difference(answer, output) else {
            return ACCEPTED;
        };
        if comparison.tolerance.is_none()
            && let Some(error) = comparison.error_in_decimals(answer, output, USUAL_TOLERANCE)
        {
            let key = format!("`float-tolerance = {USUAL_TOLERANCE:e}`");
            let advice = format!("if the statement allows that, set {key} {IN_MANIFEST}");
            let detail = format!("only decimals differ, by at most {error:.1e}\n{advice}");
            return (Verdict::Unconfirmed, detail);
        }
        if self.settings.keys.several_answers == Some(true) {
            let detail = format!("{difference}, but several answers are right");
            return (Verdict::Unconfirmed, detail);
        }
        let mut detail = difference;
        if let Some(keys) = comparison.accepting_keys(answer, output) {
            detail += &format!("\n{keys} {IN_MANIFEST} would accept it");
        }
        detail += &format!("\nif several are right, set `several-answers = true` {IN_MANIFEST}");
        (Verdict::WrongAnswer, detail)
    }
}
