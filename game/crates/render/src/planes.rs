//! Floors and ceilings. They are found column by column, but depth is constant only along a row,
//! so their pieces are joined side to side and redrawn as spans.

use std::ops::Range;

use raster::{Brush, Span, TEXEL};

use crate::depth;
use crate::lighting::Shade;
use crate::materials::Paint;
use crate::painter::{Sheet, Stage};
use crate::rounding::{row, whole};
use crate::view::View;

/// All that decides a level surface's pixels.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Plane {
    /// From the eye, as the bits of a float so that planes can be sorted.
    distance: u64,
    paint: Paint,
    shade: Shade,
    /// How far its texture has flowed east and north, in the fixed point of a span.
    drift: [i64; 2],
}

impl Plane {
    pub fn new(above_eye: f64, paint: Paint, shade: Shade, drift: [i64; 2]) -> Self {
        Self { distance: above_eye.abs().to_bits(), paint, shade, drift }
    }

    /// Taken at the middle of the row, whose top may be the horizon itself.
    #[inline]
    fn depth(&self, view: &View, y: usize) -> f64 {
        f64::from_bits(self.distance) * view.focal[1] / (f64::from(y as i32) + 0.5 - view.horizon).abs()
    }

    /// The texture position is reckoned from the frame's centre in whole numbers, so a span that is
    /// cut in two shows the same texels.
    #[inline]
    fn span(&self, view: &View, y: usize, left: usize, right: usize) -> Span {
        let depth = self.depth(view, y);
        let (eye, centre) = (view.eye.units(), view.width / 2);
        let per_pixel = depth * (1.0 / view.focal[0]);
        let off_axis = if view.width.is_multiple_of(2) { 0.0 } else { -0.5 * per_pixel };
        // North is up the texture.
        let [(u, u_step), (v, v_step)] = [(0, TEXEL), (1, -TEXEL)].map(|(axis, scale)| {
            let step = whole(view.right[axis] * per_pixel * scale);
            let at_centre = whole((eye[axis] + view.forward[axis] * depth + view.right[axis] * off_axis) * scale);
            (at_centre + step * (left as i64 - centre as i64), step)
        });
        let light = self.shade.level(depth);
        Span { y, left, right, start: [u - self.drift[0], v + self.drift[1]], step: [u_step, v_step], light }
    }
}

/// A plane's rows in a run of columns.
struct Piece {
    plane: Plane,
    left: usize,
    /// In `Planes::rows`. Emptied once drawn.
    rows: Range<usize>,
}

pub struct Planes {
    pieces: Vec<Piece>,
    /// The top and bottom of each column of each piece.
    rows: Vec<[u16; 2]>,
    /// By frame row, the column at which its unfinished span began.
    span_left: Vec<u16>,
    /// Scratch: the row, left and right of each span of one plane, and then the spans.
    runs: Vec<[u16; 3]>,
    spans: Vec<Span>,
}

impl Planes {
    pub fn new(view: &View, columns: usize) -> Self {
        Self {
            pieces: Vec::with_capacity(4 * columns),
            rows: Vec::with_capacity(64 * columns),
            span_left: vec![0; view.height],
            runs: Vec::with_capacity(8 * view.height),
            spans: Vec::with_capacity(8 * view.height),
        }
    }

    pub fn add(&mut self, plane: Plane, left: usize, tops: &[f32], bottoms: &[f32]) {
        let first = self.rows.len();
        self.rows.extend(tops.iter().zip(bottoms).map(|(&top, &bottom)| [row(top), row(bottom)]));
        self.pieces.push(Piece { plane, left, rows: first..self.rows.len() });
    }

    /// Draws and forgets all that was added.
    pub fn draw(&mut self, stage: &Stage<'_>, brush: &Brush, Sheet { strip, depths }: &mut Sheet<'_>) {
        self.pieces.sort_unstable_by_key(|piece| (piece.plane, piece.left));
        for first in 0..self.pieces.len() {
            if self.pieces[first].rows.is_empty() {
                continue;
            }
            let (plane, view) = (self.pieces[first].plane, &stage.view);
            self.trace_chain(first);
            self.spans.clear();
            self.spans.extend(
                self.runs.drain(..).map(|[y, left, right]| plane.span(view, y.into(), left.into(), right.into())),
            );
            brush.spans(strip, stage.materials.texture(plane.paint), &self.spans);
            if let Some(depths) = depths {
                for &Span { y, left, right, .. } in &self.spans {
                    depths.row_from(left, y)[..right - left].fill(depth::stored(plane.depth(view, y)));
                }
            }
        }
        self.pieces.clear();
        self.rows.clear();
    }

    /// Sweeps rightwards through a piece and those that carry it on. A row that one column has and
    /// the next lacks ends a span, and a row that only the next has begins one.
    fn trace_chain(&mut self, first: usize) {
        let (plane, mut x) = (self.pieces[first].plane, self.pieces[first].left);
        let (mut before, mut current) = ([0, 0], Some(first));
        while let Some(index) = current {
            for &now in &self.rows[std::mem::take(&mut self.pieces[index].rows)] {
                if now != before {
                    step(x as u16, before, now, &mut self.span_left, &mut self.runs);
                    before = now;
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
        step(x as u16, before, [0, 0], &mut self.span_left, &mut self.runs);
    }
}

#[inline(always)]
fn step(
    x: u16,
    [was_top, was_bottom]: [u16; 2],
    [top, bottom]: [u16; 2],
    span_left: &mut [u16],
    runs: &mut Vec<[u16; 3]>,
) {
    for y in was_top..was_bottom.min(top) {
        runs.push([y, span_left[usize::from(y)], x]);
    }
    for y in was_top.max(bottom)..was_bottom {
        runs.push([y, span_left[usize::from(y)], x]);
    }
    for y in top..bottom.min(was_top) {
        span_left[usize::from(y)] = x;
    }
    for y in top.max(was_bottom)..bottom {
        span_left[usize::from(y)] = x;
    }
}
