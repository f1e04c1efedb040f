//! Fuzzes WAV files and WAD sounds, mixing each as an effect and as music. Also fuzzes MUS and MIDI scores.

use std::sync::Arc;

use audio::Mixer;
use formats::{File, Music, decode_music};
use world::SoundSamples;

use crate::Target;

pub const SOUND: Target = Target {
    run: |bytes| {
        let played = |music: Music| match music {
            Music::Recording(sound) => mix(sound),
            Music::Score(score) => assert!(score.messages.is_sorted_by_key(|message| message.seconds)),
        };
        decode_music(&File::new("a.wav", bytes.into())).map(played).is_ok()
    },
    seeds: || vec![wav(1, 1, 8), wav(1, 2, 16), wav(1, 1, 24), wav(3, 3, 32), LUMP.into(), MUS.into(), MIDI.into()],
    words: "",
};

const LUMP: &[u8] = b"\x03\0\x11\x2b\x04\0\0\0abcd";
const MUS: &[u8] = b"MUS\x1a\0\0\x08\0\x41\x03\x5a\x91\xbc\x64\x46\x21\xc0\x31\x0b\x01\x3c\x60";
const MIDI: &[u8] =
    b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk\0\0\0\x0f\x60\xff\x51\x03\x0f\x42\x40\x60\x90\x3c\x64\0\xff\x2f\0";

fn mix(sound: SoundSamples) {
    let sound = Arc::new(sound);
    let mut mixer = Mixer::default();
    mixer.play(&sound, audio::PlayOptions::at(None));
    mixer.set_music(Some(sound));
    mixer.fill(&mut [0; 600]);
}

/// Builds a WAV file with four samples per channel. `format` is 1 for integer samples, or 3 for floats.
fn wav(format: u16, channels: u16, bits: u16) -> Vec<u8> {
    let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let rate = 4000;
    let stride = channels * bits / 8;
    let about = [format, channels, rate, 0, rate * stride, 0, stride, bits].map(u16::to_le_bytes);
    let samples = Vec::from_iter(0..4 * stride as u8);
    chunk(b"RIFF", &[b"WAVE".into(), chunk(b"fmt ", about.as_flattened()), chunk(b"data", &samples)].concat())
}
