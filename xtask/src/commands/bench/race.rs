//! Running the entrants in turns on one input, and checking that they agree.

use super::entrants::Entrant;
use super::score::{Cost, Score};
use anyhow::{Context, Result, bail, ensure};
use process::{Cancel, Limits, MEGABYTE, Run};
use referee::{Case, Referee, Settings, Verdict, ending_and_stderr};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Only there to stop a runaway: a benchmark goes far beyond the statement's bounds.
const LIMITS: Limits = Limits::new(Duration::from_secs(60), 4096 * MEGABYTE);

pub struct Race<'a> {
    entrants: &'a [Entrant],
    settings: Settings,
    rounds: u32,
    /// Holds the first entrant's output, for the others to be judged by.
    answer: PathBuf,
    cancel: &'a Cancel,
}

impl<'a> Race<'a> {
    pub fn new(
        entrants: &'a [Entrant],
        mut settings: Settings,
        rounds: u32,
        dir: &Path,
        cancel: &'a Cancel,
    ) -> Self {
        settings.limits = LIMITS;
        Self {
            entrants,
            settings,
            rounds,
            answer: dir.join("answer"),
            cancel,
        }
    }

    /// A score for each entrant. Taking turns spreads the machine's noise over all of them.
    pub fn run(&self, case: &Case) -> Result<Vec<Score>> {
        let case = self.answered(case)?;
        let mut costs = vec![Vec::new(); self.entrants.len()];
        for _ in 0..self.rounds {
            for (entrant, costs) in self.entrants.iter().zip(&mut costs) {
                let run = self.turn(entrant, &case)?;
                costs.push(Cost::of(&run));
            }
        }
        let scores = costs.iter().map(|own| Score::of(own, &costs[0]));
        Ok(scores.collect())
    }

    /// `case` with the first entrant's answer. This untimed run also brings it into the cache.
    fn answered(&self, case: &Case) -> Result<Case> {
        let Entrant { name, program, .. } = &self.entrants[0];
        let run = self.referee().run(program, case)?;
        ensure!(
            run.ending.is_success(),
            "{name} fails on {case}: {}",
            ending_and_stderr(&run)
        );
        fs::write(&self.answer, run.stdout)
            .with_context(|| format!("cannot write {}", self.answer.display()))?;
        Ok(Case {
            answer: Some(self.answer.clone()),
            ..case.clone()
        })
    }

    fn referee(&self) -> Referee<'_> {
        Referee {
            settings: &self.settings,
            cancel: self.cancel,
        }
    }

    fn turn(&self, entrant: &Entrant, case: &Case) -> Result<Run> {
        if !entrant.answers {
            return self.referee().run(&entrant.program, case);
        }
        let outcome = self.referee().judge(&entrant.program, case)?;
        let fault = match outcome.verdict {
            Verdict::Accepted | Verdict::Unconfirmed => return Ok(outcome.run),
            Verdict::WrongAnswer => "disagrees with the release build",
            _ => "fails",
        };
        bail!("{} {fault} on {case}: {}", entrant.name, outcome.detail)
    }
}
