//! Small maps and simple rules, with no random damage.

use formats::{File, Library};
use pilaster_sim::{Command, Sim, SimActor, SimEvent, SimSetup};
use world::{Angle, Point, Pose};

pub const HALL: &str = "[[sector]]\npoints = [[-1024, -512], [1024, -512], [1024, 512], [-1024, 512]]\nceiling = 256\n";
pub const CORRIDOR: &str = "[[sector]]\npoints = [[-64, -64], [2048, -64], [2048, 64], [-64, 64]]\nceiling = 256\n";
const RULES: &str = r#"
player = { weapons = ["gun"], ammo = { slugs = 20 } }
ammo.slugs.most = 50
keys.red = {}
weapons.gun = { slot = 2, ammo = "slugs", sprite = "x", states = { ready = { frames = "A" }, fire = { frames = "B", ticks = 10, attack = "slug" } } }
[attacks]
slug = { kind = "hitscan", damage = 10 }
blast = { kind = "splash", damage = 100, range = 100 }
[things]
post = { radius = 10 }
dummy = { radius = 20, height = 60, health = 100, mass = 1e9, sprite = "x", states.death = { frames = "Z" } }
[things.guard]
like = "dummy"
speed = 4
states.idle = { frames = "A", ticks = 5, do = "look" }
states.chase = { frames = "B", ticks = 2, do = "chase" }
"#;

/// Starts a map with the player at the origin, facing east. `rules` override the default test rules.
pub fn begin_with(map: &str, rules: &str, setup: SimSetup<'_>) -> Sim {
    let map = format!(
        "start.at = [0, 0]\ndefaults = {{ wall_texture = 'a', floor_texture = 'a', ceiling_texture = 'a' }}\n{map}"
    );
    let mut library = Library::default();
    library.add_map("m", File::new("m.toml", map.into()));
    for rules in [RULES, rules] {
        library.add_rules(&File::new("game.toml", rules.into())).unwrap();
    }
    let (map, rules) = library.load_without_art(None).unwrap();
    Sim::new(map, rules, setup)
}

pub fn begin(map: &str, rules: &str) -> Sim {
    begin_with(map, rules, SimSetup::default())
}

pub fn thing(kind: &str, [x, y]: [i32; 2], more: &str) -> String {
    format!("\n[[thing]]\nkind = '{kind}'\nat = [{x}, {y}]\n{more}\n")
}

/// A sector that spans the corridor's width between two x coordinates.
pub fn stretch([west, east]: [i32; 2], keys: &str) -> String {
    format!("\n[[sector]]\npoints = [[{west}, -64], [{east}, -64], [{east}, 64], [{west}, 64]]\n{keys}\n")
}

pub fn idle() -> Command {
    Command::default()
}

pub fn run() -> Command {
    Command { forward: 127, ..idle() }
}

pub fn fire() -> Command {
    Command { fire: true, ..idle() }
}

pub fn operate() -> Command {
    Command { operate: true, ..idle() }
}

pub fn hold(sim: &mut Sim, command: Command, ticks: u32) -> Vec<SimEvent> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        sim.tick(&command);
        events.extend_from_slice(sim.events());
    }
    events
}

pub fn put(sim: &mut Sim, at: [f64; 2], degrees: f64) {
    sim.place_player(Pose { at: Point::from_units(at), angle: Angle::from_degrees(degrees) });
}

pub fn all<'a>(sim: &'a Sim, kind: &str) -> Vec<&'a SimActor> {
    sim.actors().filter(|actor| sim.rules()[actor.kind].name == kind).collect()
}

pub fn healths(sim: &Sim, kind: &str) -> Vec<i32> {
    all(sim, kind).iter().map(|actor| actor.health).collect()
}

pub fn x(sim: &Sim) -> f64 {
    sim.player_actor().at().units()[0]
}
