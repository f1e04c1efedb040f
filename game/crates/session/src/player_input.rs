//! What an embedding program asks a player to do in one tick.

use sim::{Command, WeaponChoice};
use world::Angle;

/// What one player does in one tick. The default is to do nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayerInput {
    pub(crate) command: Command,
}

/// Turns a speed from -1 to 1 into the simulation's scale.
fn command_speed(speed: f64) -> i8 {
    (speed.clamp(-1.0, 1.0) * f64::from(i8::MAX)).round() as i8
}

impl PlayerInput {
    /// Moves forwards: 1 runs, 0.5 walks and -1 runs backwards.
    #[must_use]
    pub fn with_forward(mut self, speed: f64) -> Self {
        self.command.forward = command_speed(speed);
        self
    }

    /// Sidesteps: 1 runs to the right, and -1 runs to the left.
    #[must_use]
    pub fn with_strafe(mut self, speed: f64) -> Self {
        self.command.right = command_speed(speed);
        self
    }

    /// Turns by this many radians. Positive turns to the left.
    #[must_use]
    pub fn with_turn(mut self, radians: f64) -> Self {
        self.command.turn = Angle::from_degrees(radians.to_degrees());
        self
    }

    /// Changes the slope of the line of sight by this much. Positive looks up.
    #[must_use]
    pub fn with_look(mut self, slope: f64) -> Self {
        self.command.look = (slope / Command::PITCH_STEP).round() as i16;
        self
    }

    /// Holds the trigger down, or lets it go.
    #[must_use]
    pub fn with_fire(mut self, is_held: bool) -> Self {
        self.command.fire = is_held;
        self
    }

    /// Uses the door or switch ahead. Let go for a tick before using another.
    #[must_use]
    pub fn with_use(mut self, is_held: bool) -> Self {
        self.command.operate = is_held;
        self
    }

    /// Aims shots up or down at whatever is straight ahead, as Doom does.
    #[must_use]
    pub fn with_aim_assist(mut self, is_on: bool) -> Self {
        self.command.aim_assist = is_on;
        self
    }

    /// Selects the weapon in a slot from 1 to 9. Any other number selects nothing.
    #[must_use]
    pub fn with_weapon_slot(mut self, slot: u8) -> Self {
        self.command.weapon = (1..=9).contains(&slot).then_some(WeaponChoice::Slot(slot));
        self
    }
}
