//! The menus' cursor: a turning gear.

use crate::paint::Image;
use crate::sprites::hud::outlined;
use crate::sprites::sculpture::*;

const TEETH: u8 = 8;
const FRAMES: u8 = 6;

/// Returns the frames, in which the gear turns by one tooth.
pub fn frames() -> Vec<Image> {
    let frame = |index: u8| {
        let turn = -360.0 / f32::from(TEETH) * f32::from(index) / f32::from(FRAMES);
        let model = Model::of(gear(7.8, 1.5, TEETH).facing(FRONT).rolled(turn), GOLD.toned(1.2))
            .with(torus(3.4, 0.9).facing(FRONT).at(FRONT * 1.5), BRONZE)
            .with(sphere(FRONT, 2.5), COLD_LIGHT.toned(1.1));
        outlined(&render_orthographic(&model.scaled(1.2), 24, 20, 10.0))
    };
    (0..FRAMES).map(frame).collect()
}
