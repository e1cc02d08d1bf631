//! What counts as a blank: a space of any kind, or a line end. Each function looks at the start of
//! some text.

/// Whether `byte` is an ASCII space or part of a line end. It parts words in any encoding.
pub fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// The length of an ASCII blank, of any other of Unicode's spaces, or of a byte order mark, which
/// joining two files leaves between two words. It is 0 if `text` starts with none of them.
#[inline]
pub fn blank_length(text: &[u8]) -> usize {
    match text {
        [byte @ 0..=0x7f, ..] => is_blank(byte).into(),
        [0xc2, 0x85 | 0xa0, ..] => 2,
        [0xe2, 0x80, 0x80..=0x8a | 0xa8 | 0xa9 | 0xaf, ..] | [0xe2, 0x81, 0x9f, ..] => 3,
        [0xe1, 0x9a, 0x80, ..] | [0xe3, 0x80, 0x80, ..] | [0xef, 0xbb, 0xbf, ..] => 3,
        _ => 0,
    }
}

/// The length of an LF, a CRLF or a CR, or 0 if `text` starts with none.
pub fn line_end_length(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

/// Like [`blank_length`], but 0 for a line end.
#[inline]
pub fn space_length(text: &[u8]) -> usize {
    match text {
        [b'\r' | b'\n', ..] => 0,
        _ => blank_length(text),
    }
}

#[cfg(test)]
mod tests {
    use super::blank_length;

    #[test]
    fn the_blanks_are_those_of_unicode_and_the_byte_order_mark() {
        for character in '\0'..=char::MAX {
            let is_blank = character.is_whitespace() || character == '\u{feff}';
            let expected = if is_blank { character.len_utf8() } else { 0 };
            let mut bytes = [0; 4];
            let text = character.encode_utf8(&mut bytes).as_bytes();
            assert_eq!(blank_length(text), expected, "{character:?}");
        }
    }
}
