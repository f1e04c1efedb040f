//! The map of the journey: a cross-section of the island, with a vignette for each of the seven places.
//!
//! The engine draws the route and the markers, so the game's data must follow if a place moves.

mod chamber;
mod island;
mod vignettes;

use super::backdrop::{Backdrop, relative_distance};
use crate::paint::{mix, scale, smoothstep};
use crate::palette::{BRONZE, CLAY, LAPIS, PALE_SLATE, RUBY, VERDIGRIS, WATER};
use crate::sprites::sculpture::{Model, Transformable, render_orthographic};
use crate::textures::shapes::disc;
use chamber::{Chamber, Walls};

const CHAMBERS: [Chamber; 5] = [
    Chamber { centre: 760.0, floor: 184.0, height: 72.0, walls: Walls::Rock, light: WATER, model: vignettes::cave },
    Chamber {
        centre: 590.0,
        floor: 240.0,
        height: 68.0,
        walls: Walls::Masonry,
        light: VERDIGRIS,
        model: vignettes::tides,
    },
    Chamber { centre: 394.0, floor: 268.0, height: 70.0, walls: Walls::Masonry, light: CLAY, model: vignettes::forge },
    Chamber {
        centre: 566.0,
        floor: 330.0,
        height: 66.0,
        walls: Walls::Masonry,
        light: scale(BRONZE, 0.6),
        model: vignettes::archive,
    },
    Chamber { centre: 760.0, floor: 330.0, height: 116.0, walls: Walls::Masonry, light: RUBY, model: vignettes::seat },
];

pub fn paint() -> Backdrop {
    let mut picture = island::paint();
    moon(&mut picture);
    place_outdoors(&mut picture, vignettes::temple().pitched(4.0), [378.0, 168.0]);
    place_outdoors(&mut picture, vignettes::garden().pitched(24.0), [560.0, 126.0]);
    for (relic, place) in vignettes::relics() {
        place_outdoors(&mut picture, relic, place);
    }
    island::flood_shore(&mut picture);
    for chamber in &CHAMBERS {
        chamber.paint(&mut picture);
    }
    picture.bloom(0.16);
    picture.vignette(scale(LAPIS, 0.1), 0.55);
    // The prompt goes below the places.
    picture.repaint(|_, y, colour| scale(colour, 1.0 - 0.6 * smoothstep(338.0, 375.0, y)));
    picture
}

/// Paints a model with its origin at a pixel.
fn place_outdoors(picture: &mut Backdrop, model: Model, [column, row]: [f32; 2]) {
    const ROWS_BELOW: f32 = 30.0;
    picture.paste(&render_orthographic(&model, 180, 120, ROWS_BELOW), [column, row + ROWS_BELOW]);
}

fn moon(picture: &mut Backdrop) {
    let moon = disc(640.0, 80.0, 12.0);
    let shadow = disc(646.0, 77.0, 11.0);
    picture.glow(disc(moon.x, moon.y, 70.0), scale(LAPIS, 0.5));
    picture.repaint(|x, y, colour| {
        let crescent = smoothstep(1.05, 0.95, relative_distance(moon, x, y))
            * smoothstep(0.95, 1.05, relative_distance(shadow, x, y));
        mix(colour, scale(PALE_SLATE, 1.15), crescent)
    });
}
