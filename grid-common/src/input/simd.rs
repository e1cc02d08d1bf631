//! The loops that are written for the compiler to turn into SIMD.

/// How many cells a search for a mark can skip at once.
const BLOCK: usize = 128;

/// Copies up to `rows` tidy lines from the start of `text` to `cells`. A tidy line has exactly
/// `columns` bytes, all among `symbols`, then perhaps a space, and an LF or a CRLF. Returns how many
/// it copied, and the length of each.
#[inline(always)] // So that literal `symbols` become constants.
pub fn copy_rows(
    text: &[u8],
    cells: &mut Vec<u8>,
    rows: usize,
    columns: usize,
    symbols: &[u8],
) -> (usize, usize) {
    if !symbols.iter().all(u8::is_ascii_graphic) {
        return (0, 0);
    }
    let after_row = text.iter().skip(columns);
    let stride = columns + after_row.take_while(|byte| b" \r".contains(byte)).count() + 1;
    let before = cells.len();
    for line in text.chunks_exact(stride).take(rows) {
        // The caller comes back after each blank line, so to copy past one would take quadratic time.
        match line.split_at(columns) {
            (row @ [b'!'..=b'~', ..], b"\n" | b"\r\n" | b" \n" | b" \r\n") => {
                cells.extend_from_slice(row)
            }
            _ => break,
        }
    }
    let copied = &cells[before..];
    let is_stray = |cell: &u8| !any(symbols, |symbol| symbol == cell);
    let mut count = copied.len() / columns;
    if any(copied, is_stray) {
        count = copied.iter().position(is_stray).unwrap_or(0) / columns;
        cells.truncate(before + count * columns);
    }
    (count, stride)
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
fn any(bytes: &[u8], is_wanted: impl Fn(&u8) -> bool) -> bool {
    bytes.iter().fold(false, |any, byte| any | is_wanted(byte))
}
