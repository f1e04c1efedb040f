//! Looping sounds that belong to places.

/// One entry of `[ambience]`: a sound, and what it comes from.
#[derive(Clone, Debug)]
pub struct AmbienceRule {
    pub sound: String,
    /// Case-folded names, each of which may end in `*`.
    pub textures: Vec<String>,
    /// The case-folded names of kinds of things.
    pub things: Vec<String>,
    /// Whether the sound comes from every sector that is open to the sky.
    pub sky: bool,
    pub volume: f32,
    /// The distance at which the sound has faded to nothing, in map units.
    pub range: f64,
}

impl AmbienceRule {
    /// The most rules that a game may have. A set of rules then fits in the bits of a `u32`.
    pub const MAX_COUNT: usize = u32::BITS as usize;
    /// A sound is at its full volume within this distance, in map units.
    pub const FULL_VOLUME_DISTANCE: f64 = 64.0;

    /// Whether the sound comes from the texture with this case-folded name.
    pub fn has_texture(&self, texture: &str) -> bool {
        let matches =
            |name: &String| name.strip_suffix('*').map_or(name == texture, |start| texture.starts_with(start));
        self.textures.iter().any(matches)
    }
}
