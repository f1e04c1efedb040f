//! Drives an emulated OPL3 chip in musical terms: patches, notes and volumes.

use oplon::{OPL2_CHANNELS, Opl3};
use world::{OplOperator, OplPatch};

pub const CHANNELS: usize = oplon::OPL3_CHANNELS;
/// The chip's own sample rate.
pub const RATE: u32 = oplon::OPL_NATIVE_RATE;

const CHARACTER_REGISTER: u8 = 0x20;
const LEVEL_REGISTER: u8 = 0x40;
const ATTACK_DECAY_REGISTER: u8 = 0x60;
const SUSTAIN_RELEASE_REGISTER: u8 = 0x80;
const FEEDBACK_REGISTER: u8 = 0xc0;
const WAVEFORM_REGISTER: u8 = 0xe0;
/// A channel's carrier has its registers this far after its modulator's.
const CARRIER_OFFSET: u8 = 3;
const MAX_ATTENUATION: u8 = 63;
const MAX_FREQUENCY_NUMBER: f32 = 1023.0;
const MAX_BLOCK: u8 = 7;

/// The chip can send a channel to either output or to both, but to nothing in between.
#[derive(Clone, Copy)]
pub enum Pan {
    Left,
    Centre,
    Right,
}

pub struct Chip(Box<Opl3>);

impl Chip {
    pub fn new() -> Self {
        let mut chip = Box::new(Opl3::new(RATE));
        chip.set_opl3_enabled(true);
        Self(chip)
    }

    pub fn set_patch(&mut self, channel: usize, patch: &OplPatch) {
        for (offset, operator) in [(0, &patch.modulator), (CARRIER_OFFSET, &patch.carrier)] {
            self.write_operator(channel, CHARACTER_REGISTER + offset, operator.character);
            self.write_operator(channel, ATTACK_DECAY_REGISTER + offset, operator.attack_decay);
            self.write_operator(channel, SUSTAIN_RELEASE_REGISTER + offset, operator.sustain_release);
            self.write_operator(channel, WAVEFORM_REGISTER + offset, operator.waveform);
        }
        self.write(channel, FEEDBACK_REGISTER + (channel % OPL2_CHANNELS) as u8, patch.feedback);
    }

    /// Sets the level, from 0 for the quietest that the chip can play to 1 for the patch's own level. The scale is in
    /// decibels.
    pub fn set_level(&mut self, channel: usize, patch: &OplPatch, level: f32) {
        let span = f32::from(MAX_ATTENUATION - patch.carrier.attenuation);
        let carrier = MAX_ATTENUATION - (span * level).round() as u8;
        // A modulator's level is part of the timbre. Only one that is added to the output follows the volume.
        let is_additive = patch.feedback & 1 != 0;
        let modulator = patch.modulator.attenuation.max(if is_additive { carrier } else { 0 });
        let register = |operator: &OplOperator, attenuation: u8| operator.key_scale | attenuation;
        self.write_operator(channel, LEVEL_REGISTER, register(&patch.modulator, modulator));
        self.write_operator(channel, LEVEL_REGISTER + CARRIER_OFFSET, register(&patch.carrier, carrier));
    }

    pub fn set_pan(&mut self, channel: usize, pan: Pan) {
        self.0.set_pan(channel, !matches!(pan, Pan::Right), !matches!(pan, Pan::Left));
    }

    /// Sets the pitch, as a MIDI note number. A note that is too high for the chip drops by whole octaves.
    pub fn set_pitch(&mut self, channel: usize, note: f32) {
        // The chip plays `number * RATE / 2^(20 - block)` hertz. The lowest block that fits is the most exact.
        let hertz = 440.0 * ((note.clamp(0.0, 255.0) - 69.0) / 12.0).exp2();
        let mut number = hertz * (1 << 20) as f32 / RATE as f32;
        let mut block = 0;
        while number > MAX_FREQUENCY_NUMBER {
            number /= 2.0;
            block += 1;
        }
        // A write to the frequency register would also restart the note, so this does not use the register.
        self.0.set_frequency(channel, number.round() as u16, block.min(MAX_BLOCK));
    }

    pub fn key_on(&mut self, channel: usize) {
        self.0.key_on(channel);
    }

    pub fn key_off(&mut self, channel: usize) {
        self.0.key_off(channel);
    }

    /// The next left and right sample. One operator at its loudest reaches about 4,096.
    pub fn next_sample(&mut self) -> [f32; 2] {
        let (left, right) = self.0.render_frame();
        [left as f32, right as f32]
    }

    /// The modulators' registers are in groups of three, at intervals of eight.
    fn write_operator(&mut self, channel: usize, register: u8, value: u8) {
        let in_bank = (channel % OPL2_CHANNELS) as u8;
        self.write(channel, register + in_bank / 3 * 8 + in_bank % 3, value);
    }

    fn write(&mut self, channel: usize, register: u8, value: u8) {
        if channel < OPL2_CHANNELS {
            self.0.write_reg(register, value);
        } else {
            self.0.write_reg_high(register, value);
        }
    }
}
