//! Offers the game's `World` to plugins, in the forms of the C ABI.

use super::context::{self, PluginContext, PluginMap};
use crate::World;
use crate::abi::{Actor, Line, Sector, Text, View};
use crate::world::{LineId, SectorId};

fn narrow<const LENGTH: usize>(values: [f64; LENGTH]) -> [f32; LENGTH] {
    values.map(|value| value as f32)
}

impl<'a> PluginContext<'a> {
    /// What plugins see of a world, in a frame of this width and height.
    pub fn of_world(world: &'a World<'a>, [width, height]: [usize; 2]) -> Self {
        let camera = world.camera();
        let overview = world.source().overview();
        let view = View {
            size: size_of::<View<'_>>() as u32,
            width: width as u32,
            height: height as u32,
            pixel_aspect: camera.pixel_aspect as f32,
            seconds: overview.seconds,
            delta_seconds: overview.elapsed.as_secs_f32(),
            eye: narrow(camera.position),
            angle: camera.angle as f32,
            pitch: camera.pitch as f32,
            map_name: Text::new(overview.map_name),
            line_count: overview.line_count,
            actor_count: overview.actor_count,
        };
        Self::new(view, world, camera.lens())
    }
}

impl PluginMap for World<'_> {
    fn line(&self, index: usize) -> Option<Line> {
        let line = World::line(*self, LineId(index.try_into().ok()?))?;
        let back = line.back.map(|side| side.sector.0);
        Some(context::line([line.start, line.end].map(narrow), line.front.sector.0, back, line.blocks_movement))
    }

    fn sector(&self, index: usize) -> Option<Sector> {
        let sector = World::sector(*self, SectorId(index.try_into().ok()?))?;
        let has_sky = sector.ceiling_texture.is_none();
        Some(context::sector(sector.floor as f32, sector.ceiling as f32, sector.steady_light, has_sky))
    }

    fn actor(&self, index: usize) -> Option<Actor<'_>> {
        let actor = self.source().actor(index.try_into().ok()?)?;
        let radius = if actor.is_solid { actor.radius } else { 0.0 };
        let size = narrow([radius, actor.height]);
        Some(context::actor(actor.id.0, actor.kind, narrow(actor.position), actor.angle as f32, size))
    }

    fn sector_at(&self, point: [f32; 2]) -> Option<u32> {
        Some(World::sector_at(*self, point.map(f64::from))?.0)
    }
}
