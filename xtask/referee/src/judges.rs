//! The rules of online judges. The figures and their sources are in `judges.toml`.

use crate::{Keys, RustcVersion};
use comparison::Spacing;
use itertools::Itertools;
use process::Reservation;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::LazyLock;

/// Virtual Judge passes a submission on to the judge that this, or a problem's address, names next.
const VJUDGE_GROUP: &str = "Virtual Judge - ";
const VJUDGE_DOMAINS: [&str; 2] = ["vjudge.net", "vjudge.net.cn"];

/// Each judge, by what `--judge` and a manifest call it.
pub static JUDGES: LazyLock<BTreeMap<String, OnlineJudge>> = LazyLock::new(|| {
    toml_edit::de::from_str(include_str!("../judges.toml")).expect("it is well formed")
});

/// A row of `judges.toml`, whose first lines say what each key means.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct OnlineJudge {
    groups: Vec<String>,
    domains: Vec<String>,
    submit_pages: Vec<(String, String)>,
    pub rustc: Option<RustcVersion>,
    edition: Option<String>,
    max_bytes: Option<usize>,
    target: Option<String>,
    pub cfgs: Vec<String>,
    pub crates: BTreeMap<String, JudgeCrate>,
    pub all_crates_in_scope: bool,
    pub starts_with_crates: Vec<String>,
    pub compare: Option<Spacing>,
    pub ignore_case: Option<bool>,
    pub(crate) stack: Option<u32>,
    pub(crate) output_limit: Option<u32>,
    pub(crate) stderr_limit: Option<u32>,
    pub(crate) reserved_memory: Option<Reservation>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JudgeCrate {
    pub version: String,
    /// Those that it has besides the default ones.
    #[serde(default)]
    pub features: Vec<String>,
}

impl OnlineJudge {
    /// The judge that `keys` name, or else the defaults.
    pub fn of(keys: &Keys) -> &'static Self {
        static UNKNOWN: LazyLock<OnlineJudge> = LazyLock::new(OnlineJudge::default);
        let named = keys.judge.as_ref().and_then(|name| JUDGES.get(name));
        named.unwrap_or(&UNKNOWN)
    }

    /// The name of the judge that a problem's page is on, or else the one that the browser's `group` starts with.
    pub fn of_page(url: &str, group: &str) -> Option<String> {
        let site = match url.split_once("/problem/") {
            Some((_, problem)) if is_on(url, &VJUDGE_DOMAINS) => problem.split('-').next(),
            _ => group.trim_start_matches(VJUDGE_GROUP).split(" - ").next(),
        }?;
        let is_site = |group: &String| group.eq_ignore_ascii_case(site);
        let by_host = JUDGES.iter().find(|(_, it)| is_on(url, &it.domains));
        let by_group = JUDGES.iter().find(|(_, it)| it.groups.iter().any(is_site));
        by_host.or(by_group).map(|(name, _)| name.clone())
    }

    pub fn edition(&self) -> &str {
        self.edition.as_deref().unwrap_or("2021")
    }

    pub fn max_bytes(&self) -> usize {
        self.max_bytes.unwrap_or(65_535)
    }

    pub fn target(&self) -> &str {
        self.target.as_deref().unwrap_or("x86_64-unknown-linux-gnu")
    }

    /// The page on which the problem at `url` is submitted, which may be its own.
    pub fn submit_page(&self, url: &str) -> String {
        let page = url.split('#').next().unwrap_or(url);
        let (path, query) = page.split_at(page.find('?').unwrap_or(page.len()));
        let parts = path.trim_end_matches('/').split('/').collect_vec();
        for (from, to) in &self.submit_pages {
            let from = from.split('/').collect_vec();
            let (start, end) = parts.split_at(parts.len().saturating_sub(from.len()));
            let pairs = || from.iter().zip(end);
            if !start.is_empty()
                && !is_on(url, &VJUDGE_DOMAINS)
                && pairs().all(|(wanted, part)| wanted == part || wanted.starts_with('{'))
            {
                let filled = pairs().fold(to.replace("{query}", query), |to, (name, part)| {
                    to.replace(name, part)
                });
                return format!("{}/{filled}", start.join("/"));
            }
        }
        url.to_owned()
    }
}

/// Whether the URL's host is one of the `domains`, or below one.
fn is_on(url: &str, domains: &[impl Display]) -> bool {
    let rest = url.split("://").nth(1).unwrap_or_default().to_lowercase();
    let host = format!(".{}", rest.split(['/', '?', '#', ':']).next().unwrap_or(""));
    let mut endings = domains.iter().map(|domain| format!(".{domain}"));
    endings.any(|ending| host.ends_with(&ending))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_judge_is_known_by_its_host_or_its_group() {
        for (url, group, judge) in [
            ("https://atcoder.jp/contests/abc1", "", Some("atcoder")),
            ("http://M1.Codeforces.com:80?x", "", Some("codeforces")),
            ("https://example.org/p/1", "DOMjudge", Some("domjudge")),
            (
                "https://example.org/p/1",
                "Codeforces - Round 1",
                Some("codeforces"),
            ),
            ("https://codeforc.es/contest/1", "", Some("codeforces")),
            ("https://codeforces.net/gym/1", "", Some("codeforces")),
            ("", "Virtual Judge - CodeForces", Some("codeforces")),
            ("https://vjudge.net/problem/Gym-1A", "", Some("codeforces")),
            ("https://vjudge.net/problem/Kattis-a", "", Some("kattis")),
            (
                "https://vjudge.net/problem/POJ-1",
                "Virtual Judge - POJ",
                None,
            ),
            ("https://oj.33dai.cn/p/1", "", Some("hydro")),
            ("", "VNOI Online Judge - Round 1", Some("dmoj")),
            ("https://notatcoder.jp/", "Hydrogen Cup", None),
            ("https://example.org/atcoder.jp", "", None),
        ] {
            let found = OnlineJudge::of_page(url, group);
            assert_eq!(found.as_deref(), judge, "{url} {group}");
        }
    }

    #[test]
    fn a_problems_page_leads_to_its_submit_page() {
        for (host, problem, submit) in [
            (
                "atcoder.jp",
                "contests/c/tasks/c_a?lang=en",
                "contests/c/submit?taskScreenName=c_a",
            ),
            (
                "codeforces.com",
                "contest/7/problem/B",
                "contest/7/submit/B",
            ),
            (
                "codeforces.com",
                "problemset/problem/7/B#x",
                "problemset/submit/7/B",
            ),
            (
                "cses.fi",
                "problemset/task/1192/",
                "problemset/submit/1192/",
            ),
            ("dmoj.ca", "problem/aplusb", "problem/aplusb/submit"),
            (
                "open.kattis.com",
                "contests/c/problems/a",
                "contests/c/problems/a/submit",
            ),
            (
                "luogu.com.cn",
                "problem/P1?contestId=2",
                "problem/P1?contestId=2#submit",
            ),
            ("judge.yosupo.jp", "problem/scc", "problem/scc"),
            ("vjudge.net", "problem/DMOJ-a", "problem/DMOJ-a"),
            ("example.org", "dj/team/problems/3/text", "dj/team/submit/3"),
            ("example.org", "team/problems/3/statement", "team/submit/3"),
        ] {
            let url = format!("https://{host}/{problem}");
            let judge = &JUDGES[&OnlineJudge::of_page(&url, "DOMjudge").unwrap()];
            assert_eq!(judge.submit_page(&url), format!("https://{host}/{submit}"));
        }
    }
}
