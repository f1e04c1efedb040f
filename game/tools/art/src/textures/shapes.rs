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
pub fn inset(x: f32, y: f32, [width, height]: [f32; 2]) -> f32 {
    wrapped(x, width).abs().min(wrapped(y, height).abs())
}

/// A rectangle centred on the origin.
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

/// A polygon. The third number of each corner is a radius, and should be zero.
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

/// Returns a point's coordinates along and across the nearest of `count` rays from the origin. The first ray points up.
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

/// Returns the height of a flower with eight petals round a raised centre, or `None` outside the flower.
pub fn rosette(x: f32, y: f32, radius: f32) -> Option<f32> {
    let (along, across) = ray(x, y, 8.0);
    let petal = stroke(along, across, [radius * 0.3, 0.0, radius * 0.08], [radius * 0.76, 0.0, radius * 0.24]);
    dome(x.hypot(y), radius * 0.28).map(|boss| boss + 0.8).or((petal > 0.0).then(|| 0.4 + petal.sqrt()))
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
pub fn is_scroll(x: f32, y: f32) -> bool {
    let is_crest = x.hypot(y) < 1.0 || stroke(x, y, [-0.3, 0.0, 0.65], [-1.2, -1.0, 0.3]) > 0.0;
    y < -0.8 || is_crest && stroke(x, y, [0.25, -0.1, 0.45], [1.1, -0.45, 0.35]) < 0.0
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
    panel(column, row, [10.0, 3.5]) > 0.0 && WORD[(row + 3.5) as usize][(column + 10.0) as usize] == b'#'
}
