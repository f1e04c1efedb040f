//! A frame of play allocates nothing, on any thread, once the first has been drawn. Plugins have allocators
//! of their own, so only the game's work for them is counted.

use std::time::Duration;

use pilaster::api::{AudioBackend, AudioSource, BackendError, HeadlessBackend, InputDevice, InputEvent};
use pilaster::{Game, Options};
use stats_alloc::Region;

use crate::ALLOCATOR;
use crate::support::libraries;

const FRAMES: usize = 400;

/// An input device that makes the player run in a wide circle and fire, which makes lights and marks.
struct Runner {
    opens_automap: bool,
}

impl InputDevice for Runner {
    fn controls(&self) -> Vec<String> {
        vec!["W".into(), "Left".into(), "MouseLeft".into(), "Tab".into()]
    }

    fn poll(&mut self, report: &mut dyn FnMut(InputEvent)) {
        report(InputEvent::Level { control: 0, level: 1.0 });
        report(InputEvent::Level { control: 1, level: 0.2 });
        report(InputEvent::Level { control: 2, level: 1.0 });
        report(InputEvent::Level { control: 3, level: self.opens_automap.into() });
    }
}

/// An audio back end that drops what it is given. Its game plays effects and ambient sounds.
struct Discarder(Option<AudioSource>);

impl AudioBackend for Discarder {
    fn start(&mut self, source: AudioSource) -> Result<(), BackendError> {
        self.0 = Some(source);
        Ok(())
    }

    fn update(&mut self, _elapsed: Duration) {
        self.0.as_mut().unwrap().fill(&mut [0; 3528]);
    }
}

pub fn allocations(renderer: &str, threads: usize, plugins: &[&str]) -> usize {
    let settings = format!("[video]\nrenderer = '{renderer}'\nthreads = {threads}");
    count(&settings, plugins, Runner { opens_automap: false })
}

pub fn allocations_under_the_automap() -> usize {
    count("automap = { overlay = true, rotate = true }\nhud.layout = 'compact'", &[], Runner { opens_automap: true })
}

fn count(settings: &str, plugins: &[&str], runner: Runner) -> usize {
    // The config's folder is watched, and news of other programs' files there would be counted.
    let folder = tempfile::tempdir().unwrap();
    let config = folder.path().join("config.toml");
    std::fs::write(&config, settings).unwrap();
    let options = plugins
        .iter()
        .fold(Options::default().with_map("temple"), |options, name| options.with_plugin(libraries::shipped(name)));
    // The music's decoder allocates on its own thread, so an empty piece replaces the map's.
    let silence = tempfile::tempdir().unwrap();
    std::fs::create_dir(silence.path().join("music")).unwrap();
    std::fs::write(silence.path().join("music/temple.wav"), [0; 4]).unwrap();
    let mut game = Game::open(&options.with_file(silence.path()).with_config(config)).unwrap();
    game.add_device(runner);
    game.set_audio(Discarder(None)).unwrap();
    let mut backend = HeadlessBackend::new(1280, 720);
    let mut frame = || assert!(game.step(&mut backend, Duration::from_millis(40)).unwrap().is_continue());
    frame();
    // Threads allocate as they start, which may be after the first frame.
    std::thread::sleep(Duration::from_millis(200));
    let region = Region::new(ALLOCATOR);
    (0..FRAMES).for_each(|_| frame());
    region.change().allocations + region.change().reallocations
}
