//! A game's rules, with every name resolved to an index. docs/making/rules.md explains each value.

mod actions;
mod ambience;
pub mod appearance;
mod behaviours;
mod campaign;
mod flags;
mod forces;
mod hud;
mod lights;
mod names;
mod states;
mod things;
mod weapons;

use std::collections::BTreeMap;
use std::ops::Index;

pub use actions::{
    ActionBehaviour, ActionRule, Activation, EffectChange, ExitKind, FloorTextureChange, FloorTextureSource,
    HeightGoal, LightEffect, LightTarget, Lock, MovementSpread, PlaneDirection, PlaneMovement, SectorEffect,
    TeleportFog, TeleportKind, TimedAction,
};
pub use ambience::AmbienceRule;
pub use behaviours::{BehaviourCall, Hook, Hooks};
pub use campaign::{Chapter, DeathTrigger, ExitRule, MapRule, TextureCycle};
pub use flags::ActorFlags;
pub use forces::{ForceKind, ForceRule, ScrollDrive, ScrollRule, ScrollSpeed, ScrolledParts};
pub use hud::{FacePictures, HudRule, StatusBarWidget, WidgetCondition, WidgetContent, WidgetNumber};
pub use lights::{Fade, GlowRule, LightRule, MarkRule, StepLight};
pub use names::{NamedState, RuleNames, StateNames};
pub use states::{
    ActionSpan, Condition, JumpCondition, Seek, Spawn, StateAction, StateStep, StepAction, Subject, WeaponAction,
};
pub use things::{FrameName, GroupId, Groups, Pickup, Refill, ThingRule};
pub use weapons::{
    AmmoRule, Attack, AttackKind, KeyRule, PowerRule, ProjectileMotion, SmiteAttack, SpawnAttack, SwapStates,
    WeaponRule,
};

use crate::{Tier, TypeRef};

macro_rules! indices {
    ($($id:ident: $list:ident of $item:ty,)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub u32);

        impl Index<$id> for Rules {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$list[id.0 as usize]
            }
        }
    )*};
}

indices! {
    ThingId: things of ThingRule,
    StepId: steps of StateStep,
    ConditionId: conditions of Condition,
    FrameId: frames of FrameName,
    AttackId: attacks of Attack,
    WeaponId: weapons of WeaponRule,
    AmmoId: ammo of AmmoRule,
    KeyId: keys of KeyRule,
    ActionId: actions of ActionRule,
    EffectId: effects of SectorEffect,
    PowerId: powers of PowerRule,
    BroodId: broods of Vec<(ThingId, u32)>,
    SoundId: sounds of Vec<String>,
    SkillId: skills of Skill,
    LightId: lights of LightRule,
    MarkId: marks of MarkRule,
    BehaviourId: behaviours of BehaviourCall,
}

/// The tables of each kind are sorted alphabetically by name. The hashes in demos depend on that order.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// The first entry is the player.
    pub things: Vec<ThingRule>,
    pub steps: Vec<StateStep>,
    pub step_actions: Vec<StepAction>,
    pub conditions: Vec<Condition>,
    pub frames: Vec<FrameName>,
    /// The named attacks, and then those that are written in place.
    pub attacks: Vec<Attack>,
    pub weapons: Vec<WeaponRule>,
    pub ammo: Vec<AmmoRule>,
    pub keys: Vec<KeyRule>,
    pub actions: Vec<ActionRule>,
    pub effects: Vec<SectorEffect>,
    pub powers: Vec<PowerRule>,
    /// Lists of things that a spawning attack chooses from at random. Each thing has a weight.
    pub broods: Vec<Vec<(ThingId, u32)>>,
    /// Each entry holds one or more sound names to choose from.
    pub sounds: Vec<Vec<String>>,
    /// There is always at least one skill.
    pub skills: Vec<Skill>,
    /// The named lights, and then those that are written in place. The same goes for `marks`.
    pub lights: Vec<LightRule>,
    pub marks: Vec<MarkRule>,
    pub glows: Vec<GlowRule>,
    pub ambience: Vec<AmbienceRule>,
    pub behaviours: Vec<BehaviourCall>,
    /// The hooks of the whole game.
    pub hooks: Hooks,
    pub player: PlayerRule,
    pub hud: HudRule,
    /// The off texture and the on texture of each switch. Both names may end in `*`.
    pub switches: Vec<[String; 2]>,
    pub texture_cycles: Vec<TextureCycle>,
    pub chapters: Vec<Chapter>,
    /// The rules for each map, keyed by the map's case-folded name.
    pub maps: BTreeMap<String, MapRule>,
    pub thing_kinds: BTreeMap<TypeRef, ThingId>,
    pub action_kinds: BTreeMap<TypeRef, ActionId>,
    pub effect_kinds: BTreeMap<TypeRef, EffectId>,
    pub names: RuleNames,
    /// The first entry of a WAD's TEXTURE1 stands for "no texture".
    pub first_texture_is_blank: bool,
    /// The port that WADs' maps were made for. With `None`, each map is judged by the actions that it uses.
    pub compatibility: Option<Compatibility>,
    pub physics: Physics,
}

