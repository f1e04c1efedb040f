//! Decodes a piece of music over and over, with no gap between the end and the start.

use super::effect::decode_doom_sound;
use super::recording::Recording;
use super::source::FULL_SCALE;
use crate::{File, FormatError, Result};

/// A recording with no more samples than this is kept in memory, because opening it for each pass would be costly.
const MAX_KEPT_SAMPLES: usize = 1 << 16;

pub struct LoopedRecording {
    file: File,
    rate: u32,
    /// `None` once the samples come from `kept`.
    recording: Option<Recording>,
    /// This pass's samples so far. Collecting stops once there are more than `MAX_KEPT_SAMPLES`.
    kept: Vec<[f32; 2]>,
    /// The first damage that was met, until it is taken.
    damage: Option<FormatError>,
    is_damaged: bool,
}

impl LoopedRecording {
    pub fn open(file: &File) -> Result<Self> {
        let (rate, recording, kept) = match decode_doom_sound(file).transpose()? {
            Some(sound) => {
                let scaled = sound.samples.iter().map(|pair| pair.map(|sample| f32::from(sample) / FULL_SCALE));
                (sound.rate, None, scaled.collect())
            }
            None => {
                let recording = Recording::open(file)?;
                (recording.rate(), Some(recording), Vec::new())
            }
        };
        Ok(Self { file: file.clone(), rate, recording, kept, damage: None, is_damaged: false })
    }

    /// The number of samples in a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Appends the next left and right samples, and skips any damage. Appends none only if the file has none to give.
    pub fn read(&mut self, pairs: &mut Vec<[f32; 2]>) {
        let start = pairs.len();
        while pairs.len() == start {
            let Some(recording) = &mut self.recording else {
                pairs.extend_from_slice(&self.kept);
                return;
            };
            let outcome = recording.read(pairs);
            if self.kept.len() <= MAX_KEPT_SAMPLES {
                self.kept.extend_from_slice(&pairs[start..]);
            }
            match outcome {
                Ok(true) => {}
                Ok(false) => self.begin_next_pass(),
                Err(error) if !self.is_damaged => {
                    self.is_damaged = true;
                    self.damage = Some(error);
                }
                Err(_) => {}
            }
        }
    }

    /// Returns an error once, after reading has first met damage.
    pub fn take_damage(&mut self) -> Option<FormatError> {
        self.damage.take()
    }

    /// Decodes the rest of one pass, and returns the first damage in it.
    pub fn check(self) -> Result<()> {
        let Some(mut recording) = self.recording else { return Ok(()) };
        let mut pairs = Vec::new();
        while recording.read(&mut pairs)? {
            pairs.clear();
        }
        Ok(())
    }

    fn begin_next_pass(&mut self) {
        self.recording = None;
        if self.kept.len() > MAX_KEPT_SAMPLES {
            self.kept.clear();
            self.recording = Recording::open(&self.file).ok();
        }
    }
}
