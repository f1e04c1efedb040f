//! Corrupts each kind of file with a fixed seed. The game must draw or refuse the file, and never panic.

use formats::{LoadedMap, PaletteMapper, decode_picture};
use raster::Kernels;
use sim::Command;
use targets::{BINARY_MAP, CONFIG, DEMO, NODES, PICTURE, RULES, SAVE, SNAPSHOT, SOUND, TOML_MAP, Target, UDMF, WAD};

use crate::studio::{greys, load, png};
use crate::support::pictures::{CMYK_JPEG, PROGRESSIVE_JPEG, turned_jpeg};
use crate::support::test_scene::{How, TestScene};
use crate::support::wad::{base, wad};

/// `attempt` returns whether the bytes were accepted. Both results must occur, or the test has covered little.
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

/// Runs a fuzz target on its seed files, corrupted with a fuzzer's kinds of mutation.
fn mutate(target: &Target, rounds: usize) {
    let (seeds, mut random) = ((target.seeds)(), fastrand::Rng::with_seed(1));
    assert!(seeds.iter().all(|seed| (target.run)(seed)), "a seed was refused");
    let accepted = seeds.iter().cycle().take(rounds).filter(|&seed| {
        let mut bytes = seed.clone();
        (0..random.usize(1..4)).for_each(|_| target.mutate(&mut bytes, &mut random));
        bytes != *seed && (target.run)(&bytes)
    });
    let accepted = accepted.count();
    assert!((rounds / 20..rounds * 19 / 20).contains(&accepted), "{accepted} of {rounds} were accepted");
}

fn play(loaded: LoadedMap) {
    let mut stage = TestScene::new(loaded);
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
fn mutated_wads() {
    mutate(&WAD, 1000);
}

#[test]
fn mutated_patches() {
    mutate(&targets::PATCH, 100);
}

#[test]
fn mutated_zips() {
    mutate(&targets::ZIP, 2000);
}

#[test]
fn mutated_binary_maps() {
    mutate(&BINARY_MAP, 1000);
}

#[test]
fn reworded_udmf() {
    mutate(&UDMF, 600);
}

#[test]
fn mutated_nodes() {
    mutate(&NODES, 1000);
}

#[test]
fn reworded_maps() {
    mutate(&TOML_MAP, 400);
}

#[test]
fn mutated_pictures_and_palettes() {
    mutate(&PICTURE, 2000);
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
    let mut mapper = PaletteMapper::new(greys());
    for original in [crate::pictures::two_frame_gif(), crate::pictures::pcx(), png(3, 3, |x, _| Some(x as u8))] {
        let pick = |random: &mut fastrand::Rng| {
            (random.usize(..original.len().min(140)), [0, 1, 2, 4, 255][random.usize(..5)])
        };
        damage(&original, 3000, pick, |bytes| decode_picture("picture", &bytes, &mut mapper).is_ok());
    }
}

#[test]
fn damaged_jpegs() {
    let mut mapper = PaletteMapper::new(greys());
    for original in [&turned_jpeg(6, false), PROGRESSIVE_JPEG, CMYK_JPEG] {
        let pick = |random: &mut fastrand::Rng| {
            (random.usize(..original.len()), [0, 1, 0x22, 255, random.u8(..)][random.usize(..5)])
        };
        damage(original, 300, pick, |bytes| decode_picture("picture", &bytes, &mut mapper).is_ok());
    }
}

/// Changes digits, and keeps most files well formed.
fn other_digits(original: &[u8]) -> impl Fn(&mut fastrand::Rng) -> (usize, u8) {
    let digits: Vec<usize> = (0..original.len()).filter(|&at| original[at].is_ascii_digit()).collect();
    move |random| (digits[random.usize(..digits.len())], b"00123456799-e"[random.usize(..13)])
}

#[test]
fn damaged_rules() {
    let original = &(RULES.seeds)()[0];
    damage(original, 1500, other_digits(original), |bytes| (RULES.run)(&bytes));
}

#[test]
fn reworded_rules() {
    mutate(&RULES, 500);
}

#[test]
fn damaged_configs() {
    mutate(&CONFIG, 400);
}

#[test]
fn damaged_demos() {
    mutate(&DEMO, 1000);
}

#[test]
fn damaged_saves() {
    mutate(&SAVE, 1000);
}

#[test]
fn damaged_snapshots() {
    let original = &(SNAPSHOT.seeds)()[0];
    damage(original, 3000, other_digits(original), |bytes| (SNAPSHOT.run)(&bytes));
}

#[test]
fn reworded_snapshots() {
    mutate(&SNAPSHOT, 1000);
}

#[test]
fn damaged_sounds() {
    let original = include_bytes!("../../../assets/sounds/dry.wav");
    let pick = |random: &mut fastrand::Rng| (random.usize(..48), [0, 1, 3, 8, 24, 32, 255][random.usize(..7)]);
    damage(original, 3000, pick, |bytes| (SOUND.run)(&bytes));
    mutate(&SOUND, 3000);
}
