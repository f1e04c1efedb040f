//! A level as plugins see it.

use std::f64::consts::TAU;
use std::time::Duration;

use pilaster_api::GraphicsBackend;
use pilaster_api::abi::{Text, View};
use pilaster_api::host::{self, Lens, Stage};
use pilaster_api::plugin::{Actor, Line, Sector};
use world::{Angle, Camera, Point, Surface};

use crate::level::Level;

/// From where, and when, a frame is seen.
#[derive(Clone, Copy)]
pub struct Moment {
    pub camera: Camera,
    pub lens: Lens,
    /// Since the map began.
    pub seconds: f64,
    /// Since the frame before.
    pub played: Duration,
}

impl Level {
    pub fn stage(&self, moment: Moment, backend: &mut dyn GraphicsBackend) -> Stage<'_> {
        let frame = backend.back_buffer();
        let view = View {
            size: size_of::<View<'_>>() as u32,
            width: frame.width() as u32,
            height: frame.height() as u32,
            pixel_aspect: moment.lens.pixel_aspect as f32,
            seconds: moment.seconds,
            delta_seconds: moment.played.as_secs_f32(),
            eye: position(moment.camera.at, moment.camera.height),
            angle: radians(moment.camera.angle),
            pitch: moment.camera.pitch as f32,
            map_name: Text::new(&self.sim.map().name),
            line_count: self.sim.map().lines.len() as u32,
            actor_count: self.shown.sprites.len() as u32,
        };
        Stage::new(view, self, moment.lens)
    }
}

impl host::Map for Level {
    fn line(&self, index: usize) -> Option<Line> {
        let line = self.sim.map().lines.get(index)?;
        let back = line.back.as_ref().map(|side| side.sector.0);
        Some(host::line([line.edge.start, line.edge.end].map(units), line.front.sector.0, back, line.blocking))
    }

    fn sector(&self, index: usize) -> Option<Sector> {
        let sector = self.sim.map().sectors.get(index)?;
        Some(host::sector(
            sector.floor as f32,
            sector.ceiling as f32,
            sector.light,
            sector.ceiling_surface == Surface::Sky,
        ))
    }

    fn actor(&self, index: usize) -> Option<Actor<'_>> {
        let (world::Sprite { pose, height, frame, .. }, (serial, kind, is_solid)) =
            (self.shown.sprites.get(index)?, self.shown.owners[index]);
        let (rule, drawn) = (&self.sim.rules()[kind], || {
            self.picture(Some(*frame), 0.0).map_or(0.0, |picture| picture.anchor[1].into())
        });
        let size = [if is_solid { rule.radius as f32 } else { 0.0 }, rule.height.unwrap_or_else(drawn) as f32];
        Some(host::actor(serial, &rule.name, position(pose.at, *height), radians(pose.angle), size))
    }

    fn sector_at(&self, point: [f32; 2]) -> Option<u32> {
        Some(self.sim.map().sector_at(self.sim.grid(), Point::from_units(point.map(f64::from)))?.0)
    }
}

fn units(point: Point) -> [f32; 2] {
    point.units().map(|along| along as f32)
}

fn position(point: Point, height: f64) -> [f32; 3] {
    let [x, y] = units(point);
    [x, y, height as f32]
}

fn radians(angle: Angle) -> f32 {
    (angle.turns() * TAU) as f32
}
