//! Where a movement leads, and which other sectors it takes with it.

use world::rules::{Goal, Movement, Plane, Spread};
use world::{Point, Sector, SectorId, Side};

use crate::Sim;
use crate::layout::neighbours;

/// Of a texture whose height the map does not give.
const USUAL_TEXTURE_HEIGHT: u16 = 64;

pub fn height(sector: &Sector, plane: Plane) -> f64 {
    if plane == Plane::Floor { sector.floor } else { sector.ceiling }
}

impl Sim {
    pub(crate) fn neighbours(&self, id: SectorId) -> impl Iterator<Item = SectorId> + Clone {
        neighbours(&self.map, &self.layout.faces, id)
    }

    /// `None` if no neighbour has such a height.
    pub(crate) fn height_of(&self, id: SectorId, plane: Plane, goal: Goal) -> Option<f64> {
        let around = |plane: Plane| self.neighbours(id).map(move |other| height(&self.map[other], plane));
        let own = height(&self.map[id], plane);
        match goal {
            Goal::Own(plane) => Some(height(&self.map[id], plane)),
            Goal::Lowest(plane) => around(plane).reduce(f64::min),
            Goal::Highest(plane) => around(plane).reduce(f64::max),
            Goal::NextAbove(plane) => around(plane).filter(|&height| height > own).reduce(f64::min),
            Goal::ShortestTexture => {
                let faces = self.layout.faces[id.0 as usize].iter().filter_map(|&face| self.map.sides(face));
                let heights = faces.flat_map(|(near, far)| {
                    [Some(near), far].map(|side| self.lower_texture_height(side?, far.is_some()))
                });
                heights.flatten().min().map(|rise| own + f64::from(rise))
            }
        }
    }

    fn lower_texture_height(&self, side: &Side, is_opening: bool) -> Option<u16> {
        let Some(texture) = side.lower else { return self.map.blank_texture_height.filter(|_| is_opening) };
        let height = self.map.texture_heights.get(texture.0 as usize).copied().flatten();
        Some(height.unwrap_or(USUAL_TEXTURE_HEIGHT))
    }

    /// The height that a movement would take a sector to from where it is now.
    pub fn goal(&self, id: SectorId, movement: &Movement) -> f64 {
        let (sector, own) = (&self.map[id], height(&self.map[id], movement.plane));
        let found = self.height_of(id, movement.plane, movement.goal);
        // A floor that cannot rise past its own ceiling keeps its offset from that.
        let within_reach = |found: f64| if movement.plane == Plane::Floor { found.min(sector.ceiling) } else { found };
        let reckoned = |found: f64| if movement.offset < 0.0 { within_reach(found) } else { found } + movement.offset;
        let goal = sector.moves_to.unwrap_or(found.map_or(own, reckoned));
        let is_wrong_way = movement.way.is_some_and(|way| way * (goal - own) < 0.0);
        if is_wrong_way && (!movement.jumps || found == Some(own)) {
            own
        } else {
            self.kept_apart(id, movement.plane, goal)
        }
    }

    /// No plane passes the other.
    pub(crate) fn kept_apart(&self, id: SectorId, plane: Plane, goal: f64) -> f64 {
        let sector = &self.map[id];
        let goal = if plane == Plane::Floor { goal.min(sector.ceiling) } else { goal.max(sector.floor) };
        goal.clamp(-Point::LIMIT, Point::LIMIT)
    }

    /// The sectors that a movement of the first takes in, with their goals. A ring's comes with the sector beyond it.
    pub fn reach_of(&self, first: SectorId, movement: &Movement) -> Vec<(SectorId, f64, Option<SectorId>)> {
        match movement.spread {
            None => vec![(first, self.goal(first, movement), None)],
            Some(Spread::Stairs) => {
                let mut stairs: Vec<(SectorId, f64, Option<SectorId>)> =
                    vec![(first, self.goal(first, movement), None)];
                let mut is_taken = vec![false; self.map.sectors.len()];
                while let Some(&(step, goal, _)) = stairs.last() {
                    is_taken[step.0 as usize] = true;
                    let is_next = |side: &&Side| {
                        self.map[side.sector].floor_surface == self.map[step].floor_surface
                            && !is_taken[side.sector.0 as usize]
                            && !self.is_moving(side.sector)
                    };
                    let fronts = self.layout.faces[step.0 as usize].iter().filter(|face| !face.is_back());
                    let Some(next) = fronts.filter_map(|&face| self.map.sides(face)?.1).find(is_next) else { break };
                    stairs.push((next.sector, goal + movement.offset, None));
                }
                stairs.into_iter().map(|(id, goal, _)| (id, self.kept_apart(id, movement.plane, goal), None)).collect()
            }
            Some(Spread::Ring) => {
                let ring = self.neighbours(first).next();
                let beyond = ring.and_then(|ring| self.neighbours(ring).find(|&other| other != first));
                let Some((ring, beyond)) = ring.zip(beyond) else { return Vec::new() };
                let level =
                    |id: SectorId| self.kept_apart(id, movement.plane, height(&self.map[beyond], movement.plane));
                vec![(first, level(first), None), (ring, level(ring), Some(beyond))]
            }
        }
    }
}
