//! The sky, the sea and the cut face of the island's rock.

use crate::noise::{hash, plane_fractal, plane_noise, voronoi};
use crate::paint::{FloatRgb, add, gradient, mix, scale, smoothstep};
use crate::palette::{MOSS, PALE_WATER, SAND, SLATE, WATER};
use crate::screens::backdrop::Backdrop;
use crate::screens::sky::{EVENING, Sky};
use crate::textures::figures::{dolphin, ship};
use crate::textures::shapes::disc;
use crate::textures::sketch::FigureDrawing;

const SEA_LEVEL: f32 = 158.0;
const SKY: Sky = Sky {
    colours: &EVENING,
    horizon: SEA_LEVEL,
    sun: disc(232.0, 146.0, 14.0),
    islands: &[disc(30.0, 22.0, 110.0), disc(1080.0, 30.0, 140.0)],
    seed: 8,
};
/// The columns and rows that the top of the rock passes through.
const SKYLINE: [[f32; 2]; 19] = [
    [0.0, 392.0],
    [110.0, 352.0],
    [180.0, 282.0],
    [224.0, 204.0],
    [268.0, 170.0],
    [436.0, 166.0],
    [460.0, 146.0],
    [482.0, 124.0],
    [640.0, 122.0],
    [676.0, 108.0],
    [716.0, 84.0],
    [764.0, 70.0],
    [818.0, 86.0],
    [876.0, 124.0],
    [930.0, 160.0],
    [962.0, 226.0],
    [1010.0, 304.0],
    [1080.0, 362.0],
    [1153.0, 388.0],
];

pub fn paint() -> Backdrop {
    let mut picture = Backdrop::paint(|x, y| if y < SEA_LEVEL { SKY.colour(x, y) } else { sea(x, y) });
    let mut dolphins = FigureDrawing::default();
    dolphin(dolphins.at(96.0, 236.0, 0.8));
    dolphin(dolphins.at(142.0, 214.0, 0.55));
    dolphin(dolphins.at(1056.0, 240.0, -0.8));
    picture.silhouette(&dolphins, scale(WATER, 0.14), 0.8);
    let mut boat = FigureDrawing::default();
    ship(boat.at(180.0, SEA_LEVEL + 3.0, 0.36));
    picture.silhouette(&boat, EVENING[1], 1.0);
    picture.repaint(|x, y, colour| {
        let depth = y - skyline(x);
        if depth > 0.0 { mix(colour, rock(x, y, depth), depth) } else { colour }
    });
    picture
}

/// Paints the sea's surface, and the shallow water in front of whatever stands on the shore.
pub fn flood_shore(picture: &mut Backdrop) {
    picture.repaint(|x, y, colour| {
        let depth = y - SEA_LEVEL + 1.0 - 0.8 * (x * 0.35).sin();
        if depth < 0.0 || y > skyline(x) || y > SEA_LEVEL + 16.0 {
            return colour;
        }
        let water = mix(colour, sea(x, y), 0.6);
        mix(water, PALE_WATER, 0.7 * smoothstep(2.2, 0.4, depth))
    });
}

fn skyline(x: f32) -> f32 {
    let next = SKYLINE.partition_point(|point| point[0] <= x);
    let [left, left_row] = SKYLINE[next - 1];
    let [right, right_row] = SKYLINE[next];
    let slope = (right_row - left_row) / (right - left);
    left_row + slope * (x - left) + plane_fractal(x / 20.0, 0.0, 31) * (3.0 + 17.0 * slope.abs())
}

fn sea(x: f32, y: f32) -> FloatRgb {
    let depth = y - SEA_LEVEL;
    let rays = plane_noise((x - depth * 0.35) / 15.0, depth / 200.0, 32) * smoothstep(170.0, 0.0, depth);
    scale(WATER, 0.12 + 0.6 * (-depth / 75.0).exp() + 0.07 * rays)
}

/// Returns the colour of the rock at `depth` rows below its top.
fn rock(x: f32, y: f32, depth: f32) -> FloatRgb {
    let warp = plane_fractal(x / 150.0, y / 90.0, 33) * 42.0 + x * 0.035;
    let stones = |y: f32| voronoi([x / 1152.0, (y + warp) / 400.0], [44, 40], 34);
    let stone = stones(y);
    let relief = (stones(y + 1.2).edge.min(0.16) - stone.edge.min(0.16)) * 2.2;
    let crack = 0.62 + 0.38 * smoothstep(0.0, 0.07, stone.edge);
    let stratum = hash(((y + warp) / 26.0) as i32, 0, 35);
    let tint = gradient(&[scale(SLATE, 0.9), SAND], smoothstep(0.35, 0.65, stratum));
    let grain = 0.85 + 0.22 * stone.random + 0.3 * plane_fractal(x / 7.0, y / 4.0, 36) + relief;
    let body = scale(tint, (0.21 + 0.22 * (-depth / 26.0).exp()) * grain * crack);
    let turf = 5.0 + 5.0 * plane_fractal(x / 5.0, 0.0, 37);
    if y < SEA_LEVEL - 2.0 && depth < turf {
        return scale(MOSS, 0.85 - 0.5 * depth / turf);
    }
    add(body, scale(WATER, 0.26 * smoothstep(SEA_LEVEL, SEA_LEVEL + 10.0, y - depth) * (-depth / 12.0).exp()))
}
