//! How lights, glow and decals are drawn. Every surface has the grey level `BASE` until something changes it.

use pilaster_api::world::{Decal, DecalShape, DecalSurface, Glow, Light, LineId};
use proptest::prelude::*;

use crate::studio::{Photo, ROOM, SIZE, plain, png, stage};
use crate::support::test_scene::{TestScene, camera};

const BASE: u8 = 100;
const WHITE: [f32; 3] = [1.0; 3];

fn grey_stage(map: &str) -> TestScene {
    let files = ["textures/wall.png", "textures/floor.png", "textures/ceiling.png"].map(|name| (name, plain(BASE)));
    let post = ("sprites/post.png", png(16, 64, |_, _| Some(BASE)));
    let bars = ("textures/bars.png", png(64, 128, |x, _| (x < 48).then_some(BASE)));
    let rules = ("game.toml", "things.post.sprite = 'post'".into());
    stage(map, &[&files[..], &[post, bars, rules]].concat())
}

fn facing_east(stage: &TestScene) -> Photo {
    Photo::of(stage, camera([0.0, 0.0], 0.0))
}

/// A room from `west` to `east`, which reaches 128 units north and south.
fn room(west: i32, east: i32, properties: &str) -> String {
    format!("[[sector]]\npoints = [[{west}, -128], [{east}, -128], [{east}, 128], [{west}, 128]]\n{properties}\n")
}

fn is_unchanged(photo: &Photo) -> bool {
    photo.0.iter().all(|&pixel| pixel == BASE)
}

/// Returns the mean level of the wall `ahead` of the origin, in a square of 8 units. The mean hides the dithering.
fn wall_level(photo: &Photo, ahead: f64, right: f64, height: f64) -> f64 {
    let offsets = (-4..4).flat_map(|x| (-4..4).map(move |y| [f64::from(x) + 0.5, f64::from(y) + 0.5]));
    offsets.map(|[x, y]| f64::from(photo.showing(ahead, right + x, height + y))).sum::<f64>() / 64.0
}

/// Returns the mean level of a floor or ceiling, in a square of 8 units.
fn plane_level(photo: &Photo, ahead: f64, right: f64, height: f64) -> f64 {
    let offsets = (-4..4).flat_map(|x| (-4..4).map(move |y| [f64::from(x) + 0.5, f64::from(y) + 0.5]));
    offsets.map(|[x, y]| f64::from(photo.showing(ahead + x, right + y, height))).sum::<f64>() / 64.0
}

#[track_caller]
fn assert_lit_by(level: f64, light: &Light, point: [f64; 3]) {
    let expected = f64::from(BASE) * f64::from(1.0 + light.falloff(point));
    assert!((level - expected).abs() < 4.0, "{level} is not {expected} at {point:?}");
}

#[test]
fn walls_floors_and_ceilings_are_lit_by_the_documented_formula() {
    for uses_mipmaps in [false, true] {
        let mut stage = grey_stage(&room(-64, 240, ""));
        let light = Light::new([200.0, 20.0, 60.0], WHITE, 140.0);
        stage.extras.lights = vec![light];
        stage.extras.uses_mipmaps = uses_mipmaps;
        let photo = facing_east(&stage);
        for right in [-100.0, -60.0, -20.0, 30.0, 70.0, 120.0] {
            assert_lit_by(wall_level(&photo, 240.0, right, 50.0), &light, [240.0, -right, 50.0]);
            for height in [0.0, 128.0] {
                assert_lit_by(plane_level(&photo, 170.0, right, height), &light, [170.0, -right, height]);
            }
        }
    }
}

#[test]
fn sprites_and_see_through_walls_are_lit() {
    let bars = "[[wall]]\npoints = [[200, -32], [200, -96]]\ntexture = 'bars'\n";
    let mut stage = grey_stage(&format!("{ROOM}{bars}[[thing]]\nkind = 'post'\nat = [200, 64]"));
    let light = Light::new([150.0, 0.0, 32.0], WHITE, 160.0);
    stage.extras.lights = vec![light];
    let photo = facing_east(&stage);
    assert_lit_by(wall_level(&photo, 200.0, -64.0, 50.0), &light, [200.0, 64.0, 32.0]);
    assert_lit_by(wall_level(&photo, 200.0, 56.0, 50.0), &light, [200.0, -56.0, 50.0]);
}

#[test]
fn a_pillar_casts_a_shadow_on_the_wall_behind_it() {
    let pillar = "holes = [[[200, 40], [216, 40], [216, 72], [200, 72]]]";
    let mut stage = grey_stage(&room(-64, 256, pillar));
    stage.extras.lights = vec![Light::new([150.0, 56.0, 60.0], WHITE, 400.0)];
    let photo = facing_east(&stage);
    assert_eq!(wall_level(&photo, 256.0, -36.0, 60.0), f64::from(BASE));
    assert!(wall_level(&photo, 256.0, 20.0, 60.0) > 160.0);
}

