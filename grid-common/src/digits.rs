//! Decimal numbers, several digits at a time in the bytes of an integer. The first digit is in the
//! lowest byte.

const POWERS: [u64; 9] = [
    1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000,
];

/// The number that `text` starts with, and how many digits it has. Gives `None` if there is
/// none, if it is too large, or if `text` ends too soon to tell. Otherwise a byte follows it.
#[inline(always)] // A call would cost as much as reading a short number.
pub fn parse(text: &[u8]) -> Option<(i128, usize)> {
    let mut number = 0u64;
    for (index, eight) in text.get(..24)?.chunks(8).enumerate() {
        let digits = u64::from_le_bytes(eight.try_into().ok()?) ^ 0x3030303030303030;
        // Adding 0x76 sets the top bit of each byte from 10 on.
        let others = (digits.wrapping_add(0x7676767676767676) | digits) & 0x8080808080808080;
        let count = others.trailing_zeros() as usize / 8;
        // The shift drops what follows the number, and brings in leading zeros.
        let ones = digits.checked_shl(64 - 8 * count as u32).unwrap_or(0);
        // Each step joins every two neighbours into a number of twice the width.
        let twos = (ones * 10 + (ones >> 8)) & 0xff00ff00ff00ff;
        let fours = (twos * 100 + (twos >> 16)) & 0xffff0000ffff;
        let eight = (fours * 10_000 + (fours >> 32)) & 0xffffffff;
        number = number.checked_mul(POWERS[count])?.checked_add(eight)?;
        if count < 8 {
            return (index + count > 0).then_some((number.into(), 8 * index + count));
        }
    }
    None
}

/// The digits of `number`, which it writes to the end of `text`.
#[inline]
pub fn spell(mut number: u64, text: &mut [u8; 20]) -> &[u8] {
    let mut start = 20;
    loop {
        start -= 4;
        let digits = FOUR_DIGITS[(number % 10_000) as usize];
        text[start..][..4].copy_from_slice(&(digits | 0x30303030).to_le_bytes());
        number /= 10_000;
        if number == 0 {
            // Leading zeros are dropped, but the last digit stays even if it is 0.
            return &text[start + (digits | 1 << 24).trailing_zeros() as usize / 8..];
        }
    }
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
