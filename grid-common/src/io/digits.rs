//! Decimal numbers, read and written eight digits at a time in the bytes of a `u64`.
//! The first digit is in the lowest byte.

/// Times a byte, this is that byte eight times.
const EACH_BYTE: u64 = u64::MAX / 255;
const ZEROS: u64 = EACH_BYTE * b'0' as u64;
const EIGHT_DIGITS: u64 = 100_000_000;
const POWERS_OF_TEN: [u64; 8] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000];

/// The number that `text` starts with, and how many digits it has. Gives `None` if there is
/// none, if it is too large, or if `text` ends too soon to tell. Otherwise a byte follows it.
#[inline]
pub(super) fn parse(text: &[u8]) -> Option<(u64, usize)> {
    let mut number = 0u64;
    for (index, eight) in text.get(..24)?.chunks_exact(8).enumerate() {
        let digits = u64::from_le_bytes(eight.try_into().ok()?) ^ ZEROS;
        // Adding 118 sets the top bit of each byte from 10 on.
        let others = (digits.wrapping_add(EACH_BYTE * 118) | digits) & (EACH_BYTE * 128);
        if others != 0 {
            let count = others.trailing_zeros() as usize / 8;
            // The shift drops what follows the number, and brings in leading zeros.
            let rest = join(digits << 8 << (56 - 8 * count));
            let number = number
                .checked_mul(POWERS_OF_TEN[count])?
                .checked_add(rest)?;
            return Some((number, 8 * index + count)).filter(|&(_, length)| length > 0);
        }
        number = number
            .checked_mul(EIGHT_DIGITS)?
            .checked_add(join(digits))?;
    }
    None
}

/// Appends `number` to `text`.
#[inline]
pub(super) fn append(text: &mut Vec<u8>, number: u64) {
    if number < EIGHT_DIGITS {
        return append_short(text, number);
    }
    let high = number / EIGHT_DIGITS;
    if high < EIGHT_DIGITS {
        append_short(text, high);
    } else {
        append_short(text, high / EIGHT_DIGITS);
        text.extend_from_slice(&(split(high % EIGHT_DIGITS) | ZEROS).to_le_bytes());
    }
    text.extend_from_slice(&(split(number % EIGHT_DIGITS) | ZEROS).to_le_bytes());
}

/// Appends a number of up to eight digits, without leading zeros.
#[inline]
fn append_short(text: &mut Vec<u8>, number: u64) {
    let digits = split(number);
    // The last digit stays even if it is 0.
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    // A copy of a fixed length needs no call and no branch.
    text.extend_from_slice(&((digits | ZEROS) >> (8 * zeros)).to_le_bytes());
    text.truncate(text.len() - zeros);
}

/// The number that eight digits make. Each step joins every two neighbours.
#[inline]
fn join(digits: u64) -> u64 {
    let twos = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// The eight digits of a number. Each step halves every group, and divides by multiplying:
/// `n * 10486 >> 20` is `n / 100` below 10,000, and `n * 103 >> 10` is `n / 10` below 100.
#[inline]
fn split(number: u64) -> u64 {
    let fours = (number / 10_000) | (number % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | (twos - 10 * tens) << 8
}
