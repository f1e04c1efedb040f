//! Which side of a thing is seen, and what hides it.

use crate::studio::{Photo, ROOM, WALL, load, png, stage};
use crate::support::test_scene::{TestScene, camera};
use crate::support::wad;

const STATUE: u8 = 200;

fn rules() -> (&'static str, Vec<u8>) {
    ("game.toml", "things.statue.sprite = 'stat'".into())
}

/// A statue 40 wide and 60 high, 200 ahead.
fn with_statue(map: &str) -> Photo {
    let files = [
        rules(),
        ("sprites/stat.png", png(40, 60, |_, _| Some(STATUE))),
        ("textures/bars.png", png(1, 20, |_, y| (y < 10).then_some(100))),
    ];
    Photo::of(&stage(&format!("{ROOM}{map}\n[[thing]]\nkind = 'statue'\nat = [200, 0]"), &files), camera([0.0; 2], 0.0))
}

fn from_round_about(stage: &TestScene, right: f64) -> Vec<u8> {
    let seen = |eighth: u8| {
        let degrees = 90.0 + 45.0 * f64::from(eighth) + if eighth.is_multiple_of(2) { 20.0 } else { -20.0 };
        let (sine, cosine) = degrees.to_radians().sin_cos();
        Photo::of(stage, camera([100.0 * cosine, 100.0 * sine], degrees + 180.0)).showing(100.0, right, 30.0)
    };
    (0..8).map(seen).collect()
}

#[test]
fn eight_rotations_go_anticlockwise_from_the_front() {
    let map = format!("{ROOM}[[thing]]\nkind = 'Statue'\nat = [0, 0]\nangle = 90");
    let names: Vec<String> = (1..=8).map(|rotation| format!("sprites/stat-{rotation}.png")).collect();
    let files: Vec<_> = (101..)
        .zip(&names)
        .map(|(level, name)| (name.as_str(), png(40, 60, |_, _| Some(level))))
        .chain([rules()])
        .collect();
    assert_eq!(from_round_about(&stage(&map, &files), 0.0), [101, 102, 103, 104, 105, 106, 107, 108]);

    // Each patch is one level higher on its right half, which shows where it has been mirrored.
    let lumps = ["STATA1", "STATA2A8", "STATA3A7", "STATA4A6", "STATA5"].into_iter().zip([110, 120, 130, 140, 150]);
    let lumps = lumps.map(|(name, level)| (name, wad::patch(40, 60, |x, _| Some(level + u8::from(x >= 20)))));
    let lumps: Vec<_> = [("SS_START", vec![])].into_iter().chain(lumps).chain([("SS_END", vec![])]).collect();
    assert_eq!(
        from_round_about(&TestScene::new(load(&map, &[rules()], &lumps).unwrap()), 10.0),
        [111, 121, 131, 141, 151, 140, 130, 120]
    );
}

#[test]
fn a_sprite_stands_on_the_floor_at_its_own_size() {
    let photo = with_statue("");
    let is_statue = |(right, height)| photo.showing(200.0, right, height) == STATUE;
    assert_eq!([(-19.0, 1.0), (19.0, 59.0)].map(is_statue), [true; 2]);
    assert_eq!([(-21.0, 30.0), (21.0, 30.0), (0.0, -1.0), (0.0, 61.0)].map(is_statue), [false; 4]);
}

#[test]
fn a_wall_hides_only_the_part_of_a_sprite_that_is_behind_it() {
    let photo = with_statue("holes = [[[100, 0], [150, 0], [150, 50], [100, 50]]]");
    assert_eq!([-10.0, 10.0].map(|right| photo.showing(200.0, right, 30.0)), [WALL, STATUE]);
}

#[test]
fn a_low_wall_hides_a_sprites_legs() {
    let photo =
        with_statue("[[sector]]\npoints = [[100, -50], [110, -50], [110, 50], [100, 50]]\nfloor = 36\nceiling = 128");
    assert_eq!([20.0, 40.0].map(|height| photo.showing(200.0, 0.0, height)), [WALL, STATUE]);
}

#[test]
fn a_wall_that_a_sprite_stands_beside_does_not_cut_it() {
    assert_eq!(with_statue("holes = [[[50, 10], [400, 10], [400, 50], [50, 50]]]").showing(200.0, -18.0, 30.0), STATUE);
}

#[test]
fn bars_cover_a_sprite_behind_them_and_not_one_in_front() {
    let bars = |x: i32| with_statue(&format!("[[wall]]\npoints = [[{x}, 50], [{x}, -50]]\ntexture = 'bars'"));
    assert_eq!([35.0, 45.0].map(|height| bars(190).showing(190.0, 0.0, height)), [100, STATUE]);
    assert_eq!([35.0, 45.0].map(|height| bars(210).showing(210.0, 0.0, height)), [STATUE; 2]);
}
