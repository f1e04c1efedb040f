//! Projects a face onto the screen, and computes the texture coordinates of its columns.

use raster::{Column, TEXEL, Texture};
use world::Edge;

use crate::lighting::Shade;
use crate::materials::TextureIndex;
use crate::rounding::round_to_i64;
use crate::view::CameraView;

/// A face projected onto the screen. Both fields are linear functions of the frame column, stored as `[value at column
/// zero, change per column]`.
#[derive(Clone, Copy)]
pub struct WallProjection {
    /// One divided by the depth.
    pub inverse_depth: [f64; 2],
    /// The distance along the face, divided by the depth.
    along: [f64; 2],
}

impl WallProjection {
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

    #[inline]
    pub fn inverse_depth(&self, x: usize) -> f64 {
        self.inverse_depth[0] + self.inverse_depth[1] * f64::from(x as i32)
    }
}

/// A texture placed on a face.
#[derive(Clone, Copy)]
pub struct PlacedTexture {
    pub projection: WallProjection,
    pub texture_index: TextureIndex,
    /// The height of the texture's top row, relative to the eye.
    pub top: f64,
    pub u_offset: f64,
    pub shade: Shade,
}

impl PlacedTexture {
    #[inline(always)]
    pub fn column(&self, view: &CameraView, texture: &Texture, x: usize, top: u16, bottom: u16) -> Column {
        let inverse_depth = self.projection.inverse_depth(x);
        let depth = TEXEL / inverse_depth;
        let along = self.projection.along[0] + self.projection.along[1] * f64::from(x as i32);
        let step = depth * (1.0 / view.focal[1]);
        let v = self.top * TEXEL + (f64::from(top) - view.horizon) * step;
        let (u, v) = texture.wrap(round_to_i64(along * depth + self.u_offset * TEXEL), round_to_i64(v));
        // Round the step down, so that the last pixel does not wrap around to the texture's top.
        let step = round_to_i64(step - 0.5) as u32;
        Column {
            x: x as u16,
            top,
            bottom,
            u,
            v,
            step,
            texture: self.texture_index,
            light: self.shade.wall_or_sprite_light(inverse_depth),
        }
    }
}
