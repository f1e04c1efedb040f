//! Conversions from floating point to whole pixels that are faster than a cast.

/// Rounds to the nearest integer. The magnitude must be less than 2^51. Adding 1.5 * 2^52 leaves the result in the low
/// bits of the float. This is several times as fast as `as i64`, which has to saturate.
#[inline]
pub fn round_to_i64(value: f64) -> i64 {
    const SHIFT: f64 = 6_755_399_441_055_744.0;
    ((value + SHIFT).to_bits() as i64).wrapping_sub(SHIFT.to_bits() as i64)
}

/// Converts a row number, which must already be a whole number, with the same method as [`round_to_i64`].
#[inline]
pub fn row_to_u16(value: f32) -> u16 {
    (value + 8_388_608.0).to_bits() as u16
}

/// Returns `[first, end]` for the pixels of the window `[top, bottom]` whose top left corners lie between two edges.
/// Returns `None` if there are no such pixels. This works for columns as well as rows.
#[inline]
pub fn pixels_between(edges: [f64; 2], [top, bottom]: [u16; 2]) -> Option<[u16; 2]> {
    let [first, end] = edges.map(|edge| round_to_i64((edge + 0.5).max(top.into()).min(bottom.into())) as u16);
    (first < end).then_some([first, end])
}
