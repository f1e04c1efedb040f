//! The rules for things: scenery, pickups, monsters and projectiles.

use super::{
    ActorFlags, AmmoId, AttackId, DeathTrigger, KeyId, MarkId, PowerId, SoundId, StateNames, StepId, ThingId, WeaponId,
};

#[derive(Clone, Debug, Default)]
pub struct ThingRule {
    /// The case-folded name.
    pub name: String,
    pub radius: f64,
    /// With `None`, the thing blocks movement at any height.
    pub height: Option<f64>,
    /// The flags that each actor of this kind begins with.
    pub flags: ActorFlags,
    /// The distance from the ceiling down to the bottom of a hanging thing. `None` for a thing that does not hang.
    pub ceiling_offset: Option<f64>,
    /// The thing is placed with its top against the ceiling, and is then free to move.
    pub starts_at_ceiling: bool,
    /// The factor by which gravity pulls the thing.
    pub gravity: f64,
    /// The fraction of its speed that a bouncing thing keeps when it hits the floor.
    pub rebound: f64,
    /// The attack that the thing delivers while it has the `missile` flag.
    pub impact: Option<AttackId>,
    /// The thing blocks movement after its death, until a step clears its `solid` flag.
    pub is_solid_when_dead: bool,
    /// Zero means that the thing cannot be hurt.
    pub health: i32,
    pub mass: f64,
    pub speed: f64,
    /// The factor by which the thing walks faster on a fast skill level.
    pub fast_speed_factor: f64,
    /// The ticks from the thing's waking to its first missile attack.
    pub reaction_ticks: u16,
    pub pain_chance: f64,
    /// Whoever hurts the thing becomes its target.
    pub retaliates: bool,
    /// Damage starts the `chase` state of a thing that has no target.
    pub wakes_when_hurt: bool,
    /// The range of a melee attack, from the thing's centre to its target's edge.
    pub melee_range: f64,
    /// The least distance at which the thing begins a missile attack.
    pub min_missile_range: f64,
    /// The greatest distance at which the thing begins a missile attack.
    pub max_missile_range: f64,
    /// The thing circles away from a target that is nearer than this distance.
    pub retreat_distance: f64,
    /// The minimum number of ticks between two missile attacks.
    pub missile_cooldown: u16,
    pub groups: Groups,
    /// On a fast skill, the thing is updated twice per tick.
    pub doubles_speed_when_fast: bool,
    /// The thing takes its sector's tag, so that teleporters can find it.
    pub is_teleport_destination: bool,
    /// Whatever is done to the thing is done to the player, and the thing activates the lines that it crosses.
    pub is_voodoo_doll: bool,
    /// As a projectile, the thing activates the lines that a monster can activate by walking over them.
    pub activates_lines: bool,
    pub death_trigger: Option<DeathTrigger>,
    /// The music changes to this one of the map's tracks when the player enters the thing's sector.
    pub music_track: Option<u8>,
    pub wake_sound: Option<SoundId>,
    /// The sound that the thing sometimes makes while it chases. Doom's term is active sound.
    pub roam_sound: Option<SoundId>,
    /// The thing to spawn where this thing is hit.
    pub blood: Option<ThingId>,
    /// The mark that is left behind or under this thing when it is hit.
    pub wound_mark: Option<MarkId>,
    /// The thing to spawn where this thing's shield is hit.
    pub shield_puff: Option<ThingId>,
    pub drops: Vec<ThingId>,
    pub pickup: Option<Pickup>,
    pub hooks: super::Hooks,
    /// The first step of the `idle` state. The fields from here to `revive` hold the first step of each state that the
    /// simulation enters by itself.
    pub idle: Option<StepId>,
    pub chase: Option<StepId>,
    pub melee: Option<StepId>,
    pub missile: Option<StepId>,
    pub pain: Option<StepId>,
    pub crash: Option<StepId>,
    pub death: Option<StepId>,
    /// The state that replaces `death` after a very heavy hit. Doom's term is extreme death, or gibbing.
    pub burst: Option<StepId>,
    pub crushed: Option<StepId>,
    pub heal: Option<StepId>,
    pub revive: Option<StepId>,
    /// The thing's death activates its trigger. Otherwise only one of its steps can.
    pub triggers_at_death: bool,
    /// The indices of the steps of all the thing's states.
    pub steps: std::ops::Range<u32>,
    pub states: StateNames,
}

impl ThingRule {
    /// The mass of the player, and of any thing whose rules give no mass.
    pub const DEFAULT_MASS: f64 = 100.0;
    /// The height used for hits and gaps when a thing has no height of its own.
    const DEFAULT_HEIGHT: f64 = 56.0;

    pub fn is_monster(&self) -> bool {
        self.chase.is_some() && self.health > 0
    }

    #[inline]
    pub fn effective_height(&self) -> f64 {
        self.height.unwrap_or(Self::DEFAULT_HEIGHT)
    }
}

/// Things that are in the same group spare each other in one way. `None` is no group.
#[derive(Clone, Copy, Debug, Default)]
pub struct Groups {
    /// Members of this group do not turn on each other when hurt.
    pub infighting: Option<GroupId>,
    /// Members of this group are not hurt by each other's projectiles and charges.
    pub projectiles: Option<GroupId>,
    /// Members of this group are not hurt when one of them explodes.
    pub blasts: Option<GroupId>,
    /// A touchy thing does not die when a member of this group touches it.
    pub touch: Option<GroupId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FrameName {
    pub sprite: String,
    pub letter: char,
}

/// The health or armour that a pickup adds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Refill {
    pub amount: i32,
    /// The pickup never raises the player's total above this.
    pub limit: i32,
}

/// What a pickup gives.
#[derive(Clone, Debug, Default)]
pub struct Pickup {
    pub health: Refill,
    pub armour: Refill,
    /// The fraction of each hit's damage that the armour absorbs.
    pub absorption: f64,
    /// `absorption` applies even if the player's old armour absorbed more.
    pub replaces_absorption: bool,
    pub ammo: Vec<(AmmoId, u32)>,
    pub weapon: Option<WeaponId>,
    pub key: Option<KeyId>,
    pub power: Option<PowerId>,
    /// The pickup lets the player carry more of each type of ammunition.
    pub is_backpack: bool,
    /// The pickup is included in the map's item count.
    pub is_treasure: bool,
    /// The pickup is collected even when the player does not need it.
    pub is_always_taken: bool,
    pub message: String,
    pub sound: Option<SoundId>,
}
