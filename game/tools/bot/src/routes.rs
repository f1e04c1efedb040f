//! Ways from square to square: as things stand, and as doors and lifts could make them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use sim::{HIGHEST_STEP, Sim};
use world::rules::{Plane, Response};
use world::{Edge, FaceId, Point, SectorId, Target};

use crate::ground::{Ground, SIDE};

const NEIGHBOURS: [[f64; 2]; 8] =
    [[1., 0.], [0., 1.], [-1., 0.], [0., -1.], [1., 1.], [-1., 1.], [-1., -1.], [1., -1.]];

/// The lowest and highest that a floor can be, and the highest that a ceiling can.
#[derive(Clone, Copy)]
struct Room {
    floors: [f64; 2],
    ceiling: f64,
}

pub struct Ways<'a> {
    sim: &'a Sim,
    pub ground: &'a Ground,
    /// These two are by sector.
    rooms: Vec<Room>,
    harms: Vec<bool>,
}

/// The cheapest ways from one square to all the others.
pub struct Routes {
    pub costs: Vec<u32>,
    previous: Vec<usize>,
}

impl Routes {
    /// From its end back to its start.
    pub fn to(&self, end: usize) -> Vec<usize> {
        std::iter::successors(Some(end), |&square| Some(self.previous[square]).filter(|&previous| previous != square))
            .collect()
    }
}

impl<'a> Ways<'a> {
    pub fn as_they_are(sim: &'a Sim, ground: &'a Ground) -> Self {
        let mut rooms = Vec::from_iter(
            sim.map().sectors.iter().map(|sector| Room { floors: [sector.floor; 2], ceiling: sector.ceiling }),
        );
        let mut harms = vec![false; rooms.len()];
        sim.effects().for_each(|(sector, effect)| harms[sector.0 as usize] = effect.damage > 0);
        for mover in sim.movers() {
            // A crusher is entered only as it opens.
            let crushes = matches!(sim.rules()[mover.action].response, Response::Move(movement) if movement.crush > 0);
            let is_under = ground
                .at(sim.avatar().at())
                .and_then(|at| ground.square(at))
                .is_some_and(|at| at.sectors.contains(&mover.sector));
            if crushes && !is_under && mover.rise[1] - mover.rise[0] <= 0.0 {
                rooms[mover.sector.0 as usize].ceiling = f64::MIN;
            }
        }
        Self { sim, ground, rooms, harms }
    }

    /// With all that is moving, and all that the player can set moving by going up to it.
    pub fn as_they_could_be(sim: &'a Sim, ground: &'a Ground) -> Self {
        let mut ways = Self::as_they_are(sim, ground);
        let mut allow = |sector: SectorId, plane: Plane, height: f64| {
            let room = &mut ways.rooms[sector.0 as usize];
            match plane {
                Plane::Floor => room.floors = [room.floors[0].min(height), room.floors[1].max(height)],
                Plane::Ceiling => room.ceiling = room.ceiling.max(height),
            }
        };
        for mover in sim.movers() {
            let Response::Move(movement) = sim.rules()[mover.action].response else { continue };
            [Some(mover.goal), movement.wait.map(|_| mover.home)]
                .into_iter()
                .flatten()
                .for_each(|height| allow(mover.sector, movement.plane, height));
        }
        for (id, trigger) in (0..).map(world::TriggerId).zip(&sim.map().triggers) {
            let action = sim
                .live_action(id)
                .filter(|action| action.key.is_none_or(|key| sim.player().inventory.keys[key.0 as usize]));
            if let (Some(Response::Move(movement)), Target::Sector(sector)) =
                (action.map(|action| action.response), trigger.target)
            {
                allow(sector, movement.plane, sim.goal(sector, &movement));
            }
        }
        ways
    }

    fn room(&self, square: usize) -> Option<Room> {
        let rooms = self.ground.square(square)?.sectors.iter().map(|sector| self.rooms[sector.0 as usize]);
        rooms.reduce(|a, b| Room {
            floors: [0, 1].map(|end| a.floors[end].max(b.floors[end])),
            ceiling: a.ceiling.min(b.ceiling),
        })
    }

    pub fn harms(&self, square: usize) -> bool {
        self.ground.square(square).is_some_and(|square| self.harms[square.sectors[0].0 as usize])
    }

