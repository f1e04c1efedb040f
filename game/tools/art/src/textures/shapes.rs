//! Outlines, each given as how far a point is inside it, and profiles to raise them with.

use std::f32::consts::TAU;

/// From the middle of the nearest repeat.
pub fn centred(at: f32, period: f32) -> f32 {
    at.rem_euclid(period) - period / 2.0
}

/// From the nearest multiple of the period.
pub fn wrapped(at: f32, period: f32) -> f32 {
    centred(at + period / 2.0, period)
}

/// A box that repeats at that size.
pub fn inset(x: f32, y: f32, [width, height]: [f32; 2]) -> f32 {
    wrapped(x, width).abs().min(wrapped(y, height).abs())
}

/// A box round the origin.
pub fn panel(x: f32, y: f32, [half_width, half_height]: [f32; 2]) -> f32 {
    (half_width - x.abs()).min(half_height - y.abs())
}

/// A line between two discs, each given as x, y and radius.
pub fn stroke(x: f32, y: f32, from: [f32; 3], to: [f32; 3]) -> f32 {
    let [dx, dy, growth] = [0, 1, 2].map(|axis| to[axis] - from[axis]);
    let along = (((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy).max(1e-6)).clamp(0.0, 1.0);
    from[2] + growth * along - (x - from[0] - dx * along).hypot(y - from[1] - dy * along)
}

pub fn path(x: f32, y: f32, discs: &[[f32; 3]]) -> f32 {
    discs.windows(2).map(|pair| stroke(x, y, pair[0], pair[1])).fold(f32::MIN, f32::max)
}

/// The corners' radii should be zero.
pub fn polygon(x: f32, y: f32, corners: &[[f32; 3]]) -> f32 {
    let (mut nearest, mut is_inside) = (f32::MAX, false);
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        nearest = nearest.min(-stroke(x, y, *from, *to));
        is_inside ^=
            (from[1] > y) != (to[1] > y) && x < from[0] + (y - from[1]) / (to[1] - from[1]) * (to[0] - from[0]);
    }
    if is_inside { nearest } else { -nearest }
}

pub fn turned(x: f32, y: f32, angle: f32) -> (f32, f32) {
    let (sine, cosine) = angle.sin_cos();
    (x * cosine + y * sine, y * cosine - x * sine)
}

/// Along and across the nearest of that many rays, the first of which points up.
pub fn ray(x: f32, y: f32, count: f32) -> (f32, f32) {
    let (sine, cosine) = wrapped(x.atan2(-y), TAU / count).sin_cos();
    (x.hypot(y) * cosine, x.hypot(y) * sine)
}

pub fn star(x: f32, y: f32, points: f32, radius: f32) -> f32 {
    let (along, across) = ray(x, y, points);
    (radius - along) * 0.24 - across.abs()
}

/// A pointed leaf along the x axis.
pub fn leaf(x: f32, y: f32, [half_length, half_width]: [f32; 2]) -> f32 {
    half_width * (1.0 - (x / half_length).powi(2)) - y.abs()
}

/// The height of a flower of eight petals round a boss, where there is one.
pub fn rosette(x: f32, y: f32, radius: f32) -> Option<f32> {
    let (along, across) = ray(x, y, 8.0);
    let petal = stroke(along, across, [radius * 0.3, 0.0, radius * 0.08], [radius * 0.76, 0.0, radius * 0.24]);
    dome(x.hypot(y), radius * 0.28).map(|boss| boss + 0.8).or((petal > 0.0).then(|| 0.4 + petal.sqrt()))
}

/// The height of a ball or a rod at that distance from its middle, where there is one.
pub fn dome(distance: f32, radius: f32) -> Option<f32> {
    (distance.abs() < radius).then(|| (radius * radius - distance * distance).sqrt())
}

/// One at the middle, fading to nothing at that distance.
pub fn falloff(distance: f32, reach: f32) -> f32 {
    (1.0 - distance.abs() / reach).max(0.0)
}

/// A Greek key, eight cells to a repeat and seven high.
pub fn is_key(column: f32, row: f32) -> bool {
    const KEY: [&[u8; 8]; 7] =
        [b"#######.", b"#.....#.", b"#.###.#.", b"#.#...#.", b"#.#####.", b"#.......", b"########"];
    (0.0..7.0).contains(&row) && KEY[row as usize][column.rem_euclid(8.0) as usize % 8] == b'#'
}

/// One curl of a running wave, of radius 1 round the origin, with y upwards.
pub fn is_scroll(x: f32, y: f32) -> bool {
    let is_crest = x.hypot(y) < 1.0 || stroke(x, y, [-0.3, 0.0, 0.65], [-1.2, -1.0, 0.3]) > 0.0;
    y < -0.8 || is_crest && stroke(x, y, [0.25, -0.1, 0.45], [1.1, -0.45, 0.35]) < 0.0
}

/// The word EXIT round the origin, 20 cells by 7.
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
    panel(column, row, [10.0, 3.5]) > 0.0 && WORD[(row + 3.5) as usize][(column + 10.0) as usize] == b'#'
}
