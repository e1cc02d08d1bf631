//! Telling the user what a run has found, and saving a failure.

use super::Args;
use crate::report::section;
use crate::style::{bad, bold, good};
use anstream::println;
use anyhow::{Result, bail};
use problems::Problem;
use process::quote;
use referee::stress::{Attempt, Findings};
use referee::{Case, Verdict};
use std::fs;
use std::path::Path;

pub struct Report<'a> {
    pub problem: &'a Problem,
    pub args: &'a Args,
    pub seed: u64,
    pub oracle_name: String,
}

impl Report<'_> {
    /// Fails if the run proved nothing, because every input was the same.
    pub fn no_failure(&self, findings: &Findings) -> Result<()> {
        let oracle = &self.oracle_name;
        let cases = self.args.cases;
        let distinct = findings.inputs.len();
        if distinct == 1 && cases > 1 {
            bail!("all {cases} inputs were the same: does the generator use its seed?");
        }
        let seed = self.seed;
        let extent = format!("{cases} cases (seed {seed}); distinct inputs: {distinct}");
        if let Some(first) = findings.unconfirmed.first() {
            let count = findings.unconfirmed.len();
            println!("no failure: {count} unconfirmed by {oracle} in {extent}");
            println!("{}: {first}", bold(Verdict::Unconfirmed));
        } else {
            let passed = good("passed");
            println!("{passed}: no difference from {oracle} in {extent}");
        }
        Ok(())
    }

    /// It is saved at once, in case the user does not wait for a smaller one.
    pub fn first_failure(&self, number: u32, failure: &Attempt) -> Result<()> {
        let oracle = &self.oracle_name;
        let finding = match failure.verdict() {
            None => format!("{oracle} fails"),
            // Nothing says which of two solutions is right.
            Some(Verdict::WrongAnswer) if self.args.vs.is_some() => {
                format!("the solution and {oracle} differ")
            }
            _ => "the solution fails".to_owned(),
        };
        let seed = self.seed;
        println!("{finding} on case {number} of seed {seed}; looking for a smaller input");
        self.save(failure).map(drop)
    }

    pub fn smallest_failure(&self, failure: &Attempt) -> Result<()> {
        let Self { problem, args, .. } = self;
        let oracle = &self.oracle_name;
        let seed = self.seed;
        let outcome = &failure.outcome;
        let saved = self.save(failure)?;
        println!("{}", section("input", &failure.input));
        if outcome.dialogue.is_none() {
            println!("{}", section("output of the solution", &outcome.run.stdout));
        }
        if let Some(Ok(answer)) = &failure.reply {
            println!("{}", section(&format!("output of {oracle}"), answer));
        }

        let shown = |path: &Path| quote(&referee::shown(path));
        let kept = |extension| shown(&problem.testdata.join(format!("seed-{seed}.{extension}")));
        let input = shown(&saved.input);
        if let Some(Err(detail)) = &failure.reply {
            println!("{}: {detail}\n", bad(format!("{oracle} failed")));
            println!("The solution was not judged: fix {oracle} first. Its input is in {input}.");
        } else {
            println!("{}: {}\n", bad(outcome.verdict), outcome.detail);
            println!("Saved as {input}. To keep it as a test:");
            println!("  cp {input} {}", kept("in"));
            if let Some(answer) = &saved.answer {
                println!("  cp {} {}", shown(answer), kept("ans"));
            }
        }
        let mut repeat = format!("{} --seed {seed} --cases {}", problem.name, args.cases);
        for (flag, command) in [("--gen", &args.generator), ("--vs", &args.vs)] {
            repeat.extend(
                command
                    .iter()
                    .map(|text| format!(" {flag} {}", quote(text))),
            );
        }
        println!("To repeat this run:\n  cargo xtask stress {repeat}");
        Ok(())
    }

    /// Writes `target/stress/NAME.in`, with the oracle's answer beside it if there is one.
    fn save(&self, failure: &Attempt) -> Result<Case> {
        let dir = self.problem.target_dir.join("stress");
        let mut case = Case::write(&dir, &self.problem.name, &failure.input)?;
        let earlier_answer = case.input.with_extension("ans");
        match &failure.reply {
            Some(Ok(answer)) => case.write_answer(answer)?,
            _ if earlier_answer.exists() => fs::remove_file(earlier_answer)?,
            _ => {}
        }
        Ok(case)
    }
}
