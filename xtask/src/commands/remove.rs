//! `cargo xtask remove`: takes a problem or a whole round out of the workspace.

use crate::members;
use crate::submission::file;
use crate::transaction::Transaction;
use anstream::println;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use problems::{Problem, Workspace};
use process::Cancel;
use referee::shown;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

const REFUSAL: &str = "nothing was removed; commit it first, or pass --force";

/// Remove a problem or a round: its crates, test data and entries in `members`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask remove contests/abc400")]
pub struct Args {
    /// A problem's whole name, or a folder of problems, which goes with all that is in it
    #[arg(value_name = "NAME|FOLDER")]
    name: String,
    /// Remove what is not committed too
    #[arg(long, short)]
    force: bool,
}

pub fn run(args: Args, cancel: &Cancel) -> Result<ExitCode> {
    let mut transaction = Transaction::begin(&Workspace::load(None, cancel)?, cancel)?;
    let workspace = transaction.workspace.clone();
    let root = &workspace.root;
    let folder = folder_of(&args.name, &workspace)?;
    let holds = |path: &PathBuf| path.starts_with(&folder);
    ensure!(
        !holds(root) && !workspace.template.as_ref().is_some_and(holds),
        "`{}` holds the workspace or its template",
        args.name
    );
    let (removed, kept): (Vec<&Problem>, Vec<&Problem>) =
        workspace.problems.iter().partition(|it| holds(&it.dir));
    let mut paths = Vec::from_iter(removed.iter().map(|problem| problem.testdata.clone()));
    // Binaries of one name share their test data.
    paths.retain(|path| !kept.iter().any(|problem| problem.testdata == *path));
    paths.push(folder);

    let git = |args: &[&str], paths: &[PathBuf]| {
        let mut command = Command::new("git");
        command.arg("--literal-pathspecs").args(args).args(paths);
        process::stdout_of(command.current_dir(root), cancel)
    };
    let mut committed_manifest = None;
    if !args.force {
        let status = ["status", "--porcelain", "-uall", "--ignored", "--"];
        let changes = git(&status, &paths).context(REFUSAL)?;
        // A file that is deleted already, as by an earlier `remove`, has nothing to lose.
        let is_at_risk = |line: &&str| !line.starts_with(" D");
        let changes = changes.lines().filter(is_at_risk).join("\n");
        ensure!(changes.is_empty(), "{REFUSAL}:\n{changes}");
        committed_manifest = Some(git(&["show", "HEAD:./Cargo.toml"], &[]).context(REFUSAL)?);
    }
    let mut news = Vec::new();
    for path in paths.into_iter().filter(|path| path.exists()) {
        news.push(shown(&path));
        transaction.remove(path)?;
    }
    transaction.edit_manifest(root, |manifest| {
        for entry in members::remove_unmatched(manifest, root)? {
            let is_committed = committed_manifest.iter().all(|text| text.contains(&entry));
            ensure!(is_committed, "{REFUSAL}: \"{entry}\"");
            news.push(format!("\"{entry}\" from Cargo.toml"));
        }
        Ok(())
    })?;
    transaction.commit()?;
    news.iter().for_each(|what| println!("Removed {what}"));
    removed.into_iter().try_for_each(file::remove_old_bundle)?;
    Ok(ExitCode::SUCCESS)
}

/// The start of a name will not do here, as it could mean a problem that the user wants to keep.
fn folder_of(name: &str, workspace: &Workspace) -> Result<PathBuf> {
    let problems = || workspace.problems.iter();
    let given = fs::canonicalize(name).ok();
    let is_given = |dir: &&Path| given.is_some() && fs::canonicalize(dir).ok() == given;
    if let Some(folder) = problems().find_map(|problem| problem.dir.ancestors().find(is_given)) {
        return Ok(folder.to_owned());
    }
    let Problem { name: own, dir, .. } = workspace.problem(name)?;
    let sharing_count = problems().filter(|it| it.dir.starts_with(dir)).count();
    ensure!(
        own == name && sharing_count == 1,
        "this removes the whole folder of {own}, so give that folder in full: {}",
        shown(dir)
    );
    Ok(dir.clone())
}
