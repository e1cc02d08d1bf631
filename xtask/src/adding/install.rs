//! Puts a draft into the workspace.
//!
//! Its files are written in a hidden folder, and then moved into place: the crate, the test data,
//! and last the entry in `members`. After `kill -9` between two of these steps, the next `new`
//! adopts the crate and does the rest.

use super::draft::{Contents, Draft};
use super::manifest;
use super::name::Place;
use super::template::Template;
use crate::files::shown;
use crate::members;
use crate::style::print_warning;
use crate::transaction::Transaction;
use anstream::println;
use anyhow::{Context, Result};
use problems::Workspace;
use process::Cancel;
use referee::has_extension;
use std::fs;
use std::path::{Path, PathBuf};

const SNAPSHOTS_TEMPLATE: &str = include_str!("../../templates/snapshots.rs");

/// Makes a problem in each place, or in none, and says so. No file is overwritten but the
/// manifests, which only gain lines.
pub fn install(
    workspace: &Workspace,
    mut transaction: Transaction,
    places: &[Place],
    draft: &Draft,
    cancel: &Cancel,
) -> Result<()> {
    let root = &workspace.root;
    for place in places {
        let dir = root.join(&place.member);
        let template = Template::read(workspace, &dir, &draft.keys)?;
        let snapshots = SNAPSHOTS_TEMPLATE.to_owned();
        let mut sources = vec![("tests/snapshots.rs".into(), snapshots.into())];
        if place.is_adopted {
            transaction.edit_manifest(&dir, |own| manifest::complete(own, &template, draft))?;
        } else {
            let manifest = manifest::new(&place.name, &template, draft)?;
            sources.push(("Cargo.toml".into(), manifest.into()));
            sources.extend(template.sources);
        }
        let staged = transaction.staging.join(&place.name);
        write_all(&staged.join("crate"), &sources, cancel)?;
        write_all(&staged.join("crate"), &draft.validators, cancel)?;
        write_all(&staged.join("testdata"), &draft.testdata, cancel)?;
        move_missing(&mut transaction, staged.join("crate"), dir.clone())?;
        let testdata = root.join("testdata").join(&place.name);
        move_missing(&mut transaction, staged.join("testdata"), testdata)?;

        // A glob in `members` may cover the folder already.
        let members = transaction.reload(cancel)?.members;
        if !members
            .iter()
            .any(|it| it.manifest_path == dir.join("Cargo.toml"))
        {
            transaction.edit_manifest(root, |manifest| members::add(manifest, &place.member))?;
        }
    }
    transaction.commit(cancel)?;
    places.iter().for_each(|place| announce(root, place, draft));
    Ok(())
}

fn write_all(dir: &Path, files: &[(PathBuf, Contents)], cancel: &Cancel) -> Result<()> {
    fs::create_dir_all(dir).with_context(|| format!("cannot create {}", shown(dir)))?;
    for (path, contents) in files {
        cancel.check()?;
        let written = contents.write_to(&dir.join(path));
        written.with_context(|| format!("cannot add {}", shown(path)))?;
    }
    Ok(())
}

/// Moves what `to` lacks. A whole folder arrives at once.
fn move_missing(transaction: &mut Transaction, from: PathBuf, to: PathBuf) -> Result<()> {
    if to.is_dir() && from.is_dir() {
        for entry in fs::read_dir(&from)? {
            let name = entry?.file_name();
            move_missing(transaction, from.join(&name), to.join(name))?;
        }
    } else if !to.exists() {
        transaction.rename(from, to)?;
    } else if fs::read(from).ok() != fs::read(&to).ok() {
        print_warning(&format!("kept {}, which was there already", shown(&to)));
    }
    Ok(())
}

fn announce(root: &Path, place: &Place, draft: &Draft) {
    let name = &place.name;
    for warning in draft.warnings() {
        print_warning(&format!("{name} {warning}"));
    }
    let verb = if place.is_adopted {
        "Adopted"
    } else {
        "Created"
    };
    let noun = if draft.is_package { "case" } else { "sample" };
    let paths = draft.testdata.iter().map(|(path, _)| path);
    let cases = counted(paths.filter(|path| has_extension(path, "in")).count(), noun);
    let origin = draft
        .title
        .as_ref()
        .map(|title| format!(", from \"{title}\""));
    let source = shown(&root.join(&place.member).join("src/main.rs"));
    println!(
        "{verb} {name} with {cases}{}: {source}",
        origin.unwrap_or_default()
    );
    if draft.testdata.is_empty() {
        println!("Save the sample as testdata/{name}/sample.in, and its answer as sample.ans.");
    }
}

/// Such as `no samples`, `1 sample` or `2 samples`.
pub fn counted(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}
