//! The player: momentum, gravity, steps, and where the eye is.

use world::rules::{ActorFlags, Physics, PowerId};
use world::{Camera, Rules};

use crate::actor::PLAYER;
use crate::body::Headroom;
use crate::crossings::LineCrosser;
use crate::motion::STOP_SPEED;
use crate::{Command, Inventory, Outcome, Sim, SimEvent, WeaponState};

pub const EYE_HEIGHT: f64 = 41.0;
/// The eye stays at least this far from the floor and the ceiling.
const EYE_MARGIN: f64 = 4.0;
/// The speed that running adds in each tick, in map units per tick. With friction, a run levels off at about 16.7.
const RUN_ACCELERATION: f64 = 1.5625;
/// Doom's thrust has this many steps up to a run, so that a walk is exactly half a run.
const DOOM_FORWARD_STEPS: f64 = 50.0;
const DOOM_SIDEWAYS_STEPS: f64 = 40.0;
/// After a step up, the eye lags behind. This fraction of the lag remains after each tick.
const STEP_LAG_KEPT: f64 = 0.7;
/// A slower landing than this is not reported. A fall of about 10 units reaches this speed.
const SOFTEST_LANDING: f64 = 4.0;
/// A landing at this speed or more counts as hard. A fall of about 30 units reaches this speed.
const HARD_LANDING: f64 = 7.0;
/// A dead player's view sinks for this many ticks. Only then may the player restart.
const DYING_TICKS: u8 = 32;

/// The state that the player has and other actors do not.
#[derive(Clone, Debug)]
pub struct SimPlayer {
    pub inventory: Inventory,
    pub weapon_state: WeaponState,
    pub(crate) pitch: f64,
    pub(crate) step_lag: f64,
    pub(crate) ticks_dead: u8,
    /// Whether "use" was held in the last tick. Holding the button does not repeat the action.
    pub(crate) was_using: bool,
    /// Whether "fire" was held in the last tick. Only a new press restarts after a death.
    pub(crate) was_firing: bool,
    /// The player cannot walk for this many more ticks.
    pub ticks_frozen: u16,
    /// The power-ups that the player has picked up, including those that have run out.
    pub(crate) powers: Vec<HeldPower>,
}

#[derive(Clone, Copy, Debug)]
pub struct HeldPower {
    pub power: PowerId,
    /// The tick at which the player took the power-up.
    pub taken_at: u64,
}

impl SimPlayer {
    pub(crate) fn new(rules: &Rules) -> Self {
        Self {
            inventory: Inventory::new(rules),
            weapon_state: WeaponState::holding(rules.player.weapons.last().copied(), rules),
            pitch: 0.0,
            step_lag: 0.0,
            ticks_dead: 0,
            was_using: false,
            was_firing: false,
            ticks_frozen: 0,
            powers: Vec::with_capacity(rules.powers.len()),
        }
    }

    pub(crate) fn reset_step_lag(&mut self) {
        self.step_lag = 0.0;
    }

    pub fn may_restart(&self) -> bool {
        self.ticks_dead >= DYING_TICKS
    }
}

impl Sim {
    pub fn camera(&self) -> Camera {
        let actor = &self.actors[PLAYER];
        let player = &self.state.player;
        let above_feet = EYE_HEIGHT - player.step_lag - f64::from(player.ticks_dead);
        let height =
            (actor.body.feet + above_feet).min(actor.headroom.ceiling - EYE_MARGIN).max(actor.body.feet + EYE_MARGIN);
        Camera { at: actor.body.at, height, angle: actor.angle, pitch: player.pitch }
    }

    pub fn set_pitch(&mut self, pitch: f64) {
        self.state.player.pitch = pitch;
    }

    pub(crate) fn run_player(&mut self, command: &Command) {
        let actor = &mut self.actors[PLAYER];
        let player = &mut self.state.player;
        let command = &Command { no_clip: command.no_clip || actor.flags.has(ActorFlags::NO_CLIP), ..*command };
        self.has_aim_assist = command.aim_assist;
        actor.angle = actor.angle + command.turn;
        player.pitch =
            (player.pitch + f64::from(command.look) * Command::PITCH_STEP).clamp(-Camera::MAX_PITCH, Camera::MAX_PITCH);
        let pressed_use = command.operate && !player.was_using;
        let pressed_fire = command.fire && !player.was_firing;
        player.was_using = command.operate;
        player.was_firing = command.fire;
        if actor.is_alive() {
            let is_frozen = player.ticks_frozen > 0;
            player.ticks_frozen = player.ticks_frozen.saturating_sub(1);
            let movement = if is_frozen { Command { forward: 0, right: 0, ..*command } } else { *command };
            self.run_living_player(&movement, pressed_use);
            self.reveal_automap_lines();
        } else {
            if player.may_restart() && (pressed_use || pressed_fire) {
                self.state.outcome = Some(Outcome::Restart);
            }
            player.ticks_dead = (player.ticks_dead + 1).min(DYING_TICKS);
            let from = actor.body.at;
            self.move_player(&Command::default());
            if self.rules.physics == Physics::Pilaster {
                self.cross_lines(PLAYER, from, LineCrosser::Corpse);
            }
        }
        if self.actors[PLAYER].flags.has(ActorFlags::TOUCHY) {
            self.die_if_touched(PLAYER);
        }
        self.run_player_states();
        self.run_weapon(command);
    }

