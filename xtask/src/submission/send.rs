//! The way from a verified bundle to the judge: its submit page, or a client of the user's.
//! No login is stored here.

use anstream::println;
use anyhow::{Context, Result};
use process::{Cancel, Program};
use referee::Settings;
use std::path::Path;
use std::process::{Command, ExitCode};

/// Opens the page on which the problem is submitted, and prints its address.
pub fn open_page(settings: &Settings) -> Result<()> {
    match url(settings) {
        Ok(url) => {
            let page = settings.judge.submit_page(url);
            let shown = comparison::visible(&page);
            open::that_detached(&page)
                .with_context(|| format!("cannot open {shown} in a browser"))?;
            println!("paste it at {shown}");
        }
        Err(reason) => println!("paste it on the judge yourself, as {reason}"),
    }
    Ok(())
}

/// `command_line` with `{url}`, `{problem}` and `{file}` filled in. It is split into words first,
/// so that no value can become more of them.
pub fn client_command(command_line: &str, settings: &Settings, file: &Path) -> Result<Command> {
    let program = Program::parse(command_line)?;
    let name = program.path();
    // On Windows a shell also finds `kattis.bat` by the name `kattis`, and `Command` does not.
    let path = which::which(name).with_context(|| format!("cannot run {}", name.display()))?;
    let mut command = Command::new(path);
    for word in program.args() {
        let mut filled = String::new();
        for piece in word.to_string_lossy().split_inclusive('}') {
            filled += &match piece.rsplit_once('{') {
                Some((before, "url}")) => format!("{before}{}", url(settings)?),
                Some((before, "problem}")) => format!("{before}{}", problem_id(url(settings)?)?),
                Some((before, "file}")) => format!("{before}{}", file.display()),
                _ => piece.to_owned(),
            };
        }
        command.arg(filled);
    }
    Ok(command)
}

/// Some clients exit with 0 when the judge refuses the file, so this never claims a success.
pub fn run_client(command: &mut Command, problem: &str, cancel: &Cancel) -> Result<ExitCode> {
    let status = process::status_of(command, cancel)?;
    println!("handed over: the client for {problem} ended with {status}; check on the judge");
    Ok(process::exit_code(status))
}

/// Only a web address will do, so that a posted one cannot open a local file or pass for an option.
fn url(settings: &Settings) -> Result<&str> {
    let is_web = |url: &&str| url.starts_with("https://") || url.starts_with("http://");
    let url = settings.keys.url.as_deref().filter(is_web);
    url.context(
        "the problem's page is not known: its Cargo.toml has no `url` that starts with https://",
    )
}

/// The last part of the page's path.
fn problem_id(url: &str) -> Result<&str> {
    let path = url.split(['?', '#']).next().unwrap_or(url);
    let id = path.trim_end_matches('/').rsplit('/').next();
    id.filter(|id| !id.starts_with('-'))
        .context("the problem's `url` does not end in its name")
}
