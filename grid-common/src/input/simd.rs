//! The loops that are written for the compiler to turn into SIMD.

use super::blanks::line_end_length;

/// How many cells a search for a mark can skip at once.
const BLOCK: usize = 128;
/// How many cells a SIMD loop takes at a time. It checks any remainder one by one, which is slower.
pub const STEP: usize = 32;

/// Copies up to `rows` tidy rows from the start of `text` to `cells`. A tidy row is a line of exactly
/// `columns` bytes, at least one, and all among `symbols`. Returns how many it copied, and how far
/// apart they start. The caller checks the line end after the last, and reads an untidy row itself.
#[inline(always)] // So that literal `symbols` become constants.
pub fn copy_rows(
    mut text: &[u8],
    cells: &mut Vec<u8>,
    rows: usize,
    columns: usize,
    symbols: &[u8],
) -> (usize, usize) {
    if columns > text.len() || !symbols.iter().all(u8::is_ascii_graphic) {
        return (0, 0);
    }
    let line_end = line_end_length(&text[columns..]);
    let before = cells.len();
    let mut count = 0;
    // The caller comes back after each blank line, so to copy past one would take quadratic time.
    while count < rows && columns <= text.len() && text[0].is_ascii_graphic() {
        // A copy of a fixed length needs no call, so this copies too much and cuts it back.
        match text.get(..STEP) {
            Some(step) if columns <= STEP => cells.extend_from_slice(step),
            _ => cells.extend_from_slice(&text[..columns]),
        }
        count += 1;
        cells.truncate(before + count * columns);
        if line_end == 0 || line_end_length(&text[columns..]) != line_end {
            break;
        }
        text = &text[columns + line_end..];
    }
    // Padding lets the check end on a whole step.
    cells.extend_from_slice(&[*symbols.first().unwrap_or(&0); STEP]);
    let copied = &cells[before..][..(count * columns + STEP - 1) / STEP * STEP];
    let is_stray = |cell: &u8| !any(symbols, |symbol| symbol == cell);
    if any(copied, is_stray) {
        count = copied.iter().position(is_stray).unwrap_or(0) / columns;
    }
    cells.truncate(before + count * columns);
    (count, columns + line_end)
}

/// The index of the first `mark` from `start` on.
#[inline]
pub fn find(cells: &[u8], mut start: usize, mark: u8) -> Option<usize> {
    while cells.len() - start >= BLOCK && !any(&cells[start..][..BLOCK], |&cell| cell == mark) {
        start += BLOCK;
    }
    Some(start + cells[start..].iter().position(|&cell| cell == mark)?)
}

/// Unlike `Iterator::any`, this never stops early, so it compiles to SIMD.
#[inline]
fn any(bytes: &[u8], is_wanted: impl Fn(&u8) -> bool) -> bool {
    bytes.iter().fold(false, |any, byte| any | is_wanted(byte))
}
