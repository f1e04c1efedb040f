//! The sky: a picture wrapped around the eye. Distance and lighting do not affect it.

use std::f64::consts::TAU;

use pilaster_api::world::SkyLook;
use raster::{BLOCK_WIDTH, ColumnBlock, TEXEL, each_lane};
use world::{SKY_COLUMNS_PER_TURN, SKY_HORIZON_ROW};

use crate::blocks::BlockRows;
use crate::context::DrawContext;
use crate::lighting::UNLIT;
use crate::materials::SKY_PADDING_ROWS;
use crate::rounding::round_and_wrap;
use crate::view::CameraView;

const COLUMNS_PER_TURN: f64 = SKY_COLUMNS_PER_TURN as f64;
const ROWS_PER_FRAME: f64 = 200.0;
/// Below this zoom, even the picture's padding rows would run out. So the sky is stretched instead of zoomed out further. The widest
/// field of view in the settings has a zoom of 0.58.
const MIN_ZOOM: f64 = 0.5;
/// Perspective widens the sky's columns towards the sides of the frame. They stop growing at this tangent of the angle
/// from straight ahead, which is the side of a 16:9 frame at the usual field of view.
const WIDEST_TANGENT: f64 = 4.0 / 3.0;

pub struct Sky {
    /// For each frame column, how far to the left of straight ahead it looks, in fixed-point sky texture columns.
    column_angles: Vec<f64>,
}

impl Sky {
    pub fn new(view: &CameraView) -> Self {
        let column_angle = |x: usize| {
            let tangent = (view.width as f64 / 2.0 - x as f64) / view.focal[0];
            let curved = tangent.clamp(-WIDEST_TANGENT, WIDEST_TANGENT);
            let radians = curved.atan() + (tangent - curved) / (1.0 + curved * curved);
            (radians / TAU * COLUMNS_PER_TURN * TEXEL).trunc()
        };
        Self { column_angles: (0..view.width.next_multiple_of(BLOCK_WIDTH)).map(column_angle).collect() }
    }

    /// Returns the columns of a sector's own sky, or else of the map's, for some rows of one block.
    #[inline(always)]
    pub fn block(
        &self,
        context: &DrawContext<'_>,
        own: Option<&SkyLook>,
        block: usize,
        rows: BlockRows<'_>,
    ) -> ColumnBlock {
        let DrawContext { view, materials, scene, .. } = context;
        let (animation, turn, horizon_row) = match own {
            Some(sky) => (&materials.skies[sky.id.0 as usize], sky.turn, sky.horizon_row),
            None => (&materials.sky, 0.0, (SKY_HORIZON_ROW + SKY_PADDING_ROWS) as f64),
        };
        // The columns of a turn are a power of two, so flipping every bit counts them from the other end.
        let flipped_bits = if own.is_none_or(|sky| sky.is_mirrored) { 0 } else { SKY_COLUMNS_PER_TURN as u32 - 1 };
        let texture_index = *animation.at(scene.milliseconds);
        let texture = materials.texture(texture_index);
        let ahead = ((scene.camera.angle.turns() * COLUMNS_PER_TURN + turn) * TEXEL) as i64 as f64;
        let step = (ROWS_PER_FRAME * TEXEL / (view.height as f64 * view.zoom.max(MIN_ZOOM))) as u32;
        let at_row_zero = horizon_row * TEXEL - view.horizon * f64::from(step);
        let angles = &self.column_angles[block * BLOCK_WIDTH..][..BLOCK_WIDTH];
        let around = each_lane(|lane| round_and_wrap(ahead + angles[lane], (SKY_COLUMNS_PER_TURN as u32) << 16) >> 16);
        let row_at = |lane: usize| at_row_zero + f64::from(rows.top[lane]) * f64::from(step);
        ColumnBlock {
            u: each_lane(|lane| round_and_wrap((around[lane] ^ flipped_bits).into(), texture.width())),
            v: each_lane(|lane| round_and_wrap(row_at(lane), texture.height() << 16)),
            step: [step; BLOCK_WIDTH],
            light: [UNLIT; BLOCK_WIDTH],
            ..rows.to_columns(block, texture_index)
        }
    }
}
