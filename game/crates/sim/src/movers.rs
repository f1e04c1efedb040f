//! Floors and ceilings that move: doors, lifts, stairs and crushers are all one thing.
//!
//! ```text
//!   home --Out--> goal --Waiting--> --Back--> home, and round again if it repeats
//! ```

use world::rules::{ActionId, Model, Movement, Plane, Refloor, Response, SoundId};
use world::{FaceId, Point, SectorId};

use crate::Sim;
use crate::actors::PLAYER;
use crate::collision::Headroom;
use crate::damage::Blow;
use crate::destinations::height;
use crate::floors::Flooring;

/// A crusher hurts once in this many ticks.
const CRUSH_PERIOD: u64 = 4;
const GRIND_PERIOD: u64 = 8;
const CORPSE_HEIGHT: f64 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Out,
    /// For this many more ticks.
    Waiting(u16),
    Back,
    /// Likewise, before another round.
    Resting(u16),
    /// Its last move is still being shown.
    Done,
}

#[derive(Clone, Copy, Debug)]
pub struct Mover {
    pub sector: SectorId,
    pub action: ActionId,
    pub home: f64,
    pub goal: f64,
    /// How far the floor and the ceiling rose in the last tick.
    pub rise: [f64; 2],
    pub(crate) phase: Phase,
    pub is_paused: bool,
    /// It has had somebody in its way, on this leg.
    pub(crate) is_crushing: bool,
    /// What the floor becomes when it is done.
    pub(crate) flooring: Option<Flooring>,
}

#[derive(Clone, Copy)]
enum Progress {
    Blocked,
    Moved,
    Arrived,
}

impl Mover {
    fn is_in(&self, sector: SectorId) -> bool {
        self.sector == sector && self.phase != Phase::Done
    }

    /// Whether it is still wanted.
    pub(crate) fn begin_tick(&mut self) -> bool {
        self.rise = [0.0; 2];
        self.phase != Phase::Done
    }
}

impl Sim {
    pub fn is_moving(&self, sector: SectorId) -> bool {
        self.state.movers.iter().any(|mover| mover.is_in(sector))
    }

    /// Whether anything came of it. `front` is the sector before the line that set it off, if one did.
    pub(crate) fn start_movement(
        &mut self,
        sector: SectorId,
        (action, movement): (ActionId, &Movement),
        index: usize,
        front: Option<SectorId>,
    ) -> bool {
        if self.is_moving(sector) {
            return self.turn_mover(sector, action, movement, index);
        }
        if movement.spread.is_none() {
            return self.start_mover((sector, self.goal(sector, movement), front), action, movement);
        }
        let reach = self.reach_of(sector, movement).into_iter();
        reach.fold(false, |has_begun, course| {
            has_begun | (!self.is_moving(course.0) && self.start_mover(course, action, movement))
        })
    }

    fn start_mover(
        &mut self,
        (sector, goal, model): (SectorId, f64, Option<SectorId>),
        action: ActionId,
        movement: &Movement,
    ) -> bool {
        let (now, plane) = (height(&self.map[sector], movement.plane), movement.plane);
        let home = movement.home.and_then(|home| self.height_of(sector, plane, home));
        // What goes to and fro takes in where it began.
        let home = home.filter(|home| !movement.repeats || (home - goal).abs() > (now - goal).abs());
        let home = home.map_or(now, |home| self.kept_apart(sector, plane, home));
        let moves = goal != now || home != now;
        let (mut has_worked, mut flooring) = (moves, None);
        if let Some(Refloor { model: from, effect }) = movement.refloor {
            let level = || self.neighbours(sector).find(|&other| self.map[other].floor == goal);
            let model = if from == Model::Goal && movement.spread.is_none() { level() } else { model };
            flooring = model.map(|model| self.flooring_like(sector, model, effect));
            if let Some(flooring) = flooring.take_if(|_| from == Model::Line || !moves) {
                has_worked |= self.refloor(sector, flooring);
            }
        }
        if moves {
            let (rise, phase, is_paused, is_crushing) = ([0.0; 2], Phase::Out, false, false);
            self.state.movers.push(Mover { sector, action, home, goal, rise, phase, is_paused, is_crushing, flooring });
            self.sound_in(sector, movement.sound);
        }
        has_worked
    }

