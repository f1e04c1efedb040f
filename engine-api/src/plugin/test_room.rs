//! The map, services and palette that replace the game's in a [`Harness`](super::Harness).

use super::{Actor, Camera, Level, Line, Sector};
use crate::abi::{Text, View, own_size};
use crate::host::{self, ColourTables, LIGHT_LEVELS, PictureSource, PluginContext, PluginImage, PluginMap, Services};
use crate::{Frame, Palette};

pub struct TestRoom {
    pub camera: Camera,
    pub sector: Sector,
    pub actors: Vec<(String, [f32; 3])>,
    pub frame_size: [usize; 2],
    pub seconds: f64,
    pub delta_seconds: f32,
}

impl Default for TestRoom {
    fn default() -> Self {
        let camera = Camera { position: [0.0, 0.0, 41.0], angle: 0.0, pitch: 0.0 };
        let sector = host::sector(0.0, 128.0, 255, true);
        Self { camera, sector, actors: Vec::new(), frame_size: [320, 200], seconds: 0.0, delta_seconds: 0.0 }
    }
}

impl TestRoom {
    pub const NAME: &str = "room";
    /// The distance from the room's centre to each wall.
    pub const HALF_WIDTH: f32 = 512.0;
    /// The corners are in clockwise order, so that the room is on each line's right.
    const CORNERS: [[f32; 2]; 4] = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]];

    pub fn context(&self) -> PluginContext<'_> {
        let view = View {
            size: own_size::<View<'_>>(),
            width: self.frame_size[0] as u32,
            height: self.frame_size[1] as u32,
            pixel_aspect: 1.0,
            seconds: self.seconds,
            delta_seconds: self.delta_seconds,
            eye: self.camera.position,
            angle: self.camera.angle,
            pitch: self.camera.pitch,
            map_name: Text::new(Self::NAME),
            line_count: Self::CORNERS.len() as u32,
            actor_count: self.actors.len() as u32,
        };
        PluginContext::new(view, self, host::Lens::PLAIN)
    }
}

impl PluginMap for TestRoom {
    fn line(&self, index: usize) -> Option<Line> {
        let ends = [*Self::CORNERS.get(index)?, Self::CORNERS[(index + 1) % 4]];
        Some(host::line(ends.map(|corner| corner.map(|sign| sign * Self::HALF_WIDTH)), 0, None, true))
    }

    fn sector(&self, index: usize) -> Option<Sector> {
        (index == 0).then_some(self.sector)
    }

    fn actor(&self, index: usize) -> Option<Actor<'_>> {
        self.actors.get(index).map(|(kind, position)| host::actor(index as u32, kind, *position, 0.0, [16.0, 56.0]))
    }

    fn sector_at(&self, point: [f32; 2]) -> Option<u32> {
        point.iter().all(|along| along.abs() < Self::HALF_WIDTH).then_some(0)
    }
}

pub struct TestServices {
    pub log: Vec<(Level, String)>,
    pub white: u8,
}

impl Services for TestServices {
    fn log(&mut self, level: Level, text: &str) {
        self.log.push((level, text.to_owned()));
    }

    fn picture(&mut self, _source: PictureSource<'_>) -> Result<Vec<PluginImage>, String> {
        Ok(vec![PluginImage { width: 8, height: 8, indices: vec![self.white; 64], opaque: vec![true; 64], end_ms: 1 }])
    }

    fn recolour(&mut self, rows: &mut dyn Iterator<Item = &mut [u8]>, table: &[u8; 256]) {
        for pixel in rows.flatten() {
            *pixel = table[usize::from(*pixel)];
        }
    }

    fn recolour_by_depth(&mut self, frame: &mut Frame<'_>, depth: &[u16], tables: &[[u8; 256]], scale: u16) {
        for (pixel, &depth) in frame.rows_mut().flatten().zip(depth) {
            let table = ((usize::from(depth) * usize::from(scale)) >> 16).min(tables.len() - 1);
            *pixel = tables[table][usize::from(*pixel)];
        }
    }
}

pub fn colours() -> ColourTables {
    let palette = Palette::new(std::array::from_fn(|index| match index {
        0..216 => [index / 36, index / 6 % 6, index % 6].map(|level| level as u8 * 51),
        _ => [((index - 215) * 255 / 41) as u8; 3],
    }));
    let light = std::array::from_fn(|level| palette.tint([0; 3], level as f32 / LIGHT_LEVELS as f32));
    ColourTables::new(palette, light)
}
