//! A game's rules, with every name turned into an index. docs/rules.md says what each value means.

mod actions;
mod things;
mod weapons;

use std::collections::BTreeMap;
use std::ops::Index;

pub use actions::{Action, Effect, Flash, Goal, Lighting, Movement, Plane, Response, Triggers};
use serde::{Deserialize, Serialize};
pub use things::{Deed, FrameName, Gift, Step, ThingRule};
pub use weapons::{Ammo, Attack, AttackKind, Flight, Key, Weapon};

use crate::{Kind, Tier};

macro_rules! indices {
    ($($id:ident: $list:ident of $item:ty,)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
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
    StepId: steps of Step,
    FrameId: frames of FrameName,
    AttackId: attacks of Attack,
    WeaponId: weapons of Weapon,
    AmmoId: ammo of Ammo,
    KeyId: keys of Key,
    ActionId: actions of Action,
    EffectId: effects of Effect,
    SoundId: sounds of String,
    SkillId: skills of Skill,
}

/// Saves hold these indices, so the order that a text gives its lists must never change.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// The first is the player's.
    pub things: Vec<ThingRule>,
    pub steps: Vec<Step>,
    pub frames: Vec<FrameName>,
    pub attacks: Vec<Attack>,
    pub weapons: Vec<Weapon>,
    pub ammo: Vec<Ammo>,
    pub keys: Vec<Key>,
    pub actions: Vec<Action>,
    pub effects: Vec<Effect>,
    pub sounds: Vec<String>,
    /// At least one.
    pub skills: Vec<Skill>,
    pub player: PlayerRule,
    pub hud: HudRule,
    /// The textures of each switch, off and on.
    pub switches: Vec<[String; 2]>,
    pub thing_kinds: BTreeMap<Kind, ThingId>,
    pub action_kinds: BTreeMap<Kind, ActionId>,
    pub effect_kinds: BTreeMap<Kind, EffectId>,
}

impl ThingId {
    pub const PLAYER: Self = Self(0);
}

impl Rules {
    /// The one in the middle of the list.
    pub fn usual_skill(&self) -> SkillId {
        SkillId((self.skills.len() as u32 - 1) / 2)
    }

    pub fn skill_named(&self, name: &str) -> Option<SkillId> {
        self.skills.iter().position(|skill| skill.name == name).map(|index| SkillId(index as u32))
    }
}

#[derive(Clone, Debug)]
pub struct Skill {
    pub name: String,
    pub title: String,
    pub things: Tier,
    /// What the damage that the player takes, and the ammunition that they find, are multiplied by.
    pub damage: f64,
    pub ammo: f64,
}

#[derive(Clone, Debug, Default)]
pub struct PlayerRule {
    /// The last is in hand.
    pub weapons: Vec<WeaponId>,
    pub ammo: Vec<(AmmoId, u32)>,
    pub hurt_sound: Option<SoundId>,
    pub death_sound: Option<SoundId>,
    pub landing_sound: Option<SoundId>,
    pub locked_sound: Option<SoundId>,
    pub secret_sound: Option<SoundId>,
    pub empty_sound: Option<SoundId>,
}

#[derive(Clone, Debug, Default)]
pub struct HudRule {
    pub plate: Option<FrameId>,
    pub digits: Option<FrameId>,
    pub health: Option<FrameId>,
    pub armour: Option<FrameId>,
}
