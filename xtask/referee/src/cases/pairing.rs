//! Which files are the input and the answer of one case.
//!
//! Two files are a case if their paths differ only where one says "input" and the other says
//! "output" or "answer": `1.in` with `1.ans`, `in/a.txt` with `out/a.txt`, `input2.txt` with
//! `output2.txt`, or `I.1` with `O.1`. Polygon's `01` says nothing, and goes with `01.a`.

use itertools::Itertools;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// What a word of a path says. Of two answers to one input, the earlier kind is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Input,
    Answer,
    Output,
}

/// A path, taken apart where it says a role.
struct Spelling {
    /// The text around those words, which both files of a case share.
    frame: Vec<String>,
    words: Vec<(String, Role)>,
    /// What the extension says, whether or not a `.txt` follows it.
    extension: Option<Role>,
    is_polygon_answer: bool,
}

/// The answer of each of `files` that has one.
pub fn answers(files: &[PathBuf]) -> HashMap<&Path, &Path> {
    let spellings = files
        .iter()
        .map(|path| (path.as_path(), Spelling::of(path)))
        .collect_vec();
    let mut pairs = Vec::new();
    for group in spellings
        .iter()
        .into_group_map_by(|(_, it)| &it.frame)
        .values()
    {
        for ((input, says), (answer, replies)) in group.iter().cartesian_product(group) {
            pairs.extend(
                says.distance_to_answer(replies)
                    .map(|distance| (distance, *input, *answer)),
            );
        }
    }
    // The nearest pairs come first, so that `out.ans` goes with `out.in` and not with `in.in`.
    pairs.sort();
    let (mut answers, mut taken) = (HashMap::new(), HashSet::new());
    for (_, input, answer) in pairs {
        if !taken.contains(input) && !taken.contains(answer) {
            taken.extend([input, answer]);
            answers.insert(input, answer);
        }
    }
    answers
}

/// Whether the folder `answers` may hold the answers to the files in the folder `inputs`.
pub fn are_twin_folders(inputs: &Path, answers: &Path) -> bool {
    let (inputs, answers) = (Spelling::of(inputs), Spelling::of(answers));
    inputs.frame == answers.frame && inputs.distance_to_answer(&answers).is_some()
}

impl Spelling {
    fn of(path: &Path) -> Self {
        let extension_of = |path: &Path| {
            path.extension()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase()
        };
        let mut path = path.to_owned();
        if extension_of(&path) == "txt" {
            path.set_extension("");
        }
        let is_number = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
        let stem = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let ending = extension_of(&path);
        let extension = if ending == "a" {
            Some(Role::Answer)
        } else {
            role_of(&ending)
        };
        if extension.is_some() {
            path.set_extension("");
        } else if is_number(&ending) && (stem == "i" || stem == "o") {
            // A single letter says a role only here, as problems are called `a` and `i` too.
            path.set_file_name(format!(
                "{}.{ending}",
                if stem == "i" { "in" } else { "out" }
            ));
        }

        let (mut frame, mut words, mut text) = (Vec::new(), Vec::new(), String::new());
        let characters = path.to_string_lossy().chars().collect_vec();
        for run in characters.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic()) {
            let run = String::from_iter(run);
            // A long word may follow other letters, as in `sampleInput`.
            let long = ["input", "output", "answer"]
                .iter()
                .find(|it| run.to_ascii_lowercase().ends_with(*it));
            let (before, word) = run.split_at(long.map_or(0, |it| run.len() - it.len()));
            match role_of(word) {
                Some(role) => {
                    frame.push(std::mem::take(&mut text) + before);
                    words.push((word.to_owned(), role));
                }
                None => text += &run,
            }
        }
        frame.push(text);
        Self {
            frame,
            words,
            extension,
            is_polygon_answer: ending == "a" && is_number(&stem),
        }
    }

    /// If `other` answers this input: in how many words they differ, and what kind of answer it is.
    fn distance_to_answer(&self, other: &Self) -> Option<(usize, Role)> {
        let differences = self
            .words
            .iter()
            .zip(&other.words)
            .filter(|(own, other)| own != other);
        let roles = differences
            .map(|(own, other)| (own.1, other.1))
            .collect_vec();
        let words_fit = roles
            .iter()
            .all(|&(own, other)| own == Role::Input && other != Role::Input);
        let extensions_fit = match (self.extension, other.extension) {
            (own, others) if own == others => !roles.is_empty(),
            (Some(Role::Answer | Role::Output), _) | (_, Some(Role::Input)) => false,
            (Some(Role::Input), Some(_)) => true,
            _ => !roles.is_empty() || other.is_polygon_answer,
        };
        let kind = other.extension.or(roles.last().map(|it| it.1))?;
        (words_fit && extensions_fit).then_some((roles.len(), kind))
    }
}

fn role_of(word: &str) -> Option<Role> {
    match word.to_ascii_lowercase().as_str() {
        "in" | "inp" | "input" => Some(Role::Input),
        "ans" | "answer" => Some(Role::Answer),
        "out" | "output" => Some(Role::Output),
        _ => None,
    }
}
