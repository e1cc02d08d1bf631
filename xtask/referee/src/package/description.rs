//! A package's `problem.yaml`, and the reading of its other YAML files.

use crate::{Keys, text};
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;
use yaml_rust2::{Yaml, YamlLoader};

pub struct Description {
    pub version: String,
    /// Its limits, and whether it is interactive. Most packages state no time limit.
    pub keys: Keys,
    /// Whether it asks for validators of its own.
    pub custom_validation: bool,
    /// Whether a validator's score counts, and more of it is better.
    pub maximises_score: bool,
    pub validator_flags: Vec<String>,
    /// Each `{{name}}` with what it stands for.
    constants: Vec<(String, String)>,
}

impl Description {
    pub fn read(dir: &Path) -> Result<Self> {
        let yaml = parse(&text::read(&dir.join("problem.yaml"))?).context("bad problem.yaml")?;
        let version = scalar(&yaml["problem_format_version"]).unwrap_or("legacy".to_owned());
        let is_legacy = version.starts_with("legacy");
        ensure!(
            is_legacy || version.starts_with("2023-07") || version.starts_with("2025-09"),
            "its format is {version}, and only legacy and 2025-09 are known"
        );
        let kinds = [words(&yaml["type"])?, words(&yaml["validation"])?].concat();
        for kind in &kinds {
            match kind.as_str() {
                "pass-fail" | "scoring" | "interactive" | "default" | "custom" | "score" => {}
                _ => bail!("{kind} problems are not supported"),
            }
        }
        let is = |kind: &str| kinds.contains(&kind.to_owned());
        let limit =
            |key: &str| number(&yaml["limits"][key]).with_context(|| format!("bad limits.{key}"));
        let objective = ["grading", "scoring"].map(|table| yaml[table]["objective"].as_str());
        // These are the defaults of problemtools and of the newer format.
        let usual_memory = if is_legacy { 1024.0 } else { 2048.0 };
        Ok(Self {
            keys: Keys {
                interactive: is("interactive").then_some(true),
                time_limit: limit("time_limit")?.or(domjudge_time_limit(dir)?),
                memory_limit: limit("memory")?.or(Some(usual_memory)),
                output_limit: Some(limit("output")?.map_or(8, |limit| limit.ceil() as u32)),
                output_counts_stderr: (!is_legacy).then_some(true),
                code_limit: Some(limit("code")?.map_or(128, |limit| limit as u32)),
                ..Keys::default()
            },
            custom_validation: is("custom") || is("interactive"),
            maximises_score: is(if is_legacy { "score" } else { "scoring" })
                && !objective.contains(&Some("min")),
            validator_flags: words(&yaml["validator_flags"]).context("bad validator_flags")?,
            constants: constants(&yaml["constants"]),
            version,
        })
    }

    pub fn is_legacy(&self) -> bool {
        self.version.starts_with("legacy")
    }

    pub fn fill_in_constants(&self, text: String) -> String {
        let constants = self.constants.iter();
        constants.fold(text, |text, (name, value)| text.replace(name, value))
    }
}

fn domjudge_time_limit(dir: &Path) -> Result<Option<f64>> {
    let ini = text::read(&dir.join("domjudge-problem.ini")).unwrap_or_default();
    let mut entries = ini.lines().filter_map(|line| line.split_once('='));
    let in_ini = entries.find(|(key, _)| key.trim() == "timelimit");
    let own_file = text::read(&dir.join(".timelimit")).ok();
    let Some(seconds) = own_file.as_deref().or(in_ini.map(|(_, value)| value)) else {
        return Ok(None);
    };
    let seconds = seconds.trim().trim_matches(['\'', '"']);
    let complaint = || format!("`{seconds}` is not a time limit");
    seconds.parse().map(Some).with_context(complaint)
}

/// A constant is one value, or a table of a `value` and its other spellings.
fn constants(yaml: &Yaml) -> Vec<(String, String)> {
    let mut spellings = Vec::new();
    for (name, constant) in yaml.as_hash().into_iter().flatten() {
        let name = scalar(name).unwrap_or_default();
        let mut add = |suffix: &str, value: Option<String>| {
            spellings.extend(value.map(|value| (["{{", &name, suffix, "}}"].concat(), value)));
        };
        add("", scalar(constant).or(scalar(&constant["value"])));
        add(".value", scalar(constant));
        for (variant, value) in constant.as_hash().into_iter().flatten() {
            add(
                &format!(".{}", scalar(variant).unwrap_or_default()),
                scalar(value),
            );
        }
    }
    spellings
}

/// A file that holds only comments is an empty table.
pub fn parse(text: &str) -> Result<Yaml> {
    let yaml = YamlLoader::load_from_str(text)?.into_iter().next();
    let yaml = yaml.unwrap_or(Yaml::Null);
    if !yaml.is_hash() && !is_absent(&yaml) {
        bail!("expected keys with values");
    }
    Ok(yaml)
}

pub fn is_absent(yaml: &Yaml) -> bool {
    yaml.is_badvalue() || yaml.is_null()
}

pub fn scalar(yaml: &Yaml) -> Option<String> {
    match yaml {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}

/// The items of a list, or the words of a string.
pub fn words(yaml: &Yaml) -> Result<Vec<String>> {
    let words = match yaml {
        _ if is_absent(yaml) => Some(Vec::new()),
        Yaml::Array(items) => items.iter().map(scalar).collect(),
        _ => scalar(yaml).map(|text| text.split_whitespace().map(String::from).collect()),
    };
    words.context("expected a string, or a list of them")
}

fn number(yaml: &Yaml) -> Result<Option<f64>> {
    let number = scalar(yaml).and_then(|text| text.parse().ok());
    ensure!(number.is_some() || is_absent(yaml), "expected a number");
    Ok(number)
}
