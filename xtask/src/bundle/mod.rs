//! `cargo xtask bundle`: one small, verified file to submit.
//!
//! [`pipeline`] runs the stages. In the order to read them:
//! [`packages`], [`load`], [`relocate`], [`prune`], [`refuse`], [`migrate`], [`mod@print`], [`verify`].
//! They pass each other [`load::Crate`]s, whose code is the token tree of [`syntax`].

mod apart;
mod clipboard;
mod destination;
mod edition;
mod judges;
mod load;
mod migrate;
mod packages;
mod pipeline;
mod print;
mod provided;
mod prune;
mod refuse;
mod relocate;
mod rustc;
mod syntax;
mod verify;

pub use self::judges::Judge;
pub use self::pipeline::Built;

use self::destination::Destination;
use self::edition::Edition;
use self::judges::Rules;
use self::packages::FeatureFlags;
use self::pipeline::Job;
use crate::workspace::{Problem, Workspace, stack_flag};
use anstream::eprintln;
use anyhow::{Result, anyhow, ensure};
use clap::ValueEnum;
use itertools::Itertools;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

/// These save a fifth of the build's CPU time, and change nothing that a case can see.
const QUICK_BUILD: [&str; 2] = ["-Ccodegen-units=1", "-Cstrip=debuginfo"];

/// Write a problem and the library code it uses as one verified file to submit
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask bundle NAME --judge codeforces --copy")]
pub struct Args {
    /// The problem: its name, the start of that, or its folder [default: the current folder's]
    name: Option<String>,
    #[command(flatten)]
    options: Options,
    /// The Cargo.toml of another project
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
}

#[derive(Default, clap::Args)]
pub struct Options {
    /// Where to write, or - for standard output [default: target/submit/NAME.rs]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Put the bundle on the clipboard too
    #[arg(long)]
    copy: bool,
    /// Build as this judge does [default: the problem's own]
    #[arg(long, ignore_case = true)]
    judge: Option<Judge>,
    /// Leave out the crates that the judge has [default: only if they cannot be inlined]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    judge_crates: Option<bool>,
    /// Do not run the problem's cases on the bundle
    #[arg(long)]
    no_test: bool,
    /// Shrink the libraries even if the bundle fits
    #[arg(long)]
    minify: bool,
    /// The bundle's edition [default: the judge's, or 2021]
    #[arg(long, value_name = "E")]
    edition: Option<Edition>,
    /// The size limit [default: the judge's, or 65535]
    #[arg(long, value_name = "N")]
    max_bytes: Option<usize>,
    /// The compiler that checks the bundle [default: rustc]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    #[command(flatten)]
    features: FeatureFlags,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (name, manifest) = (args.name.as_deref(), args.manifest_path.as_deref());
    let output = args.options.output.as_deref();
    let clear_blindly = |_: &_| destination::clear_blindly(output, manifest, name);
    let workspace = Workspace::load(manifest).inspect_err(clear_blindly)?;
    write(
        &workspace,
        workspace.problem_or_current(name)?,
        &args.options,
    )?;
    Ok(ExitCode::SUCCESS)
}

/// Bundles `problem` as its manifest asks, builds that with a judge's own flags, and writes nothing.
pub fn build(workspace: &Workspace, problem: &Problem) -> Result<Built> {
    Options::default().job(workspace, problem)?.bundle()
}

/// Removes the last bundle of `problem` from where it is written by default.
pub fn clear(workspace: &Workspace, problem: &Problem) -> Result<()> {
    Destination::cleared(None, workspace, problem).map(drop)
}

/// Replaces the last bundle of `problem` by a verified one, or by none.
pub fn write(workspace: &Workspace, problem: &Problem, options: &Options) -> Result<()> {
    let destination = Destination::cleared(options.output.as_deref(), workspace, problem)?;
    let mut job = options.job(workspace, problem)?;
    job.build_flags.extend(QUICK_BUILD.map(str::to_owned));
    let built = job.bundle()?;
    let compiler = job.describe_compiler(&built)?;
    let cases = match options.no_test {
        true => "no cases were run (--no-test)".to_owned(),
        false => verify::run_cases(&built.program, problem).map_err(|error| {
            anyhow!("{error:#}\nIf the solution is right all the same, --no-test skips the cases.")
        })?,
    };

    let (size, limit) = (built.source.len(), job.rules.max_bytes);
    let mut report = format!("{size} of {limit} bytes, {compiler}\n{cases}");
    destination.write(&built.source)?;
    if options.copy {
        report += &format!("\n{}", clipboard::copy(&built.source));
    }
    match destination {
        Destination::File { shown, .. } => writeln!(io::stdout(), "{}\n{report}", shown.display())?,
        Destination::Stdout => eprintln!("{report}"),
    }
    Ok(())
}

impl Options {
    /// The defaults, with or without `--copy`.
    pub fn copying(copy: bool) -> Self {
        Self {
            copy,
            ..Self::default()
        }
    }

    /// A flag wins over the problem's manifest, and that over the judge's rules.
    fn job<'a>(&'a self, workspace: &'a Workspace, problem: &'a Problem) -> Result<Job<'a>> {
        let settings = problem.settings()?;
        let own_judge = settings.judge.as_deref().map(|name| {
            Judge::from_str(name, true).map_err(|_| {
                let (manifest, all) = (&problem.package.manifest_path, Judge::value_variants());
                anyhow!(
                    "{manifest} names the judge `{name}`; there are: {}",
                    all.iter().join(", ")
                )
            })
        });
        let judge = self.judge.map(Ok).or(own_judge).transpose()?;
        ensure!(
            judge.is_some() || self.judge_crates != Some(true),
            "--judge-crates needs a judge: pass --judge"
        );
        let mut rules = judge.map_or_else(Rules::default, |it| it.rules().clone());
        rules.edition = self.edition.unwrap_or(rules.edition);
        rules.max_bytes = self.max_bytes.unwrap_or(rules.max_bytes);
        Ok(Job {
            workspace,
            problem,
            judge,
            rules,
            uses_judges_crates: self.judge_crates.or(settings.judge_crates.then_some(true)),
            features: &self.features,
            minify: self.minify,
            rustc: self.rustc.as_deref(),
            build_flags: stack_flag(settings.limits.memory).into_iter().collect(),
        })
    }
}
