//! The rules that a problem is judged by: its own keys, then its online judge's, then the defaults.

use crate::jury::{Convention, JuryProgram};
use crate::{Case, CaseRules, Keys, OnlineJudge, RustcVersion, megabytes, seconds};
use anyhow::{Result, ensure};
use comparison::{Comparison, Tolerance};
use itertools::Itertools;
use process::{Limits, MEGABYTE};
use std::path::{Path, PathBuf};

/// A limit that nobody stated must not fail a right solution.
const ASSUMED_SECONDS: f64 = 5.0;
const ASSUMED_MEGABYTES: f64 = 2048.0;

#[derive(Clone, Debug)]
pub struct Settings {
    pub keys: Keys,
    /// The row that `keys` name, or else the defaults.
    pub judge: &'static OnlineJudge,
    pub limits: Limits,
    /// Whether the solution is a bundle, whose report of a broken input may be short.
    pub is_bundle: bool,
    /// All of these must accept an output. Without any, it is compared with the answer.
    pub(crate) checkers: Vec<JuryProgram>,
    pub(crate) interactor: Option<JuryProgram>,
    pub(crate) comparison: Comparison,
    /// The folder that keeps the builds of the jury's programs.
    pub(crate) jury_builds: PathBuf,
}

impl Settings {
    /// The programs that `keys` name are found from `dir`, and are built below `jury_builds`.
    pub fn new(keys: Keys, dir: &Path, jury_builds: &Path) -> Result<Self> {
        let parse = |command: &str, convention| JuryProgram::parse(command, dir, convention);
        Self::with_programs(keys, parse, jury_builds)
    }

    pub(crate) fn with_programs(
        mut keys: Keys,
        find: impl Fn(&str, Convention) -> Result<JuryProgram>,
        jury_builds: &Path,
    ) -> Result<Self> {
        let testlib = |command: &String| find(command, Convention::Testlib);
        let kattis = |command: &String| find(command, Convention::Kattis);
        let validators = keys.validators().iter().map(kattis);
        let mut checkers: Vec<_> = validators.try_collect()?;
        let mut interactor = keys.interactor.as_ref().map(testlib).transpose()?;
        if keys.interactive == Some(true) {
            interactor = interactor.or(checkers.pop());
        }
        checkers.extend(keys.checker.as_ref().map(testlib).transpose()?);

        keys.is_time_assumed |= keys.time_limit.is_none();
        keys.is_memory_assumed |= keys.memory_limit.is_none();
        let judge = OnlineJudge::of(&keys);
        Ok(Self {
            judge,
            limits: limits(&keys, judge)?,
            is_bundle: false,
            checkers,
            interactor,
            comparison: Comparison {
                spacing: keys.compare.or(judge.compare).unwrap_or_default(),
                ignore_case: keys.ignore_case.or(judge.ignore_case) == Some(true),
                tolerance: keys.float_tolerance.map(Tolerance::with_slack),
            },
            jury_builds: jury_builds.to_owned(),
            keys,
        })
    }

    /// Whether a solution talks to an interactor, which the user may not have.
    pub fn is_interactive(&self) -> bool {
        self.keys.interactive == Some(true) || self.interactor.is_some()
    }

    /// Fails if no case can be run, because nothing would reply to the solution.
    pub fn ensure_runnable(&self) -> Result<()> {
        ensure!(
            !self.is_interactive() || self.interactor.is_some(),
            "the problem is interactive, and a transcript is not a test: to run cases, name an \
             `interactor` or a `validator` in [package.metadata.judge]"
        );
        Ok(())
    }

    /// Whether there is anything to judge a run on `case` by. An interactor needs no answer.
    pub fn can_judge(&self, case: &Case) -> bool {
        case.is_answered() || self.is_interactive()
    }

    /// The version of the judge's compiler, if it is known.
    pub fn rustc(&self) -> Option<RustcVersion> {
        self.keys.rustc.or(self.judge.rustc)
    }

    /// Lifts the judge's limits on standard error, for a build that prints more than a submission.
    pub fn allow_debug_output(&mut self) {
        self.limits.stderr = Limits::new(self.limits.time, 0).stderr;
        self.limits.stdout_counts_stderr = false;
    }

    /// Such as `2 s`, or `5 s assumed`.
    pub fn describe_time_limit(&self) -> String {
        let seconds = self.limits.time.as_secs_f32();
        format!("{seconds} s{}", assumed_if(self.keys.is_time_assumed))
    }

    pub fn describe_memory_limit(&self) -> String {
        let megabytes = self.limits.memory / MEGABYTE;
        format!("{megabytes} MB{}", assumed_if(self.keys.is_memory_assumed))
    }

    pub(crate) fn rules_for(&self, case: &Case) -> CaseRules {
        let own = case.rules.clone();
        CaseRules {
            validator_flags: own.validator_flags.or(self.keys.validator_flags.clone()),
            full_score: own.full_score.or(self.keys.full_score),
        }
    }
}

fn assumed_if(is_assumed: bool) -> &'static str {
    if is_assumed { " assumed" } else { "" }
}

fn limits(keys: &Keys, judge: &OnlineJudge) -> Result<Limits> {
    let usual = Limits::new(
        seconds(keys.time_limit.unwrap_or(ASSUMED_SECONDS))?,
        megabytes(keys.memory_limit.unwrap_or(ASSUMED_MEGABYTES))?,
    );
    let bytes = |megabytes: u32| u64::from(megabytes) * MEGABYTE;
    let output_limit = keys.output_limit.or(judge.output_limit);
    Ok(Limits {
        stack: judge.stack.map(bytes),
        reservation: judge.reserved_memory,
        stdout: output_limit.map_or(usual.stdout, bytes),
        stderr: judge.stderr_limit.map_or(usual.stderr, bytes),
        stdout_counts_stderr: keys.output_counts_stderr == Some(true),
        ..usual
    })
}
