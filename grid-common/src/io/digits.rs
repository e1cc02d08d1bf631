//! Decimal numbers, read and written eight digits at a time in the bytes of a `u64`.
//! The first digit is in the lowest byte.

/// Times a byte, this is that byte eight times.
const EACH_BYTE: u64 = u64::MAX / 255;
const ZEROS: u64 = EACH_BYTE * b'0' as u64;
const EIGHT_DIGITS: u64 = 100_000_000;
const POWERS_OF_TEN: [u64; 9] = [
    1,
    10,
    100,
    1000,
    10_000,
    100_000,
    1_000_000,
    10_000_000,
    EIGHT_DIGITS,
];

/// The number that `text` starts with, and how many digits it has. Gives `None` if there is
/// none, if it is too large, or if `text` ends too soon to tell. Otherwise a byte follows it.
#[inline(always)] // A call would cost as much as reading a short number.
pub fn parse(text: &[u8]) -> Option<(u64, usize)> {
    let text: &[u8; 24] = text.get(..24)?.try_into().ok()?;
    let (first, count) = leading_digits(&text[..8]);
    if count < 8 {
        return (count > 0).then_some((first, count));
    }
    let (second, count) = leading_digits(&text[8..16]);
    let number = first * POWERS_OF_TEN[count] + second;
    if count < 8 {
        return Some((number, 8 + count));
    }
    let (third, count) = leading_digits(&text[16..]);
    let number = number
        .checked_mul(POWERS_OF_TEN[count])?
        .checked_add(third)?;
    (count < 8).then_some((number, 16 + count))
}

/// The number that eight bytes start with, and how many digits it has.
#[inline]
fn leading_digits(eight: &[u8]) -> (u64, usize) {
    let digits = u64::from_le_bytes(eight.try_into().unwrap_or_default()) ^ ZEROS;
    // Adding 118 sets the top bit of each byte from 10 on.
    let others = (digits.wrapping_add(EACH_BYTE * 118) | digits) & (EACH_BYTE * 128);
    if others == 0 {
        return (join(digits), 8);
    }
    let count = others.trailing_zeros() as usize / 8;
    // The shift drops what follows the number, and brings in leading zeros.
    (join(digits << 8 << (56 - 8 * count)), count)
}

/// The number that eight digits make. Each step joins every two neighbours.
#[inline]
fn join(digits: u64) -> u64 {
    let twos = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// Appends `number` to `text`.
#[inline]
pub fn append(text: &mut Vec<u8>, number: u64) {
    if number < EIGHT_DIGITS {
        return append_short(text, number);
    }
    let high = number / EIGHT_DIGITS;
    if high < EIGHT_DIGITS {
        append_short(text, high);
    } else {
        append_short(text, high / EIGHT_DIGITS);
        text.extend_from_slice(&spell(high % EIGHT_DIGITS).to_le_bytes());
    }
    text.extend_from_slice(&spell(number % EIGHT_DIGITS).to_le_bytes());
}

/// Appends a number of up to eight digits, without leading zeros.
#[inline]
fn append_short(text: &mut Vec<u8>, number: u64) {
    let digits = spell(number);
    // The last digit stays even if it is 0.
    let zeros = ((digits ^ ZEROS) | 1 << 56).trailing_zeros() as usize / 8;
    // A copy of a fixed length needs no call and no branch.
    text.extend_from_slice(&(digits >> (8 * zeros)).to_le_bytes());
    text.truncate(text.len() - zeros);
}

/// The eight digits of a number, with leading zeros.
#[inline]
fn spell(number: u64) -> u64 {
    let four = |part: u64| u64::from(FOUR_DIGITS[part as usize]);
    four(number / 10_000) | four(number % 10_000) << 32
}

/// `0000` to `9999`.
static FOUR_DIGITS: [u32; 10_000] = {
    let (mut table, mut n) = ([0; 10_000], 0);
    while n < 10_000 {
        let digits = [
            (n / 1000) as u8,
            (n / 100 % 10) as u8,
            (n / 10 % 10) as u8,
            (n % 10) as u8,
        ];
        table[n] = u32::from_le_bytes(digits) | ZEROS as u32;
        n += 1;
    }
    table
};
