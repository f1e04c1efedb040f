//! Plays a MIDI song in a loop, with the instruments of a SoundFont.

use std::io::Read;
use std::sync::Arc;

use pilaster_api::AudioSource;
use rustysynth::{SoundFont, Synthesizer, SynthesizerSettings};
use world::MidiSong;

/// The synthesiser renders this many samples at a time. MIDI messages are sent between the chunks.
const CHUNK_SAMPLES: usize = 64;
/// The minimum length of a loop. A shorter song would spend most of its time restarting.
const MIN_LOOP_SECONDS: f64 = 0.25;

#[derive(Clone)]
pub struct SoundBank(Arc<SoundFont>);

impl SoundBank {
    /// Reads a SoundFont 2 file.
    pub fn read(mut file: impl Read) -> Result<Self, String> {
        SoundFont::new(&mut file).map(|font| Self(Arc::new(font))).map_err(|error| error.to_string())
    }
}

pub struct MidiPlayer {
    synthesiser: Synthesizer,
    song: MidiSong,
    next_message: usize,
    seconds: f64,
}

impl MidiPlayer {
    pub fn new(instruments: &SoundBank, song: MidiSong) -> Self {
        let synthesiser = Synthesizer::new(&instruments.0, &SynthesizerSettings::new(AudioSource::RATE as i32));
        Self {
            synthesiser: synthesiser.expect("the synthesiser supports this sample rate"),
            song,
            next_message: 0,
            seconds: 0.0,
        }
    }

    /// Adds the next samples to `block`. With a gain of 1, full volume matches the range of a 16-bit sample.
    pub(crate) fn mix_into(&mut self, block: &mut [[f32; 2]], gain: f32) {
        for chunk in block.chunks_mut(CHUNK_SAMPLES) {
            self.send_due_messages();
            let [mut left, mut right] = [[0.0; CHUNK_SAMPLES]; 2];
            self.synthesiser.render(&mut left[..chunk.len()], &mut right[..chunk.len()]);
            for (mixed, (left, right)) in chunk.iter_mut().zip(left.into_iter().zip(right)) {
                *mixed = [mixed[0] + left * gain * 32768.0, mixed[1] + right * gain * 32768.0];
            }
            self.seconds += chunk.len() as f64 / f64::from(AudioSource::RATE);
        }
    }

    fn send_due_messages(&mut self) {
        while let Some(message) = self.song.messages.get(self.next_message)
            && message.seconds <= self.seconds
        {
            let [status, first_data, second_data] = message.bytes.map(i32::from);
            let channel = status & 0x0f;
            let command = status & 0xf0;
            self.synthesiser.process_midi_message(channel, command, first_data, second_data);
            self.next_message += 1;
        }
        if self.seconds >= self.song.seconds.max(MIN_LOOP_SECONDS) {
            self.synthesiser.note_off_all(false);
            self.synthesiser.reset_all_controllers();
            self.next_message = 0;
            self.seconds = 0.0;
        }
    }
}
