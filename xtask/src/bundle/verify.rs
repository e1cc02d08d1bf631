//! Runs the problem's cases on a bundle.

use crate::workspace::Problem;
use anyhow::{Result, ensure};
use itertools::Itertools;
use referee::{Judgement, Program, Settings, TestData, Verdict};

/// Fails at the first case that is not accepted. Otherwise says what was run, and what was not.
pub fn run_cases(program: &Program, problem: &Problem) -> Result<String> {
    let settings = problem.settings()?;
    if settings.lacks_interactor() {
        return Ok(format!("nothing was run: {}", Settings::INTERACTOR_ADVICE));
    }
    let TestData { cases, strays } = TestData::find(&problem.testdata)?;
    let (runnable, unanswered): (Vec<_>, Vec<_>) =
        cases.iter().partition(|it| settings.can_judge(it));
    for case in &runnable {
        let Judgement {
            verdict, detail, ..
        } = referee::judge(program, case, &settings)?;
        let input = case.input.display();
        ensure!(
            verdict == Verdict::Accepted,
            "the bundle gets {verdict} on {input}\n{detail}"
        );
    }
    let mut summary = match runnable.len() {
        0 => format!(
            "nothing was run: no samples with answers in {}",
            problem.testdata.display()
        ),
        count => format!("{count} of {count} samples passed"),
    };
    if !unanswered.is_empty() {
        let names = unanswered.iter().map(|case| &case.name).join(", ");
        summary += &format!("; no answer file for {names}");
    }
    for stray in strays {
        summary += &format!("\n{} is {}", stray.display(), TestData::STRAY_ADVICE);
    }
    Ok(summary)
}
