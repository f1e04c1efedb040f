//! What a thing's bits and frames say about it.

use super::flags::{Bits, bits_in_arguments};
use super::frame_graph::ReachedFrames;
use crate::dehacked::bits::thing::{BOUNCES, MISSILE, NOBLOCKMAP, SHOOTABLE, TOUCHY};
use crate::dehacked::pointers::Pointer;
use crate::dehacked::tables::{Tables, Thing};

/// A thing, with what its frames can do.
pub struct ThingSource<'a> {
    pub number: i32,
    pub thing: &'a Thing,
    pub tables: &'a Tables,
    pub reached: ReachedFrames,
}

impl ThingSource<'_> {
    pub fn has(&self, bits: u32) -> bool {
        self.thing.bits & bits != 0
    }

    pub fn has_mbf21(&self, bits: u32) -> bool {
        self.thing.mbf21_bits & bits != 0
    }

    pub fn runs(&self, pointer: Pointer) -> bool {
        self.reached.frames.iter().any(|&frame| self.tables.frame(frame).pointer == Some(pointer))
    }

    pub fn chases(&self) -> bool {
        self.reached.frames.iter().any(|&frame| self.tables.frame(frame).pointer.is_some_and(Pointer::chases))
    }

    /// Whether one of the thing's frames sets or clears one of `bits` with `pointer`.
    pub fn changes(&self, pointer: Pointer, bits: u32) -> bool {
        let mut frames = self.reached.frames.iter().map(|&frame| self.tables.frame(frame));
        frames.any(|frame| frame.pointer == Some(pointer) && bits_in_arguments(&frame, 0) & Bits::from(bits) != 0)
    }

    pub fn can_have(&self, bits: u32) -> bool {
        self.has(bits) || self.changes(Pointer::AddFlags, bits)
    }

    /// Every thing has health in Doom. In our rules, a thing has it only if it can be hurt, or if others of its
    /// kind wait for its death.
    pub fn has_health(&self) -> bool {
        let is_grenade = self.has(BOUNCES) && !self.has(MISSILE) && (!self.has(NOBLOCKMAP) || self.runs(Pointer::Die));
        let waits_for_others = self.runs(Pointer::KeenDie) || self.runs(Pointer::BossDeath);
        self.thing.health > 0 && (self.can_have(SHOOTABLE | TOUCHY) || is_grenade || waits_for_others)
    }
}
