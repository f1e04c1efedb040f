//! The player: momentum, gravity, steps, and where the eye is.

use world::rules::PowerId;
use world::{Camera, Rules};

use crate::actors::PLAYER;
use crate::collision::Headroom;
use crate::motion::{FRICTION, STANDSTILL};
use crate::triggers::Crosser;
use crate::{Command, Event, Hand, Inventory, Outcome, Sim};

pub const EYE_HEIGHT: f64 = 41.0;
/// The eye keeps this far from floor and ceiling.
const EYE_MARGIN: f64 = 4.0;
/// In units a tick. With the friction, a run levels off at about 16.7.
const RUN_ACCELERATION: f64 = 1.5625;
/// How much of the eye's lag behind a step up is left after each tick.
const STEP_LAG_KEPT: f64 = 0.7;
/// Landing this fast is felt. It is a fall of about 30 units.
const HARD_LANDING: f64 = 7.0;
/// The dead sink for this many ticks, and only then may ask to try again.
const DYING_TICKS: u8 = 32;

/// What the player has that other actors have not.
#[derive(Clone, Debug)]
pub struct Player {
    pub inventory: Inventory,
    pub hand: Hand,
    pub(crate) pitch: f64,
    pub(crate) step_lag: f64,
    pub(crate) dying: u8,
    /// In the last tick, so that holding either does nothing more.
    pub(crate) was_operating: bool,
    pub(crate) was_firing: bool,
    /// For so many more ticks, they cannot walk.
    pub frozen: u16,
    /// Each with the tick at which it was taken.
    pub(crate) powers: Vec<(PowerId, u64)>,
}

impl Player {
    pub(crate) fn new(rules: &Rules) -> Self {
        let (inventory, hand) = (Inventory::new(rules), Hand::holding(rules.player.weapons.last().copied(), rules));
        let (pitch, step_lag, powers) = (0.0, 0.0, Vec::with_capacity(rules.powers.len()));
        Self { inventory, hand, pitch, step_lag, dying: 0, was_operating: false, was_firing: false, frozen: 0, powers }
    }

    pub(crate) fn stand_still(&mut self) {
        self.step_lag = 0.0;
    }

    pub fn may_restart(&self) -> bool {
        self.dying >= DYING_TICKS
    }
}

impl Sim {
    pub fn camera(&self) -> Camera {
        let (actor, player) = (&self.actors[PLAYER], &self.state.player);
        let above_feet = EYE_HEIGHT - player.step_lag - f64::from(player.dying);
        let height =
            (actor.body.feet + above_feet).min(actor.room.ceiling - EYE_MARGIN).max(actor.body.feet + EYE_MARGIN);
        Camera { at: actor.body.at, height, angle: actor.angle, pitch: player.pitch }
    }

    pub fn set_pitch(&mut self, pitch: f64) {
        self.state.player.pitch = pitch;
    }

    pub(crate) fn run_player(&mut self, command: &Command) {
        let (actor, player) = (&mut self.actors[PLAYER], &mut self.state.player);
        actor.angle = actor.angle + command.turn;
        player.pitch =
            (player.pitch + f64::from(command.look) * Command::PITCH_STEP).clamp(-Camera::MAX_PITCH, Camera::MAX_PITCH);
        let operates = !std::mem::replace(&mut player.was_operating, command.operate) && command.operate;
        let fires = !std::mem::replace(&mut player.was_firing, command.fire) && command.fire;
        let from = actor.body.at;
        if actor.is_alive() {
            let is_frozen = player.frozen > 0;
            player.frozen = player.frozen.saturating_sub(1);
            self.move_player(&if is_frozen { Command { forward: 0, right: 0, ..*command } } else { *command });
            self.pick_up();
            self.feel_floor();
            if !command.no_clip {
                self.cross_lines(PLAYER, from, Crosser::Living);
            }
            if operates {
                self.operate();
            }
            self.survey();
        } else {
            if player.may_restart() && (operates || fires) {
                self.state.outcome = Some(Outcome::Restart);
            }
            player.dying = (player.dying + 1).min(DYING_TICKS);
            self.move_player(&Command::default());
            self.cross_lines(PLAYER, from, Crosser::Corpse);
        }
        self.run_hand(command);
    }

    fn move_player(&mut self, command: &Command) {
        let actor = &self.actors[PLAYER];
        let is_walking = command.forward != 0 || command.right != 0;
        let space = if is_walking { self.space_for_walking_player() } else { self.space(PLAYER) };
        let (mut body, mut velocity) = (actor.body, [actor.velocity[0], actor.velocity[1]]);
        let (feet_before, on_ground) = (body.feet, body.feet <= actor.room.floor);
        if on_ground {
            let [cosine, sine] = actor.angle.direction();
            let [forward, right] =
                [command.forward, command.right].map(|push| f64::from(push) / 127.0 * RUN_ACCELERATION);
            let right = right * self.rules.player.sidestep;
            velocity[0] += forward * cosine + right * sine;
            velocity[1] += forward * sine - right * cosine;
        }
        if command.no_clip {
            body.at = body.at.moved(velocity, 1.0);
        } else {
            space.slide(&mut body, &mut velocity);
        }
        if on_ground {
            velocity = velocity.map(|speed| speed * FRICTION);
            if command.forward == 0 && command.right == 0 && velocity.iter().all(|speed| speed.abs() < STANDSTILL) {
                velocity = [0.0; 2];
            }
        }
        let sector = self.map.sector_at(&self.grid, body.at);
        let own = sector.map(|sector| Headroom::of(&self.map[sector]));
        let room = own.map_or(actor.room, |own| if command.no_clip { own } else { space.headroom(body, own) });

        self.actors.put(PLAYER, body.at);
        let (actor, player) = (&mut self.actors[PLAYER], &mut self.state.player);
        (actor.body, actor.room, actor.sector) = (body, room, sector.unwrap_or(actor.sector));
        actor.velocity[..2].copy_from_slice(&velocity);
        let impact = actor.fall();
        let highest = actor.room.ceiling - self.rules[actor.kind].stature();
        if actor.velocity[2] > 0.0 && actor.body.feet > highest {
            (actor.body.feet, actor.velocity[2]) = (highest.max(actor.room.floor), 0.0);
        }
        let climb = if actor.velocity[2] > 0.0 { 0.0 } else { (actor.body.feet - feet_before).max(0.0) };
        player.step_lag = (player.step_lag + climb).min(EYE_HEIGHT) * STEP_LAG_KEPT;
        if impact >= HARD_LANDING {
            self.events.push(Event::Landed(impact));
            self.play_sound(self.rules.player.landing_sound, None);
        }
    }
}
