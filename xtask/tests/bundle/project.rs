//! Small projects to bundle.

use crate::common::{Outcome, Sandbox};

impl Sandbox {
    /// A workspace whose members are its folders, with no crate yet.
    pub fn workspace() -> Self {
        let project = Self::new();
        project.write(
            "Cargo.toml",
            "[workspace]\nresolver = '2'\nmembers = ['*']\nexclude = ['target', 'testdata', '.fakes']\n",
        );
        project
    }

    /// A binary `app` with `dependencies`, in the versions that this repository uses.
    pub fn with_app(dependencies: &str, main: &str) -> Self {
        let project = Self::workspace();
        project.add_crate("app", "app", "2021", dependencies);
        project.copy_lock_file();
        project.write("app/src/main.rs", main);
        project
    }

    pub fn add_crate(&self, folder: &str, name: &str, edition: &str, dependencies: &str) {
        let package =
            format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '{edition}'");
        let manifest = format!("{package}\n[dependencies]\n{dependencies}\n");
        self.write(format!("{folder}/Cargo.toml"), manifest);
    }

    /// Gives `app` one case, with no input.
    pub fn expect_output(&self, answer: &str) {
        self.write("testdata/app/sample.in", "");
        self.write("testdata/app/sample.ans", answer);
    }

    pub fn bundle(&self, flags: &[&str]) -> Outcome {
        self.xtask(&[&["bundle", "app"], flags].concat())
    }

    /// The source of a bundle that must succeed, with nothing unused in it.
    #[track_caller]
    pub fn source(&self, flags: &[&str]) -> String {
        let outcome = self.bundle(&[&["-o", "-"], flags].concat());
        let is_pruned = !outcome.stderr.contains("keeps unused code");
        assert!(outcome.succeeded() && is_pruned, "{}", outcome.stderr);
        outcome.stdout
    }
}
