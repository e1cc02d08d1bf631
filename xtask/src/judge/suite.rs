//! The cases that a path stands for, and the rules that they are judged by.

use anyhow::{Result, ensure};
use referee::{Case, Package, Settings, TestData};
use std::path::{self, Path};

pub struct Suite {
    pub settings: Settings,
    pub data: TestData,
    /// What the user should know about the rules.
    pub notes: Vec<String>,
}

impl Suite {
    /// A package, or one of its cases, brings its own rules. All else is judged by `settings`.
    pub fn at(path: &Path, settings: Settings) -> Result<Self> {
        ensure!(
            path.exists() || settings.lacks_interactor(),
            "{} is not a folder or a file",
            path.display()
        );
        if Package::is_at(path) {
            return Self::of_package(path, &settings);
        }
        let absolute = path::absolute(path)?;
        let mut data_folders = absolute.ancestors().filter(|it| it.ends_with("data"));
        let package = data_folders.find_map(|it| it.parent().filter(|it| Package::is_at(it)));
        if let Some(root) = package.filter(|_| path.is_file()) {
            let mut suite = Self::of_package(root, &settings)?;
            suite.data.cases.retain(|case| case.input == absolute);
            suite.data.strays.clear();
            return Ok(suite);
        }

        let data = match path.is_file() {
            true => TestData {
                cases: vec![Case::at(path)?],
                strays: Vec::new(),
            },
            false => TestData::find(path)?,
        };
        let note = package.map(|root| {
            format!(
                "by the problem's own rules; for the package's, judge {}",
                root.display()
            )
        });
        Ok(Self {
            settings,
            data,
            notes: note.into_iter().collect(),
        })
    }

    fn of_package(root: &Path, own: &Settings) -> Result<Self> {
        let package = Package::read(root)?;
        let rules = format!("by the rules of {}", package.summary());
        Ok(Self {
            settings: package.settings(own.limits.time)?,
            notes: [rules].into_iter().chain(package.warnings).collect(),
            data: package.data,
        })
    }
}
