//! Everything that a renderer needs to know about one frame.

use crate::rules::FrameId;
use crate::{Angle, Map, Point, Pose, Sector};

#[derive(Clone, Copy, Debug)]
pub struct Scene<'a> {
    pub map: &'a Map,
    /// The sectors to draw instead of the map's own. They are interpolated between two ticks, and have light effects
    /// such as blinking applied.
    pub sectors: &'a [Sector],
    pub camera: Camera,
    pub sprites: &'a [Sprite],
    /// The time since the map began. The time selects the frame of each animation.
    pub milliseconds: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub at: Point,
    pub height: f64,
    pub angle: Angle,
    /// The slope of the line of sight: positive looks up. The picture is sheared, not tilted.
    pub pitch: f64,
}

impl Camera {
    /// The steepest slope, up or down. Shearing looks clearly wrong at steeper slopes.
    pub const MAX_PITCH: f64 = 0.75;
}

/// A thing to draw, with its position and light level.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub pose: Pose,
    /// The height of the sprite's anchor point.
    pub height: f64,
    pub light: u8,
    pub frame: FrameId,
    /// The sprite only darkens what is behind it, like Doom's fuzz effect.
    pub is_shadow: bool,
    pub is_translucent: bool,
}
