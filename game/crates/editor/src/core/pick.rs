//! What a pixel of the preview shows.

use pilaster_api::host::Lens;
use world::{Camera, Edge, FaceId, Point, SectorId, Surface};

use super::geometry::ahead_and_right;
use super::plan::{ItemId, Plan};
use super::preview::Preview;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Floor,
    Ceiling,
    Upper(Edge),
    Middle(Edge),
    Lower(Edge),
    Thing(ItemId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub spot: Spot,
    /// The one whose height the surface goes with: for a step or a lintel, the one behind it.
    pub sector: ItemId,
    /// In the map as it was.
    face: Option<FaceId>,
    own: SectorId,
    /// For a wall, its lowest and highest.
    pub heights: [f64; 2],
}

impl Hit {
    pub fn texture(&self, preview: &Preview) -> Option<String> {
        let map = &preview.survey.reading.map;
        let side = || {
            self.face
                .filter(|face| (face.line().0 as usize) < map.lines.len())
                .and_then(|face| Some(map.sides(face)?.0))
        };
        let sector = map.sectors.get(self.own.0 as usize)?;
        let surface = match self.spot {
            Spot::Floor => sector.floor_surface,
            Spot::Ceiling => sector.ceiling_surface,
            Spot::Upper(_) => Surface::Texture(side()?.upper?),
            Spot::Middle(_) => Surface::Texture(side()?.middle?),
            Spot::Lower(_) => Surface::Texture(side()?.lower?),
            Spot::Thing(_) => return None,
        };
        Some(if let Surface::Texture(id) = surface { map.textures[id.0 as usize].name.clone() } else { "sky".into() })
    }

    /// With `is_for_all`, a wall's texture goes to its sector, and so to all such walls of it.
    pub fn paint(&self, plan: &mut Plan, texture: &str, is_for_all: bool) {
        let (id, key) = match self.spot {
            Spot::Floor => (self.sector, "floor_texture"),
            Spot::Ceiling => (self.sector, "ceiling_texture"),
            Spot::Upper(_) if is_for_all => (self.sector, "lintel_texture"),
            Spot::Middle(_) if is_for_all => (self.sector, "wall_texture"),
            Spot::Lower(_) if is_for_all => (self.sector, "step_texture"),
            Spot::Upper(edge) => (plan.wall_for(edge), "upper"),
            Spot::Middle(edge) => (plan.wall_for(edge), "texture"),
            Spot::Lower(edge) => (plan.wall_for(edge), "lower"),
            Spot::Thing(_) => return,
        };
        plan.set(id, key, Some(texture.into()));
    }

    /// Slides a wall's textures left and up.
    pub fn nudge(&self, plan: &mut Plan, by: [f64; 2]) {
        if let (Spot::Upper(edge) | Spot::Middle(edge) | Spot::Lower(edge), false) = (self.spot, by == [0.0; 2]) {
            let id = plan.wall_for(edge);
            plan.set_pair(id, "offset", [0, 1].map(|axis| plan.pair(id, "offset")[axis] + by[axis]));
        }
    }
}

/// `pixel` is within a picture of that size.
pub fn pick(preview: &Preview, camera: Camera, pixel: [f64; 2], [width, height]: [usize; 2]) -> Option<Hit> {
    let Preview { map, grid, survey, .. } = preview;
    let ([across, up], horizon) = Lens::PLAIN.focus(height, camera.pitch);
    let ([east, north], aside) = (camera.angle.direction(), (pixel[0] - width as f64 / 2.0) / across);
    // For each unit of depth.
    let (run, climb) = ([east + north * aside, north - east * aside], (horizon - pixel[1]) / up);
    let room = |axis: usize| (Point::LIMIT.copysign(run[axis]) - camera.at.units()[axis]) / run[axis];
    let reach = room(0).abs().min(room(1).abs());
    let ray = Edge { start: camera.at, end: camera.at.moved(run, reach) };
    let height_at = |depth: f64| camera.height + climb * depth;
    let mut crossings =
        Vec::from_iter(grid.lines_along(ray).filter_map(|line| {
            Some((ray.crossing(line.edge)?, FaceId::new(line.line, line.edge.side(camera.at) < 0)))
        }));
    crossings.sort_unstable();
    crossings.dedup();

    let hit = |spot: Spot, own: SectorId, depth: f64, heights: [f64; 2]| {
        Some((depth, Hit { spot, sector: survey.item(own), face: None, own, heights }))
    };
    let surface = crossings.into_iter().find_map(|(along, face)| {
        let ((side, behind), depth, edge) = (map.sides(face)?, along.value() * reach, map.edge(face));
        let (near, height) = (&map[side.sector], height_at(depth));
        let plane = |spot: Spot, level: f64| {
            hit(spot, side.sector, ((level - camera.height) / climb).clamp(0.0, depth), [level; 2])
        };
        let found = match behind.map(|behind| (behind.sector, &map[behind.sector])) {
            _ if height < near.floor => plane(Spot::Floor, near.floor),
            _ if height > near.ceiling => plane(Spot::Ceiling, near.ceiling),
            Some((id, far)) if height < far.floor => hit(Spot::Lower(edge), id, depth, [near.floor, far.floor]),
            Some((id, far)) if height > far.ceiling => hit(Spot::Upper(edge), id, depth, [far.ceiling, near.ceiling]),
            Some(_) if side.middle.is_none() => None,
            _ => hit(Spot::Middle(edge), side.sector, depth, [near.floor, near.ceiling]),
        };
        found.map(|(depth, hit)| (depth, Hit { face: Some(face), ..hit }))
    });
    let things = preview.sprites.iter().filter_map(|&(index, sprite)| {
        let picture = preview.catalogue.art.front(sprite.frame)?.at(0);
        let [depth, right] = ahead_and_right(camera, sprite.pose.at);
        let heights = [sprite.height, sprite.height + f64::from(picture.anchor[1])];
        let is_on_it = (aside * depth - right).abs() < picture.width as f64 / 2.0
            && (heights[0]..heights[1]).contains(&height_at(depth));
        (depth > 1.0 && is_on_it)
            .then(|| hit(Spot::Thing(survey.things[index]), map.sector_at(grid, sprite.pose.at)?, depth, heights))?
    });
    things.chain(surface).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, hit)| hit)
}
