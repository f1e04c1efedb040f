//! Moving floors and ceilings. Doors, lifts, stairs and crushers all use one type, [`Mover`].
//!
//! ```text
//!   home --Out--> goal --Waiting--> --Back--> home, and round again if it repeats
//! ```

use world::rules::{
    ActionBehaviour, ActionId, Compatibility, FloorTextureChange, FloorTextureSource, HeightGoal, Physics, Plane,
    PlaneDirection, PlaneMovement, SoundId,
};
use world::{Point, SectorId, Tag, TriggerTarget};

use crate::Sim;
use crate::actor::PLAYER;
use crate::body::Headroom;
use crate::cause::Cause;
use crate::floor_style::FloorStyle;
use crate::mover_goals::{AffectedSector, height};
use crate::plane_moves::Crush;

const MOVING_SOUND_PERIOD: u64 = 8;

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
    /// The mover goes the opposite way to its action, which alternates.
    pub(crate) is_reversed: bool,
    /// The tag of the sectors whose light follows this door.
    pub(crate) lit_tag: Option<Tag>,
    /// The texture and effect that the sector gets when the mover is done.
    pub(crate) floor_style: Option<FloorStyle>,
}

#[derive(Clone, Copy)]
enum MoveResult {
    Blocked,
    Moved,
    Arrived,
}

/// One tick's move of a plane.
struct PlaneStep {
    to: f64,
    /// The step ends the plane's way out or back.
    arrives: bool,
    /// The step is a jump, which is not interpolated.
    is_instant: bool,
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

    /// Whether a sector has a mover that keeps `movement` from starting there.
    pub(crate) fn is_busy(&self, sector: SectorId, movement: &PlaneMovement) -> bool {
        self.mover_in_the_way(sector, movement).is_some()
    }

    fn mover_in_the_way(&self, sector: SectorId, movement: &PlaneMovement) -> Option<usize> {
        let can_share = movement.shares_sector && self.rules.compatibility != Some(Compatibility::Doom);
        let is_independent = |other: PlaneMovement| {
            can_share && other.shares_sector && !other.moves(movement.plane) && !movement.moves(other.plane)
        };
        self.state.movers.iter().position(|mover| mover.is_in(sector) && !is_independent(self.movement_of(mover)))
    }

    fn movement_of(&self, mover: &Mover) -> PlaneMovement {
        match self.rules[mover.action].behaviour {
            ActionBehaviour::Move(movement) if mover.is_reversed => movement.reversed(),
            ActionBehaviour::Move(movement) => movement,
            _ => unreachable!("only an action that moves a plane makes a mover"),
        }
    }

    /// Starts a movement, or triggers a moving sector again. Returns whether anything changed.
    pub(crate) fn start_movement(
        &mut self,
        sector: SectorId,
        action: ActionId,
        movement: &PlaneMovement,
        cause: Cause,
    ) -> bool {
        if let Some(mover) = self.mover_in_the_way(sector, movement) {
            return self.retrigger_mover(mover, action, movement, cause);
        }
        let cause = Cause { is_reversed: cause.is_reversed && movement.alternates, ..cause };
        let movement = &if cause.is_reversed { movement.reversed() } else { *movement };
        if movement.spread.is_none() {
            let goal = self.goal_for_line(sector, movement, cause.front);
            return self.start_mover(AffectedSector { sector, goal, beyond_ring: None }, action, movement, cause);
        }
        let mut has_begun = false;
        for affected in self.affected_sectors(sector, movement) {
            if !self.is_busy(affected.sector, movement) {
                has_begun |= self.start_mover(affected, action, movement, cause);
            }
        }
        has_begun
    }

    /// Whether an action can start a movement in a sector. Alternating stairs wait until their last step has stopped.
    pub(crate) fn is_ready_for(&self, sector: SectorId, movement: &PlaneMovement) -> bool {
        let is_free = |affected: &AffectedSector| !self.is_busy(affected.sector, movement);
        !movement.alternates || self.affected_sectors(sector, movement).iter().all(is_free)
    }