#[test]
fn light_passes_through_a_doorway_only_while_the_door_is_open() {
    let photo = |door_height: i32| {
        let map = room(-64, 200, "") + &room(200, 216, &format!("ceiling = {door_height}")) + &room(216, 400, "");
        let mut stage = grey_stage(&map);
        stage.extras.lights = vec![Light::new([240.0, 0.0, 40.0], WHITE, 300.0)];
        facing_east(&stage)
    };
    assert!(is_unchanged(&photo(0)));
    assert!(plane_level(&photo(72), 150.0, 0.0, 0.0) > 160.0);
}

#[test]
fn an_alcove_or_a_flush_door_casts_no_shadow_on_its_own_wall() {
    for ceiling in [0, 128] {
        let alcove = format!("[[sector]]\npoints = [[200, 0], [216, 0], [216, 64], [200, 64]]\nceiling = {ceiling}");
        let mut stage = grey_stage(&(room(-64, 200, "") + &alcove));
        let light = Light::new([192.0, 80.0, 50.0], WHITE, 300.0);
        stage.extras.lights = vec![light];
        let photo = facing_east(&stage);
        for right in [10.0, 40.0, 90.0] {
            assert_lit_by(wall_level(&photo, 200.0, right, 50.0), &light, [200.0, -right, 50.0]);
        }
    }
}

#[test]
fn a_pit_casts_no_shadow_on_the_floor_beyond_it() {
    let mut stage = grey_stage(&(room(-64, 150, "") + &room(150, 200, "floor = -32") + &room(200, 400, "")));
    let light = Light::new([280.0, 0.0, 8.0], WHITE, 400.0);
    stage.extras.lights = vec![light];
    assert_lit_by(plane_level(&facing_east(&stage), 120.0, 0.0, 0.0), &light, [120.0, 0.0, 0.0]);
}

#[test]
fn a_glow_fades_along_a_wall_only_towards_a_floor_that_does_not_glow() {
    let north_half = "[[sector]]\npoints = [[-64, 0], [200, 0], [200, 128], [-64, 128]]\n";
    let south_half = "[[sector]]\npoints = [[-64, -128], [200, -128], [200, 0], [-64, 0]]\n";
    let mut stage = grey_stage(&format!("{north_half}{south_half}"));
    let glow = Some(Glow::new(WHITE, 64.0));
    let mut levels_with = |floor_glows| {
        stage.extras.floor_glows = floor_glows;
        let photo = facing_east(&stage);
        [-120.0, -60.0, -24.0, -4.0, 6.0].map(|right| wall_level(&photo, 200.0, right, 6.0))
    };
    // At a height of 6 the glow adds (58 / 64)^2 of the level 100, and it fades over the last 48 units.
    for (floor_glows, expected) in
        [(vec![glow, None], [182.0, 182.0, 141.0, 107.0, 100.0]), (vec![glow; 2], [182.0; 5])]
    {
        let levels = levels_with(floor_glows);
        assert!(levels.iter().zip(expected).all(|(level, expected)| (level - expected).abs() < 5.0), "{levels:?}");
    }
}

#[test]
fn a_glowing_floor_lights_the_foot_of_its_walls() {
    let mut stage = grey_stage(&room(-64, 200, ""));
    stage.extras.floor_glows = vec![Some(Glow::new(WHITE, 64.0))];
    let photo = facing_east(&stage);
    let [foot, middle, above] = [6.0, 32.0, 70.0].map(|height| wall_level(&photo, 200.0, 0.0, height));
    assert!(foot > 170.0 && (115.0..135.0).contains(&middle), "{foot} {middle}");
    assert_eq!(above, f64::from(BASE));
}

#[test]
fn decals_lie_on_their_own_surface_and_are_lit_with_it() {
    let mut stage = grey_stage(&room(-64, 200, ""));
    let east_wall = stage.sim.map().lines.iter().position(|line| line.edge.bounds().min.units()[0] == 200.0).unwrap();
    let wall = DecalSurface::Wall { line: LineId(east_wall as u32), is_back: false };
    stage.extras.decals = vec![
        Decal::new(wall, [200.0, 40.0, 50.0], 20.0, DecalShape::Shadow, [40; 3]),
        Decal::new(DecalSurface::Floor, [150.0, -40.0, 0.0], 20.0, DecalShape::Shadow, [40; 3]),
        Decal::new(DecalSurface::Ceiling, [170.0, 0.0, 128.0], 20.0, DecalShape::Shadow, [40; 3]),
        // No floor has this height.
        Decal::new(DecalSurface::Floor, [150.0, 40.0, 8.0], 20.0, DecalShape::Shadow, [40; 3]),
    ];
    let levels = |photo: &Photo| {
        [
            wall_level(photo, 200.0, -40.0, 50.0),
            plane_level(photo, 150.0, 40.0, 0.0),
            plane_level(photo, 170.0, 0.0, 128.0),
        ]
    };
    let photo = facing_east(&stage);
    assert!(levels(&photo).iter().all(|level| (level - 40.0).abs() < 3.0), "{:?}", levels(&photo));
    assert_eq!([wall_level(&photo, 200.0, 40.0, 50.0), plane_level(&photo, 150.0, -40.0, 0.0)], [f64::from(BASE); 2]);

    stage.extras.lights = vec![Light::new([150.0, 0.0, 64.0], WHITE, 1000.0)];
    let lit = levels(&facing_east(&stage));
    assert!(lit.iter().all(|level| (level - 80.0).abs() < 4.0), "{lit:?}");
}

