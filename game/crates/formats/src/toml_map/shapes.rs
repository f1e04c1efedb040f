//! Holds a map's outlines, holes and walls as paths, and reports errors in their geometry.

use std::collections::{BTreeMap, BTreeSet};

use world::{Map, Point, SectorId, TextureId, TriggerId};

use super::file::WallEntry;
use super::geometry::{self, GeometryError, MAX_NESTING, PathCrossing, Polyline, SharedEdge};
use crate::{Finding, FindingKind, Origin, Origins, Result};

/// What a path is in the TOML file.
#[derive(Clone, Copy)]
pub enum ShapeRole<'a> {
    Outline(SectorId),
    /// A hole, with the texture of its walls if that differs from the sector's.
    Hole(Option<TextureId>),
    Wall(&'a WallEntry, Option<TriggerId>),
}

/// All the paths of a map. The three lists have the same indices.
pub struct Shapes<'a> {
    is_doom_map: bool,
    paths: Vec<Polyline>,
    pub roles: Vec<ShapeRole<'a>>,
    pub origins: Vec<Origin>,
}

impl<'a> Shapes<'a> {
    pub fn new(is_doom_map: bool) -> Self {
        Self { is_doom_map, paths: Vec::new(), roles: Vec::new(), origins: Vec::new() }
    }

    /// Adds a path, and returns any problem with it. A path with too few points is left out.
    pub fn add(&mut self, mut points: Vec<Point>, role: ShapeRole<'a>, origin: Origin) -> Option<Finding> {
        let is_ring = !matches!(role, ShapeRole::Wall(..));
        let noun = origin.noun();
        let first = points.first().copied();
        let repeated = points.windows(2).find(|ends| ends[0] == ends[1]).map(|ends| ends[0]);
        points.extend(first.filter(|_| is_ring));
        points.dedup();
        if points.len() < if is_ring { 4 } else { 2 } {
            let (fault, least) =
                if is_ring { (FindingKind::Unclosed, "three") } else { (FindingKind::ZeroLength, "two") };
            return Some(Finding::error(
                fault,
                origin,
                first,
                format!("this {noun} needs at least {least} different points"),
            ));
        }
        self.paths.push(Polyline { points, is_ring });
        self.roles.push(role);
        self.origins.push(origin);
        let message =
            format!("this {noun} has the point {} twice in a row, a line of zero length; remove one", repeated?);
        Some(Finding::warning(FindingKind::ZeroLength, origin, repeated, message))
    }

    /// Returns the shared edges. The rings on each side are sorted so that the first ring decides what is on that side.
    pub fn shared_edges(&mut self, origins: &Origins, findings: &mut Vec<Finding>) -> Result<Vec<SharedEdge>> {
        let mut crossings = BTreeSet::new();
        // Welding would bend the lines of a Doom map, whose corners are exact.
        let outcome = geometry::shared_edges(&mut self.paths, !self.is_doom_map, &mut crossings);
        findings.extend(crossings.iter().map(|crossing| self.crossing(crossing, origins)));
        let mut shared_edges = match outcome {
            Ok(shared_edges) => shared_edges,
            Err(GeometryError::TooManyLines) => {
                let message = format!("this map passes the limit of {} lines; split it in two", Map::MAX_LINES);
                return Err(origins.error(Origin::Whole, message));
            }
            Err(GeometryError::NestedTooDeep { path }) if crossings.is_empty() => {
                let message = format!("this passes the limit of {MAX_NESTING} sectors one inside another");
                return Err(origins.error(self.origins[path], message));
            }
            Err(_) => {
                let first = &findings[findings.len() - crossings.len()];
                return Err(origins.error(first.origin, &first.message));
            }
        };
        // The smallest ring decides. A sector wins over a hole of the same size, and so fills the hole.
        let areas = Vec::from_iter(self.paths.iter().map(Polyline::area));
        if self.is_doom_map {
            self.find_pieces(&shared_edges, &areas);
        }
        let rank = |&ring: &usize| (areas[ring], matches!(self.roles[ring], ShapeRole::Hole(_)), ring);
        for rings in shared_edges.iter_mut().flat_map(|shared_edge| &mut shared_edge.rings) {
            rings.sort_by_key(rank);
        }
        if !self.is_doom_map {
            findings.extend(self.overlaps(&shared_edges, &crossings, origins));
        }
        Ok(shared_edges)
    }

