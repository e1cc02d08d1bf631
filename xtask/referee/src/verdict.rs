//! From a run to a verdict.

use crate::interactive::converse;
use crate::jury::{CheckerFiles, JuryProgram, Ruling};
use crate::text::{read, shown};
use crate::{Case, Dialogue, Settings, ending_and_stderr, run_solution};
use anyhow::{Context, Result};
use comparison::{Comparison, end_of_stderr, first_lines, utf8};
use process::{Cancel, Ending, Program, Run};
use std::fmt::{self, Display};
use std::fs;

/// A judge's word on one case. It displays as the usual abbreviation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    /// A score that is not known to be the full one.
    PartiallyCorrect,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    /// The case has no answer, so the run was only a try.
    Unanswered,
}

/// A verdict with its evidence.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub verdict: Verdict,
    /// A few lines that say what went wrong, or none if nothing did. The first can stand alone.
    pub detail: String,
    pub run: Run,
    /// What was said, if the run was interactive. The run's own stdout is then empty.
    pub dialogue: Option<Dialogue>,
}

/// Runs `solution` on `case` and judges what it does.
///
/// An error is never the solution's fault: the run was cancelled, a file cannot be read,
/// a program cannot be built or started, or the jury's program broke down.
pub fn judge(
    solution: &Program,
    case: &Case,
    settings: &Settings,
    cancel: &Cancel,
) -> Result<Outcome> {
    settings.ensure_runnable()?;
    let outcome = match &settings.interactor {
        Some(interactor) if case.error.is_none() => {
            judge_conversation(solution, interactor, case, settings, cancel)
        }
        _ => judge_output(solution, case, settings, cancel),
    };
    outcome.with_context(|| format!("cannot judge {}", shown(&case.input)))
}

/// Whether `output` is right for `case`.
pub fn accepts(output: &[u8], case: &Case, settings: &Settings, cancel: &Cancel) -> Result<bool> {
    Ok(matches!(
        assess(output, case, settings, cancel)?,
        Ruling::Accepted
    ))
}

fn judge_output(
    solution: &Program,
    case: &Case,
    settings: &Settings,
    cancel: &Cancel,
) -> Result<Outcome> {
    let run = run_solution(solution, case, settings, cancel)?;
    if !case.is_answered() {
        let ruling = run.ending.is_success().then_some(Ruling::Accepted);
        return Ok(Outcome {
            verdict: Verdict::Unanswered,
            ..Outcome::new(run, ruling, settings)
        });
    }
    let ruling = match (run.ending.code(), &case.error) {
        (Some(0), None) => Some(assess(&run.stdout, case, settings, cancel)?),
        (Some(0), Some(_)) => Some(Ruling::Rejected(
            "expected an error and exit status 1, found exit status 0".to_owned(),
        )),
        (Some(1), Some(error)) => Some(assess_error(&run, &read(error)?, case, settings)?),
        _ => None,
    };
    let mut outcome = Outcome::new(run, ruling, settings);
    let keys = &settings.keys;
    if let Some(name) = keys.output_file.as_ref().or(keys.input_file.as_ref())
        && outcome.verdict != Verdict::Accepted
        && outcome.run.stdout.is_empty()
    {
        let name = name.as_str();
        outcome.detail +=
            &format!("\nthe problem uses files such as {name}: see `grid_common::run_on_files`");
    }
    Ok(outcome)
}

fn judge_conversation(
    solution: &Program,
    interactor: &JuryProgram,
    case: &Case,
    settings: &Settings,
    cancel: &Cancel,
) -> Result<Outcome> {
    let files = CheckerFiles::new(interactor, case, settings, cancel)?;
    let conversation = converse(solution, settings.limits, &files, cancel)?;
    let mut ruling = conversation.ruling;
    // A testlib interactor may accept anything, and leave the verdict to what it has written down.
    if let Some(Ruling::Accepted) = ruling {
        let notes = fs::read(files.output()).unwrap_or_default();
        let answer = case.answer.as_deref().map(read).transpose()?;
        let has_answer = answer.is_some_and(|answer| !answer.trim().is_empty());
        if !settings.checkers.is_empty() || (has_answer && !notes.trim_ascii().is_empty()) {
            ruling = Some(match assess(&notes, case, settings, cancel)? {
                Ruling::Rejected(reason) => {
                    Ruling::Rejected(format!("in the interactor's output file: {reason}"))
                }
                other => other,
            });
        }
    }
    let mut outcome = Outcome::new(conversation.run, ruling, settings);
    if outcome.verdict == Verdict::TimeLimit && outcome.run.ending == Ending::Stalled {
        outcome.detail += if conversation.was_talking {
            ": the dialogue was still going on"
        } else {
            ": both sides were waiting. Was the output flushed?"
        };
    }
    if outcome.verdict != Verdict::Accepted {
        outcome.detail += &match conversation.dialogue.end().as_str() {
            "" => "\nnothing was said".to_owned(),
            end => format!("\nthe dialogue (`<` to the solution, `>` from it):\n{end}"),
        };
    }
    outcome.dialogue = Some(conversation.dialogue);
    Ok(outcome)
}

