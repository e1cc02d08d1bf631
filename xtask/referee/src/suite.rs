//! The cases that a path stands for, with the rules that they are judged by.

use crate::text::shown;
use crate::{Case, Outcome, Package, Referee, Settings, TestData};
use anyhow::{Result, ensure};
use process::{Cancel, Program};
use std::path::{self, Path, PathBuf};

pub struct Suite {
    pub settings: Settings,
    pub data: TestData,
    /// What the user should know about the rules and the files.
    pub notes: Vec<String>,
    path: PathBuf,
}

impl Suite {
    /// The cases in a folder, which need not exist, or the one case whose input is at `path`.
    /// A package, or one of its cases, brings its own rules. All else is judged by `settings`.
    pub fn at(path: &Path, mut settings: Settings) -> Result<Self> {
        let absolute = path::absolute(path)?;
        let is_package = |dir: &&Path| {
            (*dir == absolute || absolute.starts_with(dir.join("data"))) && Package::is_at(dir)
        };
        let mut notes = Vec::new();
        let data = match absolute.ancestors().find(is_package) {
            Some(root) if root == absolute || path.is_file() => {
                let mut package = Package::read(root)?;
                notes.push(format!("by the rules of {}", package.summary()));
                notes.append(&mut package.warnings);
                settings = package.settings(&settings)?;
                let cases = &mut package.data.cases;
                cases.retain(|case| case.input.starts_with(&absolute));
                package.data
            }
            Some(root) => {
                let advice = format!("for the package's, judge {}", shown(root));
                notes.push(format!("by the problem's own rules; {advice}"));
                TestData::find(path)?
            }
            None => TestData::find(path)?,
        };
        notes.extend(data.describe_other_files());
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
        let settings = &self.settings;
        let cases = self.data.cases.iter();
        let cases = cases.filter(|_| settings.ensure_runnable().is_ok());
        cases.map(move |case| (case, Referee { settings, cancel }.judge(solution, case)))
    }
}
