//! The Rust methods of the structs that a behaviour reads.

use crate::abi::{
    self, GameActor, GameActorId, GameHit, GameKind, GameMap, GamePlayer, GameSector, GameSpot, GameWeapon, Vector,
};

/// Something that the player can have. Weapons, keys and power-ups count as 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item<'a> {
    /// Health. Taking it never kills, and giving it never revives.
    Health,
    /// Armour.
    Armour,
    /// A named kind of ammunition.
    Ammo(&'a str),
    /// A named weapon.
    Weapon(&'a str),
    /// A named key.
    Key(&'a str),
    /// A named power-up. Giving it again restarts its time.
    Power(&'a str),
}

impl<'a> Item<'a> {
    pub(super) fn number_and_name(self) -> (u32, &'a str) {
        match self {
            Self::Health => (abi::PILASTER_ITEM_HEALTH, ""),
            Self::Armour => (abi::PILASTER_ITEM_ARMOUR, ""),
            Self::Ammo(name) => (abi::PILASTER_ITEM_AMMO, name),
            Self::Weapon(name) => (abi::PILASTER_ITEM_WEAPON, name),
            Self::Key(name) => (abi::PILASTER_ITEM_KEY, name),
            Self::Power(name) => (abi::PILASTER_ITEM_POWER, name),
        }
    }
}

/// What a ray has hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HitKind {
    /// A wall.
    Wall,
    /// A floor.
    Floor,
    /// A ceiling.
    Ceiling,
    /// The sky.
    Sky,
    /// An actor.
    Actor(GameActorId),
}

impl GameHit {
    /// What the ray has hit.
    pub fn kind(&self) -> HitKind {
        match self.what {
            abi::PILASTER_HIT_FLOOR => HitKind::Floor,
            abi::PILASTER_HIT_CEILING => HitKind::Ceiling,
            abi::PILASTER_HIT_SKY => HitKind::Sky,
            abi::PILASTER_HIT_ACTOR => HitKind::Actor(self.actor),
            _ => HitKind::Wall,
        }
    }
}

pub(super) fn optional_tag(tag: u32) -> Option<u32> {
    (tag != abi::PILASTER_NO_TAG).then_some(tag)
}

impl GameSector {
    /// The sector's tag.
    pub fn tag(&self) -> Option<u32> {
        optional_tag(self.tag)
    }
}

impl GameActorId {
    pub(super) fn if_any(self) -> Option<Self> {
        (self.0 != 0).then_some(self)
    }
}

impl<'a> GameActor<'a> {
    /// The name of the actor's kind. The player's is `player`.
    pub fn kind(&self) -> &'a str {
        self.kind.as_str()
    }

    /// The name of the actor's state, such as `chase`. For the player, it is the state of the weapon.
    pub fn state(&self) -> &'a str {
        self.state.as_str()
    }

    /// The actor that this one is after.
    pub fn target(&self) -> Option<GameActorId> {
        self.target.if_any()
    }

    /// The actor that fired this projectile, or that killed this corpse.
    pub fn owner(&self) -> Option<GameActorId> {
        self.owner.if_any()
    }

    /// The tag that the map gave the actor.
    pub fn tag(&self) -> Option<u32> {
        optional_tag(self.tag)
    }

    /// Whether the actor has health.
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// The middle of the actor's body.
    pub fn centre(&self) -> Vector {
        self.position + Vector::UP * (self.height / 2.0)
    }
}

impl<'a> GamePlayer<'a> {
    /// The name of the weapon in hand.
    pub fn weapon(&self) -> Option<&'a str> {
        self.weapon.as_optional_str()
    }
}

impl<'a> GameMap<'a> {
    /// The map's name.
    pub fn name(&self) -> &'a str {
        self.name.as_str()
    }
}

impl<'a> GameKind<'a> {
    /// The kind's name.
    pub fn name(&self) -> &'a str {
        self.name.as_str()
    }

    /// The first kind of ammunition that the pickup gives.
    pub fn gives_ammo(&self) -> Option<&'a str> {
        self.gives_ammo.as_optional_str()
    }

    /// The weapon that the pickup gives.
    pub fn gives_weapon(&self) -> Option<&'a str> {
        self.gives_weapon.as_optional_str()
    }
}

impl<'a> GameWeapon<'a> {
    /// The weapon's name.
    pub fn name(&self) -> &'a str {
        self.name.as_str()
    }

    /// The name of the weapon's ammunition.
    pub fn ammo(&self) -> Option<&'a str> {
        self.ammo.as_optional_str()
    }
}

impl<'a> GameSpot<'a> {
    /// The name of the thing's kind.
    pub fn kind(&self) -> &'a str {
        self.kind.as_str()
    }
}
