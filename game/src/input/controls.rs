//! Converts each frame's input into the player's command for each tick.
//!
//! Turning and looking accumulate frame by frame, and the camera shows them at once, before a tick
//! consumes them. So the view responds to the mouse in the very next frame.

use std::time::Duration;

use sim::{Command, WeaponChoice};
use world::{Angle, Camera, TICKS_PER_SECOND};

use crate::input::devices::{ActionInput, FrameInput};
use crate::settings::Config;
use crate::settings::actions::InputAction;

const TURN_DEGREES_PER_SECOND: f64 = 150.0;
const LOOK_DEGREES_PER_SECOND: f64 = 70.0;
/// Holding Run increases the turn rate by this fraction.
const RUN_TURN_BONUS: f64 = 0.5;
/// When mouse movement is bound to walking, this many counts in one tick give full speed.
const COUNTS_FOR_FULL_SPEED: f32 = 20.0;
/// The queue of taps is limited, so that the player stops soon after the mouse wheel does.
const MAX_QUEUED_TAPS: u32 = 16;

/// The input for one direction of movement, accumulated between two ticks.
#[derive(Clone, Copy, Default)]
struct MoveInput {
    peak: f32,
    held: f32,
    /// Queued taps. Each tap moves the player for one tick.
    taps: u32,
}

impl MoveInput {
    fn accumulate(&mut self, activities: &[ActionInput]) {
        self.held = activities.iter().fold(0.0, |held, activity| activity.level.max(held)).min(1.0);
        let counts: f32 = activities.iter().map(|activity| activity.counts).sum();
        self.peak = (self.peak.max(self.held) + counts / COUNTS_FOR_FULL_SPEED).min(1.0);
        self.taps = activities.iter().fold(self.taps, |taps, activity| taps + activity.taps).min(MAX_QUEUED_TAPS);
    }

    fn next(&mut self) -> f32 {
        let amount = if self.taps > 0 { 1.0 } else { self.peak };
        self.peak = self.held;
        self.taps = self.taps.saturating_sub(1);
        amount
    }
}

/// The state of the Fire or Use button, accumulated between two ticks.
#[derive(Clone, Copy, Default)]
struct ButtonInput {
    was_pressed: bool,
    /// Whether the button has been held since a press during play. The click that closes a menu must not fire.
    is_held: bool,
}

impl ButtonInput {
    fn accumulate(&mut self, activity: ActionInput) {
        self.was_pressed |= activity.presses > 0;
        self.is_held = (self.is_held || activity.presses > 0) && activity.level >= 0.5;
    }

    fn next(&mut self) -> bool {
        std::mem::take(&mut self.was_pressed) || self.is_held
    }
}

/// Whether the controls that usually turn the player move them sideways instead.
fn is_strafing(input: &FrameInput) -> bool {
    input[InputAction::Strafe].level >= 0.5
}

/// How far one frame's input turns left and looks up, in degrees.
pub fn turn_and_look(input: &FrameInput, config: &Config, elapsed: Duration) -> [f64; 2] {
    let degrees = |action: InputAction, rate: f64| {
        let activity = input[action];
        let seconds =
            f64::from(activity.level) * elapsed.as_secs_f64() + f64::from(activity.taps) / f64::from(TICKS_PER_SECOND);
        seconds * rate + f64::from(activity.counts) * config.mouse_sensitivity
    };
    let turn_rate = TURN_DEGREES_PER_SECOND * (1.0 + RUN_TURN_BONUS * f64::from(input[InputAction::Run].level));
    let turn = degrees(InputAction::TurnLeft, turn_rate) - degrees(InputAction::TurnRight, turn_rate);
    let [up, down] = [InputAction::LookUp, InputAction::LookDown].map(|look| degrees(look, LOOK_DEGREES_PER_SECOND));
    [if is_strafing(input) { 0.0 } else { turn }, up - down]
}

