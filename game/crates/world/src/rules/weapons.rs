//! Attacks, which monsters and the player share, and what the player carries.

use super::{AmmoId, AttackId, BroodId, FrameId, KeyId, SoundId, StateNames, StepId, ThingId};

#[derive(Clone, Copy, Debug)]
pub struct Attack {
    pub kind: AttackKind,
    /// Times the sum of so many `rolls` of a die with `dice` sides.
    pub damage: i32,
    pub dice: u32,
    pub rolls: u32,
    pub count: u32,
    /// The most that each strays, in degrees: sideways, and up or down.
    pub spread: [f64; 2],
    /// Degrees to the left of where its maker faces.
    pub turn: f64,
    pub range: f64,
    pub pierces: bool,
    /// Appears where it strikes a wall; or on each victim, for a spray.
    pub puff: Option<ThingId>,
    pub hit_sound: Option<SoundId>,
}

#[derive(Clone, Copy, Debug)]
pub enum AttackKind {
    Melee,
    Hitscan,
    Projectile(ThingId, Flight),
    Splash {
        ignores_height: bool,
    },
    /// At this speed.
    Charge(f64),
    /// Rays in an even fan from whoever is to blame, each aimed up or down at what it meets.
    Spray,
    Smite(Smite),
    Hatch(Hatch),
    /// Sends the first thing through any wall, at this speed, to each thing of the second kind in turn.
    Send([ThingId; 2], f64),
}

/// Strikes the target if it is in sight, throws it upwards, and explodes beside it.
#[derive(Clone, Copy, Debug)]
pub struct Smite {
    /// The upward speed that the target is given.
    pub lift: f64,
    /// The explosion's damage, which is also its range.
    pub blast: i32,
    /// The explosion counts only the distance over the ground.
    pub ignores_height: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Hatch {
    pub brood: BroodId,
    pub ahead: f64,
    /// None is born while so many of its kind live.
    pub most: u32,
    /// It kills whatever is in its way.
    pub crushes: bool,
    /// It begins with its missile attack.
    pub attacks: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Flight {
    pub speed: f64,
    pub fast_speed: f64,
    pub gravity: f64,
    /// The most degrees a tick that it turns after its target.
    pub homing: f64,
    /// It comes round again after a miss.
    pub circles: bool,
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
    /// Where their anchor goes, in those pixels right of and under the middle of the screen's foot.
    pub origin: [f64; 2],
    /// An empty weapon gives way to the loaded one with the highest.
    pub rank: u32,
    pub raise_sound: Option<SoundId>,
    pub ready: StepId,
    pub fire: StepId,
    pub steps: std::ops::Range<u32>,
    pub states: StateNames,
}

#[derive(Clone, Debug)]
pub struct Ammo {
    pub name: String,
    /// Without a pack, and with one.
    pub most: [u32; 2],
    pub icon: Option<FrameId>,
}

#[derive(Clone, Debug)]
pub struct Key {
    pub name: String,
    /// What its locks tell a player who lacks it.
    pub message: String,
    /// It opens that key's locks too.
    pub fits: Option<KeyId>,
    pub icon: Option<FrameId>,
    /// Of its doors on the automap.
    pub colour: [u8; 3],
}

/// What a pickup lends the player.
#[derive(Clone, Debug)]
pub struct Power {
    /// In ticks. With none, to the end of the map.
    pub lasts: Option<u16>,
    pub protects: bool,
    /// From floors that hurt.
    pub insulates: bool,
    /// The most degrees by which monsters aim wide of the player, whose weapon is a shimmer.
    pub hides: f64,
    pub reveals_map: bool,
    pub lights: bool,
    /// An attack, and what its damage is multiplied by.
    pub boosts: Option<(AttackId, u32)>,
    /// What is seen: a tint, or in its place one of [`Art::palettes`](crate::Art::palettes); and one of its tables.
    pub tint: Option<[u8; 3]>,
    pub palette: Option<u8>,
    pub table: Option<u8>,
    /// For so many ticks, if not for all that it lasts.
    pub shows: Option<u16>,
}
