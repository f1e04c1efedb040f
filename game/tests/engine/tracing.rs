//! Rays through the world, on the built-in maps.

use pilaster::api::World;
use pilaster::{Session, SessionOptions};

/// Whether a point is inside the map, between its floor and its ceiling.
fn is_open(world: World<'_>, [x, y, z]: [f64; 3]) -> bool {
    let sector = world.sector_at([x, y]).and_then(|id| world.sector(id));
    sector.is_some_and(|sector| sector.floor < sector.ceiling && (sector.floor..=sector.ceiling).contains(&z))
}

#[test]
fn a_ray_passes_only_through_open_space_and_a_bouncing_point_never_leaves_it() {
    let mut random = fastrand::Rng::with_seed(20);
    for map in ["temple", "maze", "cave", "tides", "forge", "archive", "colossus"] {
        let session = Session::open(&SessionOptions::default().with_map(map)).unwrap();
        let world = session.world();
        let mut from = world.camera().position;
        let mut hits = 0;
        for _ in 0..4000 {
            // Half of the goals are on a coarse grid, so that rays end exactly on walls and pass through corners.
            let grid = if random.bool() { 16.0 } else { 0.001 };
            let reach = [400.0, 400.0, 60.0];
            let to =
                [0, 1, 2].map(|axis| ((from[axis] + reach[axis] * (2.0 * random.f64() - 1.0)) / grid).round() * grid);
            let hit = world.trace(from, to);
            let end = hit.map_or(to, |hit| hit.position);
            for share in [0.1, 0.37, 0.5, 0.83] {
                let point = [0, 1, 2].map(|axis| from[axis] + (end[axis] - from[axis]) * share);
                assert!(is_open(world, point), "{map}: {from:?} to {to:?} gave {hit:?}");
            }
            if let Some(hit) = hit {
                hits += 1;
                let approach: f64 = (0..3).map(|axis| (to[axis] - from[axis]) * hit.normal[axis]).sum();
                assert!(approach < 0.0, "{map}: {from:?} to {to:?} gave {hit:?}");
                assert!(is_open(world, end), "{map}: {from:?} to {to:?} gave {hit:?}");
            }
            from = end;
        }
        assert!((400..3900).contains(&hits), "{map}: {hits}");
    }
}
