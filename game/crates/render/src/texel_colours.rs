//! A table of the full colours that coloured light and decals start from.

use pilaster_api::host::ColourTables;

/// All that shading needs to know about one palette index in one light table. It is one number, so that one
/// instruction copies it.
#[derive(Clone, Copy, Debug, Default)]
pub struct TexelColour(u64);

impl TexelColour {
    /// Returns the index's own red, green and blue, in the three low bytes. The high byte is the table's brightness.
    #[inline(always)]
    pub fn full(self) -> u32 {
        self.0 as u32
    }

    /// Returns the red, green and blue that the table gives for the index. The high byte is that colour's index.
    #[inline(always)]
    pub fn dimmed(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

/// The [`TexelColour`] for each light table and palette index. There is room for every key, so a lookup needs no
/// bounds check.
pub struct TexelColours(Box<[TexelColour; 1 << 16]>);

impl TexelColours {
    pub fn new(tables: &ColourTables) -> Self {
        let unchanged = std::array::from_fn(|index| index as u8);
        let mut colours = Self(vec![TexelColour::default(); 1 << 16].try_into().expect("the length is right"));
        colours.fill(tables, &unchanged);
        colours
    }

    /// `in_full_light` gives the colour that a white light brings out in each index.
    pub fn fill(&mut self, tables: &ColourTables, in_full_light: &[u8; 256]) {
        let palette = tables.palette.colours();
        let sum_of = |index: u8| palette[usize::from(index)].map(u32::from).iter().sum::<u32>();
        let full_sum = in_full_light.iter().copied().map(sum_of).sum::<u32>().max(1);
        for (light, table) in (0..).zip(&tables.light) {
            let brightness = (255 * table.iter().copied().map(sum_of).sum::<u32>() / full_sum).min(255) as u8;
            for (index, &dimmed) in (0..=u8::MAX).zip(table) {
                let with_high_byte = |index: u8, high: u8| {
                    let [red, green, blue] = palette[usize::from(index)];
                    u64::from(u32::from_le_bytes([red, green, blue, high]))
                };
                self.0[usize::from(Self::key(light, index))] = TexelColour(
                    with_high_byte(in_full_light[usize::from(index)], brightness)
                        | with_high_byte(dimmed, dimmed) << 32,
                );
            }
        }
    }

    /// Returns the key under which [`get`](Self::get) finds a palette index in a light table.
    #[inline(always)]
    pub fn key(light: u8, index: u8) -> u16 {
        u16::from(light) << 8 | u16::from(index)
    }

    #[inline(always)]
    pub fn get(&self, key: u16) -> TexelColour {
        self.0[usize::from(key)]
    }
}