/// The word on a run that ended with the error that its case expects.
fn assess_error(run: &Run, expected: &str, case: &Case, settings: &Settings) -> Result<Ruling> {
    let expected = expected.trim().replace("\r\n", "\n");
    if utf8(&run.stderr).contains(&expected) {
        return compare(&run.stdout, case, settings.comparison, true);
    }
    let (expected, found) = (first_lines(&expected, 5), end_of_stderr(&run.stderr, 5));
    Ok(Ruling::Rejected(format!(
        "expected on stderr: {expected}\nfound: {found}"
    )))
}

fn assess(output: &[u8], case: &Case, settings: &Settings, cancel: &Cancel) -> Result<Ruling> {
    if settings.checkers.is_empty() {
        return match &settings.rules_for(case).validator_flags {
            Some(flags) => compare(output, case, Comparison::of_kattis(flags)?, false),
            None => compare(output, case, settings.comparison, true),
        };
    }
    let mut worst = Ruling::Accepted;
    for checker in &settings.checkers {
        match CheckerFiles::new(checker, case, settings, cancel)?.check(output, cancel)? {
            Ruling::Accepted => {}
            partial @ Ruling::Partial(_) => worst = partial,
            rejected => return Ok(rejected),
        }
    }
    Ok(worst)
}

/// A hint names keys of the manifest, so it is no use where flags decide.
fn compare(output: &[u8], case: &Case, comparison: Comparison, with_hint: bool) -> Result<Ruling> {
    let answer = case.answer.as_deref().map(read).transpose()?;
    let (answer, output) = (answer.unwrap_or_default(), utf8(output));
    let Some(mut difference) = comparison.first_difference(&answer, &output) else {
        return Ok(Ruling::Accepted);
    };
    if with_hint && let Some(hint) = comparison.hint(&answer, &output) {
        difference += &format!("\n{hint}");
    }
    Ok(Ruling::Rejected(difference))
}

impl Outcome {
    /// Without a ruling on the output, how the run ended decides.
    fn new(run: Run, ruling: Option<Ruling>, settings: &Settings) -> Self {
        let over_memory = || {
            format!(
                "over the memory limit ({})",
                settings.describe_memory_limit()
            )
        };
        let was_refused_memory = || {
            settings.limits.reservation.is_some()
                && utf8(&run.stderr).contains("memory allocation of ")
        };
        let (verdict, detail) = match (ruling, run.ending) {
            (Some(Ruling::Accepted), _) => (Verdict::Accepted, String::new()),
            (Some(Ruling::Partial(score)), _) => (Verdict::PartiallyCorrect, score),
            (Some(Ruling::Rejected(reason)), _) => (Verdict::WrongAnswer, reason),
            (None, ending @ (Ending::OutOfTime | Ending::Stalled)) => (
                Verdict::TimeLimit,
                format!("{ending} ({})", settings.describe_time_limit()),
            ),
            (None, Ending::OutOfMemory) => (Verdict::MemoryLimit, over_memory()),
            (None, ending @ (Ending::TooMuchOutput(_) | Ending::TooMuchStderr(_))) => {
                (Verdict::WrongAnswer, ending.to_string())
            }
            (None, Ending::Exited(_)) if was_refused_memory() => {
                let rule = "this judge counts memory that is reserved and never touched";
                (Verdict::MemoryLimit, format!("{}: {rule}", over_memory()))
            }
            (None, Ending::Exited(_)) => (Verdict::RuntimeError, ending_and_stderr(&run)),
        };
        Self {
            verdict,
            detail,
            run,
            dialogue: None,
        }
    }
}

impl Verdict {
    /// Whether the run shows the solution to be at fault.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::Unanswered)
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::PartiallyCorrect => "PC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError => "RE",
            Self::Unanswered => "?",
        })
    }
}
