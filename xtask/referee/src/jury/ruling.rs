//! Asking a jury's program for its word, by testlib's convention or by Kattis's.

use super::JuryProgram;
use crate::process::{Process, open};
use crate::text::{self, excerpt, plain_file, utf8};
use crate::{Case, CaseRules, Limits, MEGABYTE, Program, Run, ScratchDir};
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use std::path::{self, Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;
use std::{env, fs};

const MESSAGE_LINES: usize = 12;

/// How a jury's program gets its files and gives its word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Convention {
    /// `INPUT OUTPUT ANSWER`; status 0 accepts.
    Testlib,
    /// `INPUT ANSWER FEEDBACK/ FLAGS < OUTPUT`; status 42 accepts.
    Kattis,
}

/// The word on an output, with what there is to say against it.
#[derive(Debug)]
pub enum Ruling {
    Accepted,
    Partial(String),
    Rejected(String),
}

/// The files of one question to a jury's program.
pub struct Hearing<'a> {
    jury: &'a JuryProgram,
    rules: &'a CaseRules,
    input: PathBuf,
    answer: PathBuf,
    scratch: ScratchDir,
}

impl<'a> Hearing<'a> {
    pub fn new(jury: &'a JuryProgram, case: &Case, rules: &'a CaseRules) -> Result<Self> {
        let scratch = ScratchDir::new_in(&path::absolute(env::temp_dir())?)?;
        let file = |name| scratch.path().join(name);
        fs::create_dir(file("feedback"))?;
        let answer = match &case.answer {
            Some(answer) => plain_file(answer, file("answer"))?,
            None => text::write(&file("answer"), "").map(|()| file("answer"))?,
        };
        Ok(Self {
            jury,
            rules,
            input: plain_file(&case.input, file("input"))?,
            answer,
            scratch,
        })
    }

    /// Asks a checker or a validator about `output`.
    pub fn check(&self, output: &[u8]) -> Result<Ruling> {
        text::write(&self.output(), output)?;
        let run = self.run_on(&self.output())?;
        let ruling = self.ruling(&run, "checker")?;
        let (Convention::Testlib, Ruling::Rejected(reason)) = (self.jury.convention, &ruling)
        else {
            return Ok(ruling);
        };
        // A script that is broken or missing also exits with 1 or 2, and does so for the answer too.
        // But an answer file need not be a valid output, so a plain "wrong" is still believed.
        let control = self.run_on(&self.answer)?;
        if control.ending.code() == Some(0) {
            return Ok(ruling);
        }
        ensure!(
            run.ending.code() == Some(1),
            "the checker {} failed even on the answer {}: {}",
            self.jury,
            self.answer.display(),
            control.postmortem()
        );
        let doubt = "the checker rejects the answer file too";
        Ok(Ruling::Rejected(format!("{reason}\n{doubt}")))
    }

    fn run_on(&self, output: &Path) -> Result<Run> {
        let stdin = match self.jury.convention {
            Convention::Testlib => Stdio::null(),
            Convention::Kattis => open(output)?.into(),
        };
        Process::start(&self.command(output)?, stdin, None, self.limits())?.finish()
    }

    /// The file that a checker reads, and that a testlib interactor writes.
    pub fn output(&self) -> PathBuf {
        self.scratch.path().join("output")
    }

    /// The file of feedback called `name`. An empty name gives the folder with its separator.
    fn feedback(&self, name: &str) -> PathBuf {
        self.scratch.path().join("feedback").join(name)
    }

    pub fn command(&self, output: &Path) -> Result<Program> {
        let program = self.jury.program()?;
        Ok(match self.jury.convention {
            Convention::Testlib => program.with_args([&self.input, output, &self.answer]),
            Convention::Kattis => program
                .with_args([&self.input, &self.answer, &self.feedback("")])
                .with_args(self.rules.validator_flags.iter().flatten()),
        })
    }

    pub fn limits(&self) -> Limits {
        let seconds = match self.jury.convention {
            Convention::Testlib => 10,
            Convention::Kattis => 60,
        };
        Limits {
            time: Duration::from_secs(seconds),
            memory: 2048 * MEGABYTE,
        }
    }

    /// What a finished run of the program says. `role` is testlib's name for it.
    pub fn ruling(&self, run: &Run, role: &str) -> Result<Ruling> {
        match self.jury.convention {
            Convention::Testlib => self.testlib_ruling(run, role),
            Convention::Kattis => self.kattis_ruling(run),
        }
    }

    fn testlib_ruling(&self, run: &Run, role: &str) -> Result<Ruling> {
        let printed = printed(run);
        // `_pc(n)` exits with n itself, so only its message tells it from any other verdict.
        let is_partial = (printed.lines()).any(|line| line.starts_with("partially correct ("));
        let partial = || Ruling::Partial(explain("only a part of the score", &printed));
        Ok(match run.ending.code() {
            Some(7) => partial(),
            Some(_) if is_partial => partial(),
            Some(0) => Ruling::Accepted,
            // testlib's codes for a wrong or a malformed output.
            Some(1 | 2 | 4 | 8) => {
                Ruling::Rejected(explain(&format!("rejected by the {role}"), &printed))
            }
            _ => bail!("the {role} {} failed: {}", self.jury, run.postmortem()),
        })
    }

    fn kattis_ruling(&self, run: &Run) -> Result<Ruling> {
        let files = ["judgeerror.txt", "judgemessage.txt", "teammessage.txt"];
        let messages = files.iter().flat_map(|it| text::read(&self.feedback(it)));
        let mut messages = messages
            .chain([printed(run)])
            .map(|it| it.trim().to_owned());
        let message = messages.by_ref().filter(|it| !it.is_empty()).join("\n");
        match run.ending.code() {
            Some(42) => Ok(match self.shortfall()? {
                Some(score) => Ruling::Partial(explain(&score, &message)),
                None => Ruling::Accepted,
            }),
            Some(43) => Ok(Ruling::Rejected(explain(
                "rejected by the validator",
                &message,
            ))),
            _ => {
                let failure = format!("{}, where 42 accepts and 43 rejects", run.ending);
                bail!(
                    "the validator {} failed: {}",
                    self.jury,
                    explain(&failure, &message)
                )
            }
        }
    }

    /// The score that a validator gave, unless it is known to be the full one.
    fn shortfall(&self) -> Result<Option<String>> {
        /// A validator prints a score with few digits.
        const ROUNDING: f64 = 1e-5;
        let files = [
            ("score_multiplier.txt", Some(1.0)),
            ("score.txt", self.rules.full_score),
        ];
        let Some((file, full)) = files.into_iter().find(|it| self.feedback(it.0).exists()) else {
            return Ok(None);
        };
        let score: f64 = (text::read(&self.feedback(file))?.trim().parse())
            .with_context(|| format!("the validator {} wrote no number in {file}", self.jury))?;
        Ok(match full {
            Some(full) if score >= full - ROUNDING * full.abs() => None,
            Some(full) => Some(format!("a score of {score} out of {full}")),
            None => Some(format!(
                "a score of {score}, and no `full-score` says if that is all"
            )),
        })
    }
}

fn printed(run: &Run) -> String {
    format!("{}{}", utf8(&run.stdout), utf8(&run.stderr))
}

fn explain(headline: &str, message: &str) -> String {
    match message.trim() {
        "" => headline.to_owned(),
        message => format!(
            "{headline}: {}",
            excerpt(&message.replace("\r\n", "\n"), MESSAGE_LINES)
        ),
    }
}
