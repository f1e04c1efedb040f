//! Spans. They run slantwise through their texture, so each lane takes a window from every line that it crosses.

use super::Isa;
use super::isa::Starts;
use super::memory::{lit, write_run};
use super::ramp::{ONE_TEXEL, Ramp, reach};
use crate::texture::{LANE, Period};
use crate::{Span, Strip, Texture, scalar};

/// Where one lane's window after another begins, along one axis of a texture that wraps.
struct Windows {
    position: u32,
    step: u32,
    period: Period,
}

impl Windows {
    #[inline(always)]
    fn new(start: i64, step: i64, period: Period) -> Self {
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
pub fn spans<I: Isa>(isa: I, strip: &mut Strip<'_>, spans: &[Span], texture: &Texture) {
    for job in spans {
        if job.step.iter().all(|step| step.unsigned_abs() < ONE_TEXEL as u64) {
            span(isa, strip, job, texture);
        } else {
            scalar::span(strip, job, texture);
        }
    }
}

#[inline(always)]
fn span<I: Isa>(isa: I, strip: &mut Strip<'_>, span: &Span, texture: &Texture) {
    let early = span.left % I::WIDTH;
    let axis = |axis: usize| (span.start[axis] - early as i64 * span.step[axis], span.step[axis]);
    // Reading along the steeper axis crosses the fewest lines.
    let (lines, (along, along_step), (across, across_step)) = match span.step[0].abs() >= span.step[1].abs() {
        true => (&texture.texels.rows, axis(0), axis(1)),
        false => (&texture.texels.columns, axis(1), axis(0)),
    };
    let (mut texel_ramp, mut first_texels) =
        (Ramp::new(isa, LANE, along, along_step), Windows::new(along, along_step, lines.along));
    let (mut line_ramp, mut first_lines) =
        (Ramp::new(isa, LANE, across, across_step), Windows::new(across, across_step, lines.across));
    let (stride, light) = (lines.stride, texture.light(span.light));
    let last_line = reach(across_step, LANE) * stride;
    let row = strip.row_from(span.left - early, span.y);
    write_run(
        isa,
        row,
        early..early + span.right - span.left,
        #[inline(always)]
        || {
            let mut starts = Starts::default();
            for start in &mut starts[..I::LANES] {
                *start = lines.texels.as_ptr().wrapping_add(first_lines.next() * stride + first_texels.next());
            }
            let (places, mut lines_to_go) = (texel_ramp.next(isa), line_ramp.next(isa));
            // SAFETY: each start is a texel of the texture, whose lines go on for `LANE` more texels.
            let mut texels = isa.shuffle(unsafe { isa.read_lanes(starts, 0) }, places);
            let mut offset = stride;
            while offset <= last_line {
                // A pixel keeps its texel once its count of lines has gone negative.
                lines_to_go = isa.subtract(lines_to_go, isa.splat(1));
                // SAFETY: there are `LANE` more lines too, and with steps under one texel a lane crosses fewer.
                let windows = unsafe { isa.read_lanes(starts, offset) };
                texels = isa.select(isa.is_negative(lines_to_go), texels, isa.shuffle(windows, places));
                offset += stride;
            }
            lit(isa, light, texels)
        },
    );
}
