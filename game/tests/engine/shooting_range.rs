//! A small game for testing lights and decals. The player starts at the origin, faces east, and has an exact gun.

use pilaster::api::World;
use pilaster::api::world::{Decal, DecalShape, Light};
use pilaster::{PlayerInput, Session, SessionOptions};
use tempfile::TempDir;

use crate::rig::Rig;
use crate::support::command_line::folder;

pub const EYE_HEIGHT: f64 = 41.0;

const RULES: &str = r#"
player.weapons = "gun"
attacks.bullet = { kind = "hitscan", damage = 1, mark = { shape = "hole", radius = 4 } }
weapons.gun.slot = 2
weapons.gun.sprite = "repeater"
weapons.gun.scale = 0.42
weapons.gun.states = { ready = { frames = "A" }, fire = { frames = "A", ticks = 1, attack = "shot" } }
"#;

/// The usual attack of the gun. A test's own rules may define `attacks.shot` instead.
const USUAL_SHOT: &str = "attacks.shot = { like = 'bullet' }\n";

/// A sector from `west` to `east`, which reaches 128 units north and south.
pub fn room(west: i32, east: i32, properties: &str) -> String {
    format!("[[sector]]\npoints = [[{west}, -128], [{east}, -128], [{east}, 128], [{west}, 128]]\n{properties}\n")
}

/// Two rooms, with a shut door from 48 to 64 between them.
pub fn rooms_with_door() -> String {
    room(-128, 48, "") + &room(48, 64, "ceiling = 0\naction = 'door'") + &room(64, 256, "")
}

pub fn thing(kind: &str, [x, y]: [i32; 2]) -> String {
    format!("[[thing]]\nkind = '{kind}'\nat = [{x}, {y}]\n")
}

pub fn game_folder(rules: &str, map: &str, config: &str) -> TempDir {
    let defaults = "defaults = { wall_texture = 'marble', floor_texture = 'tiles', ceiling_texture = 'tiles' }";
    let shot = if rules.contains("attacks.shot") { "" } else { USUAL_SHOT };
    folder(&[
        ("c.toml", config.into()),
        ("game/game.toml", format!("{RULES}{shot}{rules}").into()),
        ("game/maps/range.toml", format!("start.at = [0, 0]\n{defaults}\n{map}").into()),
    ])
}

pub fn try_session(rules: &str, map: &str) -> Result<Session, pilaster::Error> {
    let folder = game_folder(rules, map, "");
    Session::open(&SessionOptions::default().with_file(folder.path().join("game")))
}

pub fn session(rules: &str, map: &str) -> Session {
    try_session(rules, map).unwrap()
}

pub fn rig(rules: &str, map: &str, config: &str) -> Rig {
    Rig::open(game_folder(rules, map, config), "game", Some("range"))
}

pub fn wait(session: &mut Session, ticks: u32) {
    for _ in 0..ticks {
        session.step(&[]);
    }
}

/// Changes the slope of the line of sight, and fires one shot.
pub fn fire(session: &mut Session, look: f64) {
    session.step(&[PlayerInput::default().with_look(look).with_fire(true)]);
    wait(session, 1);
}

pub fn lights(world: World<'_>) -> Vec<Light> {
    world.lights().collect()
}

pub fn marks(world: World<'_>) -> Vec<Decal> {
    world.decals().filter(|decal| decal.shape != DecalShape::Shadow).collect()
}

pub fn shadows(world: World<'_>) -> Vec<Decal> {
    world.decals().filter(|decal| decal.shape == DecalShape::Shadow).collect()
}

#[track_caller]
pub fn assert_near(actual: [f64; 3], expected: [f64; 3]) {
    assert!((0..3).all(|axis| (actual[axis] - expected[axis]).abs() < 0.1), "{actual:?} is not {expected:?}");
}
