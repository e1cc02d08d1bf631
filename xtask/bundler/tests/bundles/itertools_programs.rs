//! Programs on the real itertools, which is read from cargo's sources.

use crate::project::{Project, check_all, clean_bundle, output_of};
use cargo_metadata::{Edition, MetadataCommand};
use itertools::Itertools;
use std::fs;
use std::path::Path;

const ITERTOOLS: &str = "itertools = '0.16'";

#[test]
fn join_alone_fits_in_5_kib_with_its_notice() {
    let project = Project::new(
        ITERTOOLS,
        "use itertools::Itertools;\nfn main() { println!(\"{}\", (1..4).join(\"+\")); }",
    );
    let bundle = clean_bundle(&project.request());
    assert_eq!(output_of(bundle.executable.path()), "1+2+3\n");
    let source = bundle.source;
    assert!(source.len() <= 5 << 10, "{} bytes", source.len());
    assert!(
        source.contains("// itertools 0.16.") && source.contains("// Permission is hereby granted")
    );
}

#[test]
fn an_unused_import_costs_nothing() {
    let source =
        clean_bundle(&Project::new(ITERTOOLS, "use itertools::Itertools;\nfn main() {}").request())
            .source;
    assert!(!source.contains("itertools"), "{source}");
}

#[test]
fn fourteen_adaptors_fit_in_48_kib_readably() {
    let project = Project::new(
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
    let mut request = project.request();
    for edition in [Edition::E2021, Edition::E2024] {
        request.judge.edition = edition;
        let bundle = clean_bundle(&request);
        assert_eq!(output_of(bundle.executable.path()), "1 2 3\n");
        assert!(bundle.bytes <= 48 << 10, "{} bytes", bundle.bytes);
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
        let project = Project::new(ITERTOOLS, &format!("#![allow(warnings)]\n{main}"));
        project.add_crate("app", "app", "2018", "itertools = '0.16'\neither = '1'");
        let mut request = project.request();
        // One example panics on an overflow, which rustdoc checks for and a judge does not.
        request.build_flags.push("-Coverflow-checks".to_owned());
        output_of(clean_bundle(&request).executable.path());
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
