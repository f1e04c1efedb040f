//! The sky: a picture wrapped round the eye, at no distance and in no light.

use std::f64::consts::TAU;

use raster::{Column, TEXEL};
use world::{SKY_COLUMNS_PER_TURN, SKY_HORIZON_ROW};

use crate::lighting::UNLIT;
use crate::painter::{SolidColumns, Stage};
use crate::view::View;

const COLUMNS_PER_TURN: f64 = SKY_COLUMNS_PER_TURN as f64;
const ROWS_PER_FRAME: f64 = 200.0;
/// A wider view, looking up, would see past the top of the picture, so the sky is stretched instead.
const LEAST_ZOOM: f64 = 0.75;

pub struct Sky {
    /// By frame column, how far its ray turns left of straight ahead, in fixed-point sky columns.
    turns: Vec<i64>,
}

impl Sky {
    pub fn new(view: &View) -> Self {
        let turn = |x: usize| (view.width as f64 / 2.0 - x as f64).atan2(view.focal[0]) / TAU;
        Self { turns: (0..view.width).map(|x| (turn(x) * COLUMNS_PER_TURN * TEXEL) as i64).collect() }
    }

    /// Fills the rows between each top and bottom, in the columns from `left` on.
    pub fn add(&self, stage: &Stage<'_>, solid: &mut SolidColumns, left: usize, tops: &[f32], bottoms: &[f32]) {
        let paint = *stage.materials.sky.at(stage.scene.milliseconds);
        let texture = stage.materials.texture(paint);
        let ahead = (stage.scene.camera.angle.turns() * COLUMNS_PER_TURN * TEXEL) as i64;
        let turn = (COLUMNS_PER_TURN * TEXEL) as i64;
        let step = (ROWS_PER_FRAME * TEXEL / (stage.view.height as f64 * stage.view.zoom.max(LEAST_ZOOM))) as i64;
        let at_row_zero = ((SKY_HORIZON_ROW as i64) << 16) - stage.view.horizon as i64 * step;
        for (x, (&top, &bottom)) in (left..).zip(tops.iter().zip(bottoms)) {
            if top < bottom {
                let (top, bottom) = (top as u16, bottom as u16);
                let (u, v) =
                    texture.wrap((ahead + self.turns[x]).rem_euclid(turn), at_row_zero + i64::from(top) * step);
                solid.push(Column { x: x as u16, top, bottom, u, v, step: step as u32, texture: paint, light: UNLIT });
            }
        }
    }
}
