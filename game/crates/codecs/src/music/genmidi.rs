//! Reads GENMIDI, the lump that holds a Doom game's instruments for the OPL chip. It is also known as an OP2 bank.
//!
//! A signature is followed by 175 records of 36 bytes, and then by the instruments' names, which are not needed.

use world::{OplBank, OplInstrument, OplOperator, OplPatch};

use crate::{File, FormatError, Result};

const SIGNATURE: &[u8] = b"#OPL_II#";
const PROGRAMS: usize = 128;
const DRUMS: usize = 47;
const RECORD_BYTES: usize = 36;
const HAS_FIXED_NOTE: u8 = 1;
const HAS_SECOND_PATCH: u8 = 4;
/// The fine tuning counts from 128, in this many steps to a semitone.
const TUNING_STEPS: f32 = 64.0;

pub fn decode_genmidi(file: &File) -> Result<OplBank> {
    let records = file.bytes.strip_prefix(SIGNATURE).and_then(|rest| rest.get(..(PROGRAMS + DRUMS) * RECORD_BYTES));
    let records = records.ok_or_else(|| {
        FormatError::new(
            &file.name,
            "these instruments are cut short or damaged; get the file again, or use a SoundFont",
        )
    })?;
    let mut programs = Vec::from_iter(records.as_chunks().0.iter().map(instrument));
    let drums = programs.split_off(PROGRAMS);
    Ok(OplBank { programs, drums })
}

fn instrument(record: &[u8; RECORD_BYTES]) -> OplInstrument {
    let [flags, _, tuning, note, ..] = *record;
    OplInstrument {
        first: patch(&record[4..20]),
        second: (flags & HAS_SECOND_PATCH != 0).then(|| patch(&record[20..])),
        second_detune: (f32::from(tuning) - 128.0) / TUNING_STEPS,
        fixed_note: (flags & HAS_FIXED_NOTE != 0).then_some(note),
    }
}

fn patch(bytes: &[u8]) -> OplPatch {
    OplPatch {
        modulator: operator(&bytes[..6]),
        feedback: bytes[6] & 0x0f,
        carrier: operator(&bytes[7..13]),
        note_offset: i16::from_le_bytes([bytes[14], bytes[15]]),
    }
}

fn operator(bytes: &[u8]) -> OplOperator {
    OplOperator {
        character: bytes[0],
        attack_decay: bytes[1],
        sustain_release: bytes[2],
        waveform: bytes[3] & 0x07,
        key_scale: bytes[4] & 0xc0,
        attenuation: bytes[5] & 0x3f,
    }
}
