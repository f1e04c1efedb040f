//! In a large crowd, a distant monster takes the steps of several ticks as one stride, as all of Doom's monsters do.
//!
//! It covers the same ground for a fraction of the tests, and is drawn gliding from one stride to the next.

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER};
use crate::square::axis_distance;

/// Monsters stride only while more than this many are awake.
const CROWD_SIZE: usize = 1000;
/// A monster strides only if it is further than this from the player, in map units.
const NEAR_DISTANCE: f64 = 384.0;
/// A longer stride could take in two steps of a stair, or miss a doorway.
const SHORT_STRIDE_LENGTH: f64 = 16.0;
/// From this distance on, a monster tries a stride of twice that length first.
const FAR_DISTANCE: f64 = 1024.0;
/// This many neighbouring slots stride in the same tick, which lets the processor predict and prefetch their turns.
const GROUP_SIZE: usize = 64;

/// How many ticks' steps a monster takes at once. Both are powers of two, and are 1 for a monster that does not stride.
#[derive(Clone, Copy)]
pub struct Stride {
    /// The usual stride, and so the ticks from one stride to the next.
    pub ticks: u8,
    /// The stride to try if the usual one is blocked.
    pub short_ticks: u8,
}

impl Sim {
    #[inline]
    pub(crate) fn stride_of(&self, monster: ActorSlot, speed: f64) -> Stride {
        let actor = &self.actors[monster];
        let is_crowded = self.actors.awake_count() > CROWD_SIZE && self.revision.crowds_stride();
        let distance = if is_crowded { axis_distance(actor.body.at, self.actors[PLAYER].body.at) } else { 0.0 };
        if distance <= NEAR_DISTANCE {
            return Stride { ticks: 1, short_ticks: 1 };
        }
        let fits = |ticks: f64| u8::from(ticks * speed.abs() <= SHORT_STRIDE_LENGTH);
        let short_ticks = 1 << (fits(2.0) + fits(4.0));
        Stride { ticks: short_ticks << (fits(1.0) & u8::from(distance > FAR_DISTANCE)), short_ticks }
    }

    #[inline]
    pub(crate) fn begins_stride(&self, monster: ActorSlot, stride: Stride) -> bool {
        (self.state.ticks + (monster.0 / GROUP_SIZE) as u64) & u64::from(stride.ticks - 1) == 0
    }
}
