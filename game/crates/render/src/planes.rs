//! Floors and ceilings, which Doom calls visplanes. They are found column by column, but their depth is constant only
//! along a row. So neighbouring pieces are joined, and then drawn as horizontal spans.

use std::ops::Range;

use raster::{Rasterizer, Span, TEXEL};

use crate::context::{DrawContext, StripTarget};
use crate::depth;
use crate::lighting::Shade;
use crate::materials::TextureIndex;
use crate::rounding::{round_to_i64, row_to_u16};
use crate::view::CameraView;

/// The properties that determine the pixels of a floor or ceiling. Pieces with equal keys can be joined.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlaneKey {
    /// The vertical distance from the eye, stored as the bits of an `f64` so that keys can be sorted.
    distance: u64,
    texture_index: TextureIndex,
    shade: Shade,
    /// How far the texture has scrolled east and north, in the fixed point that spans use.
    scroll: [i64; 2],
}

impl PlaneKey {
    pub fn new(above_eye: f64, texture_index: TextureIndex, shade: Shade, scroll: [i64; 2]) -> Self {
        Self { distance: above_eye.abs().to_bits(), texture_index, shade, scroll }
    }

    /// Returns the depth of the plane at the middle of row `y`. The top of the row is not used, because it may be
    /// exactly on the horizon.
    #[inline]
    fn depth(&self, view: &CameraView, y: usize) -> f64 {
        f64::from_bits(self.distance) * view.focal[1] / (f64::from(y as i32) + 0.5 - view.horizon).abs()
    }

    /// The texture position is computed in integers from the frame's centre column, so a span that is split in two
    /// shows the same texels.
    #[inline]
    fn span(&self, view: &CameraView, y: usize, left: usize, right: usize) -> Span {
        let depth = self.depth(view, y);
        let eye = view.eye.units();
        let centre = view.width / 2;
        let per_pixel = depth * (1.0 / view.focal[0]);
        let off_axis = if view.width.is_multiple_of(2) { 0.0 } else { -0.5 * per_pixel };
        // North is up in the texture, so `v` decreases as the map's y increases.
        let [(u, u_step), (v, v_step)] = [(0, TEXEL), (1, -TEXEL)].map(|(axis, scale)| {
            let step = round_to_i64(view.right[axis] * per_pixel * scale);
            let at_centre =
                round_to_i64((eye[axis] + view.forward[axis] * depth + view.right[axis] * off_axis) * scale);
            (at_centre + step * (left as i64 - centre as i64), step)
        });
        let light = self.shade.plane_light(depth);
        Span { y, left, right, start: [u - self.scroll[0], v + self.scroll[1]], step: [u_step, v_step], light }
    }
}

/// The rows that one plane covers in one run of columns.
struct PlanePiece {
    plane: PlaneKey,
    left: usize,
    /// A range in `Visplanes::rows`, with one entry per column. The range is emptied when the piece is drawn.
    rows: Range<usize>,
}

/// Columns `left..right` of frame row `y`.
struct RowRun {
    y: u16,
    left: u16,
    right: u16,
}

pub struct Visplanes {
    pieces: Vec<PlanePiece>,
    /// The top and bottom of each column of each piece.
    rows: Vec<[u16; 2]>,
    /// For each frame row, the column at which the row's unfinished span started.
    span_left: Vec<u16>,
    /// Scratch buffer: the screen position of each span of one plane.
    runs: Vec<RowRun>,
    /// Scratch buffer: the spans that are built from `runs`.
    spans: Vec<Span>,
}

impl Visplanes {
    pub fn new(view: &CameraView, columns: usize) -> Self {
        Self {
            pieces: Vec::with_capacity(4 * columns),
            rows: Vec::with_capacity(64 * columns),
            span_left: vec![0; view.height],
            runs: Vec::with_capacity(8 * view.height),
            spans: Vec::with_capacity(8 * view.height),
        }
    }

    pub fn add(&mut self, plane: PlaneKey, left: usize, tops: &[f32], bottoms: &[f32]) {
        let first = self.rows.len();
        self.rows.extend(tops.iter().zip(bottoms).map(|(&top, &bottom)| [row_to_u16(top), row_to_u16(bottom)]));
        self.pieces.push(PlanePiece { plane, left, rows: first..self.rows.len() });
    }

    /// Draws all the pieces that were added, and then removes them.
    pub fn draw(
        &mut self,
        context: &DrawContext<'_>,
        rasterizer: &Rasterizer,
        StripTarget { strip, depths }: &mut StripTarget<'_>,
    ) {
        self.pieces.sort_unstable_by_key(|piece| (piece.plane, piece.left));
        for first in 0..self.pieces.len() {
            if self.pieces[first].rows.is_empty() {
                continue;
            }
            let plane = self.pieces[first].plane;
            let view = &context.view;
            self.find_runs(first);
            self.spans.clear();
            self.spans.extend(
                self.runs
                    .drain(..)
                    .map(|RowRun { y, left, right }| plane.span(view, y.into(), left.into(), right.into())),
            );
            rasterizer.draw_spans(strip, context.materials.texture(plane.texture_index), &self.spans);
            if let Some(depths) = depths {
                for &Span { y, left, right, .. } in &self.spans {
                    depths.row_from(left, y)[..right - left].fill(depth::encode(plane.depth(view, y)));
                }
            }
        }
        self.pieces.clear();
        self.rows.clear();
    }

    /// Fills `runs` by scanning from left to right through a piece, and through the pieces of the same plane that
    /// continue it.
    fn find_runs(&mut self, first: usize) {
        let plane = self.pieces[first].plane;
        let mut x = self.pieces[first].left;
        let mut previous_rows = [0, 0];
        let mut current = Some(first);
        while let Some(index) = current {
            for &rows in &self.rows[std::mem::take(&mut self.pieces[index].rows)] {
                if rows != previous_rows {
                    make_spans(x as u16, previous_rows, rows, &mut self.span_left, &mut self.runs);
                    previous_rows = rows;
                }
                x += 1;
            }
            let later = &self.pieces[index..];
            let adjoining = later.partition_point(|piece| (piece.plane, piece.left) < (plane, x));
            current = (later[adjoining..].iter())
                .take_while(|piece| (piece.plane, piece.left) == (plane, x))
                .position(|piece| !piece.rows.is_empty())
                .map(|skipped| index + adjoining + skipped);
        }
        make_spans(x as u16, previous_rows, [0, 0], &mut self.span_left, &mut self.runs);
    }
}

/// Moves the scan to column `x`. A row that only the previous column covers ends a span. A row that only column `x`
/// covers starts a span.
#[inline(always)]
fn make_spans(
    x: u16,
    [was_top, was_bottom]: [u16; 2],
    [top, bottom]: [u16; 2],
    span_left: &mut [u16],
    runs: &mut Vec<RowRun>,
) {
    for y in was_top..was_bottom.min(top) {
        runs.push(RowRun { y, left: span_left[usize::from(y)], right: x });
    }
    for y in was_top.max(bottom)..was_bottom {
        runs.push(RowRun { y, left: span_left[usize::from(y)], right: x });
    }
    for y in top..bottom.min(was_top) {
        span_left[usize::from(y)] = x;
    }
    for y in top.max(was_bottom)..bottom {
        span_left[usize::from(y)] = x;
    }
}
