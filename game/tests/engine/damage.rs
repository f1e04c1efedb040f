//! Seeded damage to each kind of file: it is drawn or refused, and never panics.

use formats::{LoadedMap, Mapper, decode_picture};
use raster::Kernels;
use sim::Command;

use crate::studio::{greys, load, png};
use crate::support::stage::{How, Stage};
use crate::support::wad::{base, wad};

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
