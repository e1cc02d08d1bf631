//! A problem's `[package.metadata.judge]` table.

use crate::compare::{Comparison, Spacing, Tolerance};
use crate::jury::{Convention, JuryProgram};
use crate::process::OUTPUT_LIMIT;
use crate::{Case, Limits, MEGABYTE, text};
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::path::{self, Path};

/// How a problem's solutions are judged.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Where the statement is.
    pub url: Option<String>,
    /// The online judge that a bundle is made for, by name.
    pub judge: Option<String>,
    /// Whether a bundle leaves out the crates that this judge provides.
    pub judge_crates: bool,
    /// What a solution may use on one case.
    pub limits: Limits,
    /// Whether a solution talks to an interactor, which the user may not have.
    pub interactive: bool,
    /// The program that judges an output by testlib's convention, when several are right.
    pub checker: Option<JuryProgram>,
    pub(crate) validators: Vec<JuryProgram>,
    pub(crate) interactor: Option<JuryProgram>,
    pub(crate) comparison: Comparison,
    pub(crate) output_limit: u64,
    /// For the cases that have no rules of their own.
    pub(crate) case_rules: CaseRules,
}

/// The table as it is written.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Table {
    pub url: Option<String>,
    pub judge: Option<String>,
    pub judge_crates: Option<bool>,
    pub time_limit: Option<f64>,
    pub memory_limit: Option<f64>,
    pub output_limit: Option<u32>,
    pub compare: Option<Spacing>,
    pub ignore_case: Option<bool>,
    pub float_tolerance: Option<f64>,
    pub checker: Option<String>,
    pub interactor: Option<String>,
    pub validator: Option<Validators>,
    pub validator_flags: Option<Vec<String>>,
    pub full_score: Option<f64>,
    pub interactive: Option<bool>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(untagged, expecting = "expected a string, or a list of them")]
pub enum Validators {
    One(String),
    Several(Vec<String>),
}

/// The keys that a `CASE.judge.toml` may set for one case.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct CaseRules {
    /// The arguments of the problem's validator, or else of Kattis's default one.
    pub(crate) validator_flags: Option<Vec<String>>,
    /// The least that a validator's `score.txt` must say for the case to be accepted.
    pub(crate) full_score: Option<f64>,
}

impl Settings {
    /// Reads the table from a package's `Cargo.toml`. Every key is optional.
    pub fn read(manifest: &Path) -> Result<Self> {
        Self::parse(
            &text::read(manifest)?,
            &path::absolute(manifest)?.with_file_name(""),
        )
        .with_context(|| format!("bad [package.metadata.judge] in {}", manifest.display()))
    }

    fn parse(manifest: &str, dir: &Path) -> Result<Self> {
        let manifest: toml::Value = toml::from_str(manifest)?;
        let keys = ["package", "metadata", "judge"];
        let table = keys.iter().try_fold(&manifest, |table, key| table.get(key));
        let table: Table =
            table.map_or_else(|| Ok(Table::default()), |it| it.clone().try_into())?;
        Self::of(table, |command, convention| {
            JuryProgram::parse(command, dir, convention)
        })
    }

    /// `program` finds what the table names as a checker, an interactor or a validator.
    pub(crate) fn of(
        table: Table,
        program: impl Fn(&str, Convention) -> Result<JuryProgram>,
    ) -> Result<Self> {
        table.check()?;
        let testlib = |command: Option<String>| {
            let program = command.map(|command| program(&command, Convention::Testlib));
            program.transpose()
        };
        let validators = table.validator.iter().flat_map(Validators::commands);
        let validators = validators.map(|command| program(command, Convention::Kattis));
        let mut validators = validators.collect::<Result<Vec<_>>>()?;
        let mut interactor = testlib(table.interactor)?;
        if table.interactive == Some(true) && !validators.is_empty() {
            ensure!(
                validators.len() == 1,
                "an interactive problem has one validator"
            );
            interactor = validators.pop();
        }

        let Limits { time, memory } = Limits::default();
        Ok(Self {
            url: table.url,
            judge: table.judge,
            judge_crates: table.judge_crates == Some(true),
            limits: Limits {
                time: table.time_limit.map_or(Ok(time), Limits::seconds)?,
                memory: table.memory_limit.map_or(Ok(memory), Limits::megabytes)?,
            },
            interactive: table.interactive == Some(true) || interactor.is_some(),
            interactor,
            checker: testlib(table.checker)?,
            validators,
            comparison: Comparison {
                spacing: table.compare.unwrap_or_default(),
                ignore_case: table.ignore_case == Some(true),
                tolerance: table.float_tolerance.map(Tolerance::with_slack),
            },
            output_limit: (table.output_limit).map_or(OUTPUT_LIMIT, |it| u64::from(it) * MEGABYTE),
            case_rules: CaseRules {
                validator_flags: table.validator_flags,
                full_score: table.full_score,
            },
        })
    }

