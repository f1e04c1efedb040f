//! From frames of input to ticks of commands.
//!
//! Turning and looking build up frame by frame, and the camera shows them at once, before the tick
//! that takes them in. So the view answers the mouse in the very next frame.

use std::time::Duration;

use sim::{Command, WeaponChoice};
use world::{Angle, Camera, TICKS_PER_SECOND};

use crate::actions::Action;
use crate::config::Config;
use crate::inputs::{Activities, Activity};

const TURN_DEGREES_A_SECOND: f64 = 150.0;
const LOOK_DEGREES_A_SECOND: f64 = 70.0;
/// Holding run turns this much faster again.
const RUN_TURN_BONUS: f64 = 0.5;
/// When mouse movement is bound to walking, this many counts in a tick are a full push.
const COUNTS_A_PUSH: f32 = 20.0;
/// So that the player stops soon after a wheel does.
const MOST_WAITING_TAPS: u32 = 16;

/// One direction of walking, between two ticks.
#[derive(Clone, Copy, Default)]
struct Push {
    strongest: f32,
    held: f32,
    /// Each is worth one tick.
    taps: u32,
}

impl Push {
    fn take_in(&mut self, activities: &[Activity]) {
        self.held = activities.iter().fold(0.0, |held, activity| activity.level.max(held)).min(1.0);
        let counts: f32 = activities.iter().map(|activity| activity.counts).sum();
        self.strongest = (self.strongest.max(self.held) + counts / COUNTS_A_PUSH).min(1.0);
        self.taps = activities.iter().fold(self.taps, |taps, activity| taps + activity.taps).min(MOST_WAITING_TAPS);
    }

    fn next(&mut self) -> f32 {
        let amount = if self.taps > 0 { 1.0 } else { self.strongest };
        (self.strongest, self.taps) = (self.held, self.taps.saturating_sub(1));
        amount
    }
}

/// Fire or use, between two ticks.
#[derive(Clone, Copy, Default)]
struct Button {
    was_pressed: bool,
    /// Since a press in play: the click that closes a menu must not fire.
    is_held: bool,
}

impl Button {
    fn take_in(&mut self, activity: Activity) {
        self.was_pressed |= activity.presses > 0;
        self.is_held = (self.is_held || activity.presses > 0) && activity.level >= 0.5;
    }

    fn next(&mut self) -> bool {
        std::mem::take(&mut self.was_pressed) || self.is_held
    }
}

#[derive(Default)]
pub struct Controls {
    /// In degrees. What a tick cannot take is left here, so rounding never adds up.
    turn: f64,
    look: f64,
    /// Forward, back, right and left.
    pushes: [Push; 4],
    run: f32,
    no_clip: bool,
    /// Fire and use.
    buttons: [Button; 2],
    aim_assist: bool,
    /// One is taken in each tick.
    weapons: [Option<WeaponChoice>; 4],
}

impl Controls {
    /// `pitch` is the player's at the last tick.
    pub fn take_in(&mut self, input: &Activities, config: &Config, elapsed: Duration, pitch: f64) {
        let degrees = |activity: Activity, rate: f64| {
            let seconds = f64::from(activity.level) * elapsed.as_secs_f64()
                + f64::from(activity.taps) / f64::from(TICKS_PER_SECOND);
            seconds * rate + f64::from(activity.counts) * config.mouse_sensitivity
        };
        let turns = [input[Action::TurnLeft], input[Action::TurnRight]];
        let still = [Activity::default(); 2];
        let ([left, right], sideways) =
            if input[Action::Strafe].level >= 0.5 { (still, turns) } else { (turns, still) };
        let turn_rate = TURN_DEGREES_A_SECOND * (1.0 + RUN_TURN_BONUS * f64::from(input[Action::Run].level));
        self.turn += degrees(left, turn_rate) - degrees(right, turn_rate);

        let [up, down] = [Action::LookUp, Action::LookDown].map(|look| degrees(input[look], LOOK_DEGREES_A_SECOND));
        let is_centred = input[Action::LookAhead].level >= 0.5 || input[Action::LookAhead].presses > 0;
        let wanted = if is_centred { 0.0 } else { pitch + self.look + (up - down).to_radians() };
        self.look = wanted.clamp(-Camera::MAX_PITCH, Camera::MAX_PITCH) - pitch;

        self.pushes[0].take_in(&[input[Action::Forward]]);
        self.pushes[1].take_in(&[input[Action::Back]]);
        self.pushes[2].take_in(&[input[Action::StrafeRight], sideways[1]]);
        self.pushes[3].take_in(&[input[Action::StrafeLeft], sideways[0]]);
        self.run = (f32::from(config.always_run) - input[Action::Run].level).abs();
        self.no_clip ^= input[Action::NoClip].presses % 2 == 1;

        self.buttons[0].take_in(input[Action::Fire]);
        self.buttons[1].take_in(input[Action::Use]);
        self.aim_assist = config.aim_assist;
        let slots = Action::WEAPONS.into_iter().zip((1..).map(WeaponChoice::Slot));
        let choices =
            slots.chain([(Action::NextWeapon, WeaponChoice::Next), (Action::PreviousWeapon, WeaponChoice::Previous)]);
        let pressed = choices.flat_map(|(action, choice)| (0..input[action].presses).map(move |_| choice));
        self.weapons
            .iter_mut()
            .filter(|place| place.is_none())
            .zip(pressed)
            .for_each(|(place, choice)| *place = Some(choice));
    }

    /// Forgets what was held, for a pause.
    pub fn let_go(&mut self) {
        (self.pushes, self.buttons, self.weapons) = Default::default();
    }

    /// For a new map, which has its own way to face.
    pub fn forget_turning(&mut self) {
        (self.turn, self.look) = (0.0, 0.0);
    }

    pub fn next_command(&mut self) -> Command {
        let [forward, back, right, left] = self.pushes.each_mut().map(Push::next);
        let push = |amount: f32| (amount * (64.0 + 63.0 * self.run)) as i8;
        let (forward, right) = (push(forward - back), push(right - left));
        let look = (self.look / Command::PITCH_STEP).round() as i16;
        self.look -= f64::from(look) * Command::PITCH_STEP;
        let turn = Angle::from_degrees(self.turn);
        self.turn = (self.turn - turn.turns() * 360.0 + 180.0).rem_euclid(360.0) - 180.0;
        let ([fire, operate], weapon) = (self.buttons.each_mut().map(Button::next), self.weapons[0].take());
        self.weapons.rotate_left(1);
        Command {
            forward,
            right,
            turn,
            look,
            no_clip: self.no_clip,
            fire,
            operate,
            aim_assist: self.aim_assist,
            weapon,
        }
    }

    /// Adds the turning and looking that no tick has taken yet.
    pub fn aim(&self, camera: Camera) -> Camera {
        Camera { angle: camera.angle + Angle::from_degrees(self.turn), pitch: camera.pitch + self.look, ..camera }
    }
}
