//! The sound device.

use pilaster_api::BackendError;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};

/// About 12 ms at the usual rate.
const BUFFER_SAMPLES: u16 = 512;

/// Fills a buffer with left and right samples in turn, on SDL's own thread.
pub type Fill = Box<dyn FnMut(&mut [i16]) + Send>;

struct Source(Fill);

impl AudioCallback for Source {
    type Channel = i16;

    fn callback(&mut self, samples: &mut [i16]) {
        self.0(samples);
    }
}

/// It plays until it is dropped.
pub struct SoundDevice {
    _device: AudioDevice<Source>,
}

impl SoundDevice {
    /// SDL converts from this rate to whatever the device has.
    pub fn open(rate: u32, fill: Fill) -> Result<Self, BackendError> {
        let wanted = AudioSpecDesired { freq: Some(rate as i32), channels: Some(2), samples: Some(BUFFER_SAMPLES) };
        let device = sdl2::init()?.audio()?.open_playback(None, &wanted, |_| Source(fill))?;
        device.resume();
        Ok(Self { _device: device })
    }
}
