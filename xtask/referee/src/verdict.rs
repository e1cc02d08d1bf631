//! The verdicts, and how the end of a run decides one.

use crate::{Dialogue, Settings};
use comparison::{end_of_stderr, utf8};
use process::{Ending, Run};
use std::fmt::{self, Display};

const STDERR_LINES: usize = 12;

/// The result of one case. It displays as the usual abbreviation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    /// A score that is not known to be the full one.
    PartiallyCorrect,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    /// The output differs from the answer in a way that the judge may well accept.
    Unconfirmed,
    /// The case has no answer, so the run was only a try.
    Unanswered,
}

/// A verdict, and a few lines that say what went wrong. The first of them can stand alone.
pub(crate) type Ruling = (Verdict, String);

pub(crate) const ACCEPTED: Ruling = (Verdict::Accepted, String::new());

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

/// The verdict on a run that crashed or broke a limit.
pub(crate) fn rule_on_ending(run: &Run, settings: &Settings) -> Ruling {
    let ending = run.ending;
    let time = settings.describe_time_limit();
    let memory = settings.describe_memory_limit();
    let over_memory = format!("over the memory limit ({memory})");
    let was_refused_memory = settings.limits.reservation.is_some()
        && utf8(&run.stderr).contains("memory allocation of ");
    match ending {
        Ending::OutOfTime | Ending::Stalled => (Verdict::TimeLimit, format!("{ending} ({time})")),
        Ending::OutOfMemory => (Verdict::MemoryLimit, over_memory),
        Ending::Exited(_) if was_refused_memory => {
            let rule = "this judge counts memory that is reserved and never touched";
            (Verdict::MemoryLimit, format!("{over_memory}: {rule}"))
        }
        Ending::Exited(_) => (Verdict::RuntimeError, ending_and_stderr(run)),
        Ending::TooMuchOutput(_) | Ending::TooMuchStderr(_) => {
            (Verdict::WrongAnswer, ending.to_string())
        }
    }
}

/// How the run ended, followed by the end of its standard error.
pub fn ending_and_stderr(run: &Run) -> String {
    let stderr = end_of_stderr(&run.stderr, STDERR_LINES);
    format!("{}\n{stderr}", run.ending).trim_end().to_owned()
}

impl Verdict {
    /// Whether the run shows the solution to be at fault.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::Unconfirmed | Self::Unanswered)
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
            Self::Unconfirmed | Self::Unanswered => "?",
        })
    }
}
