//! What a new problem starts from: the crate that `template` names, or else `xtask/templates`.

use super::draft::CRATE;
use super::manifest::{add_missing, table_at};
use super::name::with_slashes;
use crate::transaction::Transaction;
use anyhow::{Context, Result, ensure};
use problems::{MAIN_TEMPLATE, Workspace, with_named_files};
use referee::{Keys, shown};
use std::fs::{self, File};
use std::path::Path;
use toml_edit::{DocumentMut, TableLike, value};

const MANIFEST_TEMPLATE: &str = include_str!("../../templates/manifest.toml");
/// What a problem takes from the manifest of the user's template, besides its edition.
const INHERITED_TABLES: [&str; 4] = ["dependencies", "dev-dependencies", "target", "features"];

/// The template's manifest, as it suits a problem in `problem_dir`.
pub fn manifest(workspace: &Workspace, problem_dir: &Path) -> Result<DocumentMut> {
    let mut manifest: DocumentMut = MANIFEST_TEMPLATE.parse()?;
    let Some(dir) = &workspace.template else {
        return Ok(manifest);
    };
    let failure = || format!("bad Cargo.toml in the template {}", shown(dir));
    let mut own: DocumentMut = read(dir, "Cargo.toml")?.parse().with_context(failure)?;
    let edition = own.get("package").with_context(failure)?.get("edition");
    if let Some(edition) = edition.filter(|item| item.is_str()) {
        manifest["package"]["edition"] = edition.clone();
    }
    table_at(&mut manifest, &["dependencies"])?.clear();
    for key in INHERITED_TABLES {
        let table = table_at(&mut own, &[key]).with_context(failure)?;
        move_paths(table, dir, problem_dir).with_context(failure)?;
        add_missing(table_at(&mut manifest, &[key])?, table);
    }
    Ok(manifest)
}

/// Stages the template's `src` folder, for a problem with these `keys`.
pub fn stage_sources(transaction: &Transaction, keys: &Keys) -> Result<()> {
    let mut main = MAIN_TEMPLATE.to_owned();
    if let Some(dir) = &transaction.workspace.template {
        main = read(dir, "src/main.rs")?;
        for file in referee::walk(&dir.join("src")) {
            let file = file?;
            if file.is_file() && file != dir.join("src/main.rs") {
                transaction.stage(CRATE, file.strip_prefix(dir)?, File::open(&file)?)?;
            }
        }
    }
    let main = with_named_files(&main, keys);
    transaction.stage(CRATE, "src/main.rs", main.as_bytes())
}

fn read(dir: &Path, file: &str) -> Result<String> {
    let text = fs::read_to_string(dir.join(file));
    text.with_context(|| format!("cannot read {file} in the template {}", shown(dir)))
}

/// Rewrites each relative `path` below `table`, which leads from the folder `from`, to lead from `to`.
fn move_paths(table: &mut dyn TableLike, from: &Path, to: &Path) -> Result<()> {
    for (key, item) in table.iter_mut() {
        if let Some(inner) = item.as_table_like_mut() {
            move_paths(inner, from, to)?;
        } else if let Some(path) = item.as_str().filter(|_| key.get() == "path") {
            // Cargo resolves `..` without following links, so this does the same.
            let library = path_clean::clean(from.join(path));
            ensure!(library.join("Cargo.toml").exists(), "{path} is not a crate");
            if Path::new(path).is_relative() {
                let moved = pathdiff::diff_paths(&library, to).unwrap_or(library);
                *item = value(with_slashes(&moved));
            }
        }
    }
    Ok(())
}
