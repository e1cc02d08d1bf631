//! Puts a draft into the workspace.
//!
//! Its files are written in a hidden folder, and then moved into place: the crate, the test data,
//! and last the entry in `members`. After `kill -9` between two of these steps, the next `new`
//! adopts the crate and does the rest.

use super::draft::{CRATE, Draft, TESTDATA};
use super::name::Place;
use super::{manifest, template};
use crate::members;
use crate::style::print_warning;
use crate::transaction::Transaction;
use anstream::println;
use anyhow::{Context, Result};
use referee::shown;
use std::fs;
use std::path::Path;

const SNAPSHOTS_TEMPLATE: &[u8] = include_bytes!("../../templates/snapshots.rs");

/// Makes a problem in each place, or in none, and says so. No file is overwritten but the
/// manifests, which only gain lines.
pub fn install(mut transaction: Transaction, places: &[Place], draft: &Draft) -> Result<()> {
    let root = transaction.workspace.root.clone();
    let staging = transaction.staging.clone();
    for place in places {
        let dir = root.join(&place.member);
        let template = template::manifest(&transaction.workspace, &dir)?;
        transaction.stage(CRATE, "tests/snapshots.rs", SNAPSHOTS_TEMPLATE)?;
        if place.is_adopted {
            transaction.edit_manifest(&dir, |own| manifest::complete(own, &template, draft))?;
        } else {
            let manifest = manifest::new(&place.name, &template, draft)?;
            transaction.stage(CRATE, "Cargo.toml", manifest.as_bytes())?;
            template::stage_sources(&transaction, &draft.keys)?;
        }
        let testdata = root.join("testdata").join(&place.name);
        fs::create_dir_all(staging.join(TESTDATA))?;
        move_missing(&mut transaction, &staging.join(CRATE), &dir)?;
        move_missing(&mut transaction, &staging.join(TESTDATA), &testdata)?;

        // A glob in `members` may cover the folder already.
        let members = transaction.reload()?.members;
        let own_manifest = dir.join("Cargo.toml");
        if !members.iter().any(|it| it.manifest_path == own_manifest) {
            transaction.edit_manifest(&root, |manifest| members::add(manifest, &place.member))?;
        }
    }
    transaction.commit()?;
    for place in places {
        announce(&root, place, draft);
    }
    Ok(())
}

/// Moves what `to` lacks. A whole folder arrives at once.
fn move_missing(transaction: &mut Transaction, from: &Path, to: &Path) -> Result<()> {
    if !to.exists() {
        return transaction.move_in(from, to);
    } else if to.is_dir() && from.is_dir() {
        for entry in fs::read_dir(from)? {
            let name = entry?.file_name();
            move_missing(transaction, &from.join(&name), &to.join(name))?;
        }
        return Ok(());
    } else if fs::read(from).ok() != fs::read(to).ok() {
        print_warning(&format!("kept {}, which was there already", shown(to)));
    }
    // The next problem stages its own file at this path.
    fs::remove_file(from).with_context(|| format!("{} is not a folder", shown(to)))
}

fn announce(root: &Path, place: &Place, draft: &Draft) {
    let name = &place.name;
    draft.print_warnings(name);
    let noun = if draft.is_package { "case" } else { "sample" };
    let cases = counted(draft.case_count, noun);
    let source = shown(&root.join(&place.member).join("src/main.rs"));
    match &draft.title {
        Some(title) => println!("Created {name} with {cases}, from \"{title}\": {source}"),
        None if place.is_adopted => println!("Adopted {name} with {cases}: {source}"),
        None => println!("Created {name} with {cases}: {source}"),
    }
    if draft.case_count == 0 {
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
