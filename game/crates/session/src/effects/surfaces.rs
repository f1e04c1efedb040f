//! Finds and describes the surfaces that rays and feet meet.

use pilaster_api::world::{SurfaceInfo, SurfaceKind, TraceHit};
use sim::MapSurface;
use world::rules::Plane;
use world::{CellLine, Edge, FaceId, Point, SectorId, Surface};

use super::map_query::MapQuery;
use super::motion::ground_point;

/// The distances back along a path at which a hit looks for open space, in map units.
const RETREATS: [f64; 3] = [1.0 / 16.0, 0.5, 4.0];

/// The place where a path comes to a line, and can go no farther.
struct LineStop {
    /// How far along the path the line is, from 0 to 1.
    share: f64,
    face: FaceId,
    /// The sector in front of the face.
    sector: SectorId,
    /// Whether the path is between that sector's floor and ceiling there.
    is_in_open: bool,
    /// Whether the path goes exactly through one of the line's ends.
    is_at_corner: bool,
}

/// A straight path between two positions.
#[derive(Clone, Copy)]
struct RayPath {
    from: [f64; 3],
    to: [f64; 3],
}

impl RayPath {
    fn at(self, share: f64) -> [f64; 3] {
        [0, 1, 2].map(|axis| self.from[axis] + (self.to[axis] - self.from[axis]) * share)
    }

    /// Cuts the path off where it leaves the area that a map can cover.
    fn within_limits(self) -> Self {
        let mut share: f64 = 1.0;
        for axis in 0..2 {
            if self.to[axis].abs() > Point::LIMIT {
                let limit = Point::LIMIT.copysign(self.to[axis]);
                share = share.min((limit - self.from[axis]) / (self.to[axis] - self.from[axis]));
            }
        }
        Self { to: self.at(share.max(0.0)), ..self }
    }

    fn length(self) -> f64 {
        (0..3).map(|axis| (self.to[axis] - self.from[axis]).powi(2)).sum::<f64>().sqrt()
    }

    fn on_ground(self) -> Edge {
        Edge { start: ground_point(self.from), end: ground_point(self.to) }
    }
}

