//! One row of a light table, or any other table of indices.

/// The index that each index becomes at one darkness.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct Light {
    pub(crate) table: [u8; 256],
    /// In each half of the table, every run of 16 XORed with the run before: see `avx2::lit`.
    #[cfg(target_arch = "x86_64")]
    pub(crate) differences: [[u8; 16]; 16],
}

impl Light {
    pub fn new(table: [u8; 256]) -> Self {
        Self {
            table,
            #[cfg(target_arch = "x86_64")]
            differences: std::array::from_fn(|run| {
                let before = |index: usize| if run % 8 == 0 { 0 } else { table[index - 16] };
                std::array::from_fn(|entry| table[run * 16 + entry] ^ before(run * 16 + entry))
            }),
        }
    }
}
