//! Ogg Vorbis, MP3 and FLAC, as effects and as music. `make.sh` beside the fixtures says what each holds.

use std::f32::consts::TAU;

use pilaster_codecs::{File, LoopedRecording, decode_sound};

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/fixtures/sound/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A file whose name says nothing of its format.
fn lump(bytes: Vec<u8>) -> File {
    File::new("a.wad, lump DSTONES", bytes)
}

/// The largest difference from 500 Hz on the left and 1000 Hz on the right, at half of full scale.
fn worst_error(samples: impl Iterator<Item = [f32; 2]>, rate: u32) -> f32 {
    let tone = |index: u32, hertz: u32| 0.5 * (TAU * (index * hertz % rate) as f32 / rate as f32).sin();
    let errors = (0..).zip(samples).map(|(index, [left, right])| {
        (left - tone(index % rate, 500)).abs().max((right - tone(index % rate, 1000)).abs())
    });
    errors.fold(0.0, f32::max)
}

/// Plays `count` samples of a file as music. Also returns the warnings.
fn play(bytes: Vec<u8>, count: usize) -> (Vec<[f32; 2]>, Vec<String>) {
    let mut music = LoopedRecording::open(&lump(bytes)).unwrap();
    let mut samples = Vec::new();
    let mut warnings = Vec::new();
    while samples.len() < count {
        let before = samples.len();
        music.read(&mut samples);
        warnings.extend(music.take_damage().map(|error| error.to_string()));
        if samples.len() == before {
            break;
        }
    }
    (samples, warnings)
}

#[test]
fn an_effect_has_its_exact_length_rate_and_channels_in_every_format() {
    for (name, tolerance) in [("short.ogg", 0.06), ("short.mp3", 0.06), ("short.flac", 0.0001)] {
        let sound = decode_sound(&lump(fixture(name))).unwrap();
        assert_eq!((sound.rate, sound.samples.len()), (22_050, 4410), "{name}");
        let samples = sound.samples.iter().map(|pair| pair.map(|sample| f32::from(sample) / 32768.0));
        let error = worst_error(samples, sound.rate);
        assert!(error < tolerance, "{name}: {error}");
    }
}

#[test]
fn music_loops_without_gaining_or_losing_a_sample() {
    let files = [("short.flac", 22_050), ("long.ogg", 48_000), ("long.mp3", 48_000), ("pages.ogg", 32_000)];
    for (name, rate) in files {
        let (samples, warnings) = play(fixture(name), 1_500_000);
        // Each pass that slipped by one sample would add at least 0.06 to the error.
        let error = worst_error(samples.into_iter(), rate);
        assert!(error < 0.15 && warnings.is_empty(), "{name}: {error} {warnings:?}");
    }
}

#[test]
fn an_mp3_that_states_no_length_plays_to_its_end_whatever_tag_follows() {
    let tag = [&b"TAG\xff\xfb\x10\xc4"[..], &[b'x'; 121]].concat();
    for bytes in [fixture("no-header.mp3"), [fixture("no-header.mp3"), tag].concat()] {
        let length = decode_sound(&lump(bytes)).unwrap().samples.len();
        assert!((72_000..76_000).contains(&length), "{length}");
    }
}

#[test]
fn recordings_that_are_chained_in_one_ogg_file_play_in_turn() {
    let sound = decode_sound(&lump([fixture("long.ogg"), fixture("long.ogg")].concat())).unwrap();
    assert_eq!(sound.samples.len(), 2 * 72_000);
}

#[test]
fn damaged_music_warns_once_and_plays_what_is_left() {
    for name in ["pages.ogg", "long.mp3", "short.flac"] {
        let whole = fixture(name);
        let spot = whole.len() * 7 / 10;
        let mut holed = whole.clone();
        holed[spot..spot + whole.len() / 10].fill(0);
        for bytes in [whole[..spot].to_vec(), holed] {
            let error = decode_sound(&lump(bytes.clone())).map(drop).expect_err(name).to_string();
            assert!(error.starts_with("a.wad, lump DSTONES: this sound is cut short or damaged"), "{error}");
            let (samples, warnings) = play(bytes, 1_000_000);
            assert_eq!(warnings, [error], "{name}");
            assert!(samples[900_000..].iter().any(|[left, _]| *left > 0.4), "{name}");
        }
    }
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused_as_an_effect() {
    for name in ["short.ogg", "short.flac"] {
        let whole = fixture(name);
        for length in (0..whole.len()).step_by(37) {
            assert!(decode_sound(&lump(whole[..length].to_vec())).is_err(), "{name} cut to {length}");
        }
    }
}

#[test]
fn a_long_effect_is_refused_but_plays_as_music() {
    let error = decode_sound(&lump(fixture("too-long.flac"))).unwrap_err();
    assert!(error.message.contains("limit of 120 seconds"), "{error}");
    let (samples, warnings) = play(fixture("too-long.flac"), 2_000_000);
    assert!(samples.len() >= 2_000_000 && warnings.is_empty());
}

#[test]
fn other_formats_are_refused_with_the_formats_to_use() {
    for bytes in [fixture("opus.ogg"), b"Extended Module: a song".to_vec()] {
        let error = decode_sound(&lump(bytes)).unwrap_err();
        assert!(error.message.contains("not supported") && error.message.contains("Ogg Vorbis"), "{error}");
    }
}