impl MapQuery<'_> {
    /// The first wall, floor, ceiling or sky between two positions.
    pub fn trace(self, from: [f64; 3], to: [f64; 3]) -> Option<TraceHit> {
        let path = RayPath { from, to }.within_limits();
        let (share, surface) = self.first_surface(path)?;
        let surface = self.describe(surface, path.at(share)[2])?;
        let mut hit = TraceHit::on_surface(path.at(share), surface);
        // In a corner, a step away from one surface may lead into another. The path itself is known to be open.
        let mut retreats = RETREATS.into_iter().map(|distance| path.at((share - distance / path.length()).max(0.0)));
        if !self.is_in_open_space(hit.position) {
            hit.position = retreats.find(|&position| self.is_in_open_space(position)).unwrap_or(from);
        }
        Some(hit)
    }

    /// The first surface on a path, with the share of the path at which it is met.
    fn first_surface(self, path: RayPath) -> Option<(f64, MapSurface)> {
        let ground = path.on_ground();
        let stops = self.grid.lines_along(ground).filter_map(|line| self.stop_at_line(path, ground, line));
        // Several lines tie at a corner. One that has open space in front of it is the wall that the path runs into.
        let Some(stop) = stops.min_by(|a, b| a.share.total_cmp(&b.share).then(b.is_in_open.cmp(&a.is_in_open))) else {
            return self.hit_plane(path, self.sector_at(ground.end)?, 1.0);
        };
        let just_before =
            || self.sector_at(ground_point(path.at((stop.share - RETREATS[0] / ground.length()).max(0.0))));
        let sector = if stop.is_at_corner { just_before().unwrap_or(stop.sector) } else { stop.sector };
        // A path that reaches the line under the floor or over the ceiling has met that plane first.
        self.hit_plane(path, sector, stop.share).or(Some((stop.share, MapSurface::Wall(stop.face))))
    }

    /// Gives `None` if the path misses the line, or can pass through it.
    fn stop_at_line(self, path: RayPath, ground: Edge, line: &CellLine) -> Option<LineStop> {
        let start_side = line.edge.side(ground.start);
        let end_side = line.edge.side(ground.end);
        let reaches_line = start_side != end_side && start_side.signum() * end_side.signum() <= 0;
        let ends_product = ground.side(line.edge.start).signum() * ground.side(line.edge.end).signum();
        if !reaches_line || ends_product > 0 {
            return None;
        }
        let share = start_side as f64 / (start_side - end_side) as f64;
        let height = path.at(share)[2];
        let face = FaceId::new(line.line, start_side < end_side);
        let (own, behind) = self.map.sides(face)?;
        // A path that starts on the line was never in the sector in front of this face.
        let is_in_open = self.is_open_at(own.sector, height);
        let has_met_plane = start_side != 0 && !is_in_open;
        let is_wall = self.map[line.line].opaque || behind.is_none_or(|side| !self.is_open_at(side.sector, height));
        (has_met_plane || is_wall).then_some(LineStop {
            share,
            face,
            sector: own.sector,
            is_in_open,
            is_at_corner: ends_product == 0,
        })
    }

    /// Where the path meets a sector's floor or ceiling, if it has passed one of them by `last_share`.
    fn hit_plane(self, path: RayPath, id: SectorId, last_share: f64) -> Option<(f64, MapSurface)> {
        let sector = self.sector(id);
        let last_height = path.at(last_share)[2];
        let (plane, height) = if last_height < sector.floor {
            (Plane::Floor, sector.floor)
        } else if last_height > sector.ceiling {
            (Plane::Ceiling, sector.ceiling)
        } else {
            return None;
        };
        let rise = path.to[2] - path.from[2];
        let share = if rise == 0.0 { 0.0 } else { ((height - path.from[2]) / rise).clamp(0.0, last_share) };
        Some((share, MapSurface::Plane(id, plane)))
    }

    /// The sector whose floor holds up a body of this radius. That may be a ledge beside the body's centre.
    pub fn sector_underfoot(self, centre: Point, feet: f64, radius: f64) -> Option<SectorId> {
        let own = self.sector_at(centre);
        let beside = self.faces_near(centre, radius).filter_map(|face| Some(self.map.sides(face)?.0.sector));
        own.into_iter().chain(beside).find(|&sector| self.sector(sector).floor == feet).or(own)
    }

    /// Describes a surface as it is seen at a height. A surface that shows the sky is described as the sky.
    pub fn describe(self, surface: MapSurface, height: f64) -> Option<SurfaceInfo> {
        match surface {
            MapSurface::Wall(face) => self.describe_wall(face, height),
            MapSurface::Plane(sector, plane) => {
                let info = self.describe_plane(sector, plane);
                Some(if info.texture.is_some() { info } else { SurfaceInfo { kind: SurfaceKind::Sky, ..info } })
            }
        }
    }

    pub fn describe_plane(self, id: SectorId, plane: Plane) -> SurfaceInfo {
        let sector = self.sector(id);
        let (kind, surface, up) = match plane {
            Plane::Floor => (SurfaceKind::Floor, sector.floor_surface, 1.0),
            Plane::Ceiling => (SurfaceKind::Ceiling, sector.ceiling_surface, -1.0),
        };
        SurfaceInfo { kind, sector: id, normal: [0.0, 0.0, up], texture: surface.texture(), _more: () }
    }

    fn describe_wall(self, face: FaceId, height: f64) -> Option<SurfaceInfo> {
        let (side, behind) = self.map.sides(face)?;
        let near = self.sector(side.sector);
        let mut kind = SurfaceKind::Wall { line: face.line(), is_back: face.is_back() };
        let texture = match behind.map(|behind| self.sector(behind.sector)) {
            Some(far) if height <= far.floor => side.lower,
            Some(far) if height >= far.ceiling => {
                let is_between_skies = near.ceiling_surface == Surface::Sky && far.ceiling_surface == Surface::Sky;
                if is_between_skies {
                    kind = SurfaceKind::Sky;
                }
                side.upper.filter(|_| !is_between_skies)
            }
            // A shot's impact is reported just short of the wall, where it may be over the step or under the lintel.
            Some(far) if height - far.floor < far.ceiling - height => side.middle.or(side.lower),
            Some(_) => side.middle.or(side.upper),
            None => side.middle,
        };
        let edge = self.map.edge(face);
        let [east, north] = [0, 1].map(|axis| (edge.end.units()[axis] - edge.start.units()[axis]) / edge.length());
        Some(SurfaceInfo { kind, sector: side.sector, normal: [north, -east, 0.0], texture, _more: () })
    }
}