#[derive(Default)]
pub struct Controls {
    /// The pending turn, in degrees. The remainder that a tick cannot represent stays here, so rounding errors never
    /// add up.
    turn: f64,
    look: f64,
    /// Movement forward, back, right and left, in that order.
    moves: [MoveInput; 4],
    run: f32,
    no_clip: bool,
    /// The Fire and Use buttons, in that order.
    buttons: [ButtonInput; 2],
    aim_assist: bool,
    /// The queue of weapon choices. Each tick consumes one.
    weapons: [Option<WeaponChoice>; 4],
}

impl Controls {
    /// Accumulates one frame's input. `pitch` is the player's pitch at the last tick.
    pub fn accumulate(&mut self, input: &FrameInput, config: &Config, elapsed: Duration, pitch: f64) {
        let [turn, look] = turn_and_look(input, config, elapsed);
        self.turn += turn;
        let is_centred = input[InputAction::LookAhead].level >= 0.5 || input[InputAction::LookAhead].presses > 0;
        let wanted = if is_centred { 0.0 } else { pitch + self.look + look.to_radians() };
        self.look = wanted.clamp(-Camera::MAX_PITCH, Camera::MAX_PITCH) - pitch;

        let turns = [input[InputAction::TurnLeft], input[InputAction::TurnRight]];
        let sideways = if is_strafing(input) { turns } else { [ActionInput::default(); 2] };
        self.moves[0].accumulate(&[input[InputAction::Forward]]);
        self.moves[1].accumulate(&[input[InputAction::Back]]);
        self.moves[2].accumulate(&[input[InputAction::StrafeRight], sideways[1]]);
        self.moves[3].accumulate(&[input[InputAction::StrafeLeft], sideways[0]]);
        self.run = (f32::from(config.always_run) - input[InputAction::Run].level).abs();
        self.no_clip ^= input[InputAction::NoClip].presses % 2 == 1;

        self.buttons[0].accumulate(input[InputAction::Fire]);
        self.buttons[1].accumulate(input[InputAction::Use]);
        self.aim_assist = config.aim_assist;
        let slots = InputAction::WEAPONS.into_iter().zip((1..).map(WeaponChoice::Slot));
        let choices = slots.chain([
            (InputAction::NextWeapon, WeaponChoice::Next),
            (InputAction::PreviousWeapon, WeaponChoice::Previous),
        ]);
        let pressed = choices.flat_map(|(action, choice)| (0..input[action].presses).map(move |_| choice));
        let free_slots = self.weapons.iter_mut().filter(|slot| slot.is_none());
        for (slot, choice) in free_slots.zip(pressed) {
            *slot = Some(choice);
        }
    }

    /// Turns walking through walls on or off, and returns whether it is now on.
    pub fn toggle_no_clip(&mut self) -> bool {
        self.no_clip = !self.no_clip;
        self.no_clip
    }

    /// Releases all held input. Called when the game pauses.
    pub fn release_all(&mut self) {
        (self.moves, self.buttons, self.weapons) = Default::default();
    }

    /// Discards pending turning and looking. Called for a new map, which sets its own view direction.
    pub fn reset_turning(&mut self) {
        (self.turn, self.look) = (0.0, 0.0);
    }

    pub fn next_command(&mut self) -> Command {
        let [forward, back, right, left] = self.moves.each_mut().map(MoveInput::next);
        let push = |amount: f32| (amount * (64.0 + 63.0 * self.run)) as i8;
        let (forward, right) = (push(forward - back), push(right - left));
        let look = (self.look / Command::PITCH_STEP).round() as i16;
        self.look -= f64::from(look) * Command::PITCH_STEP;
        let turn = Angle::from_degrees(self.turn);
        self.turn = (self.turn - turn.turns() * 360.0 + 180.0).rem_euclid(360.0) - 180.0;
        let [fire, operate] = self.buttons.each_mut().map(ButtonInput::next);
        let weapon = self.weapons[0].take();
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

    /// Returns the camera with the turning and looking that no tick has consumed yet.
    pub fn aim(&self, camera: Camera) -> Camera {
        Camera { angle: camera.angle + Angle::from_degrees(self.turn), pitch: camera.pitch + self.look, ..camera }
    }
}
