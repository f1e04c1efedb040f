//! The state machines of things and weapons: their steps, and the actions that a step performs.

use super::{ActionId, ActorFlags, AttackId, BehaviourId, ConditionId, FrameId, SoundId, StepId, StepLight, ThingId};
use crate::Tag;

/// One animation frame of a state, and what happens when the frame begins.
#[derive(Clone, Copy, Debug, Default)]
pub struct StateStep {
    pub frame: Option<FrameId>,
    /// The muzzle flash, which is drawn over a weapon at full brightness.
    pub flash: Option<FrameId>,
    pub is_bright: bool,
    /// How far a weapon is drawn to the right of and below its usual place, in its own pixels.
    pub shift: [i16; 2],
    /// The step's own light, or else the one that it takes from its thing or weapon.
    pub light: Option<StepLight>,
    /// The step's duration. With `None`, the step lasts for ever.
    pub ticks: Option<u16>,
    /// On a fast skill level, the step takes half as long, and a monster walks twice as fast during it.
    pub hurries: bool,
    /// The speed at which a monster walks during this step. `None` if the step does not chase.
    pub walk_speed: Option<f64>,
    /// The step takes no time, and the monster walks one tick's distance as it begins.
    pub walks_at_once: bool,
    /// These run first, in order. Then come `sound`, `spawn` and `attack`, unless an action has ended the step.
    pub actions: ActionSpan,
    pub attack: Option<AttackId>,
    pub sound: Option<SoundId>,
    pub spawn: Option<ThingId>,
    /// During this step, a pickup gives what this other thing gives.
    pub pickup: Option<ThingId>,
    /// The fraction of damage from the front that is blocked during this step.
    pub shield: f64,
    /// A step that follows instead of `next` if the condition is met.
    pub jump: Option<(StepId, JumpCondition)>,
    /// The step that follows. With `None`, a thing is removed and a weapon returns to its ready state.
    pub next: Option<StepId>,
}

/// A run of entries in [`Rules::step_actions`](super::Rules::step_actions).
#[derive(Clone, Copy, Debug, Default)]
pub struct ActionSpan {
    pub start: u32,
    pub end: u32,
}

