//! An hour on the game's clock. Each minute has a fight, a save, a load, edits to the files, and an exit.

use std::time::Duration;

use pilaster::api::{HeadlessBackend, InputEvent};
use pilaster::tools::sim;
use pilaster::{Game, Options};

use crate::ALLOCATOR;
use crate::support::Script;
use crate::support::command_line::folder;
use crate::support::pictures::plain;

const KEYS: [&str; 4] = ["MouseLeft", "F5", "F9", "E"];
const MAPS: [&str; 2] = ["one", "two"];

/// The player is in a pit whose every side is the exit.
fn map(next: &str, light: usize) -> Vec<u8> {
    format!(
        "next = '{next}'\nstart.at = [0, 0]
        defaults = {{ wall_texture = 'own', floor_texture = 'water', ceiling_texture = 'sky' }}
        thing = [{{ kind = 'sentinel', at = [300, 0] }}, {{ kind = 'owl', at = [0, 300] }}, {{ kind = 'bull', at = [-300, 0] }}]
        sector = [
          {{ points = [[-512, -512], [512, -512], [512, 512], [-512, 512]], light = {light}, action = 'exit' }},
          {{ points = [[-32, -32], [32, -32], [32, 32], [-32, 32]], floor = -28 }},
        ]"
    )
    .into()
}

pub fn bytes_held_each_minute() -> Vec<usize> {
    let home = folder(&[
        ("c.toml", vec![]),
        ("game/game.toml", "player.health = 99999".into()),
        ("game/textures/own.png", plain(0)),
        ("game/maps/one.toml", map("two", 99)),
        ("game/maps/two.toml", map("one", 99)),
    ]);
    let path = |name: &str| home.path().join(name);
    let options = Options::default().with_file(path("game")).with_config(path("c.toml")).with_map("one");
    let (mut game, mut backend) = (Game::open(&options).unwrap(), HeadlessBackend::new(64, 48));
    let (script, keys) = Script::new(&KEYS);
    game.add_device(script);
    let mut play = |game: &mut Game, key: &str, seconds: u32| {
        for quarter in 0..4 * seconds {
            let level = f32::from(quarter == 0);
            let event = KEYS.iter().position(|&known| known == key).map(|control| InputEvent::Level { control, level });
            event.into_iter().for_each(|event| keys.send(event).unwrap());
            assert!(game.step(&mut backend, Duration::from_millis(250)).unwrap().is_continue());
        }
    };
    let mut held = Vec::with_capacity(60);
    for minute in 0..60 {
        let (here, next, light) = (MAPS[minute % 2], MAPS[(minute + 1) % 2], 100 + minute);
        std::fs::write(path(&format!("game/maps/{here}.toml")), map(next, light)).unwrap();
        std::fs::write(path("game/textures/own.png"), plain(minute as u8)).unwrap();
        std::fs::write(path("c.toml"), format!("video.renderer = '{}'", ["bsp", "grid"][minute % 2])).unwrap();
        crate::support::wait_for_file_events();
        play(&mut game, "", 2);
        assert_eq!((sim(&game).map().name.as_str(), usize::from(sim(&game).map().sectors[0].light)), (here, light));
        (0..20).for_each(|_| play(&mut game, "MouseLeft", 2));
        play(&mut game, "F5", 10);
        let later = sim(&game).ticks();
        play(&mut game, "F9", 4);
        assert!(sim(&game).ticks() < later);
        (0..2).for_each(|_| play(&mut game, "E", 2));
        let stats = ALLOCATOR.stats();
        held.push(stats.bytes_allocated - stats.bytes_deallocated);
    }
    held
}
