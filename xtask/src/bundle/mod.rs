//! `cargo xtask bundle`: one small, verified file to submit.
//!
//! [`pipeline`] runs the stages. In the order to read them:
//! [`graph`], [`load`], [`relocate`], [`prune`], [`refuse`], [`migrate`], [`mod@print`], [`verify`].
//! They pass each other [`load::Crate`]s, whose code is the token tree of [`syntax`].

mod destination;
mod edition;
mod graph;
mod judges;
mod load;
mod migrate;
mod pipeline;
mod print;
mod prune;
mod refuse;
mod relocate;
mod rustc;
mod syntax;
mod verify;

pub use self::judges::Judge;

use self::edition::Edition;
use self::judges::Rules;
use self::pipeline::Job;
use self::rustc::Rustc;
use crate::workspace::{Problem, Workspace};
use anstream::eprintln;
use anyhow::{Result, ensure};
use itertools::Itertools;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Write a problem and the library code it uses as one verified file to submit
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask bundle NAME --judge codeforces")]
pub struct Args {
    /// The problem
    name: String,
    /// Where to write, or - for standard output [default: target/submit/NAME.rs]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Take the edition and the size limit from this judge
    #[arg(long, ignore_case = true)]
    judge: Option<Judge>,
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
    /// The Cargo.toml of another project
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (output, manifest) = (args.output.as_deref(), args.manifest_path.as_deref());
    let clear_blindly = |_: &_| destination::clear_blindly(output, manifest, &args.name);
    let workspace = Workspace::load(manifest).inspect_err(clear_blindly)?;
    let problem = workspace.problem(&args.name).inspect_err(clear_blindly)?;
    let shown_path = output.map_or_else(
        || destination::default_path(&workspace.target, &problem.name),
        Path::to_owned,
    );
    let path = match output == Some(Path::new("-")) {
        true => None,
        false => {
            ensure!(
                !is_source(&shown_path, problem),
                "{} is the problem's own source",
                shown_path.display()
            );
            Some(destination::clear(&shown_path)?)
        }
    };

    let mut rules = args
        .judge
        .map_or_else(Rules::default, |it| it.rules().clone());
    rules.edition = args.edition.unwrap_or(rules.edition);
    rules.max_bytes = args.max_bytes.unwrap_or(rules.max_bytes);
    let job = Job {
        problem,
        rules,
        minify: args.minify,
        rustc: Rustc::new(args.rustc.as_deref())?,
    };
    let compiler = job.describe_compiler()?;
    let verify::Built {
        source, program, ..
    } = job.bundle()?;
    let samples = verify::run_cases(&program, problem)?;

    let (size, limit) = (source.len(), job.rules.max_bytes);
    let report = format!("{size} of {limit} bytes, {compiler}\n{samples}");
    if let Some(path) = path {
        destination::write(&path, &source)?;
        writeln!(io::stdout(), "{}\n{report}", shown_path.display())?;
    } else {
        io::stdout().write_all(source.as_bytes())?;
        eprintln!("{report}");
    }
    Ok(ExitCode::SUCCESS)
}

fn is_source(path: &Path, problem: &Problem) -> bool {
    let mut sources = problem
        .package
        .targets
        .iter()
        .flat_map(|it| fs::canonicalize(&it.src_path));
    fs::canonicalize(path).is_ok_and(|path| sources.contains(&path))
}
