//! Decimal numbers, read and written eight digits at a time in the bytes of a `u64`.
//! The first digit is in the lowest byte.

/// Times a byte, this is that byte eight times.
const EACH_BYTE: u64 = u64::MAX / 255;
const ZEROS: u64 = EACH_BYTE * b'0' as u64;
const EIGHT_DIGITS: u64 = 100_000_000;
const POWERS_OF_TEN: [u64; 8] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000];

/// The number that `text` starts with, and how many digits it has. Gives `None` if there is
/// none, if it is too large, or if `text` ends too soon to tell. Otherwise a byte follows it.
#[inline(always)] // A call would cost as much as reading a short number.
pub fn parse(text: &[u8]) -> Option<(i128, usize)> {
    let text = text.get(..24)?;
    let mut number = 0;
    for start in [0, 8, 16] {
        let digits = u64::from_le_bytes(text[start..start + 8].try_into().ok()?) ^ ZEROS;
        // Adding 118 sets the top bit of each byte from 10 on.
        let others = (digits.wrapping_add(EACH_BYTE * 118) | digits) & (EACH_BYTE * 128);
        if others != 0 {
            let count = others.trailing_zeros() as usize / 8;
            // The shift drops what follows the number, and brings in leading zeros.
            number = join(
                number,
                POWERS_OF_TEN[count],
                digits << 8 << (56 - 8 * count),
            )?;
            return (start + count > 0).then_some((number.into(), start + count));
        }
        number = join(number, EIGHT_DIGITS, digits)?;
    }
    None
}

/// `number * scale`, plus the number that eight digits make. Each step joins every two neighbours.
#[inline]
fn join(number: u64, scale: u64, digits: u64) -> Option<u64> {
    let twos = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    let eight = fours.wrapping_mul(10_000 << 32 | 1) >> 32;
    number.checked_mul(scale)?.checked_add(eight)
}

/// Appends the digits of `number` to `text`.
#[inline]
pub fn append(text: &mut Vec<u8>, number: u64) {
    let four = |part: u64| u64::from(FOUR_DIGITS[(part % 10_000) as usize]);
    let digits = four(number / 10_000) | four(number) << 32;
    // The last digit stays even if it is 0.
    let mut zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    if number >= EIGHT_DIGITS {
        append(text, number / EIGHT_DIGITS);
        zeros = 0;
    }
    // A copy of a fixed length needs no call and no branch.
    text.extend_from_slice(&((digits | ZEROS) >> (8 * zeros)).to_le_bytes());
    text.truncate(text.len() - zeros);
}

/// The digits of 0 to 9999. A number's are those of its tenth, moved down, and then its last.
static FOUR_DIGITS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut number = 0;
    while number < 10_000 {
        table[number] = table[number / 10] >> 8 | (number as u32 % 10) << 24;
        number += 1;
    }
    table
};
