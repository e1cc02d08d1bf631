//! A package's cases, each with the flags and the score that its groups give it.

use super::description::{Description, is_absent, parse, scalar, words};
use crate::cases::has_extension;
use crate::{Case, CaseRules, TestData, text};
use anyhow::{Context, Result, bail};
use comparison::Comparison;
use itertools::Itertools;
use std::collections::HashMap;
use std::path::{self, Path, PathBuf};
use yaml_rust2::Yaml;

/// How many cases are below each folder.
type CaseCounts = HashMap<PathBuf, usize>;

/// `dir` is the package's `data` folder.
pub fn read(dir: &Path, description: &Description, has_validator: bool) -> Result<TestData> {
    let dir = path::absolute(dir)?;
    let mut data = TestData::find(&dir)?;
    let is_run = |case: &Case| case.name.starts_with("sample/") || case.name.starts_with("secret/");
    data.cases.retain(is_run);
    if data.cases.is_empty() {
        bail!("it has no cases in data/sample or data/secret");
    }
    // The format gives a meaning to most other files, so only an answer is missed.
    data.other_files.retain(|path| has_extension(path, "ans"));

    let folders = data.cases.iter().flat_map(|case| case.input.ancestors());
    let counts = folders.map(Path::to_owned).counts();
    for case in &mut data.cases {
        case.error = None;
        // In the newer format an `.out` is only an example to show.
        let is_example =
            |path: &mut PathBuf| !description.is_legacy() && has_extension(path, "out");
        case.answer.take_if(is_example);
        let rules = || {
            let layers = Layers::read(case, &dir, description)?;
            if !layers.words(&["args"])?.is_empty() || case.input.with_extension("files").exists() {
                bail!("a solution that gets arguments or files is not supported");
            }
            let mut flags = description.validator_flags.clone();
            flags.extend(layers.words(&["output_validator_args", "output_validator_flags"])?);
            if !has_validator {
                Comparison::of_kattis(&flags)?;
            }
            let is_scored = has_validator && description.maximises_score;
            let full_score = layers.full_score(case, &counts, description.is_legacy());
            Ok(CaseRules {
                validator_flags: Some(flags),
                full_score: full_score.filter(|_| is_scored),
            })
        };
        case.rules = rules().with_context(|| format!("in the case {case}"))?;
    }
    Ok(data)
}

/// The YAML files that bear on a case, from the nearest, each with its folder.
struct Layers(Vec<(PathBuf, Yaml)>);

impl Layers {
    fn read(case: &Case, data: &Path, description: &Description) -> Result<Self> {
        let mut paths = vec![case.input.with_extension("yaml")];
        let folders = case.input.ancestors().skip(1);
        for folder in folders.take_while(|folder| folder.starts_with(data)) {
            paths.extend(["test_group.yaml", "testdata.yaml"].map(|name| folder.join(name)));
        }
        let mut layers = Vec::new();
        for path in paths.iter().filter(|path| path.is_file()) {
            let yaml = parse(&description.fill_in_constants(text::read(path)?));
            let yaml = yaml.with_context(|| format!("bad {}", path.display()))?;
            layers.push((path.with_file_name(""), yaml));
        }
        Ok(Self(layers))
    }

    /// The case's share of the most that its group can score, if the group states that.
    fn full_score(&self, case: &Case, counts: &CaseCounts, is_legacy: bool) -> Option<f64> {
        let depth = case.name.matches('/').count();
        let (group, most) = match self.nearest(&["max_score", "range"]) {
            _ if case.name.starts_with("sample/") => return Some(0.0),
            Some((group, most)) => (group, words(most).ok()?.last()?.parse().ok()?),
            None if is_legacy => return None,
            None => (case.input.ancestors().nth(depth)?, 100.0),
        };
        let mode = self.nearest(&["score_aggregation", "grader_flags"]);
        let mode = mode.and_then(|(_, mode)| scalar(mode)).unwrap_or_default();
        let is_summed = !(mode.split(' ')).any(|word| ["min", "max", "avg"].contains(&word));
        let shares = if is_summed { *counts.get(group)? } else { 1 };
        Some(most / shares as f64).filter(|score| score.is_finite())
    }

    /// `keys` are the names that the formats have for one setting.
    fn nearest(&self, keys: &[&str]) -> Option<(&Path, &Yaml)> {
        self.0.iter().find_map(|(folder, yaml)| {
            let mut values = keys.iter().map(|&key| &yaml[key]);
            Some((folder.as_path(), values.find(|value| !is_absent(value))?))
        })
    }

    fn words(&self, keys: &[&str]) -> Result<Vec<String>> {
        let value = self.nearest(keys).map_or(&Yaml::Null, |(_, value)| value);
        words(value).with_context(|| format!("bad {}", keys.join(" or ")))
    }
}
