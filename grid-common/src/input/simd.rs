//! The loops that are written for the compiler to turn into SIMD.

use super::blanks::line_end_length;

/// How many cells a search for a mark can skip at once.
const BLOCK: usize = 128;
/// How many cells a SIMD loop takes at a time. A shorter run costs more, not less.
pub const STEP: usize = 32;

/// Appends up to `rows` lines from the start of `text` that have `columns` of the visible `symbols`
/// each. Returns how many, and how far apart they start. What follows the last is not checked.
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
    // Stopping at a blank line saves copying the rows beyond it again and again.
    while count < rows && columns <= text.len() && text[0].is_ascii_graphic() {
        // A copy of a fixed length needs no call.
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
