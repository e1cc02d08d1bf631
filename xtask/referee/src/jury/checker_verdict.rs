//! What a jury's program says, by testlib's convention or by Kattis's.

use super::{CheckerFiles, Convention};
use crate::{ending_and_stderr, text};
use anyhow::{Context, Result, bail, ensure};
use comparison::{first_lines, utf8};
use itertools::Itertools;
use process::{Cancel, Run};

const MESSAGE_LINES: usize = 12;

/// The word on an output, with what there is to say against it.
#[derive(Debug)]
pub enum Ruling {
    Accepted,
    Partial(String),
    Rejected(String),
}

impl CheckerFiles<'_> {
    /// Asks a checker or a validator about `output`.
    pub fn check(&self, output: &[u8], cancel: &Cancel) -> Result<Ruling> {
        text::write(&self.output(), output)?;
        let run = self.run_on(&self.output(), cancel)?;
        let ruling = self.ruling(&run, "checker")?;
        let (Convention::Testlib, Ruling::Rejected(reason)) = (self.jury.convention, &ruling)
        else {
            return Ok(ruling);
        };
        // A script that crashes also exits with 1 or 2, and does the same on the answer. But an
        // answer file need not be a valid output, so a checker that rejects both may be sound.
        let control = self.run_on(&self.answer(), cancel)?;
        if control.ending.is_success() {
            return Ok(ruling);
        }
        ensure!(
            run.ending.code() == Some(1) && !is_same_crash(&run, &control),
            "the checker {} failed even on the answer file: {}",
            self.jury,
            ending_and_stderr(&control)
        );
        Ok(Ruling::Rejected(format!(
            "{reason}\nthe checker rejects the answer file too"
        )))
    }

    /// Fails if an interactor that rejected without a word would do so whatever it hears.
    pub fn ensure_interactor_starts(&self, run: &Run, cancel: &Cancel) -> Result<()> {
        if self.jury.convention == Convention::Testlib {
            let control = self.run_on(&self.output(), cancel)?;
            let failure = ending_and_stderr(run);
            ensure!(
                !is_same_crash(run, &control),
                "the interactor {} failed: {failure}",
                self.jury
            );
        }
        Ok(())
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
            _ => bail!(
                "the {role} {} failed: {}",
                self.jury,
                ending_and_stderr(run)
            ),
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

/// Whether two runs on different outputs made one complaint, and not in testlib's words for a
/// rejection. The complaint is then about the program itself.
fn is_same_crash(run: &Run, control: &Run) -> bool {
    let complaint = utf8(&run.stderr).trim().to_lowercase();
    run.stderr == control.stderr && !complaint.is_empty() && !complaint.starts_with("wrong")
}

fn printed(run: &Run) -> String {
    format!("{}{}", utf8(&run.stdout), utf8(&run.stderr))
}

fn explain(headline: &str, message: &str) -> String {
    match message.trim() {
        "" => headline.to_owned(),
        message => format!(
            "{headline}: {}",
            first_lines(&message.replace("\r\n", "\n"), MESSAGE_LINES)
        ),
    }
}
