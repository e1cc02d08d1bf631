//! Checks one save of a problem. It publishes nothing, and prints nothing.

use crate::report::{self, Report};
use crate::submission::{self, Options, Submission};
use anyhow::Result;
use problems::{Problem, Profile};
use process::Cancel;
use referee::Verdict;

pub enum Message {
    /// Text for the terminal.
    Said(String),
    /// The verdict, and the case that got it.
    Failed(Verdict, String),
    Ended(Result<Box<Submission>>),
}

/// Judges the build with checks, then bundles and judges the bundle. Bundling meanwhile would put
/// off the verdict, which is what the contestant waits for.
pub fn check(problem: &Problem, cancel: &Cancel, send: impl Fn(Message)) {
    let bundle = || {
        let mut submission = Submission::build(problem, &Options::default(), cancel)?;
        submission.test(problem, cancel)?;
        Ok(Box::new(submission))
    };
    let say = &mut |text: &str| send(Message::Said(text.to_owned()));
    send(match judge_with_checks(problem, cancel, say) {
        Ok(Some((verdict, case))) => {
            if let Some(cause) = submission::explain_failure(problem, cancel) {
                say(&cause);
            }
            Message::Failed(verdict, case)
        }
        Ok(None) => Message::Ended(bundle()),
        Err(error) => Message::Ended(Err(error)),
    });
}

/// Bundles, and runs no case.
pub fn bundle_untested(problem: &Problem, cancel: &Cancel, send: impl Fn(Message)) {
    send(Message::Ended(
        Submission::build(problem, &Options::default(), cancel).map(Box::new),
    ));
}

/// Returns the first failure, if there is one.
fn judge_with_checks(
    problem: &Problem,
    cancel: &Cancel,
    say: &mut dyn FnMut(&str),
) -> Result<Option<(Verdict, String)>> {
    let mut suite = problem.suite()?;
    suite.settings.allow_debug_output();
    say(&report::heading(&problem.name, &suite));
    let solution = problem.build(Profile::Debug, &suite.settings, cancel, say)?;
    if suite.ensure_has_cases().is_err() {
        return Ok(None);
    }
    let mut report = Report {
        verbose: true,
        fail_fast: true,
        logs: &problem.output_dir(),
        say,
    };
    let verdicts = report.run(&suite, &solution.program, cancel)?;
    let failure = verdicts.iter().find(|(_, verdict)| verdict.is_failure());
    Ok(failure.map(|(case, verdict)| (*verdict, case.to_string())))
}
