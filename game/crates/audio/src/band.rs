//! Plays a score, over and over, on a SoundFont's instruments.

use std::io::Read;
use std::sync::Arc;

use rustysynth::{SoundFont, Synthesizer, SynthesizerSettings};
use world::Score;

use crate::RATE;

/// Messages are sent between runs of this many samples.
const RUN: usize = 64;
/// A shorter score would spend its time on going round.
const SHORTEST_SECONDS: f64 = 0.25;

#[derive(Clone)]
pub struct Instruments(Arc<SoundFont>);

impl Instruments {
    /// From a SoundFont 2 file.
    pub fn read(mut file: impl Read) -> Result<Self, String> {
        SoundFont::new(&mut file).map(|font| Self(Arc::new(font))).map_err(|error| error.to_string())
    }
}

pub struct Band {
    synthesiser: Synthesizer,
    score: Score,
    next: usize,
    seconds: f64,
}

impl Band {
    pub fn new(instruments: &Instruments, score: Score) -> Self {
        let synthesiser = Synthesizer::new(&instruments.0, &SynthesizerSettings::new(RATE as i32));
        Self { synthesiser: synthesiser.expect("the rate is one that it takes"), score, next: 0, seconds: 0.0 }
    }

    /// At a gain of 1, its loudest is a 16-bit sample's.
    pub(crate) fn add_to(&mut self, block: &mut [[f32; 2]], gain: f32) {
        for run in block.chunks_mut(RUN) {
            self.send_due_messages();
            let [mut left, mut right] = [[0.0; RUN]; 2];
            self.synthesiser.render(&mut left[..run.len()], &mut right[..run.len()]);
            for (mixed, pair) in run.iter_mut().zip(left.into_iter().zip(right)) {
                *mixed = [mixed[0] + pair.0 * gain * 32768.0, mixed[1] + pair.1 * gain * 32768.0];
            }
            self.seconds += run.len() as f64 / f64::from(RATE);
        }
    }

    fn send_due_messages(&mut self) {
        while let Some(&(_, bytes)) = self.score.messages.get(self.next).filter(|(due, _)| *due <= self.seconds) {
            let [status, first, second] = bytes.map(i32::from);
            self.synthesiser.process_midi_message(status & 15, status & 0xf0, first, second);
            self.next += 1;
        }
        if self.seconds >= self.score.seconds.max(SHORTEST_SECONDS) {
            self.synthesiser.note_off_all(false);
            self.synthesiser.reset_all_controllers();
            (self.next, self.seconds) = (0, 0.0);
        }
    }
}
