//! Plays a MIDI song in a loop, with the instruments of a SoundFont or of a WAD's GENMIDI lump.

use std::io::Read;
use std::sync::Arc;

use pilaster_api::AudioSource;
use rustysynth::{SoundFont, Synthesizer, SynthesizerSettings};
use world::{MidiSong, OplBank};

use crate::opl::{self, OplSynthesiser};

/// The synthesiser renders this many samples at a time. MIDI messages are sent between the chunks.
const CHUNK_SAMPLES: usize = 64;
/// The minimum length of a loop. A shorter song would spend most of its time restarting.
const MIN_LOOP_SECONDS: f64 = 0.25;
/// A SoundFont synthesiser's output is far quieter than a recording.
const SOUNDFONT_GAIN: f32 = 2.0;

#[derive(Clone)]
pub struct SoundBank(Arc<SoundFont>);

impl SoundBank {
    /// Reads a SoundFont 2 file.
    pub fn read(mut file: impl Read) -> Result<Self, String> {
        SoundFont::new(&mut file).map(|font| Self(Arc::new(font))).map_err(|error| error.to_string())
    }
}

pub enum Instruments {
    SoundFont(SoundBank),
    Opl(OplBank),
}

enum Synthesiser {
    SoundFont(Box<Synthesizer>),
    Opl(Box<OplSynthesiser>),
}

impl Synthesiser {
    fn send(&mut self, message: [u8; 3]) {
        match self {
            Self::SoundFont(synthesiser) => {
                let [status, first_data, second_data] = message.map(i32::from);
                synthesiser.process_midi_message(status & 0x0f, status & 0xf0, first_data, second_data);
            }
            Self::Opl(synthesiser) => synthesiser.send(message),
        }
    }

    fn restart(&mut self) {
        match self {
            Self::SoundFont(synthesiser) => {
                synthesiser.note_off_all(false);
                synthesiser.reset_all_controllers();
            }
            Self::Opl(synthesiser) => synthesiser.restart(),
        }
    }

    fn render_chunk(&mut self, samples: &mut Vec<[f32; 2]>) {
        match self {
            Self::SoundFont(synthesiser) => {
                let [mut left, mut right] = [[0.0; CHUNK_SAMPLES]; 2];
                synthesiser.render(&mut left, &mut right);
                for (left, right) in left.into_iter().zip(right) {
                    samples.push([left * SOUNDFONT_GAIN, right * SOUNDFONT_GAIN]);
                }
            }
            Self::Opl(synthesiser) => {
                for _ in 0..CHUNK_SAMPLES {
                    samples.push(synthesiser.next_sample());
                }
            }
        }
    }
}

pub struct MidiPlayer {
    synthesiser: Synthesiser,
    song: MidiSong,
    next_message: usize,
    seconds: f64,
}

impl MidiPlayer {
    pub fn new(instruments: Instruments, song: MidiSong) -> Self {
        let synthesiser = match instruments {
            Instruments::SoundFont(bank) => {
                let synthesiser = Synthesizer::new(&bank.0, &SynthesizerSettings::new(AudioSource::RATE as i32));
                Synthesiser::SoundFont(Box::new(synthesiser.expect("the synthesiser supports this sample rate")))
            }
            Instruments::Opl(bank) => Synthesiser::Opl(Box::new(OplSynthesiser::new(bank))),
        };
        Self { synthesiser, song, next_message: 0, seconds: 0.0 }
    }

    /// The number of samples that `render` makes for each second.
    pub fn rate(&self) -> u32 {
        match self.synthesiser {
            Synthesiser::SoundFont(_) => AudioSource::RATE,
            Synthesiser::Opl(_) => opl::RATE,
        }
    }

    /// Appends the next left and right samples. Full scale is 1.
    pub fn render(&mut self, samples: &mut Vec<[f32; 2]>) {
        self.send_due_messages();
        self.synthesiser.render_chunk(samples);
        self.seconds += CHUNK_SAMPLES as f64 / f64::from(self.rate());
    }

    fn send_due_messages(&mut self) {
        while let Some(message) = self.song.messages.get(self.next_message)
            && message.seconds <= self.seconds
        {
            self.synthesiser.send(message.bytes);
            self.next_message += 1;
        }
        if self.seconds >= self.song.seconds.max(MIN_LOOP_SECONDS) {
            self.synthesiser.restart();
            self.next_message = 0;
            self.seconds = 0.0;
        }
    }
}
