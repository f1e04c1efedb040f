//! Textures of harbour walls and of the sea bed, which the tide covers and uncovers.

use super::architecture::{frieze, pilasters};
use super::masonry::ashlar;
use super::materials::{GOLD, SOOT, gritty, noise, speckle, warped_voronoi};
use super::shapes::{centred, dome, falloff, is_wave_curl, star, wrapped};
use super::surface::{SurfacePoint, glossy, matte};
use crate::noise::VoronoiSample;
use crate::paint::{mix, scale};
use crate::palette::{CLAY, MARBLE, MOSS, SAND, SLATE, VERDIGRIS, WATER};

/// The height of the band of tiles at the top of a quay.
const COPING_HEIGHT: f32 = 32.0;
/// The row of a quay where the weed begins.
const WEED_ROW: f32 = 168.0;

/// The shell of a barnacle, if there is one at this point. Barnacles crowd together in patches.
fn barnacle(x: f32, y: f32) -> Option<SurfacePoint> {
    let VoronoiSample { edge, random } = warped_voronoi(x, y, [18, 18], 2.0, 300);
    let patch = noise(x, y, [4, 4], 310) - 0.08 - 0.14 * random;
    let shell = matte(scale(mix(MARBLE, SAND, random), 0.42 + 0.75 * edge), 1.5 + 6.0 * edge);
    (patch > 0.0).then(|| shell.stained(SOOT, (edge - 0.42) * 12.0))
}

/// Masonry that is usually under water.
pub fn barnacles(x: f32, y: f32) -> SurfacePoint {
    let strands = noise(x + 3.0 * noise(x, y, [4, 8], 305), y, [32, 3], 306);
    let weed = strands + 0.9 * noise(x, y, [4, 3], 307) - 0.14;
    if weed > 0.0 {
        let green = mix(MOSS, VERDIGRIS, 0.3 + noise(x, y, [3, 3], 308));
        return glossy(scale(green, 0.42 + 0.6 * strands + 0.1 * speckle(x, y, 309)), 2.5 + 3.0 * strands);
    }
    barnacle(x, y).unwrap_or_else(|| ashlar(x, y).stained(scale(VERDIGRIS, 0.6), 0.45).shaded(0.74))
}

/// A band of blue and white tiles with a pattern of waves, between two gold rims.
fn coping(x: f32, y: f32) -> SurfacePoint {
    let from_middle = (y - COPING_HEIGHT / 2.0).abs();
    if let Some(bulge) = dome(from_middle - 13.5, 2.6) {
        return glossy(gritty(GOLD, x, y, 311), 2.0 + bulge);
    }
    if is_wave_curl(centred(x, 32.0) / 11.0, (COPING_HEIGHT / 2.0 - y) / 9.0) {
        glossy(gritty(WATER, x, y, 312), 1.6)
    } else {
        matte(gritty(MARBLE, x, y, 313), 1.0)
    }
}

/// A harbour wall, 384 texels tall. It is clean at the top, and more overgrown the further down it goes.
pub fn quay(x: f32, y: f32) -> SurfacePoint {
    if y < COPING_HEIGHT {
        return coping(x, y);
    }
    let row = y % 128.0;
    let above_weed = WEED_ROW + 40.0 * noise(x, 0.0, [16, 1], 314) - y;
    if above_weed < 0.0 {
        return barnacles(x, row);
    }
    let damp = falloff(above_weed, 90.0) * (0.55 + noise(x, row, [24, 1], 315));
    ashlar(x, row).stained(scale(mix(MOSS, WATER, 0.3), 0.7), damp)
}

/// A building that stands on a quay, 576 texels tall.
pub fn seawall(x: f32, y: f32) -> SurfacePoint {
    match y {
        ..64.0 => frieze(x, y + 32.0),
        ..192.0 => pilasters(x, y - 64.0),
        _ => quay(x, y - 192.0),
    }
}

/// Wet, rippled sand with puddles, weed and a starfish.
pub fn seabed(x: f32, y: f32) -> SurfacePoint {
    let starfish = star(wrapped(x - 37.0, 128.0), wrapped(y - 90.0, 128.0), 5.0, 8.0);
    if starfish > 0.0 {
        return matte(gritty(CLAY, x, y, 316), 2.0 + starfish);
    }
    let ripple = centred(y + 14.0 * noise(x, y, [3, 2], 317), 16.0).abs() / 8.0;
    let level = noise(x, y, [3, 3], 318) + 0.14 * ripple + 0.13;
    let sand = gritty(scale(mix(SAND, SLATE, 0.3), 0.74), x, y, 319);
    if level < 0.0 {
        return matte(mix(scale(sand, 0.7), WATER, 0.4 - level * 2.0), 0.0);
    }
    let wrack = falloff(warped_voronoi(x, y, [6, 6], 14.0, 320).edge, 0.1) * noise(x, y, [4, 4], 321);
    if wrack > 0.08 {
        return glossy(gritty(scale(MOSS, 0.55), x, y, 322), 2.2);
    }
    matte(sand, 1.4 * ripple).shaded(1.0 - 0.25 * falloff(level, 0.1))
}
