//! The cases that a path stands for, with the rules that they are judged by.

use crate::text::shown;
use crate::{Case, Outcome, Package, Settings, TestData, judge};
use anyhow::{Result, ensure};
use process::{Cancel, Program};
use std::path::{self, Path, PathBuf};

pub struct Suite {
    pub settings: Settings,
    pub data: TestData,
    /// What the user should know about the rules.
    pub notes: Vec<String>,
    path: PathBuf,
}

impl Suite {
    /// The cases in a folder, which need not exist, or the one case whose input is at `path`.
    /// A package, or one of its cases, brings its own rules. All else is judged by `settings`.
    pub fn at(path: &Path, mut settings: Settings) -> Result<Self> {
        let absolute = path::absolute(path)?;
        let mut data_folders = absolute.ancestors().filter(|it| it.ends_with("data"));
        let package_around =
            data_folders.find_map(|it| it.parent().filter(|it| Package::is_at(it)));
        let package = match package_around {
            _ if Package::is_at(path) => Some(path),
            Some(root) if path.is_file() => Some(root),
            _ => None,
        };

        let (data, mut notes);
        if let Some(root) = package {
            let mut package = Package::read(root)?;
            notes = vec![format!("by the rules of {}", package.summary())];
            notes.append(&mut package.warnings);
            settings = package.settings(&settings)?;
            if path.is_file() {
                package.data.cases.retain(|case| case.input == absolute);
            }
            data = package.data;
        } else {
            let advice = |root| {
                format!(
                    "by the problem's own rules; for the package's, judge {}",
                    shown(root)
                )
            };
            notes = Vec::from_iter(package_around.map(advice));
            data = TestData::find(path)?;
        }
        Ok(Self {
            settings,
            data,
            notes,
            path: path.to_owned(),
        })
    }

    /// Fails with the reason if [`Suite::run`] would run nothing.
    pub fn ensure_has_cases(&self) -> Result<()> {
        self.settings.ensure_runnable()?;
        ensure!(
            !self.data.cases.is_empty(),
            "no cases in {}: add CASE.in with CASE.ans",
            shown(&self.path)
        );
        Ok(())
    }

    /// Judges `solution` on each case as the iterator reaches it.
    pub fn run<'a>(
        &'a self,
        solution: &'a Program,
        cancel: &'a Cancel,
    ) -> impl Iterator<Item = (&'a Case, Result<Outcome>)> {
        let cases = self
            .data
            .cases
            .iter()
            .filter(|_| self.settings.ensure_runnable().is_ok());
        cases.map(|case| (case, judge(solution, case, &self.settings, cancel)))
    }
}
