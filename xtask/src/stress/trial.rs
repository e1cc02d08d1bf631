//! Trying one input on the solution and on the program that it is compared with.

use crate::workspace::Problem;
use anyhow::{Context, Result};
use referee::{Case, Limits, MEGABYTE, Program, ScratchDir, Settings, Verdict};
use referee::{accepts, decode, excerpt};
use std::fmt::{self, Display};
use std::fs;
use std::path::Path;

/// An oracle may be slow and greedy, but not without end.
const ORACLE_TIME_FACTOR: u32 = 10;
const ORACLE_MEMORY: u64 = 2048 * MEGABYTE;

/// The program whose answers count as right.
pub enum Oracle {
    Reference(Program),
    Rival(Program),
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

pub struct Trial {
    pub oracle: Oracle,
    solution: Program,
    settings: Settings,
    scratch: ScratchDir,
}

impl Trial {
    /// Builds the solution. The inputs are written somewhere below `dir`.
    pub fn new(problem: &Problem, oracle: Oracle, dir: &Path) -> Result<Self> {
        fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))?;
        Ok(Self {
            oracle,
            settings: problem.settings()?,
            solution: Program::new(problem.build()?),
            scratch: ScratchDir::new_in(dir)?,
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
        let judgement = referee::judge(&self.solution, &case, &self.settings)?;
        if judgement.verdict == Verdict::Accepted {
            return Ok(None);
        }

        // An oracle that is wrong only now and then gives itself away when it is asked again.
        if let (Verdict::WrongAnswer | Verdict::PartiallyCorrect, Some(first)) =
            (judgement.verdict, &answer)
        {
            match self.consult(&case)? {
                Reply::Answer(second)
                    if second != *first && !accepts(&second, &case, &self.settings)? =>
                {
                    let [first, second] = [first, &second].map(|it| excerpt(&decode(it), 5));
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
            verdict: Some(judgement.verdict),
            detail: judgement.detail,
            output: judgement.run.stdout,
            answer,
        }))
    }

    fn consult(&self, case: &Case) -> Result<Reply> {
        let (Oracle::Reference(program) | Oracle::Rival(program)) = &self.oracle else {
            return Ok(Reply::Silence);
        };
        let limits = Limits {
            time: self.settings.limits.time * ORACLE_TIME_FACTOR,
            memory: self.settings.limits.memory.max(ORACLE_MEMORY),
        };
        let run = referee::run(program, &case.input, limits)?;
        if run.ending.code() != Some(0) {
            return Ok(Reply::Breakdown(run.postmortem()));
        }
        if let Oracle::Rival(_) = self.oracle {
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
            output: referee::run(&self.solution, &case.input, self.settings.limits)?.stdout,
            answer: None,
        }))
    }
}

impl Display for Oracle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Reference(_) => write!(f, "the reference"),
            Self::Rival(program) => write!(f, "`{program}`"),
            Self::Interactor => write!(f, "the interactor"),
        }
    }
}
