//! Looking for a random input that breaks a solution, and shrinking it.
//!
//! `cargo xtask stress` and a problem's `tests/stress.rs` both run a [`Stress`].

pub mod protocol;

use crate::{Case, Outcome, Referee, Verdict, decode};
use anyhow::{Context, Result};
use comparison::first_lines;
use process::{Program, hash_of};
use std::collections::HashSet;
use std::path::Path;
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

pub enum Reply {
    Answer(Vec<u8>),
    /// How the oracle crashed, or which limit it broke.
    Breakdown(String),
}

pub struct Stress<'a> {
    pub referee: Referee<'a>,
    pub solution: &'a Program,
    pub generator: Generator<'a>,
    /// Without one, only an interactor, a crash or a limit can fail the solution.
    pub oracle: Option<Oracle<'a>>,
    /// A folder for the case that is being tried.
    pub scratch: &'a Path,
    /// Shows a few words in place of the last ones.
    pub show_progress: fn(&str),
}

/// What came of one input.
pub struct Attempt {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
    pub outcome: Outcome,
    /// Why the oracle cannot be trusted here. The solution's verdict then says nothing.
    pub oracle_fault: Option<String>,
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
            if attempt.fault().is_some() {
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
            let attempt =
                self.attempt(input, &format!("down to {} bytes", simplest.input.len()))?;
            request = Request::Complicate;
            if attempt.fault() == simplest.fault() {
                simplest = attempt;
                request = Request::Simplify;
            }
        }
        Ok(simplest)
    }

    fn attempt(&self, input: Vec<u8>, progress: &str) -> Result<Attempt> {
        (self.show_progress)(progress);
        let mut case = Case::write(self.scratch, "case", &input)?;
        let reply = self.oracle.as_ref().map(|oracle| oracle(&case));
        let (mut answer, mut oracle_fault) = match reply.transpose()? {
            Some(Reply::Answer(answer)) => (Some(answer), None),
            Some(Reply::Breakdown(detail)) => (None, Some(detail)),
            None => (None, None),
        };
        if let Some(answer) = &answer {
            case.write_answer(answer)?;
        }
        let outcome = self.referee.judge(self.solution, &case)?;
        if let Some((oracle, first)) = self.oracle.as_ref().zip(answer.as_ref())
            && matches!(
                outcome.verdict,
                Verdict::WrongAnswer | Verdict::PartiallyCorrect
            )
        {
            oracle_fault = self.contradiction(first, oracle(&case)?, &case)?;
            answer.take_if(|_| oracle_fault.is_some());
        }
        (self.show_progress)("");
        Ok(Attempt {
            input,
            answer,
            outcome,
            oracle_fault,
        })
    }

    /// An oracle that is wrong only now and then gives itself away when it is asked again.
    fn contradiction(&self, first: &[u8], second: Reply, case: &Case) -> Result<Option<String>> {
        let second = match second {
            Reply::Answer(second) => second,
            Reply::Breakdown(detail) => return Ok(Some(detail)),
        };
        if second == first || !self.referee.rule_on_output(&second, case)?.0.is_failure() {
            return Ok(None);
        }
        let [first, second] = [first, &second].map(|answer| first_lines(&decode(answer), 5));
        let detail = format!("it answers one input in two ways:\n{first}\nand then:\n{second}");
        Ok(Some(detail))
    }
}

/// What is wrong on an input.
#[derive(PartialEq)]
pub enum Fault {
    Solution(Verdict),
    Oracle,
}

impl Attempt {
    pub fn fault(&self) -> Option<Fault> {
        let Outcome { verdict, run, .. } = &self.outcome;
        match verdict {
            _ if self.oracle_fault.is_some() => Some(Fault::Oracle),
            Verdict::Accepted | Verdict::Unconfirmed => None,
            Verdict::Unanswered if run.ending.is_success() => None,
            _ => Some(Fault::Solution(*verdict)),
        }
    }
}