/// How bodies, floors and ceilings move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Physics {
    /// Bodies are round.
    #[default]
    Pilaster,
    /// Bodies are square, and have Doom's reach and momentum. Floors and ceilings have Doom's timing.
    Doom,
}

/// A family of Doom's ports whose lines and sectors behave alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Compatibility {
    Doom,
    /// Boom and MBF.
    Boom,
    Mbf21,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plane {
    Floor,
    Ceiling,
}

impl ThingId {
    pub const PLAYER: Self = Self(0);
}

impl Rules {
    /// The default skill, which is the one in the middle of the list.
    pub fn default_skill(&self) -> SkillId {
        SkillId((self.skills.len() as u32 - 1) / 2)
    }

    /// Finds a thing by its folded name.
    pub fn thing_named(&self, name: &str) -> Option<ThingId> {
        self.thing_kinds.get(&TypeRef::Name(name.to_owned())).copied()
    }

    /// The actions that a step performs.
    pub fn actions_of(&self, step: &StateStep) -> impl Iterator<Item = StateAction> {
        self.step_actions[step.actions.indices()].iter().map(|entry| entry.action)
    }

    /// The attacks that a step makes.
    pub fn attacks_of(&self, step: &StateStep) -> impl Iterator<Item = AttackId> {
        let attack_of =
            |action: StateAction| if let StateAction::Attack(attack) = action { Some(attack) } else { None };
        self.actions_of(step).filter_map(attack_of).chain(step.attack)
    }

    /// Every flag with its name: the built-in ones, and then the game's own.
    pub fn flags(&self) -> impl Iterator<Item = (&str, ActorFlags)> {
        let custom = self.names.custom_flags.iter().zip(ActorFlags::BUILT_IN.len()..);
        ActorFlags::BUILT_IN.iter().copied().chain(custom.map(|(name, bit)| (name.as_str(), ActorFlags(1 << bit))))
    }

    /// Finds a flag by its folded name.
    pub fn flag_named(&self, name: &str) -> Option<ActorFlags> {
        self.flags().find(|&(own, _)| own == name).map(|(_, flag)| flag)
    }

    /// Finds a skill by its name, or by its number counting from 1.
    pub fn skill_named(&self, name: &str) -> Option<SkillId> {
        let numbered = || name.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < self.skills.len());
        self.skills.iter().position(|skill| skill.name == name).or_else(numbered).map(|index| SkillId(index as u32))
    }
}

#[derive(Clone, Debug)]
pub struct Skill {
    pub name: String,
    pub title: String,
    pub tier: Tier,
    /// The factor applied to damage that the player takes.
    pub damage_multiplier: f64,
    /// The factor applied to ammunition that the player finds.
    pub ammo_multiplier: f64,
    pub is_fast: bool,
    /// The minimum number of ticks before a dead monster respawns.
    pub respawn_ticks: Option<u16>,
    pub respawn_flash: TeleportFog,
}

#[derive(Clone, Debug, Default)]
pub struct PlayerRule {
    /// The starting weapons. The player begins with the last one selected.
    pub weapons: Vec<WeaponId>,
    pub ammo: Vec<(AmmoId, u32)>,
    /// The steps of the player's `chase` state, which runs while they walk.
    pub walking_state: Option<std::ops::Range<u32>>,
    /// The player's sideways thrust, as a fraction of the forward thrust.
    pub strafe_factor: f64,
    /// The extra distance, beyond touching, from which the player collects pickups.
    pub pickup_margin: f64,
    /// The ticks that it takes to lower a weapon. Raising a weapon takes the same time.
    pub swap_ticks: u8,
    /// When a map is restarted, the player keeps nothing from earlier maps.
    pub restart_clears_inventory: bool,
    pub hurt_sound: Option<SoundId>,
    pub death_sound: Option<SoundId>,
    pub landing_sound: Option<SoundId>,
    pub locked_sound: Option<SoundId>,
    pub secret_sound: Option<SoundId>,
    pub empty_sound: Option<SoundId>,
}
