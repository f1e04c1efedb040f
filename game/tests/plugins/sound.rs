//! The sounds that plugins play.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use pilaster::api::{AudioBackend, AudioSource, BackendError};

use crate::rig::{Rig, studio};
use crate::support::libraries::{self, REPOSITORY};

/// Keeps the last frame's samples.
struct Recorder(Option<AudioSource>, Rc<RefCell<Vec<i16>>>);

impl AudioBackend for Recorder {
    fn start(&mut self, source: AudioSource) -> Result<(), BackendError> {
        self.0 = Some(source);
        Ok(())
    }

    fn update(&mut self, elapsed: Duration) {
        let mut samples = vec![0; 2 * (elapsed.as_secs_f64() * f64::from(AudioSource::RATE)) as usize];
        self.0.as_mut().unwrap().fill(&mut samples);
        self.1.replace(samples);
    }
}

/// Starts a plugin that makes `sound` and runs `play` in each frame. Also returns a way to read the level of the left
/// and the right ear, at the end of the last frame.
fn listen(studio: &tempfile::TempDir, sound: &str, play: &str) -> (Rig, impl Fn() -> [u16; 2] + use<>) {
    let source = format!(
        "struct Test(Sound, Action); impl Plugin for Test {{
            fn new(setup: &mut Setup<'_>) -> Result<Self> {{ Ok(Self({sound}?, setup.action(\"play\", &[\"I\"]))) }}
            fn update(&mut self, world: &World<'_>, scene: &mut Scene<'_>) {{ {play} }}
        }}"
    );
    let mut rig = Rig::new(studio, "", &[&libraries::rust(studio.path(), "bard", &source)]);
    let samples = Rc::new(RefCell::new(Vec::new()));
    rig.game.set_audio(Recorder(None, Rc::clone(&samples))).unwrap();
    let levels = move || {
        let samples = samples.borrow();
        let end = &samples[samples.len() / 2..];
        [0, 1].map(|ear| end.iter().skip(ear).step_by(2).map(|sample| sample.unsigned_abs()).max().unwrap())
    };
    (rig, levels)
}

/// A steady level that lasts for 0.22 seconds.
const HUM: &str = "setup.make_sound(1000, &[0.25; 220])";

#[test]
fn a_sound_plays_once_on_the_player_at_its_volume_and_pitch() {
    let studio = studio("");
    let frames_heard = |options: &str| {
        let play = format!("if world.was_pressed(self.1) {{ world.play_sound(self.0{options}) }}");
        let (mut rig, levels) = listen(&studio, HUM, &play);
        rig.hold("I", 1.0);
        [(); 4].map(|()| (rig.step(), levels()).1)
    };
    let [[left, right], second, third, _] = frames_heard("");
    assert!(left > 1000 && left == right && second == [left; 2] && third == [0; 2]);
    let [[quiet, _], _, _, [last, _]] = frames_heard(".volume(0.5).pitch(0.5)");
    assert!(quiet.abs_diff(left / 2) < 50 && last == quiet);
}

#[test]
fn a_loop_comes_from_its_place_for_as_long_as_it_is_asked_for_and_no_menu_is_open() {
    let studio = studio("");
    let play = "if !world.is_held(self.1) { scene.loop_sound(0, self.0.at([0.0, 100.0, 41.0])) }";
    let (mut rig, levels) = listen(&studio, HUM, play);
    rig.wait().wait();
    let [left, right] = levels();
    assert!(left > 3 * right && right > 0, "{left} {right}");
    rig.hold("I", 1.0).step();
    assert_eq!(levels(), [0; 2]);
    rig.hold("I", 0.0).step();
    assert_eq!(levels(), [left, right]);
    // The menu makes a short sound of its own as it opens.
    rig.tap("Escape").wait().wait();
    assert_eq!(levels(), [0; 2]);
}

#[test]
fn a_sound_loads_from_a_file_and_a_bad_file_is_named() {
    let studio = studio("");
    std::fs::copy(format!("{REPOSITORY}/assets/sounds/blast.wav"), studio.path().join("é b.wav")).unwrap();
    let (mut rig, levels) = listen(&studio, "setup.load_sound(\"é b.wav\")", "world.play_sound(self.0)");
    rig.step();
    assert!(levels()[0] > 1000);
    std::fs::write(studio.path().join("é b.wav"), "junk").unwrap();
    rig.wait();
    let log = crate::rig::logged();
    assert!(log.contains("keeps running its previous build") && log.contains("é b.wav: cannot read this WAV"), "{log}");
}
