//! `cargo xtask new`: adds a problem to the workspace.
//!
//! A [`Draft`] comes from the command line by way of [`import`], or from the [`browser`].

mod browser;
mod companion;
mod draft;
mod folder;
mod http;
mod import;
mod install;
mod listener;
mod members;
mod name;

use crate::limit_flags::LimitFlags;
use crate::workspace::Workspace;
use anstream::println;
use anyhow::Result;
use draft::Draft;
use name::Names;
use std::path::PathBuf;
use std::process::ExitCode;

pub use browser::add_post;
pub use companion::Post;
pub use draft::MAIN_TEMPLATE;
pub use folder::Folder;
pub use listener::Listener;

/// Add a problem: a crate to write the solution in, and a folder for its test data
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask new dungeon --samples ~/Downloads/dungeon --time-limit 2 --memory-limit 256
  cargo xtask new coast --package ~/Downloads/coast
  cargo xtask new --listen --in contests/abc400")]
#[command(mut_arg("time_limit", |it| it.help("CPU time for a case [default: 1]")))]
#[command(mut_arg("memory_limit", |it| it.help("Peak memory for a case [default: 128]")))]
pub struct Args {
    /// The crate's name: a lower-case letter, then letters, digits, - and _
    #[arg(required_unless_present_any = ["listen", "port"])]
    name: Option<String>,

    /// Import each CASE.in under DIR, with its CASE.ans (or CASE.out) and CASE.err
    #[arg(long, value_name = "DIR")]
    samples: Option<PathBuf>,

    /// Import a Kattis or ICPC package: its cases, limits, comparison and validator
    #[arg(long, value_name = "DIR", conflicts_with = "samples")]
    package: Option<PathBuf>,

    /// Put the crate in this folder of the workspace [default: its root]
    #[arg(long = "in", value_name = "DIR")]
    folder: Option<PathBuf>,

    /// Where the statement is, which also tells the judge to bundle for
    #[arg(long)]
    url: Option<String>,

    #[command(flatten)]
    limits: LimitFlags,

    /// Take a problem or a contest from the Competitive Companion browser extension
    #[arg(long, conflicts_with_all = ["name", "samples", "package", "url", "time_limit", "memory_limit"])]
    listen: bool,

    /// The port to listen on [default: the first free one that the extension posts to]
    #[arg(long, requires = "listen", conflicts_with = "name")]
    port: Option<u16>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let workspace = Workspace::load(None)?;
    let folder = Folder::of(&workspace, args.folder.as_deref())?;
    let Some(name) = args.name else {
        return browser::run(args.port, &folder);
    };
    let name = Names::of(&workspace, &folder)?.check(&name)?;
    let imported = match (&args.samples, &args.package) {
        (Some(dir), _) => import::samples(dir)?,
        (_, Some(dir)) => import::package(dir)?,
        (None, None) => Draft::default(),
    };
    let draft = Draft {
        url: args.url,
        time_limit: args.limits.time_limit,
        memory_limit: args.limits.memory_limit,
        ..imported
    };
    install::add(&workspace, &folder, &name, &draft)?;
    draft.warn(&name);
    let noun = if args.package.is_some() {
        "case"
    } else {
        "sample"
    };
    println!("Created {name} with {}. Next:", draft.count(noun));
    if draft.testdata.is_empty() {
        println!("  save the sample as testdata/{name}/sample.in, its answer as sample.ans");
    }
    print_next_steps(&name, &folder.member(&name));
    Ok(ExitCode::SUCCESS)
}

fn print_next_steps(name: &str, member: &str) {
    println!("  write the solution in {member}/src/main.rs");
    println!("  cargo xtask judge {name}");
    println!("  cargo xtask bundle {name}");
}
