//! From a run to a verdict.

use crate::compare::Comparison;
use crate::interactive::converse;
use crate::jury::{Hearing, JuryProgram, Ruling};
use crate::process::{Process, open};
use crate::text::{excerpt, read, utf8};
use crate::{Case, Dialogue, Ending, Program, Run, Settings};
use anyhow::{Context, Result, ensure};
use std::fmt::{self, Display};
use std::fs;

/// A judge's word on one case. It displays as the usual abbreviation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// `AC`
    Accepted,
    /// `PC`: a score that is not known to be the full one.
    PartiallyCorrect,
    /// `WA`
    WrongAnswer,
    /// `TLE`
    TimeLimit,
    /// `MLE`
    MemoryLimit,
    /// `RE`
    RuntimeError,
}

/// A verdict with its evidence.
#[derive(Clone, Debug)]
pub struct Judgement {
    /// The verdict.
    pub verdict: Verdict,
    /// A few lines that say what went wrong, or none if nothing did. The first can stand alone.
    pub detail: String,
    /// What the solution did.
    pub run: Run,
    /// What was said, if the run was interactive. The run's own stdout is then empty.
    pub dialogue: Option<Dialogue>,
}

/// Runs `solution` on `case` and judges what it does.
///
/// An error is never the solution's fault: the case has no answer, a file cannot be read,
/// a program cannot be built or started, or the jury's program broke down.
pub fn judge(solution: &Program, case: &Case, settings: &Settings) -> Result<Judgement> {
    let input = case.input.display();
    ensure!(!settings.lacks_interactor(), Settings::INTERACTOR_ADVICE);
    ensure!(settings.can_judge(case), "{input} has no answer file");
    let judgement = match &settings.interactor {
        Some(interactor) if case.error.is_none() => {
            judge_conversation(solution, interactor, case, settings)
        }
        _ => judge_output(solution, case, settings),
    };
    judgement.with_context(|| format!("cannot judge {input}"))
}

/// Whether `output` is right for `case`.
pub fn accepts(output: &[u8], case: &Case, settings: &Settings) -> Result<bool> {
    Ok(matches!(assess(output, case, settings)?, Ruling::Accepted))
}

fn judge_output(solution: &Program, case: &Case, settings: &Settings) -> Result<Judgement> {
    let process = Process::start(solution, open(&case.input)?, None, settings.limits)?;
    let run = process.with_output_limit(settings.output_limit).finish()?;
    let ruling = match (run.ending.code(), &case.error) {
        (Some(0), None) => Some(assess(&run.stdout, case, settings)?),
        (Some(0), Some(_)) => Some(Ruling::Rejected(
            "expected an error and exit status 1, found exit status 0".to_owned(),
        )),
        (Some(1), Some(error)) => Some(assess_error(&run, &read(error)?, case, settings)?),
        _ => None,
    };
    Ok(Judgement::new(run, ruling))
}

fn judge_conversation(
    solution: &Program,
    interactor: &JuryProgram,
    case: &Case,
    settings: &Settings,
) -> Result<Judgement> {
    let rules = settings.rules_for(case);
    let hearing = Hearing::new(interactor, case, &rules)?;
    let conversation = converse(solution, settings.limits, &hearing)?;
    let mut ruling = conversation.ruling;
    // A testlib interactor may accept anything, and leave the verdict to what it has written down.
    if let Some(Ruling::Accepted) = ruling {
        let notes = fs::read(hearing.output()).unwrap_or_default();
        let answer = case.answer.as_deref().map(read).transpose()?;
        let has_answer = answer.is_some_and(|answer| !answer.trim().is_empty());
        if settings.checker.is_some() || (has_answer && !notes.trim_ascii().is_empty()) {
            ruling = Some(match assess(&notes, case, settings)? {
                Ruling::Rejected(reason) => {
                    Ruling::Rejected(format!("in the interactor's output file: {reason}"))
                }
                other => other,
            });
        }
    }
    let mut judgement = Judgement::new(conversation.run, ruling);
    if judgement.verdict != Verdict::Accepted {
        if judgement.verdict == Verdict::TimeLimit && judgement.run.ending == Ending::Stalled {
            judgement.detail += "; was the output flushed?";
        }
        judgement.detail += &match conversation.dialogue.end().as_str() {
            "" => "\nnothing was said".to_owned(),
            end => format!("\nthe dialogue (`<` to the solution, `>` from it):\n{end}"),
        };
    }
    judgement.dialogue = Some(conversation.dialogue);
    Ok(judgement)
}

/// The word on a run that ended with the error that its case expects.
fn assess_error(run: &Run, expected: &str, case: &Case, settings: &Settings) -> Result<Ruling> {
    let expected = expected.trim().replace("\r\n", "\n");
    if utf8(&run.stderr).contains(&expected) {
        return compare(&run.stdout, case, settings.comparison, true);
    }
    let (expected, found) = (excerpt(&expected, 5), run.stderr_excerpt(5));
    Ok(Ruling::Rejected(format!(
        "expected on stderr: {expected}\nfound: {found}"
    )))
}

fn assess(output: &[u8], case: &Case, settings: &Settings) -> Result<Ruling> {
    let rules = settings.rules_for(case);
    if settings.checkers().next().is_none() {
        return match &rules.validator_flags {
            Some(flags) => compare(output, case, Comparison::of_kattis(flags)?, false),
            None => compare(output, case, settings.comparison, true),
        };
    }
    let mut worst = Ruling::Accepted;
    for checker in settings.checkers() {
        match Hearing::new(checker, case, &rules)?.check(output)? {
            Ruling::Accepted => {}
            partial @ Ruling::Partial(_) => worst = partial,
            rejected => return Ok(rejected),
        }
    }
    Ok(worst)
}

/// A hint names keys of the manifest, so it is no use where flags decide.
fn compare(output: &[u8], case: &Case, comparison: Comparison, hints: bool) -> Result<Ruling> {
    let answer = case.answer.as_deref().map(read).transpose()?;
    let (answer, output) = (answer.unwrap_or_default(), utf8(output));
    let Some(difference) = comparison.first_difference(&answer, &output) else {
        return Ok(Ruling::Accepted);
    };
    Ok(Ruling::Rejected(
        match hints.then(|| comparison.hint(&answer, &output)).flatten() {
            Some(hint) => format!("{difference}\n{hint}"),
            None => difference,
        },
    ))
}

impl Judgement {
    /// Without a ruling on the output, how the run ended decides.
    fn new(run: Run, ruling: Option<Ruling>) -> Self {
        let (verdict, detail) = match (ruling, run.ending) {
            (Some(Ruling::Accepted), _) => (Verdict::Accepted, String::new()),
            (Some(Ruling::Partial(score)), _) => (Verdict::PartiallyCorrect, score),
            (Some(Ruling::Rejected(reason)), _) => (Verdict::WrongAnswer, reason),
            (None, Ending::OutOfTime | Ending::Stalled) => {
                (Verdict::TimeLimit, run.ending.to_string())
            }
            (None, Ending::OutOfMemory) => (Verdict::MemoryLimit, run.ending.to_string()),
            (None, Ending::TooMuchOutput(_)) => (Verdict::WrongAnswer, run.ending.to_string()),
            (None, Ending::Exited(_)) => (Verdict::RuntimeError, run.postmortem()),
        };
        Self {
            verdict,
            detail,
            run,
            dialogue: None,
        }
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
        })
    }
}
