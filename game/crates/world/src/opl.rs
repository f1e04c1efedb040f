//! The instruments for an OPL synthesiser chip, as a WAD's GENMIDI lump gives them.

/// The register values of one operator, which is one oscillator with its envelope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OplOperator {
    /// The tremolo, vibrato, sustain and rate-scaling flags, and the frequency multiplier.
    pub character: u8,
    pub attack_decay: u8,
    pub sustain_release: u8,
    pub waveform: u8,
    /// How much quieter high notes are, in the top two bits.
    pub key_scale: u8,
    /// From 0 to 63, in steps of 0.75 dB.
    pub attenuation: u8,
}

/// The settings for one of the chip's channels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OplPatch {
    pub modulator: OplOperator,
    pub carrier: OplOperator,
    /// The modulator's feedback. If the lowest bit is set, the two operators are added instead of modulated.
    pub feedback: u8,
    /// Semitones that are added to each note.
    pub note_offset: i16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OplInstrument {
    pub first: OplPatch,
    /// A patch that plays together with the first.
    pub second: Option<OplPatch>,
    /// Semitones that are added to the second patch's notes.
    pub second_detune: f32,
    /// The note that is played whichever key is pressed.
    pub fixed_note: Option<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OplBank {
    /// The 128 General MIDI programs.
    pub programs: Vec<OplInstrument>,
    /// The drums, from the key `FIRST_DRUM_KEY` up.
    pub drums: Vec<OplInstrument>,
}

impl OplBank {
    pub const FIRST_DRUM_KEY: u8 = 35;
}
