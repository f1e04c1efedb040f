//! Every Freedoom map, from seeded random poses.

use std::path::Path;

use formats::{File, Library};
use sim::{Command, Sim};
use world::{Angle, Camera, Edge, Point, Pose};

use crate::support::test_scene::TestScene;

pub fn library(paths: &[&Path]) -> Library {
    let mut library = Library::default();
    pilaster::tools::add_map_rules(&mut library).unwrap();
    for path in paths {
        library.add_wad(File::new(path.display().to_string(), std::fs::read(path).unwrap())).unwrap();
    }
    library
}

/// A random camera. `number` cycles its position: at a thing, on a corner, near a line, and anywhere near the map.
pub fn random_camera(sim: &mut Sim, number: u32, random: &mut fastrand::Rng) -> Camera {
    let map = sim.map();
    let edge = map.lines[random.usize(..map.lines.len())].edge;
    let mut near = |reach: f64| Point::from_units(edge.at(0.5).map(|middle| middle + reach * (random.f64() - 0.5)));
    let at = match number % 4 {
        0 => map.things.get(random.usize(..=map.things.len())).map_or(map.start.at, |thing| thing.pose.at),
        1 => edge.start,
        2 => near(64.0),
        _ => near(1024.0),
    };
    let angle = if random.bool() { Angle(random.u32(..)) } else { Angle(random.u32(..8) << 29) };
    sim.place_player(Pose { at, angle });
    Camera { pitch: if random.bool() { 0.0 } else { random.f64() * 1.5 - 0.75 }, ..sim.camera() }
}

pub fn draw_all(iwad: &Path, maps: usize) {
    let (library, mut random) = (library(&[iwad]), fastrand::Rng::with_seed(1));
    assert_eq!(library.map_names().count(), maps);
    for name in library.map_names() {
        let loaded = library.load(Some(name)).unwrap();
        // MAP26 has a door's action on two solid walls, E2M1 has another port's slope, and E3M9
        // has Boom's actions with no tag.
        let is_known = |told: &str| match name {
            "MAP26" => told.ends_with(": 27, 27"),
            "E2M1" => told.ends_with("does not support: slopes") || told.contains("describes do nothing: "),
            "E3M9" => told.contains("181, 181"),
            _ => told.contains("describes do nothing: "),
        };
        let told = Vec::from_iter(loaded.warnings.iter().filter(|told| !is_known(told)));
        assert!(told.is_empty(), "{told:?}");
        let mut stage = TestScene::new(loaded);
        for number in 0..100 {
            let camera = random_camera(&mut stage.sim, number, &mut random);
            if number >= 90 {
                stage.scatter_effects(camera, 200.0, &mut random);
            }
            let agreement = stage.draw_every_way(camera, if number % 5 == 0 { [640, 480] } else { [321, 200] }).1;
            assert!(agreement >= 0.999, "the renderers agree on {agreement} in {name} from {camera:?}");
        }
    }
}

pub fn run_about(iwad: &Path) {
    for physics in ["pilaster", "doom"] {
        run_about_with(iwad, physics);
    }
}

fn run_about_with(iwad: &Path, physics: &str) {
    let (mut library, mut random) = (library(&[iwad]), fastrand::Rng::with_seed(2));
    // The rules have no things or actions, so that nothing kills the player or carries them away.
    library.replace_rules(vec![File::new("game.toml", format!("physics = '{physics}'").into())]).unwrap();
    for name in library.map_names() {
        let loaded = library.load(Some(name)).unwrap();
        let (mut sim, mut travelled) = (Sim::new(loaded.map, loaded.rules, sim::SimSetup::default()), 0.0);
        for tick in 0..20_000 {
            if tick % 1000 == 999 {
                random_camera(&mut sim, 0, &mut random);
            }
            let start = sim.player_actor().at();
            sim.tick(&Command {
                forward: 127,
                right: random.i8(..),
                turn: Angle(if tick % 40 == 0 { random.u32(..) } else { 0 }),
                ..Command::default()
            });
            let path = Edge { start, end: sim.player_actor().at() };
            travelled += path.length();
            let crossed = sim
                .grid()
                .lines_along(path)
                .find(|line| (!line.two_sided || sim.map()[line.line].blocking) && line.edge.crossing(path).is_some());
            assert!(crossed.is_none(), "in {name} with {physics}'s physics, {path:?} crosses {crossed:?}");
        }
        assert!(travelled > 20_000.0, "the player ran only {travelled} in {name}");
    }
}
