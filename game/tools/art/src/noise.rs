//! Seeded noise that tiles over the unit square.

/// Returns a repeatable random value from 0 to 1 for a grid point.
pub fn hash(x: i32, y: i32, seed: u32) -> f32 {
    let mut bits =
        (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA6B) ^ seed.wrapping_mul(0xC2B2_AE35);
    for _ in 0..2 {
        bits = (bits ^ bits >> 15).wrapping_mul(0x2C1B_3C6D);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Returns smooth noise from -1 to 1. `cells` is the number of bumps across and down.
fn value_noise(at: [f32; 2], cells: [i32; 2], seed: u32) -> f32 {
    let x = at[0] * cells[0] as f32;
    let y = at[1] * cells[1] as f32;
    let corner = |right: i32, down: i32| {
        let column = (x.floor() as i32 + right).rem_euclid(cells[0]);
        let row = (y.floor() as i32 + down).rem_euclid(cells[1]);
        hash(column, row, seed)
    };
    let smooth_lerp = |from: f32, to: f32, at: f32| from + (to - from) * at * at * (3.0 - 2.0 * at);
    let [top, bottom] = [0, 1].map(|down| smooth_lerp(corner(0, down), corner(1, down), x - x.floor()));
    smooth_lerp(top, bottom, y - y.floor()) * 2.0 - 1.0
}

/// Returns fractal noise with five octaves, mostly from -0.5 to 0.5.
pub fn fractal_noise(at: [f32; 2], cells: [i32; 2], seed: u32) -> f32 {
    let mut sum = 0.0;
    for octave in 0..5 {
        // Each octave has twice the detail of the one before, and half its strength.
        let octave_cells = cells.map(|count| count << octave);
        sum += value_noise(at, octave_cells, seed + octave) / (2 << octave) as f32;
    }
    sum
}

/// Returns smooth noise from -1 to 1 whose bumps are one unit wide, for pictures that do not tile.
pub fn plane_noise(x: f32, y: f32, seed: u32) -> f32 {
    value_noise([x / 256.0, y / 256.0], [256, 256], seed)
}

/// Returns fractal noise whose largest bumps are one unit wide, for pictures that do not tile.
pub fn plane_fractal(x: f32, y: f32, seed: u32) -> f32 {
    fractal_noise([x / 256.0, y / 256.0], [256, 256], seed)
}

/// Voronoi noise at one point.
pub struct VoronoiSample {
    /// The point's distance from the edge of its cell, measured in cells.
    pub edge: f32,
    /// A random value from 0 to 1, different for each cell.
    pub random: f32,
}

/// Returns Voronoi noise, whose cells look like irregular paving stones.
pub fn voronoi(at: [f32; 2], cells: [i32; 2], seed: u32) -> VoronoiSample {
    /// The centre of a cell near the point.
    struct Site {
        distance: f32,
        random: f32,
    }

    let x = at[0] * cells[0] as f32;
    let y = at[1] * cells[1] as f32;
    let mut sites = Vec::with_capacity(9);
    for neighbour in 0..9 {
        let column = x.floor() as i32 + neighbour % 3 - 1;
        let row = y.floor() as i32 + neighbour / 3 - 1;
        let random = |salt: u32| hash(column.rem_euclid(cells[0]), row.rem_euclid(cells[1]), seed + salt);
        let site_x = column as f32 + 0.15 + 0.7 * random(0);
        let site_y = row as f32 + 0.15 + 0.7 * random(1);
        sites.push(Site { distance: (site_x - x).hypot(site_y - y), random: random(2) });
    }
    sites.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    VoronoiSample { edge: (sites[1].distance - sites[0].distance) / 2.0, random: sites[0].random }
}
