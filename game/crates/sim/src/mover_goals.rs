//! Finds the height that a floor or ceiling moves to, and which other sectors move with it.

use world::rules::{HeightGoal, MovementSpread, Physics, Plane, PlaneDirection, PlaneMovement};
use world::{Point, Sector, SectorId, Side, TextureId};

use crate::Sim;
use crate::map_tables::neighbours;

/// The height that is assumed for a texture whose height the map does not give.
const DEFAULT_TEXTURE_HEIGHT: u16 = 64;

/// A sector that a movement moves.
#[derive(Clone, Copy)]
pub struct AffectedSector {
    pub sector: SectorId,
    /// The height that the sector's floor or ceiling moves to.
    pub goal: f64,
    /// If the sector is the ring of a donut, this is the sector beyond the ring.
    pub beyond_ring: Option<SectorId>,
}

impl AffectedSector {
    fn new(sector: SectorId, goal: f64) -> Self {
        Self { sector, goal, beyond_ring: None }
    }
}

pub fn height(sector: &Sector, plane: Plane) -> f64 {
    if plane == Plane::Floor { sector.floor } else { sector.ceiling }
}

impl Sim {
    pub(crate) fn neighbours(&self, id: SectorId) -> impl Iterator<Item = SectorId> + Clone {
        neighbours(&self.map, &self.tables.faces, id)
    }

    /// The first neighbour whose floor or ceiling is at the given height.
    pub(crate) fn neighbour_at(&self, id: SectorId, plane: Plane, level: f64) -> Option<SectorId> {
        self.neighbours(id).find(|&other| height(&self.map[other], plane) == level)
    }

    /// The height that `goal` stands for in a sector. Returns `None` if no neighbour has such a height. `front` is the
    /// sector in front of the activated line.
    pub(crate) fn height_of(
        &self,
        id: SectorId,
        movement: &PlaneMovement,
        goal: HeightGoal,
        front: Option<SectorId>,
    ) -> Option<f64> {
        let around = |plane: Plane| self.neighbours(id).map(move |other| height(&self.map[other], plane));
        let own = height(&self.map[id], movement.plane);
        let moved_by = |distance: u16| match movement.direction {
            Some(PlaneDirection::Down) if self.revision.textures_lower_planes() => own - f64::from(distance),
            _ => own + f64::from(distance),
        };
        match goal {
            HeightGoal::Own(plane) => Some(height(&self.map[id], plane)),
            HeightGoal::Lowest(plane) => around(plane).reduce(f64::min),
            HeightGoal::Highest(plane) => around(plane).reduce(f64::max),
            HeightGoal::NextAbove(plane) => around(plane).filter(|&height| height > own).reduce(f64::min),
            HeightGoal::NextBelow(plane) => around(plane).filter(|&height| height < own).reduce(f64::max),
            HeightGoal::ShortestTexture => self.shortest_texture(id, |side| side.lower).map(moved_by),
            HeightGoal::ShortestUpperTexture => self.shortest_texture(id, |side| side.upper).map(moved_by),
            HeightGoal::LineFloor => front.map(|front| self.map[front].floor),
        }
    }

    /// The least height among one of the textures of each side of the sector's lines.
    fn shortest_texture(&self, id: SectorId, texture_of: fn(&Side) -> Option<TextureId>) -> Option<u16> {
        let texture_height = |side: &Side, is_opening: bool| {
            let Some(texture) = texture_of(side) else { return self.map.blank_texture_height.filter(|_| is_opening) };
            let height = self.map.texture_heights.get(texture.0 as usize).copied().flatten();
            Some(height.unwrap_or(DEFAULT_TEXTURE_HEIGHT))
        };
        let faces = self.tables.faces[id.0 as usize].iter().filter_map(|&face| self.map.sides(face));
        let heights = faces.flat_map(|(near, far)| [Some(near), far].map(|side| texture_height(side?, far.is_some())));
        heights.flatten().min()
    }

    /// The height that a movement would take a sector to, starting from the current heights.
    pub fn movement_goal(&self, id: SectorId, movement: &PlaneMovement) -> f64 {
        self.goal_for_line(id, movement, None)
    }

