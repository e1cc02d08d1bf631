//! Finding a package's own output validators.

use super::description::Description;
use crate::has_extension;
use crate::jury::{Language, Sources};
use anyhow::{Result, bail};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Each validator, by the folder that it is imported into. None means the default validator.
pub fn read(dir: &Path, description: &Description) -> Result<BTreeMap<String, Sources>> {
    if description.is_legacy() && !description.custom_validation {
        return Ok(BTreeMap::new());
    }
    let newer = dir.join("output_validator");
    let older = dir.join("output_validators");
    let mut programs = Vec::new();
    if let Some(folder) = [&newer, &older].into_iter().find(|folder| folder.is_dir()) {
        let sources = Sources::read(folder)?;
        // A draft of the newer format kept the program in a folder of its own.
        let is_one = *folder == newer && sources.0.keys().any(|path| is_loose_program(path));
        programs = if is_one {
            vec![sources]
        } else {
            split(sources)
        };
    }
    if programs.is_empty() && (description.custom_validation || newer.is_dir()) {
        bail!("it needs an output validator of its own, and has none");
    }

    let files = programs
        .iter_mut()
        .flat_map(|program| program.0.values_mut());
    for contents in files {
        if let Ok(text) = str::from_utf8(contents) {
            *contents = description.fill_in_constants(text.to_owned()).into();
        }
    }
    let folder = |index| match index {
        0 => "validator".to_owned(),
        _ => format!("validator-{}", index + 1),
    };
    Ok((0..).map(folder).zip(programs).collect())
}

/// Each folder is a program. So is each loose source file, with the loose headers.
fn split(Sources(files): Sources) -> Vec<Sources> {
    let is_header = |path: &Path| has_extension(path, "h") || has_extension(path, "hpp");
    let mut programs = BTreeMap::<PathBuf, Sources>::new();
    for (path, contents) in &files {
        let program: PathBuf = path.iter().take(1).collect();
        if !is_loose(path) {
            let Sources(own) = programs.entry(program).or_default();
            own.insert(path.iter().skip(1).collect(), contents.clone());
        } else if !is_header(path) && !is_note(path) {
            let mut own = files.clone();
            own.retain(|other, _| other == path || (is_loose(other) && is_header(other)));
            programs.insert(program, Sources(own));
        }
    }
    programs.into_values().collect()
}

fn is_loose(path: &Path) -> bool {
    path.iter().count() == 1
}

fn is_loose_program(path: &Path) -> bool {
    is_loose(path) && (Language::of(path).is_some() || path == "build" || path == "run")
}

/// Any other file is a validator, even one in an unknown language, which must not be skipped.
fn is_note(path: &Path) -> bool {
    path.extension().is_none() || has_extension(path, "md") || has_extension(path, "txt")
}
