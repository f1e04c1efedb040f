//! Columns. Their texels are lit first, which is fewer than their pixels, and neighbours often reuse them.

use super::Isa;
use super::memory::{lit, load, look_up, store, write_run};
use super::ramp::{ONE_TEXEL, Ramp, reach};
use crate::texture::{Light, Lines};
use crate::tile::{Layer, Tile};
use crate::{Column, Texture, scalar};

#[inline(always)]
pub fn columns<I: Isa>(
    isa: I,
    tile: &mut Tile,
    columns: &[Column],
    layer: Layer,
    textures: &[Texture],
    lit_texels: &mut [u8],
) {
    let (mut held_column, mut held_rows) = (None, 0..0);
    for column in columns.iter().filter(|column| column.top < column.bottom) {
        let (out, rows, step) = (tile.column(column.x.into()), column.rows(), column.step as usize);
        let (first, last) = (column.v as usize >> 16, (column.v as usize + step * (rows.len() - 1)) >> 16);
        let wanted = Some((column.texture, column.u, column.light));
        if wanted != held_column || first < held_rows.start || last >= held_rows.end || step >= ONE_TEXEL as usize {
            let source = layer.of(column, textures);
            let Some((lines, light)) = source.filter(|_| step < ONE_TEXEL as usize) else {
                scalar::column(&mut out[rows], column, source);
                continue;
            };
            let count = (last + 1 - first).next_multiple_of(I::WIDTH);
            // One vector's room is left in front, for the pixels above the top that its first vector holds.
            unwrap(isa, &mut lit_texels[I::WIDTH..][..count], lines, column, light);
            (held_column, held_rows) = (wanted, first..first + count);
        }
        let start = column.v as usize + (I::WIDTH << 16) - (held_rows.start << 16) - rows.start % I::WIDTH * step;
        let mut ramp = Ramp::new(isa, I::WIDTH, start as i64, step as i64);
        let (mut position, texels) = (start, &*lit_texels);
        macro_rules! stretch {
            ($count:expr) => {
                write_run(
                    isa,
                    out,
                    rows,
                    #[inline(always)]
                    || {
                        let window = &texels[position >> 16..];
                        position += I::WIDTH * step;
                        look_up(isa, window, $count, ramp.next(isa))
                    },
                )
            };
        }
        if reach(step as i64, I::WIDTH) < I::WINDOW { stretch!(I::WINDOW) } else { stretch!(I::WIDTH) }
    }
}

/// Texels from the column's first on, going round its texture as often as need be.
#[inline(always)]
fn unwrap<I: Isa>(isa: I, out: &mut [u8], lines: &Lines, column: &Column, light: Option<Light<'_>>) {
    let (texels, step) = (lines.line(column.u.into()), lines.along.wrap(I::WIDTH as i64 * ONE_TEXEL));
    let mut v = column.v;
    for out in out.chunks_exact_mut(I::WIDTH) {
        let vector = load(isa, &texels[(v >> 16) as usize..]);
        store(isa, out, if let Some(light) = light { lit(isa, light, vector) } else { vector });
        v = lines.along.advance(v, step);
    }
}
