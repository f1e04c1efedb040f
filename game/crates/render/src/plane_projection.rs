//! Computes the texture coordinates of the rows of a floor or ceiling.

use raster::{SpanBlock, TEXEL, Texture, each_lane};

use crate::lighting::Shade;
use crate::materials::TextureIndex;
use crate::rounding::{nearest_remainder, round, round_and_wrap};
use crate::span_finder::RowRun;
use crate::view::CameraView;

/// A ray that runs exactly along a line shows the sector on its right. Texels are taken this many map units to the
/// right, so that they come from the same side.
const TIE_BREAK: f64 = 1.0 / 4096.0;

/// The properties that determine the pixels of a floor or ceiling. Pieces with equal keys can be joined.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlaneKey {
    /// The height, stored as the bits of an `f64` so that keys can be sorted.
    height: u64,
    pub texture_index: TextureIndex,
    pub shade: Shade,
    /// How far the texture has scrolled east and north, in the fixed point that spans use.
    scroll: [i64; 2],
}

impl PlaneKey {
    pub fn new(height: f64, texture_index: TextureIndex, shade: Shade, scroll: [i64; 2]) -> Self {
        Self { height: height.to_bits(), texture_index, shade, scroll }
    }

    #[inline(always)]
    pub fn height(&self) -> f64 {
        f64::from_bits(self.height)
    }

    /// Returns the map position of the texture's top left corner.
    #[inline(always)]
    pub fn texture_origin(&self) -> [f64; 2] {
        self.scroll.map(|distance| distance as f64 / TEXEL)
    }

    /// Returns the depth of the plane at the middle of row `y`.
    #[inline(always)]
    pub fn depth(&self, view: &CameraView, y: usize) -> f64 {
        (self.height() - view.eye_height).abs() * view.focal[1] / view.rows_from_horizon(y)
    }

    /// Returns the width and the length of the piece of the plane that one pixel of row `y` covers, in map units.
    #[inline(always)]
    pub fn pixel_size(&self, view: &CameraView, y: usize) -> [f64; 2] {
        let per_row = 1.0 / view.rows_from_horizon(y);
        let depth = (self.height() - view.eye_height).abs() * view.focal[1] * per_row;
        [depth * (1.0 / view.focal[0]), depth * per_row]
    }

    /// Returns where frame column `x` of row `y` is in a texture that repeats without end. `scale` is the texture's
    /// texels per map unit.
    ///
    /// The position is computed in whole fixed-point steps from the frame's centre column, so a span that is split in
    /// two shows the same texels.
    #[inline(always)]
    pub fn span_start(&self, view: &CameraView, scale: [f64; 2], x: usize, y: usize) -> SpanStart {
        let depth = self.depth(view, y);
        let eye = view.eye.units();
        let origin = self.texture_origin();
        let from_centre = f64::from(x as i32 - view.width as i32 / 2);
        let per_pixel = depth * (1.0 / view.focal[0]);
        let off_axis = TIE_BREAK + per_pixel * if view.width.is_multiple_of(2) { 0.0 } else { -0.5 };
        // North is up in the texture, so `v` decreases as the map's y increases.
        let to_texels = [TEXEL * scale[0], -TEXEL * scale[1]];
        let mut start = SpanStart { position: [0.0; 2], step: [0.0; 2], light: self.shade.plane_light(depth) };
        for axis in 0..2 {
            let at_centre = eye[axis] - origin[axis] + view.forward[axis] * depth + view.right[axis] * off_axis;
            start.step[axis] = round(view.right[axis] * per_pixel * to_texels[axis]);
            start.position[axis] = round(at_centre * to_texels[axis]) + start.step[axis] * from_centre;
        }
        start
    }

    /// Returns the spans for up to one block of runs.
    #[inline(always)]
    pub fn spans(&self, view: &CameraView, texture: &Texture, scale: [f64; 2], runs: &[RowRun]) -> SpanBlock {
        let mut block = SpanBlock { count: runs.len(), ..SpanBlock::default() };
        let runs = runs.try_into().unwrap_or_else(|_| each_lane(|lane| runs[lane.min(runs.len() - 1)]));
        let periods = [texture.width() << 16, texture.height() << 16];
        for (lane, run) in runs.into_iter().enumerate() {
            let start = self.span_start(view, scale, run.left(), run.y());
            block.y[lane] = run.y() as u16;
            block.left[lane] = run.left() as u16;
            block.right[lane] = run.right() as u16;
            block.light[lane] = start.light;
            for (axis, period) in periods.into_iter().enumerate() {
                block.start[axis][lane] = round_and_wrap(start.position[axis], period);
                block.step[axis][lane] = nearest_remainder(start.step[axis], period);
            }
        }
        block
    }
}

/// The left end of a span. The position and the step are `[u, v]`, as whole numbers in fixed point.
pub struct SpanStart {
    pub position: [f64; 2],
    pub step: [f64; 2],
    pub light: u8,
}
