//! Takes each mover through one tick: a step, a wait, or a turn at the end of its way.

use world::rules::{Physics, Plane, PlaneDirection, PlaneMovement, SoundId};
use world::{Tag, TriggerTarget};

use crate::Sim;
use crate::body::Headroom;
use crate::mover_goals::height;
use crate::movers::{Mover, MoverPhase};
use crate::plane_moves::Crush;

const MOVING_SOUND_PERIOD: u64 = 8;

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

impl Sim {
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
