//! The text of a snapshot.

use itertools::Itertools;
use referee::Outcome;
use std::fs;
use std::path::Path;

const MAX_LINES: usize = 50;

/// The status comes last, because insta forgives blanks at the end of a snapshot.
pub fn transcript(input: &[u8], outcome: &Outcome) -> String {
    let run = &outcome.run;
    let input = section("input", input);
    let stdout = match &outcome.dialogue {
        Some(dialogue) => format!("== dialogue\n{}\n", dialogue.beginning()),
        None => section("stdout", &run.stdout),
    };
    let stderr = section("stderr", &run.stderr);
    format!("{input}{stdout}{stderr}== {}", run.ending)
}

fn section(title: &str, bytes: &[u8]) -> String {
    if bytes.is_empty() {
        return format!("== {title} (empty)\n");
    }
    let text = referee::decode(bytes);
    let notes = [
        referee::is_utf16(bytes).then_some(" (UTF-16)"),
        (!text.ends_with('\n')).then_some(" (no final newline)"),
    ];
    let lines = comparison::first_lines(&text, MAX_LINES);
    let lines = lines.split('\n').map(|line| match line.strip_suffix(' ') {
        Some(start) => format!("{start}\\u{{20}}\n"),
        None => format!("{line}\n"),
    });
    let notes = notes.iter().flatten().join("");
    format!("== {title}{notes}\n{}", lines.format(""))
}

/// The text in the file `snapshot`, if it differs from `transcript` only in how the two sides of a
/// dialogue take turns. That is a matter of chance whenever both speak at once.
pub fn in_stored_order(transcript: String, snapshot: &Path) -> String {
    fn sides(text: &str) -> (Vec<&str>, Vec<&str>) {
        text.lines().partition(|line| line.starts_with('>'))
    }
    let reordered = stored(snapshot).filter(|stored| sides(stored) == sides(&transcript));
    reordered.unwrap_or(transcript)
}

/// Whether the file `snapshot` shows the file `input`.
pub fn is_snapshot_of(input: &Path, snapshot: &Path) -> bool {
    let shown = section("input", &fs::read(input).unwrap_or_default());
    stored(snapshot).is_some_and(|stored| stored.starts_with(&format!("{shown}== ")))
}

fn stored(snapshot: &Path) -> Option<String> {
    let file = fs::read_to_string(snapshot).ok()?.replace("\r\n", "\n");
    let (_header, text) = file.split_once("\n---\n")?;
    Some(text.to_owned())
}
