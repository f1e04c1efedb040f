//! The rules for what is only seen: lights, glowing floors and the marks that attacks leave.

use pilaster_api::world::{DecalShape, Glow};

use super::LightId;

#[derive(Clone, Copy, Debug)]
pub struct LightRule {
    /// The strength of red, green and blue, with the brightness applied.
    pub colour: [f32; 3],
    pub radius: f64,
    /// The largest share of its strength that the light loses as it flickers.
    pub flicker: f64,
    /// The height above the thing's feet. With `None`, the light is in the middle of the thing.
    pub height: Option<f64>,
    /// The light fades to nothing over the steps in a row that have it.
    pub fades: bool,
}

/// The light that one step gives.
#[derive(Clone, Copy, Debug)]
pub struct StepLight {
    pub rule: LightId,
    pub fade: Option<Fade>,
}

/// Where a step lies among the steps over which a light fades.
#[derive(Clone, Copy, Debug)]
pub struct Fade {
    pub total_ticks: u32,
    pub ticks_after_step: u32,
}

/// The glow of the floor textures that have one name, or whose names begin alike.
#[derive(Clone, Debug)]
pub struct GlowRule {
    /// The case-folded name, which may end in `*`.
    pub texture: String,
    /// `None` cancels the glow that a shorter `*` name would give.
    pub glow: Option<Glow>,
}

impl GlowRule {
    /// The glow of the texture with this case-folded name. An exact name wins, and then the longest `*` name.
    pub fn find(rules: &[Self], texture: &str) -> Option<Glow> {
        let matches = |rule: &&Self| rule.texture.strip_suffix('*').is_some_and(|start| texture.starts_with(start));
        let exact = rules.iter().find(|rule| rule.texture == texture);
        exact.or_else(|| rules.iter().filter(matches).max_by_key(|rule| rule.texture.len()))?.glow
    }
}

/// A mark that an attack or a wound leaves on a surface.
#[derive(Clone, Copy, Debug)]
pub struct MarkRule {
    pub shape: DecalShape,
    pub colour: [u8; 3],
    pub radius: f64,
    pub opacity: f32,
}

impl MarkRule {
    /// The shapes that a mark can have, by their names in the rules and in saves.
    pub const SHAPES: [(&str, DecalShape); 3] =
        [("hole", DecalShape::Hole), ("scorch", DecalShape::Scorch), ("stain", DecalShape::Stain)];
}
