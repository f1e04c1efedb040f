//! The flags of an actor. A thing's rule gives their first values, and state actions can change and test them.

use std::ops::BitOr;

/// A set of flags. The bits after the built-in ones belong to the names in the rules' own `flags` list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ActorFlags(pub u64);

macro_rules! built_in_flags {
    ($($(#[$doc:meta])* $flag:ident = $bit:literal $name:literal,)*) => {
        impl ActorFlags {
            $($(#[$doc])* pub const $flag: Self = Self(1 << $bit);)*

            /// Each built-in flag with its name in rules files and saves, in the order of the bits.
            pub const BUILT_IN: &[(&str, Self)] = &[$(($name, Self::$flag)),*];
        }
    };
}

built_in_flags! {
    /// The actor blocks movement.
    SOLID = 0 "solid",
    /// Attacks can hit the actor, if it has health.
    SHOOTABLE = 1 "shootable",
    /// The actor does not fall while it is alive.
    FLIES = 2 "flies",
    /// While it chases, the actor rises and sinks with its target.
    FLOATS = 3 "floats",
    /// The actor flies as a projectile, and delivers its rule's `impact` to what it hits.
    MISSILE = 4 "missile",
    /// The actor fights on the player's side.
    FRIENDLY = 5 "friendly",
    BOUNCES = 6 "bounces",
    /// The actor dies when a solid thing of another kind touches it.
    TOUCHY = 7 "touchy",
    /// As a projectile, the actor passes through its victims.
    RIPS = 8 "rips",
    /// The actor is drawn as a shimmer, like Doom's fuzz effect.
    SHADOW = 9 "shadow",
    INVISIBLE = 10 "invisible",
    /// The actor passes through walls and things.
    NO_CLIP = 11 "no_clip",
    /// The actor walks off ledges.
    DROPS_OFF = 12 "drops_off",
    /// Gravity pulls the actor an eighth as hard.
    LOW_GRAVITY = 13 "low_gravity",
    /// Noise does not wake the actor unless it can also see the player.
    AMBUSH = 14 "ambush",
    /// The actor is included in the map's kill count, unless it is friendly.
    COUNTS = 15 "counts",
    /// The player can pick the actor up, if its rule gives anything.
    COLLECTABLE = 16 "collectable",
    IGNORES_SPLASH = 17 "ignores_splash",
    /// The actor's blasts also hurt those that ignore splash damage.
    FORCES_SPLASH = 18 "forces_splash",
    /// A monster that this actor hurts attacks it in return.
    PROVOKES = 19 "provokes",
    /// The actor turns on each attacker at once, however recently it chose its target.
    FICKLE = 20 "fickle",
    /// The actor's wake sound, and the sounds of its steps that do nothing else, are heard everywhere on the map.
    LOUD = 21 "loud",
    /// What is behind the actor shows through it.
    TRANSLUCENT = 22 "translucent",
    /// With `FLIES`, the corpse does not fall either. A death puts this flag back to its rule's value.
    FLIES_WHEN_DEAD = 23 "flies_when_dead",
}

impl ActorFlags {
    pub const NONE: Self = Self(0);
    /// How many flags of its own a game can have.
    pub const MAX_CUSTOM: usize = u64::BITS as usize - Self::BUILT_IN.len();

    /// Whether every one of `flags` is set.
    #[inline]
    pub fn has(self, flags: Self) -> bool {
        self.0 & flags.0 == flags.0
    }

    #[inline]
    pub fn has_any(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    #[inline]
    pub fn without(self, flags: Self) -> Self {
        Self(self.0 & !flags.0)
    }

    #[inline]
    pub fn set(&mut self, flags: Self, is_on: bool) {
        *self = if is_on { *self | flags } else { self.without(flags) };
    }
}

impl BitOr for ActorFlags {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
