//! Makes sectors move to heights of their own, as `moves_to` does.
//!
//! A Doom action can move a sector only to a height that a neighbour has. So the sector gets an extra piece outside the
//! map, beside a dummy sector whose floor and ceiling are at the wanted height.

use std::collections::{BTreeSet, HashMap};

use world::rules::{HeightGoal, Plane, PlaneDirection, PlaneMovement};
use world::{Bounds, Edge, Point, Sector, SectorId, Side, Surface};

use crate::Origin;
use crate::wad::{Linedef, RawMap};

/// The distance between two dummy sectors, in map units.
const SPACING: f64 = 64.0;
const DUMMIES_PER_ROW: usize = 32;

pub struct Destinations {
    neighbours: Vec<BTreeSet<SectorId>>,
    /// The south-west corner of the first dummy sector.
    corner: [f64; 2],
    /// Each sector that has a dummy, with the dummy's height.
    made: BTreeSet<(SectorId, i32)>,
}

fn height(sector: &Sector, plane: Plane) -> f64 {
    if plane == Plane::Floor { sector.floor } else { sector.ceiling }
}

/// The height that a movement takes a sector to, if that is a height which no action of Doom's would find.
pub fn fixed_height(sector: &Sector, movement: &PlaneMovement) -> Option<f64> {
    let from_offset = match movement.goal {
        _ if movement.repeats || movement.spread.is_some() || movement.offset == 0.0 => None,
        HeightGoal::Own(plane) if plane == movement.plane && [24.0, 32.0].contains(&movement.offset.abs()) => None,
        HeightGoal::Own(plane) => Some(height(sector, plane) + movement.offset),
        _ => None,
    };
    sector.moves_to.or(from_offset).map(f64::round)
}

impl Destinations {
    pub fn new(records: &RawMap) -> Self {
        let mut neighbours = vec![BTreeSet::new(); records.sectors.len()];
        for linedef in &records.lines {
            if let [Some(front), Some(back)] = records.sectors_of(linedef)
                && front != back
            {
                neighbours[front.0 as usize].insert(back);
                neighbours[back.0 as usize].insert(front);
            }
        }
        let bounds = records.vertices.iter().copied().map(Bounds::around).reduce(Bounds::union).unwrap_or_default();
        let [west, south] = bounds.min.units();
        let [_, north] = bounds.max.units();
        let room = SPACING * DUMMIES_PER_ROW as f64;
        let y = if north + room < Point::LIMIT { north + SPACING } else { south - room };
        Self { neighbours, corner: [west.min(Point::LIMIT - 2.0 * room), y], made: BTreeSet::new() }
    }

    /// Adds the dummy sectors that take each of `targets` to its [`fixed_height`], and returns the movement that goes
    /// to them. Returns `None`, and adds nothing, if no movement of Doom's suits all the targets.
    pub fn lead_to(
        &mut self,
        records: &mut RawMap,
        targets: &[SectorId],
        own: &PlaneMovement,
    ) -> Option<PlaneMovement> {
        let with_height = |&id: &SectorId| Some((id, fixed_height(records.sector(id), own)?));
        let heights = Vec::from_iter(targets.iter().filter_map(with_height));
        let &(first, first_height) = heights.first()?;
        let rises = first_height > height(records.sector(first), own.plane);
        let plane = own.plane;
        let next = if rises { HeightGoal::NextAbove(plane) } else { HeightGoal::NextBelow(plane) };
        let facing =
            if plane == Plane::Floor { HeightGoal::Lowest(Plane::Ceiling) } else { HeightGoal::Highest(Plane::Floor) };
        let goals = match plane {
            // A lift that runs for ever goes between its lowest and its highest neighbour.
            Plane::Floor if own.repeats => {
                vec![if rises { HeightGoal::Highest(plane) } else { HeightGoal::Lowest(plane) }]
            }
            Plane::Floor if own.wait_ticks.is_some() && !rises => vec![HeightGoal::Lowest(plane), next, facing],
            _ if own.repeats || own.wait_ticks.is_some() => return None,
            _ => vec![HeightGoal::Lowest(plane), HeightGoal::Highest(plane), next, facing],
        };
        let suits_all = |&goal: &HeightGoal| heights.iter().all(|&(id, to)| self.is_first_found(records, id, goal, to));
        let goal = goals.into_iter().find(suits_all)?;
        for (sector, to) in heights {
            self.add_dummy(records, sector, to);
        }
        let direction = Some(if rises { PlaneDirection::Up } else { PlaneDirection::Down });
        Some(PlaneMovement { goal, direction, offset: 0.0, ..*own })
    }

    /// Whether a search for `goal` among a sector's neighbours would end at a dummy of the height `to`.
    fn is_first_found(&self, records: &RawMap, id: SectorId, goal: HeightGoal, to: f64) -> bool {
        let around =
            |plane| self.neighbours[id.0 as usize].iter().map(move |&other| height(records.sector(other), plane));
        let own = |plane| height(records.sector(id), plane);
        match goal {
            HeightGoal::Lowest(plane) => around(plane).all(|other| other >= to),
            HeightGoal::Highest(plane) => around(plane).all(|other| other <= to),
            HeightGoal::NextAbove(plane) => {
                to > own(plane) && around(plane).all(|other| other <= own(plane) || other >= to)
            }
            HeightGoal::NextBelow(plane) => {
                to < own(plane) && around(plane).all(|other| other >= own(plane) || other <= to)
            }
            _ => false,
        }
    }

    /// Adds a square of two triangles: a piece of `sector`, and the dummy.
    fn add_dummy(&mut self, records: &mut RawMap, sector: SectorId, to: f64) {
        let index = self.made.len();
        if !self.made.insert((sector, to as i32)) {
            return;
        }
        let model = records.sector(sector);
        let surfaces: [Surface; 2] = [model.floor_surface, model.ceiling_surface];
        let dummy = SectorId(records.sectors.len() as u32);
        records.sectors.push((Sector::plain([to, to], surfaces, model.light), Origin::Whole));
        self.neighbours[sector.0 as usize].insert(dummy);

        let x = self.corner[0] + SPACING * (index % DUMMIES_PER_ROW) as f64;
        let y = self.corner[1] + SPACING * (index / DUMMIES_PER_ROW) as f64;
        let corners =
            [[0.0, 0.0], [0.0, 32.0], [32.0, 32.0], [32.0, 0.0]].map(|[dx, dy]| Point::from_units([x + dx, y + dy]));
        let texture = records.sides.iter().find_map(|(side, _)| side.middle);
        let wall = |sector: SectorId| [Some(Side { middle: texture, ..Side::untextured(sector) }), None];
        let between = [dummy, sector].map(|own| Some(Side { upper: texture, lower: texture, ..Side::untextured(own) }));
        let lines =
            [(0, 1, wall(sector)), (1, 2, wall(sector)), (2, 3, wall(dummy)), (3, 0, wall(dummy)), (0, 2, between)];
        let mut vertex_numbers = HashMap::new();
        for (from, to, sides) in lines {
            let edge = Edge { start: corners[from], end: corners[to] };
            let mut linedef = records.new_linedef(edge, sides, Origin::Whole, &mut vertex_numbers);
            linedef.marks.shows_on_automap = Some(false);
            records.lines.push(Linedef { blocking: true, ..linedef });
        }
    }
}
