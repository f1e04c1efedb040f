//! Questions about the walls round a point: what is in the way, and how much room there is.

use sim::Sim;
use world::{Bounds, Edge, FaceId, Grid, Map, Point, Sector, SectorId};

use super::motion::{ground_point, raised};

/// A map, with its sectors at the heights of one moment.
#[derive(Clone, Copy)]
pub struct MapQuery<'a> {
    pub map: &'a Map,
    pub(super) grid: &'a Grid,
    sectors: &'a [Sector],
}

/// The place where a path meets a wall.
#[derive(Clone, Copy)]
pub struct WallHit {
    pub face: FaceId,
    pub position: [f64; 3],
    /// How far along the path the wall is, from 0 to 1.
    share: f64,
}

impl<'a> MapQuery<'a> {
    pub fn at_last_tick(sim: &'a Sim) -> Self {
        Self::with_sectors(sim, &sim.map().sectors)
    }

    pub fn with_sectors(sim: &'a Sim, sectors: &'a [Sector]) -> Self {
        Self { map: sim.map(), grid: sim.grid(), sectors }
    }

    pub fn sector(self, id: SectorId) -> &'a Sector {
        &self.sectors[id.0 as usize]
    }

    pub fn sector_at(self, point: Point) -> Option<SectorId> {
        self.map.sector_at(self.grid, point)
    }

    /// Whether a position is inside the map, and between the floor and the ceiling there.
    pub fn is_in_open_space(self, position: [f64; 3]) -> bool {
        self.sector_at(ground_point(position)).is_some_and(|sector| self.is_open_at(sector, position[2]))
    }

    pub(super) fn is_open_at(self, sector: SectorId, height: f64) -> bool {
        let Sector { floor, ceiling, .. } = *self.sector(sector);
        floor < ceiling && (floor..=ceiling).contains(&height)
    }

    /// Whether a path at this height cannot go through a face.
    fn blocks(self, face: FaceId, height: f64) -> bool {
        let Some((own, Some(behind))) = self.map.sides(face) else { return true };
        self.map[face.line()].opaque || !self.is_open_at(own.sector, height) || !self.is_open_at(behind.sector, height)
    }

    /// Whether a face is a wall at this height, with open space in front of it.
    pub fn is_wall_at(self, face: FaceId, height: f64) -> bool {
        self.map.sides(face).is_some_and(|(own, _)| self.is_open_at(own.sector, height)) && self.blocks(face, height)
    }

    /// Both faces of every line within `distance` of a point, and of some other lines. A face may come more than once.
    pub fn faces_near(self, point: Point, distance: f64) -> impl Iterator<Item = FaceId> + use<'a> {
        let bounds = Bounds::around(point).grown((distance * f64::from(Point::STEPS_PER_UNIT)) as i32 + 1);
        let lines = self.grid.lines_near(bounds).filter(move |line| line.edge.bounds().touches(bounds));
        lines.flat_map(|line| [FaceId::new(line.line, false), FaceId::new(line.line, true)])
    }

    /// The first wall, step or shut door on the straight path between two positions.
    pub fn first_wall(self, from: [f64; 3], to: [f64; 3]) -> Option<WallHit> {
        let path = Edge { start: ground_point(from), end: ground_point(to) };
        let hits = self.grid.lines_along(path).filter_map(|line| {
            let start_side = line.edge.side(path.start);
            let end_side = line.edge.side(path.end);
            // A path through the very end of a line counts, so that light cannot slip between two walls.
            let passes_line = path.side(line.edge.start).signum() * path.side(line.edge.end).signum() > 0;
            if start_side.signum() * end_side.signum() >= 0 || passes_line {
                return None;
            }
            let share = start_side as f64 / (start_side - end_side) as f64;
            let position = [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share);
            let face = FaceId::new(line.line, start_side < 0);
            self.blocks(face, position[2]).then_some(WallHit { face, position, share })
        });
        hits.min_by(|a, b| a.share.total_cmp(&b.share))
    }

    /// The nearest wall within `range` that faces a position, at the position's height.
    pub fn nearest_wall(self, position: [f64; 3], range: f64) -> Option<FaceId> {
        let point = ground_point(position);
        let mut nearest = None;
        let mut least_distance = range;
        for face in self.faces_near(point, range) {
            let edge = self.map.edge(face);
            if edge.side(point) >= 0 && edge.distance(point) < least_distance && self.is_wall_at(face, position[2]) {
                least_distance = edge.distance(point);
                nearest = Some(face);
            }
        }
        nearest
    }

    /// Moves a position until it is `margin` from the walls near it, as far as there is room.
    pub fn away_from_walls(self, mut position: [f64; 3], margin: f64) -> [f64; 3] {
        // In a corner, the second pass finds the second wall.
        for _ in 0..2 {
            let Some(face) = self.nearest_wall(position, margin * 0.99) else { break };
            let edge = self.map.edge(face);
            let point = ground_point(position);
            let run = edge.direction();
            let scale = edge.length() * f64::from(Point::STEPS_PER_UNIT);
            let outwards = [run.y as f64 / scale, -run.x as f64 / scale];
            let moved = raised(point.moved(outwards, margin - edge.distance(point)), position[2]);
            if self.first_wall(position, moved).is_some() {
                break;
            }
            position = moved;
        }
        position
    }

    /// The largest radius, up to `radius`, at which a disc does not come out on the far side of a wall.
    ///
    /// The disc may reach into a wall, where nothing of it is seen.
    pub fn radius_within_room(self, centre: Point, height: f64, radius: f64) -> f64 {
        let faces = self.faces_near(centre, radius);
        let far_sides = faces.filter(|&face| self.map.edge(face).side(centre) <= 0 && self.is_wall_at(face, height));
        far_sides.map(|face| self.map.edge(face).distance(centre)).fold(radius, f64::min)
    }
}
