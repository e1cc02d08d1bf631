//! The comment that names a library and, if it has a licence, meets that licence's terms.

use crate::crates::{Crate, is_copyright};
use cargo_metadata::Package;
use itertools::Itertools;
use std::collections::HashMap;
use std::fs;
use std::path::Path;

/// Licences that ask for no notice.
const UNCONDITIONAL: [&str; 4] = ["0BSD", "CC0-1.0", "MIT-0", "Unlicense"];

/// A licence whose terms are known, for packages that ship no text.
struct Standard {
    name: &'static str,
    /// Words that mark a copy of it.
    mark: &'static str,
    terms: &'static str,
}

/// The shortest comes first, and is chosen where a package offers several.
const STANDARD: [Standard; 2] = [
    Standard {
        name: "MIT",
        mark: "Permission is hereby granted",
        terms: include_str!("licences/MIT.txt"),
    },
    Standard {
        name: "Apache-2.0",
        mark: "END OF TERMS AND CONDITIONS",
        terms: include_str!("licences/Apache-2.0.txt"),
    },
];

/// Remembers the paragraphs written so far, so that a shared licence stands once.
#[derive(Default)]
pub struct Notices {
    /// The package for which each paragraph was first written, by the paragraph's words.
    owners: HashMap<String, String>,
}

impl Notices {
    pub fn of(&mut self, krate: &Crate) -> String {
        let package = krate.package;
        let mut shipped = files(package, &["LICEN", "COPYING"]);
        shipped.extend(package.license_file().and_then(read));
        let mut notice = format!("{} {}", package.name, package.version);
        if let Some(description) = &package.description {
            notice += &format!(": {}", description.split_whitespace().join(" "));
        }
        notice.extend(package.repository.iter().map(|url| format!(" <{url}>")));
        if krate.is_third_party() || !shipped.is_empty() {
            let licence = package.license.as_deref().unwrap_or("see below");
            notice += &format!("\nCut and changed to fit one file. Licence: {licence}");
            let text = required_text(krate, &shipped).join("\n\n");
            let paragraphs = text.split("\n\n").filter(|text| !text.trim().is_empty());
            let body = paragraphs.map(|paragraph| self.once(paragraph, &package.name));
            notice.extend(body.dedup().map(|paragraph| format!("\n\n{paragraph}")));
        }
        // The space keeps a line that starts with `/` or `!` from becoming a doc comment.
        let comment = |line: &str| format!("// {}", line.replace(char::is_control, " ").trim());
        let comments = notice.lines().map(comment);
        comments
            .map(|line| line.trim_end().to_owned() + "\n")
            .collect()
    }

    /// `paragraph`, or a reference to it if it was written before.
    fn once(&mut self, paragraph: &str, owner: &str) -> String {
        let words = paragraph.split_whitespace().join(" ");
        match self.owners.get(&words) {
            Some(first) if !paragraph.lines().any(is_copyright) => {
                format!("The terms are those given above for {first}.")
            }
            _ => {
                self.owners.insert(words, owner.to_owned());
                paragraph.trim_matches('\n').to_owned()
            }
        }
    }
}

/// The copyright lines, the terms and any NOTICE file, given the licence files that are `shipped`.
fn required_text(krate: &Crate, shipped: &[String]) -> Vec<String> {
    let expression = krate.package.license.as_deref().unwrap_or_default();
    let is_choice = !expression.contains(" AND ");
    let is_named = |name: &str| expression.split([' ', '/', '(', ')']).contains(&name);
    if is_choice && UNCONDITIONAL.into_iter().any(is_named) {
        return Vec::new();
    }
    let mut terms = Vec::new();
    let mut others = shipped.to_vec();
    for standard in STANDARD.iter().filter(|standard| is_named(standard.name)) {
        let is_copy = |text: &&String| text.contains(standard.mark);
        // A copy of Apache's text goes on after its mark with a template that is no part of the
        // terms.
        let has_template = standard.terms.trim().ends_with(standard.mark);
        let own = shipped.iter().find(is_copy).filter(|_| !has_template);
        terms.push(own.map_or(standard.terms, String::as_str).to_owned());
        others.retain(|text| !is_copy(&text));
    }
    terms.extend(others);
    if is_choice {
        terms.truncate(1);
    }

    let in_files = shipped.iter().flat_map(|text| text.lines()).map(str::trim);
    let mut claims = in_files.filter(|line| is_copyright(line)).collect_vec();
    claims.extend(krate.copyrights.iter().map(String::as_str));
    let copyrights = if claims.is_empty() && !krate.package.authors.is_empty() {
        format!("Copyright (c) {}", krate.package.authors.join(", "))
    } else {
        claims.retain(|line| !terms.iter().any(|text| text.contains(line)));
        claims.iter().unique().join("\n")
    };
    [vec![copyrights], terms, files(krate.package, &["NOTICE"])].concat()
}

/// The package's own files whose names have one of `starts`, the shortest first.
fn files(package: &Package, starts: &[&str]) -> Vec<String> {
    let entries = fs::read_dir(package.manifest_path.with_file_name(""));
    let is_wanted = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_uppercase();
        starts.iter().any(|start| name.starts_with(start))
    };
    let wanted = entries.into_iter().flatten().flatten().filter(is_wanted);
    let texts = wanted.filter_map(|entry| read(entry.path())).sorted();
    texts.sorted_by_key(String::len).collect()
}

fn read(path: impl AsRef<Path>) -> Option<String> {
    Some(fs::read_to_string(path).ok()?.replace("\r\n", "\n"))
}
