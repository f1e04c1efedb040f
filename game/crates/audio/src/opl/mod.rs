//! A General MIDI synthesiser that plays a WAD's own instruments on an emulated OPL3 chip.

mod chip;
mod controls;

pub use chip::RATE;
use chip::{CHANNELS, Chip};
use controls::Controls;
use world::{OplBank, OplPatch};

const DRUM_CHANNEL: usize = 9;
/// The controllers that release every note of their channel.
const ALL_NOTES_OFF: [u8; 6] = [120, 123, 124, 125, 126, 127];
/// GENMIDI's patches are made for a chip that is tuned an octave above the notes.
const TRANSPOSITION: f32 = 12.0;
/// Scales the chip's output to a full scale of 1, at about the loudness of a SoundFont.
const GAIN: f32 = 1.0 / 10_000.0;
/// The share of each output that goes to the other ear, so that a panned part is not in one ear only.
const CROSSFEED: f32 = 0.25;
/// How fast the output's offset is followed and removed. Half of the chip's waveforms never go below zero.
const OFFSET_RATE: f32 = 0.002;

#[derive(Clone, Copy, PartialEq, Eq)]
enum KeyState {
    Released,
    HeldByPedal,
    Held,
}

/// What one of the chip's channels is playing, or last played.
#[derive(Clone, Copy)]
struct Voice {
    midi_channel: usize,
    key: u8,
    velocity: u8,
    patch: OplPatch,
    /// The pitch without any bend, as a MIDI note number.
    note: f32,
    is_second_patch: bool,
    state: KeyState,
    /// The count of messages when the voice was started or released.
    since: u64,
}

pub struct OplSynthesiser {
    chip: Chip,
    bank: OplBank,
    controls: [Controls; 16],
    voices: [Option<Voice>; CHANNELS],
    messages: u64,
    offset: [f32; 2],
}

impl OplSynthesiser {
    pub fn new(bank: OplBank) -> Self {
        Self {
            chip: Chip::new(),
            bank,
            controls: [Controls::DEFAULT; 16],
            voices: [None; CHANNELS],
            messages: 0,
            offset: [0.0; 2],
        }
    }

    pub fn send(&mut self, [status, first, second]: [u8; 3]) {
        self.messages += 1;
        let midi_channel = usize::from(status & 0x0f);
        let [first, second] = [first & 0x7f, second & 0x7f];
        let controls = &mut self.controls[midi_channel];
        match status & 0xf0 {
            0x90 if second > 0 => self.press(midi_channel, first, second),
            0x80 | 0x90 => self.lift(midi_channel, |voice| voice.key == first),
            0xb0 if ALL_NOTES_OFF.contains(&first) => self.lift(midi_channel, |_| true),
            0xb0 => {
                controls.set(first, second);
                self.lift(midi_channel, |voice| voice.state == KeyState::HeldByPedal);
                self.apply_controls(midi_channel);
            }
            0xc0 => controls.program = first,
            0xe0 => {
                controls.bend = f32::from(u16::from(second) << 7 | u16::from(first)) / 8192.0 - 1.0;
                self.apply_controls(midi_channel);
            }
            _ => {}
        }
    }

    /// Releases every note and resets the controllers, for the song to begin again.
    pub fn restart(&mut self) {
        self.controls = [Controls::DEFAULT; 16];
        for midi_channel in 0..self.controls.len() {
            self.lift(midi_channel, |_| true);
        }
    }

    /// The next left and right sample, at `RATE`. Full scale is 1.
    pub fn next_sample(&mut self) -> [f32; 2] {
        let sample = self.chip.next_sample();
        let [left, right] = [0, 1].map(|ear| {
            self.offset[ear] += (sample[ear] - self.offset[ear]) * OFFSET_RATE;
            (sample[ear] - self.offset[ear]) * GAIN
        });
        [left + (right - left) * CROSSFEED, right + (left - right) * CROSSFEED]
    }

    fn press(&mut self, midi_channel: usize, key: u8, velocity: u8) {
        let instrument = if midi_channel == DRUM_CHANNEL {
            key.checked_sub(OplBank::FIRST_DRUM_KEY).and_then(|drum| self.bank.drums.get(usize::from(drum)))
        } else {
            self.bank.programs.get(usize::from(self.controls[midi_channel].program))
        };
        let Some(&instrument) = instrument else { return };
        let since = self.messages;
        let voice = |patch: OplPatch, detune: f32, is_second_patch: bool| {
            let note = instrument.fixed_note.map_or(f32::from(key) + f32::from(patch.note_offset), f32::from);
            let note = note + TRANSPOSITION + detune;
            Voice { midi_channel, key, velocity, patch, note, is_second_patch, state: KeyState::Held, since }
        };
        self.start(self.least_needed_channel(), voice(instrument.first, 0.0, false));
        // A second patch only enriches a note, so it does not take the channel of another note.
        let spare = self.least_needed_channel();
        if let Some(second) = instrument.second
            && self.voices[spare].is_none_or(|voice| voice.state == KeyState::Released)
        {
            self.start(spare, voice(second, instrument.second_detune, true));
        }
    }

    /// Prefers an unused channel, then a released note, a note that the pedal holds, a second patch and a held note.
    /// Among equals, it takes the oldest.
    fn least_needed_channel(&self) -> usize {
        let need = |voice: Voice| match voice.state {
            KeyState::Released => (0, voice.since),
            KeyState::HeldByPedal => (1, voice.since),
            KeyState::Held if voice.is_second_patch => (2, voice.since),
            KeyState::Held => (3, voice.since),
        };
        (0..CHANNELS).min_by_key(|&channel| self.voices[channel].map(need)).unwrap_or(0)
    }

    fn start(&mut self, channel: usize, voice: Voice) {
        self.voices[channel] = Some(voice);
        self.chip.set_patch(channel, &voice.patch);
        self.tune(channel, &voice);
        self.chip.key_on(channel);
    }

    /// Lifts the keys of a MIDI channel's matching voices. While the pedal is down, they sound on.
    fn lift(&mut self, midi_channel: usize, matches: impl Fn(&Voice) -> bool) {
        for (channel, voice) in self.voices.iter_mut().enumerate() {
            let Some(voice) = voice else { continue };
            if voice.midi_channel != midi_channel || voice.state == KeyState::Released || !matches(voice) {
                continue;
            }
            if self.controls[midi_channel].is_pedal_down {
                voice.state = KeyState::HeldByPedal;
            } else {
                voice.state = KeyState::Released;
                voice.since = self.messages;
                self.chip.key_off(channel);
            }
        }
    }

    fn apply_controls(&mut self, midi_channel: usize) {
        for channel in 0..CHANNELS {
            if let Some(voice) = self.voices[channel].filter(|voice| voice.midi_channel == midi_channel) {
                self.tune(channel, &voice);
            }
        }
    }

    /// Sets a channel's pitch, level and pan from the controllers.
    fn tune(&mut self, channel: usize, voice: &Voice) {
        let controls = &self.controls[voice.midi_channel];
        self.chip.set_pitch(channel, voice.note + controls.bend_semitones());
        self.chip.set_level(channel, &voice.patch, controls.level(voice.velocity));
        self.chip.set_pan(channel, controls.pan);
    }
}
