//! Searching a folder for cases.

use super::{Case, layout};
use anyhow::Result;
use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// What a folder holds.
#[derive(Clone, Debug, Default)]
pub struct TestData {
    /// In order of path, with 2 before 10.
    pub cases: Vec<Case>,
    /// Files that look like test data but belong to no case, which the user must be told of.
    pub strays: Vec<PathBuf>,
}

/// The cases of [`TestData::find`], for a caller that gives no verdict on the whole folder.
pub fn find_cases(dir: impl AsRef<Path>) -> Result<Vec<Case>> {
    Ok(TestData::find(dir.as_ref())?.cases)
}

impl TestData {
    /// What to tell the user about a stray.
    pub const STRAY_ADVICE: &str = "part of no case: name the files CASE.in and CASE.ans";

    /// Searches all of `dir`, through symbolic links. A folder that does not exist is empty.
    pub fn find(dir: &Path) -> Result<Self> {
        let (inputs, mut strays): (Vec<_>, Vec<_>) =
            (files(dir)?.into_iter()).partition(|path| layout::is_input(path));
        let cases = inputs.iter().map(|input| Case::below(dir, input));
        let cases = cases.collect::<Result<Vec<_>>>()?;

        // Some file systems find a file by a name in other letters than its own.
        let folded = |path: &Path| path.to_string_lossy().to_lowercase();
        let mut claimed = HashSet::new();
        for case in &cases {
            // These may be there without being read: a blank `.err`, an `.out` beside an `.ans`.
            let spare = ["err", "out"].map(|it| layout::beside(&case.input, it));
            claimed.extend(
                spare
                    .iter()
                    .chain([&case.answer])
                    .flatten()
                    .map(|it| folded(it)),
            );
        }
        strays
            .retain(|path| layout::looks_like_test_data(path) && !claimed.contains(&folded(path)));
        Ok(Self { cases, strays })
    }
}

fn files(dir: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(dir)
        .follow_links(true)
        .sort_by_key(natural_key);
    let is_searched = |entry: &DirEntry| {
        let is_subfolder = entry.depth() > 0 && entry.file_type().is_dir();
        !(is_subfolder && layout::is_other_part_of_package(entry.path()))
    };
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(is_searched) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && !layout::is_litter(entry.path()) => {
                files.push(entry.into_path());
            }
            Err(error) if hides_cases(&error) => return Err(error.into()),
            _ => {}
        }
    }
    Ok(files)
}

/// The name with its numbers padded to one width, then the name itself to part `01` from `1`.
fn natural_key(entry: &DirEntry) -> (Vec<u8>, OsString) {
    const WIDTH: usize = 20;
    let name = entry.file_name();
    let mut padded = Vec::new();
    for run in (name.as_encoded_bytes()).chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            padded.extend(b"0".repeat(WIDTH.saturating_sub(run.len())));
        }
        padded.extend(run);
    }
    (padded, name.to_owned())
}

/// A link back to an ancestor hides none, nor does a link to nowhere unless it is an input.
fn hides_cases(error: &walkdir::Error) -> bool {
    let is_input = |path| layout::is_input(path) && !layout::is_litter(path);
    let leads_nowhere = |path| !is_input(path) && !Path::exists(path);
    error.loop_ancestor().is_none() && !error.path().is_some_and(leads_nowhere)
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::Itertools;
    use std::fs;

    /// `CASE=ANSWER` for each case among `files`, and then the strays.
    fn found(files: &str) -> (String, String) {
        let dir = tempfile::tempdir().unwrap();
        for file in files.split_whitespace().map(|file| dir.path().join(file)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, " \n").unwrap();
        }
        let shown = |path: &PathBuf| {
            let parts = path.strip_prefix(&dir).unwrap().iter();
            parts
                .map(|part| part.to_str().unwrap().to_lowercase())
                .join("/")
        };
        let data = TestData::find(dir.path()).unwrap();
        let mut cases = data.cases.iter().map(|case| {
            assert_eq!(case.error, None, "every file is blank");
            format!("{}={}", case.name, case.answer.iter().map(shown).join(""))
        });
        (cases.join(" "), data.strays.iter().map(shown).join(" "))
    }

    #[test]
    fn numbers_in_names_sort_by_value() {
        let names = "01= 1= 2= 10= a= b2/9= b2/11= b10/1= c-3x= c-20=";
        assert_eq!(found(&names.replace('=', ".in")).0, names);
    }

    #[test]
    fn knows_the_layouts_of_the_judges() {
        for (files, cases) in [
            ("1.in 1.ans 1.out 1.err 2.in 2.out", "1=1.ans 2=2.out"),
            ("A.IN A.OUT b.1.in b.1.ANS", "A=a.out b.1=b.1.ans"),
            ("in/a.txt out/a.txt in/b out/b", "in/a=out/a.txt in/b=out/b"),
            ("in/g.1 out/g.1 in/README.md", "in/g.1=out/g.1"),
            ("info.toml gen/x.in in/x.in out/x.out", "in/x=out/x.out"),
            (
                "problem.xml tests/01 tests/01.a files/01 files/01.a",
                "tests/01=tests/01.a",
            ),
            (
                "data/secret/1.in data/invalid_input/1.in data/valid_output/1.in",
                "data/secret/1=",
            ),
            (
                "invalid_input/1.in secret/1.in",
                "invalid_input/1= secret/1=",
            ),
        ] {
            assert_eq!(found(files), (cases.to_owned(), String::new()), "{files}");
        }
    }

    #[test]
    fn reports_what_only_looks_like_a_case() {
        let strays =
            "3.ans.txt 3.in.txt 4.ans 5.in.gz 6.err 7.txt input1.txt o.1 out/x.txt tests/02";
        let others =
            "README.md notes.txt check_output.py 1.interaction 1.in.statement 1.in~ ._1.in";
        assert_eq!(
            found(&format!("{strays} {others}")),
            (String::new(), strays.to_owned())
        );
    }
}
