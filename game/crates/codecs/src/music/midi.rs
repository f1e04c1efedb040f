//! Reads standard MIDI files.

use midly::{MetaMessage, MidiMessage, Smf, Timing, TrackEventKind};
use world::MidiSong;

/// The tempo until the file sets one.
const DEFAULT_SECONDS_PER_BEAT: f64 = 0.5;

pub fn read(bytes: &[u8]) -> Option<MidiSong> {
    // The top bit of the timing field selects frames per second, stored as a negative number. The `midly` crate cannot
    // negate 0x80 (-128), so reject that value first.
    if bytes.get(12) == Some(&0x80) {
        return None;
    }
    let file = Smf::parse(bytes).ok()?;
    let mut events = Vec::new();
    for track in &file.tracks {
        let mut pulse = 0;
        for event in track {
            pulse += u64::from(event.delta.as_int());
            events.push((pulse, event.kind));
        }
    }
    events.sort_by_key(|&(pulse, _)| pulse);
    let mut score = MidiSong::default();
    let mut last = 0;
    let mut beat = DEFAULT_SECONDS_PER_BEAT;
    for (pulse, kind) in events {
        let pulses_per_second = match file.header.timing {
            Timing::Metrical(pulses) => f64::from(pulses.as_int()) / beat,
            Timing::Timecode(frames, pulses) => f64::from(frames.as_f32()) * f64::from(pulses),
        };
        score.seconds += (pulse - last) as f64 / pulses_per_second;
        last = pulse;
        match kind {
            TrackEventKind::Meta(MetaMessage::Tempo(microseconds)) => {
                beat = f64::from(microseconds.as_int().max(1)) / 1e6
            }
            TrackEventKind::Midi { channel, message } => {
                if let Some([status, a, b]) = message_bytes(message) {
                    score
                        .messages
                        .push(world::MidiMessage { seconds: score.seconds, bytes: [status | channel.as_int(), a, b] });
                }
            }
            _ => {}
        }
    }
    score.seconds.is_finite().then_some(score)
}

fn message_bytes(message: MidiMessage) -> Option<[u8; 3]> {
    Some(match message {
        MidiMessage::NoteOff { key, vel } => [0x80, key.as_int(), vel.as_int()],
        MidiMessage::NoteOn { key, vel } => [0x90, key.as_int(), vel.as_int()],
        MidiMessage::Controller { controller, value } => [0xb0, controller.as_int(), value.as_int()],
        MidiMessage::ProgramChange { program } => [0xc0, program.as_int(), 0],
        MidiMessage::PitchBend { bend } => [0xe0, bend.0.as_int() as u8 & 127, (bend.0.as_int() >> 7) as u8],
        MidiMessage::Aftertouch { .. } | MidiMessage::ChannelAftertouch { .. } => return None,
    })
}
