//! The judge's own compiler, from rustup.

use anyhow::Result;
use cargo_metadata::semver::Version;
use process::Cancel;
use referee::{RustcVersion, Settings};
use std::path::PathBuf;
use std::process::Command;

/// The rustc of an installed toolchain that is named after `version`. Nothing is downloaded.
pub fn find(version: RustcVersion, cancel: &Cancel) -> Result<Option<PathBuf>> {
    let rustup = |args: &[&str]| process::stdout_of(Command::new("rustup").args(args), cancel).ok();
    let installed = rustup(&["toolchain", "list"]).unwrap_or_default();
    let mut names = installed.lines().filter_map(|line| line.split(' ').next());
    let is_it = |name: &&str| {
        name.split(['.', '-'])
            .take(2)
            .eq(version.to_string().split('.'))
    };
    let path = names
        .rfind(is_it)
        .and_then(|name| rustup(&["which", "--toolchain", name, "rustc"]));
    cancel.check()?;
    Ok(path.map(|it| it.trim_end().into()))
}

pub fn install_command(version: RustcVersion) -> String {
    format!("rustup toolchain install {version} --profile minimal --no-self-update")
}

/// Says which compiler built a bundle, and how to get the judge's if that was another.
pub fn describe(used: &Version, settings: &Settings) -> String {
    let Some(judges) = settings.rustc() else {
        return format!("built with rustc {used}");
    };
    if judges.minor == used.minor {
        return format!("built with rustc {used}, as on the judge");
    }
    let command = match (&settings.keys.judge, settings.keys.rustc) {
        (Some(judge), None) => format!("cargo xtask setup {judge}"),
        _ => install_command(judges),
    };
    format!("the judge's rustc {judges} was not used, but {used}: `{command}` gets it")
}
