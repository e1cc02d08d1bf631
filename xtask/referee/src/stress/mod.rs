//! Looking for a random input that breaks a solution, and shrinking it.
//!
//! `cargo xtask stress` and a problem's `tests/stress.rs` both run a [`Stress`].

pub mod protocol;

use crate::{Case, Outcome, Referee, Verdict, decode};
use anyhow::{Context, Result};
use comparison::first_lines;
use process::{Program, hash_of};
use std::collections::HashSet;
use std::time::{Duration, Instant};

/// How long a smaller input is looked for.
pub const SHRINK_TIME: Duration = Duration::from_secs(30);

/// What a generator is asked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Request {
    /// A new random input.
    Fresh,
    /// An input that is simpler than the last, which failed.
    Simplify,
    /// Another input in place of the last, which was too simple to fail.
    Complicate,
}

/// Gives the input that is asked for, or none if there is no more to try.
pub type Generator<'a> = Box<dyn FnMut(Request) -> Result<Option<Vec<u8>>> + 'a>;

/// Gives the answer that counts as right.
pub type Oracle<'a> = Box<dyn Fn(&Case) -> Result<Reply> + 'a>;

/// An oracle's answer, or else why it cannot be trusted on this input.
pub type Reply = Result<Vec<u8>, String>;

pub struct Stress<'a> {
    pub referee: Referee<'a>,
    pub solution: &'a Program,
    pub generator: Generator<'a>,
    /// Without one, only an interactor, a crash or a limit can fail the solution.
    pub oracle: Option<Oracle<'a>>,
    /// Shows a few words in place of the last ones.
    pub show_progress: fn(&str),
}

/// What came of one input.
pub struct Attempt {
    pub input: Vec<u8>,
    pub reply: Option<Reply>,
    pub outcome: Outcome,
}

#[derive(Default)]
pub struct Findings {
    /// The first case that fails, with its number.
    pub failure: Option<(u32, Attempt)>,
    /// The hashes of the inputs.
    pub inputs: HashSet<u64>,
    /// The detail of each verdict that is unconfirmed.
    pub unconfirmed: Vec<String>,
}

impl Stress<'_> {
    /// Tries so many random inputs, unless one fails.
    pub fn search(&mut self, cases: u32) -> Result<Findings> {
        let mut findings = Findings::default();
        for number in 1..=cases {
            let input = (self.generator)(Request::Fresh)?.context("the generator made no input")?;
            findings.inputs.insert(hash_of(&input));
            let attempt = self.attempt(input, &format!("case {number} of {cases}"))?;
            if attempt.is_failure() {
                findings.failure = Some((number, attempt));
                break;
            }
            if attempt.outcome.verdict == Verdict::Unconfirmed {
                findings.unconfirmed.push(attempt.outcome.detail);
            }
        }
        Ok(findings)
    }

    /// The simplest input that the generator finds to fail in the same way, within [`SHRINK_TIME`].
    pub fn shrink(&mut self, mut simplest: Attempt) -> Result<Attempt> {
        let deadline = Instant::now() + SHRINK_TIME;
        let mut request = Request::Simplify;
        while Instant::now() < deadline
            && let Some(input) = (self.generator)(request)?
        {
            let progress = format!("down to {} bytes", simplest.input.len());
            let attempt = self.attempt(input, &progress)?;
            request = Request::Complicate;
            if attempt.is_failure() && attempt.verdict() == simplest.verdict() {
                simplest = attempt;
                request = Request::Simplify;
            }
        }
        Ok(simplest)
    }

    fn attempt(&self, input: Vec<u8>, progress: &str) -> Result<Attempt> {
        (self.show_progress)(progress);
        let scratch = tempfile::tempdir()?;
        let mut case = Case::write(scratch.path(), "case", &input)?;
        let consult = |case: &Case| self.oracle.as_ref().map(|ask| ask(case)).transpose();
        let mut reply = consult(&case)?;
        if let Some(Ok(answer)) = &reply {
            case.write_answer(answer)?;
        }
        let outcome = self.referee.judge(self.solution, &case)?;

        // An oracle that is wrong only now and then gives itself away when it is asked again.
        if let Some(Ok(first)) = &reply
            && let Verdict::WrongAnswer | Verdict::PartiallyCorrect = outcome.verdict
        {
            match consult(&case)? {
                Some(Ok(second)) if second != *first && self.rejects(&second, &case)? => {
                    let both = [first, &second].map(|answer| first_lines(&decode(answer), 5));
                    let both = both.join("\nand then:\n");
                    reply = Some(Err(format!("it answers one input in two ways:\n{both}")));
                }
                Some(Err(breakdown)) => reply = Some(Err(breakdown)),
                _ => {}
            }
        }
        (self.show_progress)("");
        Ok(Attempt {
            input,
            reply,
            outcome,
        })
    }

    fn rejects(&self, output: &[u8], case: &Case) -> Result<bool> {
        Ok(self.referee.rule_on_output(output, case)?.0.is_failure())
    }
}

impl Attempt {
    /// The verdict on the solution, or none if the oracle is at fault.
    pub fn verdict(&self) -> Option<Verdict> {
        (!matches!(self.reply, Some(Err(_)))).then_some(self.outcome.verdict)
    }

    fn is_failure(&self) -> bool {
        match self.verdict() {
            Some(Verdict::Unanswered) => !self.outcome.run.ending.is_success(),
            verdict => verdict.is_none_or(Verdict::is_failure),
        }
    }
}
