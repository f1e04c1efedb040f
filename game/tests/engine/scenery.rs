//! Walls, floors, sky and light, against where perspective says they are.

use pilaster_api::host::Lens;
use world::Camera;

use crate::studio::{CEILING, FLOOR, Photo, ROOM, WALL, load, plain, png, stage};
use crate::support::test_scene::{TestScene, camera};
use crate::support::wad;

/// A texture in which each texel's value is its row number.
fn ruler() -> (&'static str, Vec<u8>) {
    ("textures/ruler.png", png(1, 100, |_, y| Some(y as u8)))
}

fn facing_east(stage: &TestScene) -> Photo {
    Photo::of(stage, camera([0.0, 0.0], 0.0))
}

#[test]
fn a_100_by_72_texture_tiles_on_walls_and_floors() {
    let texel = |x: usize, y: usize| (x / 10 + y / 8 * 10) as u8;
    let odd = || png(100, 72, |x, y| Some(texel(x, y)));
    let room = "[[sector]]\npoints = [[300, 290], [300, -290], [-20, -290], [-20, 290]]\nceiling = 220\n";
    let photo = facing_east(&stage(room, &[("textures/wall.png", odd()), ("textures/floor.png", odd())]));
    let expected = |u: i32, v: i32| texel(u.rem_euclid(100) as usize, v.rem_euclid(72) as usize);
    for (along, height) in (5..580).step_by(10).flat_map(|along| (4..216).step_by(8).map(move |height| (along, height)))
    {
        assert_eq!(
            photo.showing(300.0, f64::from(along - 290), height.into()),
            expected(along, -height),
            "{along} {height}"
        );
    }
    for (east, south) in (85..200).step_by(10).flat_map(|east| (-76..80).step_by(8).map(move |south| (east, south))) {
        assert_eq!(photo.showing(east.into(), south.into(), 0.0), expected(east, south), "{east} {south}");
    }
}

#[test]
fn a_very_long_diagonal_wall_does_not_wobble_as_the_player_slides_along_it() {
    // The wall runs along (4, 3), and pillars near it make the BSP builder split it.
    let pillars: Vec<String> = (-20..20)
        .map(|n| (n * 1200 + 300, n * 900 + 700))
        .map(|(x, y)| format!("[[{x}, {y}], [{}, {}], [{x}, {}]]", x + 30, y + 7, y + 40))
        .collect();
    let map = format!(
        "[[sector]]\npoints = [[-30000, -22600], [30000, 22400], [-30000, 22400]]\nholes = [{}]",
        pillars.join(", ")
    );
    let stage = stage(&map, &[("textures/wall.png", png(5, 8, |x, y| Some(100 + (x + 5 * y) as u8)))]);
    // Each stride is one whole repeat of the texture, so the picture should never change.
    let photo = |strides: i32| Photo::of(&stage, camera([f64::from(4 * strides), f64::from(3 * strides)], -36.0));
    let first = photo(0);
    assert!(first.at(320, 240) >= 100);
    for strides in [1, 2, 3, 75, 76, 1001, -4999, 6000] {
        let moved = photo(strides).0.iter().zip(&first.0).filter(|(a, b)| a != b).count();
        assert!(moved < 30, "{moved} pixels moved after {strides} strides");
    }
}

#[test]
fn holes_in_a_texture_on_a_solid_wall_are_black() {
    let lumps = [
        &wad::textures(&["P"], &[("HOLED", [64, 64], &[[0, 0, 0]])])[..],
        &[("P", wad::patch(32, 64, |_, y| (y < 32).then_some(200)))],
    ]
    .concat();
    let files = [("textures/holed_file.png", png(64, 64, |x, y| (x < 32 && y < 32).then_some(200)))];
    for texture in ["HOLED", "holed_file"] {
        let map = format!("{ROOM}[[wall]]\npoints = [[512, 32], [512, -32]]\ntexture = '{texture}'");
        let photo = facing_east(&TestScene::new(load(&map, &files, &lumps).unwrap()));
        assert_eq!(
            [(-16.0, 48.0), (-16.0, 16.0), (16.0, 48.0)].map(|(right, up)| photo.showing(512.0, right, up)),
            [200, 0, 0]
        );
        assert!(photo.0.iter().all(|pixel| [0, 200, WALL, FLOOR, CEILING].contains(pixel)));
    }
}

