//! Starts and stops moving floors and ceilings. Doors, lifts, stairs and crushers all use one type, [`Mover`].
//!
//! ```text
//!   home --Out--> goal --Waiting--> --Back--> home, and round again if it repeats
//! ```

use world::rules::{
    ActionBehaviour, ActionId, Compatibility, FloorTextureChange, FloorTextureSource, HeightGoal, Physics, Plane,
    PlaneMovement, SoundId,
};
use world::{Point, SectorId, Tag};

use crate::Sim;
use crate::actor::PLAYER;
use crate::cause::Cause;
use crate::floor_style::FloorStyle;
use crate::mover_goals::{AffectedSector, height};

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

    pub(crate) fn movement_of(&self, mover: &Mover) -> PlaneMovement {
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
    pub(crate) fn play_sector_sound(&mut self, sector: SectorId, sound: Option<SoundId>) {
        let bounds = self.tables.bounds[sector.0 as usize];
        let listener = self.actors[PLAYER].body.at;
        let [x, y] =
            Point { x: listener.x.clamp(bounds.min.x, bounds.max.x), y: listener.y.clamp(bounds.min.y, bounds.max.y) }
                .units();
        self.play_sound(sound, Some([x, y, self.map[sector].floor]));
    }
}
