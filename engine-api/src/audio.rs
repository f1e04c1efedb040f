//! Where sound goes.

use std::time::Duration;

use crate::BackendError;

/// Plays or records the game's sound. Every method is called on the thread that runs the game.
///
/// ```
/// use std::time::Duration;
///
/// use pilaster_api::{AudioBackend, AudioSource, BackendError};
///
/// /// Keeps the game's sound in memory, in step with its frames.
/// #[derive(Default)]
/// struct Recorder {
///     source: Option<AudioSource>,
///     time: Duration,
///     samples: Vec<i16>,
/// }
///
/// impl AudioBackend for Recorder {
///     fn start(&mut self, source: AudioSource) -> Result<(), BackendError> {
///         self.source = Some(source);
///         Ok(())
///     }
///
///     fn update(&mut self, elapsed: Duration) {
///         let Some(source) = &mut self.source else { return };
///         self.time += elapsed;
///         let recorded = self.samples.len();
///         let due = 2 * (self.time.as_secs_f64() * f64::from(AudioSource::RATE)) as usize;
///         self.samples.resize(due, 0);
///         source.fill(&mut self.samples[recorded..]);
///     }
/// }
/// ```
pub trait AudioBackend {
    /// Called once. Keep the source, and take samples from it on any thread. After an error, this is dropped.
    fn start(&mut self, source: AudioSource) -> Result<(), BackendError>;

    /// Called once a frame, after that frame's sounds have begun. A back end with its own clock can ignore it.
    fn update(&mut self, _elapsed: Duration) {}
}

/// The game's effects and music, already mixed.
pub struct AudioSource {
    mix: Box<Mix>,
}

type Mix = dyn FnMut(&mut [i16]) + Send;

impl AudioSource {
    /// How many pairs of left and right samples there are in a second.
    pub const RATE: u32 = 44_100;

    /// Makes a source from a function that does what [`fill`](Self::fill) does. Use it to test a back end.
    pub fn new(mix: impl FnMut(&mut [i16]) + Send + 'static) -> Self {
        Self { mix: Box::new(mix) }
    }

    /// Writes the next samples, left and right in turn. The length must be even.
    pub fn fill(&mut self, samples: &mut [i16]) {
        (self.mix)(samples);
    }
}

impl std::fmt::Debug for AudioSource {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("AudioSource").finish_non_exhaustive()
    }
}