    /// How far down it is, if one can go from a square to its neighbour.
    pub fn drop(&self, from: usize, to: usize) -> Option<f64> {
        let (here, there) = (self.room(from)?, self.room(to)?);
        let fits = there.floors[0] - here.floors[1] <= HIGHEST_STEP
            && there.ceiling - there.floors[0].max(here.floors[0])
                >= self.sim.rules()[self.sim.avatar().kind].stature();
        fits.then_some(here.floors[0] - there.floors[1])
    }

    /// The square that the player counts as in.
    pub fn own_square(&self) -> Option<usize> {
        let (at, feet) = (self.sim.avatar().at(), self.sim.avatar().feet());
        let misfit = |&square: &usize| {
            let floors = self.room(square).map_or([f64::MAX; 2], |room| room.floors);
            (self.ground.middle(square).distance(at) + (floors[0] - feet).max(feet - floors[1]).max(0.0)) as u32
        };
        self.ground.within(at, 3.0 * SIDE).min_by_key(misfit)
    }

    /// Where a step comes out, if it crosses into a teleporter.
    fn teleport(&self, from: usize, to: usize) -> Option<Point> {
        let (map, path) = (self.sim.map(), Edge { start: self.ground.middle(from), end: self.ground.middle(to) });
        self.ground.square(from)?.triggers.iter().find_map(|&line| {
            path.crossing(map[line].edge)?;
            let trigger = map.sides(FaceId::new(line, map[line].edge.side(path.start) < 0))?.0.trigger?;
            matches!(self.sim.live_action(trigger)?.response, Response::Teleport(_)).then_some(())?;
            Some(self.sim.landing(map.triggers[trigger.0 as usize].target)?.at)
        })
    }

    /// Whether one can walk straight there, with no fall, burn or teleport.
    pub fn is_level_walk(&self, from: usize, to: Point) -> bool {
        let path = Edge { start: self.ground.middle(from), end: to };
        let steps = (path.length() / (SIDE / 2.0)).ceil();
        let walked = (1..=steps as u32).try_fold(from, |square, step| {
            let next = self.ground.at(Point::from_units(path.at(f64::from(step) / steps)))?;
            let is_safe = self.drop(square, next)? <= HIGHEST_STEP
                && (!self.harms(next) || self.harms(from))
                && self.teleport(square, next).is_none();
            is_safe.then_some(next)
        });
        walked.is_some()
    }

    pub fn routes(&self, start: usize) -> Routes {
        let mut routes =
            Routes { costs: vec![u32::MAX; self.ground.count()], previous: Vec::from_iter(0..self.ground.count()) };
        let mut frontier = BinaryHeap::from([Reverse((0, start))]);
        routes.costs[start] = 0;
        while let Some(Reverse((cost, from))) = frontier.pop() {
            for (offset, length) in NEIGHBOURS
                .into_iter()
                .zip([16, 16, 16, 16, 23, 23, 23, 23])
                .filter(|_| cost == routes.costs[from])
                .collect::<Vec<_>>()
            {
                let Some(to) = self.ground.at(self.ground.middle(from).moved(offset, SIDE)) else { continue };
                let Some(drop) = self.drop(from, to) else { continue };
                let is_by_wall = self.ground.square(to).is_some_and(|square| square.is_by_wall);
                let cost = cost
                    + length
                    + 12 * u32::from(is_by_wall)
                    + 200 * u32::from(self.harms(to))
                    + 300 * u32::from(drop > HIGHEST_STEP);
                let end = self.teleport(from, to).map_or(Some(to), |landing| self.ground.at(landing));
                if let Some(end) = end.filter(|&end| cost < routes.costs[end]) {
                    (routes.costs[end], routes.previous[end]) = (cost, from);
                    frontier.push(Reverse((cost, end)));
                }
            }
        }
        routes
    }

    /// Beside a square, the one that leads into a teleporter.
    pub fn pad_beside(&self, square: usize) -> Option<Point> {
        let neighbours =
            NEIGHBOURS.into_iter().filter_map(|offset| self.ground.at(self.ground.middle(square).moved(offset, SIDE)));
        neighbours.into_iter().find(|&next| self.teleport(square, next).is_some()).map(|next| self.ground.middle(next))
    }
}
