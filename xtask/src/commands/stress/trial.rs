//! Trying one input on the solution and on the program that it is compared with.

use anyhow::{Context, Result};
use comparison::first_lines;
use process::{Cancel, Limits, MEGABYTE, Program};
use referee::{Case, Settings, Verdict, accepts, decode, ending_and_stderr, run_solution};
use std::fmt::{self, Display};
use std::fs::File;
use tempfile::TempDir;

/// An oracle may be slow and greedy, but not without end.
const ORACLE_TIME_FACTOR: u32 = 10;
const ORACLE_MEMORY: u64 = 2048 * MEGABYTE;

/// The program whose answers count as right.
pub enum Oracle {
    Reference(Program),
    Rival(Program),
    /// Another binary of the problem's, with its name. It reads and writes as the solution does.
    Twin(Program, String),
    /// It judges the solution by itself, so there is no answer.
    Interactor,
}

/// An input that the two programs do not agree on.
pub struct Failure {
    pub input: Vec<u8>,
    /// The verdict on the solution, or none if it is the oracle that broke down.
    pub verdict: Option<Verdict>,
    pub detail: String,
    /// What the solution printed.
    pub output: Vec<u8>,
    /// What the oracle printed, unless it broke down.
    pub answer: Option<Vec<u8>>,
}

/// What the oracle makes of an input.
enum Reply {
    Answer(Vec<u8>),
    Silence,
    Breakdown(String),
}

pub struct Trial<'a> {
    pub oracle: Oracle,
    solution: &'a Program,
    settings: &'a Settings,
    cancel: &'a Cancel,
    scratch: TempDir,
}

impl<'a> Trial<'a> {
    pub fn new(
        solution: &'a Program,
        oracle: Oracle,
        settings: &'a Settings,
        cancel: &'a Cancel,
    ) -> Result<Self> {
        let scratch = tempfile::tempdir()?;
        Ok(Self {
            oracle,
            solution,
            settings,
            cancel,
            scratch,
        })
    }

    pub fn attempt(&self, input: Vec<u8>) -> Result<Option<Failure>> {
        let mut case = Case::write(self.scratch.path(), "case", &input)?;
        let answer = match self.consult(&case)? {
            Reply::Answer(answer) => Some(answer),
            Reply::Silence => None,
            Reply::Breakdown(detail) => return self.blame_oracle(input, &case, detail),
        };
        if let Some(answer) = &answer {
            case.write_answer(answer)?;
        }
        let outcome = referee::judge(self.solution, &case, self.settings, self.cancel)?;
        if outcome.verdict == Verdict::Accepted {
            return Ok(None);
        }

        // An oracle that is wrong only now and then gives itself away when it is asked again.
        if let (Verdict::WrongAnswer | Verdict::PartiallyCorrect, Some(first)) =
            (outcome.verdict, &answer)
        {
            match self.consult(&case)? {
                Reply::Answer(second)
                    if second != *first
                        && !accepts(&second, &case, self.settings, self.cancel)? =>
                {
                    let [first, second] = [first, &second].map(|it| first_lines(&decode(it), 5));
                    let detail =
                        format!("it answers one input in two ways:\n{first}\nand then:\n{second}");
                    return self.blame_oracle(input, &case, detail);
                }
                Reply::Breakdown(detail) => return self.blame_oracle(input, &case, detail),
                _ => {}
            }
        }
        Ok(Some(Failure {
            input,
            verdict: Some(outcome.verdict),
            detail: outcome.detail,
            output: outcome.run.stdout,
            answer,
        }))
    }

    fn consult(&self, case: &Case) -> Result<Reply> {
        let Limits { time, memory, .. } = self.settings.limits;
        let mut relaxed = self.settings.clone();
        relaxed.limits = Limits::new(time * ORACLE_TIME_FACTOR, memory.max(ORACLE_MEMORY));
        let run = match &self.oracle {
            Oracle::Interactor => return Ok(Reply::Silence),
            Oracle::Twin(program, _) => run_solution(program, case, &relaxed, self.cancel)?,
            Oracle::Reference(program) | Oracle::Rival(program) => process::run(
                program,
                File::open(&case.input)?,
                relaxed.limits,
                self.cancel,
            )?,
        };
        if !run.ending.is_success() {
            return Ok(Reply::Breakdown(ending_and_stderr(&run)));
        }
        if !matches!(self.oracle, Oracle::Reference(_)) {
            return Ok(Reply::Answer(run.stdout));
        }
        let answer = referee::stress::receive(run.stdout.as_slice())
            .context("the reference exited without an answer")?
            .context("there is no reference: give `stress_test!` one, or use --vs COMMAND")?;
        Ok(Reply::Answer(
            format!("{}\n", answer.trim_end_matches('\n')).into(),
        ))
    }

    fn blame_oracle(&self, input: Vec<u8>, case: &Case, detail: String) -> Result<Option<Failure>> {
        Ok(Some(Failure {
            input,
            verdict: None,
            detail,
            output: run_solution(self.solution, case, self.settings, self.cancel)?.stdout,
            answer: None,
        }))
    }
}

impl Display for Oracle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Reference(_) => write!(f, "the reference"),
            Self::Rival(program) => write!(f, "`{program}`"),
            Self::Twin(_, name) => write!(f, "`{name}`"),
            Self::Interactor => write!(f, "the interactor"),
        }
    }
}
