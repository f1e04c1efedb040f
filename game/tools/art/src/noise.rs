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
fn smooth(at: [f32; 2], cells: [i32; 2], seed: u32) -> f32 {
    let [x, y] = [0, 1].map(|axis| at[axis] * cells[axis] as f32);
    let corner = |right: i32, down: i32| {
        hash((x.floor() as i32 + right).rem_euclid(cells[0]), (y.floor() as i32 + down).rem_euclid(cells[1]), seed)
    };
    let blend = |from: f32, to: f32, at: f32| from + (to - from) * at * at * (3.0 - 2.0 * at);
    let [top, bottom] = [0, 1].map(|down| blend(corner(0, down), corner(1, down), x - x.floor()));
    blend(top, bottom, y - y.floor()) * 2.0 - 1.0
}

/// Returns fractal noise with five octaves, mostly from -0.5 to 0.5.
pub fn rough(at: [f32; 2], cells: [i32; 2], seed: u32) -> f32 {
    (0..5).map(|layer| smooth(at, cells.map(|count| count << layer), seed + layer) / (2 << layer) as f32).sum()
}

/// Voronoi noise, which looks like irregular paving. Returns the point's distance from the edge of its stone, measured
/// in stones, and a number for that stone.
pub fn paving(at: [f32; 2], cells: [i32; 2], seed: u32) -> (f32, f32) {
    let [x, y] = [0, 1].map(|axis| at[axis] * cells[axis] as f32);
    let mut stones: Vec<(f32, f32)> = (0..9)
        .map(|neighbour| {
            let (column, row) = (x.floor() as i32 + neighbour % 3 - 1, y.floor() as i32 + neighbour / 3 - 1);
            let random = |salt: u32| hash(column.rem_euclid(cells[0]), row.rem_euclid(cells[1]), seed + salt);
            ((column as f32 + 0.15 + 0.7 * random(0) - x).hypot(row as f32 + 0.15 + 0.7 * random(1) - y), random(2))
        })
        .collect();
    stones.sort_by(|a, b| a.0.total_cmp(&b.0));
    ((stones[1].0 - stones[0].0) / 2.0, stones[0].1)
}
