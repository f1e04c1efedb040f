//! Translates a thing's `Bits` and `MBF21 Bits` into actors' flags.

use super::text::Table;
use crate::dehacked::bits::{mbf21, thing};
use crate::dehacked::pointers::Pointer;
use crate::dehacked::tables::{Frame, Tables, Thing};

/// Both of a thing's sets of bits: `Bits` in the low half, and `MBF21 Bits` in the high half.
pub type Bits = u64;

const fn high(mbf21_bits: u32) -> Bits {
    (mbf21_bits as Bits) << 32
}

/// The one bit that means the opposite of its flag, `provokes`.
const INVERTED: Bits = high(mbf21::DMGIGNORED);
const BUILT_IN: [(Bits, &str); 23] = [
    (thing::SPECIAL as Bits, "collectable"),
    (thing::SOLID as Bits, "solid"),
    (thing::SHOOTABLE as Bits, "shootable"),
    (thing::NOSECTOR as Bits, "invisible"),
    (thing::AMBUSH as Bits, "ambush"),
    (thing::NOGRAVITY as Bits, "flies"),
    (thing::DROPOFF as Bits, "drops_off"),
    (thing::NOCLIP as Bits, "no_clip"),
    (thing::FLOAT as Bits, "floats"),
    (thing::MISSILE as Bits, "missile"),
    (thing::SHADOW as Bits, "shadow"),
    (thing::COUNTKILL as Bits, "counts"),
    (thing::TOUCHY as Bits, "touchy"),
    (thing::BOUNCES as Bits, "bounces"),
    (thing::FRIEND as Bits, "friendly"),
    (thing::TRANSLUCENT as Bits, "translucent"),
    (high(mbf21::LOGRAV), "low_gravity"),
    (INVERTED, "provokes"),
    (high(mbf21::NORADIUSDMG), "ignores_splash"),
    (high(mbf21::FORCERADIUSDMG), "forces_splash"),
    (high(mbf21::NOTHRESHOLD), "fickle"),
    (high(mbf21::RIP), "rips"),
    (high(mbf21::FULLVOLSOUNDS), "loud"),
];
/// The built-in flags that a thing's table could get by default. These are written even when they are off.
const WRITTEN_WHEN_OFF: [&str; 6] = ["collectable", "solid", "shootable", "floats", "counts", "provokes"];

pub fn bits_of(thing: &Thing) -> Bits {
    Bits::from(thing.bits) | high(thing.mbf21_bits)
}

/// The bits that two of a frame's arguments give, beginning with the argument at `first`.
pub fn bits_in_arguments(frame: &Frame, first: usize) -> Bits {
    Bits::from(frame.argument(first, 0) as u32) | high(frame.argument(first + 1, 0) as u32)
}

/// The flag for each bit that matters to a patch.
pub struct FlagNames {
    /// Patches use bits that do nothing as variables. Each such bit that a frame tests becomes a flag of the game's own.
    custom: Vec<(Bits, String)>,
}

impl FlagNames {
    pub fn new(tables: &Tables) -> Self {
        let tests = tables.frames.values().filter(|frame| frame.pointer == Some(Pointer::JumpIfFlagsSet));
        let mut unnamed = tests.fold(0, |bits, frame| bits | bits_in_arguments(frame, 1));
        unnamed &= !BUILT_IN.iter().fold(0, |bits, (bit, _)| bits | bit);
        let low_names = thing::NAMES.iter().map(|&(name, bit)| (name, Bits::from(bit)));
        let mut custom = Vec::new();
        for (name, bit) in low_names.chain(mbf21::NAMES.iter().map(|&(name, bit)| (name, high(bit)))) {
            if unnamed & bit != 0 {
                custom.push((bit, format!("doom_{}", name.to_ascii_lowercase())));
                unnamed &= !bit;
            }
        }
        Self { custom }
    }

    pub fn custom(&self) -> Vec<&str> {
        self.custom.iter().map(|(_, name)| name.as_str()).collect()
    }

    /// The flags that `bits` turn on, and those that they turn off.
    pub fn split(&self, bits: Bits) -> [Vec<&str>; 2] {
        let all = || BUILT_IN.iter().copied().chain(self.custom.iter().map(|(bit, name)| (*bit, name.as_str())));
        [bits & !INVERTED, bits & INVERTED]
            .map(|wanted| all().filter(|(bit, _)| wanted & bit != 0).map(|(_, name)| name).collect())
    }

    /// The properties that give a thing the flags for `bits`.
    pub fn properties(&self, bits: Bits) -> Table {
        let mut table = Table::default();
        for (bit, name) in BUILT_IN {
            let is_on = (bits ^ INVERTED) & bit != 0;
            if is_on || WRITTEN_WHEN_OFF.contains(&name) {
                table.set(name, is_on);
            }
        }
        let custom = Vec::from_iter(self.custom.iter().filter(|(bit, _)| bits & bit != 0).map(|(_, name)| name));
        table.with_some("flags", (!custom.is_empty()).then_some(custom))
    }
}
