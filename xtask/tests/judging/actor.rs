//! A sandbox with one problem, whose solution does what its input says.

use crate::common::{Outcome, Sandbox, repository, repository_manifest};
use itertools::Itertools;

impl Sandbox {
    /// The problem `name`, whose manifest ends in `extra`.
    pub fn actor(name: &str, extra: &str) -> Self {
        let sandbox = Self::named(name);
        let mut manifest = repository_manifest(&[name]);
        manifest["workspace"]
            .as_table_mut()
            .unwrap()
            .remove("dependencies");
        sandbox.write("Cargo.toml", manifest.to_string());
        sandbox.copy_lock_file();
        let source = include_str!("../fixtures/actor.rs");
        sandbox.write(format!("{name}/src/main.rs"), source);
        sandbox.end_manifest_with(extra);
        sandbox
    }

    /// An actor with the test file `tests/TEST.rs`, which may use testkit.
    pub fn actor_with_test(name: &str, test: &str, code: &str) -> Self {
        let extra = format!("[package.metadata.judge]\ntime-limit = 0.2\n{}", testkit());
        let sandbox = Self::actor(name, &extra);
        sandbox.write(format!("{name}/tests/{test}.rs"), code);
        sandbox
    }

    pub fn end_manifest_with(&self, extra: &str) {
        let name = self.name();
        let manifest = format!("[package]\nname = '{name}'\nedition = '2021'\n{extra}");
        self.write(format!("{name}/Cargo.toml"), manifest);
    }

    pub fn set_judge_keys(&self, keys: &str) {
        self.end_manifest_with(&format!("[package.metadata.judge]\n{keys}\n"));
    }

    pub fn case(&self, case: &str, input: &str, answer: &str) {
        self.write(format!("testdata/{}/{case}.in", self.name()), input);
        self.write(format!("testdata/{}/{case}.ans", self.name()), answer);
    }
}

/// The end of a manifest that may use testkit.
pub fn testkit() -> String {
    let path = repository("xtask/testkit");
    format!("[dev-dependencies]\ntestkit.path = {path:?}\n")
}

/// `CASE=VERDICT` for each case line.
pub fn verdicts(outcome: &Outcome) -> String {
    let words = |line: &str| line.split_whitespace().map(String::from).collect_tuple();
    (outcome.stdout.lines().filter_map(words))
        .filter(|(_, _, ms, _, mb, _)| ms == "ms" && mb == "MB")
        .map(|(verdict, _, _, _, _, case)| format!("{case}={verdict}"))
        .join(" ")
}
