//! Stage 8: builds the bundle as a judge would, and runs the problem's cases on it.

use super::edition::Edition;
use super::rustc::Rustc;
use crate::workspace::Problem;
use anyhow::{Result, ensure};
use itertools::Itertools;
use referee::{Program, Verdict};
use std::env::consts::EXE_SUFFIX;

/// Enough of rustc's output to show the first few errors.
const MAX_MESSAGE_LINES: usize = 40;

pub enum Build {
    Done(Built),
    Failed { errors: String },
}

pub struct Built {
    pub source: String,
    pub program: Program,
    pub warnings: String,
}

pub fn build(source: String, edition: Edition, rustc: &Rustc) -> Result<Build> {
    let output = rustc.compile("bundle", &source, edition, &["-O".to_owned()])?;
    let messages = String::from_utf8_lossy(&output.stderr)
        .lines()
        .take(MAX_MESSAGE_LINES)
        .join("\n");
    Ok(match output.status.success() {
        true => Build::Done(Built {
            source,
            program: Program::new(rustc.folder().join(format!("bundle{EXE_SUFFIX}"))),
            warnings: messages,
        }),
        false => Build::Failed { errors: messages },
    })
}

/// Fails at the first case that is not accepted. Otherwise says, in a line, what was run.
pub fn run_cases(program: &Program, problem: &Problem) -> Result<String> {
    let settings = problem.settings()?;
    let cases = referee::find_cases(&problem.testdata)?;
    let (answered, unanswered): (Vec<_>, Vec<_>) =
        cases.iter().partition(|case| case.is_answered());
    for case in &answered {
        let judgement = referee::judge(program, case, &settings)?;
        let (verdict, input) = (judgement.verdict, case.input.display());
        ensure!(
            verdict == Verdict::Accepted,
            "the bundle gets {verdict} on {input}\n{}",
            judgement.detail
        );
    }
    let mut summary = match answered.len() {
        0 => format!(
            "nothing was run: no samples with answers in {}",
            problem.testdata.display()
        ),
        count => format!("{count} of {count} samples passed"),
    };
    if !unanswered.is_empty() {
        summary += &format!(
            "; no answer file for {}",
            unanswered.iter().map(|case| &case.name).join(", ")
        );
    }
    Ok(summary)
}
