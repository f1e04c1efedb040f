//! The bits of things, frames and weapons, under the names that patches use.

/// Defines a mask for each bit's position, and `NAMES`, which lists the masks.
macro_rules! bits {
    ($($name:ident = $position:literal,)*) => {
        $(pub const $name: u32 = 1 << $position;)*

        pub const NAMES: &[(&str, u32)] = &[$((stringify!($name), $name),)*];
    };
}

/// A thing's `Bits`. The last five names are Boom's, for bits that MBF renamed.
pub mod thing {
    bits! {
        SPECIAL = 0, SOLID = 1, SHOOTABLE = 2, NOSECTOR = 3, NOBLOCKMAP = 4, AMBUSH = 5, JUSTHIT = 6, JUSTATTACKED = 7,
        SPAWNCEILING = 8, NOGRAVITY = 9, DROPOFF = 10, PICKUP = 11, NOCLIP = 12, SLIDE = 13, FLOAT = 14, TELEPORT = 15,
        MISSILE = 16, DROPPED = 17, SHADOW = 18, NOBLOOD = 19, CORPSE = 20, INFLOAT = 21, COUNTKILL = 22,
        COUNTITEM = 23, SKULLFLY = 24, NOTDMATCH = 25, TRANSLATION1 = 26, TRANSLATION2 = 27, TOUCHY = 28, BOUNCES = 29,
        FRIEND = 30, TRANSLUCENT = 31, TRANSLATION = 26, UNUSED1 = 27, UNUSED2 = 28, UNUSED3 = 29, UNUSED4 = 30,
    }
}

/// A thing's `MBF21 Bits`.
pub mod mbf21 {
    bits! {
        LOGRAV = 0, SHORTMRANGE = 1, DMGIGNORED = 2, NORADIUSDMG = 3, FORCERADIUSDMG = 4, HIGHERMPROB = 5,
        RANGEHALF = 6, NOTHRESHOLD = 7, LONGMELEE = 8, BOSS = 9, MAP07BOSS1 = 10, MAP07BOSS2 = 11, E1M8BOSS = 12,
        E2M8BOSS = 13, E3M8BOSS = 14, E4M6BOSS = 15, E4M8BOSS = 16, RIP = 17, FULLVOLSOUNDS = 18,
    }
}

/// A weapon's `MBF21 Bits`.
pub mod weapon {
    bits! {
        NOTHRUST = 0, SILENT = 1, NOAUTOFIRE = 2, FLEEMELEE = 3, AUTOSWITCHFROM = 4, NOAUTOSWITCHTO = 5,
    }
}

/// A frame's `MBF21 Bits`.
pub mod frame {
    bits! {
        SKILL5FAST = 0,
    }
}

/// Looks up a name in one of the `NAMES` lists, in any letter case.
pub fn named(names: &[(&str, u32)], name: &str) -> Option<u32> {
    names.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|&(_, mask)| mask)
}
