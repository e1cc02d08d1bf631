//! Searching a folder for cases.

use super::{Case, CaseRules, has_extension, layouts};
use crate::text::shown;
use crate::walk::is_hidden;
use anyhow::Result;
use itertools::Itertools;
use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// What a folder holds.
#[derive(Clone, Debug, Default)]
pub struct TestData {
    /// In order of path, with 2 before 10.
    pub cases: Vec<Case>,
    /// The files that are part of no case, as paths from the folder.
    pub other_files: Vec<PathBuf>,
}

impl TestData {
    /// Searches all of a folder, through symbolic links. One that does not exist is empty.
    /// If `path` is a file, that is the only input.
    pub fn find(path: &Path) -> Result<Self> {
        let path = path::absolute(path)?;
        let (dir, depth) = match path.parent() {
            Some(parent) if path.is_file() => (parent, 1),
            _ => (path.as_path(), usize::MAX),
        };
        let own_files = files(dir, depth)?;
        let mut candidates = own_files.clone();
        // The folder may be an `in` whose answers are in the `out` beside it.
        let siblings = dir.parent().into_iter().flat_map(fs::read_dir).flatten();
        let siblings = siblings.flatten().map(|entry| entry.path());
        let folders = siblings.filter(|path| path.is_dir()).collect_vec();
        if let Some(answer_folder) = layouts::answers(&folders).get(dir) {
            candidates.extend(files(answer_folder, depth)?);
        }
        let answers = layouts::answers(&candidates);
        let case = |input: &Path| Case::below(dir, input, answers.get(input).copied());
        let mut data = Self::default();
        if path.is_file() {
            data.cases.push(case(&path)?);
            return Ok(data);
        }

        let mut used: HashSet<_> = answers.values().map(|path| path.to_path_buf()).collect();
        for file in &own_files {
            if answers.contains_key(&**file) || (has_extension(file, "in") && !used.contains(file))
            {
                let case = case(file)?;
                used.extend(case.beside("err"));
                used.extend(case.beside(CaseRules::EXTENSION));
                used.insert(file.clone());
                data.cases.push(case);
            }
        }
        for other in own_files.iter().filter(|file| !used.contains(*file)) {
            data.other_files.push(other.strip_prefix(dir)?.to_owned());
        }
        Ok(data)
    }

    /// A line that names the first few of the other files, if there are any.
    pub fn describe_other_files(&self) -> Option<String> {
        let mut names = self.other_files.iter().map(|path| shown(path));
        let listed = names.by_ref().take(5).join(", ");
        match names.count() {
            _ if listed.is_empty() => None,
            0 => Some(format!("part of no case: {listed}")),
            more => Some(format!("part of no case: {listed} and {more} more")),
        }
    }
}

fn files(dir: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(dir).max_depth(depth).follow_links(true);
    let is_searched = |entry: &DirEntry| {
        let is_skipped_folder =
            entry.file_type().is_dir() && is_other_part_of_package(entry.path());
        entry.depth() == 0 || !(is_hidden(entry.path()) || is_skipped_folder)
    };
    let entries = walk.sort_by_key(natural_key).into_iter();
    let mut files = Vec::new();
    for entry in entries.filter_entry(is_searched) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Err(error) if hides_cases(&error) => return Err(error.into()),
            _ => {}
        }
    }
    Ok(files)
}

/// Whether the folder is in a jury's package, but holds nothing that a solution is run on.
fn is_other_part_of_package(path: &Path) -> bool {
    let has_sibling = |name| path.with_file_name(name).exists();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let tests_a_validator = ["invalid_input", "invalid_output", "valid_output"]
        .contains(&name.trim_end_matches('s'))
        && (has_sibling("../problem.yaml") || (has_sibling("../data") && has_sibling("secret")));
    let is_polygons = has_sibling("problem.xml") && has_sibling("tests") && name != "tests";
    let is_library_checkers = name == "gen" && has_sibling("info.toml");
    tests_a_validator || is_polygons || is_library_checkers
}

/// The name with its numbers padded to one width, then the name itself to part `01` from `1`.
fn natural_key(entry: &DirEntry) -> (Vec<u8>, OsString) {
    const WIDTH: usize = 20;
    let name = entry.file_name();
    let mut padded = Vec::new();
    let bytes = name.as_encoded_bytes();
    for run in bytes.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            padded.extend(b"0".repeat(WIDTH.saturating_sub(run.len())));
        }
        padded.extend(run);
    }
    (padded, name.to_owned())
}

