//! The way from a verified bundle to the judge: its submit page, or a client of the user's.
//! No login is stored here.

use anyhow::{Context, Result};
use problems::Workspace;
use process::Program;
use referee::Settings;
use std::path::Path;

/// Opens the page on which the problem is submitted, and returns a line that names it.
pub fn open_page(settings: &Settings) -> Result<String> {
    let page = match url(settings) {
        Ok(url) => settings.judge.submit_page(url),
        Err(reason) => return Ok(format!("paste it on the judge yourself, as {reason}")),
    };
    let shown = comparison::visible(&page);
    open::that_detached(&page).with_context(|| format!("cannot open {shown} in a browser"))?;
    Ok(format!("paste it at {shown}"))
}

/// The `submit-with` of the problem, or else of the workspace.
pub fn configured_client(settings: &Settings, workspace: &Workspace) -> Option<String> {
    settings
        .keys
        .submit_with
        .clone()
        .or(workspace.submit_with.clone())
}

/// `command` with `{url}`, `{problem}` and `{file}` filled in. It is split into words first, so
/// that no value can become more of them.
pub fn client(command: &str, settings: &Settings, file: &Path) -> Result<Program> {
    let command = Program::parse(command)?;
    let (executable, words) = command.parts();
    let mut args = Vec::new();
    for word in words {
        let (word, mut filled) = (word.to_string_lossy(), String::new());
        for piece in word.split_inclusive('}') {
            filled += &match piece.rsplit_once('{') {
                Some((before, "url}")) => format!("{before}{}", url(settings)?),
                Some((before, "problem}")) => format!("{before}{}", problem_id(url(settings)?)?),
                Some((before, "file}")) => format!("{before}{}", file.display()),
                _ => piece.to_owned(),
            };
        }
        args.push(filled);
    }
    Ok(Program::new(executable).with_args(args))
}

/// A posted URL must not open a local file or pass for an option.
fn url(settings: &Settings) -> Result<&str> {
    let is_web = |url: &&str| url.starts_with("https://") || url.starts_with("http://");
    let url = settings.keys.url.as_deref().filter(is_web);
    url.context(
        "the problem's page is not known: its Cargo.toml has no `url` that starts with https://",
    )
}

/// The last part of the page's path.
fn problem_id(url: &str) -> Result<&str> {
    let path = url
        .split(['?', '#'])
        .next()
        .unwrap_or(url)
        .trim_end_matches('/');
    let id = path.rsplit('/').next().filter(|it| !it.starts_with('-'));
    id.context("the problem's `url` does not end in its name")
}
