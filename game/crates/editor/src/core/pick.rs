//! Mouse picking: finds the surface or thing that a pixel of the 3D preview shows.

use pilaster_api::host::Lens;
use world::{Camera, Edge, FaceId, Point, SectorId, Surface};

use super::geometry::ahead_and_right;
use super::model::{EntryId, MapModel};
use super::preview::Preview;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PickTarget {
    Floor,
    Ceiling,
    Upper(Edge),
    Middle(Edge),
    Lower(Edge),
    Thing(EntryId),
}

/// The result of [`pick`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PickHit {
    pub spot: PickTarget,
    /// The sector whose height the surface follows. For a lower or upper wall (a step or a lintel), this is the sector
    /// behind the wall.
    pub sector: EntryId,
    /// The face that the ray reached. The id refers to the map at the time of the pick, so it may be out of date.
    face: Option<FaceId>,
    /// The sector whose floor and ceiling textures [`Self::texture`] reads.
    map_sector: SectorId,
    /// The heights of the bottom and top of the wall or thing.
    pub heights: [f64; 2],
}

impl PickHit {
    pub fn texture(&self, preview: &Preview) -> Option<String> {
        let map = &preview.built.reading.map;
        let side = || {
            self.face
                .filter(|face| (face.line().0 as usize) < map.lines.len())
                .and_then(|face| Some(map.sides(face)?.0))
        };
        let sector = map.sectors.get(self.map_sector.0 as usize)?;
        let surface = match self.spot {
            PickTarget::Floor => sector.floor_surface,
            PickTarget::Ceiling => sector.ceiling_surface,
            PickTarget::Upper(_) => Surface::Texture(side()?.upper?),
            PickTarget::Middle(_) => Surface::Texture(side()?.middle?),
            PickTarget::Lower(_) => Surface::Texture(side()?.lower?),
            PickTarget::Thing(_) => return None,
        };
        Some(if let Surface::Texture(id) = surface { map.textures[id.0 as usize].name.clone() } else { "sky".into() })
    }

    /// Sets the surface's texture. With `whole_sector`, a wall's texture is set on its sector, and so applies to all of
    /// that sector's walls of the same kind (upper, middle or lower).
    pub fn paint(&self, model: &mut MapModel, texture: &str, whole_sector: bool) {
        let (id, key) = match self.spot {
            PickTarget::Floor => (self.sector, "floor_texture"),
            PickTarget::Ceiling => (self.sector, "ceiling_texture"),
            PickTarget::Upper(_) if whole_sector => (self.sector, "lintel_texture"),
            PickTarget::Middle(_) if whole_sector => (self.sector, "wall_texture"),
            PickTarget::Lower(_) if whole_sector => (self.sector, "step_texture"),
            PickTarget::Upper(edge) => (model.ensure_wall_on(edge), "upper"),
            PickTarget::Middle(edge) => (model.ensure_wall_on(edge), "texture"),
            PickTarget::Lower(edge) => (model.ensure_wall_on(edge), "lower"),
            PickTarget::Thing(_) => return,
        };
        model.set(id, key, Some(texture.into()));
    }

    /// Shifts a wall's textures left by `by[0]` and up by `by[1]`.
    pub fn nudge(&self, model: &mut MapModel, by: [f64; 2]) {
        if let PickTarget::Upper(edge) | PickTarget::Middle(edge) | PickTarget::Lower(edge) = self.spot
            && by != [0.0; 2]
        {
            let id = model.ensure_wall_on(edge);
            let offset = model.pair(id, "offset");
            model.set_pair(id, "offset", [offset[0] + by[0], offset[1] + by[1]]);
        }
    }
}

/// Finds the nearest surface or thing at `pixel`, in a picture of the given width and height.
pub fn pick(preview: &Preview, camera: Camera, pixel: [f64; 2], [width, height]: [usize; 2]) -> Option<PickHit> {
    let Preview { map, grid, built, .. } = preview;
    let [across, up] = Lens::PLAIN.focal_lengths(height);
    let horizon = Lens::PLAIN.horizon(height, camera.pitch);
    let [east, north] = camera.angle.direction();
    let aside = (pixel[0] - width as f64 / 2.0) / across;
    // The ray moves by `run` across the map, and rises by `climb`, for each unit of depth.
    let run = [east + north * aside, north - east * aside];
    let climb = (horizon - pixel[1]) / up;
    let depth_to_limit = |axis: usize| (Point::LIMIT.copysign(run[axis]) - camera.at.units()[axis]) / run[axis];
    let reach = depth_to_limit(0).abs().min(depth_to_limit(1).abs());
    let ray = Edge { start: camera.at, end: camera.at.moved(run, reach) };
    let height_at = |depth: f64| camera.height + climb * depth;
    let mut crossings =
        Vec::from_iter(grid.lines_along(ray).filter_map(|line| {
            Some((ray.crossing(line.edge)?, FaceId::new(line.line, line.edge.side(camera.at) < 0)))
        }));
    crossings.sort_unstable();
    crossings.dedup();

    let hit = |spot: PickTarget, map_sector: SectorId, depth: f64, heights: [f64; 2]| {
        Some((depth, PickHit { spot, sector: built.sector_entry(map_sector), face: None, map_sector, heights }))
    };
    let surface = crossings.into_iter().find_map(|(along, face)| {
        let (side, behind) = map.sides(face)?;
        let depth = along.value() * reach;
        let edge = map.edge(face);
        let near = &map[side.sector];
        let height = height_at(depth);
        let plane = |spot: PickTarget, level: f64| {
            hit(spot, side.sector, ((level - camera.height) / climb).clamp(0.0, depth), [level; 2])
        };
        let found = match behind.map(|behind| (behind.sector, &map[behind.sector])) {
            _ if height < near.floor => plane(PickTarget::Floor, near.floor),
            _ if height > near.ceiling => plane(PickTarget::Ceiling, near.ceiling),
            Some((id, far)) if height < far.floor => hit(PickTarget::Lower(edge), id, depth, [near.floor, far.floor]),
            Some((id, far)) if height > far.ceiling => {
                hit(PickTarget::Upper(edge), id, depth, [far.ceiling, near.ceiling])
            }
            Some(_) if side.middle.is_none() => None,
            _ => hit(PickTarget::Middle(edge), side.sector, depth, [near.floor, near.ceiling]),
        };
        found.map(|(depth, hit)| (depth, PickHit { face: Some(face), ..hit }))
    });
    let things = preview.shown_things().filter_map(|shape| {
        let [depth, right] = ahead_and_right(camera, shape.at);
        let is_on_it = (aside * depth - right).abs() < shape.width / 2.0
            && (shape.heights[0]..shape.heights[1]).contains(&height_at(depth));
        if depth > 1.0 && is_on_it {
            hit(PickTarget::Thing(built.things[shape.index]), shape.sector, depth, shape.heights)
        } else {
            None
        }
    });
    things.chain(surface).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, hit)| hit)
}
