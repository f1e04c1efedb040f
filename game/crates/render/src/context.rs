//! The inputs and outputs that every drawing step receives.

use raster::{FrameStrip, Kernels};
use world::Scene;

use crate::extras::Extras;
use crate::materials::Materials;
use crate::view::CameraView;
use crate::visible_effects::VisibleEffects;

/// The read-only inputs that all strips of a frame share.
pub struct DrawContext<'a> {
    pub scene: &'a Scene<'a>,
    pub materials: &'a Materials,
    pub extras: &'a Extras,
    pub effects: &'a VisibleEffects,
    pub view: CameraView,
    pub kernels: Kernels,
}

/// One strip of the depth buffer.
pub type Depths<'a> = FrameStrip<'a, u16>;

/// The pixels, and optionally the depths, that one strip is drawn into.
pub struct StripTarget<'a> {
    pub strip: FrameStrip<'a>,
    pub depths: Option<Depths<'a>>,
}
