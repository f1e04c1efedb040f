//! In a large crowd, a distant monster takes the steps of several ticks as one stride, as all of Doom's monsters do.
//!
//! It covers the same ground for a fraction of the tests, and is drawn gliding from one stride to the next.

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER};
use crate::square::axis_distance;

/// Monsters stride only while more than this many are awake.
const CROWD_SIZE: usize = 1000;
/// A monster strides only if it is further than this from the player, in map units.
const NEAR_DISTANCE: f64 = 768.0;
/// A longer stride could take in two steps of a stair, or miss a doorway.
const MAX_STRIDE_LENGTH: f64 = 16.0;
/// This many neighbouring slots stride in the same tick, which lets the processor predict and prefetch their turns.
const GROUP_SIZE: usize = 64;

impl Sim {
    /// How many ticks' steps make one of a monster's strides: 1, 2 or 4.
    #[inline]
    pub(crate) fn stride_ticks(&self, monster: ActorSlot) -> u8 {
        let actor = &self.actors[monster];
        let is_crowded = self.actors.awake_count() > CROWD_SIZE && self.revision.crowds_stride();
        if is_crowded && axis_distance(actor.body.at, self.actors[PLAYER].body.at) > NEAR_DISTANCE {
            let speed = self.rules[actor.kind].speed;
            let fits = |ticks: u8| u8::from(f64::from(ticks) * speed <= MAX_STRIDE_LENGTH);
            1 + fits(2) + 2 * fits(4)
        } else {
            1
        }
    }

    /// Whether a monster whose strides take `ticks` begins one in this tick. `ticks` is a power of two.
    #[inline]
    pub(crate) fn begins_stride(&self, monster: ActorSlot, ticks: u8) -> bool {
        (self.state.ticks + (monster.0 / GROUP_SIZE) as u64) & u64::from(ticks - 1) == 0
    }
}
