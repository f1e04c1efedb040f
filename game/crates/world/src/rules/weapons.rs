//! Attacks, which monsters and the player share, and what the player carries.

use super::{AmmoId, FrameId, SoundId, StepId, ThingId};

#[derive(Clone, Copy, Debug)]
pub struct Attack {
    pub kind: AttackKind,
    /// Times a roll of a die with `dice` sides.
    pub damage: i32,
    pub dice: u32,
    pub count: u32,
    /// The most that each strays, in degrees: sideways, and up or down.
    pub spread: [f64; 2],
    /// Degrees to the left of where its maker faces.
    pub turn: f64,
    pub range: f64,
    pub pierces: bool,
    /// Appears where it strikes a wall.
    pub puff: Option<ThingId>,
    pub hit_sound: Option<SoundId>,
}

#[derive(Clone, Copy, Debug)]
pub enum AttackKind {
    Melee,
    Hitscan,
    Projectile(ThingId, Flight),
    Splash,
    /// At this speed.
    Charge(f64),
}

#[derive(Clone, Copy, Debug)]
pub struct Flight {
    pub speed: f64,
    pub gravity: f64,
    /// The most degrees a tick that it turns after its target.
    pub homing: f64,
}

#[derive(Clone, Debug)]
pub struct Weapon {
    pub name: String,
    /// From 1 to 9.
    pub slot: u8,
    pub ammo: Option<AmmoId>,
    pub uses: u32,
    /// How far away monsters hear it.
    pub noise: f64,
    /// Of its pictures' pixels, on a screen 200 high.
    pub scale: f64,
    pub ready: StepId,
    pub fire: StepId,
    pub steps: std::ops::Range<u32>,
}

#[derive(Clone, Debug)]
pub struct Ammo {
    pub name: String,
    pub most: u32,
    pub icon: Option<FrameId>,
}

#[derive(Clone, Debug)]
pub struct Key {
    pub name: String,
    pub title: String,
    pub icon: Option<FrameId>,
    /// Of its doors on the automap.
    pub colour: [u8; 3],
}
