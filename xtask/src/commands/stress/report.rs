//! Saving a failure, and telling the user about it.

use super::Args;
use super::trial::{Failure, Oracle};
use crate::files;
use crate::report::section;
use crate::style::bad;
use anstream::println;
use anyhow::Result;
use problems::Problem;
use process::quote;
use referee::Case;
use std::fs;
use std::path::Path;

/// Writes `dir/NAME.in`, with the oracle's answer beside it if there is one.
pub fn save(failure: &Failure, problem: &Problem, dir: &Path) -> Result<Case> {
    fs::create_dir_all(dir)?;
    let mut case = Case::write(dir, &problem.name, &failure.input)?;
    let earlier_answer = case.input.with_extension("ans");
    match &failure.answer {
        Some(answer) => case.write_answer(answer)?,
        None if earlier_answer.exists() => fs::remove_file(earlier_answer)?,
        None => {}
    }
    Ok(case)
}

pub fn print_failure(failure: &Failure, oracle: &Oracle) {
    let print_section = |title: &str, bytes| println!("{}", section(title, bytes));
    print_section("input", &failure.input);
    if !matches!(oracle, Oracle::Interactor) {
        print_section("output of the solution", &failure.output);
    }
    if let Some(answer) = &failure.answer {
        print_section(&format!("output of {oracle}"), answer);
    }
    let headline = match failure.verdict {
        Some(verdict) => verdict.to_string(),
        None => format!("{oracle} failed"),
    };
    println!("{}: {}", bad(headline), failure.detail);
}

pub fn print_next_steps(
    failure: &Failure,
    saved: &Case,
    problem: &Problem,
    args: &Args,
    seed: u64,
) {
    let shown = |path: &Path| quote(&files::shown(path));
    let kept = |extension| shown(&problem.testdata.join(format!("seed-{seed}.{extension}")));

    let input = shown(&saved.input);
    if failure.verdict.is_some() {
        println!("\nSaved as {input}. To keep it as a test:");
        println!("  cp {input} {}", kept("in"));
        if let Some(answer) = &saved.answer {
            println!("  cp {} {}", shown(answer), kept("ans"));
        }
    } else {
        let oracle = args.vs.as_ref().map_or("reference", |_| "--vs command");
        println!("\nThe solution was not judged: fix the {oracle} first. Its input is in {input}.");
    }
    let mut repeat = format!("{} --seed {seed} --cases {}", problem.name, args.cases);
    for (flag, command) in [("--gen", &args.generator), ("--vs", &args.vs)] {
        repeat.extend(command.iter().map(|it| format!(" {flag} {}", quote(it))));
    }
    println!("To repeat this run:\n  cargo xtask stress {repeat}");
}
