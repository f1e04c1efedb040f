//! Moving floors and ceilings. Doors, lifts, stairs and crushers all use one type, [`Mover`].
//!
//! ```text
//!   home --Out--> goal --Waiting--> --Back--> home, and round again if it repeats
//! ```

use world::rules::{ActionBehaviour, ActionId, FloorTextureChange, FloorTextureSource, Plane, PlaneMovement, SoundId};
use world::{FaceId, Point, SectorId};

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER};
use crate::body::Headroom;
use crate::damage::DamageInfo;
use crate::floor_style::FloorStyle;
use crate::mover_goals::height;

/// A crusher hurts once in this many ticks.
const CRUSH_PERIOD: u64 = 4;
const MOVING_SOUND_PERIOD: u64 = 8;
const CORPSE_HEIGHT: f64 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoverPhase {
    Out,
    /// Waiting at the goal, for this many more ticks.
    Waiting(u16),
    Back,
    /// Waiting at home before the next cycle, for this many more ticks.
    Resting(u16),
    /// The mover has finished, and is kept only so that its last move can be interpolated.
    Done,
}

#[derive(Clone, Copy, Debug)]
pub struct Mover {
    pub sector: SectorId,
    pub action: ActionId,
    pub home: f64,
    pub goal: f64,
    /// How far the floor rose in the last tick.
    pub floor_rise: f64,
    /// How far the ceiling rose in the last tick.
    pub ceiling_rise: f64,
    pub(crate) phase: MoverPhase,
    pub is_paused: bool,
    /// The mover has crushed an actor during the current phase.
    pub(crate) is_crushing: bool,
    /// The floor style that the sector gets when the mover is done.
    pub(crate) floor_style: Option<FloorStyle>,
}

#[derive(Clone, Copy)]
enum MoveResult {
    Blocked,
    Moved,
    Arrived,
}

impl Mover {
    fn is_in(&self, sector: SectorId) -> bool {
        self.sector == sector && self.phase != MoverPhase::Done
    }

    /// Resets `floor_rise` and `ceiling_rise`. Returns whether the mover should be kept.
    pub(crate) fn begin_tick(&mut self) -> bool {
        self.floor_rise = 0.0;
        self.ceiling_rise = 0.0;
        self.phase != MoverPhase::Done
    }
}

impl Sim {
    pub fn is_moving(&self, sector: SectorId) -> bool {
        self.state.movers.iter().any(|mover| mover.is_in(sector))
    }

    /// Starts a movement, or triggers a moving sector again. Returns whether anything changed. `front` is the sector in
    /// front of the line that activated the movement, if a line did.
    pub(crate) fn start_movement(
        &mut self,
        sector: SectorId,
        action: ActionId,
        movement: &PlaneMovement,
        activator: ActorSlot,
        front: Option<SectorId>,
    ) -> bool {
        if self.is_moving(sector) {
            return self.retrigger_mover(sector, action, movement, activator);
        }
        if movement.spread.is_none() {
            return self.start_mover(sector, self.movement_goal(sector, movement), front, action, movement);
        }
        let mut has_begun = false;
        for affected in self.affected_sectors(sector, movement) {
            if !self.is_moving(affected.sector) {
                has_begun |= self.start_mover(affected.sector, affected.goal, affected.beyond_ring, action, movement);
            }
        }
        has_begun
    }

    fn start_mover(
        &mut self,
        sector: SectorId,
        goal: f64,
        model: Option<SectorId>,
        action: ActionId,
        movement: &PlaneMovement,
    ) -> bool {
        let now = height(&self.map[sector], movement.plane);
        let plane = movement.plane;
        let home = movement.return_goal.and_then(|home| self.height_of(sector, plane, home));
        // A repeating mover's range must include the height at which it starts.
        let home = home.filter(|home| !movement.repeats || (home - goal).abs() > (now - goal).abs());
        let home = home.map_or(now, |home| self.clamp_goal(sector, plane, home));
        let moves = goal != now || home != now;
        let mut has_worked = moves;
        let mut floor_style = None;
        if let Some(FloorTextureChange { source: from, effect }) = movement.texture_change {
            let level = || self.neighbours(sector).find(|&other| self.map[other].floor == goal);
            let model = if from == FloorTextureSource::Goal && movement.spread.is_none() { level() } else { model };
            floor_style = model.map(|model| self.copied_floor_style(sector, model, effect));
            if let Some(floor_style) = floor_style.take_if(|_| from == FloorTextureSource::Line || !moves) {
                has_worked |= self.change_floor(sector, floor_style);
            }
        }
        if moves {
            self.state.movers.push(Mover {
                sector,
                action,
                home,
                goal,
                floor_rise: 0.0,
                ceiling_rise: 0.0,
                phase: MoverPhase::Out,
                is_paused: false,
                is_crushing: false,
                floor_style,
            });
            self.play_sector_sound(sector, movement.sound);
        }
        has_worked
    }

