//! Rain or snow. This plugin shows how to project points, and how to hide them with the depth buffer.
//!
//! The ground is divided into cells. Each cell under the sky has one drop, which falls repeatedly. A drop's position is
//! computed from its cell and the time, so there is nothing to move and nothing to save.

use pilaster_api::plugin::{Canvas, Event, EventKind, Plugin, Result, Scene, Setup, World};

/// The width of a cell, in map units.
const CELL_SIZE: f32 = 14.0;
/// The height from which a drop falls, in map units.
const FALL_HEIGHT: f32 = 240.0;
/// The number of cells along each side of the square around the player.
const CELLS: i32 = 72;

#[derive(Clone)]
struct Precipitation {
    /// A drop's width and height, in map units.
    size: [f32; 2],
    /// The falling speed, in map units per second.
    speed: f64,
    /// The radius of a drop's sideways movement, in map units.
    sway: f32,
    opacity: f32,
}

const RAIN: Precipitation = Precipitation { size: [0.3, 14.0], speed: 420.0, sway: 0.0, opacity: 0.45 };
const SNOW: Precipitation = Precipitation { size: [1.1, 0.92], speed: 34.0, sway: 4.0, opacity: 0.9 };

#[derive(Clone, Copy)]
struct CachedFloor {
    cell: [i32; 2],
    /// The height of the cell's floor, or `None` if the cell is not under the sky.
    height: Option<f32>,
}

struct Weather {
    kind: Precipitation,
    amount: f32,
    /// The lookup table that tints the pixels behind a drop.
    drop_tint: [u8; 256],
    /// A cache of floor heights, because finding a sector is slow. Cells that are `CELLS` apart share an entry.
    floor_cache: Vec<Option<CachedFloor>>,
}

impl Plugin for Weather {
    const ORDER: i32 = -10;

    fn new(setup: &mut Setup<'_>) -> Result<Self> {
        let kind = setup.choice("kind", &[("rain", RAIN), ("snow", SNOW)]);
        let amount = setup.number("amount", 0.7, 0.0..=1.0);
        let drop_tint = setup.palette().tint([235, 240, 250], kind.opacity);
        Ok(Self { kind, amount, drop_tint, floor_cache: Vec::new() })
    }

    fn event(&mut self, _world: &World<'_>, event: &Event<'_>) {
        if event.kind() == EventKind::MapStart {
            self.floor_cache = vec![None; (CELLS * CELLS) as usize];
        }
    }

    fn update(&mut self, world: &World<'_>, scene: &mut Scene<'_>) {
        // The depth buffer takes time to make, so request it only if there is sky nearby.
        if cells(world).any(|cell| self.floor_under_sky(world, cell).is_some()) {
            scene.request_depth();
        }
    }

    fn draw(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        let Some(depths) = canvas.depth() else { return };
        let [width, height] = world.frame_size();
        // Limit the size, because a flake near the camera would look like a plain square.
        let largest = self.kind.size.map(|side| (side * height as f32 / 160.0).max(1.0));
        let amount = self.amount;
        for cell in cells(world).filter(|&cell| random(cell, 0) < amount) {
            let Some(drop) = self.position(world, cell).and_then(|at| world.project(at)) else { continue };
            let size = [0, 1].map(|axis| (self.kind.size[axis] * drop.scale[axis]).clamp(1.0, largest[axis]));
            let pixels = |start: f32, end: f32, limit: usize| (start as usize).min(limit)..(end as usize).min(limit);
            let columns = pixels(drop.x, drop.x + size[0], width);
            if columns.is_empty() || drop.depth < 20.0 {
                continue;
            }
            for y in pixels(drop.y - size[1], drop.y, height) {
                for (pixel, &depth) in
                    canvas.row_mut(y)[columns.clone()].iter_mut().zip(&depths[y * width + columns.start..])
                {
                    if depth > drop.depth as u16 {
                        *pixel = self.drop_tint[usize::from(*pixel)];
                    }
                }
            }
        }
    }
}

impl Weather {
    fn position(&mut self, world: &World<'_>, cell: [i32; 2]) -> Option<[f32; 3]> {
        let floor = self.floor_under_sky(world, cell)?;
        let [x, y] = drop_point(cell);
        let fallen = world.seconds() * self.kind.speed * f64::from(0.8 + 0.4 * random(cell, 3));
        let falls = fallen / f64::from(FALL_HEIGHT) + f64::from(random(cell, 4));
        let z = floor + FALL_HEIGHT * (1.0 - (falls - falls as u64 as f64) as f32);
        let (sine, cosine) = if self.kind.sway > 0.0 { (z / 12.0 + x).sin_cos() } else { (0.0, 0.0) };
        Some([x + self.kind.sway * cosine, y + self.kind.sway * sine, z])
    }

    fn floor_under_sky(&mut self, world: &World<'_>, cell: [i32; 2]) -> Option<f32> {
        let cached = &mut self.floor_cache[(cell[1].rem_euclid(CELLS) * CELLS + cell[0].rem_euclid(CELLS)) as usize];
        if cached.is_none_or(|cached| cached.cell != cell) {
            let height = world.sector_at(drop_point(cell)).filter(|sector| sector.sky).map(|sector| sector.floor);
            *cached = Some(CachedFloor { cell, height });
        }
        cached.and_then(|cached| cached.height)
    }
}

/// The cells around the player that are not behind the camera.
fn cells(world: &World<'_>) -> impl Iterator<Item = [i32; 2]> + use<> {
    let [x, y, _] = world.camera().position;
    let (sine, cosine) = world.camera().angle.sin_cos();
    let offsets = (0..CELLS * CELLS).map(|index| [index % CELLS - CELLS / 2, index / CELLS - CELLS / 2]);
    let ahead = offsets.filter(move |&[east, north]| east as f32 * cosine + north as f32 * sine > -2.0);
    ahead.map(move |[east, north]| [(x / CELL_SIZE) as i32 + east, (y / CELL_SIZE) as i32 + north])
}

/// The point in a cell at which its drop falls.
fn drop_point(cell: [i32; 2]) -> [f32; 2] {
    [(cell[0] as f32 + random(cell, 1)) * CELL_SIZE, (cell[1] as f32 + random(cell, 2)) * CELL_SIZE]
}

/// A pseudo-random number from 0 to 1. The same cell and salt always give the same number.
fn random([x, y]: [i32; 2], salt: i32) -> f32 {
    let seed = (x.wrapping_mul(73_856_093) ^ y.wrapping_mul(19_349_663) ^ salt.wrapping_mul(83_492_791)) as u32;
    ((seed ^ seed >> 15).wrapping_mul(0x2c1b_3c6d) >> 8) as f32 / (1 << 24) as f32
}

pilaster_api::export_plugin!(Weather);

#[cfg(test)]
mod tests {
    use pilaster_api::plugin::Harness;

    use super::*;

    fn wet_pixels(kind: &str, sky: bool, wall_depth: u16) -> usize {
        let mut harness = Harness::<Weather>::new(&[("kind", kind.into())]).unwrap();
        harness.sector_mut().sky = sky;
        harness.set_depth(wall_depth);
        harness.frame(640, 480, 1.0);
        harness.changed_pixels()
    }

    #[test]
    fn it_falls_only_under_the_sky_and_in_front_of_walls() {
        for kind in ["rain", "snow"] {
            assert_eq!([wet_pixels(kind, false, 500), wet_pixels(kind, true, 15)], [0, 0]);
            assert!((1..wet_pixels(kind, true, 500)).contains(&wet_pixels(kind, true, 200)));
        }
    }
}
