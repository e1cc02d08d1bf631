//! Which files are the input and the answer of one case.
//!
//! Two files are a case if their paths differ only where one says "input" and the other says
//! "answer", in any of the words of [`LAYOUTS`]. A final `.txt` says nothing.

use Role::{Answer, Data, Input, Outcome, Output};
use itertools::Itertools;
use std::collections::{HashMap, HashSet};
use std::mem;
use std::path::{Path, PathBuf};

/// The words for each role: first those that count anywhere in a path, as in `in/a.txt`,
/// `input2.txt` and `1.in`, and then those that count only as an extension.
const LAYOUTS: [(Role, &[&str], &[&str]); 7] = [
    (Input, &["in", "inp", "input", "inputs"], &[]),
    (Data, &[], &["dat"]),
    (Answer, &["ans", "answer", "answers"], &["a", "ok"]),
    (Answer, &["expected", "correct"], &["exp"]),
    (Output, &["out", "output", "outputs"], &[]),
    (Outcome, &["result", "results"], &["res"]),
    (Outcome, &["solution", "solutions"], &["sol"]),
];

/// The first two are inputs. Of two files that fit one case, the earlier role is taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Input,
    Data,
    Answer,
    Output,
    Outcome,
}

/// A path, taken apart where it says a role.
#[derive(Default)]
struct Spelling {
    /// The text around those words, which both files of a case share.
    frame: Vec<String>,
    words: Vec<(String, Role)>,
    extension: Option<Role>,
    /// Polygon's `01.a` answers `01`, which says nothing.
    is_polygon_answer: bool,
}

/// The answer of each of `files` that has one.
pub fn answers(files: &[PathBuf]) -> HashMap<&Path, &Path> {
    let spellings = files.iter().map(|path| (Spelling::of(path), &**path));
    let groups = spellings.into_group_map_by(|(spelling, _)| spelling.frame.clone());
    let mut pairs = Vec::new();
    for group in groups.values() {
        for ((own, input), (other, answer)) in group.iter().cartesian_product(group) {
            let distance = own.distance_to_answer(other);
            pairs.extend(distance.map(|distance| (distance, own.extension, *input, *answer)));
        }
    }
    // The nearest pairs come first, so that `out.ans` goes with `out.in` and not with `in.in`.
    pairs.sort();
    let mut answers = HashMap::new();
    let mut taken = HashSet::new();
    for (.., input, answer) in pairs {
        if !taken.contains(input) && !taken.contains(answer) {
            taken.extend([input, answer]);
            answers.insert(input, answer);
        }
    }
    answers
}

impl Spelling {
    fn of(path: &Path) -> Self {
        let mut spelling = Self::default();
        let mut path = path.to_owned();
        if super::has_extension(&path, "txt") {
            path.set_extension("");
        }
        let stem = path.file_stem().unwrap_or_default().display().to_string();
        let extension = path.extension().unwrap_or_default().display().to_string();
        let is_number = |text: &str| text.parse::<u64>().is_ok();
        spelling.is_polygon_answer = is_number(&stem) && extension.eq_ignore_ascii_case("a");
        spelling.extension = role_of(&extension, true);
        match stem.as_str() {
            _ if spelling.extension.is_some() => path.set_file_name(stem),
            // A single letter says a role only in `I.1` and `O.1`, as problems are called `i` too.
            "I" | "i" if is_number(&extension) => path.set_file_name(format!("in.{extension}")),
            "O" | "o" if is_number(&extension) => path.set_file_name(format!("out.{extension}")),
            _ => {}
        }

        let mut text = String::new();
        let mut whole = path.display().to_string();
        // These two words say one thing.
        for expected_output in ["expected_output", "expected-output", "expectedOutput"] {
            whole = whole.replace(expected_output, "answer");
        }
        let characters = whole.chars().collect_vec();
        for run in characters.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic()) {
            let run = String::from_iter(run);
            // A long word may follow other letters, as in `sampleInput`.
            let splits = run.char_indices().map(|(index, _)| run.split_at(index));
            let mut splits = splits.filter(|(before, word)| before.is_empty() || word.len() >= 5);
            match splits.find_map(|(before, word)| Some((before, word, role_of(word, false)?))) {
                Some((before, word, role)) => {
                    spelling.frame.push(mem::take(&mut text) + before);
                    spelling.words.push((word.to_owned(), role));
                }
                None => text += &run,
            }
        }
        spelling.frame.push(text);
        spelling
    }

    /// If `other` answers this input: in how many words they differ, and what kind of answer it is.
    fn distance_to_answer(&self, other: &Self) -> Option<(usize, Role)> {
        let words = self.words.iter().zip(&other.words);
        let differences = words.filter(|(own, other)| own != other);
        let (inputs, answers): (Vec<_>, Vec<_>) = differences.map(|(a, b)| (a.1, b.1)).unzip();
        let words_fit = inputs.iter().all(|&role| role == Input) && !answers.contains(&Input);
        let extensions_fit = match (self.extension, other.extension) {
            (own, others) if own == others => !answers.is_empty(),
            (Some(Answer | Output | Outcome), _) | (_, Some(Input | Data)) => false,
            (Some(_), Some(_)) => true,
            _ => !answers.is_empty() || other.is_polygon_answer,
        };
        let kind = other.extension.or(answers.last().copied())?;
        (words_fit && extensions_fit).then_some((answers.len(), kind))
    }
}

fn role_of(word: &str, is_extension: bool) -> Option<Role> {
    let word = &*word.to_ascii_lowercase();
    let mut rows = LAYOUTS.iter();
    let row = rows.find(|row| row.1.contains(&word) || (is_extension && row.2.contains(&word)))?;
    Some(row.0)
}
