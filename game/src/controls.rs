//! From frames of input to ticks of commands.
//!
//! Turning and looking build up frame by frame, and the camera shows them at once, before the tick
//! that takes them in. So the view answers the mouse in the very next frame.

use std::time::Duration;

use sim::Command;
use world::{Angle, Camera};

use crate::bindings::{Action, Activities};

const TURN_DEGREES_A_SECOND: f64 = 150.0;
const LOOK_DEGREES_A_SECOND: f64 = 70.0;
/// Holding run turns this much faster again.
const RUN_TURN_BONUS: f64 = 0.5;
/// When mouse movement is bound to walking, this many counts in a tick are a full push.
const COUNTS_A_PUSH: f32 = 20.0;
const MOVES: [Action; 5] = [Action::Forward, Action::Back, Action::StrafeRight, Action::StrafeLeft, Action::Run];

pub struct Controls {
    /// Degrees a count.
    sensitivity: f64,
    turn: Angle,
    look: f64,
    /// For each of `MOVES`: its strongest push since the last tick, and the one that it holds now.
    pushes: [(f32, f32); MOVES.len()],
    no_clip: bool,
}

impl Controls {
    pub fn new(sensitivity: f64) -> Self {
        Self { sensitivity, turn: Angle::default(), look: 0.0, pushes: Default::default(), no_clip: false }
    }

    /// `pitch` is the player's at the last tick.
    pub fn take_in(&mut self, input: &Activities, elapsed: Duration, pitch: f64) {
        let degrees = |more: Action, less: Action, rate: f64| {
            f64::from(input[more].peak - input[less].peak) * rate * elapsed.as_secs_f64()
                + f64::from(input[more].counts - input[less].counts) * self.sensitivity
        };
        let turn_rate = TURN_DEGREES_A_SECOND * (1.0 + RUN_TURN_BONUS * f64::from(input[Action::Run].level));
        self.turn = self.turn + Angle::from_degrees(degrees(Action::TurnLeft, Action::TurnRight, turn_rate));
        let wanted = pitch + self.look + degrees(Action::LookUp, Action::LookDown, LOOK_DEGREES_A_SECOND).to_radians();
        let wanted = if input[Action::LookAhead].peak > 0.5 { 0.0 } else { wanted };
        self.look = wanted.clamp(-Camera::MAX_PITCH, Camera::MAX_PITCH) - pitch;
        for ((strongest, held), action) in self.pushes.iter_mut().zip(MOVES) {
            *strongest = (strongest.max(input[action].peak) + input[action].counts / COUNTS_A_PUSH).min(1.0);
            *held = input[action].level;
        }
        self.no_clip ^= input[Action::NoClip].presses % 2 == 1;
    }

    pub fn next_command(&mut self) -> Command {
        let [forward, back, right, left, run] =
            self.pushes.each_mut().map(|(strongest, held)| std::mem::replace(strongest, *held));
        let push = |amount: f32| (amount * (64.0 + 63.0 * run)) as i8;
        let look = (self.look / Command::PITCH_STEP).round() as i16;
        self.look -= f64::from(look) * Command::PITCH_STEP;
        Command {
            forward: push(forward - back),
            right: push(right - left),
            turn: std::mem::take(&mut self.turn),
            look,
            no_clip: self.no_clip,
        }
    }

    /// Adds the turning and looking that no tick has taken yet.
    pub fn aim(&self, camera: Camera) -> Camera {
        Camera { angle: camera.angle + self.turn, pitch: camera.pitch + self.look, ..camera }
    }
}
