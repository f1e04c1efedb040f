//! Whether one can step or leap from square to square: as things stand, and as doors and lifts could make them.

use sim::{GRAVITY, HIGHEST_STEP, Sim};
use world::rules::{Action, Plane, Response};
use world::{Edge, FaceId, Point, SectorId, TriggerId};

use crate::ground::{Ground, SIDE};

/// No leap begins at a drop as small as this.
pub const LOW_STEP: f64 = 12.0;
/// In squares.
const LONGEST_RUN_UP: u32 = 24;
const LONGEST_LEAP: u32 = 64;

/// The lowest and highest that a floor can be, and the highest that a ceiling can.
#[derive(Clone, Copy, PartialEq)]
pub struct Room {
    pub floors: [f64; 2],
    ceiling: f64,
}

#[derive(Clone)]
pub struct Ways<'a> {
    pub sim: &'a Sim,
    pub ground: &'a Ground,
    /// These two are by sector.
    rooms: Vec<Room>,
    harms: Vec<i32>,
    stature: f64,
}

impl<'a> Ways<'a> {
    fn new(sim: &'a Sim, ground: &'a Ground) -> Self {
        let rooms = Vec::from_iter(
            sim.map().sectors.iter().map(|sector| Room { floors: [sector.floor; 2], ceiling: sector.ceiling }),
        );
        let mut harms = vec![0; rooms.len()];
        let is_safe = |(power, age): (&world::rules::Power, u64)| {
            (power.insulates || power.protects) && power.lasts.is_none_or(|lasts| age + 350 < lasts.into())
        };
        for (sector, effect) in
            sim.effects().filter(|(_, effect)| effect.exits_at.is_none() && !sim.powers().any(is_safe))
        {
            harms[sector.0 as usize] = effect.damage;
        }
        Self { sim, ground, rooms, harms, stature: sim.rules()[sim.avatar().kind].stature() }
    }

    pub fn as_they_are(sim: &'a Sim, ground: &'a Ground) -> Self {
        let mut ways = Self::new(sim, ground);
        for mover in sim.movers().iter().filter(|mover| !mover.is_paused) {
            // A crusher is entered only as it opens.
            let crushes = matches!(sim.rules()[mover.action].response, Response::Move(movement) if movement.crush > 0 && movement.repeats);
            let is_under = ground.within(sim.avatar().at(), SIDE).any(|at| ground.sectors(at).contains(&mover.sector));
            if crushes && !is_under && mover.rise[1] - mover.rise[0] <= 0.0 {
                ways.rooms[mover.sector.0 as usize].ceiling = f64::MIN;
            }
        }
        ways
    }

    /// With all that is moving.
    pub fn as_they_will_be(sim: &'a Sim, ground: &'a Ground) -> Self {
        let mut ways = Self::new(sim, ground);
        for mover in sim.movers().iter().filter(|mover| !mover.is_paused) {
            let Response::Move(movement) = sim.rules()[mover.action].response else { continue };
            for height in [Some(mover.goal), movement.wait.map(|_| mover.home)].into_iter().flatten() {
                ways.allow(mover.sector, movement.plane, height);
            }
        }
        ways
    }

    /// Whether that is new.
    pub fn allow(&mut self, sector: SectorId, plane: Plane, height: f64) -> bool {
        let room = &mut self.rooms[sector.0 as usize];
        let wider = match plane {
            Plane::Floor => Room { floors: [room.floors[0].min(height), room.floors[1].max(height)], ..*room },
            Plane::Ceiling => Room { ceiling: room.ceiling.max(height), ..*room },
        };
        std::mem::replace(room, wider) != wider
    }

    pub fn room(&self, square: usize) -> Room {
        let open = Room { floors: [f64::MIN; 2], ceiling: f64::MAX };
        self.ground.sectors(square).iter().map(|sector| self.rooms[sector.0 as usize]).fold(open, |a, b| Room {
            floors: [0, 1].map(|end| a.floors[end].max(b.floors[end])),
            ceiling: a.ceiling.min(b.ceiling),
        })
    }

    /// Whether a player here is held up only by the ledge beside them.
    pub fn overhangs(&self, square: usize) -> bool {
        let sectors = self.ground.sectors(square);
        sectors.len() > 1 && self.room(square).floors[0] - self.rooms[sectors[0].0 as usize].floors[1] > HIGHEST_STEP
    }

    /// The floor's damage.
    pub fn harm(&self, square: usize) -> i32 {
        let own = self.ground.sectors(square)[0].0 as usize;
        if self.harms[own] > 0 && self.room(square).floors[0] <= self.rooms[own].floors[0] {
            self.harms[own]
        } else {
            0
        }
    }

    /// How far down it is, if one can go from a square to its neighbour.
    #[inline]
    pub fn drop(&self, from: usize, to: usize) -> Option<f64> {
        if self.ground.squares[from].zone == self.ground.squares[to].zone {
            return Some(0.0);
        }
        let (here, there) = (self.room(from), self.room(to));
        let fits = there.floors[0] - here.floors[1] <= HIGHEST_STEP
            && there.ceiling - there.floors[0].max(here.floors[0]) >= self.stature;
        fits.then_some(here.floors[0] - there.floors[1])
    }

    /// Where one would count as standing, with their feet there.
    pub fn square_for(&self, at: Point, feet: f64) -> Option<usize> {
        let misfit = |&square: &usize| {
            let Room { floors, ceiling } = self.room(square);
            let cramp = if ceiling - floors[0] < self.stature { 100.0 } else { 0.0 };
            (self.ground.middle(square).distance(at) + cramp + (floors[0] - feet).max(feet - floors[1]).max(0.0)) as u32
        };
        self.ground.within(at, 3.5 * SIDE).min_by_key(misfit)
    }

