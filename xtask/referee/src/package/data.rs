//! A package's cases, each with the flags and the score that its groups give it.

use super::description::{Description, is_absent, parse, scalar, words};
use crate::compare::Comparison;
use crate::{Case, CaseRules, TestData, text};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use yaml_rust2::Yaml;

/// `dir` is the package's `data` folder.
pub fn read(dir: &Path, description: &Description, has_validator: bool) -> Result<TestData> {
    let TestData {
        mut cases,
        mut strays,
    } = TestData::find(dir)?;
    let is_judged = |path: &Path| {
        ["sample", "secret"]
            .iter()
            .any(|it| path.starts_with(dir.join(it)))
    };
    let has_extension = |path: &Path, it| {
        path.extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(it))
    };
    cases.retain(|case| is_judged(&case.input));
    // In the newer format an `.out` is only an example to show.
    let is_example = |path: &Path| !description.is_legacy() && has_extension(path, "out");
    strays.retain(|path| is_judged(path) && !is_example(path));
    ensure!(
        !cases.is_empty(),
        "it has no cases in data/sample or data/secret"
    );

    let inputs: Vec<_> = cases.iter().map(|case| case.input.clone()).collect();
    for case in &mut cases {
        case.error = None;
        case.answer.take_if(|path| is_example(path));
        let rules = Layers::read(case, dir, description)
            .and_then(|layers| layers.rules(case, &inputs, description, has_validator));
        case.rules = rules.with_context(|| format!("in the case {}", case.name))?;
    }
    Ok(TestData { cases, strays })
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
        inputs: &[PathBuf],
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
        let full_score = match has_validator && description.maximises_score {
            true if case.name.starts_with("sample/") => Some(0.0),
            true => self.full_score(case, inputs, description),
            false => None,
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
        inputs: &[PathBuf],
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
        let sharing = inputs.iter().filter(|input| input.starts_with(group));
        let shares = if is_summed { sharing.count() } else { 1 };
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