#[test]
fn light_stays_on_its_texels_as_the_player_moves() {
    let mut stage = grey_stage(&room(-64, 80, ""));
    stage.extras.lights = vec![Light::new([50.0, 0.0, 41.0], WHITE, 100.0)];
    // At 80 units, one step of a unit to the left slides the wall 4 pixels to the right.
    let before = facing_east(&stage);
    let after = Photo::of(&stage, camera([0.0, 1.0], 0.0));
    let middles = (102..500).step_by(4).flat_map(|x| (100..400).map(move |y| (x, y)));
    assert!(middles.into_iter().all(|(x, y)| before.at(x, y) == after.at(x + 4, y)));
    assert!(before.at(SIZE[0] / 2, SIZE[1] / 2) > 150);
}

#[test]
fn lights_and_decals_with_impossible_numbers_draw_nothing() {
    let mut stage = grey_stage(ROOM);
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e300, -1e12] {
        for position in [[bad, 0.0, 40.0], [100.0, bad, 40.0], [100.0, 0.0, bad]] {
            stage.extras.lights.push(Light::new(position, WHITE, 200.0));
            stage.extras.decals.push(Decal::new(DecalSurface::Floor, position, 20.0, DecalShape::Stain, [0; 3]));
        }
    }
    for radius in [f64::NAN, 0.0, -50.0, 1e-300] {
        stage.extras.lights.push(Light::new([100.0, 0.0, 10.0], WHITE, radius));
        stage.extras.decals.push(Decal::new(DecalSurface::Floor, [100.0, 0.0, 0.0], radius, DecalShape::Hole, [0; 3]));
    }
    stage.extras.lights.push(Light::new([100.0, 0.0, 40.0], [f32::NAN, -1.0, f32::NEG_INFINITY], 200.0));
    let no_line = DecalSurface::Wall { line: LineId(u32::MAX), is_back: true };
    stage.extras.decals.push(Decal::new(no_line, [512.0, 0.0, 40.0], 20.0, DecalShape::Hole, [0; 3]));
    assert!(is_unchanged(&facing_east(&stage)));
}

#[test]
fn the_nearest_lights_are_drawn_when_thousands_are_in_view() {
    let mut stage = grey_stage(ROOM);
    stage.extras.lights = vec![Light::new([500.0, 0.0, 8.0], WHITE, 10.0); 2000];
    let near = Light::new([120.0, 0.0, 20.0], WHITE, 100.0);
    stage.extras.lights.push(near);
    assert_lit_by(plane_level(&facing_east(&stage), 120.0, 0.0, 0.0), &near, [120.0, 0.0, 0.0]);
}

#[test]
fn light_that_grazes_a_wall_does_not_slip_through_the_corner() {
    let mut stage = grey_stage(&(room(-64, 200, "") + &room(201, 400, "")));
    stage.extras.uses_mipmaps = false;
    // From here, one pixel in the room's corner shows a texel of the ceiling whose centre is outside the room.
    let eye = camera([91.33555990957689, -19.7360103887173], 18.713868664335898);
    for north in [119.5, 124.0, 127.0] {
        stage.extras.lights = vec![Light::new([317.5, north, 1.0], [4.0; 3], 500.0)];
        assert!(is_unchanged(&Photo::of(&stage, eye)), "{north}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn no_light_leaks_through_a_wall_into_the_next_room(
        lights in prop::collection::vec([201.0..390.0, -127.0..127.0, 1.0..127.0], 4),
        (at, degrees) in ([-60.0..199.0, -120.0..120.0], -90.0..90.0),
        is_a_thin_wall: bool,
        uses_mipmaps: bool,
    ) {
        let map = if is_a_thin_wall {
            room(-64, 400, "") + "[[wall]]\npoints = [[200, -128], [200, 0], [200, 128]]\ntexture = 'wall'"
        } else {
            room(-64, 200, "") + &room(201, 400, "")
        };
        let mut stage = grey_stage(&map);
        stage.extras.lights = lights.into_iter().map(|position| Light::new(position, [4.0; 3], 500.0)).collect();
        stage.extras.uses_mipmaps = uses_mipmaps;
        prop_assert!(is_unchanged(&Photo::of(&stage, camera(at, degrees))));
    }
}