#[test]
fn a_see_through_wall_of_overlapping_patches_shows_each_layer_and_the_room_behind() {
    let patches = [
        ("BARS", wad::patch(64, 64, |x, _| (x % 16 < 8).then_some(100))),
        ("RAIL", wad::patch(64, 32, |_, y| (y < 8).then_some(200))),
    ];
    let lumps =
        [&wad::textures(&["BARS", "RAIL"], &[("FENCE", [64, 64], &[[0, 0, 0], [0, 8, 1]])])[..], &patches].concat();
    let map = format!("{ROOM}[[wall]]\npoints = [[100, 32], [100, -32]]\ntexture = 'fence'\ntiled = false");
    let photo = facing_east(&TestScene::new(load(&map, &[], &lumps).unwrap()));
    let column = |right: f64| [80.0, 60.0, 52.0, 44.0, 10.0].map(|height| photo.showing(100.0, right, height));
    assert_eq!(column(4.0), [CEILING, 100, 200, 100, 100]);
    assert_eq!(column(12.0), [CEILING, CEILING, 200, WALL, FLOOR]);
}

#[test]
fn pegging_and_offsets_place_upper_middle_and_lower_textures() {
    // A window from 30 to 70 in a wall 128 high. Rows are read at heights 90.5, 50.5 and 10.5.
    let rows = |keys: &str| {
        let window = "[[sector]]\npoints = [[200, -64], [300, -64], [300, 64], [200, 64]]\nfloor = 30\nceiling = 70\n";
        let map = format!(
            "{ROOM}{window}[[wall]]\npoints = [[200, 64], [200, -64]]\nupper = 'ruler'\ntexture = 'ruler'\nlower = 'ruler'\n{keys}"
        );
        let photo = facing_east(&stage(&map, &[ruler()]));
        [90.5, 50.5, 10.5].map(|height| photo.showing(200.0, 0.0, height))
    };
    assert_eq!(rows(""), [9, 49, 89]);
    assert_eq!(rows("offset = [0, 5]"), [14, 54, 94]);
    assert_eq!(rows("upper_unpegged = false"), [79, 19, 19]);
    assert_eq!(rows("upper_unpegged = true"), [37, 19, 19]);
    assert_eq!(rows("lower_unpegged = true"), [79, 79, 17]);
}

#[test]
fn a_mural_runs_on_across_the_corners_of_one_wall() {
    let map =
        format!("{ROOM}[[wall]]\npoints = [[140, 70], [200, -10], [200, -110]]\ntexture = 'mural'\noffset = [3, 0]");
    let photo = facing_east(&stage(&map, &[("textures/mural.png", png(250, 1, |x, _| Some(x as u8)))]));
    assert_eq!([10.5, 60.5].map(|right| photo.showing(200.0, right, 41.0)), [103, 153]);
}

#[test]
fn light_fades_with_distance_and_walls_differ_by_direction() {
    // In these tables every index becomes the number of its row.
    let rows = ("COLORMAP", (0..34).flat_map(|row| [row; 256]).collect());
    let stage = TestScene::new(load(&format!("{ROOM}light = 144"), &[], &[rows]).unwrap());
    let wall = |at: [f64; 2], degrees: f64| Photo::of(&stage, camera(at, degrees)).at(320, 240);
    assert_eq!(wall([12.0, 0.0], 0.0), 20 - 3);
    assert_eq!(wall([412.0, 0.0], 0.0), 20 - 15);
    assert_eq!(wall([0.0, 12.0], 90.0), 28 - 3);
    assert_eq!([120.0, 310.0].map(|ahead| facing_east(&stage).showing(ahead, 0.0, 0.0)), [24 - 10, 24 - 4]);
}

#[test]
fn the_sky_turns_with_the_player_but_does_not_move_with_them() {
    let map = format!("{ROOM}ceiling_texture = 'sky'\nlight = 0");
    let by_column = stage(&map, &[("textures/sky.png", png(256, 128, |x, _| Some(x as u8)))]);
    let sky = |at: [f64; 2], degrees: f64| Photo::of(&by_column, camera(at, degrees)).at(320, 10);
    assert_eq!([sky([0.0; 2], 45.1), sky([-90.0, 40.0], 45.1), sky([0.0; 2], 100.0)], [127, 127, 227]);
    let wide = stage(&map, &[("textures/sky.png", png(2048, 256, |x, _| Some((x / 8) as u8)))]);
    assert_eq!(Photo::of(&wide, camera([0.0; 2], 45.1)).at(320, 10), 223);
    let by_row = facing_east(&stage(&map, &[("textures/sky.png", png(1, 128, |_, y| Some(y as u8)))]));
    assert_eq!([by_row.at(320, 1), by_row.at(320, 121)], [0, 50]);
}

