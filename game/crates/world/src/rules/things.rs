//! The rules for things: scenery, pickups, monsters and projectiles.

use super::{
    AmmoId, AttackId, DeathTrigger, FrameId, KeyId, MarkId, PowerId, SoundId, StateNames, StepId, StepLight, ThingId,
    WeaponId,
};

#[derive(Clone, Debug, Default)]
pub struct ThingRule {
    /// The case-folded name.
    pub name: String,
    pub radius: f64,
    /// With `None`, the thing blocks movement at any height.
    pub height: Option<f64>,
    pub is_solid: bool,
    /// The distance from the ceiling down to the bottom of a hanging thing. `None` for a thing that does not hang.
    pub ceiling_offset: Option<f64>,
    pub flies: bool,
    /// Zero means that the thing cannot be hurt.
    pub health: i32,
    pub mass: f64,
    pub speed: f64,
    pub pain_chance: f64,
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
    pub ignores_splash: bool,
    /// The thing is included in the map's kill count.
    pub counts_as_kill: bool,
    /// Things of the same species are not hurt by each other's projectiles and charges.
    pub species: Option<ThingId>,
    /// A monster that this thing hurts will attack this thing in return.
    pub provokes_infighting: bool,
    /// On a fast skill, the thing is updated twice per tick.
    pub doubles_speed_when_fast: bool,
    /// The thing is drawn as a shimmer, like Doom's fuzz effect.
    pub is_shadow: bool,
    /// The sounds of the thing waking, being hurt and dying are heard everywhere on the map.
    pub is_loud: bool,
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
    /// One of the thing's steps activates its trigger, so its death does not.
    pub triggers_from_step: bool,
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

/// One animation frame of a state, and what happens when the frame begins.
#[derive(Clone, Copy, Debug, Default)]
pub struct StateStep {
    pub frame: Option<FrameId>,
    /// The muzzle flash, which is drawn over a weapon at full brightness.
    pub flash: Option<FrameId>,
    pub is_bright: bool,
    /// The step's own light, or else the one that it takes from its thing or weapon.
    pub light: Option<StepLight>,
    /// The step's duration. With `None`, the step lasts for ever.
    pub ticks: Option<u16>,
    pub action: Option<StateAction>,
    pub attack: Option<AttackId>,
    pub sound: Option<SoundId>,
    pub spawn: Option<ThingId>,
    /// The fraction of damage from the front that is blocked during this step.
    pub shield: f64,
    /// A step that follows instead of `next` if the condition is met.
    pub jump: Option<(StepId, JumpCondition)>,
    /// The step that follows. With `None`, a thing is removed and a weapon returns to its ready state.
    pub next: Option<StepId>,
}

#[derive(Clone, Copy, Debug)]
pub enum JumpCondition {
    Chance(f64),
    /// The player is holding the fire button, and the weapon is able to fire.
    Firing,
}

/// What a thing does when a step begins. Doom's term is action function, or code pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StateAction {
    /// The thing wakes if it sees or hears the player.
    Look,
    /// The thing walks towards its target, and begins attacks.
    Chase,
    FaceTarget,
    /// The thing faces its target, or returns to its chase state if the target is dead or hidden.
    Track,
    /// The thing moves to just in front of its target.
    Follow,
    /// The thing activates its trigger now, instead of when it dies.
    ActivateTrigger,
    /// A gameplay plugin's behaviour runs.
    Behaviour(super::BehaviourId),
}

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
    /// The pickup is collected even when the player does not need it, and is included in the map's item count.
    pub is_treasure: bool,
    pub message: String,
    pub sound: Option<SoundId>,
}
