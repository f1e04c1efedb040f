//! What stands in a map: scenery, pickups, monsters, and what they throw.

use super::{AmmoId, AttackId, FrameId, KeyId, PowerId, Sequel, SoundId, StateNames, StepId, ThingId, WeaponId};

#[derive(Clone, Debug, Default)]
pub struct ThingRule {
    /// Folded.
    pub name: String,
    pub radius: f64,
    /// With none, it is in the way at any height.
    pub height: Option<f64>,
    pub is_solid: bool,
    /// How far below the ceiling its foot is, if it does not stand on the floor.
    pub hangs: Option<f64>,
    pub flies: bool,
    /// Zero if it cannot be hurt.
    pub health: i32,
    pub mass: f64,
    pub speed: f64,
    pub pain_chance: f64,
    /// From its centre to its victim's edge.
    pub reach: f64,
    /// From how near to how far it begins a missile attack.
    pub range: [f64; 2],
    pub keeps_off: f64,
    /// The fewest ticks between two missile attacks.
    pub rest: u16,
    pub ignores_splash: bool,
    /// It is in the tally of kills.
    pub counts: bool,
    /// Those that have the same are not hurt by each other's projectiles and charges.
    pub kin: Option<ThingId>,
    /// A monster that it hurts turns on it.
    pub provokes: bool,
    /// On a fast skill, it takes two turns a tick.
    pub hurries: bool,
    /// It is drawn as a shimmer.
    pub is_shadow: bool,
    /// It is heard from anywhere as it wakes, and when it is hurt or dies.
    pub is_loud: bool,
    /// It takes its sector's tag, for teleporters to find it by.
    pub is_landing: bool,
    /// What is done to it is done to the player, and the lines that it crosses are set off.
    pub is_effigy: bool,
    /// As a projectile, the thing sets off the lines that a monster can set off by walking over them.
    pub trips_lines: bool,
    pub sequel: Option<Sequel>,
    pub wake_sound: Option<SoundId>,
    /// Now and then, as it chases.
    pub roam_sound: Option<SoundId>,
    /// What appears where it is hit, and where its shield is.
    pub wound: Option<ThingId>,
    pub parry: Option<ThingId>,
    pub drops: Vec<ThingId>,
    pub gift: Option<Gift>,
    /// The first step of each state that the simulation enters by itself.
    pub idle: Option<StepId>,
    pub chase: Option<StepId>,
    pub melee: Option<StepId>,
    pub missile: Option<StepId>,
    pub pain: Option<StepId>,
    pub crash: Option<StepId>,
    pub death: Option<StepId>,
    pub burst: Option<StepId>,
    pub crushed: Option<StepId>,
    pub heal: Option<StepId>,
    pub revive: Option<StepId>,
    /// One of its steps sets its trigger off, and so its death does not.
    pub sets_off_late: bool,
    /// Those of all its states.
    pub steps: std::ops::Range<u32>,
    pub states: StateNames,
}

impl ThingRule {
    /// The player's, and that of any thing whose rules give none.
    pub const USUAL_MASS: f64 = 100.0;
    /// For blows and gaps, when it has no height of its own.
    const USUAL_HEIGHT: f64 = 56.0;

    pub fn is_monster(&self) -> bool {
        self.chase.is_some() && self.health > 0
    }

    #[inline]
    pub fn stature(&self) -> f64 {
        self.height.unwrap_or(Self::USUAL_HEIGHT)
    }
}

/// One frame of a state, and what is done as it begins.
#[derive(Clone, Copy, Debug, Default)]
pub struct Step {
    pub frame: Option<FrameId>,
    /// Drawn over a weapon, at full light.
    pub flash: Option<FrameId>,
    pub is_bright: bool,
    /// With none, it lasts for ever.
    pub ticks: Option<u16>,
    pub deed: Option<Deed>,
    pub attack: Option<AttackId>,
    pub sound: Option<SoundId>,
    pub spawn: Option<ThingId>,
    /// The share of a blow from in front that is stopped.
    pub shield: f64,
    /// Where it may go instead of `next`.
    pub jump: Option<(StepId, Condition)>,
    /// With none, a thing is removed and a weapon is ready again.
    pub next: Option<StepId>,
}

#[derive(Clone, Copy, Debug)]
pub enum Condition {
    Chance(f64),
    /// The player holds fire, and the weapon can.
    Firing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Wakes at the sight or sound of the player.
    Look,
    /// Walks after its target, and begins attacks.
    Chase,
    Face,
    /// Faces its target, or goes back to the chase if that is dead or hidden.
    Track,
    /// Goes to just in front of its target.
    Follow,
    /// Sets off its trigger, as its death would have.
    SetOff,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FrameName {
    pub sprite: String,
    pub letter: char,
}

/// What a pickup gives.
#[derive(Clone, Debug, Default)]
pub struct Gift {
    /// Each an amount, and the most that it brings the player up to.
    pub health: [i32; 2],
    pub armour: [i32; 2],
    /// The share of each blow that the armour takes.
    pub absorbs: f64,
    /// That share holds even if the old armour's was greater.
    pub replaces: bool,
    pub ammo: Vec<(AmmoId, u32)>,
    pub weapon: Option<WeaponId>,
    pub key: Option<KeyId>,
    pub power: Option<PowerId>,
    /// More of each ammunition can be carried.
    pub is_pack: bool,
    /// It is taken even when it is of no use, and counts in the tally.
    pub is_treasure: bool,
    pub message: String,
    pub sound: Option<SoundId>,
}
