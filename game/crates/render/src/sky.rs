//! The sky: a picture wrapped around the eye. Distance and lighting do not affect it.

use std::f64::consts::TAU;

use raster::{Column, TEXEL};
use world::{SKY_COLUMNS_PER_TURN, SKY_HORIZON_ROW};

use crate::context::DrawContext;
use crate::lighting::UNLIT;
use crate::solid_columns::SolidColumns;
use crate::view::CameraView;

const COLUMNS_PER_TURN: f64 = SKY_COLUMNS_PER_TURN as f64;
const ROWS_PER_FRAME: f64 = 200.0;
/// Below this zoom, a player who looks up would see past the top of the picture. So the sky is stretched instead of
/// zoomed out further.
const MIN_ZOOM: f64 = 0.75;

pub struct Sky {
    /// For each frame column, the angle of its ray to the left of straight ahead, in fixed-point sky texture columns.
    column_angles: Vec<i64>,
}

impl Sky {
    pub fn new(view: &CameraView) -> Self {
        let turn = |x: usize| (view.width as f64 / 2.0 - x as f64).atan2(view.focal[0]) / TAU;
        Self { column_angles: (0..view.width).map(|x| (turn(x) * COLUMNS_PER_TURN * TEXEL) as i64).collect() }
    }

    /// Adds one sky column for each pair of top and bottom rows, starting at frame column `left`.
    pub fn add(&self, context: &DrawContext<'_>, solid: &mut SolidColumns, left: usize, tops: &[f32], bottoms: &[f32]) {
        let texture_index = *context.materials.sky.at(context.scene.milliseconds);
        let texture = context.materials.texture(texture_index);
        let ahead = (context.scene.camera.angle.turns() * COLUMNS_PER_TURN * TEXEL) as i64;
        let turn = (COLUMNS_PER_TURN * TEXEL) as i64;
        let step = (ROWS_PER_FRAME * TEXEL / (context.view.height as f64 * context.view.zoom.max(MIN_ZOOM))) as i64;
        let at_row_zero = ((SKY_HORIZON_ROW as i64) << 16) - context.view.horizon as i64 * step;
        for (x, (&top, &bottom)) in (left..).zip(tops.iter().zip(bottoms)) {
            if top < bottom {
                let top = top as u16;
                let bottom = bottom as u16;
                let (u, v) =
                    texture.wrap((ahead + self.column_angles[x]).rem_euclid(turn), at_row_zero + i64::from(top) * step);
                solid.push(Column {
                    x: x as u16,
                    top,
                    bottom,
                    u,
                    v,
                    step: step as u32,
                    texture: texture_index,
                    light: UNLIT,
                });
            }
        }
    }
}
