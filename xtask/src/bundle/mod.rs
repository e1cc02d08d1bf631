//! `cargo xtask bundle`: one small, verified file to submit.

mod clipboard;
mod destination;
mod judges;
mod verify;

pub use self::judges::Judge;

use self::destination::Destination;
use self::judges::Rules;
use crate::style::print_note;
use crate::workspace::{Problem, Workspace, stack_flag};
use anstream::eprintln;
use anyhow::{Result, anyhow, ensure};
use bundler::{Bundle, Features, LeaveToJudge, Refusal, Request};
use cargo_metadata::Edition;
use clap::ValueEnum;
use itertools::Itertools;
use process::Cancel;
use referee::Program;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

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
    #[arg(long, value_name = "E", value_parser = parse_edition)]
    edition: Option<Edition>,
    /// The size limit [default: the judge's, or 65535]
    #[arg(long, value_name = "N")]
    max_bytes: Option<usize>,
    /// The compiler that checks the bundle [default: rustc]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// Features to turn on, as for cargo
    #[arg(short = 'F', long, value_name = "LIST")]
    features: Vec<String>,
    /// Leave the problem's default features off
    #[arg(long)]
    no_default_features: bool,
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
pub fn build(workspace: &Workspace, problem: &Problem) -> Result<Bundle> {
    bundle(&Options::default().request(workspace, problem)?)
}

fn bundle(request: &Request) -> Result<Bundle> {
    let bundle = bundler::bundle(request, &Cancel::default()).map_err(name_judges_that_help)?;
    bundle.warnings.lines().for_each(|line| eprintln!("{line}"));
    bundle.notes.iter().for_each(|note| print_note(note));
    Ok(bundle)
}

/// Adds to a refusal the judges that have the crate which is in the way.
fn name_judges_that_help(mut error: anyhow::Error) -> anyhow::Error {
    if let Some(Refusal {
        message,
        dependency: Some(name),
    }) = error.downcast_mut()
    {
        for judge in Judge::value_variants() {
            if let Some(theirs) = judge.rules().crates.get(name) {
                let version = theirs.version.to_string();
                let version = version.trim_start_matches(['=', '^']);
                *message += &format!(
                    "\nOn {judge}, use its own: `cargo add {name}@{version}`, and `--judge {judge}`."
                );
            }
        }
    }
    error
}

fn parse_edition(year: &str) -> serde_json::Result<Edition> {
    serde_json::from_value(year.into())
}

/// Removes the last bundle of `problem` from where it is written by default.
pub fn clear(workspace: &Workspace, problem: &Problem) -> Result<()> {
    Destination::cleared(None, workspace, problem).map(drop)
}

/// Replaces the last bundle of `problem` by a verified one, or by none.
pub fn write(workspace: &Workspace, problem: &Problem, options: &Options) -> Result<()> {
    let destination = Destination::cleared(options.output.as_deref(), workspace, problem)?;
    let request = options.request(workspace, problem)?;
    let built = bundle(&request)?;
    let (judge, version) = (&request.judge, &built.rustc_version);
    let mut compiler = format!("edition {}, checked with rustc {version}", judge.edition);
    if let Some(minor) = judge.rustc_minor.filter(|&it| version.minor > it) {
        compiler += &format!(", which is newer than the judge's 1.{minor}");
    }
    let cases = match options.no_test {
        true => "no cases were run (--no-test)".to_owned(),
        false => {
            verify::run_cases(&Program::new(built.executable.path()), problem).map_err(|error| {
                anyhow!(
                    "{error:#}\nIf the solution is right all the same, --no-test skips the cases."
                )
            })?
        }
    };

    let (size, limit) = (built.bytes, judge.max_bytes);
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
    fn request(&self, workspace: &Workspace, problem: &Problem) -> Result<Request> {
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
        let rules = judge.map_or_else(Rules::default, |it| it.rules().clone());
        Ok(Request {
            package: problem.package.clone(),
            binary: problem.name.clone(),
            features: Features {
                enabled: self.features.clone(),
                no_default: self.no_default_features,
            },
            judge: bundler::Judge {
                edition: self.edition.unwrap_or(rules.edition),
                max_bytes: self.max_bytes.unwrap_or(rules.max_bytes),
                target: rules.target,
                cfgs: rules.cfgs,
                rustc_minor: rules.rustc_minor,
                crates: rules.crates,
                all_crates_in_scope: judge == Some(Judge::Atcoder),
            },
            leave_to_judge: match self.judge_crates.or(settings.judge_crates.then_some(true)) {
                Some(true) => LeaveToJudge::Always,
                Some(false) => LeaveToJudge::Never,
                None => LeaveToJudge::IfNeeded,
            },
            minify: self.minify,
            rustc: self.rustc.clone(),
            build_flags: stack_flag(settings.limits.memory).into_iter().collect(),
            cache: workspace.target.join("bundler"),
        })
    }
}
