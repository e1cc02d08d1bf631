//! The record of a conversation. It keeps the start and the end, so its size is bounded.

use comparison::{utf8, visible};
use itertools::Itertools;
use std::collections::VecDeque;
use std::mem;

/// How many of each speaker's first lines are kept.
const FIRST_LINES: usize = 25;
const LAST_LINES: usize = 10;
/// More than is ever shown of a line.
const LINE_BYTES: usize = 1024;

/// What an interactor and a solution said. As in Kattis's samples, a line that starts with `<`
/// went to the solution, and one that starts with `>` came from it.
#[derive(Clone, Debug, Default)]
pub struct Dialogue {
    first: Vec<Line>,
    last: VecDeque<Line>,
    /// By speaker.
    counts: [usize; 2],
    unfinished: [Vec<u8>; 2],
}

#[derive(Clone, Copy, Debug)]
pub enum Speaker {
    Interactor,
    Solution,
}

type Line = (Speaker, Vec<u8>);

impl Dialogue {
    /// The first lines of each speaker, safe to print.
    pub fn beginning(&self) -> String {
        let shown = self.first.iter().map(show).join("\n");
        match self.lines() - self.first.len() {
            0 => shown,
            more => format!("{shown}\n... and {more} more"),
        }
    }

    /// The last lines, safe to print.
    pub fn end(&self) -> String {
        let shown = self.last.iter().map(show).join("\n");
        match self.lines() - self.last.len() {
            0 => shown,
            earlier => format!("... {earlier} lines, then\n{shown}"),
        }
    }

    pub(super) fn lines(&self) -> usize {
        self.counts.iter().sum()
    }

    pub(super) fn has_spoken(&self, speaker: Speaker) -> bool {
        self.counts[speaker as usize] > 0
    }

    pub(super) fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        for part in bytes.split_inclusive(|&byte| byte == b'\n') {
            let line = &mut self.unfinished[speaker as usize];
            line.extend(&part[..part.len().min(LINE_BYTES - line.len())]);
            if part.ends_with(b"\n") {
                self.end_line(speaker);
            }
        }
    }

    /// Takes in what was said without a line end.
    pub(super) fn finish(mut self) -> Self {
        for speaker in [Speaker::Interactor, Speaker::Solution] {
            if !self.unfinished[speaker as usize].is_empty() {
                self.end_line(speaker);
            }
        }
        self
    }

    fn end_line(&mut self, speaker: Speaker) {
        let line = (speaker, mem::take(&mut self.unfinished[speaker as usize]));
        self.counts[speaker as usize] += 1;
        if self.counts[speaker as usize] <= FIRST_LINES {
            self.first.push(line.clone());
        }
        if self.last.len() == LAST_LINES {
            self.last.pop_front();
        }
        self.last.push_back(line);
    }
}

fn show((speaker, bytes): &Line) -> String {
    let mark = match speaker {
        Speaker::Interactor => '<',
        Speaker::Solution => '>',
    };
    let line = format!("{mark} {}", visible(&utf8(bytes.trim_ascii_end())));
    line.trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_whole_lines_from_both_ends() {
        let mut dialogue = Dialogue::default();
        for turn in 1..=100 {
            dialogue.record(Speaker::Solution, b"? ");
            dialogue.record(Speaker::Solution, format!("{turn}\r\n").as_bytes());
            dialogue.record(Speaker::Interactor, b"no\n");
        }
        dialogue.record(Speaker::Solution, &[b'!'; 5000]);
        let dialogue = dialogue.finish();
        let (beginning, end) = (dialogue.beginning(), dialogue.end());
        assert!(beginning.starts_with("> ? 1\n< no\n> ? 2\n"), "{beginning}");
        assert!(
            beginning.ends_with("> ? 25\n< no\n... and 151 more"),
            "{beginning}"
        );
        assert!(
            end.starts_with("... 191 lines, then\n< no\n> ? 97\n"),
            "{end}"
        );
        assert!(end.ends_with("!!...") && end.len() < 400, "{end}");
    }
}
