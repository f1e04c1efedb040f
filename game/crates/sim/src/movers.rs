//! Floors and ceilings that move: doors, lifts, stairs and crushers are all one thing.
//!
//! ```text
//!   home --Out--> goal --Waiting--> --Back--> home, and round again if it repeats
//! ```

use serde::{Deserialize, Serialize};
use world::rules::{ActionId, Goal, Movement, Plane, Response, SoundId};
use world::{Point, Sector, SectorId};

use crate::Sim;
use crate::actors::PLAYER;
use crate::collision::Headroom;
use crate::damage::Blow;

/// A crusher hurts once in this many ticks.
const CRUSH_PERIOD: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Out,
    /// For this many more ticks.
    Waiting(u16),
    Back,
    /// Its last move is still being shown.
    Done,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Mover {
    pub sector: SectorId,
    pub action: ActionId,
    pub home: f64,
    pub goal: f64,
    /// How far the floor and the ceiling rose in the last tick.
    pub rise: [f64; 2],
    pub(crate) phase: Phase,
}

impl Mover {
    /// Whether it is still wanted.
    pub(crate) fn begin_tick(&mut self) -> bool {
        self.rise = [0.0; 2];
        self.phase != Phase::Done
    }
}

fn height(sector: &Sector, plane: Plane) -> f64 {
    if plane == Plane::Floor { sector.floor } else { sector.ceiling }
}

impl Sim {
    /// The height that a movement would take a sector to from where it is now.
    pub fn goal(&self, id: SectorId, movement: &Movement) -> f64 {
        let sector = &self.map[id];
        let neighbours = |plane: Plane| {
            let behind = self.layout.faces[id.0 as usize].iter().filter_map(|&face| self.map.sides(face)?.1);
            behind.filter(|side| side.sector != id).map(move |side| height(&self.map[side.sector], plane))
        };
        let own = height(sector, movement.plane);
        let found = match movement.goal {
            Goal::Own(plane) => Some(height(sector, plane)),
            Goal::Lowest(plane) => neighbours(plane).reduce(f64::min),
            Goal::Highest(plane) => neighbours(plane).reduce(f64::max),
            Goal::NextAbove(plane) => neighbours(plane).filter(|&height| height > own).reduce(f64::min),
        };
        let goal = sector.moves_to.unwrap_or(found.map_or(own, |found| found + movement.offset));
        let goal = if movement.plane == Plane::Floor { goal.min(sector.ceiling) } else { goal.max(sector.floor) };
        goal.clamp(-Point::LIMIT, Point::LIMIT)
    }

    /// Whether it began. One that is on its way back goes out again, as a closing door does.
    pub(crate) fn start_mover(&mut self, sector: SectorId, action: ActionId, movement: &Movement) -> bool {
        let (home, goal) = (height(&self.map[sector], movement.plane), self.goal(sector, movement));
        match self.state.movers.iter_mut().find(|mover| mover.sector == sector && mover.phase != Phase::Done) {
            Some(mover) if mover.phase == Phase::Back && movement.plane == Plane::Ceiling && !movement.repeats => {
                if mover.action != action {
                    return false;
                }
                mover.phase = Phase::Out;
            }
            None if goal != home => {
                self.state.movers.push(Mover { sector, action, home, goal, rise: [0.0; 2], phase: Phase::Out })
            }
            _ => return false,
        }
        self.sound_in(sector, movement.sound);
        true
    }

    pub(crate) fn stop_mover(&mut self, sector: SectorId) -> bool {
        let mover = self.state.movers.iter_mut().find(|mover| mover.sector == sector && mover.phase != Phase::Done);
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
            let Mover { sector, action, home, goal, phase, .. } = self.state.movers[place];
            let Response::Move(movement) = self.rules[action].response else { continue };
            let (next, sound) = match phase {
                Phase::Done => continue,
                Phase::Waiting(0) => (Phase::Back, movement.back_sound),
                Phase::Waiting(left) => (Phase::Waiting(left - 1), None),
                Phase::Out | Phase::Back => {
                    let (now, end) =
                        (height(&self.map[sector], movement.plane), if phase == Phase::Out { goal } else { home });
                    let to = if (end - now).abs() <= movement.speed {
                        end
                    } else {
                        now + movement.speed.copysign(end - now)
                    };
                    let has_moved = self.shift(sector, &movement, to);
                    self.state.movers[place].rise[movement.plane as usize] = if has_moved { to - now } else { 0.0 };
                    match (phase, movement.wait) {
                        (Phase::Back, _) if !has_moved => (Phase::Out, movement.sound),
                        _ if !has_moved || to != end => continue,
                        (Phase::Out, Some(wait)) => (Phase::Waiting(wait), movement.stop_sound),
                        (Phase::Back, _) if movement.repeats => (Phase::Out, movement.sound),
                        _ => (Phase::Done, movement.stop_sound),
                    }
                }
            };
            self.state.movers[place].phase = next;
            self.sound_in(sector, sound);
        }
    }

    /// Moves a plane and whatever rests on it, unless somebody would not fit and it does not crush.
    fn shift(&mut self, id: SectorId, movement: &Movement, to: f64) -> bool {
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
        let moves = movement.crush > 0 || !nearby.iter().any(|&index| is_squeezed(self, index));
        if moves {
            let sector = &mut self.map.sectors[id.0 as usize];
            (sector.floor, sector.ceiling) = (after.floor, after.ceiling);
            for &index in &nearby {
                self.settle(index);
                if self.state.ticks.is_multiple_of(CRUSH_PERIOD) && is_squeezed(self, index) {
                    self.hurt(index, Blow { damage: movement.crush, ..Blow::default() });
                }
            }
        }
        nearby.clear();
        self.nearby = nearby;
        moves
    }

    fn stands_in(&self, index: usize, sector: SectorId) -> bool {
        let (actor, space) = (&self.actors[index], self.space(index));
        let touches = |&face: &world::FaceId| {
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
