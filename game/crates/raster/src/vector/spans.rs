//! SIMD spans. A span runs diagonally through its texture, so each lane loads one window from every texture line that
//! it crosses.

use super::isa::{Isa, LaneStarts};
use super::memory::{apply_table, mask_before, store_masked, with_lookup_size, write_run};
use super::ramp::{ONE_TEXEL, OffsetRamp, PixelGroups, reach};
use crate::decorated::DecoratedPlane;
use crate::scalar;
use crate::spans::{Span, SpanBlock};
use crate::strip::FrameStrip;
use crate::texture::{ColourLookup, LANE, TexelLines, Texture, WrapPeriod};

/// Follows a span along one axis of a repeating texture. It gives the start of each lane's window, and each pixel's
/// offset in its window.
struct AxisCursor<I: Isa> {
    window_start: u32,
    lane_step: u32,
    period: WrapPeriod,
    offsets: OffsetRamp<I>,
}

impl<I: Isa> AxisCursor<I> {
    /// Starts `lead_in` pixels to the left of the span. `axis` is 0 for `u` and 1 for `v`.
    #[inline(always)]
    fn new(isa: I, lanes: &PixelGroups<I>, span: &Span, axis: usize, lead_in: usize, period: WrapPeriod) -> Self {
        let step = span.step[axis];
        let start = span.start[axis] - lead_in as i64 * step;
        // If the step is negative, a lane's first pixel is at the far end of its window.
        let first_offset = if step < 0 { reach(step, LANE) } else { 0 };
        Self {
            window_start: period.wrap(start - first_offset as i64 * ONE_TEXEL),
            lane_step: period.wrap(LANE as i64 * step),
            period,
            offsets: OffsetRamp::new(isa, lanes, start, step),
        }
    }

    #[inline(always)]
    fn next_window(&mut self) -> usize {
        let next = self.period.advance(self.window_start, self.lane_step);
        std::mem::replace(&mut self.window_start, next) as usize >> 16
    }
}

/// Reads the texels of a magnified span, one vector at a time.
struct SpanReader<'a, I: Isa> {
    texels: &'a [u8],
    stride: usize,
    along: AxisCursor<I>,
    across: AxisCursor<I>,
    /// The offset in bytes from the first line that a lane may cross to the last.
    last_line: usize,
}

impl<'a, I: Isa> SpanReader<'a, I> {
    /// `along` is the axis of the span that runs along `lines`.
    #[inline(always)]
    fn new(isa: I, lanes: &PixelGroups<I>, span: &Span, lead_in: usize, lines: &'a TexelLines, along: usize) -> Self {
        Self {
            texels: &lines.texels,
            stride: lines.stride,
            along: AxisCursor::new(isa, lanes, span, along, lead_in, lines.along),
            across: AxisCursor::new(isa, lanes, span, 1 - along, lead_in, lines.across),
            last_line: reach(span.step[1 - along], LANE) * lines.stride,
        }
    }

    #[inline(always)]
    fn next(&mut self, isa: I) -> I::Vector {
        let stride = self.stride;
        let mut starts = LaneStarts::default();
        for start in &mut starts[..I::LANES] {
            *start = self.texels.as_ptr().wrapping_add(self.across.next_window() * stride + self.along.next_window());
        }
        let offsets = self.along.offsets.next(isa);
        let mut lines_to_go = self.across.offsets.next(isa);
        // SAFETY: each start points to a texel of the texture, and each line is padded with at least `LANE` more texels.
        let mut texels = isa.shuffle(unsafe { isa.read_lanes(starts, 0) }, offsets);
        let mut line_offset = stride;
        while line_offset <= self.last_line {
            // A pixel keeps its texel once its `lines_to_go` is negative.
            lines_to_go = isa.subtract(lines_to_go, isa.splat(1));
            // SAFETY: the texture is padded with `LANE` more lines. Steps are smaller than one texel, so a lane crosses
            // fewer lines than that.
            let windows = unsafe { isa.read_lanes(starts, line_offset) };
            texels = isa.select(isa.is_negative(lines_to_go), texels, isa.shuffle(windows, offsets));
            line_offset += stride;
        }
        texels
    }
}

#[inline(always)]
pub fn spans<I: Isa>(isa: I, strip: &mut FrameStrip<'_>, spans: &SpanBlock, texture: &Texture) {
    if isa.own_spans(strip, spans, texture) {
        return;
    }
    let lanes = PixelGroups::new(isa, LANE);
    let lights = texture.light_tables();
    with_lookup_size!(I, lights.count, |count| {
        for span in spans.spans() {
            if span.is_magnified() {
                magnified_span(isa, &lanes, strip, &span, texture, lights.with_count(count).get(span.light));
            } else {
                scalar::span(strip, &{ span }, texture);
            }
        }
    });
}

#[inline(always)]
fn magnified_span<I: Isa>(
    isa: I,
    lanes: &PixelGroups<I>,
    strip: &mut FrameStrip<'_>,
    span: &Span,
    texture: &Texture,
    light: ColourLookup<'_>,
) {
    let lead_in = span.left % I::WIDTH;
    // Read along the axis with the larger step, so that the span crosses the fewest lines.
    let along = usize::from(span.step[0].abs() < span.step[1].abs());
    let lines = if along == 0 { &texture.texels.rows } else { &texture.texels.columns };
    let mut reader = SpanReader::new(isa, lanes, span, lead_in, lines, along);
    write_run(
        isa,
        strip.row_from(span.left - lead_in, span.y),
        lead_in..lead_in + span.right - span.left,
        #[inline(always)]
        || apply_table(isa, light, reader.next(isa)),
    );
}

/// The span must be magnified.
#[inline(always)]
pub fn decorated_span<I: Isa>(isa: I, strip: &mut FrameStrip<'_>, span: &Span, plane: &DecoratedPlane) {
    if isa.own_decorated_span(strip, span, plane) {
        return;
    }
    let lead_in = span.left % I::WIDTH;
    let mut reader = SpanReader::new(isa, &PixelGroups::new(isa, LANE), span, lead_in, &plane.rows, 0);
    let hole = isa.splat(plane.hole);
    let mut row = strip.row_from(span.left - lead_in, span.y);
    let mut remaining = lead_in + span.right - span.left;
    let mut in_span = isa.and_not(mask_before(isa, I::WIDTH), mask_before(isa, lead_in));
    while remaining > I::WIDTH {
        let texels = reader.next(isa);
        store_masked(isa, &mut row[..I::WIDTH], isa.and_not(in_span, isa.is_equal(texels, hole)), texels);
        in_span = mask_before(isa, I::WIDTH);
        row = &mut row[I::WIDTH..];
        remaining -= I::WIDTH;
    }
    let texels = reader.next(isa);
    let after_span = isa.and_not(in_span, mask_before(isa, remaining));
    store_masked(isa, row, isa.and_not(isa.and_not(in_span, after_span), isa.is_equal(texels, hole)), texels);
}