    /// Turns each hole that is outside its sector, or inside another of its holes, into an outline of that sector.
    fn find_pieces(&mut self, shared_edges: &[SharedEdge], areas: &[u128]) {
        // A sector's holes come right after its outline.
        let mut owners = Vec::new();
        for role in &self.roles {
            let own = if let ShapeRole::Outline(sector) = role { Some(*sector) } else { None };
            owners.push(own.or(owners.last().copied().flatten()));
        }
        let mut is_decided = Vec::from_iter(self.roles.iter().map(|role| !matches!(role, ShapeRole::Hole(_))));
        for rings in shared_edges.iter().flat_map(|shared_edge| &shared_edge.rings) {
            for &ring in rings {
                if std::mem::replace(&mut is_decided[ring], true) {
                    continue;
                }
                let is_around = |&&other: &&usize| owners[other] == owners[ring] && areas[other] > areas[ring];
                if let Some(sector) = owners[ring].filter(|_| rings.iter().filter(is_around).count().is_multiple_of(2))
                {
                    self.roles[ring] = ShapeRole::Outline(sector);
                }
            }
        }
    }

    fn crossing(&self, &([path, other], at): &PathCrossing, origins: &Origins) -> Finding {
        let own = self.origins[path];
        let other_name = origins.name(self.origins[other]);
        let message = match [path, other].map(|path| matches!(self.roles[path], ShapeRole::Outline(_))) {
            _ if path == other => format!("crosses itself at {at}; list its points in order round the edge"),
            [true, true] => {
                format!("crosses {other_name} at {at}, so they overlap; move one, or give both a point there")
            }
            _ => format!("crosses {other_name} at {at}; move one, or give both a point there"),
        };
        Finding::error(FindingKind::Crossing, own, Some(at), format!("this {} {message}", own.noun()))
    }

    /// Finds sectors that overlap although neither contains the other. Such a sector does not have the same next larger
    /// ring everywhere.
    fn overlaps(
        &self,
        shared_edges: &[SharedEdge],
        crossings: &BTreeSet<PathCrossing>,
        origins: &Origins,
    ) -> Vec<Finding> {
        let mut holders: BTreeMap<usize, BTreeMap<Option<usize>, Point>> = BTreeMap::new();
        for shared_edge in shared_edges {
            for rings in &shared_edge.rings {
                for (place, &ring) in rings.iter().enumerate() {
                    holders
                        .entry(ring)
                        .or_default()
                        .entry(rings.get(place + 1).copied())
                        .or_insert(shared_edge.edge.middle());
                }
            }
        }
        let is_sector = |path: usize| matches!(self.roles[path], ShapeRole::Outline(_));
        let crossed = BTreeSet::from_iter(crossings.iter().flat_map(|(paths, _)| *paths));
        let overlap = |(&ring, outer): (&usize, &BTreeMap<Option<usize>, Point>)| {
            let smallest = outer.iter().filter_map(|(&other, &at)| Some((other?, at)));
            let (other, at) = smallest.min_by_key(|&(other, _)| self.paths[other].area())?;
            (is_sector(ring) && is_sector(other) && !crossed.contains(&ring)).then(|| {
                let other = origins.name(self.origins[other]);
                let message = format!(
                    "this sector overlaps {other} at {at}, and neither is inside the other; make them meet edge to edge"
                );
                Finding::warning(FindingKind::Overlap, self.origins[ring], Some(at), message)
            })
        };
        holders.iter().filter(|(_, outer)| outer.len() > 1).filter_map(overlap).collect()
    }

    /// Returns an error for each path that none of the `drawn` edges shows.
    pub fn hidden_paths(&self, drawn: &[&SharedEdge]) -> Vec<Finding> {
        let mut seen = vec![false; self.paths.len()];
        for shared_edge in drawn {
            let walls = shared_edge
                .uses
                .iter()
                .map(|used| &used.path)
                .filter(|&&path| !matches!(self.roles[path], ShapeRole::Outline(_)));
            for &path in shared_edge.rings.iter().filter_map(|rings| rings.first()).chain(walls) {
                seen[path] = true;
            }
        }
        let finding = |path: usize| {
            let (fault, message) = match self.roles[path] {
                ShapeRole::Outline(_) => (
                    FindingKind::Overlap,
                    "has no area of its own: its points are in a row, or other sectors overlap all of it; \
                     move or remove it",
                ),
                _ => (FindingKind::Outside, "is outside every sector; move it inside one"),
            };
            let origin = self.origins[path];
            Finding::error(fault, origin, Some(self.paths[path].points[0]), format!("this {} {message}", origin.noun()))
        };
        (0..seen.len()).filter(|&path| !seen[path]).map(finding).collect()
    }
}