#[test]
fn looking_up_slides_the_picture_down() {
    let stage = stage(&format!("{ROOM}wall_texture = 'ruler'"), &[ruler()]);
    let [level, raised] = [0.0, 0.25].map(|pitch| Photo::of(&stage, Camera { pitch, ..camera([0.0; 2], 0.0) }));
    assert!((0..384).all(|y| level.at(100, y) == raised.at(100, y + 96)));
}

#[test]
fn an_animated_texture_shows_each_frame_for_its_own_time() {
    let mut stage =
        stage(ROOM, &[("textures/wall.gif", crate::pictures::two_frame_gif()), ("textures/floor.png", plain(5))]);
    let levels = [0, 199, 200, 699, 700].map(|milliseconds| {
        stage.milliseconds = milliseconds;
        *facing_east(&stage).0.iter().max().unwrap()
    });
    assert_eq!(levels, [100, 100, 200, 200, 100]);
}

#[test]
fn no_seam_shows_texels_from_beyond_the_edge_of_a_floor_ceiling_or_wall() {
    // Each surface ends where its texture turns black.
    let west_half = || png(128, 1, |x, _| Some(if x < 64 { 100 } else { 0 }));
    let east_half = || png(128, 1, |x, _| Some(if x < 64 { 0 } else { 150 }));
    let wall = png(1, 256, |_, y| Some(if y < 128 { 0 } else { 200 }));
    let sector = |west: i32, texture: &str| {
        let points = [[west, 0], [west + 64, 0], [west + 64, 512], [west, 512]];
        format!("[[sector]]\npoints = {points:?}\nfloor_texture = '{texture}'\nceiling_texture = '{texture}'\n")
    };
    let files = [("textures/west.png", west_half()), ("textures/east.png", east_half()), ("textures/wall.png", wall)];
    let stage = stage(&(sector(0, "west") + &sector(64, "east")), &files);
    for (at, degrees) in [
        ([32.0, 64.0], 90.0),
        ([32.0, 64.0], 60.0),
        ([100.0, 64.0], 110.0),
        ([90.0, 400.0], 250.0),
        ([64.0, 256.0], 90.0),
        ([64.0, 256.0], 270.0),
    ] {
        // Spans step in fixed point, which can move a pixel that is within 1/200 of a texel of the edge.
        let black = Photo::of(&stage, camera(at, degrees)).0.iter().filter(|&&pixel| pixel == 0).count();
        assert!(black <= 10, "{black} black pixels from {at:?} at {degrees}");
    }
}

#[test]
fn the_sky_is_no_more_stretched_in_a_very_wide_view_than_in_a_usual_one() {
    let map = format!("{ROOM}ceiling_texture = 'sky'");
    let mut stage = stage(&map, &[("textures/sky.png", png(256, 128, |x, y| Some((x / 8 % 2 * 100 + y) as u8)))]);
    let mut widest_over_middle_stripe = |width: usize, zoom: f64| {
        stage.lens = Lens { zoom, ..Lens::PLAIN };
        let (pixels, _) = stage.draw_every_way(camera([0.0; 2], 0.0), [width, 540]);
        let stripes = Vec::from_iter(pixels[..width].chunk_by(|a, b| a == b).map(<[u8]>::len));
        *stripes.iter().max().unwrap() as f64 / stripes[stripes.len() / 2] as f64
    };
    let usual = widest_over_middle_stripe(960, 1.0);
    let very_wide = widest_over_middle_stripe(1920, 0.577);
    assert!(very_wide < 1.2 * usual, "{very_wide} and {usual}");
}

#[test]
fn mipmaps_average_distant_texels_and_leave_near_ones_alone() {
    let checks = || png(64, 64, |x, y| Some(if (x + y) % 2 == 0 { 40 } else { 160 }));
    let hall = "[[sector]]\npoints = [[-64, -2000], [2000, -2000], [2000, 2000], [-64, 2000]]\n";
    let mut stage = stage(hall, &[("textures/wall.png", checks()), ("textures/floor.png", checks())]);
    let sparkling = facing_east(&stage);
    stage.extras.uses_mipmaps = true;
    let smooth = facing_east(&stage);
    // The far wall is in rows 224 to 247, and the floor is below it.
    let distant = 226 * 640..270 * 640;
    assert!(sparkling.0[distant.clone()].iter().all(|pixel| [40, 160].contains(pixel)));
    assert!(smooth.0[distant].iter().all(|pixel| pixel.abs_diff(100) <= 2));
    assert!(smooth.0[400 * 640..] == sparkling.0[400 * 640..]);
}
