//! Floors and ceilings. They are found column by column, but depth is constant only along a row,
//! so their pieces are joined side to side and redrawn as spans.

use std::ops::Range;

use raster::{Brush, Span, TEXEL};

use crate::depth;
use crate::lighting::Shade;
use crate::materials::Paint;
use crate::painter::{Sheet, Stage};
use crate::view::View;
use crate::wall::{row, whole};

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
        Span {
            y,
            left,
            right,
            start: [u - self.drift[0], v + self.drift[1]],
            step: [u_step, v_step],
            texture: self.paint,
            light,
        }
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
}

impl Planes {
    pub fn new(view: &View, columns: usize) -> Self {
        Self {
            pieces: Vec::with_capacity(4 * columns),
            rows: Vec::with_capacity(64 * columns),
            span_left: vec![0; view.height],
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
            if !self.pieces[first].rows.is_empty() {
                let plane = self.pieces[first].plane;
                self.trace_chain(first, |y, left, right| {
                    brush.span(strip, &stage.materials.paints, &plane.span(&stage.view, y, left, right));
                    if let Some(depths) = depths {
                        depths.row_from(left, y)[..right - left].fill(depth::stored(plane.depth(&stage.view, y)));
                    }
                });
            }
        }
        self.pieces.clear();
        self.rows.clear();
    }

    /// Sweeps rightwards through a piece and those that carry it on. A row that one column has and
    /// the next lacks ends a span, and a row that only the next has begins one.
    fn trace_chain(&mut self, first: usize, mut span: impl FnMut(usize, usize, usize)) {
        let (plane, mut x) = (self.pieces[first].plane, self.pieces[first].left);
        let mut before = [0, 0];
        let mut step = |x: usize, now: [u16; 2]| {
            for_each_row_only_in(before, now, |y| span(y, self.span_left[y].into(), x));
            for_each_row_only_in(now, before, |y| self.span_left[y] = x as u16);
            before = now;
        };
        let mut current = Some(first);
        while let Some(index) = current {
            let mut last = None;
            for &now in &self.rows[std::mem::take(&mut self.pieces[index].rows)] {
                if last.replace(now) != Some(now) {
                    step(x, now);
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
        step(x, [0, 0]);
    }
}

#[inline(always)]
fn for_each_row_only_in([top, bottom]: [u16; 2], [other_top, other_bottom]: [u16; 2], mut visit: impl FnMut(usize)) {
    for rows in [top..bottom.min(other_top), top.max(other_bottom)..bottom] {
        rows.for_each(|y| visit(y.into()));
    }
}
