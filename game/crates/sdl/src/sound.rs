//! The sound device.

use pilaster_api::{AudioBackend, AudioSource, BackendError};
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};

/// About 12 ms of sound.
const BUFFER_SAMPLES: u16 = 512;

struct Callback(AudioSource);

impl AudioCallback for Callback {
    type Channel = i16;

    fn callback(&mut self, samples: &mut [i16]) {
        self.0.fill(samples);
    }
}

/// Plays the game's sound on the system's default device, until this is dropped.
#[derive(Default)]
pub struct SdlAudio {
    device: Option<AudioDevice<Callback>>,
}

impl AudioBackend for SdlAudio {
    fn start(&mut self, source: AudioSource) -> Result<(), BackendError> {
        // SDL converts from this rate to whatever the device has.
        let rate = AudioSource::RATE as i32;
        let wanted = AudioSpecDesired { freq: Some(rate), channels: Some(2), samples: Some(BUFFER_SAMPLES) };
        let device = sdl2::init()?.audio()?.open_playback(None, &wanted, |_| Callback(source))?;
        self.device.insert(device).resume();
        Ok(())
    }
}
