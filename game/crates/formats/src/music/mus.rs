//! MUS: one track of events. Each begins with a byte that holds whether a delay follows, its kind and its channel.

use world::Score;

const PULSES_A_SECOND: f64 = 140.0;
/// MIDI's numbers for MUS's controllers 1 to 14, of which the last five have no value.
const CONTROLLERS: [u8; 14] = [0, 1, 7, 10, 11, 91, 93, 64, 67, 120, 123, 126, 127, 121];
const DRUMS: u8 = 15;
const MIDI_DRUMS: u8 = 9;

pub fn read(lump: &[u8]) -> Option<Score> {
    let start = u16::from_le_bytes(*lump.get(6..)?.first_chunk()?);
    let (mut bytes, mut score, mut loudness) = (lump.get(start.into()..)?.iter().copied(), Score::default(), [127; 16]);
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
                let (key, loudness) = (bytes.next()?, &mut loudness[usize::from(channel)]);
                if key > 127 {
                    *loudness = bytes.next()?.min(127);
                }
                Some([0x90, key & 127, *loudness])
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
        score.messages.extend(message.map(|[status, a, b]| (score.seconds, [status | channel, a, b])));
        let (mut pulses, mut goes_on) = (0.0, head > 127);
        while goes_on {
            let byte = bytes.next()?;
            (pulses, goes_on) = (pulses * 128.0 + f64::from(byte & 127), byte > 127);
        }
        score.seconds += pulses / PULSES_A_SECOND;
    }
    score.seconds.is_finite().then_some(score)
}