    /// Like `movement_goal`, for a movement that a line with the sector `front` in front of it has started.
    pub(crate) fn goal_for_line(&self, id: SectorId, movement: &PlaneMovement, front: Option<SectorId>) -> f64 {
        let sector = &self.map[id];
        let own = height(&self.map[id], movement.plane);
        let found = self.height_of(id, movement, movement.goal, front).or(movement.fallback);
        // A floor cannot rise past its own ceiling. If the ceiling is the limit, a negative offset is measured from the
        // ceiling.
        let within_reach = |found: f64| if movement.plane == Plane::Floor { found.min(sector.ceiling) } else { found };
        let with_offset = |found: f64| {
            let base = if movement.offset < 0.0 { within_reach(found) } else { found };
            base + movement.offset
        };
        let goal = sector.moves_to.unwrap_or(found.map_or(own, with_offset));
        let is_wrong_way = movement.direction.is_some_and(|direction| direction.opposes(goal - own));
        // A floor that is level with its highest neighbour does not jump to a goal just above that neighbour.
        let may_be_level = self.rules.physics == Physics::Pilaster
            || (movement.plane == Plane::Floor && movement.goal == HeightGoal::Highest(Plane::Floor));
        if is_wrong_way && (!movement.snaps_to_goal || (may_be_level && found == Some(own))) {
            own
        } else if movement.moves_both_planes {
            goal.clamp(-Point::LIMIT, Point::LIMIT)
        } else {
            self.clamp_goal(id, movement.plane, goal)
        }
    }

    /// Limits `goal` so that a sector's floor and ceiling never pass each other. Under Doom's physics that is done as
    /// the plane moves, since the other plane may move too.
    pub(crate) fn clamp_goal(&self, id: SectorId, plane: Plane, goal: f64) -> f64 {
        let sector = &self.map[id];
        let goal = match plane {
            _ if self.rules.physics == Physics::Doom => goal,
            Plane::Floor => goal.min(sector.ceiling),
            Plane::Ceiling => goal.max(sector.floor),
        };
        goal.clamp(-Point::LIMIT, Point::LIMIT)
    }

    /// The sectors that move when a movement starts in `first`.
    pub fn affected_sectors(&self, first: SectorId, movement: &PlaneMovement) -> Vec<AffectedSector> {
        match movement.spread {
            None => vec![AffectedSector::new(first, self.movement_goal(first, movement))],
            Some(spread @ (MovementSpread::Stairs | MovementSpread::StairsOfAnyTexture)) => {
                let mut stairs = vec![AffectedSector::new(first, self.movement_goal(first, movement))];
                let mut is_taken = vec![false; self.map.sectors.len()];
                while let Some(&AffectedSector { sector: step, goal, .. }) = stairs.last() {
                    is_taken[step.0 as usize] = true;
                    let is_next = |side: &&Side| {
                        let is_alike = self.map[side.sector].floor_surface == self.map[step].floor_surface;
                        (is_alike || spread == MovementSpread::StairsOfAnyTexture)
                            && !is_taken[side.sector.0 as usize]
                            && (movement.alternates || !self.is_busy(side.sector, movement))
                    };
                    let fronts = self.tables.faces[step.0 as usize].iter().filter(|face| !face.is_back());
                    let Some(next) = fronts.filter_map(|&face| self.map.sides(face)?.1).find(is_next) else { break };
                    stairs.push(AffectedSector::new(next.sector, goal + movement.offset));
                }
                for step in &mut stairs {
                    step.goal = self.clamp_goal(step.sector, movement.plane, step.goal);
                }
                stairs
            }
            Some(MovementSpread::Ring) => {
                let ring = self.neighbours(first).next();
                let beyond = ring.and_then(|ring| self.neighbours(ring).find(|&other| other != first));
                let Some((ring, beyond)) = ring.zip(beyond) else { return Vec::new() };
                let level =
                    |id: SectorId| self.clamp_goal(id, movement.plane, height(&self.map[beyond], movement.plane));
                vec![
                    AffectedSector::new(first, level(first)),
                    AffectedSector { sector: ring, goal: level(ring), beyond_ring: Some(beyond) },
                ]
            }
        }
    }
}
