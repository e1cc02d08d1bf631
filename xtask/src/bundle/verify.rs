//! Builds the bundle as a judge would, and runs the problem's cases on it.

use super::edition::Edition;
use super::rustc::Rustc;
use crate::workspace::Problem;
use anyhow::{Result, ensure};
use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;
use referee::{Judgement, Program, Settings, TestData, Verdict};
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;

/// Enough of rustc's output to show the first few errors.
const MAX_MESSAGE_LINES: usize = 40;

/// What rustc made of a bundle.
pub struct Build {
    /// It lasts as long as the [`Rustc`] that built it.
    pub program: Option<Program>,
    pub messages: String,
}

pub fn build(source: &str, edition: Edition, flags: &[String], rustc: &Rustc) -> Result<Build> {
    let output = rustc.compile("bundle", source, edition, flags)?;
    let executable = rustc.folder().join(format!("bundle{EXE_SUFFIX}"));
    let messages = String::from_utf8_lossy(&output.stderr);
    Ok(Build {
        program: output.status.success().then(|| Program::new(executable)),
        messages: messages.lines().take(MAX_MESSAGE_LINES).join("\n"),
    })
}

/// A warning for each item of std's that Rust 1.`minor` lacks, or `None` without clippy.
pub fn too_new(
    source: &str,
    edition: Edition,
    minor: u64,
    rustc: &Rustc,
) -> Result<Option<Vec<String>>> {
    let mut clippy = Rustc::new(Some(Path::new("clippy-driver")), &[])?;
    clippy.flags.clone_from(&rustc.flags);
    fs::write(
        clippy.folder().join("clippy.toml"),
        format!("msrv = '1.{minor}'"),
    )?;
    let lints = ["clippy::incompatible_msrv".to_owned()];
    let Some(report) = clippy
        .lint("bundle", source, edition, &lints)
        .ok()
        .filter(|it| it.compiles)
    else {
        return Ok(None);
    };
    let describe = |finding: Diagnostic| {
        let span = finding.spans.into_iter().find(|it| it.is_primary)?;
        let line = span.text.first()?;
        let item = (line.text.chars().take(line.highlight_end - 1)).skip(line.highlight_start - 1);
        let since = finding.message.rsplit('`').nth(1)?;
        Some(format!(
            "`{}` needs Rust {since}, and the judge has 1.{minor}",
            String::from_iter(item)
        ))
    };
    Ok(Some(
        report
            .findings()?
            .into_iter()
            .filter_map(describe)
            .unique()
            .collect(),
    ))
}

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
