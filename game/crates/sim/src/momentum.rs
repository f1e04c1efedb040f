//! Moves a body by its momentum under Doom's physics.
//!
//! Maps time their scripts with voodoo dolls on conveyors, so this matches dsda-doom tick for tick.

use world::Point;
use world::rules::ActorFlags;

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER};
use crate::body::{BodyPosition, Headroom};
use crate::motion::STOP_SPEED;

/// The limit on speed along each axis, in map units per tick.
pub const MAX_SPEED: f64 = 30.0;

impl Sim {
    pub(crate) fn move_by_momentum(&mut self, actor: ActorSlot) {
        let velocity = &mut self.actors[actor].velocity;
        for speed in &mut velocity[..2] {
            *speed = speed.clamp(-MAX_SPEED, MAX_SPEED);
        }
        let is_fast = velocity[0].abs().max(velocity[1].abs()) > MAX_SPEED / 2.0;
        let steps = if is_fast { 2 } else { 1 };
        let is_player = self.counts_as_player(actor);
        for _ in 0..steps {
            let [east, north, _] = self.actors[actor].velocity;
            let step = [east, north].map(|speed| self.on_lattice(speed / f64::from(steps)));
            // A map can hold a doll or a monster on a conveyor by placing it partly inside a door.
            let body = self.actors[actor].body;
            let minds_walls = actor != PLAYER && !self.actors[actor].flags.has(ActorFlags::NO_CLIP);
            if minds_walls && self.collider(actor).stays_in_wall(body, body.at.moved(step, 1.0)) {
                self.actors[actor].velocity[..2].fill(0.0);
                break;
            }
            let goes_on =
                if is_player { self.take_sliding_step(actor, step) } else { self.take_whole_step(actor, step) };
            if !goes_on {
                break;
            }
        }
        if self.actors[actor].is_on_ground() {
            self.apply_friction(actor, is_player);
        }
        // The player climbs a step later, so that the view can follow smoothly.
        if is_player && actor != PLAYER {
            let doll = &mut self.actors[actor];
            doll.body.feet = doll.body.feet.max(doll.headroom.floor);
        }
    }

    /// Rounds a tick's movement to the lattice, up in some ticks and down in others, so that a steady speed has no
    /// error in the long run. A slow conveyor moves less than one lattice step in a tick.
    fn on_lattice(&self, distance: f64) -> f64 {
        let steps = distance * f64::from(Point::STEPS_PER_UNIT);
        let fraction = steps - steps.floor();
        let ticks = self.state.ticks as f64;
        let carry = (fraction * (ticks + 1.0)).round() - (fraction * ticks).round();
        (steps.floor() + carry) / f64::from(Point::STEPS_PER_UNIT)
    }

    fn apply_friction(&mut self, actor: ActorSlot, is_player: bool) {
        let is_slow = self.actors[actor].velocity[..2].iter().all(|speed| speed.abs() < STOP_SPEED);
        // As in dsda-doom, a slow voodoo doll keeps its speed while the player is walking.
        let stops = is_slow && !(is_player && self.is_player_walking);
        let kept = if stops { 0.0 } else { self.friction_under(actor) };
        for speed in &mut self.actors[actor].velocity[..2] {
            *speed *= kept;
        }
    }

    /// Moves the player or a doll. Returns `false` if the step led to a teleporter.
    fn take_sliding_step(&mut self, actor: ActorSlot, step: [f64; 2]) -> bool {
        let body = self.actors[actor].body;
        // Pickups are collected from where the step would end, even if a wall is in the way.
        self.pick_up_at(actor, body.at.moved(step, 1.0));
        let collider = match actor {
            PLAYER if self.is_player_walking => self.collider_for_walking_player().without_tolerance(),
            PLAYER => self.collider(PLAYER).without_tolerance(),
            doll => self.collider(doll),
        };
        let [east, north, _] = self.actors[actor].velocity;
        let mut velocity = [east, north];
        let at = collider.slide_square(body, step, &mut velocity);
        let velocity = self.velocity_after_slide(actor, [east, north], velocity);
        let sector = self.map.sector_at(&self.grid, at).unwrap_or(self.actors[actor].sector);
        let headroom = self.collider(actor).headroom(BodyPosition { at, ..body }, Headroom::of(&self.map[sector]));
        self.actors.set_position(actor, at);
        let data = &mut self.actors[actor];
        data.velocity[..2].copy_from_slice(&velocity);
        data.sector = sector;
        data.headroom = headroom;
        self.cross_lines(actor, body.at, self.crosser(actor));
        self.actors[actor].body.at == at
    }

    /// Moves any other thing, which stops dead if it is blocked. Returns whether it may take another step.
    fn take_whole_step(&mut self, actor: ActorSlot, step: [f64; 2]) -> bool {
        let data = &self.actors[actor];
        let to = data.body.at.moved(step, 1.0);
        // A blow does not push a living monster off a ledge, but a conveyor does.
        let avoids_ledges = data.is_alive() && self.rules[data.kind].is_monster() && !self.is_on_conveyor(actor);
        if self.stops_at_body(actor, to) {
            return false;
        }
        match self.check_step(actor, to, avoids_ledges) {
            Ok(destination) => self.apply_step(actor, destination),
            Err(_) => self.stop_or_bounce(actor, to),
        }
        self.actors[actor].body.at == to
    }
}
