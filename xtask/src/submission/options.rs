//! How to bundle. A flag wins over the problem's manifest, and that over its judge's rules.

use super::toolchain;
use anyhow::{Result, bail, ensure};
use bundler::{Features, JudgeCrate, LeaveToJudge, Request};
use cargo_metadata::Edition;
use problems::{Problem, stack_flag};
use process::Cancel;
use referee::{JUDGES, Settings};
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Default, clap::Args)]
pub struct Options {
    /// Build and judge as this judge does [default: the problem's own]
    #[arg(long, ignore_case = true, value_parser = judge_names())]
    pub judge: Option<String>,
    /// Leave out the crates that the judge has [default: only if they cannot be inlined]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    pub judge_crates: Option<bool>,
    /// Run no case, for a problem with several right answers and no checker
    #[arg(long)]
    pub no_test: bool,
    /// Shrink the libraries even if the bundle fits
    #[arg(long)]
    pub minify: bool,
    /// The bundle's edition [default: the judge's, or 2021]
    #[arg(long, value_name = "E", value_parser = parse_edition)]
    pub edition: Option<Edition>,
    /// The size limit [default: the judge's, or 65535]
    #[arg(long, value_name = "N")]
    pub max_bytes: Option<usize>,
    /// The compiler to prune and build with [default: the judge's if rustup has it, or else cargo's]
    #[arg(long, value_name = "PATH")]
    pub rustc: Option<PathBuf>,
    /// Features to turn on, as for cargo
    #[arg(short = 'F', long, value_name = "LIST")]
    pub features: Vec<String>,
    /// Leave the problem's default features off
    #[arg(long)]
    pub no_default_features: bool,
}

impl Options {
    pub fn settings(&self, problem: &Problem) -> Result<Settings> {
        let mut keys = problem.keys()?;
        if let Some(judge) = &self.judge {
            let previous = keys.judge.replace(judge.to_lowercase());
            // The problem's `rustc` is the version of its own judge.
            if previous.is_some() && previous != keys.judge {
                keys.rustc = None;
            }
        }
        if let Some(name) = keys.judge.as_ref().filter(|it| !JUDGES.contains_key(*it)) {
            let manifest = problem.manifest().display();
            let names = judge_names().join(", ");
            bail!("in {manifest}: no judge is named `{name}`; there are: {names}");
        }
        ensure!(
            keys.judge.is_some() || self.judge_crates != Some(true),
            "--judge-crates needs a judge: pass --judge"
        );
        problem.settings_from(keys)
    }

    pub(super) fn request(
        &self,
        problem: &Problem,
        settings: &Settings,
        cancel: &Cancel,
    ) -> Result<Request> {
        let (keys, judge) = (&settings.keys, settings.judge);
        let mut crates = BTreeMap::new();
        for (name, theirs) in &judge.crates {
            let (version, features) = (theirs.version.parse()?, theirs.features.clone());
            crates.insert(name.clone(), JudgeCrate { version, features });
        }
        let max_bytes = match keys.code_limit.map(|kibibytes| kibibytes as usize * 1024) {
            Some(own) if self.judge.is_some() => own.min(judge.max_bytes()),
            own => own.unwrap_or(judge.max_bytes()),
        };
        let rustc = match (&self.rustc, settings.rustc()) {
            (None, Some(version)) => toolchain::find(version, cancel)?,
            (given, _) => given.clone(),
        };
        Ok(Request {
            package: problem.package.clone(),
            binary: problem.name.clone(),
            features: Features {
                enabled: [&problem.features[..], &self.features].concat(),
                no_default: self.no_default_features,
            },
            is_interactive: settings.is_interactive(),
            judge: bundler::Judge {
                edition: self
                    .edition
                    .map_or_else(|| parse_edition(judge.edition()), Ok)?,
                max_bytes: self.max_bytes.unwrap_or(max_bytes),
                target: judge.target().to_owned(),
                cfgs: judge.cfgs.clone(),
                rustc_minor: settings.rustc().map(|it| it.minor),
                crates,
                all_crates_in_scope: judge.all_crates_in_scope,
            },
            leave_to_judge: match self.judge_crates.or(keys.judge_crates.filter(|&it| it)) {
                Some(true) => LeaveToJudge::Always,
                Some(false) => LeaveToJudge::Never,
                None => LeaveToJudge::IfNeeded,
            },
            minify: self.minify,
            rustc,
            build_flags: Vec::from_iter(stack_flag(settings.limits.stack_size())),
            cache: problem.target_dir.join("bundler"),
        })
    }
}

/// What a flag that names a judge accepts.
pub fn judge_names() -> Vec<&'static str> {
    JUDGES.keys().map(String::as_str).collect()
}

fn parse_edition(year: &str) -> serde_json::Result<Edition> {
    serde_json::from_value(year.into())
}
