//! The comment that names a library and, if it has a licence, meets that licence's terms.

use crate::crates::{Crate, is_copyright};
use cargo_metadata::Package;
use itertools::Itertools;
use std::fs;
use std::path::Path;

/// Licences that ask for no notice.
const UNCONDITIONAL: [&str; 4] = ["0BSD", "CC0-1.0", "MIT-0", "Unlicense"];

/// For packages that ship no text, the shortest first: a name, words that mark it, and its terms.
const STANDARD: [(&str, &str, &str); 2] = [
    (
        "MIT",
        "Permission is hereby granted",
        include_str!("licences/MIT.txt"),
    ),
    (
        "Apache-2.0",
        "END OF TERMS AND CONDITIONS",
        include_str!("licences/Apache-2.0.txt"),
    ),
];

/// Remembers the paragraphs written so far, so that a shared licence stands once.
#[derive(Default)]
pub struct Notices {
    paragraphs: Vec<(String, String)>,
}

impl Notices {
    pub fn of(&mut self, krate: &Crate) -> String {
        let Package {
            name,
            version,
            description,
            license,
            repository,
            ..
        } = krate.package;
        let mut shipped = files(krate.package, &["LICEN", "COPYING"]);
        shipped.extend(krate.package.license_file().and_then(read));
        let mut notice = format!("{name} {version}");
        notice.extend(
            description
                .iter()
                .map(|text| format!(": {}", text.split_whitespace().join(" "))),
        );
        notice.extend(repository.iter().map(|url| format!(" <{url}>")));
        if krate.is_third_party() || !shipped.is_empty() {
            let licence = license.as_deref().unwrap_or("see below");
            notice += &format!("\nCut and changed to fit one file. Licence: {licence}");
            let text = required_text(krate, shipped).join("\n\n");
            let paragraphs = text.split("\n\n").filter(|it| !it.trim().is_empty());
            let body = paragraphs.map(|paragraph| self.once(paragraph, name));
            notice.extend(body.dedup().map(|paragraph| format!("\n\n{paragraph}")));
        }
        // The space keeps a line that starts with `/` or `!` from becoming a doc comment.
        let comment = |line: &str| format!("// {}", line.replace(char::is_control, " ").trim());
        notice
            .lines()
            .map(|line| comment(line).trim_end().to_owned() + "\n")
            .collect()
    }

    fn once(&mut self, paragraph: &str, owner: &str) -> String {
        let words = paragraph.split_whitespace().join(" ");
        match self.paragraphs.iter().find(|(seen, _)| *seen == words) {
            Some((_, first)) if !paragraph.lines().any(is_copyright) => {
                format!("The terms are those given above for {first}.")
            }
            _ => {
                self.paragraphs.push((words, owner.to_owned()));
                paragraph.trim_matches('\n').to_owned()
            }
        }
    }
}

/// The copyright lines, the terms and any NOTICE file, given the licence files that are `shipped`.
fn required_text(krate: &Crate, shipped: Vec<String>) -> Vec<String> {
    let expression = krate.package.license.as_deref().unwrap_or_default();
    let is_choice = !expression.contains(" AND ");
    let names = |name: &str| expression.split([' ', '/', '(', ')']).contains(&name);
    if is_choice && UNCONDITIONAL.into_iter().any(names) {
        return Vec::new();
    }
    let standard = STANDARD
        .iter()
        .filter(|it| names(it.0))
        .map(|&(_, mark, terms)| {
            // Apache's own text goes on with a template that is no part of the terms.
            let own = shipped
                .iter()
                .find(|text| text.contains(mark) && !terms.trim().ends_with(mark));
            own.map_or(terms, String::as_str).to_owned()
        });
    let mut terms = standard
        .take(if is_choice { 1 } else { usize::MAX })
        .collect_vec();
    if terms.is_empty() || !is_choice {
        let others = shipped
            .iter()
            .filter(|text| !STANDARD.iter().any(|it| names(it.0) && text.contains(it.1)));
        terms.extend(others.take(if is_choice { 1 } else { usize::MAX }).cloned());
    }

    let in_files = shipped.iter().flat_map(|text| text.lines()).map(str::trim);
    let in_source = krate.copyrights.iter().map(String::as_str);
    let mut copyrights = in_files
        .filter(|it| is_copyright(it))
        .chain(in_source)
        .unique()
        .peekable();
    let copyrights = match (copyrights.peek(), &krate.package.authors[..]) {
        (None, authors @ [_, ..]) => format!("Copyright (c) {}", authors.join(", ")),
        _ => copyrights
            .filter(|line| !terms.iter().any(|it| it.contains(line)))
            .join("\n"),
    };
    [vec![copyrights], terms, files(krate.package, &["NOTICE"])].concat()
}

/// The package's own files whose names have one of `starts`, the shortest first.
fn files(package: &Package, starts: &[&str]) -> Vec<String> {
    let entries = fs::read_dir(package.manifest_path.with_file_name(""))
        .into_iter()
        .flatten();
    let is_wanted = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_uppercase();
        starts.iter().any(|start| name.starts_with(start))
    };
    entries
        .flatten()
        .filter(is_wanted)
        .filter_map(|entry| read(entry.path()))
        .sorted_by_key(|text| (text.len(), text.clone()))
        .collect()
}

fn read(path: impl AsRef<Path>) -> Option<String> {
    Some(fs::read_to_string(path).ok()?.replace("\r\n", "\n"))
}
