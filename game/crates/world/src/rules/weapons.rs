//! The rules for attacks, which both monsters and the player use, and for the items that the player carries.

use super::{AmmoId, AttackId, BroodId, FrameId, KeyId, MarkId, PowerId, SoundId, StateNames, StepId, ThingId};

#[derive(Clone, Copy, Debug)]
pub struct Attack {
    pub kind: AttackKind,
    /// The base damage. A die with `dice` sides is rolled `rolls` times, and the sum plus `bonus` multiplies the base
    /// damage.
    pub damage: i32,
    pub dice: u32,
    pub rolls: u32,
    pub bonus: u32,
    /// A power-up, and the factor by which it multiplies the damage when the player makes this attack.
    pub boost: Option<(PowerId, f64)>,
    pub count: u32,
    /// The largest random deviation of each shot, in degrees: horizontal and then vertical.
    pub spread: [f64; 2],
    /// The attack's direction, in degrees to the left of where the attacker faces.
    pub angle_offset: f64,
    /// The slope that is added to the attacker's aim.
    pub slope_offset: f64,
    /// How far to the left and up a projectile starts from its usual place.
    pub muzzle_offset: [f64; 2],
    pub range: f64,
    pub pierces: bool,
    /// The thing to spawn where the attack hits a wall. A spray spawns the thing on each victim instead.
    pub puff: Option<ThingId>,
    /// The mark that is left where the attack hits a surface, or on the surfaces near a splash.
    pub mark: Option<MarkId>,
    pub hit_sound: Option<SoundId>,
}

impl Attack {
    /// The most shots that one attack can have.
    pub const MAX_COUNT: u32 = 256;
}

#[derive(Clone, Copy, Debug)]
pub enum AttackKind {
    Melee,
    Hitscan,
    Projectile(ThingId, ProjectileMotion),
    Splash {
        ignores_height: bool,
        hurts_self: bool,
    },
    /// The attacker rushes forward at this speed.
    Charge(f64),
    /// An even fan of rays from the actor that is responsible for the attack, like the tracers of Doom's BFG. Each ray
    /// aims up or down at the target that it meets.
    Spray,
    Smite(SmiteAttack),
    Spawn(SpawnAttack),
    /// Launches a projectile through walls to each thing of the type `destination` in turn.
    Send {
        projectile: ThingId,
        destination: ThingId,
        speed: f64,
    },
}

/// An attack that hits a target in sight, throws the target upwards, and explodes beside it.
#[derive(Clone, Copy, Debug)]
pub struct SmiteAttack {
    /// The upward speed that the target is given.
    pub lift: f64,
    /// The explosion's damage, which is also its range.
    pub blast: i32,
    /// The explosion counts only horizontal distance.
    pub ignores_height: bool,
}

/// An attack that spawns a monster.
#[derive(Clone, Copy, Debug)]
pub struct SpawnAttack {
    pub brood: BroodId,
    pub distance_ahead: f64,
    /// No monster is spawned while this many of its type are alive.
    pub max_alive: u32,
    /// The new monster kills whatever is in its way.
    pub telefrags: bool,
    /// The new monster begins with its missile attack.
    pub attacks_at_once: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ProjectileMotion {
    pub speed: f64,
    pub fast_speed: f64,
    pub gravity: f64,
    /// The fastest that the projectile turns towards its target, in degrees per tick.
    pub homing: f64,
    /// The projectile turns round for another try after it misses.
    pub circles_back: bool,
    /// The attack has no damage of its own. It only sets the thing moving, and the thing's flags decide the rest.
    pub is_throw: bool,
}

#[derive(Clone, Debug)]
pub struct WeaponRule {
    pub name: String,
    /// The slot that selects the weapon, from 1 to 9.
    pub slot: u8,
    pub ammo: Option<AmmoId>,
    pub ammo_per_shot: u32,
    /// The distance within which monsters hear the weapon.
    pub noise_range: f64,
    /// The size of one pixel of the weapon's pictures, on a screen that is 200 pixels high.
    pub scale: f64,
    /// The position of the pictures' anchor, in those pixels, to the right of and below the middle of the screen's
    /// bottom edge.
    pub origin: [f64; 2],
    /// When a weapon runs out of ammunition, the player switches to the loaded weapon with the highest priority.
    pub priority: u32,
    pub raise_sound: Option<SoundId>,
    pub ready: StepId,
    pub fire: StepId,
    /// The states of a weapon whose own steps say when it is ready, and lower and raise it.
    pub swap_states: Option<SwapStates>,
    /// Holding the fire button does not start the `fire` state again. Only a `refire` action does.
    pub needs_press: bool,
    /// The weapon's attacks knock their victims back.
    pub pushes: bool,
    /// The player switches from this weapon when a pickup loads an empty one.
    pub gives_way: bool,
    /// The player can switch to this weapon when a pickup loads it.
    pub takes_over: bool,
    pub steps: std::ops::Range<u32>,
    pub states: StateNames,
}

#[derive(Clone, Copy, Debug)]
pub struct SwapStates {
    pub lower: StepId,
    pub raise: StepId,
}

#[derive(Clone, Debug)]
pub struct AmmoRule {
    pub name: String,
    /// The most that the player can carry without a backpack.
    pub capacity: u32,
    pub backpack_capacity: u32,
    pub icon: Option<FrameId>,
}

impl AmmoRule {
    /// The most that the player can carry.
    pub fn limit(&self, has_backpack: bool) -> u32 {
        if has_backpack { self.backpack_capacity } else { self.capacity }
    }
}

#[derive(Clone, Debug)]
pub struct KeyRule {
    pub name: String,
    /// The message that the key's locks show to a player who does not have the key.
    pub message: String,
    /// Another key whose locks this key also opens.
    pub also_opens: Option<KeyId>,
    pub icon: Option<FrameId>,
    /// The colour of the key's doors on the automap.
    pub colour: [u8; 3],
}

/// A power-up: a temporary ability that a pickup gives to the player.
#[derive(Clone, Debug)]
pub struct PowerRule {
    /// The duration in ticks. With `None`, the power lasts until the end of the map.
    pub duration: Option<u16>,
    pub makes_invulnerable: bool,
    /// The power protects the player from damaging floors.
    pub blocks_floor_damage: bool,
    /// Partial invisibility: the largest error in a monster's aim at the player, in degrees. The player's weapon is
    /// drawn as a shimmer.
    pub monster_aim_error: f64,
    pub reveals_map: bool,
    pub amplifies_light: bool,
    /// An attack, and the factor applied to its damage.
    pub damage_boost: Option<(AttackId, u32)>,
    /// A colour that tints the screen.
    pub tint: Option<[u8; 3]>,
    /// An index into [`Art::palettes`](crate::Art::palettes). The palette is used instead of the tint.
    pub palette: Option<u8>,
    /// An index into [`Art::colormaps`](crate::Art::colormaps).
    pub colormap: Option<u8>,
    /// The ticks for which the tint, palette and colormap are shown. With `None`, they last as long as the power.
    pub visible_ticks: Option<u16>,
}