    /// One that is paused goes on; a closing door opens again; and the player can close one that `reverses`.
    fn turn_mover(&mut self, sector: SectorId, action: ActionId, movement: &Movement, index: usize) -> bool {
        let Some(mover) = self.state.movers.iter_mut().find(|mover| mover.is_in(sector)) else { return false };
        let Response::Move(own) = self.rules[mover.action].response else { return false };
        let is_door = own.plane == Plane::Ceiling && !own.repeats && own.wait.is_some();
        let sound = match mover.phase {
            _ if mover.is_paused => return movement.repeats && std::mem::take(&mut mover.is_paused),
            Phase::Back if is_door && ((mover.action == action && movement.reopens) || movement.reverses) => {
                mover.phase = Phase::Out;
                own.sound
            }
            Phase::Out | Phase::Waiting(_) if is_door && movement.reverses && index == PLAYER => {
                mover.phase = Phase::Back;
                own.back_sound
            }
            _ => return false,
        };
        self.sound_in(sector, sound);
        true
    }

    pub(crate) fn pause_mover(&mut self, sector: SectorId) -> bool {
        let repeats = |mover: &Mover| matches!(self.rules[mover.action].response, Response::Move(own) if own.repeats);
        let mover = self.state.movers.iter_mut().find(|mover| mover.is_in(sector) && repeats(mover));
        mover.is_some_and(|mover| !std::mem::replace(&mut mover.is_paused, true))
    }

    pub(crate) fn stop_mover(&mut self, sector: SectorId) -> bool {
        let mover = self.state.movers.iter_mut().find(|mover| mover.is_in(sector));
        mover.map(|mover| mover.phase = Phase::Done).is_some()
    }

    /// It is heard from its nearest part, however long the sector is.
    fn sound_in(&mut self, sector: SectorId, sound: Option<SoundId>) {
        let (bounds, ear) = (self.layout.bounds[sector.0 as usize], self.actors[PLAYER].body.at);
        let [x, y] =
            Point { x: ear.x.clamp(bounds.min.x, bounds.max.x), y: ear.y.clamp(bounds.min.y, bounds.max.y) }.units();
        self.play_sound(sound, Some([x, y, self.map[sector].floor]));
    }

    pub(crate) fn run_movers(&mut self) {
        // A crusher's kill may start others, which go on the end.
        for place in 0..self.state.movers.len() {
            let Mover { sector, action, phase, is_paused, flooring, .. } = self.state.movers[place];
            let (Response::Move(movement), false) = (self.rules[action].response, is_paused) else { continue };
            let (next, sound) = match phase {
                Phase::Done => continue,
                Phase::Waiting(0) => (Phase::Back, movement.back_sound),
                Phase::Waiting(left) => (Phase::Waiting(left - 1), None),
                Phase::Resting(0) => (Phase::Out, movement.sound),
                Phase::Resting(left) => (Phase::Resting(left - 1), None),
                Phase::Out | Phase::Back => match (phase, self.advance(place, &movement), movement.wait) {
                    (Phase::Back, Progress::Blocked, _) => (Phase::Out, movement.sound),
                    (_, Progress::Blocked | Progress::Moved, _) => continue,
                    (Phase::Out, _, Some(wait)) => (Phase::Waiting(wait), movement.stop_sound),
                    (Phase::Back, ..) if movement.repeats && movement.rest > 0 => {
                        (Phase::Resting(movement.rest), movement.stop_sound)
                    }
                    (Phase::Back, ..) if movement.repeats => (Phase::Out, movement.sound),
                    _ => (Phase::Done, movement.stop_sound),
                },
            };
            if let Some(flooring) = flooring.filter(|_| next == Phase::Done) {
                self.refloor(sector, flooring);
            }
            (self.state.movers[place].phase, self.state.movers[place].is_crushing) = (next, false);
            self.sound_in(sector, sound);
        }
    }