    /// What to tell the user if [`Settings::lacks_interactor`].
    pub const INTERACTOR_ADVICE: &str = "the problem is interactive, and a transcript is not a \
        test: to run cases, name an `interactor` or a `validator` in [package.metadata.judge]";

    /// Whether no case can be run, because nothing would reply to the solution.
    pub fn lacks_interactor(&self) -> bool {
        self.interactive && self.interactor.is_none()
    }

    /// Whether there is anything to judge a run on `case` by. An interactor needs no answer.
    pub fn can_judge(&self, case: &Case) -> bool {
        !self.lacks_interactor() && (case.is_answered() || self.interactive)
    }

    /// All of these must accept an output. Without any, it is compared with the answer.
    pub(crate) fn checkers(&self) -> impl Iterator<Item = &JuryProgram> {
        self.checker.iter().chain(&self.validators)
    }

    pub(crate) fn rules_for(&self, case: &Case) -> CaseRules {
        let (own, common) = (case.rules.clone(), &self.case_rules);
        CaseRules {
            validator_flags: own.validator_flags.or(common.validator_flags.clone()),
            full_score: own.full_score.or(common.full_score),
        }
    }
}

impl Table {
    /// Refuses a key that another one would silently overrule.
    fn check(&self) -> Result<()> {
        let first_set = |keys: &[(&'static str, bool)]| keys.iter().find(|it| it.1).map(|it| it.0);
        let comparing = first_set(&[
            ("compare", self.compare.is_some()),
            ("ignore-case", self.ignore_case.is_some()),
            ("float-tolerance", self.float_tolerance.is_some()),
        ]);
        let checker = self.checker.as_ref().map(|_| "checker");
        let interactor = self.interactor.as_ref().map(|_| "interactor");
        let kattis = first_set(&[
            ("validator", self.validator.is_some()),
            ("validator-flags", self.validator_flags.is_some()),
        ]);
        let clash = (comparing.zip(checker.or(kattis))).or(checker.or(interactor).zip(kattis));
        if let Some((one, other)) = clash {
            bail!("set either `{one}` or `{other}`, not both");
        }
        ensure!(
            self.float_tolerance
                .is_none_or(|it| (0.0..1.0).contains(&it)),
            "the float tolerance must be at least 0 and below 1"
        );
        ensure!(
            self.output_limit != Some(0),
            "the output limit must be at least 1 MB"
        );
        if let (None, Some(flags)) = (&self.validator, &self.validator_flags) {
            Comparison::of_kattis(flags)?;
        }
        Ok(())
    }
}

impl Validators {
    fn commands(&self) -> &[String] {
        match self {
            Self::One(command) => std::slice::from_ref(command),
            Self::Several(commands) => commands,
        }
    }
}

impl CaseRules {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        toml::from_str(&text::read(path)?).with_context(|| format!("bad {}", path.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(table: &str) -> Result<Settings> {
        Settings::parse(
            &format!("[package.metadata.judge]\n{table}"),
            Path::new("/"),
        )
    }

    #[test]
    fn reads_whole_and_fractional_numbers() {
        let settings =
            parse("time-limit = 2.5\nmemory-limit = 64\nfloat-tolerance = 1e-6").unwrap();
        assert_eq!(settings.limits.to_string(), "2.5 s, 64 MB");
        assert_eq!(
            settings.comparison.tolerance,
            Some(Tolerance::with_slack(1e-6))
        );
        assert_eq!(parse("").unwrap().limits.to_string(), "1 s, 128 MB");
    }

    #[test]
    fn the_online_judge_is_optional() {
        let judge = |table| parse(table).map(|it| (it.judge, it.judge_crates)).unwrap();
        assert_eq!(judge(""), (None, false));
        let named = judge("judge = 'atcoder'\njudge-crates = true");
        assert_eq!(named, (Some("atcoder".to_owned()), true));
    }

    #[test]
    fn names_what_is_wrong() {
        for (table, complaint) in [
            ("time_limit = 1", "unknown field `time_limit`"),
            ("time-limit = '1s'", "time-limit"),
            ("time-limit = nan", "time limit must be"),
            ("memory-limit = -1", "memory limit must be"),
            ("float-tolerance = inf", "tolerance must be"),
            ("checker = ''", "empty"),
            ("checker = 'a \"b'", "unclosed quote"),
            ("checker = 'a'\nfloat-tolerance = 0.1", "not both"),
            ("checker = 'a'\nvalidator = 'b'", "not both"),
            ("interactor = 'a'\nvalidator = 'b'", "not both"),
            ("compare = 'words'\nvalidator-flags = []", "not both"),
            ("compare = 'exact'", "expected `lines` or `words`"),
            ("validator-flags = ['fast']", "no flag `fast`"),
            (
                "validator = ['a', 'b']\ninteractive = true",
                "one validator",
            ),
        ] {
            let error = parse(table).unwrap_err().to_string();
            assert!(error.contains(complaint), "{error}");
        }
    }
}
