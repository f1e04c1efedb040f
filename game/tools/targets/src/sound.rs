//! WAV files, mixed as an effect and as music.

use std::sync::Arc;

use audio::Mixer;
use formats::{File, decode_sound};
use world::Sound;

use crate::Target;

pub const SOUND: Target = Target {
    run: |bytes| decode_sound(&File::new("a.wav", bytes.into())).map(mix).is_ok(),
    seeds: || vec![wav(1, 1, 8), wav(1, 2, 16), wav(1, 1, 24), wav(3, 3, 32)],
    words: "",
};

fn mix(sound: Sound) {
    let (sound, mut mixer) = (Arc::new(sound), Mixer::default());
    mixer.play(&sound, None);
    mixer.set_music(Some(sound));
    mixer.fill(&mut [0; 600]);
}

/// Four samples a channel. Format 1 is whole numbers, and 3 is floats.
fn wav(format: u16, channels: u16, bits: u16) -> Vec<u8> {
    let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let (rate, stride) = (4000, channels * bits / 8);
    let about = [format, channels, rate, 0, rate * stride, 0, stride, bits].map(u16::to_le_bytes);
    let samples = Vec::from_iter(0..4 * stride as u8);
    chunk(b"RIFF", &[b"WAVE".into(), chunk(b"fmt ", about.as_flattened()), chunk(b"data", &samples)].concat())
}
