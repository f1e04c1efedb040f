//! What the player asks for in one tick.

use world::Angle;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Command {
    /// Forward movement. 127 is a run, and half of that is a walk.
    pub forward: i8,
    pub right: i8,
    /// How far to turn, anticlockwise.
    pub turn: Angle,
    /// The change in the slope of the line of sight, in steps of [`Command::PITCH_STEP`].
    pub look: i16,
    /// Walk through walls and things.
    pub no_clip: bool,
    pub fire: bool,
    /// Use the door or switch ahead (Doom's "use").
    pub operate: bool,
    /// Aim shots up or down at whatever is straight ahead (Doom's autoaim).
    pub aim_assist: bool,
    pub weapon: Option<WeaponChoice>,
}

impl Command {
    pub const PITCH_STEP: f64 = 1.0 / 16384.0;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeaponChoice {
    /// A weapon slot, from 1 to 9.
    Slot(u8),
    Next,
    Previous,
}