    fn start_mover(
        &mut self,
        affected: AffectedSector,
        action: ActionId,
        movement: &PlaneMovement,
        cause: Cause,
    ) -> bool {
        let AffectedSector { sector, goal, .. } = affected;
        let now = height(&self.map[sector], movement.plane);
        let home = movement.return_goal.and_then(|home| self.height_of(sector, movement, home, cause.front));
        // A repeating mover's range must include the height at which it starts.
        let home = home.filter(|home| !movement.repeats || (home - goal).abs() > (now - goal).abs());
        let home = home.map_or(now, |home| self.clamp_goal(sector, movement.plane, home));
        // In Doom, a lift with nowhere to go still waits, and its sector is busy meanwhile.
        let only_waits = self.rules.physics == Physics::Doom && movement.wait_ticks.is_some();
        let moves = goal != now || home != now || only_waits;
        let mut has_worked = moves;
        let mut floor_style = None;
        if let Some(change) = movement.texture_change {
            let model = self.texture_model(affected, movement, change, cause);
            floor_style = model.map(|model| self.copied_style(sector, model, change));
            if let Some(style) = floor_style.take_if(|_| change.source == FloorTextureSource::Line || !moves) {
                has_worked |= self.change_plane(sector, change.plane, style);
            }
        }
        if moves {
            let lights = movement.lights_tagged && self.map.is_for_boom;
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
                is_reversed: cause.is_reversed,
                lit_tag: cause.face.filter(|_| lights).and_then(|face| self.map[face.line()].tag),
                floor_style,
            });
            self.play_sector_sound(sector, movement.sound);
        }
        has_worked
    }

    /// The sector whose texture a moving sector copies.
    fn texture_model(
        &self,
        affected: AffectedSector,
        movement: &PlaneMovement,
        change: FloorTextureChange,
        cause: Cause,
    ) -> Option<SectorId> {
        if movement.spread.is_some() {
            return affected.beyond_ring;
        }
        if change.source != FloorTextureSource::Goal {
            return cause.front;
        }
        // In Doom, a floor that moves to a ceiling looks for a neighbour with that ceiling, and the other way round.
        let level_plane = match movement.goal {
            HeightGoal::Own(plane) | HeightGoal::Lowest(plane) | HeightGoal::Highest(plane)
                if self.rules.physics == Physics::Doom =>
            {
                plane
            }
            _ => change.plane,
        };
        self.neighbour_at(affected.sector, level_plane, affected.goal)
    }

    /// Handles an action on a sector that is already moving. A paused mover resumes, a closing door opens again, and
    /// the player can close a door whose movement `reverses`. Returns whether anything changed.
    fn retrigger_mover(&mut self, index: usize, action: ActionId, movement: &PlaneMovement, cause: Cause) -> bool {
        let own = self.movement_of(&self.state.movers[index]);
        let mover = &mut self.state.movers[index];
        let sector = mover.sector;
        let is_door = own.plane == Plane::Ceiling && !own.repeats && own.wait_ticks.is_some();
        let sound = match mover.phase {
            _ if mover.is_paused => return movement.repeats && std::mem::take(&mut mover.is_paused),
            MoverPhase::Back if is_door && ((mover.action == action && movement.reopens) || movement.reverses) => {
                mover.phase = MoverPhase::Out;
                own.sound
            }
            MoverPhase::Out | MoverPhase::Waiting(_) if is_door && movement.reverses && cause.activator == PLAYER => {
                mover.phase = MoverPhase::Back;
                own.back_sound
            }
            _ => return false,
        };
        self.play_sector_sound(sector, sound);
        true
    }

    /// Pauses a sector's movers, or those of one plane. Returns whether any was running.
    pub(crate) fn pause_movers(&mut self, sector: SectorId, plane: Option<Plane>) -> bool {
        let mut was_running = false;
        for index in 0..self.state.movers.len() {
            if !self.state.movers[index].is_in(sector) {
                continue;
            }
            let movement = self.movement_of(&self.state.movers[index]);
            if movement.is_pausable && plane.is_none_or(|plane| plane == movement.plane) {
                was_running |= !std::mem::replace(&mut self.state.movers[index].is_paused, true);
            }
        }
        was_running
    }

    /// Ends a sector's movements. Returns whether there were any.
    pub(crate) fn stop_mover(&mut self, sector: SectorId) -> bool {
        let mut was_moving = false;
        for mover in self.state.movers.iter_mut().filter(|mover| mover.is_in(sector)) {
            mover.phase = MoverPhase::Done;
            was_moving = true;
        }
        was_moving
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
        for index in 0..self.state.movers.len() {
            let Mover { sector, phase, is_paused, floor_style, .. } = self.state.movers[index];
            if is_paused {
                continue;
            }
            let movement = self.movement_of(&self.state.movers[index]);
            let (next, sound) = match phase {
                MoverPhase::Done => continue,
                MoverPhase::Waiting(0) => (MoverPhase::Back, movement.back_sound),
                MoverPhase::Waiting(left) => (MoverPhase::Waiting(left - 1), None),
                MoverPhase::Resting(0) => (MoverPhase::Out, movement.sound),
                MoverPhase::Resting(left) => (MoverPhase::Resting(left - 1), None),
                MoverPhase::Out | MoverPhase::Back => match self.advance(index, &movement) {
                    MoveResult::Blocked if phase == MoverPhase::Back => (MoverPhase::Out, movement.sound),
                    MoveResult::Blocked if movement.bounces => (MoverPhase::Back, movement.back_sound),
                    MoveResult::Blocked | MoveResult::Moved => continue,
                    MoveResult::Arrived => {
                        self.state.movers[index].is_paused |= movement.toggles;
                        self.phase_after_arrival(phase, &movement)
                    }
                },
            };
            if let Some((style, change)) = floor_style.zip(movement.texture_change)
                && next == MoverPhase::Done
            {
                self.change_plane(sector, change.plane, style);
            }
            self.state.movers[index].phase = next;
            self.state.movers[index].is_crushing = false;
            self.play_sector_sound(sector, sound);
        }
    }

    /// The phase that follows when a plane reaches one end of its way, and the sound to play.
    fn phase_after_arrival(&self, phase: MoverPhase, movement: &PlaneMovement) -> (MoverPhase, Option<SoundId>) {
        // In Doom, the tick in which a plane turns round counts as part of its wait.
        let turning_ticks = u16::from(self.rules.physics == Physics::Doom);
        match (phase, movement.wait_ticks) {
            (MoverPhase::Out, Some(wait)) => {
                let next = wait.checked_sub(turning_ticks).map_or(MoverPhase::Back, MoverPhase::Waiting);
                (next, movement.stop_sound)
            }
            (MoverPhase::Back, _) if movement.repeats && movement.rest_ticks > 0 => {
                (MoverPhase::Resting(movement.rest_ticks - turning_ticks), movement.stop_sound)
            }
            (MoverPhase::Back, _) if movement.repeats => (MoverPhase::Out, movement.sound),
            _ => (MoverPhase::Done, movement.stop_sound),
        }
    }

    fn next_step(&self, mover: &Mover, movement: &PlaneMovement) -> PlaneStep {
        let sector = &self.map[mover.sector];
        let now = height(sector, movement.plane);
        let is_out = mover.phase == MoverPhase::Out;
        let end = if is_out { mover.goal } else { mover.home };
        let speed = if mover.is_crushing { movement.crush_speed } else { movement.speed };
        if self.rules.physics == Physics::Pilaster {
            let is_wrong_way = movement.direction.is_some_and(|direction| direction.opposes(end - now));
            let jumps = is_out && movement.snaps_to_goal && is_wrong_way;
            let to = if jumps || (end - now).abs() <= speed { end } else { now + speed.copysign(end - now) };
            return PlaneStep { to, arrives: to == end, is_instant: jumps || speed == PlaneMovement::INSTANT };
        }
        let rises = movement.direction.map_or(end > now, |direction| (direction == PlaneDirection::Up) == is_out);
        let end = match movement.plane {
            Plane::Floor if rises && !movement.moves_both_planes => end.min(sector.ceiling),
            Plane::Ceiling if !rises && movement.shuts => sector.floor,
            Plane::Ceiling if !rises && !movement.moves_both_planes => end.max(sector.floor),
            _ => end,
        };
        // In Doom, a plane arrives only with the step that would take it past its goal.
        let sign = if rises { 1.0 } else { -1.0 };
        let left = sign * (end - now);
        let arrives = left < speed;
        let to = if arrives { end } else { now + sign * speed };
        PlaneStep { to, arrives, is_instant: left < 0.0 || speed == PlaneMovement::INSTANT }
    }

    fn advance(&mut self, index: usize, movement: &PlaneMovement) -> MoveResult {
        let mover = self.state.movers[index];
        let before = Headroom::of(&self.map[mover.sector]);
        let PlaneStep { to, arrives, is_instant } = self.next_step(&mover, movement);
        let rise = to - height(&self.map[mover.sector], movement.plane);
        let moved = |plane: Plane, height: f64| match movement.moves(plane) {
            true if plane == movement.plane => to,
            true => height + rise,
            false => height,
        };
        let after =
            Headroom { floor: moved(Plane::Floor, before.floor), ceiling: moved(Plane::Ceiling, before.ceiling) };
        // In Doom, a plane whose last step is blocked stops where it is.
        let may_stop_short = arrives && self.rules.physics == Physics::Doom;
        // In Boom, a crushing floor waits for its victim to die.
        let waits = self.map.is_for_boom && self.rules.physics == Physics::Doom && movement.plane == Plane::Floor;
        let crush =
            Crush { damage: movement.crush_damage, goes_on: movement.crush_damage > 0 && !may_stop_short && !waits };
        let Some(has_crushed) = self.move_planes(mover.sector, after, crush) else {
            return if may_stop_short { MoveResult::Arrived } else { MoveResult::Blocked };
        };
        let moved_mover = &mut self.state.movers[index];
        if !is_instant {
            moved_mover.floor_rise = after.floor - before.floor;
            moved_mover.ceiling_rise = after.ceiling - before.ceiling;
        }
        moved_mover.is_crushing |= has_crushed;
        if let Some(tag) = mover.lit_tag {
            self.light_by_door(
                tag,
                (after.ceiling - after.floor) / (mover.goal.max(mover.home) - after.floor).max(1.0),
            );
        }
        if self.state.ticks.is_multiple_of(MOVING_SOUND_PERIOD) {
            self.play_sector_sound(mover.sector, movement.moving_sound);
        }
        if arrives { MoveResult::Arrived } else { MoveResult::Moved }
    }

    /// Sets the light of the tagged sectors between that of their dimmest and their brightest neighbours.
    fn light_by_door(&mut self, tag: Tag, openness: f64) {
        let target = TriggerTarget::Tagged(tag);
        for &sector in self.tables.sectors(&target) {
            let around = || self.neighbours(sector).map(|other| self.map[other].light);
            let dimmest = f64::from(around().fold(self.map[sector].light, u8::min));
            let brightest = f64::from(around().max().unwrap_or(0));
            let light = dimmest + (brightest - dimmest) * openness.clamp(0.0, 1.0);
            self.map.sectors[sector.0 as usize].light = light as u8;
        }
    }
}
