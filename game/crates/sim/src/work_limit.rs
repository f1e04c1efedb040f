//! Limits the work that rules can cause in one tick, so that endless chains of steps or spawns cannot hang the game.

use crate::Sim;

/// One unit is a shot, a spawn, a step beyond an actor's first few, or a search that finds a few actors.
const WORK_PER_TICK: usize = 1 << 16;
pub const ACTORS_PER_UNIT: usize = 8;
/// Each actor may always take this many steps in a turn.
const FREE_STEPS: usize = 4;
const MAX_STEPS_PER_TURN: usize = 1024;
const MAX_STEPS_IN_FIRST_REVISION: usize = 32;

impl Sim {
    pub(crate) fn reset_work(&mut self) {
        self.work_left = if self.revision.limits_work() { WORK_PER_TICK } else { usize::MAX };
    }

    /// Records some work. Returns `false` if this tick has had its share, and the work must be left out.
    #[inline]
    pub(crate) fn spend_work(&mut self, units: usize) -> bool {
        let has_work_left = self.work_left > 0;
        self.work_left = self.work_left.saturating_sub(units);
        has_work_left
    }

    /// Does some work, and records what its searches for actors have cost.
    pub(crate) fn with_searches_counted<Outcome>(&mut self, work: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let before = self.actors.visits();
        let outcome = work(self);
        self.spend_work(self.actors.visits().wrapping_sub(before) / ACTORS_PER_UNIT);
        outcome
    }

    pub(crate) fn has_work_left(&self) -> bool {
        self.work_left > 0
    }

    /// Whether there is room for work that can wait, such as looking for enemies, without crowding out attacks.
    pub(crate) fn has_work_to_spare(&self) -> bool {
        self.work_left > WORK_PER_TICK / 2
    }

    /// Whether a state machine that has taken `taken` steps in this turn may take another. If not, it goes on in the
    /// next tick.
    #[inline]
    pub(crate) fn may_take_step(&mut self, taken: usize) -> bool {
        let limit = || if self.revision.limits_work() { MAX_STEPS_PER_TURN } else { MAX_STEPS_IN_FIRST_REVISION };
        taken < FREE_STEPS || (taken < limit() && self.spend_work(1))
    }
}
