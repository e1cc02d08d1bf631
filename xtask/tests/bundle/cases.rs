//! The small workspaces in `cases/`. Each prints `1` under cargo, and so must its bundle,
//! readable and minified, with no warning and with the same functions as cargo's build.
//!
//! `=== NAME` starts a case and `--- SECTION` a section of it. Every case has a binary in `app`,
//! which depends on the package `case-lib` in `lib` with its feature `fast`.
//! With the variable `CASE` set, only the cases whose names contain it are run.
//!
//! | Section | Holds |
//! |---|---|
//! | `DIR/PATH` | a file; each `DIR` is a crate of that name |
//! | `deps`, `DIR deps` | the dependencies of `app`, or of the crate in `DIR` |
//! | `DIR edition` | its edition, if not 2021 |
//! | `flags` | more arguments for `bundle` |
//! | `keeps`, `drops` | lines that the bundle must and must not contain |
//! | `refused` | lines of the message with which bundling must fail |

use crate::common::Sandbox;
use crate::functions::compare_functions;
use crate::project::check_all;
use itertools::Itertools;
use std::collections::BTreeMap;
use std::env;

const INLINING: &str = include_str!("cases/inlining.txt");
const MACROS: &str = include_str!("cases/macros.txt");
const PRUNING: &str = include_str!("cases/pruning.txt");
const EDITIONS: &str = include_str!("cases/editions.txt");

#[test]
fn inlining() {
    check_all(&parse(INLINING), Case::check_bundles);
}

#[test]
fn macros() {
    check_all(&parse(MACROS), Case::check_bundles);
}

#[test]
fn pruning() {
    check_all(&parse(PRUNING), Case::check_bundles);
}

#[test]
fn editions() {
    check_all(&parse(EDITIONS), Case::check_bundles);
}

struct Case(BTreeMap<&'static str, String>);

fn parse(file: &'static str) -> Vec<(String, Case)> {
    let parse_case = |text: &'static str| {
        let mut sections = text.split("\n--- ");
        let name = sections.next().unwrap().trim().to_owned();
        let sections = sections.map(|section| section.split_once('\n').unwrap_or((section, "")));
        (
            name,
            Case(
                sections
                    .map(|(title, body)| (title.trim(), format!("{}\n", body.trim_end())))
                    .collect(),
            ),
        )
    };
    let cases = file.split("\n=== ").skip(1).map(parse_case);
    let wanted = env::var("CASE").unwrap_or_default();
    cases.filter(|(name, _)| name.contains(&wanted)).collect()
}

impl Case {
    fn check_bundles(&self) -> Result<(), String> {
        let project = self.project();
        let flags = ["-o", "-"]
            .into_iter()
            .chain(self.section("flags").split_whitespace())
            .collect_vec();
        if !self.section("refused").is_empty() {
            let outcome = project.bundle(&flags);
            let is_explained = self
                .section("refused")
                .lines()
                .all(|line| outcome.stderr.contains(line));
            return if !outcome.succeeded() && is_explained {
                Ok(())
            } else {
                Err(outcome.stderr)
            };
        }
        for extra in [&[][..], &["--minify"]] {
            let outcome = project.bundle(&[&flags, extra].concat());
            // Any line but the report's two is a warning or a note.
            let is_clean = outcome.stderr.lines().count() == 2
                && outcome.stderr.contains("1 of 1 samples passed");
            let lacks = self
                .section("keeps")
                .lines()
                .find(|line| !outcome.stdout.contains(line));
            let has = self
                .section("drops")
                .lines()
                .find(|line| outcome.stdout.contains(line));
            if !outcome.succeeded() || !is_clean || lacks.or(has).is_some() {
                return Err(format!(
                    "{extra:?}: lacks {lacks:?}, has {has:?}\n{}{}",
                    outcome.stderr, outcome.stdout
                ));
            }
            if extra.is_empty() {
                compare_functions(&project, "app", &outcome.stdout)?;
            }
        }
        let run = project.cargo(&["run", "--quiet", "--package=app", "--bin=app"]);
        match run.stdout == "1\n" {
            true => Ok(()),
            false => Err(format!("under cargo: {}", run.text())),
        }
    }

    fn project(&self) -> Sandbox {
        let project = Sandbox::workspace();
        project.expect_output("1\n");
        project.write("lib/src/lib.rs", "");
        let files = self.0.iter().filter(|(title, _)| title.contains('/'));
        files
            .clone()
            .for_each(|(path, text)| project.write(path, text));
        for folder in files
            .filter_map(|(path, _)| path.split('/').next())
            .chain(["lib"])
            .unique()
        {
            let edition = self
                .0
                .get(&*format!("{folder} edition"))
                .map_or("2021", |it| it.trim());
            let (name, dependencies) = match folder {
                "app" => (
                    "app",
                    self.0.get("deps").map_or(
                        "case-lib = { path = '../lib', features = ['fast'] }",
                        |it| it,
                    ),
                ),
                "lib" => ("case-lib", self.section("lib deps")),
                _ => (folder, self.section(&format!("{folder} deps"))),
            };
            if !self.0.contains_key(&*format!("{folder}/Cargo.toml")) {
                project.add_crate(folder, name, edition, dependencies);
            }
        }
        project
    }

    fn section(&self, title: &str) -> &str {
        self.0.get(title).map_or("", String::as_str)
    }
}
