//! Makes lights and decals, and sets the options of sounds.

use std::sync::Arc;

use crate::abi::{Decal, Light, Sound, Surface, own_size};
use crate::world::DecalShape;

/// The shapes, in the order of their numbers in the ABI.
pub const DECAL_SHAPES: [DecalShape; 4] = [DecalShape::Hole, DecalShape::Scorch, DecalShape::Stain, DecalShape::Shadow];

impl Light {
    /// A light of this red, green and blue, which fades to nothing at `radius` map units.
    ///
    /// A light that lies on a surface only grazes it. To light what a ray has hit, put the light at
    /// [`Hit::point_in_front`](crate::plugin::Hit::point_in_front), about a third of its radius away.
    pub fn new(position: [f32; 3], colour: [u8; 3], radius: f32) -> Self {
        Self { size: own_size::<Self>(), position, colour: colour.map(|channel| f32::from(channel) / 255.0), radius }
    }

    /// Multiplies the light's strength. A white light of brightness 1 adds a texture's full colour.
    #[must_use]
    pub fn brightness(self, brightness: f32) -> Self {
        Self { colour: self.colour.map(|strength| strength * brightness), ..self }
    }
}

impl Decal {
    /// An opaque decal. Take `surface` from a trace or an event, or use [`Surface::FLOOR`] or [`Surface::CEILING`].
    pub fn new(surface: Surface, position: [f32; 3], radius: f32, shape: DecalShape, colour: [u8; 3]) -> Self {
        let shape = DECAL_SHAPES.iter().position(|&known| known == shape).unwrap_or_default() as u32;
        Self { size: own_size::<Self>(), surface, position, radius, shape, opacity: 1.0, seed: 0, colour }
    }

    /// Sets the opacity, from 0 (invisible) to 1.
    #[must_use]
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// The decal's outline. A shape from a newer game counts as a stain.
    pub fn shape(&self) -> DecalShape {
        DECAL_SHAPES.get(self.shape as usize).copied().unwrap_or(DecalShape::Stain)
    }
}

impl Sound {
    pub(crate) fn of(id: u32) -> Self {
        Self { size: own_size::<Self>(), id, volume: 1.0, pitch: 1.0, position: [0.0; 3], is_placed: false }
    }

    /// Makes the sound come from a place in the world. Without this, it is on the player, and as loud in both ears.
    #[must_use]
    pub fn at(self, position: [f32; 3]) -> Self {
        Self { position, is_placed: true, ..self }
    }

    /// Sets the volume, from 0 to 4. At 1, the sound is as loud as it was recorded.
    #[must_use]
    pub fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    /// Sets the speed, from 0.25 to 4. At 2, the sound is an octave higher and half as long.
    #[must_use]
    pub fn pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }
}

/// A stereo recording.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::exhaustive_structs, reason = "only the engine uses this")]
pub struct SoundSamples {
    /// The sample rate in hertz. The rate is never zero.
    pub rate: u32,
    /// Each entry holds the left and then the right sample.
    pub samples: Vec<[i16; 2]>,
}

/// A sound that a plugin has played. See [`Harness::sounds`](crate::plugin::Harness::sounds).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayedSound {
    /// The path or the name that the sound was loaded with. A sound that was made from samples has none.
    pub name: Arc<str>,
    /// The volume, from 0 to 4.
    pub volume: f32,
    /// The speed, from 0.25 to 4.
    pub pitch: f32,
    /// Where the sound comes from. `None` is on the player.
    pub position: Option<[f32; 3]>,
    /// The key of a sound that loops.
    pub loop_key: Option<u32>,
    #[doc(hidden)]
    pub samples: Arc<SoundSamples>,
}