/// A link back to an ancestor hides none, nor does a link to nowhere unless it is an input.
fn hides_cases(error: &walkdir::Error) -> bool {
    let is_input = |path| has_extension(path, "in") && !is_hidden(path);
    let leads_nowhere = |path| !is_input(path) && !Path::exists(path);
    error.loop_ancestor().is_none() && !error.path().is_some_and(leads_nowhere)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `CASE=ANSWER` for each case among `files`, and then the other files.
    fn found(files: &str) -> (String, String) {
        let dir = tempfile::tempdir().unwrap();
        for file in files.split_whitespace().map(|file| dir.path().join(file)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, " \n").unwrap();
        }
        let shown = |path: &PathBuf| {
            let parts = path.strip_prefix(&dir).unwrap_or(path).iter();
            parts
                .map(|part| part.to_str().unwrap().to_lowercase())
                .join("/")
        };
        let data = TestData::find(dir.path()).unwrap();
        let mut cases = data.cases.iter().map(|case| {
            assert_eq!(case.error, None, "every file is blank");
            format!("{}={}", case.name, case.answer.iter().map(shown).join(""))
        });
        (
            cases.join(" "),
            data.other_files.iter().map(shown).join(" "),
        )
    }

    #[test]
    fn numbers_in_names_sort_by_value() {
        let names = "01= 1= 2= 10= a= b2/9= b2/11= b10/1= c-3x= c-20=";
        assert_eq!(found(&names.replace('=', ".in")).0, names);
    }

    #[test]
    fn knows_the_layouts_of_the_judges() {
        for (files, cases) in [
            ("1.in 1.ans 1.err 2.in 2.out", "1=1.ans 2=2.out"),
            ("A.IN A.OUT b.1.in b.1.ANS", "A=a.out b.1=b.1.ans"),
            ("in/a.txt out/a.txt in/b out/b", "in/a=out/a.txt in/b=out/b"),
            ("in/g.1 out/g.1", "in/g.1=out/g.1"),
            ("info.toml gen/x.in in/x.in out/x.out", "in/x=out/x.out"),
            (
                "problem.xml tests/01 tests/01.a files/01 files/01.a",
                "tests/01=tests/01.a",
            ),
            (
                "data/secret/1.in data/invalid_input/1.in data/valid_output/1.in",
                "data/secret/1=",
            ),
            ("task.in.1a task.out.1a", "task.in.1a=task.out.1a"),
            (
                "input2.txt output2.txt in_2.txt out_2.txt",
                "in_2=out_2.txt input2=output2.txt",
            ),
            ("3.in.txt 3.ans.txt I.1 O.1", "3.in=3.ans.txt I.1=o.1"),
            (
                "in/1.in out/1.in in/t.a.txt out/t.a.txt",
                "in/1=out/1.in in/t.a=out/t.a.txt",
            ),
            ("001.dat 001.ans", "001.dat=001.ans"),
            (
                "1.in 1.ok 1.out 2.in 2.res 3.in 3.out 3.sol",
                "1=1.ok 2=2.res 3=3.out",
            ),
            ("1.dat 1.in 1.ans", "1=1.ans"),
            ("in/1.dat out/1.dat", "in/1.dat=out/1.dat"),
            (
                "input.txt output.txt expected_output.txt",
                "input=expected_output.txt",
            ),
            ("input_2.txt expected_2.txt", "input_2=expected_2.txt"),
            ("inputs/2.txt outputs/2.txt", "inputs/2=outputs/2.txt"),
            ("inputs/2 expected_outputs/2", "inputs/2=expected_outputs/2"),
            ("inputs/2.in answers/2.ans", "inputs/2=answers/2.ans"),
            ("input/2.txt results/2.txt", "input/2=results/2.txt"),
            ("i/i.1 i/o.1", "i/i.1=i/o.1"),
            ("01/TASK.INP 01/TASK.OUT", "01/TASK.INP=01/task.out"),
            (
                "input/input00.txt output/output00.txt",
                "input/input00=output/output00.txt",
            ),
            (
                "sampleInput1.txt sampleOutput1.txt",
                "sampleInput1=sampleoutput1.txt",
            ),
            (
                "in.in out.in out.ans i.in o.in a.in a.a",
                "a=a.a i= in= o= out=out.ans",
            ),
            (
                "in/out.txt out/out.txt .git/1.in .git/1.ans",
                "in/out=out/out.txt",
            ),
            (
                "invalid_input/1.in secret/1.in",
                "invalid_input/1= secret/1=",
            ),
        ] {
            assert_eq!(found(files).0, cases, "{files}");
        }
    }

    #[test]
    fn any_other_file_is_only_listed() {
        let others = "1.out 4.ans a a.out input1.txt notes.out notes.txt out.txt tests/02";
        let files = format!("1.in 1.ans 1.err 1.in~ ._1.in {others}");
        assert_eq!(found(&files), ("1=1.ans".to_owned(), others.to_owned()));
    }

    #[test]
    fn an_input_or_its_folder_finds_the_answers_beside_that() {
        let dir = tempfile::tempdir().unwrap();
        for folder in ["in", "out"].map(|it| dir.path().join(it)) {
            fs::create_dir(&folder).unwrap();
            fs::write(folder.join("a.txt"), "").unwrap();
        }
        for path in ["in", "in/a.txt"] {
            let cases = TestData::find(&dir.path().join(path)).unwrap().cases;
            assert_eq!(cases[0].answer, Some(dir.path().join("out/a.txt")));
        }
    }
}
