//! SIMD columns. Lighting is applied to the texels before they are stretched, because there are fewer texels than
//! pixels. Neighbouring columns can often reuse the same lit texels.

use super::isa::Isa;
use super::memory::{apply_table, load, look_up, store, write_run};
use super::ramp::{ONE_TEXEL, OffsetRamp, reach};
use crate::primitives::Column;
use crate::scalar;
use crate::texture::{ColourLookup, TexelLines, Texture};
use crate::tile::{ColumnTile, TileLayer};

#[inline(always)]
pub fn columns<I: Isa>(
    isa: I,
    tile: &mut ColumnTile,
    columns: &[Column],
    layer: TileLayer,
    textures: &[Texture],
    lit_texels: &mut [u8],
) {
    let mut cached_column = None;
    let mut cached_rows = 0..0;
    for column in columns.iter().filter(|column| column.top < column.bottom) {
        let out = tile.column(column.x.into());
        let rows = column.rows();
        let step = column.step as usize;
        let first = column.v as usize >> 16;
        let last = (column.v as usize + step * (rows.len() - 1)) >> 16;
        let wanted = Some((column.texture, column.u, column.light));
        if wanted != cached_column || first < cached_rows.start || last >= cached_rows.end || step >= ONE_TEXEL as usize
        {
            let source = layer.source(column, textures);
            let Some((lines, light)) = source.filter(|_| step < ONE_TEXEL as usize) else {
                scalar::column(&mut out[rows], column, source);
                continue;
            };
            let count = (last + 1 - first).next_multiple_of(I::WIDTH);
            // Leave one vector of space in front, because the column's first vector also holds pixels above the
            // column's top.
            copy_lit_texels(isa, &mut lit_texels[I::WIDTH..][..count], lines, column, light);
            (cached_column, cached_rows) = (wanted, first..first + count);
        }
        let start = column.v as usize + (I::WIDTH << 16) - (cached_rows.start << 16) - rows.start % I::WIDTH * step;
        let mut ramp = OffsetRamp::new(isa, I::WIDTH, start as i64, step as i64);
        let mut position = start;
        let texels = &*lit_texels;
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

/// Fills `out` with texels, starting at the column's first texel and repeating the texture as often as needed. Applies
/// `light` if there is one.
#[inline(always)]
fn copy_lit_texels<I: Isa>(
    isa: I,
    out: &mut [u8],
    lines: &TexelLines,
    column: &Column,
    light: Option<ColourLookup<'_>>,
) {
    let texels = lines.line(column.u.into());
    let step = lines.along.wrap(I::WIDTH as i64 * ONE_TEXEL);
    let mut v = column.v;
    for out in out.chunks_exact_mut(I::WIDTH) {
        let vector = load(isa, &texels[(v >> 16) as usize..]);
        store(isa, out, if let Some(light) = light { apply_table(isa, light, vector) } else { vector });
        v = lines.along.advance(v, step);
    }
}
