//! A map's outlines, holes and walls as bare paths, and what is wrong with how they lie.

use std::collections::{BTreeMap, BTreeSet};

use world::{Map, Point, SectorId, TextureId, TriggerId};

use super::file::WallEntry;
use super::plan::{self, Crossing, MAX_NESTING, Path, Refusal, Strand};
use crate::{Fault, Finding, Origin, Origins, Result};

/// What a path was written as.
#[derive(Clone, Copy)]
pub enum Role<'a> {
    Outline(SectorId),
    /// With the texture of its walls, if that is not the sector's.
    Hole(Option<TextureId>),
    Wall(&'a WallEntry, Option<TriggerId>),
}

/// The lists run in parallel.
#[derive(Default)]
pub struct Shapes<'a> {
    paths: Vec<Path>,
    pub roles: Vec<Role<'a>>,
    pub origins: Vec<Origin>,
}

impl<'a> Shapes<'a> {
    /// One with too few points is left out.
    pub fn add(&mut self, mut points: Vec<Point>, role: Role<'a>, origin: Origin) -> Option<Finding> {
        let (is_ring, noun) = (!matches!(role, Role::Wall(..)), origin.noun());
        let (first, repeated) =
            (points.first().copied(), points.windows(2).find(|ends| ends[0] == ends[1]).map(|ends| ends[0]));
        points.extend(first.filter(|_| is_ring));
        points.dedup();
        if points.len() < if is_ring { 4 } else { 2 } {
            let (fault, least) = if is_ring { (Fault::Unclosed, "three") } else { (Fault::ZeroLength, "two") };
            return Some(Finding::error(
                fault,
                origin,
                first,
                format!("this {noun} needs at least {least} different points"),
            ));
        }
        self.paths.push(Path { points, is_ring });
        self.roles.push(role);
        self.origins.push(origin);
        let message =
            format!("this {noun} has the point {} twice in a row, a line of zero length; remove one", repeated?);
        Some(Finding::warning(Fault::ZeroLength, origin, repeated, message))
    }

    /// The rings that hold each strand are in order from the one that decides.
    pub fn strands(&mut self, origins: &Origins, findings: &mut Vec<Finding>) -> Result<Vec<Strand>> {
        let mut crossings = BTreeSet::new();
        let outcome = plan::strands(&mut self.paths, &mut crossings);
        findings.extend(crossings.iter().map(|crossing| self.crossing(crossing, origins)));
        let mut strands = match outcome {
            Ok(strands) => strands,
            Err(Refusal::PastLineLimit) => {
                let message = format!("this map passes the limit of {} lines; split it in two", Map::MAX_LINES);
                return Err(origins.error(Origin::Whole, message));
            }
            Err(Refusal::TooDeep { path }) if crossings.is_empty() => {
                let message = format!("this passes the limit of {MAX_NESTING} sectors one inside another");
                return Err(origins.error(self.origins[path], message));
            }
            Err(_) => {
                let first = &findings[findings.len() - crossings.len()];
                return Err(origins.error(first.origin, &first.message));
            }
        };
        // The smallest ring decides, and a sector fills a hole of its own size.
        let areas = Vec::from_iter(self.paths.iter().map(Path::area));
        let rank = |&ring: &usize| (areas[ring], matches!(self.roles[ring], Role::Hole(_)), ring);
        strands.iter_mut().flat_map(|strand| &mut strand.rings).for_each(|rings| rings.sort_by_key(rank));
        findings.extend(self.overlaps(&strands, &crossings, origins));
        Ok(strands)
    }

    fn crossing(&self, &([path, other], at): &Crossing, origins: &Origins) -> Finding {
        let (own, other_name) = (self.origins[path], origins.name(self.origins[other]));
        let message = match [path, other].map(|path| matches!(self.roles[path], Role::Outline(_))) {
            _ if path == other => format!("crosses itself at {at}; list its points in order round the edge"),
            [true, true] => {
                format!("crosses {other_name} at {at}, so they overlap; move one, or give both a point there")
            }
            _ => format!("crosses {other_name} at {at}; move one, or give both a point there"),
        };
        Finding::error(Fault::Crossing, own, Some(at), format!("this {} {message}", own.noun()))
    }

    /// Sectors that share ground though neither holds the other: the next larger ring is not the same all over one.
    fn overlaps(&self, strands: &[Strand], crossings: &BTreeSet<Crossing>, origins: &Origins) -> Vec<Finding> {
        let mut holders: BTreeMap<usize, BTreeMap<Option<usize>, Point>> = BTreeMap::new();
        for strand in strands {
            for rings in &strand.rings {
                for (place, &ring) in rings.iter().enumerate() {
                    holders
                        .entry(ring)
                        .or_default()
                        .entry(rings.get(place + 1).copied())
                        .or_insert(strand.edge.middle());
                }
            }
        }
        let is_sector = |path: usize| matches!(self.roles[path], Role::Outline(_));
        let crossed = BTreeSet::from_iter(crossings.iter().flat_map(|(paths, _)| *paths));
        let overlap = |(&ring, outer): (&usize, &BTreeMap<Option<usize>, Point>)| {
            let smallest = outer.iter().filter_map(|(&other, &at)| Some((other?, at)));
            let (other, at) = smallest.min_by_key(|&(other, _)| self.paths[other].area())?;
            (is_sector(ring) && is_sector(other) && !crossed.contains(&ring)).then(|| {
                let other = origins.name(self.origins[other]);
                let message = format!(
                    "this sector overlaps {other} at {at}, and neither is inside the other; make them meet edge to edge"
                );
                Finding::warning(Fault::Overlap, self.origins[ring], Some(at), message)
            })
        };
        holders.iter().filter(|(_, outer)| outer.len() > 1).filter_map(overlap).collect()
    }

    /// The paths that none of these strands shows.
    pub fn unseen(&self, drawn: &[&Strand]) -> Vec<Finding> {
        let mut seen = vec![false; self.paths.len()];
        for strand in drawn {
            let walls = strand
                .uses
                .iter()
                .map(|used| &used.path)
                .filter(|&&path| !matches!(self.roles[path], Role::Outline(_)));
            strand.rings.iter().filter_map(|rings| rings.first()).chain(walls).for_each(|&path| seen[path] = true);
        }
        let finding = |path: usize| {
            let (fault, message) = match self.roles[path] {
                Role::Outline(_) => (
                    Fault::Overlap,
                    "has no area of its own: its points are in a row, or other sectors overlap all of it; move or remove it",
                ),
                _ => (Fault::Outside, "is outside every sector; move it inside one"),
            };
            let origin = self.origins[path];
            Finding::error(fault, origin, Some(self.paths[path].points[0]), format!("this {} {message}", origin.noun()))
        };
        (0..seen.len()).filter(|&path| !seen[path]).map(finding).collect()
    }
}