    /// Handles an action on a sector that is already moving. A paused mover resumes, a closing door opens again, and
    /// the player can close a door whose movement `reverses`. Returns whether anything changed.
    fn retrigger_mover(
        &mut self,
        sector: SectorId,
        action: ActionId,
        movement: &PlaneMovement,
        activator: ActorSlot,
    ) -> bool {
        let Some(mover) = self.state.movers.iter_mut().find(|mover| mover.is_in(sector)) else { return false };
        let ActionBehaviour::Move(own) = self.rules[mover.action].behaviour else { return false };
        let is_door = own.plane == Plane::Ceiling && !own.repeats && own.wait_ticks.is_some();
        let sound = match mover.phase {
            _ if mover.is_paused => return movement.repeats && std::mem::take(&mut mover.is_paused),
            MoverPhase::Back if is_door && ((mover.action == action && movement.reopens) || movement.reverses) => {
                mover.phase = MoverPhase::Out;
                own.sound
            }
            MoverPhase::Out | MoverPhase::Waiting(_) if is_door && movement.reverses && activator == PLAYER => {
                mover.phase = MoverPhase::Back;
                own.back_sound
            }
            _ => return false,
        };
        self.play_sector_sound(sector, sound);
        true
    }

    pub(crate) fn pause_mover(&mut self, sector: SectorId) -> bool {
        let repeats =
            |mover: &Mover| matches!(self.rules[mover.action].behaviour, ActionBehaviour::Move(own) if own.repeats);
        let mover = self.state.movers.iter_mut().find(|mover| mover.is_in(sector) && repeats(mover));
        let Some(mover) = mover else { return false };
        let was_running = !mover.is_paused;
        mover.is_paused = true;
        was_running
    }

    pub(crate) fn stop_mover(&mut self, sector: SectorId) -> bool {
        let mover = self.state.movers.iter_mut().find(|mover| mover.is_in(sector));
        let Some(mover) = mover else { return false };
        mover.phase = MoverPhase::Done;
        true
    }

    /// Plays a sound at the point of the sector's bounding box that is nearest to the player, however long the sector
    /// is.
    fn play_sector_sound(&mut self, sector: SectorId, sound: Option<SoundId>) {
        let bounds = self.tables.bounds[sector.0 as usize];
        let listener = self.actors[PLAYER].body.at;
        let [x, y] =
            Point { x: listener.x.clamp(bounds.min.x, bounds.max.x), y: listener.y.clamp(bounds.min.y, bounds.max.y) }
                .units();
        self.play_sound(sound, Some([x, y, self.map[sector].floor]));
    }

    pub(crate) fn run_movers(&mut self) {
        // A kill by a crusher may start other movers, which are appended to the list.
        for mover_index in 0..self.state.movers.len() {
            let Mover { sector, action, phase, is_paused, floor_style, .. } = self.state.movers[mover_index];
            let ActionBehaviour::Move(movement) = self.rules[action].behaviour else { continue };
            if is_paused {
                continue;
            }
            let (next, sound) = match phase {
                MoverPhase::Done => continue,
                MoverPhase::Waiting(0) => (MoverPhase::Back, movement.back_sound),
                MoverPhase::Waiting(left) => (MoverPhase::Waiting(left - 1), None),
                MoverPhase::Resting(0) => (MoverPhase::Out, movement.sound),
                MoverPhase::Resting(left) => (MoverPhase::Resting(left - 1), None),
                MoverPhase::Out | MoverPhase::Back => {
                    match (phase, self.advance(mover_index, &movement), movement.wait_ticks) {
                        (MoverPhase::Back, MoveResult::Blocked, _) => (MoverPhase::Out, movement.sound),
                        (_, MoveResult::Blocked | MoveResult::Moved, _) => continue,
                        (MoverPhase::Out, _, Some(wait)) => (MoverPhase::Waiting(wait), movement.stop_sound),
                        (MoverPhase::Back, ..) if movement.repeats && movement.rest_ticks > 0 => {
                            (MoverPhase::Resting(movement.rest_ticks), movement.stop_sound)
                        }
                        (MoverPhase::Back, ..) if movement.repeats => (MoverPhase::Out, movement.sound),
                        _ => (MoverPhase::Done, movement.stop_sound),
                    }
                }
            };
            if let Some(floor_style) = floor_style
                && next == MoverPhase::Done
            {
                self.change_floor(sector, floor_style);
            }
            self.state.movers[mover_index].phase = next;
            self.state.movers[mover_index].is_crushing = false;
            self.play_sector_sound(sector, sound);
        }
    }

