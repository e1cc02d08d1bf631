//! A package's cases, each with the flags and the score that its groups give it.

use super::description::{Description, is_absent, parse, scalar, words};
use crate::cases::has_extension;
use crate::{Case, CaseRules, TestData, text};
use anyhow::{Context, Result, ensure};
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
    data.cases
        .retain(|case| case.name.starts_with("sample/") || case.name.starts_with("secret/"));
    // The format gives a meaning to most other files, so only an answer is missed.
    data.other_files.retain(|path| has_extension(path, "ans"));
    ensure!(
        !data.cases.is_empty(),
        "it has no cases in data/sample or data/secret"
    );

    let counts = data
        .cases
        .iter()
        .flat_map(|case| case.input.ancestors())
        .map(Path::to_owned)
        .counts();
    for case in &mut data.cases {
        case.error = None;
        // In the newer format an `.out` is only an example to show.
        case.answer
            .take_if(|path| !description.is_legacy() && has_extension(path, "out"));
        let rules = Layers::read(case, &dir, description)
            .and_then(|layers| layers.rules(case, &counts, description, has_validator));
        case.rules = rules.with_context(|| format!("in the case {case}"))?;
    }
    Ok(data)
}

/// The YAML files that bear on a case, from the nearest, each with its folder.
struct Layers(Vec<(PathBuf, Yaml)>);

impl Layers {
    fn read(case: &Case, data: &Path, description: &Description) -> Result<Self> {
        let folders = (case.input.ancestors().skip(1)).take_while(|it| it.starts_with(data));
        let groups =
            folders.flat_map(|it| ["test_group.yaml", "testdata.yaml"].map(|name| it.join(name)));
        let mut layers = Vec::new();
        for path in [case.input.with_extension("yaml")]
            .into_iter()
            .chain(groups)
        {
            if path.is_file() {
                let yaml = parse(&description.fill_in_constants(text::read(&path)?));
                let yaml = yaml.with_context(|| format!("bad {}", path.display()))?;
                layers.push((path.with_file_name(""), yaml));
            }
        }
        Ok(Self(layers))
    }

    fn rules(
        &self,
        case: &Case,
        counts: &CaseCounts,
        description: &Description,
        has_validator: bool,
    ) -> Result<CaseRules> {
        ensure!(
            self.words(&["args"])?.is_empty() && !case.input.with_extension("files").exists(),
            "a solution that gets arguments or files is not supported"
        );
        let mut flags = description.validator_flags.clone();
        flags.extend(self.words(&["output_validator_args", "output_validator_flags"])?);
        if !has_validator {
            Comparison::of_kattis(&flags)?;
        }
        let full_score = if !has_validator || !description.maximises_score {
            None
        } else if case.name.starts_with("sample/") {
            Some(0.0)
        } else {
            self.full_score(case, counts, description)
        };
        Ok(CaseRules {
            validator_flags: Some(flags),
            full_score,
        })
    }

    /// The case's share of the most that its group can score, if the group states that.
    fn full_score(
        &self,
        case: &Case,
        counts: &CaseCounts,
        description: &Description,
    ) -> Option<f64> {
        let (group, most) = match self.nearest(&["max_score", "range"]) {
            Some((group, most)) => (group, words(most).ok()?.last()?.parse().ok()?),
            None if description.is_legacy() => return None,
            None => (
                case.input.ancestors().nth(case.name.matches('/').count())?,
                100.0,
            ),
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
            let value = keys
                .iter()
                .map(|&key| &yaml[key])
                .find(|it| !is_absent(it))?;
            Some((folder.as_path(), value))
        })
    }

    fn words(&self, keys: &[&str]) -> Result<Vec<String>> {
        let words = self.nearest(keys).map(|(_, value)| words(value));
        (words.unwrap_or(Ok(Vec::new()))).with_context(|| format!("bad {}", keys.join(" or ")))
    }
}
