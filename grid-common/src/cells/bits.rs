//! Packing cells into machine words.

/// The cells in a word.
pub(super) const WIDTH: usize = 64;

/// A bit for each of up to 64 `cells`, the first lowest.
#[inline(always)]
pub(super) fn pack<T>(cells: &[T], is_open: impl Fn(&T) -> bool) -> u64 {
    let mut flags = [0; WIDTH];
    for (flag, cell) in flags.iter_mut().zip(cells) {
        *flag = u8::from(is_open(cell));
    }
    let mut bytes = [0; 8];
    for (byte, flags) in bytes.iter_mut().zip(flags.chunks_exact(8)) {
        let mut eight = [0; 8];
        eight.copy_from_slice(flags);
        // The product gathers the low bits of eight bytes in its top byte.
        *byte = (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    }
    u64::from_le_bytes(bytes)
}
