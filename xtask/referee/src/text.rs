//! From bytes to text, and from text to something safe to print.

use anyhow::{Context, Result};
use itertools::Itertools;
use std::borrow::Cow;
use std::fs;
use std::path::{self, Path, PathBuf};

const EXCERPT_WIDTH: usize = 200;

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

/// Reads a text file, without the marks that an editor may have put around it.
pub(crate) fn read(path: &Path) -> Result<String> {
    Ok(unmarked(&decode(&read_bytes(path)?)).to_owned())
}

fn unmarked(text: &str) -> &str {
    let text = text.trim_start_matches('\u{feff}');
    match text.trim_ascii_end().strip_suffix('\x1a') {
        Some(before_ctrl_z) => before_ctrl_z.trim_end_matches('\x1a'),
        None => text,
    }
}

/// The file for another program to read: `path` itself, or else `copy`, which is written without
/// an editor's marks.
pub(crate) fn plain_file(path: &Path, copy: PathBuf) -> Result<PathBuf> {
    let bytes = read_bytes(path)?;
    let is_utf16 = matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    let text = decode(&bytes);
    if !is_utf16 && unmarked(&text).len() == text.len() {
        return Ok(path::absolute(path)?);
    }
    write(&copy, unmarked(&text))?;
    Ok(copy)
}

/// Decodes UTF-16 with a byte order mark, or else UTF-8 with bad bytes spelled `\xNN`.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let unit = match bytes {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return utf8(bytes),
    };
    let (pairs, odd_byte) = bytes.as_chunks();
    let units = pairs.iter().copied().map(unit).collect_vec();
    (String::from_utf16_lossy(&units) + &utf8(odd_byte)).into()
}

/// Spells out bad bytes, so that different ones stay different.
pub(crate) fn utf8(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    (bytes.utf8_chunks())
        .map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii()))
        .collect()
}

/// The first `max_lines` of `text`, with long lines cut and invisible characters spelled out.
pub fn excerpt(text: &str, max_lines: usize) -> String {
    excerpt_of_lines(text.split_terminator('\n'), max_lines)
}

pub(crate) fn excerpt_of_lines<'a>(
    mut lines: impl Iterator<Item = &'a str>,
    max_lines: usize,
) -> String {
    let shown = lines.by_ref().take(max_lines);
    let shown = shown.map(|line| visible(line, EXCERPT_WIDTH)).join("\n");
    match lines.count() {
        0 => shown,
        more => format!("{shown}\n... and {more} more"),
    }
}

/// The first `width` characters of `line`, with the invisible ones spelled out.
pub(crate) fn visible(line: &str, width: usize) -> String {
    let mut rest = line.chars();
    let mut shown = String::new();
    for next in rest.by_ref().take(width) {
        match next {
            '\'' | '"' | '\\' => shown.push(next),
            _ => shown.extend(next.escape_debug()),
        }
    }
    shown + rest.next().map_or("", |_| "...")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_file_loses_its_editors_marks() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for bytes in [
            &b"\xef\xbb\xbf7\r\n\x1a"[..],
            b"\xff\xfe7\0\r\0\n\0",
            b"\xfe\xff\x007",
        ] {
            fs::write(&file, bytes).unwrap();
            assert_eq!(read(file.path()).unwrap().trim_end(), "7");
            let copy = tempfile::NamedTempFile::new().unwrap();
            let plain = plain_file(file.path(), copy.path().to_owned()).unwrap();
            assert_eq!(fs::read(plain).unwrap().trim_ascii_end(), b"7");
        }
    }

    #[test]
    fn an_excerpt_is_short_and_safe_to_print() {
        let text = decode(b"it's \x1b[2J\xc0\r\n2\n3\n4\n");
        assert_eq!(
            excerpt(&text, 2),
            "it's \\u{1b}[2J\\xc0\\r\n2\n... and 2 more"
        );
    }
}
