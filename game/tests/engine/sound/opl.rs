//! MIDI music through a WAD's GENMIDI lump. The expected pitches and levels were measured from dsda-doom's output.

use audio::{Instruments, MidiPlayer, Mixer, MusicStream};
use formats::{File, decode_genmidi};
use pilaster::Options;
use world::{MidiMessage, MidiSong};

use super::{Listening, Samples, amplitudes, room};
use crate::rig::Rig;
use crate::support::command_line::folder;
use crate::support::wad::wad;

/// An instrument that is a plain sine wave.
fn sine(flags: u8, tuning: u8, fixed_note: u8, offsets: [i16; 2]) -> Vec<u8> {
    let operators = [0x21, 0x00, 0x0f, 0, 0, 63, 0, 0x21, 0xf0, 0x0f, 0, 0, 0, 0];
    let [first, second] = offsets.map(|offset| [&operators[..], &offset.to_le_bytes()].concat());
    [vec![flags, 0, tuning, fixed_note], first, second].concat()
}

fn genmidi() -> Vec<u8> {
    let mut instruments = vec![sine(0, 128, 0, [-12, 0]); 175];
    instruments[1] = sine(0, 128, 0, [0, 0]);
    instruments[2] = sine(4, 160, 0, [-24, -12]);
    instruments[128] = sine(1, 128, 45, [12, 0]);
    [b"#OPL_II#".to_vec(), instruments.concat()].concat()
}

/// Sends the messages at once, and returns the sound after a tenth of a second.
fn play(messages: &[[u8; 3]]) -> Samples {
    let loud = [[0xb0, 7, 127], [0xb9, 7, 127]];
    let messages = loud.iter().chain(messages).map(|&bytes| MidiMessage { seconds: 0.0, bytes }).collect();
    let bank = decode_genmidi(&File::new("GENMIDI", genmidi())).unwrap();
    let mut player = MidiPlayer::new(Instruments::Opl(bank), MidiSong { messages, seconds: 10.0 });
    let mut mixer = Mixer::default();
    mixer.set_music(MusicStream::start(player.rate(), move |samples| player.render(samples)).ok());
    let mut samples = vec![[0; 2]; 4410 + 8820];
    mixer.fill(samples.as_flattened_mut());
    samples.split_off(4410)
}

fn level(messages: &[[u8; 3]], note: f64) -> [f64; 2] {
    amplitudes(&play(messages), 440.0 * ((note - 69.0) / 12.0).exp2())
}

const A: [u8; 3] = [0x90, 69, 127];

#[test]
fn notes_have_the_pitch_that_their_instruments_and_bends_give() {
    let [full, _] = level(&[A], 69.0);
    assert!(full > 1000.0);
    let wide_bend = [[0xb0, 101, 0], [0xb0, 100, 0], [0xb0, 6, 12], A, [0xe0, 0, 0]];
    let cases: [(&[[u8; 3]], f64); 7] = [
        (&[[0x90, 48, 127]], 48.0),
        (&[[0xc0, 1, 0], A], 81.0),
        (&[[0xc0, 2, 0], A], 57.0),
        (&[[0xc0, 2, 0], A], 69.5),
        (&[[0x99, 35, 127]], 57.0),
        (&[A, [0xe0, 0, 0]], 67.0),
        (&wide_bend, 57.0),
    ];
    for (messages, note) in cases {
        assert!((level(messages, note)[0] / full - 1.0).abs() < 0.1, "{messages:?} is not {note}");
    }
}

#[test]
fn velocity_volume_and_pan_set_the_level() {
    let [full, _] = level(&[A], 69.0);
    for (velocity, volume, decibels) in [(100, 127, -4.5), (64, 127, -14.3), (127, 32, -28.6), (64, 64, -24.1)] {
        let heard = 20.0 * (level(&[[0x90, 69, velocity], [0xb0, 7, volume]], 69.0)[0] / full).log10();
        assert!((heard - decibels).abs() < 1.6, "{velocity} and {volume} give {heard}");
    }
    let [left, right] = level(&[[0xb0, 10, 0], A], 69.0);
    assert!(left > 2.0 * right && right > 0.0);
}

#[test]
fn a_note_ends_when_its_key_and_the_pedal_are_up() {
    let is_heard = |messages: &[[u8; 3]]| level(messages, 69.0)[0] > 100.0;
    let [key_up, pedal_down, pedal_up] = [[0x80, 69, 0], [0xb0, 64, 127], [0xb0, 64, 0]];
    assert!(!is_heard(&[A, key_up]) && !is_heard(&[A, [0x90, 69, 0]]) && !is_heard(&[A, [0xb0, 123, 0]]));
    assert!(is_heard(&[pedal_down, A, key_up]) && !is_heard(&[pedal_down, A, key_up, pedal_up]));
}

#[test]
fn eighteen_notes_play_at_once_and_another_replaces_the_oldest() {
    let keys = Vec::from_iter((0..19).map(|index| 60 + 2 * index));
    let chord = Vec::from_iter(keys.iter().map(|&key| [0x90, key, 80]));
    let levels = Vec::from_iter(keys.iter().map(|&key| level(&chord, key.into())[0]));
    assert!(levels[1..].iter().all(|level| *level > 4.0 * levels[0]), "{levels:?}");
}

#[test]
fn a_wads_music_plays_without_a_soundfont_and_a_damaged_genmidi_is_named() {
    let open = |instruments: Vec<u8>| {
        // One note, A at full volume, which is held for 2 seconds.
        let mus = b"MUS\x1a\0\0\x08\0\x90\xc5\x7f\x82\x18\x60".to_vec();
        // The system may have a SoundFont. One that is named but missing stops the search for it.
        let folder = folder(&[
            ("c.toml", "audio.soundfont = 'none.sf2'".into()),
            ("m.toml", room("music = 'd_a'")),
            ("a.wad", wad(&[("D_A", mus), ("GENMIDI", instruments)])),
        ]);
        let path = |name: &str| folder.path().join(name);
        let options = Options::default().with_config(path("c.toml")).with_file(path("a.wad")).with_file(path("m.toml"));
        Listening::to(Rig::with_options(folder, &options))
    };
    assert!(amplitudes(&open(genmidi()).hear(2), 440.0)[0] > 300.0);
    let mut damaged = open(genmidi()[..3000].to_vec());
    damaged.rig.resize([1280, 240]);
    assert!(damaged.hear(2).iter().all(|pair| *pair == [0; 2]));
    assert!(damaged.rig.shows("GENMIDI"));
}
