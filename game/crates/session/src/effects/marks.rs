//! The marks that attacks have left in a map.

use std::collections::VecDeque;

use pilaster_api::world::{Decal, DecalSurface};
use sim::{Impact, ImpactKind, Sim};
use world::rules::Plane;
use world::{Art, FaceId, Map};

use super::flicker::scramble;
use super::map_query::MapQuery;
use super::mark::{Mark, MarkAnchor};
use super::motion::{ground_point, raised};
use super::wall_marks;

/// The most marks that a map keeps. A mark that spreads over several faces counts once for each.
const MAX_MARKS: usize = 512;
/// A wound marks a wall that is up to this far behind it. Otherwise it marks the floor.
const WOUND_RANGE: f64 = 96.0;
/// How far a wound's spray falls over that range.
const WOUND_DROP: f64 = 16.0;

/// The marks, oldest first.
#[derive(Clone, Default)]
pub struct Marks(VecDeque<Mark>);

impl FromIterator<Mark> for Marks {
    fn from_iter<Source: IntoIterator<Item = Mark>>(marks: Source) -> Self {
        Self(marks.into_iter().collect())
    }
}

impl Marks {
    pub(super) fn with_full_capacity() -> Self {
        Self(VecDeque::with_capacity(MAX_MARKS))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Mark> {
        self.0.iter()
    }

    pub(super) fn count(&self) -> usize {
        self.0.len()
    }

    pub(super) fn get(&self, index: usize) -> Option<&Mark> {
        self.0.get(index)
    }

    /// Takes those of the other marks that fit the map.
    pub(super) fn replace_with(&mut self, other: &Self, map: &Map) {
        self.0.clear();
        for mark in other.iter().filter(|mark| mark.fits(map)) {
            self.push(*mark);
        }
    }

    /// Adds the marks of the last tick.
    pub(super) fn add_impacts(&mut self, sim: &Sim, art: &Art) {
        let query = MapQuery::at_last_tick(sim);
        let mut last_victim = None;
        for (index, &Impact { mark, position, kind }) in (0..).zip(sim.impacts()) {
            let rule = &sim.rules()[mark];
            let mut decal = Decal::new(DecalSurface::Floor, position, rule.radius, rule.shape, rule.colour);
            decal.opacity = rule.opacity;
            decal.seed = scramble(sim.ticks() << 16 | index);
            match kind {
                ImpactKind::Wall(face) => self.add_to_wall(query, face, decal),
                ImpactKind::Plane(sector, plane) => self.add_to_plane(query, art, MarkAnchor { sector, plane }, decal),
                ImpactKind::Splash => self.add_splash(query, art, decal),
                // The pellets of one shot leave one stain between them.
                ImpactKind::Wound { victim, .. } if last_victim == Some(victim) => {}
                ImpactKind::Wound { victim, direction } => {
                    last_victim = Some(victim);
                    self.add_wound(query, art, direction, decal);
                }
            }
        }
    }

    /// Adds a mark that a plugin has left.
    pub(super) fn add_decal(&mut self, query: MapQuery<'_>, art: &Art, mut decal: Decal) {
        // Marks with the same seed are removed together, so each needs its own.
        let last_seed = self.0.back().map_or(0, |last| last.decal.seed);
        decal.seed = scramble(u64::from(last_seed) << 32 | u64::from(decal.seed));
        if !(Mark { decal, anchor: None }).fits(query.map) {
            return;
        }
        if let DecalSurface::Wall { line, is_back } = decal.surface {
            return self.add_to_wall(query, FaceId::new(line, is_back), decal);
        }
        let plane = if decal.surface == DecalSurface::Floor { Plane::Floor } else { Plane::Ceiling };
        if let Some(sector) = query.sector_at(ground_point(decal.position)) {
            self.add_to_plane(query, art, MarkAnchor { sector, plane }, decal);
        }
    }

    /// Marks the floor, the ceiling and the nearest wall, where a ball of the decal's radius meets them.
    fn add_splash(&mut self, query: MapQuery<'_>, art: &Art, decal: Decal) {
        let centre = ground_point(decal.position);
        let Some(sector) = query.sector_at(centre) else { return };
        let at_distance = |distance: f64| {
            let mut smaller = decal;
            smaller.radius = (decal.radius.powi(2) - distance.powi(2)).max(0.0).sqrt();
            smaller
        };
        for anchor in [MarkAnchor::floor(sector), MarkAnchor::ceiling(sector)] {
            let distance = anchor.height(&query.map.sectors) - decal.position[2];
            self.add_to_plane(query, art, anchor, at_distance(distance));
        }
        if let Some(face) = query.nearest_wall(decal.position, decal.radius) {
            self.add_to_wall(query, face, at_distance(query.map.edge(face).distance(centre)));
        }
    }

    fn add_wound(&mut self, query: MapQuery<'_>, art: &Art, direction: [f64; 2], mut decal: Decal) {
        let wound = ground_point(decal.position);
        let end = raised(wound.moved(direction, WOUND_RANGE), decal.position[2] - WOUND_DROP);
        let wall = query.first_wall(decal.position, end);
        if let Some(hit) = wall.filter(|hit| query.is_wall_at(hit.face, hit.position[2])) {
            decal.position = hit.position;
            return self.add_to_wall(query, hit.face, decal);
        }
        // The stains are spread over the first half of the range, so that they do not pile up.
        let share = if wall.is_some() { 0.0 } else { f64::from(decal.seed) / f64::from(u32::MAX) / 2.0 };
        let landing = wound.moved(direction, WOUND_RANGE * share);
        if let Some(sector) = query.sector_at(landing) {
            decal.position = raised(landing, 0.0);
            self.add_to_plane(query, art, MarkAnchor::floor(sector), decal);
        }
    }

    fn add_to_wall(&mut self, query: MapQuery<'_>, face: FaceId, decal: Decal) {
        if let Some(mark) = wall_marks::on_face(query, face, decal)
            && self.is_worth_adding(&mark)
        {
            self.push(mark);
            wall_marks::on_neighbours(query, face, decal, |mark| self.push(mark));
        }
    }

    /// Marks a floor or a ceiling, unless it is sky. A floor that is animated or flows is taken for a liquid.
    fn add_to_plane(&mut self, query: MapQuery<'_>, art: &Art, anchor: MarkAnchor, mut decal: Decal) {
        let sector = query.sector(anchor.sector);
        let is_floor = anchor.plane == Plane::Floor;
        let surface = if is_floor { sector.floor_surface } else { sector.ceiling_surface };
        let Some(texture) = surface.texture() else { return };
        let is_animated = art.textures.get(texture.0 as usize).is_some_and(|texture| texture.frames().count() > 1);
        if is_floor && (is_animated || sector.floor_scroll != [0.0; 2]) {
            return;
        }
        decal.surface = if is_floor { DecalSurface::Floor } else { DecalSurface::Ceiling };
        decal.position[2] = anchor.height(&query.map.sectors);
        decal.radius = query.radius_within_room(ground_point(decal.position), decal.position[2], decal.radius);
        let mark = Mark::new(decal, Some(anchor), query.map);
        if self.is_worth_adding(&mark) {
            self.push(mark);
        }
    }

    fn is_worth_adding(&self, mark: &Mark) -> bool {
        mark.decal.radius >= 1.0 && !self.0.iter().any(|older| mark.repeats(older))
    }

    fn push(&mut self, mark: Mark) {
        if self.0.len() == MAX_MARKS {
            // The parts of one mark have the same seed, and go together.
            let oldest_seed = self.0[0].decal.seed;
            while self.0.front().is_some_and(|part| part.decal.seed == oldest_seed) {
                self.0.pop_front();
            }
        }
        self.0.push_back(mark);
    }
}