    fn run_living_player(&mut self, command: &Command, pressed_use: bool) {
        match self.rules.physics {
            Physics::Pilaster => {
                let from = self.actors[PLAYER].body.at;
                self.move_player(command);
                self.pick_up_at(PLAYER, self.actors[PLAYER].body.at);
                self.apply_floor_effects();
                if !command.no_clip {
                    self.cross_lines(PLAYER, from, LineCrosser::Living);
                }
                if pressed_use {
                    self.use_line_ahead();
                }
            }
            // In Doom the player acts before moving, and crosses lines as part of each step.
            Physics::Doom => {
                self.pick_up_at(PLAYER, self.actors[PLAYER].body.at);
                self.apply_floor_effects();
                if pressed_use {
                    self.use_line_ahead();
                }
                self.move_player(command);
            }
        }
    }

    fn move_player(&mut self, command: &Command) {
        self.is_player_walking = command.forward != 0 || command.right != 0;
        let feet_before = self.actors[PLAYER].body.feet;
        let on_ground = self.actors[PLAYER].is_on_ground();
        if on_ground || self.actors[PLAYER].flags.has(ActorFlags::BOUNCES) {
            self.thrust_player(command);
        }
        if self.rules.physics == Physics::Doom && !command.no_clip {
            self.move_by_momentum(PLAYER);
            // A teleporter may have changed the player's height, and that is no step up.
            self.move_player_vertically(self.actors[PLAYER].body.feet);
        } else {
            self.slide_player(command.no_clip, on_ground);
            self.move_player_vertically(feet_before);
        }
    }

    fn thrust_player(&mut self, command: &Command) {
        let grip = self.grip_under(PLAYER);
        let actor = &mut self.actors[PLAYER];
        let [cosine, sine] = actor.angle.direction();
        let throttle = |push: i8, doom_steps: f64| match self.rules.physics {
            Physics::Pilaster => f64::from(push) / 127.0,
            Physics::Doom => (f64::from(push) / 127.0 * doom_steps).round() / doom_steps,
        };
        let forward = throttle(command.forward, DOOM_FORWARD_STEPS) * RUN_ACCELERATION * grip;
        let right = throttle(command.right, DOOM_SIDEWAYS_STEPS) * RUN_ACCELERATION * grip;
        let right = right * self.rules.player.strafe_factor;
        actor.velocity[0] += forward * cosine + right * sine;
        actor.velocity[1] += forward * sine - right * cosine;
    }

    fn slide_player(&mut self, no_clip: bool, on_ground: bool) {
        let actor = &self.actors[PLAYER];
        let collider = if self.is_player_walking { self.collider_for_walking_player() } else { self.collider(PLAYER) };
        let mut body = actor.body;
        let mut velocity = [actor.velocity[0], actor.velocity[1]];
        if no_clip {
            body.at = body.at.moved(velocity, 1.0);
        } else {
            collider.slide(&mut body, &mut velocity);
            velocity = self.velocity_after_slide(PLAYER, [actor.velocity[0], actor.velocity[1]], velocity);
        }
        // A bouncing player steers in the air, so friction must limit their speed there too.
        if on_ground || actor.flags.has(ActorFlags::BOUNCES) {
            let kept = self.friction_under(PLAYER);
            velocity = velocity.map(|speed| speed * kept);
            let is_slow = velocity.iter().all(|speed| speed.abs() < STOP_SPEED);
            if is_slow && !self.is_player_walking && !self.is_on_conveyor(PLAYER) {
                velocity = [0.0; 2];
            }
        }
        let sector = self.map.sector_at(&self.grid, body.at);
        let own = sector.map(|sector| Headroom::of(&self.map[sector]));
        let headroom = own.map_or(actor.headroom, |own| if no_clip { own } else { collider.headroom(body, own) });

        self.actors.set_position(PLAYER, body.at);
        let actor = &mut self.actors[PLAYER];
        actor.body = body;
        actor.headroom = headroom;
        actor.sector = sector.unwrap_or(actor.sector);
        actor.velocity[..2].copy_from_slice(&velocity);
    }

    fn move_player_vertically(&mut self, feet_before: f64) {
        let gravity = if self.actors[PLAYER].flies() { 0.0 } else { self.gravity_of(PLAYER) };
        let impact = self.move_vertically(PLAYER, gravity);
        let actor = &self.actors[PLAYER];
        let player = &mut self.state.player;
        let climb = if actor.velocity[2] > 0.0 { 0.0 } else { (actor.body.feet - feet_before).max(0.0) };
        player.step_lag = (player.step_lag + climb).min(EYE_HEIGHT) * STEP_LAG_KEPT;
        if impact >= SOFTEST_LANDING {
            self.events.push(SimEvent::Landed(actor.position(0.0), impact));
        }
        if impact >= HARD_LANDING {
            self.play_sound(self.rules.player.landing_sound, None);
        }
    }
}
