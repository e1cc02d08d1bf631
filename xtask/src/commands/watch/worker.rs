//! Checks one save of a problem. It publishes nothing, and prints nothing.

use crate::report::{self, Report};
use crate::submission::{Options, Submission};
use anyhow::{Error, Result};
use problems::{Problem, Profile};
use process::Cancel;
use referee::Verdict;
use std::sync::Arc;

const COPY_ADVICE: &str = "If it is right all the same, type `copy`.";

/// What the contestant wants of a run.
#[derive(Clone, Copy, PartialEq)]
pub enum Request {
    Check,
    Submit,
    /// The bundle is copied, and no case is run.
    Copy,
}

pub enum Message {
    /// Text for the terminal.
    Said(String),
    /// Such as `gets WA on sample-1`.
    Failed(String),
    Error(Error),
    Bundled(Arc<Submission>),
}

/// Returns the last message of the run. Bundling comes second, so that it does not put off the
/// verdict that the contestant waits for.
pub fn judge_and_bundle(
    problem: &Problem,
    request: Request,
    cancel: &Cancel,
    say: &mut dyn FnMut(&str),
) -> Result<Message> {
    if request == Request::Copy {
        say(&format!("bundling {} without its cases", problem.name));
        let submission = Submission::build(problem, &Options::default(), cancel)?;
        return Ok(Message::Bundled(Arc::new(submission)));
    }
    let mut suite = problem.suite()?;
    suite.settings.allow_debug_output();
    say(&report::heading(&problem.name, &suite));
    let solution = problem.build(Profile::Debug, &suite.settings, cancel, say)?;
    if suite.ensure_has_cases().is_ok() {
        let mut report = Report {
            problem,
            verbose: true,
            fail_fast: true,
            say,
        };
        let verdicts = report.run(&suite, &solution, cancel)?;
        if let Some((case, verdict)) = verdicts.iter().find(|(_, verdict)| verdict.is_failure()) {
            if *verdict == Verdict::WrongAnswer {
                say(COPY_ADVICE);
            }
            return Ok(Message::Failed(format!("gets {verdict} on {case}")));
        }
    }
    let mut submission = Submission::build(problem, &Options::default(), cancel)?;
    submission.test(COPY_ADVICE, cancel)?;
    Ok(Message::Bundled(Arc::new(submission)))
}