impl ActionSpan {
    #[inline]
    pub fn indices(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

#[derive(Clone, Copy, Debug)]
pub enum JumpCondition {
    Chance(f64),
    /// The player is holding the fire button, and the weapon is able to fire.
    Firing,
}

#[derive(Clone, Copy, Debug)]
pub struct StepAction {
    pub action: StateAction,
    /// The action is skipped unless this holds.
    pub condition: Option<ConditionId>,
}

/// What a thing or a weapon does when a step begins. Doom's term is action function, or code pointer.
#[derive(Clone, Copy, Debug)]
pub enum StateAction {
    /// The thing wakes if it sees or hears an enemy.
    Look,
    /// The thing walks towards its target, and begins attacks.
    Chase {
        /// A thing that has no target goes back to its idle state, unless it can see or hear an enemy.
        gives_up: bool,
    },
    Face(Subject),
    /// The thing faces its target, or returns to its chase state if the target is dead or hidden.
    Track,
    /// The thing moves to just in front of its target.
    Follow,
    /// The thing turns left by this many degrees.
    TurnBy(f64),
    /// The thing faces this many degrees anticlockwise from east.
    TurnTo(f64),
    Halt,
    /// The thing turns its flight towards its tracer.
    Seek(Seek),
    /// A thing that has no tracer takes the nearest visible enemy as its tracer.
    FindTracer {
        range: f64,
        field_of_view: f64,
    },
    ForgetTracer,
    Attack(AttackId),
    Spawn(Spawn),
    /// Adds health, up to the actor's starting health.
    Heal(i32),
    /// If a corpse is within reach, brings it back to life, plays the sound and jumps to the step.
    Resurrect {
        then: StepId,
        sound: Option<SoundId>,
    },
    Die,
    Remove,
    Sound {
        sound: SoundId,
        is_loud: bool,
    },
    /// Wakes the monsters that can hear, within this distance.
    Noise(f64),
    ChangeFlags {
        set: ActorFlags,
        clear: ActorFlags,
    },
    /// The thing activates its trigger now, instead of when it dies.
    ActivateTrigger,
    MapAction {
        action: ActionId,
        tag: Option<Tag>,
        /// The action runs only if it is one that a switch can have.
        is_switch: bool,
    },
    /// Goes to the step at once, and skips the remaining actions.
    Jump(StepId),
    /// Skips the remaining actions.
    Skip,
    Nothing,
    Weapon(WeaponAction),
    /// A gameplay plugin's behaviour runs.
    Behaviour(BehaviourId),
}

/// An action that only a weapon's steps can have.
#[derive(Clone, Copy, Debug)]
pub enum WeaponAction {
    /// The player may fire or put the weapon away.
    Ready,
    /// Fires again if the player still holds the fire button.
    Refire,
    /// Switches to another weapon if this one has too little ammunition.
    CheckAmmo,
    Lower,
    Raise,
    /// Takes ammunition, or gives it if the amount is negative. `None` is the amount for one shot.
    UseAmmo(Option<i32>),
    /// Starts the weapon's second animation, which is drawn over the first, at this step.
    Flash(StepId),
}

impl StateAction {
    /// The step that this action can lead to.
    pub fn destination_mut(&mut self) -> Option<&mut StepId> {
        match self {
            Self::Jump(step) | Self::Resurrect { then: step, .. } | Self::Weapon(WeaponAction::Flash(step)) => {
                Some(step)
            }
            _ => None,
        }
    }

    /// Whether a weapon that has this action decides for itself when it fires, and how it is lowered and raised.
    pub fn drives_weapon(self) -> bool {
        matches!(self, Self::Weapon(WeaponAction::Ready | WeaponAction::Lower | WeaponAction::Raise))
    }

    pub fn destination(mut self) -> Option<StepId> {
        self.destination_mut().copied()
    }
}

/// The other actor that an action or a condition is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Subject {
    /// The actor that a monster attacks.
    #[default]
    Target,
    /// The actor that a projectile seeks.
    Tracer,
    /// The actor that fired a projectile.
    Owner,
}

#[derive(Clone, Copy, Debug)]
pub struct Seek {
    /// The greatest turn, in degrees.
    pub turn: f64,
    /// Within this many degrees, the thing turns straight towards its tracer, whatever `turn` is.
    pub snap: f64,
    /// `None` keeps the present speed.
    pub speed: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Spawn {
    pub thing: ThingId,
    /// The number of things. Their directions are spread evenly round a circle.
    pub count: u16,
    /// The new thing's direction, in degrees to the left of the spawner's.
    pub turn: f64,
    /// Ahead, left and up from the spawner's feet, along the new thing's direction.
    pub offset: [f32; 3],
    /// Ahead, left and up, in map units per tick.
    pub velocity: [f32; 3],
    /// Flags that the new thing does not get.
    pub clear: ActorFlags,
    /// The new thing is on the same side as the spawner.
    pub takes_side: bool,
    /// The new thing appears at the spawner's target instead of at the spawner, and takes that target.
    pub is_at_target: bool,
}

/// A test of an actor. Every part that is given must hold.
#[derive(Clone, Copy, Debug, Default)]
pub struct Condition {
    pub chance: Option<f64>,
    /// The map's tick is a multiple of this.
    pub period: Option<u32>,
    pub health_below: Option<i32>,
    pub flags_set: ActorFlags,
    pub flags_clear: ActorFlags,
    /// No other thing of the actor's kind is alive.
    pub is_last_of_kind: Option<bool>,
    /// The actor that the next four parts are about.
    pub subject: Subject,
    pub subject_exists: Option<bool>,
    pub closer_than: Option<f64>,
    pub is_in_sight: Option<bool>,
    /// The subject is within the actor's melee range.
    pub is_in_reach: Option<bool>,
    /// The width in degrees within which the actor sees, for `is_in_sight`.
    pub field_of_view: f64,
    /// The held weapon has less ammunition than this.
    pub ammo_below: Option<u32>,
    /// The held weapon has enough ammunition for a shot.
    pub is_loaded: Option<bool>,
    /// The player holds the fire button, and has not chosen another weapon.
    pub is_firing: Option<bool>,
    /// This shot was started by a `refire` action.
    pub is_refiring: Option<bool>,
}
