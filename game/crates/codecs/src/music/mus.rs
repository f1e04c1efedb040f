//! Reads MUS, Doom's music format, which is one track of events. An event's first byte holds a flag that says whether a
//! delay follows, the event's type and its channel.

use world::{MidiMessage, MidiSong};

const PULSES_PER_SECOND: f64 = 140.0;
/// The MIDI controller numbers for MUS controllers 1 to 14. The last five take no value.
const CONTROLLERS: [u8; 14] = [0, 1, 7, 10, 11, 91, 93, 64, 67, 120, 123, 126, 127, 121];
const DRUMS: u8 = 15;
const MIDI_DRUMS: u8 = 9;

pub fn read(lump: &[u8]) -> Option<MidiSong> {
    let start = u16::from_le_bytes(*lump.get(6..)?.first_chunk()?);
    let mut bytes = lump.get(start.into()..)?.iter().copied();
    let mut score = MidiSong::default();
    let mut volume = [127; 16];
    while let Some(head) = bytes.next() {
        let channel = match head & 15 {
            DRUMS => MIDI_DRUMS,
            MIDI_DRUMS => DRUMS,
            other => other,
        };
        let control =
            |number: u8, value: u8| Some([0xb0, *CONTROLLERS.get(usize::from(number).checked_sub(1)?)?, value]);
        let message = match head >> 4 & 7 {
            0 => Some([0x80, bytes.next()? & 127, 0]),
            1 => {
                let key = bytes.next()?;
                let volume = &mut volume[usize::from(channel)];
                if key > 127 {
                    *volume = bytes.next()?.min(127);
                }
                Some([0x90, key & 127, *volume])
            }
            2 => bytes.next().map(|bend| [0xe0, (bend & 1) << 6, bend >> 1]),
            3 => control(bytes.next()?, 0),
            4 => match (bytes.next()?, bytes.next()?.min(127)) {
                (0, program) => Some([0xc0, program, 0]),
                (number, value) => control(number, value),
            },
            5 => None,
            6 => break,
            _ => bytes.next().and(None),
        };
        if let Some([status, a, b]) = message {
            score.messages.push(MidiMessage { seconds: score.seconds, bytes: [status | channel, a, b] });
        }
        let mut pulses = 0.0;
        let mut has_more = head > 127;
        while has_more {
            let byte = bytes.next()?;
            (pulses, has_more) = (pulses * 128.0 + f64::from(byte & 127), byte > 127);
        }
        score.seconds += pulses / PULSES_PER_SECOND;
    }
    score.seconds.is_finite().then_some(score)
}
