//! The numbers of the things that code pointers, or Doom itself, treat specially.

pub const PLAYER: i32 = 1;
pub const VILE_FIRE: i32 = 5;
pub const REVENANT_MISSILE: i32 = 7;
pub const TRAIL: i32 = 8;
pub const MANCUBUS_BALL: i32 = 10;
pub const BARON_BALL: i32 = 17;
pub const LOST_SOUL: i32 = 19;
pub const PAIN_ELEMENTAL: i32 = 23;
pub const CUBE: i32 = 29;
pub const SPAWN_FIRE: i32 = 30;
pub const IMP_BALL: i32 = 32;
pub const CACODEMON_BALL: i32 = 33;
pub const ROCKET: i32 = 34;
pub const PLASMA: i32 = 35;
pub const BIG_BALL: i32 = 36;
pub const ARACHNOTRON_PLASMA: i32 = 37;
pub const TELEPORT_FOG: i32 = 40;
pub const TELEPORT_LANDING: i32 = 42;
pub const BETA_PLASMAS: [i32; 2] = [141, 142];
