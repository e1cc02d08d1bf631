//! The small workspaces in `cases/`. Each prints `1` under cargo, and so must its bundle, with no
//! warning and with the same functions as cargo's build. A unit test of `print::spacing` minifies
//! the files of all cases.
//!
//! `=== NAME` starts a case and `--- SECTION` a section of it. Every case has a binary in `app`,
//! which depends on the package `case-lib` in `lib` with its feature `fast`.
//! With the variable `CASE` set, only the cases whose names contain it are run.
//!
//! | Section | Holds |
//! |---|---|
//! | `DIR/PATH` | a file; each `DIR` is a crate of that name |
//! | `vendor/NAME/src/PATH` | a file of a crate that seems to come from crates.io |
//! | `deps`, `DIR deps` | the dependencies of `app`, or of the crate in `DIR` |
//! | `DIR edition` | its edition, if not 2021 |
//! | `edition`, `target` | the judge's, if not 2021 and Linux |
//! | `keeps`, `drops` | lines that the bundle must and must not contain |
//! | `also-minified` | nothing; the bundle is made and run a second time, minified |
//! | `refused` | lines of the message with which it must be refused |

use crate::functions::{UNOPTIMISED, build_under_cargo, compare_builds, compare_functions};
use crate::project::{Project, assert_has, assert_refused, check_all, clean_bundle, output_of};
use bundler::{Bundle, Request};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::env;

const FILES: [&str; 4] = [
    include_str!("cases/inlining.txt"),
    include_str!("cases/macros.txt"),
    include_str!("cases/pruning.txt"),
    include_str!("cases/editions.txt"),
];

const SECTIONS: &str = "also-minified deps drops edition keeps refused target";

#[test]
fn each_bundle_means_what_its_source_means_or_is_refused() {
    let wanted = env::var("CASE").unwrap_or_default();
    let texts = FILES.iter().flat_map(|file| file.split("\n=== ").skip(1));
    let cases = texts
        .map(Case::parse)
        .filter(|(name, _)| name.contains(&wanted));
    check_all(&cases.collect_vec(), Case::check);
}

/// The text of each section, by its title.
struct Case(BTreeMap<&'static str, &'static str>);

impl Case {
    fn parse(text: &'static str) -> (String, Self) {
        let mut sections = text.split("\n--- ");
        let name = sections.next().unwrap().trim().to_owned();
        let sections = sections.map(|section| section.split_once('\n').unwrap_or((section, "")));
        let sections = sections.map(|(title, body)| (title.trim(), body.trim_end()));
        (name, Self(sections.collect()))
    }

    fn check(&self) {
        for title in self.0.keys() {
            let last_word = title.rsplit(' ').next().unwrap();
            let is_known = title.contains('/') || SECTIONS.split(' ').contains(last_word);
            assert!(is_known, "there is no section `{title}`");
        }
        let project = self.project();
        let of_cargo = build_under_cargo(project.cargo(), "app");
        assert_eq!(output_of(&of_cargo), "1\n", "under cargo");

        let mut request = project.request();
        request.judge.edition =
            serde_json::from_value(self.section_or("edition", "2021").into()).unwrap();
        request.judge.target = self.section_or("target", &request.judge.target).to_owned();
        if let Some(phrases) = self.0.get("refused") {
            return assert_refused(&request, phrases.lines());
        }
        request.build_flags = UNOPTIMISED.map(str::to_owned).into();
        let bundle = self.check_bundle(&request);
        compare_builds(&of_cargo, bundle.executable.path(), "app", &bundle.source).unwrap();
        if self.0.contains_key("also-minified") {
            request.minify = true;
            request.build_flags.clear();
            self.check_bundle(&request);
        }
    }

    fn check_bundle(&self, request: &Request) -> Bundle {
        let bundle = clean_bundle(request);
        let source = &bundle.source;
        assert_eq!(output_of(bundle.executable.path()), "1\n", "{source}");
        assert_has(source, self.section_or("keeps", "").lines());
        for line in self.section_or("drops", "").lines() {
            assert!(!source.contains(line), "{line:?} is in:\n{source}");
        }
        bundle
    }

    fn project(&self) -> Project {
        let project = Project::new("", "");
        project.write("Cargo.lock", "");
        project.write("lib/src/lib.rs", "");
        let files = self.0.iter().filter(|(title, _)| title.contains('/'));
        let folders = files
            .clone()
            .filter_map(|(path, _)| Some(path.split_once("/src/")?.0));
        for folder in folders.chain(["lib"]).unique() {
            let edition = self.section_or(&format!("{folder} edition"), "2021");
            let dependencies = match folder {
                "app" => self.section_or(
                    "deps",
                    "case-lib = { path = '../lib', features = ['fast'] }",
                ),
                _ => self.section_or(&format!("{folder} deps"), ""),
            };
            let published = folder
                .strip_prefix("vendor/")
                .inspect(|name| project.publish(name));
            let name = if folder == "lib" {
                "case-lib"
            } else {
                published.unwrap_or(folder)
            };
            project.add_crate(folder, name, edition, dependencies);
        }
        files.for_each(|(path, text)| project.write(path, &format!("{text}\n")));
        project
    }

    fn section_or<'a>(&self, title: &str, default: &'a str) -> &'a str {
        self.0.get(title).copied().unwrap_or(default)
    }
}

#[test]
#[cfg_attr(windows, ignore = "Windows keeps the names of functions elsewhere")]
fn a_call_that_lands_on_a_trait_is_caught() {
    let main = "struct S; impl S { fn get(&self) {} }
        trait Get { fn get(&self) {} } impl Get for S {}
        fn main() { S.get() }";
    let project = Project::new("", main);
    let wrong = format!(
        "// for Rust 2021\n{}",
        main.replacen("fn get(&self) {}", "", 1)
    );
    let report =
        compare_functions(&build_under_cargo(project.cargo(), "app"), "app", &wrong).unwrap_err();
    assert!(
        report.contains("\"S get\"") && report.contains("Get get\""),
        "{report}"
    );
}
