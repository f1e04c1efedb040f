//! AVX-512 spans for 64x64 textures, at any scale.
//!
//! One permute picks any texels from two whole lines of such a texture. So a vector of 64 pixels takes one permute for
//! each pair of lines that it crosses.

use std::arch::x86_64::*;

use super::positions::AxisCursor;
use super::{Avx512, TableSize, with_table_size};
use crate::spans::{Span, SpanBlock};
use crate::strip::FrameStrip;
use crate::texture::{ColourTable, Flat, TextureLights};
use crate::vector::{Isa, load, operations};

const LINE_PAIRS: usize = Flat::SIZE / 2;

impl Avx512 {
    operations! {
        /// Combines two results of [`AxisCursor::next`] into offsets in a pair of lines.
        fn offsets_in_pair(texels: __m512i, lines: __m512i) -> __m512i {
            const FIRST_SELECTS: i32 = 0xca;
            let texel_bits = _mm512_set1_epi8(63);
            let texels = _mm512_srli_epi16::<2>(texels);
            _mm512_ternarylogic_epi32::<FIRST_SELECTS>(texel_bits, texels, _mm512_slli_epi16::<4>(lines))
        }

        /// Returns `found`, with the pixels in `mask` looked up in a pair of lines. Those pixels must be zero.
        fn look_up_pair(found: __m512i, mask: __mmask64, pair: [__m512i; 2], offsets: __m512i) -> __m512i {
            _mm512_or_si512(found, _mm512_maskz_permutex2var_epi8(mask, pair[0], offsets, pair[1]))
        }
    }

    #[inline(always)]
    pub(super) fn flat_spans(
        self,
        strip: &mut FrameStrip<'_>,
        spans: &SpanBlock,
        flat: &Flat,
        lights: TextureLights<'_>,
    ) {
        with_table_size!(lights.count, |size| {
            for span in spans.spans() {
                let out = &mut strip.row_from(span.left, span.y)[..span.right - span.left];
                self.flat_span(out, &span, flat, size, lights.get(span.light).table);
            }
        });
    }

    #[inline(always)]
    fn flat_span(self, out: &mut [u8], span: &Span, flat: &Flat, size: TableSize, light: &ColourTable) {
        // Positions repeat every 64 texels, so their high bits do not matter.
        let [u, v] = span.start.map(|position| position as i32);
        let [u_step, v_step] = span.step.map(|step| (step as i32) << 10 >> 10);
        // Read along the axis with the larger step, so that the span crosses the fewest lines.
        let (lines, mut texel_cursor, first_line, line_step) = if u_step.abs() >= v_step.abs() {
            (&flat.rows, AxisCursor::new(self, u, u_step), v, v_step)
        } else {
            (&flat.columns, AxisCursor::new(self, v, v_step), u, u_step)
        };
        let mut line_cursor = AxisCursor::new(self, first_line, line_step);

        let across_vector = (out.len().min(Self::WIDTH) as i32 - 1) * line_step;
        let pair_count = (across_vector.unsigned_abs().div_ceil(2 << 16) as usize + 1).min(LINE_PAIRS);
        let mut lowest_line = first_line.wrapping_add(across_vector.min(0));
        for out in out.chunks_mut(Self::WIDTH) {
            let pixel_lines = line_cursor.next(self);
            let offsets = self.offsets_in_pair(texel_cursor.next(self), pixel_lines);
            let mut pair = (lowest_line as usize >> 17) % LINE_PAIRS;
            // A pixel is in the pair of lines when this reaches zero. Each pair is eight apart.
            let mut to_go = self.subtract(self.and(pixel_lines, self.splat(0xf8)), self.splat(8 * pair as u8));
            let mut found = self.splat(0);
            for _ in 0..pair_count {
                let texels = [load(self, &lines[2 * pair]), load(self, &lines[2 * pair + 1])];
                found = self.look_up_pair(found, self.is_equal(to_go, self.splat(0)), texels, offsets);
                to_go = self.subtract(to_go, self.splat(8));
                pair = (pair + 1) % LINE_PAIRS;
            }
            self.store_where(out, u64::MAX, self.apply_light(size, light, found));
            lowest_line = lowest_line.wrapping_add(line_step * Self::WIDTH as i32);
        }
    }
}
