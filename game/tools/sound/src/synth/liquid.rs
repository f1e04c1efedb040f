//! Sounds of liquids.

use super::sound::AudioBuffer;
use super::wind::sine;

/// A bubble. It rings like a small bell, and its pitch rises as it nears the surface.
pub fn bubble(pitch: f32, seconds: f32) -> AudioBuffer {
    sine(seconds, |time| pitch * (1.0 + 0.6 * time / seconds)).decaying()
}
