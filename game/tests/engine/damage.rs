//! Seeded damage to each kind of file: it is drawn or refused, and never panics.

use formats::{File, Library, LoadedMap, Mapper, decode_picture};
use raster::Kernels;
use sim::{Command, Lights, Setup, Shown, Sim};

use crate::studio::{greys, load, png};
use crate::support::stage::{How, Stage};
use crate::support::wad::{base, wad};

const RULES: &[u8] = include_bytes!("../fixtures/v1/game/game.toml");

/// `attempt` says whether the bytes were accepted. Some must be and some not, or little was tested.
fn damage(
    original: &[u8],
    rounds: usize,
    pick: impl Fn(&mut fastrand::Rng) -> (usize, u8),
    mut attempt: impl FnMut(Vec<u8>) -> bool,
) {
    let mut random = fastrand::Rng::with_seed(1);
    let accepted = (0..rounds).filter(|_| {
        let mut bytes = original.to_vec();
        for _ in 0..random.usize(1..4) {
            let (at, byte) = pick(&mut random);
            bytes[at] = byte;
        }
        if random.u8(..10) == 0 {
            bytes.truncate(random.usize(..bytes.len()));
        }
        attempt(bytes)
    });
    let accepted = accepted.count();
    assert!(0 < accepted && accepted < rounds, "{accepted} of {rounds} were accepted");
}

fn play(loaded: LoadedMap) {
    let mut stage = Stage::new(loaded);
    (0..20).for_each(|_| stage.sim.tick(&Command { forward: 127, ..Command::default() }));
    for grid in [false, true] {
        stage.draw(stage.sim.camera(), How { size: [64, 40], grid, threads: 1, kernels: Kernels::best(), blank: 0 });
    }
}

#[test]
fn damaged_wads() {
    // The palette and light tables come first, and any bytes will do for those and for the flat.
    let original = wad(&base());
    let telling: Vec<usize> =
        (0..12).chain(12 + 768 + 34 * 256..original.len()).filter(|&at| original[at] != 60).collect();
    let pick = |random: &mut fastrand::Rng| {
        (telling[random.usize(..telling.len())], [0, 1, 128, 255, random.u8(..)][random.usize(..5)])
    };
    damage(&original, 1000, pick, |bytes| crate::wads::load(&[bytes], None).map(play).is_ok());
}

#[test]
fn damaged_maps() {
    let original = include_bytes!("../fixtures/court.toml");
    let digits: Vec<usize> = (0..original.len()).filter(|&at| original[at].is_ascii_digit()).collect();
    let pick =
        |random: &mut fastrand::Rng| (digits[random.usize(..digits.len())], b"0123456789-.e\xff"[random.usize(..14)]);
    damage(original, 400, pick, |bytes| load("", &[("maps/damaged.toml", bytes)], &[]).map(play).is_ok());
}

#[test]
fn damaged_pictures() {
    let mut mapper = Mapper::new(greys());
    for original in [crate::pictures::two_frame_gif(), crate::pictures::pcx(), png(3, 3, |x, _| Some(x as u8))] {
        let pick = |random: &mut fastrand::Rng| {
            (random.usize(..original.len().min(140)), [0, 1, 2, 4, 255][random.usize(..5)])
        };
        damage(&original, 3000, pick, |bytes| decode_picture("picture", &bytes, &mut mapper).is_ok());
    }
}

/// Changes digits, and keeps most files well formed.
fn other_digits(original: &[u8]) -> impl Fn(&mut fastrand::Rng) -> (usize, u8) {
    let digits: Vec<usize> = (0..original.len()).filter(|&at| original[at].is_ascii_digit()).collect();
    move |random| (digits[random.usize(..digits.len())], b"00123456799-e"[random.usize(..13)])
}

fn fixture_game(rules: &[u8]) -> formats::Result<Sim> {
    let mut library = Library::default();
    library.add_map("every-key", File::new("m", include_bytes!("../fixtures/v1/game/maps/fight.toml").into()));
    library.add_rules(&File::new("game.toml", rules.into()))?;
    library.load_unseen(None).map(|(map, rules)| Sim::new(map, rules, Setup::default()))
}

fn fight(mut sim: Sim) {
    let command = |tick: u32| Command { forward: 60, fire: tick > 9, operate: tick % 9 == 2, ..Command::default() };
    (0..150).for_each(|tick| sim.tick(&command(tick)));
    Shown::default().update(&sim, 0.5, Lights::default());
}

#[test]
fn damaged_rules() {
    damage(RULES, 1500, other_digits(RULES), |bytes| fixture_game(&bytes).map(fight).is_ok());
}

/// As by somebody who edits a save and mends its checksum.
#[test]
fn damaged_snapshots() {
    let line = include_str!("../fixtures/v1/fight.save").lines().nth(1).unwrap();
    let original = serde_json::from_str::<serde_json::Value>(line).unwrap()["snapshot"].to_string().into_bytes();
    damage(&original, 3000, other_digits(&original), |bytes| {
        let mut sim = fixture_game(RULES).unwrap();
        serde_json::from_slice(&bytes).is_ok_and(|snapshot| sim.restore(snapshot)).then(|| fight(sim)).is_some()
    });
}

#[test]
fn damaged_sounds() {
    let original = include_bytes!("../../../assets/sounds/dry.wav");
    let pick = |random: &mut fastrand::Rng| (random.usize(..48), [0, 1, 3, 8, 24, 32, 255][random.usize(..7)]);
    damage(original, 3000, pick, |bytes| formats::decode_sound(&File::new("a.wav", bytes)).is_ok());
}
