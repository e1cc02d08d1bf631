//! What a new problem starts from: the crate that `template` names, or else `xtask/templates`.

use super::draft::Contents;
use super::manifest::{add_missing, table_at};
use super::name::with_slashes;
use crate::files::shown;
use anyhow::{Context, Result, ensure};
use problems::{MAIN_TEMPLATE, Workspace, with_named_files};
use referee::Keys;
use std::fs;
use std::path::{Component, Path, PathBuf};
use toml_edit::{DocumentMut, TableLike, value};
use walkdir::WalkDir;

const MANIFEST_TEMPLATE: &str = include_str!("../../templates/manifest.toml");
/// What a problem takes from the manifest of the user's template, besides its edition.
const INHERITED_TABLES: [&str; 4] = ["dependencies", "dev-dependencies", "target", "features"];

pub struct Template {
    pub manifest: DocumentMut,
    /// By their paths from the crate's folder.
    pub sources: Vec<(PathBuf, Contents)>,
}

impl Template {
    /// The template as it suits a problem in `problem_dir` that has these `keys`.
    pub fn read(workspace: &Workspace, problem_dir: &Path, keys: &Keys) -> Result<Self> {
        let mut template = Self {
            manifest: MANIFEST_TEMPLATE.parse()?,
            sources: Vec::new(),
        };
        let main = match &workspace.template {
            None => MAIN_TEMPLATE.to_owned(),
            Some(dir) => (template.take_from(dir, problem_dir))
                .with_context(|| format!("cannot use the template {}", shown(dir)))?,
        };
        let main = with_named_files(&main, keys);
        template.sources.push(("src/main.rs".into(), main.into()));
        Ok(template)
    }

    /// Takes the manifest and the modules of the crate in `dir`, and returns its `main.rs`.
    fn take_from(&mut self, dir: &Path, problem_dir: &Path) -> Result<String> {
        let read = |path| fs::read_to_string(dir.join(path)).context(format!("cannot read {path}"));
        let main = read("src/main.rs")?;
        let mut own: DocumentMut = read("Cargo.toml")?.parse().context("bad Cargo.toml")?;
        let package = own.get("package").context("it has no [package]")?;
        if let Some(edition) = package.get("edition").filter(|item| item.is_str()) {
            self.manifest["package"]["edition"] = edition.clone();
        }
        own.retain(|key, _| INHERITED_TABLES.contains(&key));
        move_paths(own.as_table_mut(), dir, problem_dir)?;
        table_at(&mut self.manifest, &["dependencies"])?.clear();
        for key in INHERITED_TABLES {
            add_missing(
                table_at(&mut self.manifest, &[key])?,
                table_at(&mut own, &[key])?,
            );
        }

        for entry in WalkDir::new(dir.join("src")).follow_links(true) {
            let file = entry?.into_path();
            let path = file.strip_prefix(dir)?.to_owned();
            let is_hidden = file
                .file_name()
                .is_some_and(|name| name.as_encoded_bytes()[0] == b'.');
            if file.is_file() && !is_hidden && path != Path::new("src/main.rs") {
                self.sources.push((path, Contents::CopyOf(file)));
            }
        }
        Ok(main)
    }
}

/// Rewrites each relative `path` below `table`, which leads from the folder `from`, to lead from `to`.
fn move_paths(table: &mut dyn TableLike, from: &Path, to: &Path) -> Result<()> {
    for (key, item) in table.iter_mut() {
        if let Some(inner) = item.as_table_like_mut() {
            move_paths(inner, from, to)?;
        } else if let Some(path) = item.as_str().filter(|_| key.get() == "path") {
            // Cargo resolves `..` without following links, so this does the same.
            let mut library = PathBuf::new();
            for part in from.join(path).components() {
                match part {
                    Component::ParentDir => drop(library.pop()),
                    _ => library.push(part),
                }
            }
            ensure!(library.join("Cargo.toml").exists(), "{path} is not a crate");
            if Path::new(path).is_relative() {
                *item = value(with_slashes(
                    &pathdiff::diff_paths(&library, to).unwrap_or(library),
                ));
            }
        }
    }
    Ok(())
}
