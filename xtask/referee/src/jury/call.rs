//! Asking a jury's program about one case, by testlib's convention or by Kattis's.

use super::{Convention, JuryProgram};
use crate::Verdict::{PartiallyCorrect, WrongAnswer};
use crate::verdict::{ACCEPTED, Ruling};
use crate::{Case, CaseRules, Referee, ending_and_stderr, text};
use anyhow::{Result, bail};
use comparison::{first_lines, utf8};
use itertools::Itertools;
use process::{Cancel, Limits, MEGABYTE, Program, Run};
use std::fs::{self, File};
use std::path::{self, PathBuf};
use std::process::Stdio;
use std::time::Duration;
use tempfile::TempDir;

const MESSAGE_LINES: usize = 12;

pub struct JuryCall<'a> {
    pub case: &'a Case,
    jury: &'a JuryProgram,
    rules: CaseRules,
    program: Program,
    /// Holds the files `input`, `answer` and `output`, and the folder `feedback`.
    folder: TempDir,
    cancel: &'a Cancel,
}

impl<'a> JuryCall<'a> {
    /// Builds the program if need be, and gives it clean copies of the case's files.
    pub fn new(jury: &'a JuryProgram, case: &'a Case, referee: Referee<'a>) -> Result<Self> {
        let call = Self {
            case,
            jury,
            rules: referee.settings.rules_for(case),
            program: jury.program(referee)?,
            folder: tempfile::tempdir_in(path::absolute(std::env::temp_dir())?)?,
            cancel: referee.cancel,
        };
        fs::create_dir(call.path("feedback"))?;
        let input = text::read_bytes(&case.input)?;
        text::write_file(&call.path("input"), text::clean(&input))?;
        let answer = case.answer.as_deref().map(text::read_bytes).transpose()?;
        let answer = answer.unwrap_or_default();
        text::write_file(&call.path("answer"), text::clean(&answer))?;
        Ok(call)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The file of feedback called `name`. An empty name gives the folder with its separator.
    fn feedback(&self, name: &str) -> PathBuf {
        self.path("feedback").join(name)
    }

    /// `output` names the file that a testlib checker reads, or that its interactor writes.
    pub fn command(&self, output: &str) -> Program {
        let program = self.program.clone().with_args([self.path("input")]);
        match self.jury.convention {
            Convention::Testlib => program.with_args([self.path(output), self.path("answer")]),
            Convention::Kattis => program
                .with_args([self.path("answer"), self.feedback("")])
                .with_args(self.rules.validator_flags.iter().flatten()),
        }
    }

    pub fn limits(&self) -> Limits {
        let seconds = match self.jury.convention {
            Convention::Testlib => 10,
            Convention::Kattis => 60,
        };
        Limits::new(Duration::from_secs(seconds), 2048 * MEGABYTE)
    }

    fn run_on(&self, output: &str) -> Result<Run> {
        let stdin = match self.jury.convention {
            Convention::Testlib => Stdio::null(),
            Convention::Kattis => File::open(self.path(output))?.into(),
        };
        process::run(&self.command(output), stdin, self.limits(), self.cancel)
    }

    /// Asks a checker or a validator about `output`.
    pub fn check(&self, output: &[u8]) -> Result<Ruling> {
        text::write_file(&self.path("output"), output)?;
        let run = self.run_on("output")?;
        let jury = self.jury;
        let (verdict, mut detail) = self.ruling(&run, "checker")?;
        // A script that crashes also exits with 1 or 2, and does the same on the answer. But an
        // answer file need not be a valid output, so a checker that rejects both may be sound.
        if jury.convention == Convention::Testlib
            && verdict == WrongAnswer
            && let control = self.run_on("answer")?
            && !control.ending.is_success()
        {
            if run.ending.code() != Some(1) || is_same_crash(&run, &control) {
                let failure = ending_and_stderr(&control);
                bail!("the checker {jury} failed even on the answer file: {failure}");
            }
            detail += "\nthe checker rejects the answer file too";
        }
        Ok((verdict, detail))
    }

    /// Fails if an interactor that rejected without a word would do so whatever it hears.
    pub fn ensure_interactor_starts(&self, run: &Run) -> Result<()> {
        let jury = self.jury;
        if jury.convention == Convention::Testlib && is_same_crash(run, &self.run_on("output")?) {
            bail!("the interactor {jury} failed: {}", ending_and_stderr(run));
        }
        Ok(())
    }

    /// What a finished run of the program says. `role` is testlib's name for it.
    pub fn ruling(&self, run: &Run, role: &str) -> Result<Ruling> {
        let jury = self.jury;
        let printed = format!("{}{}", utf8(&run.stdout), utf8(&run.stderr));
        if jury.convention == Convention::Kattis {
            return self.kattis_ruling(run, printed);
        }
        // `_pc(n)` exits with n itself, so only its message tells it from any other verdict.
        let mut lines = printed.lines();
        let is_partial = lines.any(|line| line.starts_with("partially correct ("));
        let ruling = |verdict, headline: &str| Ok((verdict, explain(headline, &printed)));
        match run.ending.code() {
            Some(code) if code == 7 || is_partial => {
                ruling(PartiallyCorrect, "only a part of the score")
            }
            Some(0) => Ok(ACCEPTED),
            // These are testlib's codes for a wrong or a malformed output.
            Some(1 | 2 | 4 | 8) => ruling(WrongAnswer, &format!("rejected by the {role}")),
            _ => bail!("the {role} {jury} failed: {}", ending_and_stderr(run)),
        }
    }

    fn kattis_ruling(&self, run: &Run, printed: String) -> Result<Ruling> {
        let files = ["judgeerror.txt", "judgemessage.txt", "teammessage.txt"];
        let texts = files.map(|name| text::read(&self.feedback(name)).unwrap_or_default());
        let texts = texts.iter().chain([&printed]).map(|text| text.trim());
        let message = texts.filter(|text| !text.is_empty()).join("\n");
        match run.ending.code() {
            Some(42) => Ok(match self.partial_score()? {
                Some(score) => (PartiallyCorrect, explain(&score, &message)),
                None => ACCEPTED,
            }),
            Some(43) => Ok((WrongAnswer, explain("rejected by the validator", &message))),
            _ => {
                let failure = format!("{}, where 42 accepts and 43 rejects", run.ending);
                let failure = explain(&failure, &message);
                bail!("the validator {} failed: {failure}", self.jury)
            }
        }
    }

    /// The score that a validator gave, in words, unless it is known to be the full one.
    fn partial_score(&self) -> Result<Option<String>> {
        /// A validator prints a score with few digits.
        const ROUNDING: f64 = 1e-5;
        let (file, full) = if self.feedback("score_multiplier.txt").exists() {
            ("score_multiplier.txt", Some(1.0))
        } else if self.feedback("score.txt").exists() {
            ("score.txt", self.rules.full_score)
        } else {
            return Ok(None);
        };
        let Ok(score) = text::read(&self.feedback(file))?.trim().parse::<f64>() else {
            bail!("the validator {} wrote no number in {file}", self.jury);
        };
        Ok(Some(match full {
            Some(full) if score >= full - ROUNDING * full.abs() => return Ok(None),
            Some(full) => format!("a score of {score} out of {full}"),
            None => format!("a score of {score}, and no `full-score` says if that is all"),
        }))
    }
}

/// Whether two runs on different outputs made one complaint, and not in testlib's words for a
/// rejection. The complaint is then about the program itself.
fn is_same_crash(run: &Run, control: &Run) -> bool {
    let complaint = utf8(&run.stderr).trim().to_lowercase();
    run.stderr == control.stderr && !complaint.is_empty() && !complaint.starts_with("wrong")
}

fn explain(headline: &str, message: &str) -> String {
    match first_lines(&message.trim().replace("\r\n", "\n"), MESSAGE_LINES).as_str() {
        "" => headline.to_owned(),
        message => format!("{headline}: {message}"),
    }
}
