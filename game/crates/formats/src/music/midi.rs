//! Standard MIDI files.

use midly::{MetaMessage, MidiMessage, Smf, Timing, TrackEventKind};
use world::Score;

/// Until a file says otherwise.
const SECONDS_A_BEAT: f64 = 0.5;

pub fn read(bytes: &[u8]) -> Option<Score> {
    // The header's top bit asks for frames a second, and the crate cannot negate this count of them.
    let file = (bytes.get(12) != Some(&0x80)).then(|| Smf::parse(bytes).ok())??;
    let mut events = Vec::new();
    for track in &file.tracks {
        let mut pulse = 0;
        events.extend(track.iter().map(|event| {
            pulse += u64::from(event.delta.as_int());
            (pulse, event.kind)
        }));
    }
    events.sort_by_key(|&(pulse, _)| pulse);
    let (mut score, mut last, mut beat) = (Score::default(), 0, SECONDS_A_BEAT);
    for (pulse, kind) in events {
        let pulses_a_second = match file.header.timing {
            Timing::Metrical(pulses) => f64::from(pulses.as_int()) / beat,
            Timing::Timecode(frames, pulses) => f64::from(frames.as_f32()) * f64::from(pulses),
        };
        score.seconds += (pulse - std::mem::replace(&mut last, pulse)) as f64 / pulses_a_second;
        match kind {
            TrackEventKind::Meta(MetaMessage::Tempo(microseconds)) => {
                beat = f64::from(microseconds.as_int().max(1)) / 1e6
            }
            TrackEventKind::Midi { channel, message } => {
                score
                    .messages
                    .extend(sent(message).map(|[status, a, b]| (score.seconds, [status | channel.as_int(), a, b])));
            }
            _ => {}
        }
    }
    score.seconds.is_finite().then_some(score)
}

fn sent(message: MidiMessage) -> Option<[u8; 3]> {
    Some(match message {
        MidiMessage::NoteOff { key, vel } => [0x80, key.as_int(), vel.as_int()],
        MidiMessage::NoteOn { key, vel } => [0x90, key.as_int(), vel.as_int()],
        MidiMessage::Controller { controller, value } => [0xb0, controller.as_int(), value.as_int()],
        MidiMessage::ProgramChange { program } => [0xc0, program.as_int(), 0],
        MidiMessage::PitchBend { bend } => [0xe0, bend.0.as_int() as u8 & 127, (bend.0.as_int() >> 7) as u8],
        MidiMessage::Aftertouch { .. } | MidiMessage::ChannelAftertouch { .. } => return None,
    })
}
