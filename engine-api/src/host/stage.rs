//! The game's state, as it is offered to plugins.

use super::Lens;
use crate::abi::{Actor, Line, PILASTER_NO_SECTOR, Projection, Sector, Text, View, own_size};

/// Read an item at a time, so that a plugin pays only for what it looks at.
pub trait Map {
    fn line(&self, index: usize) -> Option<Line>;
    fn sector(&self, index: usize) -> Option<Sector>;
    fn actor(&self, index: usize) -> Option<Actor<'_>>;
    fn sector_at(&self, point: [f32; 2]) -> Option<u32>;
}

pub fn line([start, end]: [[f32; 2]; 2], front: u32, back: Option<u32>, blocking: bool) -> Line {
    let (size, blocking) = (own_size::<Line>(), blocking || back.is_none());
    Line { size, start, end, front, back: back.unwrap_or(PILASTER_NO_SECTOR), blocking }
}

pub fn sector(floor: f32, ceiling: f32, light: u8, sky: bool) -> Sector {
    Sector { size: own_size::<Sector>(), floor, ceiling, light, sky }
}

pub fn actor(id: u32, kind: &str, position: [f32; 3], angle: f32, [radius, height]: [f32; 2]) -> Actor<'_> {
    Actor { size: own_size::<Actor<'_>>(), id, kind: Text::new(kind), position, angle, radius, height }
}

pub struct Stage<'a> {
    pub(super) view: View<'a>,
    pub(super) map: &'a dyn Map,
    forward: [f32; 2],
    focal: [f32; 2],
    horizon: f32,
}

impl<'a> Stage<'a> {
    pub fn new(view: View<'a>, map: &'a dyn Map, lens: Lens) -> Self {
        let (focal, horizon) = lens.focus(view.height as usize, view.pitch.into());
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
        let (depth, right) = (east * cosine + north * sine, east * sine - north * cosine);
        let scale = self.focal.map(|focal| focal / depth);
        let (x, y) = (self.view.width as f32 / 2.0 + right * scale[0], self.horizon - up * scale[1]);
        (depth >= 1.0 && (x + y).is_finite()).then_some(Projection {
            size: own_size::<Projection>(),
            x,
            y,
            depth,
            scale,
        })
    }
}
