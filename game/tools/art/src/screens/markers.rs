//! The markers that the engine puts on the map of the journey.

use crate::paint::Image;
use crate::sprites::hud::outlined;
use crate::sprites::sculpture::*;
use crate::textures::shapes::{disc, path, polygon};

pub const SEAL_CENTRE: [i32; 2] = [11, 9];

/// A bronze seal with a tick, for a place that the player has finished.
pub fn seal() -> Image {
    let tick = [disc(-3.4, 0.0, 1.3), disc(-1.0, -2.8, 1.4), disc(3.4, 3.0, 1.2)];
    let face = move |at: Vec3| if path(at.x, at.y, &tick) > 0.0 { GOLD.toned(1.9) } else { BRONZE.toned(0.55) };
    let model =
        Model::of(torus(6.8, 1.2).facing(FRONT), BRONZE.toned(1.3)).painted(cylinder(6.5, 0.6).facing(FRONT), face);
    outlined(&render_orthographic(&model.scaled(1.2), 22, 18, 9.0))
}

/// A bright arrowhead that points down at the player's next place.
pub fn pointer() -> Image {
    let corners = [[13.0, 25.6], [1.2, 1.2], [13.0, 6.0], [24.8, 1.2]].map(|[x, y]| disc(x, y, 0.0));
    let arrow = Image::paint(26, 26, |x, y| {
        let depth = polygon(x, y, &corners);
        let is_left = x < 13.0;
        match depth {
            ..0.0 => None,
            ..2.2 => Some(GOLD.shade(if is_left { 1.08 } else { 0.8 })),
            _ => Some(CRYSTAL.shade(if is_left { 1.2 - y * 0.012 } else { 0.85 - y * 0.008 })),
        }
    });
    outlined(&arrow)
}
