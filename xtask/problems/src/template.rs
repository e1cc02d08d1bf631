//! The source that a new problem starts with.

use crate::Problem;
use referee::Keys;
use std::fs;
use std::path::Path;

/// A new problem's `main.rs`, unless the workspace has a template of its own.
pub const MAIN_TEMPLATE: &str = include_str!("../../templates/main.rs");

/// A template's `source`, as a problem with these `keys` starts with it.
pub fn with_named_files(source: &str, keys: &Keys) -> String {
    let (Some(input), Some(output)) = (&keys.input_file, &keys.output_file) else {
        return source.to_owned();
    };
    let names = format!("{:?}, {:?}", input.as_str(), output.as_str());
    source.replace("run(solve)", &format!("run_on_files({names}, solve)"))
}

impl Problem {
    /// Whether its code is still as `new` made it, whatever its comments, imports and formatting.
    pub fn is_template(&self) -> bool {
        let keys = self.keys().unwrap_or_default();
        let is_made_from = |file: &Path, template: &str| {
            let start = code(&with_named_files(template, &keys));
            fs::read_to_string(file).is_ok_and(|text| code(&text) == start)
        };
        if is_made_from(self.source(), MAIN_TEMPLATE) {
            return true;
        }
        let Some(template_dir) = &self.template else {
            return false;
        };
        self.module_files().iter().all(|file| {
            let original = template_dir.join(file.strip_prefix(&self.dir).unwrap_or(file));
            fs::read_to_string(original).is_ok_and(|template| is_made_from(file, &template))
        })
    }
}

/// The text without lines of comment, imports, and what rustfmt adds or takes away.
fn code(text: &str) -> String {
    let is_import = |line: &str| line.starts_with("use ") && line.find(';') == Some(line.len() - 1);
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    let code = String::from_iter(lines.filter(|line| !line.starts_with("//") && !is_import(line)));
    code.replace([' ', '\t', ','], "")
}
