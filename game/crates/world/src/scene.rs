//! All that one frame shows.

use crate::rules::FrameId;
use crate::{Angle, Map, Point, Pose, Sector};

#[derive(Clone, Copy, Debug)]
pub struct Scene<'a> {
    pub map: &'a Map,
    /// In place of the map's own: these are between two ticks, and their lights blink.
    pub sectors: &'a [Sector],
    pub camera: Camera,
    pub sprites: &'a [Sprite],
    /// Since the map began; it picks the frame of each animation.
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
    /// The steepest slope, up or down. Beyond it shearing looks plainly wrong.
    pub const MAX_PITCH: f64 = 0.75;
}

/// A thing, placed and lit.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub pose: Pose,
    /// Of its anchor.
    pub height: f64,
    pub light: u8,
    pub frame: FrameId,
    /// It only darkens what is behind it.
    pub is_shadow: bool,
}
