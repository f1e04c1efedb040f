//! Maps whose walls run along the edges of the ray caster's 64-unit cells, through their corners,
//! and on the map's border, seen from points on those very lines.

use std::fmt::Write;

use proptest::prelude::*;
use world::Camera;

use crate::studio::{png, stage};
use crate::support::test_scene::{TestScene, camera};

const SIDE: i32 = 4;
/// The colour that is drawn where a ray hits nothing. No texture uses this colour.
const VOID: u8 = 0;

/// Half of a square: absent, or its floor, ceiling and the kind of wall on its diagonal.
type Half = Option<(i32, i32, u8)>;

fn half() -> impl Strategy<Value = Half> {
    prop::option::weighted(0.8, (prop_oneof![Just(0), -2..3], prop_oneof![Just(4), 1..6], 0..8_u8))
}

/// Builds a map of squares `size` wide, each cut along one diagonal. The origin is a corner at the map's centre.
fn build(squares: &[(bool, [Half; 2])], size: i32) -> TestScene {
    let mut map = String::new();
    for (number, (rising, halves)) in (0..).zip(squares) {
        let (x, y) = ((number % SIDE - SIDE / 2) * size, (number / SIDE - SIDE / 2) * size);
        let mut corners = [[x, y], [x + size, y], [x + size, y + size], [x, y + size]];
        corners.rotate_left(usize::from(!rising));
        for (half, apex) in halves.iter().zip([corners[1], corners[3]]) {
            let Some((floor, height, kind)) = half.or((x == 0 && y == 0).then_some((0, 4, 7))) else { continue };
            let (from, to, floor) = (corners[0], corners[2], floor * 16);
            let sky = if kind == 2 { "ceiling_texture = 'sky'" } else { "" };
            writeln!(
                map,
                "[[sector]]\npoints = {:?}\nfloor = {floor}\nceiling = {}\n{sky}",
                [from, apex, to],
                floor + height * 32
            )
            .unwrap();
            let middle = [0, 1].map(|axis| (from[axis] + to[axis] + 2 * apex[axis]) / 4);
            match kind {
                // On a solid wall the holes in the bars would be black, like the void.
                0 if !halves.contains(&None) => writeln!(map, "[[wall]]\npoints = {:?}\ntexture = 'bars'", [from, to]),
                1 => writeln!(map, "[[wall]]\npoints = {:?}\ntexture = 'wall'", [apex, middle]),
                3 => writeln!(map, "[[thing]]\nkind = 'post'\nat = {middle:?}"),
                _ => Ok(()),
            }
            .unwrap();
        }
    }
    let pattern = |seed: usize, holes: bool| {
        png(23, 41, move |x, y| (!holes || (x + y) % 5 < 2).then_some(1 + ((x * seed + y * 7) % 250) as u8))
    };
    let names = [
        "textures/wall.png",
        "textures/floor.png",
        "textures/ceiling.png",
        "textures/sky.png",
        "textures/bars.png",
        "sprites/post.png",
    ];
    let files: Vec<_> = (0..)
        .zip(names)
        .map(|(index, name)| (name, pattern(3 + index, index >= 4)))
        .chain([("game.toml", "things.post.sprite = 'post'".into())])
        .collect();
    stage(&map, &files)
}

fn pose() -> impl Strategy<Value = ([f64; 2], f64, f64)> {
    let coordinate = || prop_oneof![(-10..=10).prop_map(|quarters| f64::from(quarters) / 4.0), -2.5..2.5];
    (
        [coordinate(), coordinate()],
        prop_oneof![(0..8).prop_map(|eighth| f64::from(eighth) * 45.0), 0.0..360.0],
        prop_oneof![Just(0.0), -0.75..0.75],
    )
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(200))]

    #[test]
    fn no_pixel_is_left_unwritten_no_ray_escapes_and_the_renderers_agree(
        squares in prop::collection::vec((any::<bool>(), [half(), half()]), (SIDE * SIDE) as usize),
        size in prop_oneof![Just(32), Just(64), Just(128), Just(100)],
        frame in prop_oneof![Just([160, 120]), Just([161, 96]), [1..200_usize, 1..100_usize]],
        poses in prop::collection::vec(pose(), 12),
    ) {
        let stage = build(&squares, size);
        let map = stage.sim.map();
        for (at, degrees, pitch) in poses {
            let camera = Camera { pitch, ..camera(at.map(|squares| squares * f64::from(size)), degrees) };
            let (pixels, agreement) = stage.draw_every_way(camera, frame);
            prop_assert_eq!(agreement, 1.0, "from {:?}", camera);
            let on_a_wall = map.lines.iter().any(|line| {
                line.back.is_none() && line.edge.side(camera.at) == 0 && (line.edge.start - camera.at).dot(line.edge.end - camera.at) <= 0
            });
            if !on_a_wall && map.sector_at(stage.sim.grid(), camera.at).is_some() {
                prop_assert!(!pixels.contains(&VOID), "a ray escaped from {:?}", camera);
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(60))]

    #[test]
    fn lights_decals_and_mipmaps_look_the_same_with_any_renderer_kernels_and_threads(
        squares in prop::collection::vec((any::<bool>(), [half(), half()]), (SIDE * SIDE) as usize),
        size in prop_oneof![Just(32), Just(64), Just(128), Just(100)],
        frame in prop_oneof![Just([320, 200]), [1..400_usize, 1..200_usize]],
        poses in prop::collection::vec(pose(), 6),
        seed: u64,
    ) {
        let mut stage = build(&squares, size);
        let mut random = fastrand::Rng::with_seed(seed);
        for (at, degrees, pitch) in poses {
            let camera = Camera { pitch, ..camera(at.map(|squares| squares * f64::from(size)), degrees) };
            stage.scatter_effects(camera, 2.0 * f64::from(size), &mut random);
            prop_assert_eq!(stage.draw_every_way(camera, frame).1, 1.0, "from {:?}", camera);
        }
    }
}

#[test]
fn the_largest_map_and_frame_overflow_nothing() {
    let mut stage = build(&[(true, [Some((0, 4, 0)), Some((1, 5, 1))]); 16], 16_384);
    for at in [[-32_768.0, -32_768.0], [32_767.99, -32_767.99], [0.004, 0.0], [1.0, 32_768.0]] {
        for frame in [[7680, 3], [3, 4320]] {
            assert_eq!(stage.draw_every_way(camera(at, 134.0), frame).1, 1.0);
            stage.scatter_effects(camera(at, 134.0), 500.0, &mut fastrand::Rng::with_seed(1));
            assert_eq!(stage.draw_every_way(camera(at, 134.0), frame).1, 1.0);
        }
    }
}
