//! Checks one save of a problem. It publishes nothing, and prints nothing.

use crate::mixtures;
use crate::report::{self, Report};
use crate::submission::{Options, Submission};
use anyhow::Result;
use problems::{Problem, Profile};
use process::Cancel;
use referee::Verdict;
use std::thread;

pub enum Message {
    /// Text for the terminal.
    Said(String),
    /// The verdict, and the case that got it.
    Failed(Verdict, String),
    Ended(Result<Box<Submission>>),
}

/// Judges the build with checks and meanwhile bundles, then judges the bundle.
pub fn check(problem: &Problem, cancel: &Cancel, send: impl Fn(Message)) {
    thread::scope(|scope| {
        let bundling = scope.spawn(|| Submission::build(problem, &Options::default(), cancel));
        let message = match judge_with_checks(problem, cancel, &mut |text| {
            send(Message::Said(text.to_owned()))
        }) {
            Ok(Some((verdict, case))) => Message::Failed(verdict, case),
            Err(error) => Message::Ended(Err(error)),
            Ok(None) => {
                let built = bundling.join().expect("bundling never panics");
                Message::Ended(
                    built.and_then(|mut it| it.test(problem, cancel).map(|()| Box::new(it))),
                )
            }
        };
        send(message);
        // After a failure, the bundle is no longer wanted.
        cancel.cancel();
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
    mixtures::check_problem(problem)?;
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
