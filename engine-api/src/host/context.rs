//! The read-only view of the game's state that plugins receive.

use super::Lens;
use crate::abi::{Actor, Line, PILASTER_NO_SECTOR, Projection, Sector, Text, View, own_size};

/// A map as plugins see it. Items are read one at a time, so a plugin pays only for the items that it uses.
pub trait PluginMap {
    fn line(&self, index: usize) -> Option<Line>;
    fn sector(&self, index: usize) -> Option<Sector>;
    fn actor(&self, index: usize) -> Option<Actor<'_>>;
    fn sector_at(&self, point: [f32; 2]) -> Option<u32>;
}

pub fn line([start, end]: [[f32; 2]; 2], front: u32, back: Option<u32>, blocking: bool) -> Line {
    let size = own_size::<Line>();
    let blocking = blocking || back.is_none();
    Line { size, start, end, front, back: back.unwrap_or(PILASTER_NO_SECTOR), blocking }
}

pub fn sector(floor: f32, ceiling: f32, light: u8, sky: bool) -> Sector {
    Sector { size: own_size::<Sector>(), floor, ceiling, light, sky }
}

pub fn actor(id: u32, kind: &str, position: [f32; 3], angle: f32, [radius, height]: [f32; 2]) -> Actor<'_> {
    Actor { size: own_size::<Actor<'_>>(), id, kind: Text::new(kind), position, angle, radius, height }
}

/// The camera and map that a plugin's callbacks can read during one frame.
pub struct PluginContext<'a> {
    pub(super) view: View<'a>,
    pub(super) map: &'a dyn PluginMap,
    /// The unit vector of the camera's direction: east and north.
    forward: [f32; 2],
    /// The horizontal and vertical focal lengths, in pixels.
    focal: [f32; 2],
    horizon: f32,
}

impl<'a> PluginContext<'a> {
    pub fn new(view: View<'a>, map: &'a dyn PluginMap, lens: Lens) -> Self {
        let focal = lens.focal_lengths(view.height as usize);
        let horizon = lens.horizon(view.height as usize, view.pitch.into());
        let (sine, cosine) = view.angle.sin_cos();
        Self { view, map, forward: [cosine, sine], focal: focal.map(|focal| focal as f32), horizon: horizon as f32 }
    }

    pub fn map_name(&self) -> &'a str {
        self.view.map_name.as_str()
    }

    pub fn eye(&self) -> [f32; 3] {
        self.view.eye
    }

    pub(crate) fn project(&self, point: [f32; 3]) -> Option<Projection> {
        let [east, north, up] = [0, 1, 2].map(|axis| point[axis] - self.view.eye[axis]);
        let [cosine, sine] = self.forward;
        let depth = east * cosine + north * sine;
        let right = east * sine - north * cosine;
        let scale = self.focal.map(|focal| focal / depth);
        let x = self.view.width as f32 / 2.0 + right * scale[0];
        let y = self.horizon - up * scale[1];
        let is_in_front = depth >= 1.0 && (x + y).is_finite();
        is_in_front.then_some(Projection { size: own_size::<Projection>(), x, y, depth, scale })
    }
}