    fn advance(&mut self, place: usize, movement: &Movement) -> Progress {
        let Mover { sector, home, goal, phase, is_crushing, .. } = self.state.movers[place];
        let (now, end) = (height(&self.map[sector], movement.plane), if phase == Phase::Out { goal } else { home });
        let speed = if is_crushing { movement.crush_speed } else { movement.speed };
        let jumps = phase == Phase::Out && movement.jumps && movement.way.is_some_and(|way| way * (end - now) < 0.0);
        let to = if jumps || (end - now).abs() <= speed { end } else { now + speed.copysign(end - now) };
        let Some(has_crushed) = self.shift(sector, movement, to) else { return Progress::Blocked };
        let mover = &mut self.state.movers[place];
        mover.rise[movement.plane as usize] = if jumps { 0.0 } else { to - now };
        mover.is_crushing |= has_crushed;
        if self.state.ticks.is_multiple_of(GRIND_PERIOD) {
            self.sound_in(sector, movement.moving_sound);
        }
        if to == end { Progress::Arrived } else { Progress::Moved }
    }

    /// Moves a plane and whatever rests on it, unless somebody would not fit and it does not crush.
    /// Gives whether somebody does not.
    fn shift(&mut self, id: SectorId, movement: &Movement, to: f64) -> Option<bool> {
        let before = Headroom::of(&self.map[id]);
        let after = match movement.plane {
            Plane::Floor => Headroom { floor: to, ..before },
            Plane::Ceiling => Headroom { ceiling: to, ..before },
        };
        let mut nearby = std::mem::take(&mut self.nearby);
        nearby.extend(
            self.actors.near(self.layout.bounds[id.0 as usize], 0.0).filter(|&index| self.stands_in(index, id)),
        );
        let is_closing = after.ceiling - after.floor < before.ceiling - before.floor;
        let is_squeezed = |sim: &Self, index: usize| {
            let (actor, room) = (&sim.actors[index], sim.actors[index].room.within(after));
            is_closing && actor.is_alive() && room.ceiling - room.floor < sim.rules[actor.kind].stature()
        };
        let squeezes = nearby.iter().any(|&index| is_squeezed(self, index));
        let moves = movement.crush > 0 || !squeezes;
        if moves {
            let sector = &mut self.map.sectors[id.0 as usize];
            (sector.floor, sector.ceiling) = (after.floor, after.ceiling);
            for &index in &nearby {
                self.settle(index);
                if self.state.ticks.is_multiple_of(CRUSH_PERIOD) && is_squeezed(self, index) {
                    self.hurt(index, Blow { damage: movement.crush, ..Blow::default() });
                } else if is_closing && after.ceiling - after.floor < CORPSE_HEIGHT {
                    self.flatten(index);
                }
            }
        }
        nearby.clear();
        self.nearby = nearby;
        moves.then_some(squeezes)
    }

    fn flatten(&mut self, index: usize) {
        let actor = &self.actors[index];
        if let Some(crushed) = self.rules[actor.kind].crushed.filter(|_| actor.is_at_rest_and_dead()) {
            self.enter(index, crushed);
        }
    }

    fn stands_in(&self, index: usize, sector: SectorId) -> bool {
        let (actor, space) = (&self.actors[index], self.space(index));
        let touches = |&face: &FaceId| {
            let line = &self.map[face.line()];
            line.back.is_some() && !line.blocking && space.touches(actor.body.at, line.edge)
        };
        actor.sector == sector || (actor.is_solid && self.layout.faces[sector.0 as usize].iter().any(touches))
    }

    /// After the heights round an actor have changed.
    fn settle(&mut self, index: usize) {
        let (actor, rule) = (&self.actors[index], &self.rules[self.actors[index].kind]);
        let own = Headroom::of(&self.map[actor.sector]);
        let room = if actor.is_solid { self.space(index).headroom(actor.body, own) } else { own };
        let feet = match rule.hangs {
            Some(drop) => own.ceiling - drop,
            None if actor.payload.is_some() && !actor.is_solid => actor.body.feet,
            None if actor.body.feet <= actor.room.floor => room.floor,
            None => actor.body.feet.min(room.ceiling - rule.stature()).max(room.floor),
        };
        (self.actors[index].room, self.actors[index].body.feet) = (room, feet);
    }
}
