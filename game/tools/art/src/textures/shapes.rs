//! 2D shapes and height profiles. A shape's function returns how far a point is inside the shape.

use std::f32::consts::TAU;

/// Returns the offset of `at` from the middle of the nearest repeat.
pub fn centred(at: f32, period: f32) -> f32 {
    at.rem_euclid(period) - period / 2.0
}

/// Returns the offset of `at` from the nearest multiple of `period`.
pub fn wrapped(at: f32, period: f32) -> f32 {
    centred(at + period / 2.0, period)
}

/// A rectangle that repeats every `width` and `height`.
pub fn grid_distance(x: f32, y: f32, [width, height]: [f32; 2]) -> f32 {
    wrapped(x, width).abs().min(wrapped(y, height).abs())
}

/// A rectangle centred on the origin.
pub fn rectangle(x: f32, y: f32, [half_width, half_height]: [f32; 2]) -> f32 {
    (half_width - x.abs()).min(half_height - y.abs())
}

/// A circle on a stroke's centre line. The radius is half the stroke's width there.
#[derive(Clone, Copy)]
pub struct Disc {
    pub x: f32,
    pub y: f32,
    pub radius: f32,
}

pub const fn disc(x: f32, y: f32, radius: f32) -> Disc {
    Disc { x, y, radius }
}

/// A line between two discs.
pub fn stroke(x: f32, y: f32, from: Disc, to: Disc) -> f32 {
    let dx = to.x - from.x;
    let dy = to.y - from.y;
    let length_squared = (dx * dx + dy * dy).max(1e-6);
    let along = (((x - from.x) * dx + (y - from.y) * dy) / length_squared).clamp(0.0, 1.0);
    let radius = from.radius + (to.radius - from.radius) * along;
    radius - (x - from.x - dx * along).hypot(y - from.y - dy * along)
}

/// A chain of strokes through `discs`.
pub fn path(x: f32, y: f32, discs: &[Disc]) -> f32 {
    discs.windows(2).map(|pair| stroke(x, y, pair[0], pair[1])).fold(f32::MIN, f32::max)
}

/// A polygon. The radius of each corner should be zero.
pub fn polygon(x: f32, y: f32, corners: &[Disc]) -> f32 {
    let mut nearest = f32::MAX;
    let mut is_inside = false;
    for (index, &from) in corners.iter().enumerate() {
        let to = corners[(index + 1) % corners.len()];
        nearest = nearest.min(-stroke(x, y, from, to));
        // A point is inside if an odd number of edges cross its row to its right.
        let crosses_row = (from.y > y) != (to.y > y);
        if crosses_row && x < from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x) {
            is_inside = !is_inside;
        }
    }
    if is_inside { nearest } else { -nearest }
}

/// Returns a point's x and y on axes that are rotated by `angle` radians.
pub fn rotated(x: f32, y: f32, angle: f32) -> (f32, f32) {
    let (sine, cosine) = angle.sin_cos();
    (x * cosine + y * sine, y * cosine - x * sine)
}

/// A point's coordinates relative to a ray that starts at the origin.
pub struct RayOffset {
    pub along: f32,
    pub across: f32,
}

/// Returns a point's coordinates along and across the nearest of `count` rays from the origin. The first ray points up.
pub fn nearest_ray(x: f32, y: f32, count: f32) -> RayOffset {
    let (sine, cosine) = wrapped(x.atan2(-y), TAU / count).sin_cos();
    let radius = x.hypot(y);
    RayOffset { along: radius * cosine, across: radius * sine }
}

pub fn star(x: f32, y: f32, points: f32, radius: f32) -> f32 {
    let RayOffset { along, across } = nearest_ray(x, y, points);
    (radius - along) * 0.24 - across.abs()
}

/// A pointed leaf along the x axis.
pub fn leaf(x: f32, y: f32, [half_length, half_width]: [f32; 2]) -> f32 {
    half_width * (1.0 - (x / half_length).powi(2)) - y.abs()
}

/// Returns the height of a flower with eight petals round a raised centre, or `None` outside the flower.
pub fn rosette(x: f32, y: f32, radius: f32) -> Option<f32> {
    let RayOffset { along, across } = nearest_ray(x, y, 8.0);
    let petal = stroke(along, across, disc(radius * 0.3, 0.0, radius * 0.08), disc(radius * 0.76, 0.0, radius * 0.24));
    if let Some(centre) = dome(x.hypot(y), radius * 0.28) {
        return Some(centre + 0.8);
    }
    (petal > 0.0).then(|| 0.4 + petal.sqrt())
}

/// Returns the height of a ball or rod at `distance` from its centre, or `None` outside it.
pub fn dome(distance: f32, radius: f32) -> Option<f32> {
    (distance.abs() < radius).then(|| (radius * radius - distance * distance).sqrt())
}

/// Returns 1 when `distance` is 0, fading to 0 at `reach`.
pub fn falloff(distance: f32, reach: f32) -> f32 {
    (1.0 - distance.abs() / reach).max(0.0)
}

/// Returns whether a cell is part of a Greek key pattern, which repeats every eight cells and is seven cells tall.
pub fn is_greek_key(column: f32, row: f32) -> bool {
    const KEY: [&[u8; 8]; 7] =
        [b"#######.", b"#.....#.", b"#.###.#.", b"#.#...#.", b"#.#####.", b"#.......", b"########"];
    (0.0..7.0).contains(&row) && KEY[row as usize][column.rem_euclid(8.0) as usize % 8] == b'#'
}

/// Returns whether a point is in one curl of a wave pattern. The curl has radius 1 round the origin, and y points up.
pub fn is_wave_curl(x: f32, y: f32) -> bool {
    let is_crest = x.hypot(y) < 1.0 || stroke(x, y, disc(-0.3, 0.0, 0.65), disc(-1.2, -1.0, 0.3)) > 0.0;
    y < -0.8 || is_crest && stroke(x, y, disc(0.25, -0.1, 0.45), disc(1.1, -0.45, 0.35)) < 0.0
}

/// Returns whether a cell is part of the word EXIT, which is 20 by 7 cells and centred on the origin.
pub fn is_exit(column: f32, row: f32) -> bool {
    const WORD: [&[u8; 20]; 7] = [
        b"####.#...#.###.#####",
        b"#....#...#..#....#..",
        b"#.....#.#...#....#..",
        b"###....#....#....#..",
        b"#.....#.#...#....#..",
        b"#....#...#..#....#..",
        b"####.#...#.###...#..",
    ];
    rectangle(column, row, [10.0, 3.5]) > 0.0 && WORD[(row + 3.5) as usize][(column + 10.0) as usize] == b'#'
}
