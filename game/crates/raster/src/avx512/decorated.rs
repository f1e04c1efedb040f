//! AVX-512 spans from a decorated plane. A vector of 64 pixels takes one window from each line that it crosses.

use std::arch::x86_64::*;

use super::Avx512;
use super::positions::AxisCursor;
use crate::decorated::DecoratedPlane;
use crate::spans::Span;
use crate::vector::{Isa, load, operations, store_masked};

const SIZE: [usize; 2] = DecoratedPlane::SIZE;

impl Avx512 {
    operations! {
        /// Converts a result of [`AxisCursor::next`] to offsets from texel `first`. The top two bits are garbage.
        fn offsets_from(texels: __m512i, first: usize) -> __m512i {
            _mm512_sub_epi8(_mm512_srli_epi16::<2>(texels), _mm512_set1_epi8(first as i8))
        }
    }

    /// The span must be magnified.
    #[inline(always)]
    pub(super) fn decorated_span(self, out: &mut [u8], span: &Span, plane: &DecoratedPlane) {
        let texels = &plane.rows.texels[..SIZE[1] * DecoratedPlane::STRIDE];
        let [u, v] = span.start.map(|position| position as i32);
        let [u_step, v_step] = span.step.map(|step| step as i32);
        let mut columns = AxisCursor::new(self, u, u_step);
        let mut rows = AxisCursor::new(self, v, v_step);
        let last_pixel = out.len().min(Self::WIDTH) as i32 - 1;
        let row_count = (last_pixel * v_step).unsigned_abs().div_ceil(1 << 16) as usize + 1;
        let mut lowest_u = u.wrapping_add(last_pixel * u_step.min(0));
        let mut lowest_v = v.wrapping_add(last_pixel * v_step.min(0));
        let hole = self.splat(plane.hole);
        for out in out.chunks_mut(Self::WIDTH) {
            let first_column = (lowest_u as usize >> 16) % SIZE[0];
            let mut row = (lowest_v as usize >> 16) % SIZE[1];
            let offsets = self.offsets_from(columns.next(self), first_column);
            let mut to_go = self.and(self.offsets_from(rows.next(self), row), self.splat(63));
            let mut found = self.splat(0);
            for _ in 0..row_count {
                let window = load(self, &texels[row * DecoratedPlane::STRIDE + first_column..]);
                found = self.select(self.is_equal(to_go, self.splat(0)), self.look_up_64(window, offsets), found);
                to_go = self.subtract(to_go, self.splat(1));
                row = (row + 1) % SIZE[1];
            }
            let drawn = !self.is_equal(found, hole);
            if out.len() == Self::WIDTH {
                store_masked(self, out, drawn, found);
            } else {
                self.store_where(out, drawn, found);
            }
            lowest_u = lowest_u.wrapping_add(u_step * Self::WIDTH as i32);
            lowest_v = lowest_v.wrapping_add(v_step * Self::WIDTH as i32);
        }
    }
}
