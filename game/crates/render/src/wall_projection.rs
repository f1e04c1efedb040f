//! Projects a face onto the screen, and computes the texture coordinates of its columns.

use raster::{BLOCK_WIDTH, ColumnBlock, TEXEL, Texture, lane_numbers};
use world::Edge;

use crate::blocks::BlockRows;
use crate::clip::ScreenEdge;
use crate::lighting::Shade;
use crate::materials::{Materials, TextureIndex};
use crate::mipmaps::MipChooser;
use crate::rounding::{round_and_wrap, round_to_i64};
use crate::view::{CameraView, Columns};

/// A face projected onto the screen. Both fields are linear functions of the frame column, stored as `[value at column
/// zero, change per column]`.
#[derive(Clone, Copy)]
pub struct WallProjection {
    /// One divided by the depth.
    inverse_depth: [f64; 2],
    /// The distance along the face, divided by the depth.
    along: [f64; 2],
}

impl WallProjection {
    #[inline]
    pub fn new(edge: Edge, view: &CameraView) -> Self {
        let start = view.sweep(edge.start);
        let end = view.sweep(edge.end);
        let scale = 1.0 / (edge.side(view.eye) as f64 * view.ray_depth());
        let between = [start.at_zero - end.at_zero, start.per_column - end.per_column];
        let length = edge.length();
        Self {
            inverse_depth: between.map(|value| value as f64 * scale),
            along: [start.at_zero, start.per_column].map(|value| value as f64 * scale * length),
        }
    }

    #[inline(always)]
    pub fn inverse_depth(&self, x: usize) -> f64 {
        self.inverse_depth[0] + self.inverse_depth[1] * f64::from(x as i32)
    }

    /// Projects a height on the face. In each column, the edge is at the first row that shows something below it.
    #[inline(always)]
    pub fn edge_at(&self, view: &CameraView, height: f64) -> ScreenEdge {
        let rise = (height - view.eye_height) * view.focal[1];
        ScreenEdge {
            at_zero: (view.horizon_row() + 0.5 - rise * self.inverse_depth[0]) as f32,
            per_column: (-rise * self.inverse_depth[1]) as f32,
        }
    }

    /// Returns the mipmap level of the first of `columns`, and the end of the columns that have the same level.
    #[inline]
    pub fn first_mip_run(&self, view: &CameraView, chooser: MipChooser, columns: &Columns) -> (u32, usize) {
        // This is how far the next column is along the face, divided by the square of the depth.
        let spread = (self.along[1] * self.inverse_depth[0] - self.along[0] * self.inverse_depth[1]).abs();
        let level_at = |x: usize| {
            let depth = 1.0 / self.inverse_depth(x);
            let pixel_height = depth * (1.0 / view.focal[1]);
            chooser.level([pixel_height.max(spread * depth * depth), pixel_height])
        };
        let level = level_at(columns.start);
        let mut last_same = columns.start;
        let mut first_other = columns.end - 1;
        if level_at(first_other) == level {
            return (level, columns.end);
        }
        // The depth changes in only one direction along a face, so a binary search finds the border.
        while first_other - last_same > 1 {
            let middle = last_same.midpoint(first_other);
            if level_at(middle) == level {
                last_same = middle;
            } else {
                first_other = middle;
            }
        }
        (level, first_other)
    }
}

/// A texture placed on a face.
#[derive(Clone, Copy)]
pub struct PlacedTexture {
    pub projection: WallProjection,
    pub texture_index: TextureIndex,
    /// Texels per map unit, across and down. These are smaller for a mipmap.
    pub scale: [f64; 2],
    /// The height of the texture's top row, relative to the eye.
    pub top: f64,
    pub u_offset: f64,
    pub shade: Shade,
}

/// Where a column starts in a texture that repeats without end, and how far it moves per row. All are in fixed point.
pub struct ColumnStart {
    pub u: f64,
    pub v: f64,
    pub step: f64,
}

impl PlacedTexture {
    /// Returns the same placement for one of the texture's mipmaps. `repeats` is the wall's own scale.
    #[inline]
    pub fn at_mip_level(&self, materials: &Materials, level: u32, repeats: [f64; 2]) -> Self {
        let texture_index = materials.mipmap(self.texture_index, level);
        let own_scale = materials.scale(texture_index);
        Self { texture_index, scale: [0, 1].map(|axis| own_scale[axis] * repeats[axis]), ..*self }
    }

    #[inline(always)]
    pub fn column_start(&self, view: &CameraView, x: usize, top: i32) -> ColumnStart {
        let depth = TEXEL / self.projection.inverse_depth(x);
        let along = self.projection.along[0] + self.projection.along[1] * f64::from(x as i32);
        let step = depth * (self.scale[1] / view.focal[1]);
        ColumnStart {
            u: (along * depth + self.u_offset * TEXEL) * self.scale[0],
            v: self.top * TEXEL * self.scale[1] + (f64::from(top) - view.horizon_row()) * step,
            step,
        }
    }

    /// Returns the columns of one block. `texture` must be this placement's own.
    #[inline(always)]
    pub fn block(&self, view: &CameraView, texture: &Texture, block: usize, rows: BlockRows<'_>) -> ColumnBlock {
        let left = block * BLOCK_WIDTH;
        let width = texture.width() << 16;
        let height = texture.height() << 16;
        let numbers = lane_numbers();
        let mut columns = rows.to_columns(block, self.texture_index);
        #[expect(clippy::needless_range_loop, reason = "the compiler turns this loop over the lanes into SIMD")]
        for lane in 0..BLOCK_WIDTH {
            let x = (left as i32 + numbers[lane]) as usize;
            let ColumnStart { u, v, step } = self.column_start(view, x, rows.top[lane]);
            columns.u[lane] = round_and_wrap(u, width) >> 16;
            columns.v[lane] = round_and_wrap(v, height);
            // Round the step down, so that the last pixel does not wrap around to the texture's top.
            columns.step[lane] = round_to_i64(step - 0.5) as u32;
            columns.light[lane] = self.shade.wall_or_sprite_light(self.projection.inverse_depth(x));
        }
        columns
    }
}