    fn advance(&mut self, mover_index: usize, movement: &PlaneMovement) -> MoveResult {
        let Mover { sector, home, goal, phase, is_crushing, .. } = self.state.movers[mover_index];
        let now = height(&self.map[sector], movement.plane);
        let end = if phase == MoverPhase::Out { goal } else { home };
        let speed = if is_crushing { movement.crush_speed } else { movement.speed };
        let jumps = phase == MoverPhase::Out
            && movement.snaps_to_goal
            && movement.direction.is_some_and(|direction| direction.opposes(end - now));
        let to = if jumps || (end - now).abs() <= speed { end } else { now + speed.copysign(end - now) };
        let Some(has_crushed) = self.move_plane(sector, movement, to) else { return MoveResult::Blocked };
        let mover = &mut self.state.movers[mover_index];
        let rise = if jumps { 0.0 } else { to - now };
        match movement.plane {
            Plane::Floor => mover.floor_rise = rise,
            Plane::Ceiling => mover.ceiling_rise = rise,
        }
        mover.is_crushing |= has_crushed;
        if self.state.ticks.is_multiple_of(MOVING_SOUND_PERIOD) {
            self.play_sector_sound(sector, movement.moving_sound);
        }
        if to == end { MoveResult::Arrived } else { MoveResult::Moved }
    }

    /// Moves a floor or ceiling and the actors that rest on it. Returns whether an actor is being crushed. Returns
    /// `None`, and moves nothing, if an actor would not fit and the movement does not crush.
    fn move_plane(&mut self, id: SectorId, movement: &PlaneMovement, to: f64) -> Option<bool> {
        let before = Headroom::of(&self.map[id]);
        let after = match movement.plane {
            Plane::Floor => Headroom { floor: to, ..before },
            Plane::Ceiling => Headroom { ceiling: to, ..before },
        };
        let mut nearby = std::mem::take(&mut self.nearby);
        nearby.extend(
            self.actors.near(self.tables.bounds[id.0 as usize], 0.0).filter(|&actor| self.stands_in(actor, id)),
        );
        let is_closing = after.ceiling - after.floor < before.ceiling - before.floor;
        let is_squeezed = |sim: &Self, actor: ActorSlot| {
            let data = &sim.actors[actor];
            let headroom = sim.actors[actor].headroom.within(after);
            is_closing && data.is_alive() && headroom.ceiling - headroom.floor < sim.rules[data.kind].effective_height()
        };
        let squeezes = nearby.iter().any(|&actor| is_squeezed(self, actor));
        let moves = movement.crush_damage > 0 || !squeezes;
        if moves {
            let sector = &mut self.map.sectors[id.0 as usize];
            sector.floor = after.floor;
            sector.ceiling = after.ceiling;
            for &actor in &nearby {
                self.update_headroom(actor);
                if self.state.ticks.is_multiple_of(CRUSH_PERIOD) && is_squeezed(self, actor) {
                    self.apply_damage(actor, DamageInfo { damage: movement.crush_damage, ..DamageInfo::default() });
                } else if is_closing && after.ceiling - after.floor < CORPSE_HEIGHT {
                    self.crush_corpse(actor);
                }
            }
        }
        nearby.clear();
        self.nearby = nearby;
        moves.then_some(squeezes)
    }

    fn crush_corpse(&mut self, actor: ActorSlot) {
        let data = &self.actors[actor];
        if let Some(crushed) = self.rules[data.kind].crushed
            && data.is_resting_corpse()
        {
            self.enter_state(actor, crushed);
        }
    }

    fn stands_in(&self, actor: ActorSlot, sector: SectorId) -> bool {
        let data = &self.actors[actor];
        let collider = self.collider(actor);
        let touches = |&face: &FaceId| {
            let line = &self.map[face.line()];
            line.back.is_some() && !line.blocking && collider.touches(data.body.at, line.edge)
        };
        data.sector == sector || (data.is_solid && self.tables.faces[sector.0 as usize].iter().any(touches))
    }

    /// Updates an actor's headroom and height after the floor or ceiling around it has moved.
    fn update_headroom(&mut self, actor: ActorSlot) {
        let data = &self.actors[actor];
        let rule = &self.rules[self.actors[actor].kind];
        let own = Headroom::of(&self.map[data.sector]);
        let headroom = if data.is_solid { self.collider(actor).headroom(data.body, own) } else { own };
        let feet = match rule.ceiling_offset {
            Some(drop) => own.ceiling - drop,
            None if data.contact_attack.is_some() && !data.is_solid => data.body.feet,
            None if data.body.feet <= data.headroom.floor => headroom.floor,
            None => data.body.feet.min(headroom.ceiling - rule.effective_height()).max(headroom.floor),
        };
        self.actors[actor].headroom = headroom;
        self.actors[actor].body.feet = feet;
    }
}
