//! A frame of play allocates nothing, on any thread, once the first has been drawn. Plugins have allocators
//! of their own, so only the game's work for them is counted.

use std::time::Duration;

use pilaster::api::{HeadlessBackend, InputDevice, InputEvent};
use pilaster::{Game, Options};
use stats_alloc::Region;

use crate::ALLOCATOR;
use crate::support::libraries;

const FRAMES: usize = 400;

/// An input device that makes the player run in a wide circle and fire, which makes lights and marks.
struct Runner;

impl InputDevice for Runner {
    fn controls(&self) -> Vec<String> {
        vec!["W".into(), "Left".into(), "MouseLeft".into()]
    }

    fn poll(&mut self, report: &mut dyn FnMut(InputEvent)) {
        report(InputEvent::Level { control: 0, level: 1.0 });
        report(InputEvent::Level { control: 1, level: 0.2 });
        report(InputEvent::Level { control: 2, level: 1.0 });
    }
}

pub fn allocations(renderer: &str, threads: usize, plugins: &[&str]) -> usize {
    // The config's folder is watched, and news of other programs' files there would be counted.
    let folder = tempfile::tempdir().unwrap();
    let config = folder.path().join("config.toml");
    std::fs::write(&config, format!("[video]\nrenderer = '{renderer}'\nthreads = {threads}")).unwrap();
    let options = plugins
        .iter()
        .fold(Options::default().with_map("temple"), |options, name| options.with_plugin(libraries::shipped(name)));
    let mut game = Game::open(&options.with_config(config)).unwrap();
    game.add_device(Runner);
    let mut backend = HeadlessBackend::new(1280, 720);
    let mut frame = || assert!(game.step(&mut backend, Duration::from_millis(40)).unwrap().is_continue());
    frame();
    // Threads allocate as they start, which may be after the first frame.
    std::thread::sleep(Duration::from_millis(200));
    let region = Region::new(ALLOCATOR);
    (0..FRAMES).for_each(|_| frame());
    region.change().allocations + region.change().reallocations
}
