//! What online judges accept. The figures and their sources are in `judges.toml`.

use bundler::JudgeCrate;
use cargo_metadata::Edition;
use clap::ValueEnum;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::sync::LazyLock;

static RULES: LazyLock<BTreeMap<String, Rules>> = LazyLock::new(|| {
    toml::from_str(include_str!("judges.toml")).expect("judges.toml is well formed")
});

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Judge {
    Atcoder,
    Codeforces,
    Codingame,
    Cses,
    Dmoj,
    Domjudge,
    Kattis,
    LibraryChecker,
    Luogu,
}

/// The defaults stand in for figures that are not known.
#[derive(Clone, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Rules {
    /// The domains of its problems' pages.
    domains: Vec<String>,
    /// The `N` of its rustc 1.N.
    pub rustc_minor: Option<u64>,
    pub edition: Edition,
    pub max_bytes: usize,
    /// The system that it builds for.
    pub target: String,
    /// What it passes to rustc as `--cfg`.
    pub cfgs: Vec<String>,
    pub crates: BTreeMap<String, JudgeCrate>,
}

impl Judge {
    /// The judge that a problem's page belongs to.
    pub fn from_url(url: &str) -> Option<Self> {
        let authority = url.split_once("://")?.1.split(['/', '?', '#']).next()?;
        let host = format!(".{}", authority.split(':').next()?.to_ascii_lowercase());
        let is_host = |domain: &String| host.ends_with(&format!(".{domain}"));
        let mut judges = Self::value_variants().iter().copied();
        judges.find(|judge| judge.rules().domains.iter().any(is_host))
    }

    pub fn rules(self) -> &'static Rules {
        &RULES[&self.to_string()]
    }

    pub fn has_crates(self) -> bool {
        !self.rules().crates.is_empty()
    }
}

/// The name that `--judge` and a manifest know it by.
impl Display for Judge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            domains: Vec::new(),
            rustc_minor: None,
            edition: Edition::E2021,
            max_bytes: 65_535,
            target: "x86_64-unknown-linux-gnu".to_owned(),
            cfgs: Vec::new(),
            crates: BTreeMap::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_judge_has_rules_and_all_rules_have_a_judge() {
        let judges = Judge::value_variants().iter().map(Judge::to_string);
        assert!(judges.eq(RULES.keys().cloned()));
    }

    #[test]
    fn a_judge_is_known_by_the_host_alone() {
        for (url, judge) in [
            ("https://atcoder.jp/contests/abc1", Some(Judge::Atcoder)),
            ("http://M1.Codeforces.com:80?x", Some(Judge::Codeforces)),
            ("https://open.kattis.com/problems/a", Some(Judge::Kattis)),
            ("https://notatcoder.jp/", None),
            ("https://example.org/atcoder.jp", None),
            ("atcoder.jp", None),
        ] {
            assert_eq!(Judge::from_url(url), judge, "{url}");
        }
    }
}
