//! From floating point to whole pixels, faster than a cast.

/// The nearest whole number, for magnitudes under 2^51. It is several times as fast as `as i64`,
/// which must saturate: adding 1.5 * 2^52 leaves the answer in the low bits.
#[inline]
pub fn whole(value: f64) -> i64 {
    const SHIFT: f64 = 6_755_399_441_055_744.0;
    ((value + SHIFT).to_bits() as i64).wrapping_sub(SHIFT.to_bits() as i64)
}

/// Likewise for a row, which is whole already.
#[inline]
pub fn row(value: f32) -> u16 {
    (value + 8_388_608.0).to_bits() as u16
}

/// The pixels of a window whose corners lie between two edges, if there are any.
#[inline]
pub fn rows_within(edges: [f64; 2], [top, bottom]: [u16; 2]) -> Option<[u16; 2]> {
    let [first, end] = edges.map(|edge| whole((edge + 0.5).max(top.into()).min(bottom.into())) as u16);
    (first < end).then_some([first, end])
}
