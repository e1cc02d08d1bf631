//! What counts as a space, a line end and a word. Each function looks at the start of some text.

use std::str::from_utf8;

/// Whether `byte` is an ASCII space or part of a line end. It parts words in any encoding.
#[inline]
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// The length of an LF, a CRLF or a CR, or 0 if `text` starts with none.
#[inline]
pub fn line_end_length(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

/// The length of a space within a line, such as a tab or a non-breaking space, or 0 if `text`
/// starts with none.
#[inline]
pub fn space_length(text: &[u8]) -> usize {
    match first_char(text) {
        Some('\r' | '\n') => 0,
        Some(first) if parts_words(first) => first.len_utf8(),
        _ => 0,
    }
}

/// The length of what comes before the first space or line end.
pub fn word_length(text: &[u8]) -> usize {
    let mut length = 0;
    while let Some(next) = first_char(&text[length..]) {
        if parts_words(next) {
            return length;
        }
        length += next.len_utf8();
    }
    // The word is not UTF-8, so bytes that would be a Unicode space are letters here.
    let rest = text[length..].iter();
    length + rest.take_while(|&&byte| !is_blank(byte)).count()
}

/// Joining two files leaves the byte order mark of the second between two words.
#[inline]
fn parts_words(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

/// The character that `text` starts with, unless that is not UTF-8.
#[inline]
pub fn first_char(text: &[u8]) -> Option<char> {
    match *text.first()? {
        ascii @ 0..=127 => Some(ascii.into()),
        _ => valid_start(&text[..text.len().min(4)]).chars().next(),
    }
}

/// As much of `text` as is UTF-8.
pub fn valid_start(text: &[u8]) -> &str {
    let valid = from_utf8(text).or_else(|bad| from_utf8(&text[..bad.valid_up_to()]));
    valid.unwrap_or_default()
}
