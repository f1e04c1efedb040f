//! The position of a thing or a weapon in its state machine.

use world::Rules;
use world::rules::{JumpCondition, StateStep, StepId};

use crate::random::Random;

/// The current step of a thing's or a weapon's state machine. A step begins on its owner's next turn, and not at the
/// moment when it is entered, so one death can cause another without recursion.
#[derive(Clone, Copy, Debug)]
pub struct StateCursor {
    /// `None` once the state has run past its last step.
    pub step: Option<StepId>,
    pub has_begun: bool,
    /// The ticks until the step begins or ends. `None` means that the step lasts for ever.
    pub ticks_left: Option<u16>,
}

impl StateCursor {
    pub fn at(step: Option<StepId>) -> Self {
        Self { step, has_begun: false, ticks_left: Some(0) }
    }

    /// The ticks until the step ends. `None` if the step has not begun, or lasts for ever.
    pub fn ticks_left_in_step(&self) -> Option<u16> {
        self.ticks_left.filter(|_| self.has_begun)
    }

    pub fn delay(&mut self, ticks: u32) {
        self.ticks_left = Some(ticks as u16);
    }

    /// Halves the duration of the step that has just begun. One tick stays one tick.
    pub fn hurry(&mut self) {
        self.ticks_left = self.ticks_left.map(|ticks| (ticks / 2).max(ticks.min(1)));
    }

    /// Counts one tick off the present step. Returns `false`, and does nothing, if the next step is due.
    #[inline]
    pub fn waits(&mut self) -> bool {
        match &mut self.ticks_left {
            Some(0) => return false,
            Some(ticks_left) => *ticks_left -= 1,
            None => {}
        }
        true
    }

    /// Returns the next step that begins in this tick. Call it again until it returns `None`.
    #[inline]
    pub fn advance(&mut self, rules: &Rules, random: &mut Random, is_firing: bool) -> Option<StepId> {
        if self.waits() {
            return None;
        }
        if self.has_begun {
            let StateStep { jump, next, .. } = rules[self.step?];
            self.step = match jump {
                Some((target, JumpCondition::Chance(likelihood))) => {
                    if random.chance(likelihood) {
                        Some(target)
                    } else {
                        next
                    }
                }
                Some((target, JumpCondition::Firing)) if is_firing => Some(target),
                Some((_, JumpCondition::Firing)) | None => next,
            };
        }
        let step = self.step?;
        self.has_begun = true;
        self.ticks_left = rules[step].ticks;
        Some(step)
    }
}
