//! Programs on the real itertools, which is read from cargo's sources.

use crate::common::{Outcome, Sandbox};
use crate::project::check_all;
use cargo_metadata::MetadataCommand;
use itertools::Itertools;
use std::fs;
use std::path::Path;

const ITERTOOLS: &str = "itertools = '0.16'";

#[test]
fn join_alone_fits_in_5_kib_with_its_notice() {
    let project = Sandbox::with_app(
        ITERTOOLS,
        "use itertools::Itertools;\nfn main() { println!(\"{}\", (1..4).join(\"+\")); }",
    );
    project.expect_output("1+2+3");
    let source = project.source(&[]);
    assert!(source.len() <= 5 << 10, "{} bytes", source.len());
    assert!(
        source.contains("// itertools 0.16.") && source.contains("// Permission is hereby granted")
    );
}

#[test]
fn an_unused_import_costs_nothing() {
    let source =
        Sandbox::with_app(ITERTOOLS, "use itertools::Itertools;\nfn main() {}").source(&[]);
    assert!(!source.contains("itertools"), "{source}");
}

#[test]
fn fourteen_adaptors_fit_in_64_kib() {
    let project = Sandbox::with_app(
        ITERTOOLS,
        r#"use itertools::{iproduct, izip, Itertools};
fn main() {
    let v = [3, 1, 1, 2];
    assert_eq!((1..3).collect_tuple(), Some((1, 2)));
    assert_eq!(v.iter().tuple_windows().filter(|(a, b)| a < b).count(), 1);
    assert_eq!(iproduct!(0..2, 0..3, 0..4).count(), 24);
    assert_eq!(izip!(0.., 1.., v).last(), Some((3, 4, 2)));
    assert_eq!((v.iter().permutations(2).count(), v.iter().combinations(2).count()), (12, 6));
    assert_eq!(v.iter().counts()[&1], 2);
    assert_eq!(v.iter().minmax().into_option(), Some((&1, &3)));
    assert_eq!(v.iter().chunk_by(|x| **x).into_iter().count(), 3);
    assert_eq!(v.iter().unique().cartesian_product(0..2).count(), 6);
    println!("{}", v.iter().sorted().dedup().join(" "));
}"#,
    );
    project.expect_output("1 2 3");
    for edition in ["2021", "2024"] {
        assert!(project.source(&["--edition", edition]).len() < 64 << 10);
    }
}

#[test]
#[ignore = "takes minutes"]
fn every_doc_example_bundles_and_passes() {
    let metadata = MetadataCommand::new().exec().unwrap();
    let package = metadata
        .packages
        .iter()
        .filter(|it| it.name == "itertools")
        .max_by_key(|it| &it.version);
    let examples = examples_in(
        package
            .unwrap()
            .manifest_path
            .with_file_name("src")
            .as_ref(),
    );
    assert!(examples.len() > 200, "{} examples", examples.len());
    // One example panics on an overflow, which rustdoc checks for and a judge does not.
    let tools = Sandbox::workspace();
    let checked_rustc = tools.path("checked-rustc");
    tools.write(
        "checked-rustc",
        "#!/bin/sh\nexec rustc -C overflow-checks \"$@\"\n",
    );
    assert!(
        tools
            .command("chmod")
            .args(["+x", "checked-rustc"])
            .status()
            .unwrap()
            .success()
    );

    check_all(&examples, |(code, panics)| {
        // As in rustdoc, an example without `main` is the body of one.
        let body = if code.contains("fn main") {
            format!("{code}\nmain()")
        } else {
            code.clone()
        };
        let main = format!(
            "fn main() {{ assert_eq!(std::panic::catch_unwind(|| {{\n{body}\n;}}).is_err(), {panics}); }}"
        );
        let project = Sandbox::with_app(ITERTOOLS, &format!("#![allow(warnings)]\n{main}"));
        project.add_crate("app", "app", "2018", "itertools = '0.16'\neither = '1'");
        // Examples may print, so any output will do.
        project.write(
            "app/Cargo.toml",
            &(project.read("app/Cargo.toml") + "[package.metadata.judge]\nchecker = 'true'"),
        );
        project.expect_output("");
        let mut bundle = project.xtask_command(&["bundle", "app", "--rustc"]);
        // One target folder for all, so that cargo checks itertools once.
        let outcome = Outcome::of(
            bundle
                .arg(&checked_rustc)
                .env("CARGO_TARGET_DIR", tools.target())
                .args(["-o", "app.rs"]),
        );
        let is_clean = outcome.stdout.contains("1 of 1 samples passed")
            && !outcome.stderr.contains("keeps unused code");
        if is_clean {
            Ok(())
        } else {
            Err(outcome.stderr)
        }
    });
}

/// Each runnable example below `path`, named by file and line, with whether it should panic.
fn examples_in(path: &Path) -> Vec<(String, (String, bool))> {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .flat_map(|entry| examples_in(&entry.unwrap().path()))
            .collect();
    }
    let source = fs::read_to_string(path).unwrap();
    let mut docs = source.lines().zip(1..).map(|(line, number)| {
        let line = line.trim();
        (
            line.strip_prefix("///")
                .or(line.strip_prefix("//!"))
                .map(str::trim),
            number,
        )
    });
    let mut examples = Vec::new();
    let is_fence = |text: &str| text.starts_with("```");
    while let Some((Some(fence), number)) = docs.find(|(text, _)| text.is_some_and(is_fence)) {
        // The end of a comment also ends an example.
        let lines = docs
            .by_ref()
            .map_while(|(text, _)| text.filter(|text| !is_fence(text)));
        let code = lines
            .map(|line| {
                if line == "#" {
                    ""
                } else {
                    line.strip_prefix("# ").unwrap_or(line)
                }
            })
            .join("\n");
        let tag = fence.trim_start_matches('`');
        if ["", "rust", "should_panic"].contains(&tag) {
            examples.push((
                format!("{}:{number}", path.display()),
                (code, tag == "should_panic"),
            ));
        }
    }
    examples
}
