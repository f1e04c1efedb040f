//! A game's rules, with every name turned into an index. docs/making/rules.md says what each value means.

mod actions;
mod course;
mod names;
mod screen;
mod things;
mod weapons;

use std::collections::BTreeMap;
use std::ops::Index;

pub use actions::{
    Action, Brightness, Effect, Exit, Flash, Goal, Lighting, Model, Movement, NewEffect, Plane, Refloor, Response,
    Spread, Triggers,
};
pub use course::{Chapter, Cycle, MapRule, Sequel};
pub use names::{NamedState, RuleNames, StateNames};
pub use screen::{Content, Count, Face, HudRule, Mood, Need, Widget};
pub use things::{Condition, Deed, FrameName, Gift, Step, ThingRule};
pub use weapons::{Ammo, Attack, AttackKind, Flight, Hatch, Key, Power, Smite, Weapon};

use crate::{Kind, Tier};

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
    StepId: steps of Step,
    FrameId: frames of FrameName,
    AttackId: attacks of Attack,
    WeaponId: weapons of Weapon,
    AmmoId: ammo of Ammo,
    KeyId: keys of Key,
    ActionId: actions of Action,
    EffectId: effects of Effect,
    PowerId: powers of Power,
    BroodId: broods of Vec<(ThingId, u32)>,
    SoundId: sounds of Vec<String>,
    SkillId: skills of Skill,
}

/// Each kind of table is in the alphabetical order of its names. The hashes in demos depend on that order.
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
    pub powers: Vec<Power>,
    /// Things to choose among, each with its weight.
    pub broods: Vec<Vec<(ThingId, u32)>>,
    /// Each is one or more names, to choose among.
    pub sounds: Vec<Vec<String>>,
    /// At least one.
    pub skills: Vec<Skill>,
    pub player: PlayerRule,
    pub hud: HudRule,
    /// The textures of each switch, off and on. Both may end in `*`.
    pub switches: Vec<[String; 2]>,
    pub cycles: Vec<Cycle>,
    pub chapters: Vec<Chapter>,
    /// By folded name.
    pub maps: BTreeMap<String, MapRule>,
    pub thing_kinds: BTreeMap<Kind, ThingId>,
    pub action_kinds: BTreeMap<Kind, ActionId>,
    pub effect_kinds: BTreeMap<Kind, EffectId>,
    pub names: RuleNames,
    /// The first entry of a WAD's TEXTURE1 stands for "no texture".
    pub first_texture_is_blank: bool,
}

impl ThingId {
    pub const PLAYER: Self = Self(0);
}

impl Rules {
    /// The one in the middle of the list.
    pub fn usual_skill(&self) -> SkillId {
        SkillId((self.skills.len() as u32 - 1) / 2)
    }

    /// Or numbered, from 1.
    pub fn skill_named(&self, name: &str) -> Option<SkillId> {
        let numbered = || name.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < self.skills.len());
        self.skills.iter().position(|skill| skill.name == name).or_else(numbered).map(|index| SkillId(index as u32))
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
    pub is_fast: bool,
    /// The fewest ticks after which a dead monster comes back.
    pub respawns: Option<u16>,
    pub respawn_flash: Flash,
}

#[derive(Clone, Debug, Default)]
pub struct PlayerRule {
    /// The last is in hand.
    pub weapons: Vec<WeaponId>,
    pub ammo: Vec<(AmmoId, u32)>,
    /// Of its push forwards.
    pub sidestep: f64,
    /// Pickups are taken from this much further than touching.
    pub grasp: f64,
    /// To lower a weapon, and as many to raise one.
    pub swap_ticks: u8,
    /// A second try at a map begins with nothing from the maps before.
    pub restarts_bare: bool,
    pub hurt_sound: Option<SoundId>,
    pub death_sound: Option<SoundId>,
    pub landing_sound: Option<SoundId>,
    pub locked_sound: Option<SoundId>,
    pub secret_sound: Option<SoundId>,
    pub empty_sound: Option<SoundId>,
}
