//! How judges name the files of a case.
//!
//! | Input | Answer | From |
//! |---|---|---|
//! | `X.in` | `X.ans` or `X.out` | Kattis, CSES, `oj` |
//! | `in/X.in`, `in/X.txt`, `in/X` | the same name in `out`, or `out/X.out` | Library Checker, AtCoder |
//! | `tests/01` | `tests/01.a` | Polygon |

use std::path::{Path, PathBuf};

const ANSWER_EXTENSIONS: [&str; 3] = ["ans", "out", "a"];

pub fn is_input(path: &Path) -> bool {
    let answers = answer_folder(path).filter(|folder| folder.is_dir());
    let is_numbered = name(path).bytes().all(|byte| byte.is_ascii_digit());
    match extension(path).as_str() {
        "in" => true,
        "" | "txt" => answers.is_some() || (is_numbered && beside(path, "a").is_some()),
        _ => (answers.zip(path.file_name()))
            .is_some_and(|(folder, name)| folder.join(name).is_file()),
    }
}

/// What a case is named after: the path of its input, less an extension that says nothing.
pub fn stem(input: &Path) -> PathBuf {
    match extension(input).as_str() {
        "in" | "txt" => input.with_extension(""),
        _ => input.to_owned(),
    }
}

pub fn answer(input: &Path) -> Option<PathBuf> {
    let answer_beside = |path: &Path| ANSWER_EXTENSIONS.iter().find_map(|it| beside(path, it));
    answer_beside(input).or_else(|| {
        let twin = answer_folder(input)?.join(input.file_name()?);
        answer_beside(&twin).or(twin.is_file().then_some(twin))
    })
}

/// The file that has `extension`, in small or capital letters, in place of the one of `path`.
pub fn beside(path: &Path, extension: &str) -> Option<PathBuf> {
    let spellings = [extension.to_owned(), extension.to_uppercase()];
    let mut paths = spellings.iter().map(|it| path.with_extension(it));
    paths.find(|other| other.is_file() && other != path)
}

/// The `out` folder that goes with the `in` folder of `input`.
fn answer_folder(input: &Path) -> Option<PathBuf> {
    let folder = input.parent()?;
    let twin = match folder.file_name()?.to_str()? {
        "in" => "out",
        "IN" => "OUT",
        "input" => "output",
        _ => return None,
    };
    Some(folder.with_file_name(twin))
}

/// Whether someone may have meant the file as part of a case: `3.in.txt`, `output2.txt`, `O.1`.
pub fn looks_like_test_data(path: &Path) -> bool {
    const ROLES: [&str; 10] = [
        "in", "inp", "input", "ans", "answer", "out", "output", "expected", "sol", "err",
    ];
    let (name, extension) = (name(path), extension(path));
    let folder = path.parent().map(self::name).unwrap_or_default();
    let mut words = name.rsplit(|c: char| !c.is_alphabetic());
    let is_numbered = name.ends_with(|c: char| c.is_ascii_digit());
    match words.find(|word| !["", "txt", "gz"].contains(word)) {
        Some(word) if ROLES.contains(&word) => true,
        Some("i" | "o") if is_numbered => true,
        None => name.contains(|c: char| c.is_ascii_digit()),
        _ if extension == "a" => !name.starts_with("lib"),
        _ => ROLES.contains(&folder.as_str()) && ["", "txt"].contains(&extension.as_str()),
    }
}

/// Whether `path` is in a package, but holds nothing that a solution is run on.
pub fn is_other_part_of_package(path: &Path) -> bool {
    let has_sibling = |name| path.with_file_name(name).exists();
    let name = name(path);
    let tests_a_validator = ["invalid_input", "invalid_output", "valid_output"]
        .contains(&name.trim_end_matches('s'))
        && (has_sibling("../problem.yaml") || (has_sibling("../data") && has_sibling("secret")));
    let is_polygons = has_sibling("problem.xml") && has_sibling("tests") && name != "tests";
    let is_library_checkers = name == "gen" && has_sibling("info.toml");
    tests_a_validator || is_polygons || is_library_checkers
}

/// An editor's backup, or the `._CASE.in` of metadata that macOS puts in an archive.
pub fn is_litter(path: &Path) -> bool {
    let name = name(path);
    name.starts_with('.') || name.ends_with(['~', '#'])
}

/// In small letters.
fn name(path: &Path) -> String {
    (path.file_name().unwrap_or_default().to_string_lossy()).to_lowercase()
}

/// In small letters.
fn extension(path: &Path) -> String {
    (path.extension().unwrap_or_default().to_string_lossy()).to_lowercase()
}
