//! The things that stand in the map.

mod sculpture;

use std::f32::consts::TAU;

use crate::noise::rough;
use crate::paint::{Image, gradient, scale};
use crate::palette::{BRONZE, CLAY, FIRE, MOSS, SAND, SLATE, VERDIGRIS};
use sculpture::{Place, ball, disc, nearest, render, rod};

pub fn write(assets: &crate::output::Folder) -> anyhow::Result<()> {
    assets.gif("sprites/brazier", &brazier(), 8)?;
    assets.png("sprites/urn", &urn())?;
    assets.png("sprites/cypress", &cypress())?;
    (0..8).try_for_each(|rotation| assets.png(&format!("sprites/sentinel-{}", rotation + 1), &sentinel(rotation)))
}

/// A clockwork guard. Rotations go anticlockwise round it from its front.
pub fn sentinel(rotation: u32) -> Image {
    let (sine, cosine) = (rotation as f32 / 8.0 * TAU).sin_cos();
    render(56, 76, 0.8, |[x, y, z]: Place| {
        let at @ [x, y, z] = [x * cosine + z * sine, y, z * cosine - x * sine];
        let paired = [x.abs(), y, z];
        let (dark, green) = (scale(SLATE, 0.42), scale(VERDIGRIS, 0.9));
        let teeth = 9.0 + (3.0 * ((y - 54.0).atan2(x) * 10.0).cos()).clamp(-1.2, 1.2);
        let visor = z > 3.0 && ((y - 71.0).abs() < 1.1 || (x.abs() < 1.0 && y < 71.0));
        let from_boss = (x - 15.0).hypot(y - 42.0);
        nearest(&[
            (rod(paired, ([6.0, 2.0, -1.0], 3.2), ([6.5, 1.5, 6.0], 2.4)), BRONZE),
            (rod(paired, ([6.0, 5.0, 0.0], 2.4), ([5.5, 17.0, 0.5], 3.8)), BRONZE),
            (ball(paired, [5.5, 21.0, 1.5], 3.3), green),
            (rod(paired, ([5.5, 22.0, 0.0], 2.4), ([4.0, 36.0, 0.0], 3.2)), dark),
            (disc(x.hypot(z * 1.2), y - 35.0, 19.0 - y * 0.28 + 0.5 * (z.atan2(x) * 12.0).cos(), 11.0), CLAY),
            (rod(at, ([0.0, 40.0, 0.0], 4.6), ([0.0, 66.0, 0.0], 2.6)), dark),
            (rod([x * 0.8, y, z], ([0.0, 48.0, 0.0], 5.2), ([0.0, 56.0, 0.5], 8.0)), BRONZE),
            (ball(at, [0.0, 55.0, 7.4], 2.6), FIRE[2]),
            (disc(x.hypot(y - 54.0), z + 9.5, teeth, 2.4).max(3.0 - x.hypot(y - 54.0)), green),
            (ball(paired, [12.0, 60.0, 0.0], 4.6), BRONZE),
            (rod(paired, ([13.0, 58.0, 0.0], 2.4), ([15.0, 47.0, -1.0], 2.0)), dark),
            (rod(paired, ([15.0, 46.0, -1.0], 3.0), ([16.0, 44.0, 8.0], 2.3)), BRONZE),
            (ball(at, [0.0, 71.0, 0.5], 5.8), if visor { [20.0; 3] } else { BRONZE }),
            (disc((y - 74.0).hypot(z + 1.5), x, 10.0, 3.0).max(72.0 + z * 0.6 - y), CLAY),
            (
                disc(from_boss, z - 13.0 + from_boss * from_boss * 0.025, 11.0, 2.2),
                if (3.0..8.5).contains(&from_boss) { green } else { BRONZE },
            ),
            (rod(at, ([-16.5, 0.0, 9.0], 0.9), ([-16.5, 78.0, 9.0], 0.9)), scale(SAND, 0.7)),
            (rod(at, ([-16.5, 79.0, 9.0], 2.2), ([-16.5, 90.0, 9.0], 0.3)), SLATE),
        ])
    })
}

pub fn urn() -> Image {
    render(32, 38, 0.25, |at @ [x, y, z]: Place| {
        let radius = x.hypot(z);
        let band = (19.0..29.0).contains(&y) && ((z.atan2(x) * 12.0).sin().asin() * 2.0 + 24.0 - y).abs() > 1.3;
        let glaze = if band || (11.0..13.0).contains(&y) || y > 41.0 { scale(SLATE, 0.25) } else { CLAY };
        nearest(&[
            (rod(at, ([0.0, 6.0, 0.0], 3.5), ([0.0, 24.0, 0.0], 11.5)), glaze),
            (disc(radius, y - 38.0, 4.2 + (y - 38.0).powi(2) * 0.07, 12.0), glaze),
            (disc(radius, y - 1.0, 6.5 - y, 4.0), glaze),
            (((x.abs() - 8.5).hypot(y - 35.0) - 4.6).hypot(z) - 1.1, CLAY),
        ])
    })
}

pub fn cypress() -> Image {
    render(48, 136, 0.0, |at @ [x, y, _]: Place| {
        let leaves = rough([x / 48.0, y / 160.0], [12, 16], 300);
        let crown = rod(at, ([0.0, 42.0, 0.0], 17.0), ([0.0, 158.0, 0.0], 1.0)).min(rod(
            at,
            ([0.0, 22.0, 0.0], 9.0),
            ([0.0, 42.0, 0.0], 17.0),
        ));
        nearest(&[
            (crown - 4.0 * leaves, scale(MOSS, 0.8 + leaves * 0.6)),
            (rod(at, ([0.0; 3], 3.6), ([0.0, 20.0, 0.0], 2.4)), scale(SAND, 0.45)),
        ])
    })
}

pub fn brazier() -> Vec<Image> {
    const FRAMES: usize = 8;
    const RIM_ROW: f32 = 31.0;
    let stand = render(32, 64, 0.7, |at @ [x, y, z]: Place| {
        let leg = [x.abs(), y, z.abs()];
        nearest(&[
            (ball(at, [0.0, 42.0, 0.0], 13.0).max(y - 38.0), BRONZE),
            ((x.hypot(z) - 12.4).hypot(y - 38.0) - 1.6, BRONZE),
            (rod(leg, ([6.0, 32.0, 6.0], 1.5), ([3.0, 16.0, 3.0], 1.2)), scale(BRONZE, 0.8)),
            (rod(leg, ([3.0, 16.0, 3.0], 1.2), ([9.0, 1.0, 9.0], 1.8)), scale(BRONZE, 0.8)),
            (disc(x.hypot(z), y - 16.0, 5.6, 2.6), VERDIGRIS),
        ])
    });
    let frame = |number: usize| {
        Image::paint(32, 64, |x, y| {
            let risen = (RIM_ROW - y) / RIM_ROW;
            let flicker = rough([x / 32.0, y / 48.0 + number as f32 / FRAMES as f32], [5, 4], 310);
            let heat = 1.0 - risen * 1.15 - ((x - 16.0) / 11.5).powi(2) + flicker * (0.4 + 1.3 * risen);
            stand.pixels[y as usize * 32 + x as usize]
                .or((risen > -0.05 && heat > 0.1).then(|| gradient(&FIRE, heat - 0.05)))
        })
    };
    (0..FRAMES).map(frame).collect()
}
