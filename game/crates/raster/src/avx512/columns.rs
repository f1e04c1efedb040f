//! AVX-512 columns, at any scale. Two registers hold 128 lit texels, and one permute picks any 64 pixels from them.

use super::{Avx512, TableSize, with_table_size};
use crate::columns::{Column, ColumnBlock};
use crate::tile::{ColumnSource, ColumnTile};
use crate::vector::{Isa, load, store};

/// The number of texels in the two registers, in fixed point.
const REACH: u32 = 128 << 16;

impl Avx512 {
    #[inline(always)]
    pub(super) fn columns(self, tile: &mut ColumnTile, block: &ColumnBlock, source: ColumnSource<'_>) {
        let colours = source.lights.map_or(0, |lights| lights.count);
        with_table_size!(colours, |size| self.columns_with_tables(size, tile, block, source));
    }

    #[inline(always)]
    fn columns_with_tables(
        self,
        size: TableSize,
        tile: &mut ColumnTile,
        block: &ColumnBlock,
        source: ColumnSource<'_>,
    ) {
        let mut tile = tile.block(block);
        let height = source.height;
        let to_second_half = height.wrap((REACH / 2).into());
        // The permute wraps at 128 texels. If the texture repeats there too, the registers hold all of it.
        let repeats = height.0.is_power_of_two() && height.0 <= REACH;
        for column in block.columns() {
            let Column { u, mut v, step, .. } = column;
            let mut out = tile.pixels(&column);
            let mut remaining = out.len() - Self::WIDTH;
            loop {
                let first_half = load(self, source.texels_from(u, v));
                let second_half = load(self, source.texels_from(u, height.advance(v, to_second_half)));
                let texels = match source.lights {
                    Some(lights) => {
                        let table = lights.get(column.light).table;
                        [self.apply_light(size, table, first_half), self.apply_light(size, table, second_half)]
                    }
                    None => [first_half, second_half],
                };
                let fits = repeats || remaining as u64 * u64::from(step) < u64::from(REACH - (1 << 16));
                let count = if fits { remaining } else { remaining.min(((REACH - (1 << 16)) / step) as usize + 1) };

                let mut positions = self.positions(v & 0xffff, step);
                for out in out[..count + Self::WIDTH - 1].chunks_exact_mut(Self::WIDTH) {
                    store(self, out, self.look_up_128(texels, self.whole_texels(positions)));
                    positions = self.advanced(positions, step.wrapping_mul(Self::WIDTH as u32));
                }
                if count == remaining {
                    break;
                }
                remaining -= count;
                out = &mut out[count..];
                v = height.wrap(i64::from(v) + count as i64 * i64::from(step));
            }
        }
    }
}