    /// A lift does not rise with somebody half off it, under a lower ceiling.
    pub fn waiting_place(&self, square: usize) -> usize {
        let (at, own) = (self.ground.middle(square), self.ground.sectors(square)[0]);
        let clear = self
            .ground
            .within(at, 2.0 * SIDE)
            .filter(|&other| self.sim.is_moving(own) && self.ground.sectors(other) == [own]);
        clear.min_by_key(|&other| self.ground.middle(other).distance(at) as u32).unwrap_or(square)
    }

    pub fn own_square(&self) -> Option<usize> {
        self.square_for(self.sim.avatar().at(), self.sim.avatar().feet())
    }

    /// The trigger that the player could set off from that side.
    pub fn armed(&self, face: FaceId) -> Option<(TriggerId, &'a Action)> {
        let trigger = self.sim.map().sides(face)?.0.trigger?;
        let action = self.sim.live_action(trigger)?;
        let has_key = action.key.is_none_or(|key| self.sim.player().inventory.unlocks(key, self.sim.rules()));
        (has_key && action.is_for_player && !(action.is_front_only && face.is_back())).then_some((trigger, action))
    }

    /// The triggers that a step sets off.
    pub fn crossed(&self, from: usize, to: usize) -> impl Iterator<Item = (TriggerId, &'a Action)> {
        let path = Edge { start: self.ground.middle(from), end: self.ground.middle(to) };
        let nearby = &self.ground.squares[from].triggers;
        let walked_over = nearby.iter().filter_map(move |&line| {
            let edge = self.sim.map()[line].edge;
            path.crossing(edge)?;
            Some(FaceId::new(line, edge.side(path.start) < 0))
        });
        let brushed = (!nearby.is_empty()).then(|| self.sim.faces_brushed_by_player(path));
        let faces = walked_over.chain(brushed.into_iter().flatten());
        faces.filter_map(|face| self.armed(face)).filter(|(_, action)| action.triggers.on_cross)
    }

    /// Where a step comes out, if it crosses into a teleporter.
    pub fn teleport(&self, from: usize, to: usize) -> Option<Point> {
        let mut teleporters =
            self.crossed(from, to).filter(|(_, action)| matches!(action.response, Response::Teleport(..)));
        teleporters
            .find_map(|(trigger, _)| Some(self.sim.landing(self.sim.map().triggers[trigger.0 as usize].target)?.at))
    }

    /// Whether one can walk straight there from a place in that square, with no fall, burn or teleport.
    pub fn is_level_walk(&self, from: usize, path: Edge) -> bool {
        let steps = (path.length() / (SIDE * 0.75)).ceil();
        let walked = (1..=steps as u32).try_fold(from, |square, step| {
            let next = self.ground.at(Point::from_units(path.at(f64::from(step) / steps)))?;
            let is_safe = next == square
                || (self.drop(square, next)? <= HIGHEST_STEP
                    && !self.overhangs(next)
                    && self.harm(next) <= self.harm(from)
                    && self.teleport(square, next).is_none());
            is_safe.then_some(next)
        });
        walked.is_some()
    }

    /// How far back from a square one can go, to run at it in that direction.
    pub fn run_up(&self, edge: usize, direction: [f64; 2]) -> f64 {
        let (start, mut square) = (self.ground.middle(edge), edge);
        let is_clear = |&back: &u32| {
            let earlier = self.ground.at(start.moved(direction, -SIDE * f64::from(back)));
            let is_level =
                |&earlier: &usize| self.drop(earlier, square).is_some() && self.drop(square, earlier).is_some();
            earlier.filter(is_level).map(|earlier| square = earlier).is_some()
        };
        SIDE * (1..=LONGEST_RUN_UP).take_while(is_clear).count() as f64
    }

    /// The highest footing beyond a gap that a run off a ledge can reach.
    pub fn leap(&self, from: usize, direction: [f64; 2]) -> Option<usize> {
        // Most lead nowhere at any speed, and the run-up is slow to measure.
        self.leap_after(from, direction, SIDE * f64::from(LONGEST_RUN_UP))?;
        self.leap_after(from, direction, self.run_up(from, direction))
    }

    fn leap_after(&self, from: usize, direction: [f64; 2], run_up: f64) -> Option<usize> {
        let (start, top) = (self.ground.middle(from), self.room(from).floors[1]);
        // Running and sidestepping at once, a player's speed grows about so with the run-up.
        let speed = 2.3 * (run_up + SIDE).powf(0.39);
        let (mut last, mut bottom, mut best) = (from, top, None);
        for distance in (1..=LONGEST_LEAP).map(|squares| SIDE * f64::from(squares)) {
            let Some(next) = self.ground.at(start.moved(direction, distance)) else { break };
            let Room { floors: [low, high], ceiling } = self.room(next);
            if last == from && low >= top - LOW_STEP {
                // It may take two squares to leave this one's row.
                (distance < 2.0 * SIDE && low <= top).then_some(())?;
                continue;
            }
            let ticks = distance / speed;
            let feet = top - GRAVITY * ticks * (ticks + 1.0) / 2.0;
            if low - feet > HIGHEST_STEP
                || ceiling - feet.max(low) < self.stature
                || self.teleport(last, next).is_some()
            {
                break;
            }
            if high - bottom > HIGHEST_STEP && best.is_none_or(|(_, best)| high - best > HIGHEST_STEP) {
                best = Some((next, high));
            }
            if feet <= low {
                break;
            }
            (last, bottom) = (next, bottom.min(high));
        }
        best.map(|(square, _)| square)
    }
}
