//! Looping sounds that come from textures, things and the sky.

use super::{Listening, TEXTURES, amplitudes};
use crate::studio::ROOM;
use crate::support::command_line::{folder, run};

/// A loop of 441 Hz at a quarter of full scale.
fn hum() -> Vec<u8> {
    let wave = (0..100).map(|index| (8192.0 * (std::f64::consts::TAU * f64::from(index) / 100.0).sin()) as i16);
    let header = b"RIFF\xec\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x44\xac\0\0\x88\x58\x01\0\x02\0\x10\0data\xc8\0\0\0";
    header.iter().copied().chain(wave.flat_map(i16::to_le_bytes)).collect()
}

/// The player stands at the origin and faces east.
fn files(source: &str, map: &str) -> [(&'static str, Vec<u8>); 3] {
    let rules = format!("[ambience]\nwind = false\nhum = {{ sound = 'hum', {source} }}");
    let map = format!("start.at = [0, 0]\n{TEXTURES}{map}");
    [("g/game.toml", rules.into()), ("g/maps/m.toml", map.into()), ("g/sounds/hum.wav", hum())]
}

/// The hum's level in each ear, once it has faded in.
fn levels(source: &str, map: &str) -> [f64; 2] {
    let mut game = Listening::open(&files(source, map), "g");
    game.hear(20);
    amplitudes(&game.hear(1), 441.0)
}

fn square([x, y]: [i32; 2], properties: &str) -> String {
    let [west, east, south, north] = [x - 32, x + 32, y - 32, y + 32];
    format!(
        "[[sector]]\npoints = [[{west}, {south}], [{east}, {south}], [{east}, {north}], [{west}, {north}]]\n{properties}\n"
    )
}

const SAND: &str = "floor_texture = 'sand'\nfloor = -16";
const FROM_SAND: &str = "textures = ['san*']";

#[test]
fn each_kind_of_source_is_heard_from_its_own_side_and_only_where_it_shows() {
    let at = [0, 200];
    for (source, part) in [
        (FROM_SAND, square(at, SAND)),
        (FROM_SAND, square(at, "ceiling_texture = 'sand'")),
        (FROM_SAND, square(at, "floor = 64\nstep_texture = 'sand'")),
        (FROM_SAND, "[[wall]]\npoints = [[-50, 200], [50, 200]]\ntexture = 'sand'".into()),
        ("sky = true", square(at, "ceiling_texture = 'sky'")),
        ("things = ['urn']", "[[thing]]\nkind = 'urn'\nat = [0, 200]".into()),
    ] {
        let [left, right] = levels(source, &format!("{ROOM}{part}"));
        assert!(left > 2000.0 && left > 3.0 * right && right > 0.0, "{part}: {left} {right}");
        assert_eq!(levels(source, ROOM), [0.0; 2]);
    }
    // Level floors have no step to show the texture on.
    assert_eq!(levels(FROM_SAND, &format!("{ROOM}{}", square(at, "step_texture = 'sand'"))), [0.0; 2]);
}

#[test]
fn the_nearest_source_sets_the_volume_within_the_range() {
    let heard = |source: &str, places: &[[i32; 2]]| {
        levels(source, &format!("{ROOM}{}", String::from_iter(places.iter().map(|&at| square(at, SAND)))))
    };
    let [under, also_under] = heard(FROM_SAND, &[[0, 0]]);
    let [near, _] = heard(FROM_SAND, &[[150, 0]]);
    let [far, _] = heard(FROM_SAND, &[[450, 0]]);
    assert!(under == also_under && under > near && near > 4.0 * far && far > 100.0, "{under} {near} {far}");
    assert_eq!(heard(FROM_SAND, &[[450, 0], [150, 0], [0, -300]])[0], near);
    assert_eq!(heard("textures = 'sand', range = 400", &[[450, 0]]), [0.0; 2]);
    assert!((heard("textures = 'sand', volume = 0.5", &[[150, 0]])[0] / near - 0.5).abs() < 0.01);
}

#[test]
fn a_wall_muffles_the_sound() {
    let pool = square([300, 0], SAND);
    let [open, _] = levels(FROM_SAND, &format!("{ROOM}{pool}"));
    let [hidden, _] = levels(FROM_SAND, &format!("{ROOM}{pool}{}", square([150, 0], "floor = 128")));
    assert!((hidden / open - 0.3).abs() < 0.01, "{open} {hidden}");
}

#[test]
fn running_between_sources_never_makes_the_volume_jump_and_a_menu_stops_the_sound() {
    let map = format!("{ROOM}{}{}", square([100, 100], SAND), square([400, -100], SAND));
    let mut game = Listening::open(&files(FROM_SAND, &map), "g");
    game.rig.hold("W", 1.0);
    let run = game.hear(30);
    let levels = Vec::from_iter(run.chunks_exact(400).map(|chunk| amplitudes(chunk, 441.0)));
    assert!(
        levels.iter().any(|[left, right]| left > &(1.3 * right))
            && levels.iter().any(|[left, right]| right > &(1.3 * left))
    );
    // The full level is about 4,900.
    assert!(levels.windows(2).all(|pair| (0..2).all(|ear| (pair[0][ear] - pair[1][ear]).abs() < 400.0)));
    game.rig.hold("W", 0.0).tap("Escape");
    game.hear(10);
    assert!(amplitudes(&game.hear(1), 441.0)[0] < 1.0);
}

#[test]
fn a_mistake_in_the_table_is_named() {
    for (source, expected_code, expected) in [
        ("things = ['urm']", 1, "did you mean \"urn\""),
        ("textures = ['s*nd']", 1, "`*` works only at the end"),
        ("volume = 1", 1, "comes from nothing"),
        ("sky = true, range = 5", 1, "from 128 to 4096"),
        ("textures = ['sandd']", 0, "there is no texture \"sandd\""),
    ] {
        let (code, out, errors) = run(&folder(&files(source, ROOM)), "check g");
        let told = out + &errors;
        assert!(code == expected_code && told.contains(expected) && told.contains("game.toml:3:"), "{source}: {told}");
    }
    let (_, out, _) = run(&folder(&files("sky = true", ROOM)[..2]), "check g");
    assert!(out.contains("there is no sound \"hum\""), "{out}");
}
