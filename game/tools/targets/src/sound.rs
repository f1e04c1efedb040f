//! Fuzzes recordings in every format, each as an effect and as music. Also fuzzes MUS and MIDI scores, and GENMIDI.

use std::sync::Arc;

use audio::{Instruments, MidiPlayer, Mixer, MusicStream, PlayOptions};
use formats::{File, LoopedRecording, Music, decode_genmidi, decode_music, decode_sound};
use world::{MidiMessage, MidiSong, OplBank};

use crate::{Target, fixture};

pub const SOUND: Target = Target {
    run: |bytes| {
        let file = File::new("a.wav", with_ogg_checksums(bytes.into()));
        if let Ok(bank) = decode_genmidi(&file) {
            synthesise(bank, every_instrument());
            return true;
        }
        match decode_music(&file) {
            Ok(Music::Recording(recording)) => return mix(&file, recording),
            Ok(Music::Score(score)) => {
                assert!(score.messages.is_sorted_by_key(|message| message.seconds));
                synthesise(decode_genmidi(&File::new("GENMIDI", genmidi())).unwrap(), score);
            }
            Err(_) => return false,
        }
        true
    },
    seeds: || {
        let waves = [wav(1, 1, 8), wav(1, 2, 16), wav(1, 1, 24), wav(3, 3, 32)];
        let compressed = [fixture!("sound/short.ogg"), fixture!("sound/short.mp3"), fixture!("sound/short.flac")];
        waves
            .into_iter()
            .chain([genmidi()])
            .chain([LUMP, MUS, MIDI].into_iter().chain(compressed).map(Vec::from))
            .collect()
    },
    words: "",
};

const LUMP: &[u8] = b"\x03\0\x11\x2b\x04\0\0\0abcd";
const MUS: &[u8] = b"MUS\x1a\0\0\x08\0\x41\x03\x5a\x91\xbc\x64\x46\x21\xc0\x31\x0b\x01\x3c\x60";
const MIDI: &[u8] =
    b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk\0\0\0\x0f\x60\xff\x51\x03\x0f\x42\x40\x60\x90\x3c\x64\0\xff\x2f\0";

/// Plays a file as music and as an effect. Returns whether it is accepted as an effect.
fn mix(file: &File, mut recording: LoopedRecording) -> bool {
    let rate = recording.rate();
    let mut samples = Vec::new();
    // Decode on this thread, where a panic is noticed.
    for _ in 0..24 {
        recording.read(&mut samples);
    }
    assert!(samples.as_flattened().iter().all(|sample| sample.is_finite()));
    let mut mixer = Mixer::default();
    mixer.set_music(MusicStream::start(rate, move |more| more.append(&mut samples)).ok());
    let effect = decode_sound(file).map(Arc::new);
    if let Ok(effect) = &effect {
        mixer.play(effect, PlayOptions::at(None));
    }
    mixer.fill(&mut [0; 600]);
    effect.is_ok()
}

fn genmidi() -> Vec<u8> {
    b"#OPL_II#".iter().copied().chain((0..175 * 36).map(|index| (index * 7) as u8)).collect()
}

/// A song that plays every program and every drum at once.
fn every_instrument() -> MidiSong {
    let messages = (0..128).flat_map(|number| [[0xc0, number, 0], [0x90, number, 100], [0x99, number, 127]]);
    MidiSong { messages: messages.map(|bytes| MidiMessage { seconds: 0.0, bytes }).collect(), seconds: 0.0 }
}

/// Sends all of a song's messages at once to the OPL synthesiser, and plays a moment of it.
fn synthesise(bank: OplBank, mut song: MidiSong) {
    for message in &mut song.messages {
        message.seconds = 0.0;
    }
    let mut samples = Vec::new();
    MidiPlayer::new(Instruments::Opl(bank), song).render(&mut samples);
    assert!(samples.as_flattened().iter().all(|sample| sample.is_finite()));
}

/// Corrects the checksum of each Ogg page. Otherwise no changed page would reach the Vorbis decoder.
fn with_ogg_checksums(mut bytes: Vec<u8>) -> Vec<u8> {
    const HEADER_BYTES: usize = 27;
    const CHECKSUM: std::ops::Range<usize> = 22..26;
    let mut rest = &mut bytes[..];
    while rest.starts_with(b"OggS") && rest.len() > HEADER_BYTES {
        let table_end = HEADER_BYTES + usize::from(rest[HEADER_BYTES - 1]);
        let Some(sizes) = rest.get(HEADER_BYTES..table_end) else { break };
        let length = table_end + sizes.iter().map(|&size| usize::from(size)).sum::<usize>();
        let Some((page, after)) = rest.split_at_mut_checked(length) else { break };
        page[CHECKSUM].fill(0);
        let mut checksum = 0_u32;
        for &byte in page.iter() {
            checksum ^= u32::from(byte) << 24;
            for _ in 0..8 {
                checksum = (checksum << 1) ^ ((checksum >> 31) * 0x04c1_1db7);
            }
        }
        page[CHECKSUM].copy_from_slice(&checksum.to_le_bytes());
        rest = after;
    }
    bytes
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
