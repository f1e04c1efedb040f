//! SIMD spans. A span runs diagonally through its texture, so each lane loads one window from every texture line that
//! it crosses.

use super::isa::{Isa, LaneStarts};
use super::memory::{apply_table, write_run};
use super::ramp::{ONE_TEXEL, OffsetRamp, reach};
use crate::primitives::Span;
use crate::scalar;
use crate::strip::FrameStrip;
use crate::texture::{LANE, Texture, WrapPeriod};

/// Gives the start of each lane's window in turn, along one axis of a repeating texture.
struct WindowCursor {
    position: u32,
    step: u32,
    period: WrapPeriod,
}

impl WindowCursor {
    #[inline(always)]
    fn new(start: i64, step: i64, period: WrapPeriod) -> Self {
        let start = if step < 0 { start - reach(step, LANE) as i64 * ONE_TEXEL } else { start };
        Self { position: period.wrap(start), step: period.wrap(LANE as i64 * step), period }
    }

    #[inline(always)]
    fn next(&mut self) -> usize {
        let next = self.period.advance(self.position, self.step);
        std::mem::replace(&mut self.position, next) as usize >> 16
    }
}

#[inline(always)]
pub fn spans<I: Isa>(isa: I, strip: &mut FrameStrip<'_>, spans: &[Span], texture: &Texture) {
    for job in spans {
        if job.step.iter().all(|step| step.unsigned_abs() < ONE_TEXEL as u64) {
            span(isa, strip, job, texture);
        } else {
            scalar::span(strip, job, texture);
        }
    }
}

#[inline(always)]
fn span<I: Isa>(isa: I, strip: &mut FrameStrip<'_>, span: &Span, texture: &Texture) {
    let lead_in = span.left % I::WIDTH;
    let axis = |axis: usize| (span.start[axis] - lead_in as i64 * span.step[axis], span.step[axis]);
    // Read along the axis with the larger step, so that the span crosses the fewest lines.
    let (lines, (along, along_step), (across, across_step)) = match span.step[0].abs() >= span.step[1].abs() {
        true => (&texture.texels.rows, axis(0), axis(1)),
        false => (&texture.texels.columns, axis(1), axis(0)),
    };
    let mut texel_ramp = OffsetRamp::new(isa, LANE, along, along_step);
    let mut first_texels = WindowCursor::new(along, along_step, lines.along);
    let mut line_ramp = OffsetRamp::new(isa, LANE, across, across_step);
    let mut first_lines = WindowCursor::new(across, across_step, lines.across);
    let stride = lines.stride;
    let light = texture.light(span.light);
    let last_line = reach(across_step, LANE) * stride;
    let row = strip.row_from(span.left - lead_in, span.y);
    write_run(
        isa,
        row,
        lead_in..lead_in + span.right - span.left,
        #[inline(always)]
        || {
            let mut starts = LaneStarts::default();
            for start in &mut starts[..I::LANES] {
                *start = lines.texels.as_ptr().wrapping_add(first_lines.next() * stride + first_texels.next());
            }
            let offsets = texel_ramp.next(isa);
            let mut lines_to_go = line_ramp.next(isa);
            // SAFETY: each start points to a texel of the texture, and each line is padded with at least `LANE` more
            // texels.
            let mut texels = isa.shuffle(unsafe { isa.read_lanes(starts, 0) }, offsets);
            let mut line_offset = stride;
            while line_offset <= last_line {
                // A pixel keeps its texel once its `lines_to_go` is negative.
                lines_to_go = isa.subtract(lines_to_go, isa.splat(1));
                // SAFETY: the texture is padded with `LANE` more lines. Steps are smaller than one texel, so a lane
                // crosses fewer lines than that.
                let windows = unsafe { isa.read_lanes(starts, line_offset) };
                texels = isa.select(isa.is_negative(lines_to_go), texels, isa.shuffle(windows, offsets));
                line_offset += stride;
            }
            apply_table(isa, light, texels)
        },
    );
}
